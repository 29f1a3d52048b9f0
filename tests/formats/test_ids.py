"""Transactions keep their own names."""

import random

import pandas as pd
import pytest

from tests.formats.test_properties import NAMES, entries, random_database
from tests.formats.test_spellings import lines
from ufpm_core import Database, read
from ufpm_core.formats import read_content, write_data
from ufpm_core.model.database import MAX_IDS


@pytest.mark.parametrize(
    "text",
    [
        "T100: a:0.5 b:0.4 / T200: a:0.9",
        "T100 = {a:0.5, b:0.4} / # a note / T200 = {}",
        "TID Items / T100 a, b / T200 a",
        "T100 a b / T200 a",
        "tid,a,b / T100,0.5,0.4 / T200,0,0",
        "tid,item / T100,a / T200,a / T100,b",
        "T100,a,b / T200,a",
        'items,tid / "a, b",T100 / a,T200',
        '{"T100": {"a": 0.5}, "T200": {"b": 1}}',
        "@relation x / @attribute tid {T100,T200} / @attribute a {y,n} / @data / T100,y / T200,n",
    ],
)
def test_ids_are_kept(text):
    assert read_content(lines(text)).database.ids == ("T100", "T200")
    assert read_content(lines(text), certain=True).database.ids == ("T100", "T200")


def test_ids_of_two_columns_and_of_pythons_data():
    assert read_content(
        lines("who,day,item / 7,mon,a / 7,tue,a / 7,mon,b"), id_column=["who", "day"]
    ).database.ids == ("7 mon", "7 tue")
    assert read(pd.DataFrame({"a": [0.5, 1]}, index=["Ann", "Bo"])).ids == ("Ann", "Bo")
    assert read({"Ann": ["a", "b"], "Bo": ["a"]}).ids == ("Ann", "Bo")


@pytest.mark.parametrize(
    "text", ["tid,a / t1,1 / t2,1", "tid,a / 1,1 / 2,1", ",a / 0,1 / 1,1", "t: {a} / t: {a}", "T7: {a} / {a}"]
)
def test_ids_that_say_nothing_are_not_kept(text):
    assert read_content(lines(text)).database.ids is None


def test_large_data_keeps_no_ids():
    for count, is_kept in ((MAX_IDS, True), (MAX_IDS + 1, False)):
        text = "tid,item\n" + "".join(f"T{number},a\n" for number in range(count))
        assert (read_content(text).database.ids is not None) == is_kept


def test_ids_enter_the_key_of_caches_and_not_the_code_of_worksheets():
    plain = Database.from_rows([{"a": 0.5}, {"b": 1}])
    ann, cy = plain.with_ids(["Ann", "Bo"]), plain.with_ids(["Cy", "Bo"])
    assert len({plain.fingerprint, ann.fingerprint, cy.fingerprint}) == 3
    assert ann.content_fingerprint == plain.fingerprint
    assert plain.fingerprint.startswith("f4a608161471")  # as released


@pytest.mark.parametrize("format", ["native", "wide", "long"])
def test_ids_are_written_and_read_back(format):
    names = [name for name in (*NAMES, "T 2", "P-07 (old)") if name != "Total"]
    for seed in range(150):
        plain = random_database(seed)
        database = plain.with_ids(random.Random(seed).sample(names, len(plain)))
        if database.items:
            text = "".join(write_data(database, format))
            found = read_content(text).database
            assert (found.ids, entries(found)) == (database.ids, entries(database)), text
