"""What the pages' "Read as" panel is given, and what it sends back."""

import json
import subprocess
import sys

import pytest

from tests.formats.test_kinds import ASKED, UNASKED
from tests.formats.test_spellings import SAME, lines, rows_of, workbook
from ufpm_core.formats import preview

RECEIPTS = "Shop data\nWho,Day,What\n1,mon,tea\n1,tue,tea\n1,mon,milk"


def roles(panel):
    return [column["role"] for column in panel["columns"]]


def test_a_table_is_shown_as_it_stands_beside_its_transactions():
    _, panel = preview("Shop data\norder,price,item\nA7,2.5,tea\nA7,1.5,milk\nB2,2.5,tea", {})
    assert panel["rows"] == [["A7", "2.5", "tea"], ["A7", "1.5", "milk"], ["B2", "2.5", "tea"]]
    assert [column["heading"] for column in panel["columns"]] == ["order", "price", "item"]
    assert (roles(panel), panel["format"], panel["header"]) == (["id", "ignore", "item"], "long", True)
    assert panel["transactions"] == [{"id": "A7", "text": "milk, tea"}, {"id": "B2", "text": "tea"}]


@pytest.mark.parametrize(("text", "rows"), ASKED)
def test_each_reading_of_a_question_can_be_chosen(text, rows):
    reading, panel = preview(lines(text), {})
    assert reading is None
    assert "--" not in json.dumps([panel["problem"], panel["readings"]])
    chosen = [
        (r, preview(lines(text), json.loads(json.dumps(r["options"])))[0])
        for r in panel["readings"]
        if r["works"]
    ]
    assert [", ".join(found.sizes) for _, found in chosen] == [offered["outcome"] for offered, _ in chosen]
    assert rows in [rows_of(found.database) for _, found in chosen]


@pytest.mark.parametrize(
    ("chosen", "rows"),
    [
        (["id", "id", "item"], [["milk", "tea"], ["tea"]]),
        (["id", "ignore", "item"], [["milk", "tea"]]),
        (["ignore", "ignore", "items"], [["tea"], ["tea"], ["milk"]]),
        (["ignore", "ignore", "item"], [["tea"], ["tea"], ["milk"]]),
    ],
)
def test_the_roles_decide_the_format(chosen, rows):
    reading, panel = preview(RECEIPTS, {"header": True, "roles": chosen})
    assert (list(map(list, rows_of(reading.database))), roles(panel)) == (rows, chosen)


def test_roles_that_do_not_go_together_stay_on_show():
    chosen = ["item", "probability", "item"]
    reading, panel = preview(RECEIPTS, {"header": True, "roles": chosen})
    assert (reading, roles(panel), panel["rows"][0]) == (None, chosen, ["1", "mon", "tea"])
    assert "one column of items" in panel["problem"]


@pytest.mark.parametrize("options", [{"roles": ["item"] * 9 + ["id"]}, {"format": "x"}])
def test_damaged_options_give_a_message(options):
    assert preview(RECEIPTS, options)[1]["problem"]


def test_a_workbooks_sheets_are_listed_while_the_choice_is_open():
    content = workbook([["a"], [0.5]], [["b"], [0.5]])
    assert preview(content, {})[1]["sheets"] == ["S1", "S2"]
    reading, panel = preview(content, {"sheet": "S2"})
    assert (reading.database.items, panel["sheet"], sorted(panel["sheets"])) == (("b",), "S2", ["S1", "S2"])


def test_small_text_needs_no_library_that_the_static_site_lacks():
    texts = [lines(text) for _, text, _ in SAME] + [lines(text) for text, _ in UNASKED + ASKED]
    script = """
import json, sys
sys.modules.update(dict.fromkeys(["pyarrow", "pandas", "numba", "python_calamine"]))
from ufpm_core.formats import preview
for text in json.load(sys.stdin):
    reading, panel = preview(text, {})
    assert reading or panel["readings"], text
for content in (b"PAR1\\x15PAR1", b"PK\\x03\\x04"):
    assert "only by the installed app" in preview(content, {})[1]["problem"]
"""
    subprocess.run([sys.executable, "-c", script], input=json.dumps(texts), text=True, check=True)
