"""Write a database in each format that reads back the same."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError, LimitError
from ufpm_core.formats.headers import role_of
from ufpm_core.formats.spelling import BULLETS, csv_cell, native_name
from ufpm_core.model.database import Database

DATA_FORMATS = ("native", "wide", "long", "spmf", "pami")
MAX_WIDE_CELLS = 200_000_000
_PIECES_PER_CHUNK = 200_000
_SHORT = 1000  # probabilities of up to three decimals come from a table

Texts = NDArray[np.object_]


class _Chunk(NamedTuple):
    """Some transactions, with their probabilities as text."""

    first: int
    starts: NDArray[np.int64]
    codes: NDArray[np.int32]
    values: Texts
    ids: Sequence[str] | None

    @property
    def sizes(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    @property
    def labels(self) -> Texts:
        """As cells of CSV."""
        if self.ids:
            return _texts(map(csv_cell, self.ids))
        return _texts(f"t{self.first + row}" for row in range(1, len(self.starts)))

    def in_item_order(self) -> "_Chunk":
        rows = np.repeat(
            np.arange(len(self.sizes), dtype=np.int64), self.sizes
        )  # Pyodide's default has 32 bits
        order = np.argsort(rows << 32 | self.codes, kind="stable")
        return self._replace(codes=self.codes[order], values=self.values[order])


def write_data(database: Database, format: str = "native") -> Iterator[str]:
    """The data as chunks of text. A format that cannot spell it refuses before the first chunk.

    Args:
        database: The data, as `read` gives it.
        format: "native", "wide", "long", "spmf" or "pami".
    """
    if format not in DATA_FORMATS:
        raise InputError(f"The format must be one of {', '.join(DATA_FORMATS)}, not '{format}'.")
    return {"native": _native, "wide": _wide, "long": _long, "spmf": _spmf, "pami": _pami}[format](database)


def data_text(database: Database) -> str:
    """
    >>> print(data_text(Database.from_rows([{"a": 0.5, "green tea": 1}, {}])), end="")
    a:0.5 "green tea":1
    {}
    """
    return "".join(write_data(database))


def _native(database: Database) -> Iterator[str]:
    lines = _entry_lines(_chunks(database), [native_name(name) + ":" for name in database.items], "")
    if not database.ids:
        return lines
    rows = zip(database.ids, "".join(lines).split("\n"), strict=False)
    return (f"{native_name(label)}: {row if row == '{}' else '{' + row + '}'}\n" for label, row in rows)


def _spmf(database: Database) -> Iterator[str]:
    _refuse_empty_transactions(database, "SPMF")
    # SPMF's algorithms take it for granted that each row's numbers rise, and go wrong silently otherwise.
    chunks = map(_Chunk.in_item_order, _chunks(database))
    if all(re.fullmatch(r"0|[1-9][0-9]{0,8}", name) for name in database.items):
        return _entry_lines(chunks, [f"{name}(" for name in database.items], ")")
    legend = "".join(f"@ITEM={number}={name}\n" for number, name in enumerate(database.items, 1))
    numbers = [f"{number + 1}(" for number in range(len(database.items))]
    return chain(["@CONVERTED_FROM_TEXT\n" + legend], _entry_lines(chunks, numbers, ")"))


def _entry_lines(chunks: Iterable[_Chunk], openings: Sequence[str], closing: str) -> Iterator[str]:
    first, later = _texts(openings), _texts(f"{closing} {opening}" for opening in openings)
    for chunk in chunks:
        filled = chunk.sizes > 0
        heads = chunk.starts[:-1][filled]
        pieces = np.column_stack([later[chunk.codes], chunk.values])
        pieces[heads, 0] = first[chunk.codes[heads]]
        endings = _texts(["{}\n", closing + "\n"])[filled.astype(np.intp)]
        yield _joined(np.insert(pieces.ravel(), 2 * chunk.starts[1:], endings))


def _pami(database: Database) -> Iterator[str]:
    _refuse_empty_transactions(database, "PAMI")
    for name in database.items:
        if re.search(rf"""^["'“\u2018#%@{BULLETS}]|[:|{{}}]""", name):
            raise InputError(
                f"PAMI's format cannot spell the item '{name}'. Rename it, or use another format."
            )
    names = _texts(database.items)

    def lines(chunk: _Chunk) -> str:
        sizes, entries = chunk.sizes, np.arange(len(chunk.codes))
        pieces = np.full((2 * len(entries), 2), "\t", dtype=object)
        places = entries + np.repeat(chunk.starts[:-1], sizes)
        pieces[places, 0], pieces[places + np.repeat(sizes, sizes), 0] = names[chunk.codes], chunk.values
        pieces[2 * chunk.starts[1:] - sizes - 1, 1], pieces[2 * chunk.starts[1:] - 1, 1] = ":", "\n"
        return _joined(pieces)

    return map(lines, _chunks(database))


def _long(database: Database) -> Iterator[str]:
    names = _texts(f",{csv_cell(name)}," for name in database.items)
    yield "tid,item,probability"
    for chunk in _chunks(database):
        labels, empty = "\n" + chunk.labels, chunk.sizes == 0
        pieces = np.column_stack([np.repeat(labels, chunk.sizes), names[chunk.codes], chunk.values])
        yield _joined(np.insert(pieces.ravel(), 3 * chunk.starts[:-1][empty], labels[empty] + ",,"))
    yield "\n"


def _wide(database: Database) -> Iterator[str]:
    width = len(database.items)
    if not width:
        raise InputError("A wide table needs at least one item. Use the native or long format.")
    if width * len(database) > MAX_WIDE_CELLS:
        raise LimitError(
            f"A wide table of this data would have more than {MAX_WIDE_CELLS:,} cells. Use the long format."
        )
    # An item called "item" or "id" would read back as that kind of column.
    header = [csv_cell("'" + name if role_of(name.lstrip("'")) else name) for name in database.items]
    commas = cache(",".__mul__)

    def lines(chunk: _Chunk) -> str:
        # Each row ends with a made-up entry in the last column, whose value is the line's end.
        columns = np.insert(chunk.codes + 1, chunk.starts[1:], width)
        values = np.insert(chunk.values, chunk.starts[1:], "\n")
        heads = chunk.starts[:-1] + np.arange(len(chunk.sizes))
        steps = np.diff(columns, prepend=0)
        steps[heads] = columns[heads]
        pieces = np.column_stack([_texts(map(commas, steps.tolist())), values])
        return _joined(np.insert(pieces.ravel(), 2 * heads, chunk.labels))

    return chain([",".join(["tid", *header]) + "\n"], (lines(c.in_item_order()) for c in _chunks(database)))


def _refuse_empty_transactions(database: Database, format: str) -> None:
    empty = np.flatnonzero(np.diff(database.starts) == 0)
    if len(empty):
        raise InputError(
            f"{format}'s format cannot spell an empty transaction, such as {database.label(empty[0])}. "
            "Use the native, wide or long format."
        )


def _chunks(database: Database) -> Iterator[_Chunk]:
    step = max(1, _PIECES_PER_CHUNK * len(database) // (len(database.codes) + len(database)))
    for first in range(0, len(database), step):
        starts = database.starts[first : first + step + 1]
        entries = slice(starts[0], starts[-1])
        values, ids = (
            _spelt(database.probabilities[entries]),
            database.ids and database.ids[first : first + step],
        )
        yield _Chunk(first, starts - starts[0], database.codes[entries], values, ids)


def _spelt(probabilities: NDArray[np.float64]) -> Texts:
    scaled = np.rint(probabilities * _SHORT)
    texts: Texts = _short_decimals()[scaled.astype(np.intp)]
    longer = np.flatnonzero(scaled / _SHORT != probabilities)
    texts[longer] = _texts(map(repr, probabilities[longer].tolist()))
    return texts


@cache
def _short_decimals() -> Texts:
    return _texts(f"{scaled / _SHORT:g}" for scaled in range(_SHORT + 1))


def _texts(texts: Iterable[str]) -> Texts:
    return np.array(list(texts), dtype=object)


def _joined(pieces: Texts) -> str:
    return "".join(pieces.ravel().tolist())
