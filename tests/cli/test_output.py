"""What every command does with its data options, its messages and `-o`."""

import codecs
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.test_kinds import ASKED
from tests.formats.test_spellings import lines
from ufpm_cli.main import main
from ufpm_cli.output import write_output

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's files and signals")
MINE = [sys.executable, "-m", "ufpm_cli", "mine", "--minsup", "0.5"]


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "data.txt"
    path.write_text("a:0.9\n")
    return path


@pytest.mark.parametrize("text", [text for text, _ in ASKED])
def test_each_reading_that_the_command_prints_works_as_printed(text, data, capsys):
    data.write_text(lines(text))
    words = ["mine", str(data), "--minsup", "100%", "--max-length", "1"]
    assert main(words) == 2
    out, question = capsys.readouterr()
    readings = [reading.splitlines() for reading in question.split("\n\n")[1:] if "it fails" not in reading]
    assert readings
    assert not out
    for title, options in readings:
        assert main([*words, *shlex.split(options)]) == 0
        assert f"Read {title.rpartition(': ')[2].replace(', ', ' and ')} as" in capsys.readouterr().err


def test_a_fraction_of_a_count_on_certain_data_gets_a_note(data, capsys):
    for text, minsup, is_noted in (
        ("a b", "0.6", True),
        ("a b", "0.6%", False),
        ("a b", "1", False),
        ("a:0.9", "0.6", False),
    ):
        data.write_text(text)
        assert main(["mine", str(data), "--minsup", minsup]) == 0
        out, err = capsys.readouterr()
        assert ("0.6 is a count" in err and "write 60%" in err, "{a}" in out) == (is_noted, True)


def test_csv_gets_a_byte_order_mark_where_excel_needs_one(tmp_path):
    for name, chunks, content in (
        ("out.csv", ["a\n", "é\n", "é\n"], codecs.BOM_UTF8 + "a\né\né\n".encode()),
        ("out.csv", ["\ufeffé"], codecs.BOM_UTF8 + "é".encode()),
        ("out.csv", ["a\n"], b"a\n"),
        ("out.txt", ["é"], "é".encode()),
    ):
        write_output(chunks, tmp_path / name)
        assert (tmp_path / name).read_bytes() == content


def test_the_output_never_replaces_standard_input(data):
    with data.open() as typed:
        run = subprocess.run([*MINE, "-", "-o", data], stdin=typed, capture_output=True, text=True)
    assert (run.returncode, data.read_text()) == (2, "a:0.9\n")
    assert "is the data itself" in run.stderr


@posix
def test_a_private_file_stays_private_even_as_a_draft(data):
    data.chmod(0o600)

    def chunks():
        yield " ".join(oct(path.stat().st_mode & 0o777) for path in data.parent.iterdir())

    write_output(chunks(), data)
    assert (data.read_text(), data.stat().st_mode & 0o777) == ("0o600 0o600", 0o600)


@posix
def test_the_result_is_written_though_nobody_reads_the_messages(data):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*MINE, data, "-o", data.with_name("out")], stdout=writer, stderr=writer)
    os.close(writer)
    assert run.returncode == 0
    assert "{a}" in data.with_name("out").read_text()


@posix
def test_being_told_to_end_leaves_the_old_file_and_no_draft(data):
    script = (
        "import pathlib, signal, sys; from ufpm_cli.output import write_output;"
        "write_output((signal.raise_signal(signal.SIGTERM) or 'x' for _ in 'a'), pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", script, data]).returncode == 128 + signal.SIGTERM
    assert (list(data.parent.iterdir()), data.read_text()) == ([data], "a:0.9\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_a_message(data):
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*MINE, data], stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.returncode == 2
    assert run.stderr.endswith("Cannot write to standard output: No space left on device.\n")
