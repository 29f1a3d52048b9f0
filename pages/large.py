"""Mine a large file, or generated data, on the fast engine."""

from ufpm_ui.large import page

page.show()
