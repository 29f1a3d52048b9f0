"""The files that run Python in the browser: Pyodide, Graphviz, and our packages with those that they need."""

import io
import json
import shutil
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from walkthroughs.site import pins
from walkthroughs.site.fetching import find_program, run

Files = dict[str, bytes]

_OUR_PACKAGES = ("ufpm_core", "walkthroughs")
_NOT_NEEDED = (
    "__pycache__",
    "tests",
    "f2py",
    "include",
    "*.pyi",
    "*.pxd",
    "*.a",
    "*.js",
    "*.css",
    "*.dist-info",
)


def runtime_files(npm: Mapping[str, Path], wheels: Path, scratch: Path) -> Files:
    pyodide, packages, library = npm["pyodide"], scratch / "packages", scratch / "library"
    shutil.unpack_archive(pyodide / "python_stdlib.zip", library)
    ignore = shutil.ignore_patterns(*_NOT_NEEDED)
    shutil.copytree(wheels, packages, ignore=ignore)
    for name in _OUR_PACKAGES:
        shutil.copytree(str(files(name)), packages / name, ignore=ignore)
    node = [find_program("node"), str(Path(__file__).with_name("precompile.mjs")), str(pyodide)]
    run(node, "compile for Pyodide, which needs Node.js 20 or later", scratch)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    copied = [pyodide / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")]
    return {file.name: file.read_bytes() for file in (*copied, npm["@viz-js/viz"] / "dist/viz.js")} | {
        "pyodide-lock.json": json.dumps({**lock, "packages": {}}).encode(),
        "python_stdlib.zip": _zipped(library),
        "packages.zip": _zipped(packages),
    }


def _zipped(folder: Path) -> bytes:
    """With no dates, so that the same files give the same bytes. The site compresses it as a whole."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            entry = zipfile.ZipInfo(file.relative_to(folder).as_posix())
            archive.writestr(entry, file.read_bytes())
    return buffer.getvalue()


def licences(npm: Mapping[str, Path], wheels: Path) -> bytes:
    """The notices and licence texts of all that the site carries."""
    ours = "".join(
        file.read_text() for file in distribution("ufpm-lab").files or () if file.name == "LICENSE"
    )
    sections = [("UFPM Lab", ours)]
    for name, (licence, authors, source) in pins.COMPILED.items():
        text = json.loads((npm["spdx-license-list"] / f"licenses/{licence}.json").read_bytes())["licenseText"]
        text = text.replace("<year> <copyright holders>", authors)
        sections.append((name, f"By {authors}. Its source is at {source}.\n\n{text}"))
    sections.append(("Source Sans 3", (npm[pins.FONT] / "LICENSE").read_text(encoding="utf-8")))
    for file in sorted(filter(Path.is_file, wheels.glob("*.dist-info/licenses/**/*"))):
        sections.append((file.relative_to(wheels).as_posix(), file.read_text(encoding="utf-8")))
    return "".join(f"{title}\n{'=' * len(title)}\n\n{text}\n\n\n" for title, text in sections).encode()
