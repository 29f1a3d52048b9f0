"""16:9 slides: a step on each, with its trees, header table and caption."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ufpm_core import LimitError
from walkthroughs.export import svg
from walkthroughs.export.arranging import LEGIBLE, Panel, fitted
from walkthroughs.export.scene import Scene, Tree, scene_of
from walkthroughs.export.typesetting import glyph_notes, joined, template, typeset
from walkthroughs.steps.model import Walkthrough
from walkthroughs.steps.text.arithmetic import listing

MAX_SLIDES = 600
MAX_TEXTS = 60_000  # names and numbers on all slides together, which decide the time
_TEXTS_A_PART = 3_000
_WIDTH, _HEIGHT = 904, 376
_MEND = "Choose fewer steps, a slide for each transaction or projection, or the offline player."

_Slide = tuple[Scene, list[Panel]]


class Deck:
    def __init__(self, walkthrough: Walkthrough, numbers: Sequence[int]) -> None:
        if len(numbers) > MAX_SLIDES:
            raise LimitError(f"That would be {len(numbers):,} slides, and the limit is {MAX_SLIDES}. {_MEND}")
        self._title = f"{walkthrough.title}, {walkthrough.subtitle}"
        self._parts: dict[int, list[_Slide]] = {}
        self._letters: set[str] = set()
        drawn = 0
        for number in numbers:
            scene = scene_of(walkthrough, number)
            panels = fitted(scene, _WIDTH, _HEIGHT)
            self._parts.setdefault(drawn // _TEXTS_A_PART, []).append((scene, panels))
            texts = [scene.where, scene.caption, *(text for panel in panels for text in _texts(panel))]
            self._letters.update("".join(texts))
            drawn += len(texts)
            if drawn > MAX_TEXTS:
                raise LimitError(
                    f"These slides would show more than {MAX_TEXTS:,} names and numbers; that limit is "
                    f"reached at step {number:,}. {_MEND}"
                )

    def notes(self) -> list[str]:
        small, short, part = [], [], []
        for page, (scene, panels) in enumerate(chain(*self._parts.values()), 1):
            if any(panel.scale < LEGIBLE for panel in panels):
                small.append(page)
            if any(panel.shortened for panel in panels if panel.pane in scene.stage):
                short.append(page)
            if any(
                isinstance(panel.pane, Tree) and len(panel.pane.shown) < len(panel.pane.nodes)
                for panel in panels
            ):
                part.append(page)
        notes = glyph_notes("".join(self._letters))
        if small:
            notes.append(f"A tree or table is too small to read from afar on {_pages(small)}.")
        if part:
            notes.append(f"A wide tree shows only the part that changes, and says so, on {_pages(part)}.")
        if short:
            notes.append(
                f"A long table shows only some of its rows, and counts the others, on {_pages(short)}. "
                "A picture of such a step has them all."
            )
        return notes

    def pdf(self) -> bytes:
        pdfs = [self._printed(part) for part in self._parts.values()]
        return pdfs[0] if len(pdfs) == 1 else joined(pdfs, self._title)

    def _printed(self, part: Sequence[_Slide]) -> bytes:
        slides = [
            {
                **{name: value for name, value in vars(scene).items() if isinstance(value, str)},
                "signs": scene.signs,
                "svg": svg.document("".join(panel.svg() for panel in panels), _WIDTH, _HEIGHT),
                "alt": "; ".join(panel.pane.title for panel in panels),
            }
            for scene, panels in part
        ]
        data = {"title": self._title, "width": _WIDTH, "slides": slides}
        return typeset(template(__package__, "slides.typ"), data, "pdf")[0]


def _texts(panel: Panel) -> Iterator[str]:
    pane = panel.pane
    yield pane.title
    if isinstance(pane, Tree):
        yield from (text for node in pane.shown.values() for text in (node.item, *node.texts))
    else:
        yield from pane.columns
        yield from (text for block in panel.blocks for row in block for text in row.texts if text)


def _pages(pages: Sequence[int]) -> str:
    return f"slide{'s' * (len(pages) > 1)} {listing([str(page) for page in pages])}"
