"""Worksheets and their keys, against the brute force."""

import io
import json
import re
from fractions import Fraction

import pytest
from pypdf import PdfReader

from tests.export.sheets import itemset, minsup_of, rows_of
from tests.export.tex import compiled
from tests.oracle import AWKWARD_NAMES, all_supports, brute_force
from ufpm_core import UfpmError, read
from ufpm_core.algorithms import TAUGHT
from walkthroughs.homework import OwnTable
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet import Batch, printing
from walkthroughs.worksheet.tasks import BLANK


def near(value):
    """Values are shown to six significant digits."""
    return pytest.approx(float(value), rel=5.1e-6)


def cap_and_factor(algorithm, row, item):
    """From the definitions, on a transaction without its infrequent items."""
    own, ranked = row[item], sorted(row.values(), reverse=True)
    before = sorted((p for other, p in row.items() if other < item), reverse=True)
    transaction_cap, item_cap = ranked[0] * [*ranked, 1][1], own * [*before, 1][0]
    return {
        "cuf": [transaction_cap],
        "cuf-star": [transaction_cap, *ranked[2:3]],
        "puf": [item_cap],
        "tube-s": [item_cap, *before[1:2]],
        "tube-p": [item_cap, own],
        "blimp": [item_cap, own],
    }[algorithm]


def check_caps(table, algorithm, rows, frequent):
    (_, *items), *lines = table
    for row, (_, *cells) in zip(rows, lines, strict=True):
        kept = {item: p for item, p in row.items() if frozenset([item]) in frequent}
        for item, cell in zip(items, cells, strict=True):
            if item in kept:
                values = [Fraction(text) for text in cell.split(" / ") if text != "–"]
                assert values == cap_and_factor(algorithm, kept, item)
            else:
                assert cell == ("dropped" if item in row else "")


def check_key(sheet, algorithm):
    rows, minsup = rows_of(sheet["transactions"]), minsup_of(sheet["setting"])
    supports, frequent = all_supports(rows), brute_force(rows, minsup)
    scan, *others, mining = sheet["tasks"]
    (heads, *listed), found = mining["table"], set()
    for name, *cells in [*zip(*(line[1:] for line in scan["table"]), strict=True), *listed]:
        items = itemset(name)
        if len(items) > 1 and "bound" in heads:
            bound, *cells = cells
            assert Fraction(bound) >= max(minsup, Fraction(cells[0]))
        assert float(cells[0]) == near(supports.get(items, 0))
        if cells[1:] != ["no"]:
            found.add(items)
    assert found == set(frequent)
    for task in others:
        if task["title"] == "Caps":
            check_caps(task["table"], algorithm, rows, frequent)


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_keys_agree_with_the_brute_force_over_200_seeds(algorithm):
    for seed in range(TAUGHT.index(algorithm), 200, len(TAUGHT)):
        (variant,) = Batch(algorithm, seed, level=list(LEVELS)[seed % 3])
        key = printing.key(variant, seed)
        check_key(key, algorithm)
        # There is a line for each answer.
        assert len(printing.worksheet(variant)["tasks"][-1]["table"]) >= len(key["tasks"][-1]["table"])


@pytest.mark.parametrize(
    ("batch", "name", "minsup", "transactions"),
    [
        (
            Batch("tube-s", 1, 2, "medium"),
            "Variant 2 · 30AE",
            "0.8",
            [
                "- - 0.4 - 0.2",
                "0.5 0.4 0.6 0.2 0.8",
                "- 0.4 0.4 0.4 0.8",
                "- 0.8 0.4 0.2 0.2",
                "- 0.7 0.7 0.5 0.6",
            ],
        ),
        (
            Batch("uf", 2024, 2, "easy"),
            "Variant 2 · 4B18",
            "0.7",
            ["- 0.4 0.5 0.2", "0.4 0.4 0.4 0.4", "- 0.4 - 0.6", "- 0.4 - 0.7"],
        ),
        (
            Batch("fp-growth", 0, 2, "hard"),
            "Variant 2 · C2D2",
            "3",
            [
                "- b c d e f",
                "- b - d e f",
                "- b c d - -",
                "- b c d e f",
                "- - - d e f",
                "- b c d - -",
                "a b - d - f",
            ],
        ),
    ],
)
def test_a_seed_gives_the_same_exercise_in_every_release(batch, name, minsup, transactions):
    """People keep seeds. If this fails, mend the code and leave these values."""
    *_, variant = batch
    assert (variant.name, str(variant.exercise.minsup)) == (name, minsup)
    assert [" ".join(cell or "-" for cell in line[1:]) for line in variant.table[1:]] == transactions


def test_variants_differ_and_do_not_depend_on_how_many_are_asked_for():
    # Certain data at the easy level has so few exercises that some come up twice.
    few, many = ([variant.table for variant in Batch("fp-growth", 3, count, "easy")] for count in (5, 40))
    assert many[:5] == few
    assert len(set(map(str, many))) == 40


def test_a_worksheet_holds_no_answer_and_no_seed():
    (variant,) = Batch("tube-s", 987_654, level="hard")
    sheet = printing.worksheet(variant)
    assert "987654" not in json.dumps(sheet)
    assert not re.search(r"\d\.\d", json.dumps(sheet["tasks"]))
    assert {cell for task in sheet["tasks"] for line in task["table"][1:] for cell in line[1:]} == {BLANK, ""}


@pytest.mark.parametrize(("algorithm", "level", "sides"), [("tube-s", "hard", 3), ("uapriori", "easy", 1)])
def test_the_printer_s_file_starts_each_worksheet_on_a_fresh_leaf(algorithm, level, sides):
    files = Batch(algorithm, 1, 2, level).files()

    def pages(name):
        return [page.extract_text() for page in PdfReader(io.BytesIO(files[f"{algorithm}-{name}.pdf"])).pages]

    first, second, key = pages("worksheet-01"), pages("worksheet-02"), "".join(pages("key-02"))
    assert len(first) == len(second) == sides
    assert pages("all-worksheets") == [*first, "", *second, ""]
    assert re.search(r"Variant 2 · \w{4}", second[0])[0] in key
    assert key.count("Done:") == key.count("false positives:") == 1


def text_of(pdf):
    return "".join("".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split())


def test_transaction_ids_do_not_change_a_code():
    rows = [{"a": 0.5, "b": 0.7}, {"a": 0.9}]
    plain, named = (
        next(iter(Batch("puf", table=OwnTable.of(read(rows).with_ids(ids), 0.3)))) for ids in ([], ["x", "y"])
    )
    assert plain.name == named.name
    assert [line[0] for line in named.table] == ["", "x", "y"]


@pytest.mark.parametrize("algorithm", TAUGHT[1:])
def test_the_key_to_one_s_own_table_agrees_with_the_brute_force(algorithm):
    (variant,) = Batch(algorithm, table=OwnTable.of(read("example:thesis"), "20%"))
    check_key(printing.key(variant, 0), algorithm)


def test_only_the_chosen_tasks_are_set_with_their_marks():
    batch = Batch("fp-growth", marks={"projection": 1, "tree": 9}, table=OwnTable.of(read("example:han")))
    files = batch.files()
    sheet, key = (text_of(files[f"fp-growth-{kind}-01.pdf"]) for kind in ("worksheet", "key"))
    for text in (sheet, key):
        assert re.findall(r"\d\.(TheFP-tree|Projectonp|Scan1|Finish)(\d+)mark", text) == [
            ("TheFP-tree", "9"),
            ("Projectonp", "1"),
        ]
        assert "10marks" in text
        assert "intheorderf,c,a,b,m,p" in text
    assert "11nodes" in key
    assert "11nodes" not in sheet


@pytest.mark.parametrize(
    ("algorithm", "data", "minsup", "marks", "words"),
    [
        ("uf", "example:thesis", 2, {"caps": 3}, "no task 'caps'"),
        ("puf", "example:thesis", 2, {"essay": 3}, "no task 'essay'"),
        ("puf", "example:thesis", 2, {"tree": 0}, "from 1 to 100"),
        ("puf", "example:thesis", 9, None, "No item reaches"),
        ("puf", [{"a": 0.9}, {"b": 0.9}], 0.5, {"projection": 1}, "no task 'projection'"),
        ("puf", [{"a": 0.9}] * 21, 1, None, "up to 20 transactions"),
        ("uapriori", [dict.fromkeys("abcdefg", 1)], 1, None, "up to 100 candidates"),
    ],
)
def test_a_sheet_that_cannot_be_set_is_refused(algorithm, data, minsup, marks, words):
    with pytest.raises(UfpmError, match=words):
        Batch(algorithm, marks=marks, table=OwnTable.of(read(data), minsup))


@pytest.mark.parametrize("kind", ["worksheet", "key"])
def test_awkward_names_stay_text_on_paper_and_the_source_compiles(kind, tmp_path):
    names = [*(name for name in AWKWARD_NAMES if name.isascii()), "?"]
    table = OwnTable.of(read([dict.fromkeys(names[start : start + 3], 0.9) for start in (0, 1, 3, 5)]), 0.8)
    files = Batch("tube-s", table=table).files()
    source = compiled("pdflatex", files[f"source/tube-s-{kind}-01.tex"], tmp_path)
    for text in (text_of(files[f"tube-s-{kind}-01.pdf"]), source):
        assert [name for name in names if name.replace(" ", "") not in text] == []
        assert ("Done:" in text) == (kind == "key")


def test_ufp_s_sheet_states_the_tie_rule_that_its_key_follows():
    (variant,) = Batch("ufp", table=OwnTable.of(read([{"a": 0.2}, {"a": 0.4}, {"a": 0.6}]), 1))
    assert "in a tie, the higher cluster takes the fewer values" in printing.worksheet(variant)["setting"]
    ((tree, _),) = printing.key(variant, 0)["tasks"][1]["figures"]
    assert tree.pane.nodes[1].texts == ("0.6 ×1", "0.4 ×2")
