"""Seeded: a table in any layout gives its own data, or a question whose options do."""

from functools import cache

import pytest

from tests.formats.layouts import LAYOUTS, ORDINARY, UNFAMILIAR, random_table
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
