"""The work behind each view of the Compare page. It runs in a worker, and returns only what is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ufpm_core.analysis import (
    Explanation,
    Matrix,
    Score,
    candidate_matrix,
    compare,
    compare_orders,
    explain,
    sweep,
)
from ufpm_core.analysis.lattice import Lattice, lattice
from ufpm_core.analysis.matrix import Selection
from ufpm_core.model.database import Database
from ufpm_core.model.task import Progress
from ufpm_core.model.threshold import Minsup
from walkthroughs.compare.charts.files import CHART_FORMATS
from walkthroughs.compare.charts.model import Chart
from walkthroughs.compare.matrix import Excerpt, matrix_csv


class Swept(NamedTuple):
    by_minsup: dict[Fraction, list[Score]]
    by_order: dict[str, list[Score]]


@dataclass(frozen=True)
class Comparison:
    database: Database
    minsup: Minsup
    algorithms: tuple[str, ...]
    order: str
    clusters: int

    def scores(self, progress: Progress) -> list[Score]:
        settings = self.minsup, self.algorithms, self.order
        return compare(
            self.database, *settings, clusters=self.clusters, keep="counts", steady=True, progress=progress
        )

    def excerpt(self, progress: Progress) -> Excerpt:
        return Excerpt.of(self._matrix(progress))

    def matrix_csv(self, selection: Selection, progress: Progress) -> Iterator[str]:
        return matrix_csv(self._matrix(progress), selection)

    def lattice(self, items: Sequence[str], progress: Progress) -> Lattice:
        return lattice(self._matrix(progress), items)

    def explanation(self, itemset: str, progress: Progress) -> Explanation:
        settings = self.minsup, self.algorithms, self.order
        return explain(self.database, itemset, *settings, clusters=self.clusters, progress=progress)

    def swept(self, minsups: Sequence[Fraction], progress: Progress) -> Swept:
        data, chosen, clusters = self.database, self.algorithms, self.clusters
        return Swept(
            sweep(data, minsups, chosen, self.order, clusters=clusters, progress=progress),
            compare_orders(data, self.minsup, chosen, clusters=clusters, progress=progress),
        )

    def _matrix(self, progress: Progress) -> Matrix:
        settings = self.minsup, self.algorithms, self.order
        return candidate_matrix(self.database, *settings, clusters=self.clusters, progress=progress)


def chart_file(chart: Chart, to: str, progress: Progress) -> bytes:
    return CHART_FORMATS[to](chart)


def text_file(text: str, progress: Progress) -> list[str]:
    return [text]
