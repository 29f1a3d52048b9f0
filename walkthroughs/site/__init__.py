"""The course as a static site: the app's own components, and its Python under Pyodide."""
