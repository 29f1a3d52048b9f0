"""An uncertain database, held in arrays so that one type serves ten transactions and a million."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.numbers import exact
from ufpm_core.model.threshold import Minsup

MAX_IDS = 10_000  # larger data is never shown row by row
MAX_ID_LENGTH = 40
_DIGITS = re.compile(r"[0-9]+")


def natural_key(name: str) -> tuple[str, str]:
    """Sort names as people do.

    >>> sorted(["10", "b", "2", "A"], key=natural_key)
    ['2', '10', 'A', 'b']
    """
    if name.isascii() and name.isdigit():  # as thousands of names are in a benchmark file
        return name.zfill(24), name
    return _DIGITS.sub(lambda digits: digits[0].zfill(24), name.casefold()), name


@dataclass(frozen=True, eq=False)
class Database:
    """Transaction t holds the entries starts[t]:starts[t + 1] of `codes` and `probabilities`.

    `items` is in natural order, and a code is an index into it. A transaction holds an item at
    most once, in any position, with a probability in (0, 1]. There is at least one transaction.
    """

    items: tuple[str, ...]
    starts: NDArray[np.int64]
    codes: NDArray[np.int32]
    probabilities: NDArray[np.float64]
    minsup: Minsup | None = None  # a built-in example brings its own
    order: str | None = None  # likewise
    ids: tuple[str, ...] | None = None  # the transactions' own names; see `with_ids`

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[str, float | Fraction]]) -> "Database":
        """From rows that are known to be valid. Users' data goes through `read`."""
        rows = list(rows)
        items = tuple(sorted({item for row in rows for item in row}, key=natural_key))
        code_of = {item: code for code, item in enumerate(items)}
        return cls(
            items,
            np.cumsum([0, *map(len, rows)], dtype=np.int64),
            np.array([code_of[item] for row in rows for item in row], dtype=np.int32),
            np.array([float(p) for row in rows for p in row.values()], dtype=np.float64),
        )

    def __len__(self) -> int:
        return len(self.starts) - 1

    def label(self, index: int) -> str:
        """What a transaction is called: its id, or else t1 for the first."""
        return self.ids[index] if self.ids else f"t{index + 1}"

    def with_ids(self, ids: Iterable[object] | None) -> "Database":
        """With these ids, if they tell the transactions apart and say more than their places do.

        >>> two = Database.from_rows([{"a": 1}, {"b": 1}])
        >>> [two.with_ids(ids).label(0) for ids in (["T100", "T200"], ["1", "2"], ["x", "x"])]
        ['T100', 't1', 't1']
        """
        given = list(islice(ids or (), MAX_IDS + 1))
        names = tuple(n for n in given if isinstance(n, str) and 0 < len(n) <= MAX_ID_LENGTH)
        usable = len(set(names)) == len(given) == len(self) <= MAX_IDS and "".join(names).isprintable()
        places = all(name.removeprefix("t") == str(place) for place, name in enumerate(names, 1))
        return replace(self, ids=names if usable and not places else None)

    def rows(self, limit: int | None = None) -> Iterator[dict[str, Fraction]]:
        """The first `limit` transactions, or all, with exact probabilities and items in natural order."""
        for start, end in pairwise(self.starts[: None if limit is None else limit + 1]):
            entries = zip(self.codes[start:end].tolist(), self.probabilities[start:end].tolist(), strict=True)
            yield {self.items[code]: exact(p) for code, p in sorted(entries)}

    @property
    def is_certain(self) -> bool:
        return bool((self.probabilities == 1).all())

    def as_certain(self) -> "Database":
        return replace(self, probabilities=np.ones_like(self.probabilities))

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal arrays and ids; a key for caches."""
        if not self.ids:
            return self.content_fingerprint
        return hashlib.sha256(repr((self.content_fingerprint, self.ids)).encode()).hexdigest()

    @cached_property
    def content_fingerprint(self) -> str:
        """Equal for equal arrays, whatever the ids. Printed worksheets carry it, so it never changes."""
        digest = hashlib.sha256(repr((self.items, len(self))).encode())
        for array in (self.starts, self.codes, self.probabilities):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()
