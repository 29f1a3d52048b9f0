"""The Export menu's files. They need Typst, which only the app has."""

import re
from typing import Any, NotRequired, TypedDict

from ufpm_core.model.notation import counted
from walkthroughs.calls import Download, call, progress
from walkthroughs.calls.steps import View, walkthrough_of
from walkthroughs.export import FORMATS, Export, export


class Choice(TypedDict):
    to: str
    step: NotRequired[int]
    range: NotRequired[list[int | None]]  # the first and the last step; None leaves that end open
    stops: NotRequired[bool]
    treeOnly: NotRequired[bool]
    errata: NotRequired[bool]


@call
def plan(view: View, choice: Choice) -> dict[str, Any]:
    """`what` the file would hold, its `notes`, and whether any step has `errata`."""
    made, steps = _export(view, choice), walkthrough_of(view).steps
    if choice.get("treeOnly"):
        what = "the tree"
    elif FORMATS[choice["to"]].one_step:
        what = f"step {made.numbers[0]:,}"
    else:
        what = "the player" if choice["to"] == "html" else counted(len(made.numbers), "slide")
    return {
        "what": what,
        "notes": made.notes,
        "errata": any(steps[number - 1].note for number in made.numbers),
    }


@call
def file(view: View, choice: Choice) -> Download:
    made, to = _export(view, choice), choice["to"]
    name = re.sub(r"\W+", "-", walkthrough_of(view).title.lower().replace("*", " star"))
    if choice.get("treeOnly") or FORMATS[to].one_step:
        name += f"-{'tree' if choice.get('treeOnly') else 'step'}-{made.numbers[0]}"
    return Download(f"{name}.{to}", FORMATS[to].mime, made.content())


def _export(view: View, choice: Choice) -> Export:
    walkthrough, steps = walkthrough_of(view), None
    if "range" in choice:
        first, last, *_ = *choice["range"], None, None
        steps = first or 1, last or len(walkthrough.steps)
    return export(
        walkthrough,
        choice["to"],
        choice.get("step"),
        steps,
        choice.get("stops", False),
        tree_only=choice.get("treeOnly", False),
        errata=choice.get("errata", False),
        progress=progress,
    )
