"""Files whose first rows mislead, or that resemble another layout. The data is our own."""

import random
from itertools import product

import numpy as np
import pandas as pd
import pytest

from tests.formats.test_kinds import offered
from tests.formats.test_spellings import lines, rows_of
from ufpm_core import InputError
from ufpm_core.formats import Question, read_content

NAMES = [
    "green tea",
    "oat milk",
    "plum jam",
    "rye bread",
    "sea salt",
    "dried figs",
    "goat cheese",
    "olive oil",
    "wild rice",
    "eggs",
]
AWKWARD = [["tea (loose)", "Ann's jam", *NAMES], ["tea"], [], ['5" nail', "a, b"], ["it's 5\"", "tea"]]


def certain(baskets):
    return [dict.fromkeys(map(str, basket), 1) for basket in baskets]


def joined(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def read_rows(text):
    return rows_of(read_content(text).database)


@pytest.mark.parametrize("options", [{}, {"index": False}, {"index": False, "header": False}])
@pytest.mark.parametrize("container", [list, np.array])
def test_lists_read_as_pandas_writes_them(container, options):
    text = pd.DataFrame({"Waren": list(map(container, AWKWARD))}).to_csv(**options)
    assert read_rows(text) == certain(AWKWARD)


def test_lists_read_as_python_prints_them():
    assert read_rows("\n".join(map(str, AWKWARD))) == certain(AWKWARD)
    assert read_rows("tid,items\n1,[ 7 12]\n2,[7]") == certain([[7, 12], [7]])


@pytest.mark.parametrize("singles", [NAMES * 20, NAMES * 250, ["eggs", "tea"] * 100])
def test_a_long_run_of_single_items_hides_no_separator(singles):
    baskets = [[name] for name in singles]
    assert read_rows(joined(baskets)) == certain(baskets)
    baskets += [NAMES[:2], NAMES[1:4], NAMES[:1]]
    assert read_rows(joined(baskets)) == certain(baskets)
    cells = [(number, f'"{",".join(basket)}"') for number, basket in enumerate(baskets)]
    assert read_rows("tid,items\n" + joined(cells)) == certain(baskets)


@pytest.mark.parametrize(
    "text",
    [
        "tid,Item 1,Item 2 / (no.),, / 1,tea,milk / 2,tea,jam / 3,tea,",
        "Total,Item 1,Item 2 / EUR,, / 2.5,tea,milk / 3.5,tea,jam / 1.2,tea,",
        'tid,items / (no.), / 1,"tea,milk" / 2,"tea,jam" / 3,tea',
    ],
)
def test_a_row_of_units_is_no_empty_basket(text):
    with pytest.raises(InputError, match=r"Line 2: .* second row of the header"):
        read_content(lines(text))


@pytest.mark.parametrize(
    "text",
    [
        "f,a / " * 6,
        "2,7,6 / " * 30,
        "f,w / x,z",
        "w,t / y,n",
        "t / n",
        "f,c / a,e / g,e",
        "A,B / D,E / C,F",
        "A,C,E / A,E / " * 6,
        "4,7,3 / 3,8,4 / 8,4,7 / 7,3,8",
        "3,6,1 / 9,4,1 / 1,3,8 / 10,1,8 / 3,2,9",
        "1,3,4 / 2,4 / 1,3,5 / 2,3,4,5 / " * 6,
    ],
)
def test_plain_baskets_are_not_taken_for_ticks_or_counts(text):
    assert read_rows(lines(text)) == certain(row.split(",") for row in text.split(" / ") if row)


def test_a_count_may_stand_apart_from_its_numbered_items():
    chance = random.Random(0)
    baskets = [chance.sample(range(1, 13), chance.randint(1, 5)) for _ in range(30)]
    assert read_rows(joined([len(b), "2020-03-01", *b] for b in baskets)) == certain(baskets)
    assert certain(baskets) in offered(joined([len(b), chance.choice("NS"), *b] for b in baskets))


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("extra", [range(1, 6), [1], range(500, 999), ["2.50", "7.25", "12.80"]])
def test_a_number_beside_numbered_items_is_not_taken_for_one(extra, is_first):
    for seed in range(8):
        chance = random.Random(seed)
        sizes, order = [3] if seed & 1 else range(1, 6), sorted if seed & 2 else list
        baskets = [order(chance.sample(range(101, 120), chance.choice(sizes))) for _ in range(30)]
        rows = ([chance.choice(extra), *b] if is_first else [*b, chance.choice(extra)] for b in baskets)
        assert certain(baskets) in offered(joined(rows, " " if seed & 4 else ",")), seed


def test_rising_items_in_the_first_row_are_no_header():
    text = "T0,35,36,37 / T1,15,27, / T2,35,, / T3,15,36,37 / T4,27,35,"
    assert len(read_rows(lines(text))) == 5


def test_letter_codes_with_no_header_are_attributes():
    chance = random.Random(0)
    rows = [[chance.choice(codes) for codes in ("ep", "xbs", "sgw", "wgb", "sbw", "sw")] for _ in range(60)]
    assert read_rows(joined(rows)) == certain([f"{n}={v}" for n, v in enumerate(row, 1)] for row in rows)


@pytest.mark.parametrize(
    "columns", [["BS", "234", "HL"], ["123", "123", "12", "1234"], ["12", range(12)] * 2]
)
def test_codes_may_be_numbers(columns):
    rows = list(product(*columns))
    assert certain([f"{n}={v}" for n, v in enumerate(row, 1)] for row in rows) in offered(joined(rows))


def test_measurements_sorted_by_year_are_not_taken_for_a_long_table():
    chance = random.Random(0)
    rows = [
        [*(f"{chance.uniform(9, 99):.1f}" for _ in range(5)), 70 + n // 6, NAMES[n % 10]] for n in range(36)
    ]
    with pytest.raises(Question):
        read_content(joined(rows))


def test_arff_with_measurements_offers_its_nominal_attributes():
    header = (
        "@relation r\n@attribute sky {wet,dry}\n@attribute hours numeric\n@attribute go {in,out}\n@data\n"
    )
    rows = [("wet", 2, "in"), ("dry", 3, "out")] * 4
    assert certain([f"sky={sky}", f"go={go}"] for sky, _, go in rows) in offered(header + joined(rows))
