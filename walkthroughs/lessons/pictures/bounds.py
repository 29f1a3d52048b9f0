"""The bound picture for one transaction, and for two that share a node."""

from fractions import Fraction
from typing import Literal

from walkthroughs.lessons.data import algorithm_of
from walkthroughs.lessons.facts import Facts
from walkthroughs.lessons.pictures.drawing import Picture
from walkthroughs.steps.bound_picture import bound_picture

_SHARING = ("t1", "t2")
_ROLES = {"cap": "in the cap", "factor": "factor"}


def bars(known: Facts, transaction: str) -> Picture:
    picture = bound_in(known, transaction, next(iter(known.rows[transaction]))[0])
    return picture | {"bars": [bar | {"roles": ["plain"]} for bar in picture["bars"]]}


def bound_in(
    known: Facts,
    transaction: str,
    itemset: str,
    algorithm: str = "",
    earlier: str = "",
    kept_factor: Fraction | None = None,
) -> Picture:
    """With no algorithm, only the true product. The bound of `earlier` stays in sight as an outline."""
    entries, items = list(known.rows[transaction].items()), known.named(itemset)
    picture = bound_picture(entries, items, algorithm_of(algorithm).rule if algorithm else None, kept_factor)
    outline = bound_picture(entries, items, algorithm_of(earlier).rule)["bound"] if earlier else None
    title = f"{algorithm_of(algorithm).name} in {transaction}" if algorithm else transaction
    roles = {role for line in picture["equations"] for _, role in line["terms"]}
    legend = [(role, meaning) for role, meaning in _ROLES.items() if role in roles]
    if earlier:
        legend.append(("earlier", f"{algorithm_of(earlier).name}’s bound"))
    return {
        "kind": "bound",
        "title": title,
        "legend": legend,
        "transaction": transaction,
        "earlier": outline,
        **picture,
    }


def shared(
    known: Facts, algorithm: str, itemset: str, item: str, keep: Literal["smaller", "larger"] | None = None
) -> list[Picture]:
    """t1 and t2, each with its own factor for this item, or both with the one that their node keeps."""
    factors = [known.factor(algorithm, transaction, item) for transaction in _SHARING]
    kept = {"smaller": min(factors), "larger": max(factors), None: None}[keep]
    return [bound_in(known, transaction, itemset, algorithm, kept_factor=kept) for transaction in _SHARING]
