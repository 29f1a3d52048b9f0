"""The formats, and which steps go into each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ufpm_core import InputError
from walkthroughs.browser import standalone_html
from walkthroughs.export import dot, latex, picture, slides
from walkthroughs.export.scene import scene_of
from walkthroughs.steps.model import TreeView, Walkthrough
from walkthroughs.steps.places import Places


class Format(NamedTuple):
    name: str
    mime: str
    one_step: bool


FORMATS = {
    "pdf": Format("PDF slides", "application/pdf", False),
    "html": Format("Offline player", "text/html", False),
    "svg": Format("SVG", "image/svg+xml", True),
    "png": Format("PNG", "image/png", True),
    "dot": Format("DOT", "text/vnd.graphviz", True),
    "tex": Format("LaTeX", "application/x-tex", True),
}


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
) -> Export:
    """A file that is made when its `content()` is asked for.

    walkthrough: what `walk` returned.
    to: a key of FORMATS.
    step: one step, counted from 1. The offline player opens at it.
    steps: the first and the last of a range. Without `step` or `steps`, a picture shows the finished
        tree, and slides the end of each transaction and projection.
    stops: thin a range in that same way.
    """
    if to not in FORMATS:
        raise InputError(f"There is no format '{to[:40]}'. Choose from {', '.join(FORMATS)}.")
    if step is not None and steps is not None:
        raise InputError("Give one step or a range of steps, not both.")
    total = len(walkthrough.steps)
    first, last = steps or ((1, total) if step is None else (step, step))
    for number in (first, last):
        if not 1 <= number <= total:
            raise InputError(f"There is no step {number}: this walkthrough has steps 1 to {total}.")
    if first > last:
        raise InputError(f"The steps {first}-{last} run backwards. Write {last}-{first}.")
    chosen = step is not None or steps is not None
    if FORMATS[to].one_step:
        if chosen and first < last:
            raise InputError(f"{FORMATS[to].name} shows one step. For a range of steps, use pdf or html.")
        return _one_step(walkthrough, to, first if chosen else _showpiece(walkthrough))
    if to == "html" and step is not None:
        return Export(range(1, total + 1), (), lambda: standalone_html(walkthrough, first).encode())
    numbers: Sequence[int] = range(first, last + 1)
    if stops or (to == "pdf" and not chosen):
        numbers = [number for number in numbers if walkthrough.steps[number - 1].stop or number == last]
    if to == "pdf":
        deck = slides.Deck(walkthrough, numbers)
        return Export(numbers, deck.notes(), deck.pdf)
    if len(numbers) < total:
        walkthrough = walkthrough.with_steps(walkthrough.steps[number - 1] for number in numbers)
    return Export(numbers, (), lambda: standalone_html(walkthrough).encode())


def _one_step(walkthrough: Walkthrough, to: str, number: int) -> Export:
    scene = scene_of(walkthrough, number)
    if to == "tex":
        source = latex.document(scene)
        return Export([number], latex.notes(source), source.encode)
    if to == "dot":
        return Export([number], (), lambda: dot.source(scene).encode())
    figure = picture.Picture(scene)
    if to == "svg":
        return Export([number], (), figure.svg.encode)
    return Export([number], figure.png_notes(), figure.png)


def _showpiece(walkthrough: Walkthrough) -> int:
    """The finished global tree; in one item's projection, its tree; and without a tree, the result."""
    steps, built = walkthrough.steps, walkthrough.index_at(Places.built)
    if not any(isinstance(look.view, TreeView) for look in steps[built].stage):
        return len(steps)
    if built == 0:
        return next((index for index, step in enumerate(steps) if index and step.stop), 0) + 1
    return built + 1
