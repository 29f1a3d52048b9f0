"""Where each of the thesis's Figures 3.1-3.11 and 4.1-4.8 stands in the running example's walkthroughs."""

from typing import NamedTuple

from ufpm_core.examples import example
from ufpm_core.model.notation import braces
from walkthroughs.steps.places import Place, Places
from walkthroughs.steps.text.arithmetic import transaction_name

_PLACES = Places(example("thesis").items)


class Figure(NamedTuple):
    number: str
    algorithm: str
    shows: str
    place: Place


def _construction(algorithm: str, growing: str, whole: str, *after: int) -> list[Figure]:
    return [
        *(
            Figure(
                f"{growing}({part})",
                algorithm,
                f"after {transaction_name(t - 1)}",
                Places.transaction_done(t - 1),
            )
            for part, t in zip("abcd", after, strict=False)
        ),
        Figure(whole, algorithm, "the full tree", Places.built),
    ]


def _unpruned(number: str, algorithm: str, suffix: str) -> Figure:
    return Figure(number, algorithm, f"{braces(suffix)} before pruning", _PLACES.before_pruning(suffix))


def _projected(number: str, algorithm: str, suffix: str) -> Figure:
    return Figure(number, algorithm, f"{braces(suffix)}-projected tree", _PLACES.projection_done(suffix))


FIGURES = (
    *_construction("uf", "3.1", "3.2", 1, 2, 3, 5),
    _unpruned("3.3(a)", "uf", "e"),
    _projected("3.3(b)", "uf", "e"),
    _unpruned("3.4(a)", "uf", "ed"),
    _projected("3.4(b)", "uf", "ed"),
    _unpruned("3.4(c)", "uf", "edc"),
    *_construction("cuf", "3.5", "3.6", 1, 2, 5),
    _unpruned("3.7(a,b)", "cuf", "f"),
    _projected("3.7(c,d)", "cuf", "fe"),
    _projected("3.8(a,b)", "cuf", "fed"),
    _projected("3.8(c,d)", "cuf", "fedc"),
    *_construction("puf", "3.9", "3.10", 1, 2, 5),
    _projected("3.11(a,b)", "puf", "d"),
    _projected("3.11(c,d)", "puf", "dc"),
    *_construction("tube-s", "4.1", "4.2", 1, 2, 5),
    _unpruned("4.3(a,b)", "tube-s", "f"),
    _projected("4.3(c,d)", "tube-s", "f"),
    _projected("4.4(a,b)", "tube-s", "fe"),
    _projected("4.4(c,d)", "tube-s", "fed"),
    _projected("4.4(e,f)", "tube-s", "fedc"),
    *_construction("tube-p", "4.5", "4.6", 1, 2, 5),
    _projected("4.7(a,b)", "tube-p", "e"),
    _unpruned("4.7(c,d)", "tube-p", "ed"),
    _projected("4.8(a,b)", "tube-p", "ed"),
    _projected("4.8(c,d)", "tube-p", "edc"),
)
