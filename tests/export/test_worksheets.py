"""Worksheets, their keys and the Moodle bank, against the brute force."""

import io
import json
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.oracle import all_supports, brute_force
from ufpm_core.algorithms import TAUGHT
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet import Batch, moodle, printing
from walkthroughs.worksheet.tasks import BLANK


def rows_of(table):
    """The transactions as a student reads them. Certain data shows the item in place of a 1."""
    (_, *items), *lines = table
    return [
        {item: Fraction(1 if cell == item else cell) for item, cell in zip(items, cells, strict=True) if cell}
        for _, *cells in lines
    ]


def minsup_of(setting):
    return Fraction(re.search(r"at minsup (\d+(?:\.\d+)?)", setting)[1])


def itemset(text):
    return frozenset(text.strip("{}").split(","))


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


def check_bank(bank):
    """Returns how many answers the brute force could check, from nothing but the question's own text."""
    checked = 0
    for question in ElementTree.fromstring(bank).findall("question[questiontext]"):
        setting, table, prompt = ElementTree.fromstring(f"<x>{question.findtext('questiontext/text')}</x>")
        supports = all_supports(rows_of([[cell.text for cell in line] for line in table]))
        right = question.findtext("answer[@fraction='100']/text")
        if asked := re.match(r"What is the (?:expected )?support of (\S+)\?", prompt.text):
            assert Fraction(right) == supports.get(itemset(asked[1]), 0)
            checked += 1
        elif asked := re.search(r"is (\S+) frequent\?", prompt.text):
            assert ("Yes" in right) == (supports.get(itemset(asked[1]), 0) >= minsup_of(setting.text))
            checked += 1
    return checked


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_keys_and_banks_agree_with_the_brute_force_over_200_seeds(algorithm):
    for seed in range(TAUGHT.index(algorithm), 200, len(TAUGHT)):
        (variant,) = Batch(algorithm, seed, level=list(LEVELS)[seed % 3])
        key = printing.key(variant, seed)
        check_key(key, algorithm)
        assert check_bank(moodle.bank([variant], "title")) >= 2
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
    assert "Done:" in key


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_the_bank_is_what_moodle_s_importer_reads(algorithm):
    """After the Moodle XML format page of Moodle's documentation, and its question/format/xml/format.php."""
    bank = moodle.bank(list(Batch(algorithm, 5, 3)), "title")
    quiz = ElementTree.fromstring(bank)
    assert bank.startswith(b'<?xml version="1.0" encoding="UTF-8"?>')
    assert (quiz.tag, quiz[0].get("type")) == ("quiz", "category")
    assert {question.get("type") for question in quiz} == {"category", "numerical", "multichoice"}
    assert not quiz.findall(".//text/*")
    for question in quiz.findall("question[@type='category']"):
        assert re.fullmatch("top/UFPM Lab/title/[^/]+", question.findtext("category/text"))
    for question in quiz.findall("question[questiontext]"):
        answers = question.findall("answer")
        assert 0 < len(question.findtext("name/text")) <= 255
        assert question.find("questiontext").get("format") == "html"
        assert sorted(answer.get("fraction") for answer in answers) == ["0"] * (len(answers) - 1) + ["100"]
        assert len({answer.findtext("text") for answer in answers}) == len(answers) > 1
        assert all(answer.findtext("feedback/text") for answer in answers)
        if question.get("type") == "multichoice":
            assert (question.findtext("single"), question.findtext("answernumbering")) == ("true", "abc")
            continue
        # The first answer that matches decides, so no mistake may lie within the right one's tolerance.
        right, *wrong, anything = answers
        assert (right.get("fraction"), anything.findtext("text")) == ("100", "*")
        value, tolerance = Fraction(right.findtext("text")), Fraction(right.findtext("tolerance"))
        assert all(abs(Fraction(answer.findtext("text")) - value) > tolerance for answer in wrong)
