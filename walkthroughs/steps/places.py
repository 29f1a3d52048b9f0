"""Names for moments that mean the same in every algorithm.

A place is a tuple of numbers, and places sort in the order of play. That is how the player keeps
your place when the algorithm or a probability changes, and how trees are set side by side.
"""

from collections.abc import Sequence

Place = tuple[int, ...]

_SCAN, _BUILD, _MINE, _VERIFY, _END = range(5)
_OPENED, _PATHS, _JUDGING, _CLOSED = range(4)
_LAST = 10**9


class Places:
    """`items` holds all of the data's items in the global order, the infrequent ones too.

    Transactions are numbered from 0, and suffixes are in the order of projection, as in the events.
    """

    start: Place = (_SCAN,)
    ordered: Place = (_SCAN, _LAST)
    built: Place = (_BUILD, _LAST)
    end: Place = (_END,)

    def __init__(self, items: Sequence[str]) -> None:
        self._rank = {item: rank for rank, item in enumerate(items)}

    @classmethod
    def of(cls, items: Sequence[str], frequent: Sequence[str], order: str) -> "Places":
        """From all of the data's items by name, and the frequent ones in the global order."""
        return cls(items if order == "name" else tuple(dict.fromkeys((*frequent, *items))))

    @staticmethod
    def scanned(position: int) -> Place:
        return (_SCAN, position)

    @staticmethod
    def transaction(number: int) -> Place:
        return (_BUILD, number)

    def inserted(self, number: int, item: str) -> Place:
        return (_BUILD, number, self._rank[item])

    @staticmethod
    def transaction_done(number: int) -> Place:
        return (_BUILD, number, _LAST)

    def _projection(self, suffix: Sequence[str], *within: int) -> Place:
        # Mining goes bottom up, and the 0 puts a projection's own steps before its children's.
        return (_MINE, *(len(self._rank) - self._rank[item] for item in suffix), 0, *within)

    def projection(self, suffix: Sequence[str]) -> Place:
        return self._projection(suffix, _OPENED)

    def path(self, suffix: Sequence[str], first_transaction: int) -> Place:
        return self._projection(suffix, _PATHS, first_transaction)

    def carried(self, suffix: Sequence[str], first_transaction: int, item: str) -> Place:
        return self._projection(suffix, _PATHS, first_transaction, self._rank[item])

    def judged(self, itemset: Sequence[str]) -> Place:
        """Where the last item is kept in, or pruned from, the projection on the others."""
        return self._projection(itemset[:-1], _JUDGING, self._rank[itemset[-1]])

    def before_pruning(self, suffix: Sequence[str]) -> Place:
        return self._projection(suffix, _JUDGING, _LAST)

    def projection_done(self, suffix: Sequence[str]) -> Place:
        return self._projection(suffix, _CLOSED)

    def verified(self, itemset: Sequence[str]) -> Place:
        return (_VERIFY, len(itemset), *self._ranks(itemset))

    def joined(self, itemset: Sequence[str]) -> Place:
        """UApriori's steps go by size, where the trees' go by suffix."""
        return (_MINE, len(itemset), 0, *self._ranks(itemset))

    def counted(self, itemset: Sequence[str]) -> Place:
        return (_MINE, len(itemset), 1, *self._ranks(itemset))

    @staticmethod
    def level_done(size: int) -> Place:
        return (_MINE, size, _LAST)

    def _ranks(self, itemset: Sequence[str]) -> list[int]:
        return sorted(self._rank[item] for item in itemset)
