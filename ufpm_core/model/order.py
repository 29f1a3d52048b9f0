"""The order of the items along a tree's paths: by name, by support, or as listed.

An order is one string wherever it goes: `name`, `support`, or items joined by commas, with CSV's quotes
where a name needs them. Items that a list leaves out follow it, by support.
"""

import csv
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Protocol

from ufpm_core.errors import InputError
from ufpm_core.model.notation import quoted
from ufpm_core.model.task import ORDERS

OrderLike = str | Sequence[str] | None


class _Data(Protocol):
    """A Database, without the numpy that the reference engine must not import."""

    @property
    def items(self) -> tuple[str, ...]: ...

    @property
    def order(self) -> str | None: ...


def parse_order(order: OrderLike, database: _Data) -> str:
    """The one spelling of an order that suits the data. None gives an example's own order, or `name`."""
    if order is None:
        return database.order or ORDERS[0]
    if isinstance(order, str) and order.strip() in ORDERS:
        return order.strip()
    items = listed_items(order) if isinstance(order, str) else tuple(map(str, order))
    advice = "The order must be name or support, or a list of the data's items with commas between them."
    if not items:
        raise InputError(advice)
    known = set(database.items)
    for item, times in Counter(items).items():
        if item not in known:
            raise InputError(f"The data has no item '{item[:40]}'. {advice}")
        if times > 1:
            raise InputError(f"The order lists '{item[:40]}' more than once.")
    return write_order(items)


def write_order(items: Sequence[str]) -> str:
    """
    >>> print(write_order(["tea", "nails, 5 cm"]), write_order(["name"]))
    tea,"nails, 5 cm" name,
    """
    text = ",".join(quoted(item) if set(item) & set(',"\r\n') else item for item in items)
    return f"{text}," if text in ORDERS else text


def listed_items(order: str) -> tuple[str, ...]:
    """
    >>> listed_items('f, c,"x, y"'), listed_items("support")
    (('f', 'c', 'x, y'), ())
    """
    if order in ORDERS:
        return ()
    try:
        rows = list(csv.reader(order.splitlines(keepends=True), skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"The order cannot be read: {error}.") from error
    return tuple(item for row in rows for cell in row if (item := cell.strip()))


def arrange(supports: Mapping[str, Fraction], order: str) -> tuple[str, ...]:
    """The items in this order. They must come by name, which settles ties."""
    if order == "name":
        return tuple(supports)
    rank = {item: position for position, item in enumerate(listed_items(order))}
    return tuple(sorted(supports, key=lambda item: (rank.get(item, len(rank)), -supports[item])))


def describe_order(order: str) -> str:
    """What follows the word "order" in a sentence."""
    return f"by {order}" if order in ORDERS else ", ".join(listed_items(order))
