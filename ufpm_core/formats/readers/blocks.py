"""Run the scanner over text, a block of lines at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.fast.jit import compiled
from ufpm_core.formats.limits import line_end
from ufpm_core.formats.readers import scanner
from ufpm_core.formats.texts import PlainTexts, Texts, probabilities
from ufpm_core.formats.values import number_of

BLOCK_SIZE = 2_000_000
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

    def line_of(self, entry: int) -> int:
        return int(self.row_lines[np.searchsorted(self.row_ends, entry, side="right")])


def line_spans(text: str, start: int) -> Iterator[slice]:
    while start < len(text):
        end = line_end(text, start + BLOCK_SIZE)
        yield slice(start, end)
        start = end


def scan_block(
    text: str, kinds: NDArray[np.uint8], style: int, large: bool, certain: bool = False
) -> tuple[Block, NDArray[np.float64]]:
    """The block, and its entries' probabilities."""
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
    bad_value = None
    if spilt:
        bad_value = _fill_in(values[:entries], _spilt_texts(spill, spill_ends[: spilt + 1], large), certain)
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
    return block, np.broadcast_to(1.0, entries) if style == scanner.CERTAIN else values[:entries]


def _spilt_texts(spill: NDArray[np.uint8], ends: NDArray[np.int64], large: bool) -> Texts:
    if large:
        from ufpm_core.formats.arrow import ArrowTexts

        return ArrowTexts.of_bytes(spill, ends)
    return PlainTexts([spill[start:end].tobytes().decode() for start, end in pairwise(ends)])


def _fill_in(values: NDArray[np.float64], texts: Texts, certain: bool) -> BadValue | None:
    """Work out the values that were not short decimals."""
    spilt = np.flatnonzero(values == scanner.SPILT)
    found = values[spilt] = probabilities(texts.numbers(number_of)[: len(spilt)], certain)
    bad = np.flatnonzero(np.isnan(found))[:1]
    return BadValue(int(spilt[bad[0]]), texts.at(bad).listed()[0]) if len(bad) else None


def warm_up() -> None:
    """Compile or load the scanner now, so that the first large file does not wait for it."""
    scan_block("", np.full(256, scanner.END, np.uint8), scanner.CERTAIN, large=True)
