"""Seeded: what is written reads back the same, and damaged input never gives a crash or a guess."""

import csv
import io
import json
import random
import re
import zipfile

import numpy as np
import pandas as pd
import pytest

from tests.formats.test_spellings import SAME, lines, workbook
from tests.oracle import AWKWARD_NAMES
from ufpm_core import Database, InputError, LimitError, mine, read
from ufpm_core.formats import DATA_FORMATS, data_text, read_content, write_data, write_result
from ufpm_core.formats.containers import delimited
from ufpm_core.formats.readers import blocks
from ufpm_core.formats.readers import lines as line_reader
from ufpm_core.formats.spelling import guard_formula
from ufpm_core.formats.table import trimmed

NAMES = (
    *AWKWARD_NAMES,
    *("a", "A", "b", "0", "1", "01", "7", "NA", "null", "True", "x", "0.5", "50%", "-", "+1", "@home", "#1"),
    *(
        "green tea",
        "a,b",
        "a;b",
        "a|b",
        "f(0.5)",
        "x:1",
        "a:0.5 b:0.4",
        "{a}",
        "'a'",
        "'=a",
        '"',
        "$a",
        "\\{",
    ),
    *("tid", "item", "p", "id", "t1", "Total", "café", "# a", 'x, "y"', "'item", "%s", "Unnamed: 0", "#"),
    *("|a", "•a", "minsup", "[a]", "Y", "name"),
)


def random_database(seed):
    chance = random.Random(seed)
    names = chance.sample(NAMES, chance.randint(1, 6))
    draw = chance.choice([lambda: 1, lambda: chance.randint(1, 100) / 100, chance.random, lambda: 1e-7])
    rows = [{n: draw() for n in names if chance.random() < 0.7} for _ in range(chance.randint(1, 6))]
    return Database.from_rows(rows)


def entries(database):
    """With the floats themselves, which `rows` rounds."""
    pairs = list(zip((database.items[code] for code in database.codes), database.probabilities, strict=True))
    return [dict(pairs[start:end]) for start, end in zip(database.starts, database.starts[1:], strict=False)]


@pytest.mark.parametrize("format", DATA_FORMATS)
def test_data_reads_back_the_same(format):
    written = 0
    for seed in range(500):
        database = random_database(seed)
        try:
            text = "".join(write_data(database, format))
        except InputError:
            assert format in ("spmf", "pami") or not database.items
            continue
        written += 1
        assert entries(read_content(text.encode(), format).database) == entries(database), text
        # PAMI's lines of one item each are native text too, where a space needs quotes.
        if format != "pami" or "\t" in text:
            assert entries(read_content(text.encode()).database) == entries(database), text
    assert written > 100


def test_no_csv_holds_a_formula():
    for seed in range(100):
        database = random_database(seed)
        if not database.items:
            continue
        result = mine(database, 1e-9)
        for chunks in (
            write_data(database, "wide"),
            write_data(database, "long"),
            write_result(result, "csv"),
        ):
            cells = [cell for row in csv.reader(io.StringIO("".join(chunks))) for cell in row]
            assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_results_keep_their_names_and_supports():
    for seed in range(100):
        result = mine(random_database(seed), 0.3)
        supports = pytest.approx([support for _, support in result.itemsets], rel=1e-11)
        found = json.loads("".join(write_result(result, "json")))["itemsets"]
        assert [tuple(row["items"]) for row in found] == [items for items, _ in result.itemsets]
        assert [row["expected_support"] for row in found] == supports
        rows = list(csv.DictReader(io.StringIO("".join(write_result(result, "csv")))))
        assert [float(row["expected_support"]) for row in rows] == supports
        cells = [row["items"].removeprefix("'") for row in rows]
        assert [tuple(row) for row in csv.reader(cells, delimiter=" ")] == [i for i, _ in result.itemsets]


def damaged(text, chance):
    pieces = [
        *' \t\n,;:(){}"#%@.-015ae|\\$',
        "é",
        "牛",
        "\r",
        "\0",
        "0.5",
        "tid",
        "1e999",
        "²",
        "٣",
        "9" * 30,
    ]
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *pieces]) + text[at + chance.choice([0, 0, 1, 1, 4, 40]) :]
    return text


def outcome(content, *format):
    try:
        reading = read_content(content, *format)
    except (InputError, LimitError) as error:
        return str(error)
    return entries(reading.database), reading.notes


def test_damaged_text_gives_a_sound_database_or_a_message():
    chance, accepted = random.Random(1), 0
    for _ in range(4000):
        format, text, _ = chance.choice(SAME)
        text = damaged(lines(text), chance)
        try:
            database = read_content(
                text, chance.choice([None, None, format, chance.choice(SAME)[0]])
            ).database
        except (InputError, LimitError):
            continue
        accepted += 1
        assert ((database.probabilities > 0) & (database.probabilities <= 1)).all(), text
        assert sum(map(len, entries(database))) == len(database.codes), text
        assert len(np.unique(database.codes)) == len(database.items), text
        assert entries(read_content(data_text(database)).database) == entries(database), text
    assert accepted > 400


def test_a_slip_in_native_text_is_refused_or_read_as_typed():
    chance, accepted = random.Random(2), 0
    clean = "a:0.5 b:0.25\nb:1 c:0.75\na:0.125 c:0.5\nc:1 d:0.5"
    for _ in range(3000):
        at = chance.randrange(len(clean))
        text = clean[:at] + chance.choice(["", *" \n:.019ab"]) + clean[at + chance.randint(0, 2) :]
        found = outcome(text)
        if not isinstance(found, str):
            accepted += 1
            typed = [
                re.findall(r"(\S+?) *: *([\d.]+)(?: |$)", line) for line in text.split("\n") if line.strip()
            ]
            assert found[0] == [{name: float(p) for name, p in row if float(p)} for row in typed], text
    assert accepted > 300


def undated(book):
    """The same bytes on every run."""
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as dated, zipfile.ZipFile(content, "w") as archive:
        for name in dated.namelist():
            if name != "docProps/core.xml":
                archive.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def test_damaged_bytes_give_a_message_or_the_same_data():
    chance = random.Random(3)
    whole = undated(workbook([["a", "b"], [0.5, 0.4]]))
    directory = range(len(whole) - 80, len(whole))  # of the zip file
    for at in [*directory, *chance.sample(range(len(whole)), 220)]:
        content = bytearray(whole)
        content[at] = chance.randrange(256)
        found = outcome(bytes(content))
        assert isinstance(found, str) or found[0] == [{"a": 0.5, "b": 0.4}]
        assert isinstance(outcome(chance.randbytes(300)), str)


def test_compiled_and_in_blocks_the_outcome_is_the_same(monkeypatch):
    chance = random.Random(4)
    texts = [lines(text) for _, text, _ in SAME]
    texts += [damaged(chance.choice(texts), chance) for _ in range(500)]
    texts.append(" ".join(f"item{number}:0.5" for number in range(40_000)))  # outgrows the first hash table
    expected = list(map(outcome, texts))
    monkeypatch.setattr(line_reader, "SMALL_BYTES", 0)
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 10)
    for text, wanted in zip(texts, expected, strict=True):
        assert outcome(text) == wanted, text


def test_a_table_reads_the_same_in_parts(monkeypatch):
    for name in ("SMALL_BYTES", "FIRST_PART_SIZE", "PART_SIZE"):
        monkeypatch.setattr(delimited, name, 700)
    chance = random.Random(5)
    rows = [{name: chance.randint(1, 9) / 10 for name in chance.sample(NAMES, 3)} for _ in range(400)]
    database = Database.from_rows(rows)
    for format in ("wide", "long"):
        text = "".join(write_data(database, format))
        assert entries(read_content(text).database) == rows
        last_line = text.count("\n") + 1
        assert outcome(text + "t9,a,7").startswith(f"Line {last_line}, column")
    apart = [(t, name, p, "two\nlines") for t, row in enumerate(rows) for name, p in row.items()]
    frame = pd.DataFrame(apart[::3] + apart[1::3] + apart[2::3], columns=["tid", "item", "p", "remark"])
    frame["item"] = frame["item"].map(guard_formula)
    assert entries(read(frame)) == entries(read_content(frame.to_csv()).database) == rows


def test_spmf_rows_rise_by_item_number():
    text = "".join(write_data(read_content("tea:0.9 milk:0.8\nmilk:0.9 tea:0.7 bread:0.9").database, "spmf"))
    assert text.splitlines()[-2:] == ["2(0.8) 3(0.9)", "1(0.9) 2(0.9) 3(0.7)"]
    assert "".join(write_data(read_content("10:0.5 9:0.4").database, "spmf")) == "9(0.4) 10(0.5)\n"


def test_pyarrow_and_the_standard_library_part_cells_alike(monkeypatch):
    chance = random.Random(6)
    cells = ["a", "b", " c ", "", '"d,e"', '5" nail', '"f ""g"""', ' "h,i"', "é", '"j"k', "# l", '"m\nn"']
    texts = []
    for _ in range(150):
        some, widths = chance.sample(cells, 5), chance.choice([[3], [1, 2, 5]])
        if '5" nail' in some and '"m\nn"' in some:
            continue
        rows = (",".join(chance.choices(some, k=chance.choice(widths))) for _ in range(60))
        texts.append("x,y\n" * 30 + "\n".join(rows))

    def rows_and_lines(text):
        sheet = delimited.sheet_of_text(text, ",")
        tables = [sheet.first, *(part() for part in sheet.rest)]
        return [
            (sheet.place(t, at), trimmed(row)) for t in tables for at, row in enumerate(t.rows(0, len(t)))
        ]

    expected = list(map(rows_and_lines, texts))
    for name in ("SMALL_BYTES", "FIRST_PART_SIZE", "PART_SIZE"):
        monkeypatch.setattr(delimited, name, 150)
    for text, wanted in zip(texts, expected, strict=True):
        assert rows_and_lines(text) == wanted, text
