// Run by Node in a build's scratch folder, with Pyodide's as its argument.
// Only Pyodide itself can write bytecode for its version of Python.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(`${process.argv[2]}/pyodide.mjs`).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", process.cwd());
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/build/packages")
from walkthroughs.site.precompile import precompile
precompile("/build/packages", "/build/library")
`);
