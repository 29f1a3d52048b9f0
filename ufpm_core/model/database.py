"""An uncertain database, held in arrays so that one type serves ten transactions and a million."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ufpm_core.model.numbers import exact
from ufpm_core.model.threshold import Minsup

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
        """Equal for equal arrays; a key for caches."""
        digest = hashlib.sha256(repr((self.items, len(self))).encode())
        for array in (self.starts, self.codes, self.probabilities):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()
