"""16:9 slides: a step on each, with its trees, header table and caption."""

from collections.abc import Sequence
from itertools import groupby

from ufpm_core import LimitError
from ufpm_core.model.task import Progress
from walkthroughs.export import svg
from walkthroughs.export.panels import Panel
from walkthroughs.export.panes import Tree
from walkthroughs.export.scene import Scene, scene_of
from walkthroughs.export.slide_layout import HEIGHT, LEGIBLE, WIDTH, fitted
from walkthroughs.export.typesetting import effort, glyph_notes, in_threads, joined, template, typeset
from walkthroughs.steps.model import Walkthrough
from walkthroughs.steps.text.arithmetic import listing

MAX_SLIDES = 600
MAX_TEXTS = 60_000  # names and numbers on all slides together, which decide the time
_TEXTS_A_PART = 3_000
_MEND = "Choose fewer steps, a slide for each transaction or projection, or the offline player."

Slide = tuple[Scene, list[Panel]]


class Deck:
    def __init__(
        self, walkthrough: Walkthrough, numbers: Sequence[int], errata: bool, progress: Progress
    ) -> None:
        if len(numbers) > MAX_SLIDES:
            raise LimitError(f"That would be {len(numbers):,} slides, and the limit is {MAX_SLIDES}. {_MEND}")
        self.title = f"{walkthrough.title}, {walkthrough.subtitle}"
        self.slides: list[Slide] = []
        self._part_of: list[int] = []
        self._letters: set[str] = set()
        drawn = 0
        for number in numbers:
            progress("arranging the slides", 0.0)
            scene = scene_of(walkthrough, number, errata)
            panels = fitted(scene)
            self.slides.append((scene, panels))
            self._part_of.append(drawn // _TEXTS_A_PART)
            texts = [text for panel in panels for text in panel.texts()]
            self._letters.update("".join([scene.where, *scene.lines, *texts]))
            drawn += effort(texts) + len(scene.lines) + 1
            if drawn > MAX_TEXTS:
                raise LimitError(
                    f"These slides would show more than {MAX_TEXTS:,} names and numbers, where a long name "
                    f"counts for many; that limit is reached at step {number:,}. {_MEND}"
                )

    def notes(self) -> list[str]:
        small, short, part = [], [], []
        for page, (scene, panels) in enumerate(self.slides, 1):
            if any(panel.scale < LEGIBLE for panel in panels):
                small.append(page)
            if any(panel.shortened for panel in panels if panel.pane in scene.stage):
                short.append(page)
            if any(isinstance(panel.pane, Tree) and panel.pane.left_out for panel in panels):
                part.append(page)
        notes = []
        if small:
            notes.append(f"A tree or table is too small to read from afar on {_pages(small)}.")
        if part:
            notes.append(f"A wide tree shows only the part in use, and says so, on {_pages(part)}.")
        if short:
            notes.append(
                f"A long table shows only some of its rows, and counts the others, on {_pages(short)}. "
                "A picture of such a step has them all."
            )
        return notes

    def pdf_notes(self) -> list[str]:
        return [*glyph_notes("".join(self._letters)), *self.notes()]

    def pdf(self, progress: Progress) -> bytes:
        parts = [list(group) for _, group in groupby(range(len(self.slides)), self._part_of.__getitem__)]

        def pdf(part: Sequence[int]) -> bytes:
            data = {"title": self.title, "width": WIDTH, "slides": [_fields(*self.slides[n]) for n in part]}
            return typeset(template(__package__, "slides.typ"), data, "pdf")[0]

        def report(done: int) -> None:
            progress(f"slide {parts[done][0] + 1} of {len(self.slides)}", parts[done][0] / len(self.slides))

        pdfs = in_threads(pdf, parts, report)
        return pdfs[0] if len(pdfs) == 1 else joined(pdfs, self.title)


def _fields(scene: Scene, panels: Sequence[Panel]) -> dict[str, object]:
    return {
        **{name: value for name, value in vars(scene).items() if isinstance(value, str)},
        "equations": scene.equations,
        "signs": scene.signs,
        "svg": svg.document("".join(panel.svg() for panel in panels), WIDTH, HEIGHT),
        "alt": "; ".join(panel.pane.title for panel in panels),
    }


def _pages(pages: Sequence[int]) -> str:
    return f"slide{'s' * (len(pages) > 1)} {listing([str(page) for page in pages])}"
