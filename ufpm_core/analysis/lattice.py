"""The lattice of the itemsets over a few items, and where each algorithm stands on each."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from ufpm_core.analysis.matrix import Matrix
from ufpm_core.analysis.scores import Score
from ufpm_core.errors import LimitError
from ufpm_core.reference.events import Items

if TYPE_CHECKING:
    import networkx as nx

MAX_ITEMS = 7


class Lattice(NamedTuple):
    """An edge leads from an itemset to each with one item more.

    A node has its `cells` as in the matrix, and its `support` if any algorithm counted it.
    """

    graph: "nx.DiGraph[Items]"
    items: Items  # all of the data's
    minsup: Fraction
    columns: tuple[Score, ...]
    left_out: tuple[Score, ...]


def lattice(matrix: Matrix, items: Sequence[str]) -> Lattice:
    import networkx as nx  # late, since every other view would wait for it

    if len(items) > MAX_ITEMS:
        raise LimitError(f"A lattice is drawn for up to {MAX_ITEMS} items, not {len(items):,}.")
    ordered = [item for item in matrix.items if item in items]
    rows = {row.itemset: row for row in matrix.rows_within(ordered)}
    graph: nx.DiGraph[Items] = nx.DiGraph()
    for size in range(1, len(ordered) + 1):
        for itemset in combinations(ordered, size):
            row = rows.get(itemset)
            cells = row.cells if row else matrix.rejected(itemset)
            graph.add_node(itemset, cells=cells, support=row.support if row else None)
            graph.add_edges_from((part, itemset) for part in combinations(itemset, size - 1) if part)
    return Lattice(graph, matrix.items, matrix.minsup, matrix.columns, matrix.left_out)
