"""What the browser's workspace and its toolbar ask of Python."""

import secrets
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from ufpm_core import InputError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.examples import EXAMPLES
from ufpm_core.generate import generate
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.order import parse_order, write_order
from ufpm_core.model.task import DEFAULT_CLUSTERS, ORDERS
from ufpm_core.model.threshold import Minsup
from walkthroughs.calls import HELD, call, store
from walkthroughs.calls.settings import (
    DEFAULT_ALGORITHM,
    DEFAULT_DATA,
    MAX_CLUSTERS,
    Settings,
    Work,
    resolve_leniently,
    word_for,
)

_LISTED_ITEMS = 26


@call
def menus() -> dict[str, Any]:
    return {
        "examples": [{"value": f"example:{key}", "label": given.title} for key, given in EXAMPLES.items()],
        "algorithms": [
            {"value": key, "label": ALGORITHMS[key].name, "clusters": ALGORITHMS[key].family.clusters}
            for key in TAUGHT
        ],
        "clusters": [{"value": str(count + 1), "label": f"k = {count + 1}"} for count in range(MAX_CLUSTERS)],
        "defaults": {"algorithm": DEFAULT_ALGORITHM, "k": str(DEFAULT_CLUSTERS)},
    }


@call
def describe(settings: Settings, earlier: Settings | None = None) -> dict[str, Any]:
    """The settings in their one spelling, and what is wrong with any. A bad one goes back to `earlier`."""
    try:
        work, problems = resolve_leniently(settings)
    except InputError as error:
        if settings.get("data", "").startswith(HELD):
            return {"settings": settings, "problems": {}, "expired": str(error)}
        others = {name: text for name, text in settings.items() if name in ("algorithm", "k")}
        described = describe(cast("Settings", {**others, "data": DEFAULT_DATA}))
        described["problems"]["data"] = f"{error} This page shows the running example instead."
        return described
    if earlier and settings.get("order") != earlier.get("order"):
        try:
            parse_order(settings.get("order"), work.database)
        except InputError as error:
            problems["order"] = error.worded("page")
    if earlier and problems:
        before = {name: text for name, text in {"order": ORDERS[0], **earlier}.items() if name in problems}
        work, _ = resolve_leniently(cast("Settings", {**settings, **before}))

    def instead(name: str) -> str:
        if not earlier:
            return f"This page shows the default {name} instead."
        return f"It is still {work.minsup}." if name == "minsup" else "It stays as it was."

    sizes = counted(len(work.database), "transaction"), counted(len(work.database.items), "item")
    return {
        "settings": work.settings,
        "problems": {name: f"{problem} {instead(name)}" for name, problem in problems.items()},
        "size": " and ".join(sizes),
        "ownOrder": write_order(work.database.items[:_LISTED_ITEMS]),
        "otherMinsup": _other_minsup(work),
    }


def _other_minsup(work: Work) -> dict[str, str | None]:
    percent = not work.minsup.percent
    amount = work.minsup.share(len(work.database)) if percent else work.absolute_minsup
    # A rounded one would be another threshold, so only an exact one can be switched to.
    exact = Fraction(show(amount)) == amount
    text = str(Minsup(amount, percent)) if exact and not (percent and amount > 100) else None
    return {"shown": f"{'=' if exact else '≈'} {show(amount)}{'%' * percent}", "text": text}


@call
def random() -> dict[str, str]:
    seed = secrets.randbelow(2**31)
    drawn = generate(6, items=5, length=5, distribution=(0.7, 0.25), seed=seed, decimals=1)
    database = replace(drawn, items=tuple("abcde"[: len(drawn.items)]))
    return {"data": word_for(database), "minsup": "1", "title": "A random example"}


@call
def forget() -> None:
    store().forget()
