"""The formats, and which steps go into each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ufpm_core import InputError
from ufpm_core.model.task import Progress, no_progress
from walkthroughs.browser import standalone_html
from walkthroughs.export import dot, latex, picture, slides
from walkthroughs.export.panes import Tree
from walkthroughs.export.scene import Scene, scene_of
from walkthroughs.steps.model import TreeView, Walkthrough
from walkthroughs.steps.places import Places


class Format(NamedTuple):
    name: str
    mime: str
    one_step: bool


FORMATS = {
    "pdf": Format("PDF slides", "application/pdf", False),
    "pptx": Format(
        "PowerPoint", "application/vnd.openxmlformats-officedocument.presentationml.presentation", False
    ),
    "html": Format("Offline player", "text/html", False),
    "svg": Format("SVG", "image/svg+xml", True),
    "png": Format("PNG", "image/png", True),
    "dot": Format("DOT", "text/vnd.graphviz", True),
    "tex": Format("LaTeX", "application/x-tex", True),
}
TREE_FORMATS = ("svg", "pdf", "png", "tex")


@dataclass(frozen=True)
class Export:
    """A file that is known to be within the limits. Only `content()` does the heavy work."""

    numbers: Sequence[int]  # the steps in it, from 1
    notes: Sequence[str]  # what its reader would not expect
    content: Callable[[], bytes]


def export(
    walkthrough: Walkthrough,
    to: str,
    step: int | None = None,
    steps: tuple[int, int] | None = None,
    stops: bool = False,
    *,
    tree_only: bool = False,
    errata: bool = False,
    progress: Progress = no_progress,
) -> Export:
    """A file that is made when its `content()` is asked for.

    walkthrough: what `walk` returned.
    to: a key of FORMATS.
    step: one step, counted from 1. The offline player opens at it.
    steps: the first and the last of a range. Without `step` or `steps`, a picture shows the finished
        tree, and slides the end of each transaction and projection.
    stops: thin a range in that same way.
    tree_only: one step's tree with no caption, tables, highlights or number, in one of TREE_FORMATS.
    errata: put the notes on errors in the sources on slides and pictures too.
    progress: called as slides are made, with a phase and its finished share. Raising from it cancels.
    """
    if to not in FORMATS:
        raise InputError(f"There is no format '{to[:40]}'. Choose from {', '.join(FORMATS)}.")
    first, last = _checked_range(step, steps, len(walkthrough.steps))
    chosen = step is not None or steps is not None
    if tree_only or FORMATS[to].one_step:
        if chosen and first < last:
            what = "A tree alone" if tree_only else FORMATS[to].name
            raise InputError(f"{what} shows one step. For a range of steps, use pdf, pptx or html.")
        number = first if chosen else _showpiece(walkthrough)
        scene = scene_of(walkthrough, number, errata)
        return _tree_alone(scene, to, number) if tree_only else _one_step(scene, to, number)
    if to == "html" and step is not None:
        every = range(1, len(walkthrough.steps) + 1)
        return Export(every, (), lambda: standalone_html(walkthrough, first).encode())
    numbers: Sequence[int] = range(first, last + 1)
    if stops or (to != "html" and not chosen):
        numbers = [number for number in numbers if walkthrough.steps[number - 1].stop or number == last]
    if to == "html":
        if len(numbers) < len(walkthrough.steps):
            walkthrough = walkthrough.with_steps(walkthrough.steps[number - 1] for number in numbers)
        return Export(numbers, (), lambda: standalone_html(walkthrough).encode())
    deck = slides.Deck(walkthrough, numbers, errata, progress)
    if to == "pdf":
        return Export(numbers, deck.pdf_notes(), partial(deck.pdf, progress))
    return Export(numbers, deck.notes(), partial(_powerpoint, deck, progress))


def _checked_range(step: int | None, steps: tuple[int, int] | None, total: int) -> tuple[int, int]:
    if step is not None and steps is not None:
        raise InputError("Give one step or a range of steps, not both.")
    first, last = steps or ((1, total) if step is None else (step, step))
    for number in (first, last):
        if not 1 <= number <= total:
            raise InputError(f"There is no step {number}: this walkthrough has steps 1 to {total}.")
    if first > last:
        raise InputError(f"The steps {first}-{last} run backwards. Write {last}-{first}.")
    return first, last


def _powerpoint(deck: slides.Deck, progress: Progress) -> bytes:
    # Loading python-pptx would slow every other format.
    from walkthroughs.export.powerpoint import powerpoint

    return powerpoint(deck, progress)


def _one_step(scene: Scene, to: str, number: int) -> Export:
    if to == "tex":
        return _latex(latex.document(scene), number)
    if to == "dot":
        return Export([number], (), lambda: dot.source(scene).encode())
    return _picture(picture.captioned(scene), to, number)


def _tree_alone(scene: Scene, to: str, number: int) -> Export:
    """Of several trees, the last is the one that the step makes."""
    if to not in TREE_FORMATS:
        raise InputError(f"A tree alone comes as one of {', '.join(TREE_FORMATS)}, not as {to}.")
    trees = [pane for pane in scene.stage if isinstance(pane, Tree) and pane.nodes]
    if not trees:
        raise InputError(f"Step {number:,} shows no tree. Choose a step that does.")
    tree = trees[-1].unmarked()
    if to == "tex":
        return _latex(latex.tree_document(tree), number)
    return _picture(picture.alone(tree), to, number)


def _latex(source: str, number: int) -> Export:
    return Export([number], latex.notes(source), source.encode)


def _picture(figure: picture.Picture, to: str, number: int) -> Export:
    return Export([number], figure.notes(to), partial(figure.content, to))


def _showpiece(walkthrough: Walkthrough) -> int:
    """The finished global tree; in one item's projection, its tree; and without a tree, the result."""
    steps, built = walkthrough.steps, walkthrough.index_at(Places.built)
    if not any(isinstance(look.view, TreeView) for look in steps[built].stage):
        return len(steps)
    if built == 0:
        return next((index for index, step in enumerate(steps) if index and step.stop), 0) + 1
    return built + 1
