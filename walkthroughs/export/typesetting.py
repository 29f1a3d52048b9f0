"""PDF and PNG through Typst. A template is ours, and everything else reaches it as JSON data."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from unicodedata import east_asian_width

from walkthroughs.steps.geometry import palette
from walkthroughs.steps.text.arithmetic import listing

if TYPE_CHECKING:
    import typst

T = TypeVar("T")
R = TypeVar("R")

_THREADS = 2  # more would wait for Python’s share of the work
_MOST_NAMED = 5
_PROBE = b'#set text(font: "Source Sans Pro")\n#sys.inputs.letters'


def template(package: str, name: str) -> bytes:
    """There are no imports in Typst without files, so the shared style goes in front."""
    return (files(__package__) / "style.typ").read_bytes() + (files(package) / name).read_bytes()


def typeset(
    source: bytes, data: Mapping[str, Any], to: Literal["pdf", "png"], ppi: float = 144
) -> list[bytes]:
    """One PDF, or a PNG for each page."""
    import typst

    given = json.dumps({"colours": palette.NAMED, **data}, ensure_ascii=False)
    # Finding the system's fonts takes longer than most documents do.
    fonts = _fonts(system=bool(_missing(_unusual(given), system=False)))
    made = typst.compile(source, format=to, ppi=ppi, font_paths=fonts, sys_inputs={"data": given})
    return made if isinstance(made, list) else [made]


def in_threads(work: Callable[[T], R], parts: Sequence[T], report: Callable[[int], None]) -> list[R]:
    """Typst releases the GIL. `report` is told how many parts are done, and may wait, or raise to cancel.

    A part is handed out only after a report, so that work which is paused gives up the cores.
    """
    with ThreadPoolExecutor(_THREADS) as pool:
        begun: list[Future[R]] = []
        for part in parts:
            if len(begun) >= _THREADS:
                begun[-_THREADS].result()
            report(sum(future.done() for future in begun))
            begun.append(pool.submit(work, part))
        return [future.result() for future in begun]


def joined(pdfs: Iterable[bytes], title: str, two_sided: bool = False) -> bytes:
    """Long documents are set in parts, since Typst keeps its last ten in memory at megabytes a page.

    If `two_sided`, each part ends with a whole leaf.
    """
    from pypdf import PdfWriter

    writer, content = PdfWriter(), io.BytesIO()
    for pdf in pdfs:
        writer.append(io.BytesIO(pdf))
        if two_sided and len(writer.pages) % 2:
            writer.add_blank_page()
    writer.add_metadata({"/Title": title})
    writer.write(content)
    return content.getvalue()


def effort(texts: Iterable[str]) -> int:
    """The time that drawn texts take, in short ones. Finding a font for other scripts is quadratic."""
    total = 0
    for text in texts:
        foreign = 0 if text.isascii() else sum(east_asian_width(letter) in "WF" for letter in text)
        total += 1 + len(text) // 24 + foreign * (foreign + 100) // 200
    return total


def glyph_notes(text: str) -> list[str]:
    letters = _unusual(text)
    missing = _missing(letters, system=False) and _missing(letters, system=True)
    if not missing:
        return []
    names = [f"{letter} (U+{ord(letter):04X})" for letter in missing[:_MOST_NAMED]]
    names += ["others"] * (len(missing) > _MOST_NAMED)
    return [
        f"No font on this computer has {listing(names)}, so the file shows a box there. "
        "Install a font for that script, or export SVG or HTML, which use the reader’s fonts."
    ]


def _unusual(text: str) -> str:
    return "".join(sorted(letter for letter in set(text) if not letter.isascii()))


@cache
def _fonts(*, system: bool) -> "typst.Fonts":
    import font_source_sans_pro
    import typst

    return typst.Fonts(include_system_fonts=system, font_paths=[font_source_sans_pro.font_directory])


@lru_cache(maxsize=64)
def _missing(letters: str, *, system: bool) -> str:
    """The first few that no font has."""
    return "".join(islice(_search(letters, system), _MOST_NAMED + 1 if system else 1))


def _search(letters: str, system: bool) -> Iterator[str]:
    """Typst draws a box for a missing glyph in silence, but refuses to do so in PDF/A."""
    import typst

    if not letters:
        return
    fonts = _fonts(system=system)
    try:
        typst.compile(
            _PROBE, font_paths=fonts, sys_inputs={"letters": letters}, pdf_standards="a-2b", timestamp=0
        )
    except typst.TypstError:
        if len(letters) == 1:
            yield letters
        else:
            yield from _search(letters[: len(letters) // 2], system)
            yield from _search(letters[len(letters) // 2 :], system)
