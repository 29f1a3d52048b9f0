"""Seeded synthetic data, made as in section 5.2.1 of MacKinnon's thesis (University of Manitoba, 2015)."""

import math
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError, LimitError
from ufpm_core.model.database import Database

MAX_ENTRIES = 60_000_000  # transactions times length; the thesis's largest has 25 million
MAX_ITEMS = 1_000_000
MAX_DECIMALS = 6
_LENGTH_DEVIATION = 0.1
_ENTRIES_AT_ONCE = 1 << 20
_RANGE = re.compile(r"(\d{0,9}\.?\d{1,9}) ?%? ?[-–] ?(\d{0,9}\.?\d{1,9}) ?%?")


class Distribution(NamedTuple):
    """A normal distribution, truncated to [0, 1]."""

    mean: float
    deviation: float

    def density(self, probability: float) -> float:
        normal = NormalDist(self.mean, self.deviation)
        return normal.pdf(probability) / (normal.cdf(1) - normal.cdf(0))


@dataclass(frozen=True)
class Uniform:
    """Probabilities spread evenly over a range, as in section 5 of the BLIMP paper.

    Args:
        low: The least probability, from 0.
        high: The greatest, up to 1.
    """

    low: float
    high: float

    def __post_init__(self) -> None:
        if not (0 <= self.low <= self.high <= 1 and self.high > 0):
            raise InputError(f"A range of probabilities must run upward within 0 to 1, not {self}.")

    @classmethod
    def parse(cls, text: str) -> "Uniform":
        """
        >>> Uniform.parse("0.5-0.6"), Uniform.parse("10%–100%")
        (Uniform(low=0.5, high=0.6), Uniform(low=0.1, high=1.0))
        """
        if not (found := _RANGE.fullmatch(text.strip())):
            raise InputError(f"Write a range as 0.5-0.6 or 50%-60%, not '{text[:40]}'.")
        unit = 100 if "%" in text else 1
        return cls(*(float(Decimal(end) / unit) for end in found.groups()))

    def __str__(self) -> str:
        return f"{self.low:g}-{self.high:g}"


# Table A.1, by its codes 1 to 15.
DISTRIBUTIONS = {
    3 * row + column + 1: Distribution(row / 4, math.sqrt(variance))
    for row in range(5)
    for column, variance in enumerate((0.03, 0.1, 1))
}
DEFAULT_DISTRIBUTION = 9

DistributionLike = int | tuple[float, float] | Uniform


def generate(
    transactions: int,
    items: int = 1000,
    length: float = 12,
    distribution: DistributionLike = DEFAULT_DISTRIBUTION,
    seed: int = 1,
    *,
    decimals: int = 2,
    max_entries: int = MAX_ENTRIES,
) -> Database:
    """Random transactions over the items 1 to `items`. A smaller size gives the first rows of a larger.

    Args:
        transactions: How many to make.
        items: How many items to draw from, uniformly.
        length: The mean length of a transaction. As in Table A.2, lengths are rounded up and repeats
            are then dropped, so the mean comes out a little off this.
        distribution: Of the probabilities: a code of Table A.1, a mean and a deviation, or a `Uniform`.
        seed: The same seed and settings give the same data on every machine.
        decimals: The decimal places of a probability, from 1 to 6.
        max_entries: The most that transactions times length may be.

    >>> len(generate(100, items=20, length=5, distribution=(0.8, 0.1), seed=7))
    100
    """
    _check_count("number of transactions", transactions, 1)
    _check_count("number of items", items, 1)
    if not 1 <= length <= items:
        raise InputError(f"The length must be between 1 and the number of items, {items:,}, not {length}.")
    if items > MAX_ITEMS:
        raise LimitError(f"At most {MAX_ITEMS:,} items can be generated, not {items:,}.")
    if transactions > max_entries or transactions * length > max_entries:
        raise LimitError(
            f"Transactions times length can be at most {max_entries:,}. "
            f"At length {length:g}, ask for at most {int(max_entries // length):,} transactions."
        )
    chosen = _checked(distribution, seed, decimals)
    for_lengths, for_items, for_probabilities = _streams(seed)
    shares = _truncated_normal(for_lengths, transactions, Distribution(0.5, _LENGTH_DEVIATION))
    drawn = np.maximum(np.ceil(2 * length * shares), 1).astype(np.int64)
    rows_at_once = max(int(_ENTRIES_AT_ONCE // length), 1)
    parts = [
        _draw_items(for_items, drawn[first : first + rows_at_once], items)
        for first in range(0, transactions, rows_at_once)
    ]
    lengths, numbers = map(np.concatenate, zip(*parts, strict=True))
    occurs = np.zeros(items, np.bool_)
    occurs[numbers] = True
    return Database(
        tuple(map(str, (np.flatnonzero(occurs) + 1).tolist())),
        np.concatenate(([0], np.cumsum(lengths))),
        (np.cumsum(occurs, dtype=np.int32) - 1)[numbers],
        _probabilities(for_probabilities, len(numbers), chosen, decimals),
    )


def with_probabilities(
    database: Database,
    distribution: DistributionLike = DEFAULT_DISTRIBUTION,
    seed: int = 1,
    *,
    decimals: int = 2,
) -> Database:
    """The same transactions with random probabilities, as the thesis gives them to the FIMI files.

    Args:
        database: The transactions. Any probabilities that they have are replaced.
        distribution: Of the probabilities: a code of Table A.1, a mean and a deviation, or a `Uniform`.
        seed: The same seed and settings give the same probabilities on every machine.
        decimals: The decimal places of a probability, from 1 to 6.
    """
    chosen = _checked(distribution, seed, decimals)
    probabilities = _probabilities(_streams(seed)[-1], len(database.codes), chosen, decimals)
    return replace(database, probabilities=probabilities, minsup=None)


def _check_count(name: str, count: int, least: int) -> None:
    if not isinstance(count, int | np.integer) or count < least:
        raise InputError(f"The {name} must be a whole number of at least {least}, not {count}.")


def _checked(distribution: DistributionLike, seed: int, decimals: int) -> Distribution | Uniform:
    _check_count("seed", seed, 0)
    if decimals not in range(1, MAX_DECIMALS + 1):
        raise InputError(f"Probabilities can have 1 to {MAX_DECIMALS} decimals, not {decimals}.")
    if isinstance(distribution, Uniform):
        if any(round(end, decimals) != end for end in (distribution.low, distribution.high)):
            raise InputError(f"Rounding would leave the range {distribution}. Ask for more decimals.")
        return distribution
    if not isinstance(distribution, tuple | list):
        if distribution not in DISTRIBUTIONS:
            raise InputError(f"The distribution must be a code from 1 to 15, not {distribution}.")
        return DISTRIBUTIONS[distribution]
    mean, deviation = distribution
    if not 0 <= mean <= 1:
        raise InputError(f"The mean must be between 0 and 1, not {mean}.")
    if not deviation >= 0:
        raise InputError(f"The deviation must be 0 or more, not {deviation}.")
    return Distribution(mean, deviation)


def _streams(seed: int) -> list[np.random.RandomState]:
    """RandomState is the one generator whose output numpy promises never to change."""
    return [np.random.RandomState(np.random.MT19937(part)) for part in np.random.SeedSequence(seed).spawn(3)]


def _draw_items(
    random: np.random.RandomState, lengths: NDArray[np.int64], items: int
) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """Uniform items for each row, ascending and without repeats, and the lengths that remain."""
    rows = np.repeat(np.arange(len(lengths)), lengths)
    keys = np.sort(rows * items + random.randint(items, size=len(rows), dtype=np.int32))
    rows, numbers = np.divmod(keys[np.diff(keys, prepend=-1) > 0], items)
    return np.bincount(rows), numbers.astype(np.int32)


def _probabilities(
    random: np.random.RandomState, count: int, distribution: Distribution | Uniform, decimals: int
) -> NDArray[np.float64]:
    if isinstance(distribution, Uniform):
        values = random.uniform(distribution.low, distribution.high, count)
    else:
        values = _truncated_normal(random, count, distribution)
    np.round(values, decimals, out=values)
    np.maximum(values, 1 / 10**decimals, out=values)
    return values


def _truncated_normal(
    random: np.random.RandomState, count: int, distribution: Distribution
) -> NDArray[np.float64]:
    """By rejection, from a proposal that is accepted nearly half the time or more."""
    mean, deviation = distribution
    values, filled, batch = np.empty(count), 0, 1 << 8
    while filled < count:
        if deviation < 0.5:
            draws = random.normal(mean, deviation, batch)
            draws = draws[(draws >= 0) & (draws <= 1)]
        else:
            draws, heights = random.random_sample((2, batch))
            draws = draws[heights < np.exp(-(((draws - mean) / deviation) ** 2) / 2)]
        draws = draws[: count - filled]
        values[filled : filled + len(draws)] = draws
        filled += len(draws)
        batch = min(2 * batch, 1 << 16)
    return values
