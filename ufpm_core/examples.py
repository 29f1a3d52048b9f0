"""Worked examples from the literature.

They are those of MacKinnon's thesis (2015); of MacKinnon, Leung and Tanbeer (PAKDD workshops 2014); of Han,
Pei and Yin (SIGMOD 2000); and of Han and Kamber's Data Mining: Concepts and Techniques.
"""

from dataclasses import dataclass, replace
from functools import cache

from ufpm_core.errors import InputError
from ufpm_core.model.database import Database
from ufpm_core.model.threshold import Minsup


@dataclass(frozen=True)
class Example:
    title: str
    minsup: str
    rows: tuple[dict[str, float], ...]
    order: str | None = None
    ids: tuple[str, ...] | None = None


def _baskets(*baskets: str) -> tuple[dict[str, float], ...]:
    return tuple(dict.fromkeys(basket.split(), 1.0) for basket in baskets)


EXAMPLES = {
    "thesis": Example(
        "Thesis Table 3.3, the running example",
        "2",
        (
            {"a": 0.44, "b": 0.38, "c": 0.05, "d": 0.43, "e": 0.61, "f": 0.47},
            {"a": 0.44, "b": 0.68, "c": 0.69, "d": 0.81, "e": 0.54, "f": 0.23},
            {"a": 0.26, "b": 0.70, "c": 0.50, "d": 0.68, "e": 0.81, "f": 0.37},
            {"a": 0.65, "b": 0.44, "c": 0.57, "e": 0.68, "f": 0.54},
            {"b": 0.22, "c": 0.48, "d": 0.84, "e": 0.89, "f": 0.81, "g": 0.35},
            {"a": 0.50, "c": 0.79, "d": 0.67, "e": 0.68},
            {"b": 0.98, "c": 0.71, "d": 0.82, "e": 0.96, "f": 0.93},
            {"a": 0.64, "b": 0.64, "c": 0.94, "d": 0.81, "e": 0.93},
            {"b": 0.79, "c": 0.56, "d": 0.79, "e": 0.35, "f": 0.09, "g": 0.21},
            {"b": 0.57, "c": 0.42, "d": 0.43, "e": 0.93, "f": 0.26},
        ),
    ),
    "table-2.1": Example(
        "Thesis Table 2.1, certain data",
        "3",
        _baskets("a b c d e f", "b c e f", "a b d f", "c d e f", "b c f"),
    ),
    "table-2.2": Example(
        "Thesis Table 2.2, uncertain data",
        "1",
        (
            {"a": 0.4, "b": 0.6, "c": 0.3, "d": 0.2, "e": 0.5, "f": 0.9},
            {"b": 0.6, "c": 0.2, "e": 0.3, "f": 0.2},
            {"a": 0.4, "b": 1.0, "d": 0.8, "f": 0.1},
            {"c": 0.3, "d": 0.6, "e": 0.4, "f": 0.9},
            {"b": 0.7, "c": 0.5, "f": 0.2},
        ),
    ),
    "table-3.1": Example(
        "Thesis Table 3.1, for UApriori",
        "0.7",
        (
            {"a": 0.57, "b": 0.96, "d": 0.97, "f": 0.18},
            {"a": 0.96, "c": 0.68, "e": 0.04, "f": 0.86},
            {"b": 0.04, "c": 0.31, "d": 0.06, "e": 0.12},
            {"a": 0.78, "b": 0.81, "c": 0.21, "e": 0.52, "f": 0.48},
            {"a": 0.14, "b": 0.53, "d": 0.96, "e": 0.37},
            {"b": 0.96, "d": 0.57, "e": 0.16, "f": 0.17},
            {"b": 0.38, "d": 0.22, "f": 0.28},
            {"c": 0.32, "d": 0.77, "e": 0.77, "f": 0.41},
            {"a": 0.59, "d": 0.50, "e": 0.01, "f": 0.37},
            {"a": 0.29, "b": 0.67, "d": 0.71, "e": 0.76},
        ),
    ),
    "example-5.1": Example(
        "Thesis Example 5.1, where CUF* is tightest",
        "0.25",
        ({"a": 0.8, "b": 0.8, "c": 0.5, "d": 0.6, "e": 0.5},),
    ),
    "section-5.1": Example(
        "Thesis section 5.1, where Tube-S beats Tube-P",
        "0.3",
        ({"a": 0.1, "b": 0.8, "c": 0.5}, {"a": 0.9, "b": 0.2, "c": 0.5}),
    ),
    "blimp": Example(
        "BLIMP paper, Table 1",
        "1.1",
        (
            {"a": 0.6, "b": 0.1, "c": 0.2, "f": 0.8, "g": 0.5},
            {"a": 0.5, "b": 0.2, "c": 0.1, "e": 0.9, "g": 0.6},
            {"a": 0.7, "b": 0.2, "c": 0.2, "f": 0.9},
            {"a": 0.9, "b": 0.1, "c": 0.1, "e": 0.8, "f": 0.6},
            {"b": 0.9, "c": 0.9, "d": 0.4},
        ),
    ),
    "han": Example(
        "Han, Pei and Yin (SIGMOD 2000), certain data",
        "3",
        _baskets("f a c d g i m p", "a b c f l m o", "b f h j o", "b c k s p", "a f c e l p m n"),
        order="f,c,a,b,m,p",
        ids=("100", "200", "300", "400", "500"),
    ),
    "all-electronics": Example(
        "Han and Kamber’s AllElectronics, certain data",
        "2",
        _baskets(
            "I1 I2 I5", "I2 I4", "I2 I3", "I1 I2 I4", "I1 I3", "I2 I3", "I1 I3", "I1 I2 I3 I5", "I1 I2 I3"
        ),
        order="support",
        ids=tuple(f"T{number}00" for number in range(1, 10)),
    ),
}


@cache
def example(key: str) -> Database:
    """A built-in example, with its minsup and order."""
    if key not in EXAMPLES:
        raise InputError(f"There is no example '{key[:40]}'. Choose from {', '.join(EXAMPLES)}.")
    known = EXAMPLES[key]
    database = Database.from_rows(known.rows)
    return replace(database, minsup=Minsup.parse(known.minsup), order=known.order, ids=known.ids)


def example_key(database: Database) -> str | None:
    """The example that holds the same transactions, if there is one."""
    for key in EXAMPLES:
        known = example(key)
        same_shape = (
            len(known) == len(database) and known.items == database.items and known.ids == database.ids
        )
        if same_shape and list(known.rows()) == list(database.rows()):
            return key
    return None
