"""The walkthrough of the visitor's data, and what to offer when it cannot be shown whole."""

from dataclasses import replace
from functools import partial
from typing import Any, NotRequired, TypedDict

from ufpm_core.algorithms import ALGORITHMS, TAUGHT, Algorithm, find_algorithm
from walkthroughs.browser import payload
from walkthroughs.calls import call, progress
from walkthroughs.calls.settings import DEFAULT_DATA, Settings, Work, resolve
from walkthroughs.compare.together import walk_together
from walkthroughs.steps.limits import TooLongError
from walkthroughs.steps.model import Walkthrough
from walkthroughs.steps.thesis_figures import FIGURES
from walkthroughs.walking import walk


class View(TypedDict):
    settings: Settings
    certain: NotRequired[bool]  # treat every item as certain, if the algorithm needs that
    only: NotRequired[str | None]  # one item's projection, or "" for the construction alone
    trees: NotRequired[list[str]]  # these algorithms in step, in place of the settings' one


def walkthrough_of(view: View) -> Walkthrough:
    return _walk(resolve(view["settings"]), view.get("certain", False), view.get("only"), view.get("trees"))


@call
def walkthrough(view: View) -> dict[str, Any]:
    """The player's `payload` with the `view` that it shows, unless the visitor has to choose first.

    `uncertain` says that the algorithm needs certain data. `tooLong` says why the whole cannot be shown,
    and `parts` then lists the items whose projections can be, if any.
    """
    work, trees = resolve(view["settings"]), view.get("trees")
    needy = _lacking_certainty(work, trees)
    certain = needy is not None
    if needy and not view.get("certain"):
        return {"uncertain": f"{needy.name} is for certain data, and this data has probabilities below 1."}
    reply: dict[str, Any] = {}
    only = None
    try:
        shown = _walk(work, certain, None, trees)
    except TooLongError as error:
        reply, only = {"tooLong": error.worded("page"), "parts": error.items}, view.get("only")
        if error.items is None or only not in ("", *error.items):
            return reply
        try:
            shown = _walk(work, certain, only, trees)
        except TooLongError as part_error:
            return {**reply, "tooLong": part_error.worded("page")}
    return reply | {
        "payload": payload(shown),
        "view": View(settings=work.settings, certain=certain, only=only),
    }


@call
def figures() -> list[dict[str, Any]]:
    return [
        {
            "title": f"{figure.number} {ALGORITHMS[figure.algorithm].name}, {figure.shows}",
            "data": DEFAULT_DATA,
            "algorithm": figure.algorithm,
            "place": figure.place,
        }
        for figure in FIGURES
    ]


def prepared_calls(settings: Settings) -> list[tuple[str, dict[str, Any]]]:
    """All that Step through and Data ask before they first paint, for these settings and each algorithm."""
    work = resolve(settings)
    spellings: list[Settings] = [settings]
    for algorithm in TAUGHT:
        spellings += [{**settings, "algorithm": algorithm}, replace(work, algorithm=algorithm).settings]
    calls: list[tuple[str, dict[str, Any]]] = [("workspace.menus", {}), ("steps.figures", {})]
    calls.append(("data.show", {"data": work.word}))
    for spelling in spellings:
        calls.append(("workspace.describe", {"settings": spelling}))
        calls.append(("steps.walkthrough", {"view": View(settings=spelling, certain=False, only=None)}))
        calls.append(("data.itemsets", {"settings": spelling, "asked": False}))
    return calls


def _lacking_certainty(work: Work, trees: list[str] | None) -> Algorithm | None:
    """An algorithm that needs certain data, if this data is not."""
    needy = (each for each in map(find_algorithm, trees or [work.algorithm]) if each.needs_certain_data)
    return None if work.database.is_certain else next(needy, None)


def _walk(work: Work, certain: bool, only: str | None, trees: list[str] | None) -> Walkthrough:
    data = work.database.as_certain() if certain and _lacking_certainty(work, trees) else work.database
    part = None if only is None else [only] if only else []
    make = (
        partial(walk, algorithm=work.algorithm) if trees is None else partial(walk_together, algorithms=trees)
    )
    return make(data, work.minsup, order=work.order, clusters=work.clusters, only=part, progress=progress)
