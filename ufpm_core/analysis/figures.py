"""The figures and tables of the sources' experiments, and the data sets that each one needs.

The thesis spreads the three panels of one setting over up to three figures. Here a figure brings all the
panels of each setting that it touches, so 5.7 has Tube-P's too, which the thesis prints as 5.8(a).
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from ufpm_core.analysis.experiments import CONTENDERS, THESIS_MINSUP, FileGrid, Grid, Probabilities
from ufpm_core.analysis.scores import Measure
from ufpm_core.errors import InputError
from ufpm_core.generate import DISTRIBUTIONS, Uniform
from ufpm_core.model.database import Database
from ufpm_core.model.threshold import Minsup, MinsupLike

MEASURES: tuple[Measure, ...] = ("seconds", "total_nodes", "false_positives")
FULL_SIZES = (10_000, 250_000, 500_000, 750_000, 1_000_000)
REDUCED_SIZES = (5_000, 7_500, 10_000)
# At the reduced sizes, these shapes' shares would be so few transactions that nearly every itemset counted.
# These are counts. With a share this near one transaction, the work would fall as the data grows.
_REDUCED_MINSUP = THESIS_MINSUP | {
    (1000, 5): "1",
    (10000, 5): "1",
    (1000, 12): "3",
    (10000, 12): "2",
    (1000, 25): "6",
    (10000, 25): "2.5",
}
# The sources' texts do not give the thresholds of these curves. Ours are these multiples of one minsup.
_MINSUP_STEPS = (Fraction(1), Fraction(5, 4), Fraction(3, 2), Fraction(2))
_BLIMP_SIZE, _BLIMP_MINSUP = 100_000, "0.5"


class Shape(NamedTuple):
    items: int
    length: int


@dataclass(frozen=True)
class Figure:
    key: str
    name: str
    measures: tuple[Measure, ...] = ()
    shapes: tuple[Shape, ...] = ()  # of its generated data
    data_name: str = ""  # the real data set for which the user's data stands
    against: Literal["transactions", "minsup"] = "transactions"  # what times and nodes are drawn against
    distributions: tuple[Probabilities, ...] = tuple(DISTRIBUTIONS)
    algorithms: tuple[str, ...] = CONTENDERS
    paper: bool = False  # of the BLIMP paper, and not of the thesis

    @property
    def timed(self) -> bool:
        return "seconds" in self.measures

    def grids(
        self,
        full: bool = False,
        minsup: MinsupLike | None = None,
        data: Database | None = None,
        name: str = FileGrid.name,
    ) -> list[Grid | FileGrid]:
        """The data sets to run. Generated ones have a minsup of their own, and `data` needs one."""
        given = None if minsup is None else Minsup.parse(minsup)
        if self.data_name:
            if data is None:
                raise InputError(f"{self.name} needs a data file: {self.data_name}.")
            return [self._on_file(data, name, given or data.minsup, full)]
        return [self._generated(shape, given, full) for shape in self.shapes]

    def _generated(self, shape: Shape, minsup: Minsup | None, full: bool) -> Grid:
        sizes: tuple[int, ...] = FULL_SIZES if full else REDUCED_SIZES
        usual = (THESIS_MINSUP if full else _REDUCED_MINSUP)[shape]
        if self == IN_BRIEF:
            sizes = sizes[::2]
        if self.paper:
            sizes, usual = (_BLIMP_SIZE if full else sizes[-1],), _BLIMP_MINSUP
        # False positives are drawn for one size, and are not drawn against it.
        sizes = sizes[-1:] if self.measures == ("false_positives",) else sizes
        minsups = self._minsups(minsup or Minsup.parse(usual))
        return Grid(sizes, (shape.items,), (shape.length,), self.distributions, minsups)

    def _on_file(self, data: Database, name: str, minsup: Minsup | None, full: bool) -> FileGrid:
        if minsup is None:
            raise InputError("Give a minsup, such as 800 or 10%. The source’s text has none for real data.")
        rows = REDUCED_SIZES[-1]
        if not full and len(data) > rows:
            minsup = minsup if minsup.percent else Minsup(minsup.amount * rows / len(data))
            end = data.starts[rows]
            data = Database(data.items, data.starts[: rows + 1], data.codes[:end], data.probabilities[:end])
        return FileGrid(data, self._minsups(minsup), self.distributions, name)

    def _minsups(self, lowest: Minsup) -> tuple[Minsup, ...]:
        curve = self.against == "minsup" and self.measures != ("false_positives",)
        steps = _MINSUP_STEPS if curve else _MINSUP_STEPS[:1]
        return tuple(replace(lowest, amount=lowest.amount * step) for step in steps)


def _of_the_thesis() -> Iterator[tuple[Measure, tuple[Shape, ...] | str]]:
    """Figures 5.2 to 5.52, in order."""
    in_five = ((100,), (100, 1000), (1000,), (10000,), (10000,))
    in_two = ((100, 1000), (10000,))
    real = ("kosarak", "mushroom", "retail")
    sections: tuple[tuple[Measure, tuple[tuple[tuple[int, ...], ...], ...], tuple[str, ...]], ...] = (
        ("seconds", (in_five,) * 3, (*real, "retail")),
        ("total_nodes", (in_five, in_two, in_two), real),
        ("false_positives", (in_five,) * 3, ("kosarak", "kosarak or mushroom", "mushroom", *["retail"] * 2)),
    )
    for measure, by_length, files in sections:
        for length, figures in zip((5, 12, 25), by_length, strict=True):
            yield from ((measure, tuple(Shape(count, length) for count in items)) for items in figures)
        yield from ((measure, file) for file in files)


def _figure(key: str, name: str, measure: Measure, data: tuple[Shape, ...] | str) -> Figure:
    if isinstance(data, str):
        return Figure(key, name, (measure,), data_name=data, against="minsup")
    return Figure(key, name, (measure,), data)


def _of_the_paper(part: str, measure: Measure, data: tuple[Shape, ...] | str, range_: Uniform) -> Figure:
    figure = _figure(f"blimp-3{part}", f"BLIMP paper, Fig. 3({part})", measure, data)
    return replace(figure, against="minsup", distributions=(range_,), algorithms=("puf", "blimp"), paper=True)


_SPARSE = (Shape(1000, 5),)
IN_BRIEF = Figure(
    "brief", "Chapter 5 in brief", MEASURES, (Shape(100, 5), Shape(100, 12)), distributions=Grid.distributions
)
OWN_DATA = Figure("data", "Chapter 5 on your data", MEASURES, data_name="any", against="minsup")
DENSITIES = Figure("5.1", "Figure 5.1")
TIGHTNESS = Figure(
    "table-5.1", "Table 5.1", algorithms=("uf", "cufp", "tube-p", "tube-s", "cuf-star", "puf", "cuf", "ufp")
)
RANKING = Figure("table-5.2", "Table 5.2", ("seconds",), (Shape(10000, 5),))
FIGURES = {
    figure.key: figure
    for figure in (
        IN_BRIEF,
        OWN_DATA,
        TIGHTNESS,
        RANKING,
        DENSITIES,
        *(_figure(f"5.{n}", f"Figure 5.{n}", *about) for n, about in enumerate(_of_the_thesis(), 2)),
        _of_the_paper("a", "false_positives", "mushroom", Uniform(0.5, 0.6)),
        _of_the_paper("b", "false_positives", _SPARSE, Uniform(0.1, 1)),
        _of_the_paper("c", "seconds", "mushroom", Uniform(0.5, 0.6)),
        _of_the_paper("d", "seconds", _SPARSE, Uniform(0.1, 1)),
    )
}


def find_figure(given: str) -> Figure:
    """By its key, or as the source names it.

    >>> find_figure("Figure 5.26(b)").shapes, find_figure("Table 5.2").key
    ((Shape(items=100, length=12), Shape(items=1000, length=12)), 'table-5.2')
    """
    words = given.lower().partition("(")[0].split()
    key = "-".join(word for word in words if word not in ("figure", "fig."))
    if key not in FIGURES:
        raise InputError(
            f"There is no figure '{given[:40]}'. Choose 5.1 to 5.52, table-5.1, table-5.2, "
            f"blimp-3a to blimp-3d, {IN_BRIEF.key} or {OWN_DATA.key}."
        )
    return FIGURES[key]
