"""`ufpm export` and `ufpm worksheet`, and the refusals of `ufpm homework` and `ufpm mark`."""

import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from ufpm_cli.main import main

OPENINGS = {
    "html": b"<!doctype html>",
    "pdf": b"%PDF",
    "pptx": b"PK",
    "svg": b"<svg",
    "png": b"\x89PNG",
    "dot": b"// ",
    "tex": b"% ",
}


@pytest.fixture
def ufpm(capfd, monkeypatch, tmp_path):
    """Runs in an empty folder, where no program can be found."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    return lambda line: (main(line.split()), *capfd.readouterr())


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.mark.parametrize(("to", "opening"), OPENINGS.items())
def test_each_format_is_written_with_no_other_program(ufpm, tmp_path, to, opening):
    assert ufpm(f"export example:thesis --algorithm puf --to {to} --step 15 -o named")[:2] == (0, "")
    assert ufpm(f"export example:thesis --algorithm puf --step 15 -o ending.{to}")[0] == 0
    assert (tmp_path / "named").read_bytes().startswith(opening)
    assert (tmp_path / "named").read_bytes() == (tmp_path / f"ending.{to}").read_bytes()


def test_without_a_file_it_goes_to_standard_output(ufpm):
    status, out, err = ufpm("export example:thesis --algorithm puf --to svg --step 15")
    assert (status, out[:4], out[-7:]) == (0, "<svg", "</svg>\n")
    assert "e × highest before it = 0.61 × 0.44 = 0.2684" in out
    assert "Wrote step 15 of PUF" in err


@pytest.mark.parametrize(
    ("options", "slides", "last"),
    [
        ("--steps 10-14", 5, "step 14 of"),
        ("--steps 327-", 2, "38 candidates"),
        ("--steps 10-33 --stops", 3, "t3 is in"),
        ("--construction --step 82", 1, "step 82 of 83"),
    ],
)
def test_the_steps_can_be_chosen(ufpm, options, slides, last):
    assert ufpm(f"export example:thesis {options} -o slides.pdf")[0] == 0
    pages = PdfReader("slides.pdf").pages
    assert len(pages) == slides
    assert last in pages[-1].extract_text()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export example:thesis -o out.doc", "Name the format with --to"),
        ("export example:thesis --to png -o out.pdf", "does not suit"),
        ("export example:thesis --step 0 -o out.svg", "has steps 1 to 328"),
        ("export example:thesis --steps 5-999 -o out.pdf", "no step 999"),
        ("export example:thesis --steps 9-3 -o out.pdf", "Write 3-9"),
        ("export example:thesis --steps some -o out.pdf", "such as 10-40"),
        ("export example:thesis --steps 3-9 -o out.png", "shows one step"),
        ("export example:thesis --tree-only -o out.pptx", "one of svg, pdf, png, tex"),
        ("export example:thesis --algorithm uapriori --tree-only -o out.pdf", "shows no tree"),
        ("export example:thesis --algorithm exact -o out.pdf", "no walkthrough"),
        ("export example:thesis --algorithm fp-growth -o out.pdf", "--certain"),
        ("export example:thesis --projection z -o out.pdf", "no item 'z'"),
        ("export example:thesis -o nowhere/out.svg", "Cannot write"),
        ("export example:thesis --to svg -o .", "Cannot write"),
        ("worksheet --variants 0 -o out", "from 1 to 300"),
        ("worksheet --variants 301 -o out", "from 1 to 300"),
        ("worksheet example:thesis --variants 3 -o out", "--variants is for generated tables"),
        ("worksheet --minsup 2 -o out", "a table of your own"),
        ("worksheet --tasks tree=x -o out", "whole number"),
        ("homework --algorithms ufp -o out", "Choose the algorithms"),
        ("homework --tasks scan -o out", "no task 'scan'"),
        ("mark nowhere.json . -o out", "Cannot read the assignment"),
        ("worksheet --seed -1 -o out", "The seed must be"),
        ("worksheet --algorithm exact -o out", "no exercises"),
        (f"worksheet --level easy -o {os.devnull}/out", "Cannot write"),
    ],
)
def test_a_bad_request_gets_its_cause_and_leaves_no_file(ufpm, tmp_path, line, cause):
    status, out, err = ufpm(line)
    assert (status, out, contents(tmp_path)) == (2, "", {})
    assert cause in err


def test_a_seed_gives_the_same_files_in_another_process(ufpm, tmp_path):
    line = "worksheet --algorithm puf --seed 7 --variants 2 --level easy -o"
    assert ufpm(f"{line} here/sheets")[0] == 0
    environment = {**os.environ, "PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-m", "ufpm_cli", *line.split(), "there"], env=environment, check=True)
    assert contents(tmp_path / "here/sheets") == contents(tmp_path / "there")
    assert sorted(contents(tmp_path / "there")) == [
        "puf-all-worksheets.pdf",
        "puf-canvas-qti.zip",
        "puf-key-01.pdf",
        "puf-key-02.pdf",
        "puf-moodle.xml",
        "puf-worksheet-01.pdf",
        "puf-worksheet-02.pdf",
        "source",
        *(f"source/puf-{kind}-0{number}.tex" for kind in ("key", "worksheet") for number in (1, 2)),
    ]


def test_worksheets_never_replace_those_of_another_seed(ufpm, tmp_path):
    assert ufpm("worksheet --level easy --seed 1 -o .")[0] == 0
    before = contents(tmp_path)
    assert ufpm("worksheet --level easy --seed 1 -o .")[0] == 0
    status, _, err = ufpm("worksheet --level easy --seed 2 --variants 2 -o .")
    assert (status, contents(tmp_path)) == (2, before)
    assert "already there" in err


def test_a_worksheet_from_a_file(ufpm, tmp_path):
    (tmp_path / "shop.txt").write_text("tea:0.9 milk:0.8\nmilk:0.7 jam:0.6\ntea:0.5 milk:0.9\n")
    assert ufpm("worksheet shop.txt --minsup 1 --algorithm puf --tasks tree=7,scan -o out")[0] == 0
    text = PdfReader("out/puf-worksheet-01.pdf").pages[0].extract_text()
    assert [words for words in ("milk", "7 marks", "9 marks") if words not in text] == []
