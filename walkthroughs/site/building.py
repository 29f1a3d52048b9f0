"""Write the site into a folder.

Each page is a folder with the same shell in its index.html. All else lies in two folders that are named
after their content, so that no cache can mix two builds.
"""

import hashlib
import html
import json
import re
import shutil
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import quote

from ufpm_core import Database, InputError
from ufpm_core.model.task import Progress, no_progress
from ufpm_core.model.threshold import Minsup
from walkthroughs.browser.linker import SOURCES, imported_by, inline_style
from walkthroughs.browser.pages import APP_ONLY, PAGES
from walkthroughs.calls import links
from walkthroughs.site import pins
from walkthroughs.site.fetching import fetch_npm_packages, fetch_wheels
from walkthroughs.site.prepared import prepared_answers
from walkthroughs.site.runtime import Files, licences, runtime_files
from walkthroughs.steps.geometry import palette

DEFAULT_TITLE = "UFPM Lab"
_MANIFEST = "ufpm-site.json"
_FONT = "files/source-sans-3-latin-wght-normal.woff2"
_BUILT_FOLDER = re.compile(r"(course|runtime)-[0-9a-f]{12}")


class Table(NamedTuple):
    """One of the lecturer's, for the site's menu of data."""

    title: str
    database: Database
    minsup: Minsup


def build_site(
    folder: Path, title: str = DEFAULT_TITLE, tables: Sequence[Table] = (), progress: Progress = no_progress
) -> int:
    """Replaces an earlier build in the folder, and leaves other files alone. Returns the size in bytes."""
    _check_folder(folder)
    site = _site_files(title, list(map(_listed, tables)), progress)
    try:
        for name, content in site.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        current = {name.partition("/")[0] for name in site}
        for old in folder.iterdir():
            if _BUILT_FOLDER.fullmatch(old.name) and old.name not in current:
                shutil.rmtree(old)
    except OSError as error:
        raise InputError(f"Cannot write into {folder}: {error.strerror}.") from error
    return sum(map(len, site.values()))


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    taken = [index for index in map(_index, PAGES) if (folder / index).exists()]
    if taken and not (folder / _MANIFEST).exists():
        raise InputError(f"{folder / taken[0]} is not ours, and would be lost. Name another folder.")


def _index(page: str) -> str:
    return "index.html" if page == "home" else f"{page}/index.html"


def _listed(table: Table) -> dict[str, str]:
    word = links.encode(table.database)
    if word is None:
        raise InputError(f"{table.title} is too large for the site, whose tables must fit into a link.")
    return {"title": table.title, "data": word, "minsup": str(table.minsup)}


def _site_files(title: str, tables: list[dict[str, str]], progress: Progress) -> Files:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        progress("fetch the runtime", 0.0)
        npm, wheels = fetch_npm_packages(scratch), scratch / "unpacked"
        fetch_wheels(scratch, wheels)
        progress("compile", 0.3)
        runtime, notices = runtime_files(npm, wheels, scratch), licences(npm, wheels)
        font = (npm[pins.FONT] / _FONT).read_bytes()
    progress("prepare the lessons", 0.7)
    numbers, answers = prepared_answers()
    packed = _compressed(runtime)
    course = {
        **_browser_code(),
        **_compressed({f"prepared/{number}": answer for number, answer in enumerate(answers)}),
        "site/font.woff2": font,
    }
    worker = course.pop("site/service-worker.js")
    folders = {"course": _named("course", course), "runtime": _named("runtime", packed)}
    lasting = {
        **{f"{folders['runtime']}/{name}": content for name, content in packed.items()},
        **{f"{folders['course']}/{name}": content for name, content in course.items()},
    }
    settings = {
        "titles": PAGES,
        "lacking": APP_ONLY,
        "runtime": folders["runtime"],
        "sizes": dict(zip(runtime, map(len, packed.values()), strict=True)),
        "prepared": numbers,
        "tables": tables,
    }
    pages = {_index(page): _shell(page, title, folders["course"], settings) for page in PAGES}
    manifest = {"files": list(lasting), "pages": [index.removesuffix("index.html") for index in pages]}
    # In this order a host that serves the folder meanwhile never has a page without its files.
    return {
        **lasting,
        "licences.txt": notices,
        "service-worker.js": worker,
        _MANIFEST: json.dumps(manifest).encode(),
        **pages,
    }


def _browser_code() -> Files:
    """A style sheet holds those that it imports, which saves a slow line their round trips."""
    names = sorted(file.relative_to(SOURCES).as_posix() for file in SOURCES.rglob("*"))
    scripts = {name: (SOURCES / name).read_bytes() for name in names if name.endswith(".js")}
    return scripts | {name: inline_style(name).encode() for name in names if name.endswith(".css")}


def _compressed(files: Files) -> Files:
    """Not every host compresses, or knows the types of .mjs and .wasm."""
    return {f"{name}.dat": zlib.compress(content) for name, content in files.items()}


def _named(kind: str, files: Files) -> str:
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode() + content)
    return f"{kind}-{digest.hexdigest()[:12]}"


def _shell(page: str, title: str, course: str, settings: object) -> bytes:
    root = "./" if page == "home" else "../"
    in_menu = [key for key in PAGES if key not in ("home", *APP_ONLY)]
    modules = imported_by("site/main.js", f"{'site' if page in APP_ONLY else page}/page.js")
    return (
        Template(Path(__file__).with_name("shell.html").read_text(encoding="utf-8"))
        .substitute(
            title=html.escape(title),
            root=root,
            course=root + course,
            icon=quote((SOURCES / "common/icon.svg").read_text(encoding="utf-8")),
            style=palette.css() + inline_style("site/shell.css"),
            links="".join(f'<a data-page="{key}" href="{root}{key}/">{PAGES[key]}</a>' for key in in_menu),
            preloads="".join(f'<link rel="modulepreload" href="{root}{course}/{name}">' for name in modules),
            # With "<" escaped, no title can close the script element.
            settings=json.dumps(settings).replace("<", "\\u003c"),
        )
        .encode()
    )
