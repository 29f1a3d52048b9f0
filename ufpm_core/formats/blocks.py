"""Run the scanner over text, a block of lines at a time, on both cores when the text is large."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.fast.jit import compiled
from ufpm_core.formats import scanner

COMPILE_ABOVE = 400_000  # characters; below this, Python is done before numba has loaded
BLOCK_SIZE = 2_000_000
_THREADS = 2
_FIRST_SLOTS = 2**16


class BadValue(NamedTuple):
    entry: int
    text: str


@dataclass(frozen=True)
class Block:
    """What the scanner found in some lines. Codes and line numbers are the block's own."""

    stopped_by: int
    token: str  # the last one
    lines: int
    comments: int
    names: list[bytes]
    codes: NDArray[np.unsignedinteger]
    row_ends: NDArray[np.int32]
    row_lines: NDArray[np.int32]
    row_gaps: NDArray[np.uint8]
    bad_value: BadValue | None  # the first

    def row_of(self, entry: int) -> int:
        return int(np.searchsorted(self.row_ends, entry, side="right"))


def line_spans(text: str, start: int) -> Iterator[slice]:
    while start < len(text):
        end = text.find("\n", start + BLOCK_SIZE) + 1 or len(text)
        yield slice(start, end)
        start = end


def in_parallel(work: Callable[[Any], Any], jobs: Sequence[Any]) -> Iterator[Any]:
    """The results in order. Few are held at a time, so their memory is used again."""
    if len(jobs) < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        running = deque(pool.submit(work, job) for job in jobs[: 2 * _THREADS])
        for job in jobs[2 * _THREADS :]:
            yield running.popleft().result()
            running.append(pool.submit(work, job))
        yield from (future.result() for future in running)


def scan_block(
    text: str, kinds: NDArray[np.uint8], style: int, large: bool
) -> tuple[Block, NDArray[np.float64]]:
    """The block, and its entries' probabilities unless the style is certain."""
    data = (text if text.endswith("\n") else text + "\n").encode()
    most = len(data) // 2 + 1  # of entries, or of rows
    codes, row_ends, row_lines = (np.empty(most, np.int32) for _ in range(3))
    values, row_gaps = np.empty(most, np.float64), np.empty(most, np.uint8)
    spill, spill_ends = np.empty(len(data), np.uint8), np.empty(most + 1, np.int64)
    spill_ends[0] = 0
    outputs = (codes, values, row_ends, row_lines, row_gaps, spill, spill_ends)
    why, size = scanner.TOO_MANY_NAMES, _FIRST_SLOTS
    while why == scanner.TOO_MANY_NAMES:
        spans = np.empty(size, np.int32)
        arrays = (np.zeros(size, np.int32), np.empty(size // 2, np.int64), spans, *outputs)
        if large:
            found = compiled(scanner.scan)(np.frombuffer(data, np.uint8), kinds, style, *arrays)
        else:
            found = scanner.scan(data, kinds.tobytes(), style, *(array.data for array in arrays))
        why, start, end, lines, comments, rows, names, spilt = found
        size *= 8
    entries = row_ends[rows - 1] if rows else 0
    bad_value = _fill_in(values[:entries], spill, spill_ends[: spilt + 1]) if spilt else None
    block = Block(
        why,
        data[start:end].decode(errors="replace"),
        lines,
        comments,
        [data[at : at + length] for at, length in spans[: 2 * names].reshape(-1, 2).tolist()],
        codes[:entries].astype(np.min_scalar_type(names)),
        row_ends[:rows].copy(),
        row_lines[:rows].copy(),
        row_gaps[:rows].copy(),
        bad_value,
    )
    return block, values[:entries]


def _fill_in(
    values: NDArray[np.float64], spill: NDArray[np.uint8], ends: NDArray[np.int64]
) -> BadValue | None:
    """Work out the values that were not short decimals."""
    from ufpm_core.formats import arrow

    spilt = np.flatnonzero(values == scanner.SPILT)
    texts = arrow.texts_of(spill, ends)[: len(spilt)]
    found = values[spilt] = arrow.probabilities_of(texts)
    bad = np.flatnonzero(np.isnan(found))
    return BadValue(int(spilt[bad[0]]), texts[bad[0]].as_py()) if len(bad) else None


def warm_up() -> None:
    """Compile or load the scanner now, so that the first large file does not wait for it."""
    scan_block("", np.full(256, scanner.END, np.uint8), scanner.CERTAIN, large=True)
