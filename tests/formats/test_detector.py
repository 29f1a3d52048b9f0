"""Seeded: a table in any layout gives its own data, or a question whose options do."""

import random
from functools import cache

import pytest

from tests.formats.layouts import GOODS, LAYOUTS, ORDINARY, UNFAMILIAR, random_table
from tests.formats.test_spellings import rows_of
from ufpm_core.formats import Question, preview, read_content

SEEDS = range(25)
HEADERS = {"ordinary": ORDINARY, "unfamiliar": UNFAMILIAR, "none": None}


def same(database, rows):
    """A long table's rows may have been shuffled."""
    return sorted(sorted(row.items()) for row in rows_of(database)) == sorted(
        sorted(row.items()) for row in rows
    )


@cache
def is_read_unasked(seed, layout, headers):
    text, rows = random_table(seed, layout, HEADERS[headers])
    try:
        database = read_content(text).database
    except Question as question:
        working = [reading for reading in question.readings if isinstance(reading.outcome, str)]
    else:
        assert same(database, rows), text
        return True
    assert any(same(read_content(text, **reading.options).database, rows) for reading in working), text
    on_page = (preview(text, r["options"])[0] for r in preview(text, {})[1]["readings"] if r["works"])
    assert any(same(reading.database, rows) for reading in on_page), text
    return False


@pytest.mark.parametrize("headers", HEADERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_is_read_rightly_or_asked_about(layout, headers):
    for seed in SEEDS:
        is_read_unasked(seed, layout, headers)


def test_nine_in_ten_with_ordinary_headers_are_read_unasked():
    unasked = [is_read_unasked(seed, layout, "ordinary") for layout in LAYOUTS for seed in SEEDS]
    assert sum(unasked) >= 0.9 * len(unasked)


@pytest.mark.parametrize("separator", ", ")
@pytest.mark.parametrize("names", [GOODS, "abcdefgh", [f"I{n}" for n in range(9)], "123456789"])
def test_small_plain_baskets_are_seldom_asked_about_and_never_misread(names, separator):
    asked = 0
    for seed in range(100):
        chance = random.Random(seed)
        some = chance.sample(names, chance.randint(4, 8))
        rows = [chance.sample(some, chance.randint(1, 4)) for _ in range(chance.randint(1, 12))]
        rows = list(map(sorted, rows)) if seed % 2 else rows
        text = "\n".join(map(separator.join, rows))
        try:
            assert list(map(set, read_content(text).database.rows())) == list(map(set, rows)), text
        except Question:
            asked += 1
    assert asked <= 3
