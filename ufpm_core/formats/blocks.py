"""Run the scanner over text, a block of lines at a time, on both cores when the text is large."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.formats import scanner
from ufpm_core.jit import compiled

COMPILE_ABOVE = 400_000  # characters; below this, Python is done before numba has loaded
BLOCK_SIZE = 4_000_000
_FIRST_SLOTS = 2**16


@dataclass(frozen=True)
class Block:
    """What the scanner found in some lines. Codes and line numbers are the block's own."""

    stopped_by: int
    token: str  # the last one
    lines: int
    comments: int
    names: list[bytes]
    codes: NDArray[np.int32]
    values: NDArray[np.float64]
    row_ends: NDArray[np.int32]
    row_lines: NDArray[np.int32]
    row_gaps: NDArray[np.uint8]
    spill: NDArray[np.uint8]
    spill_ends: NDArray[np.int64]
    bad_value: tuple[int, str] | None = None  # the first entry whose value is no probability, and its text

    def row_of(self, entry: int) -> int:
        return int(np.searchsorted(self.row_ends, entry, side="right"))


def line_spans(text: str, start: int = 0) -> Iterator[slice]:
    while start < len(text):
        end = text.find("\n", start + BLOCK_SIZE) + 1 or len(text)
        yield slice(start, end)
        start = end


def in_parallel(work: Callable[[Any], Any], jobs: list[Any]) -> list[Any]:
    if len(jobs) < 2:
        return list(map(work, jobs))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, jobs))


def scan_block(text: str, kinds: NDArray[np.uint8], style: int, large: bool) -> Block:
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
    return Block(
        why,
        data[start:end].decode(),
        lines,
        comments,
        [data[at : at + length] for at, length in spans[: 2 * names].reshape(-1, 2).tolist()],
        codes[:entries],
        values[:entries],
        row_ends[:rows].copy(),
        row_lines[:rows].copy(),
        row_gaps[:rows].copy(),
        spill[: spill_ends[spilt]],
        spill_ends[: spilt + 1] if spilt else np.zeros(1, np.int64),
    )


def warm_up() -> None:
    """Compile or load the scanner now, so that the first large file does not wait for it."""
    scan_block("", np.full(256, scanner.END, np.uint8), scanner.CERTAIN, large=True)
