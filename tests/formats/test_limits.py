"""Input is bounded by what it unpacks to."""

import gzip

import pandas as pd
import pytest

from benchmarks.unpacking import shared_remark
from tests.formats.test_kinds import parquet
from ufpm_core import LimitError
from ufpm_core.formats import read_content

LIMIT = 5_000_000  # and so 500,000 entries, and 400,000 of what is counted more strictly


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 2 3 4 5\n" * 110_000, "500,000 entries"),
        ("a,b,c,d,e\nc,a\n" * 80_000, "500,000 entries"),
        ("tid,item\n" + "1,a\n1,b\n" * 260_000, "500,000 entries"),
        ("{}\n" * 410_000 + "a:1", "400,000 transactions"),
        ("".join(f"{number:0900}x:1\n" for number in range(600)), "characters in its items' names"),
        ('["a"]\n' * 200_000, "JSON is over the limit of 1 MB"),
        (
            "@relation x\n"
            + "".join(f"@attribute a{n} numeric\n" for n in range(999))
            + "@data\n"
            + "{}\n" * 999,
            "entries",
        ),
        ("😀" + "a:1\n" * 1_000_000, "5 MB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_text_is_refused_by_what_it_holds(text, words):
    with pytest.raises(LimitError, match=words):
        read_content(gzip.compress(text.encode(), 1), limit=LIMIT)


@pytest.mark.parametrize("line", ["a ", "a,"])
def test_one_endless_line_is_refused(line):
    with pytest.raises(LimitError, match="Line 2 has over"):
        read_content(f"{line}b\n{line * 7_000_000}")


def test_a_remark_that_many_cells_share_counts_each_time():
    assert len(read_content(shared_remark(100), limit=LIMIT).database) == 100
    with pytest.raises(LimitError, match="5 MB"):
        read_content(shared_remark(200), limit=LIMIT)
    for remark in ("x" * 30_000, ["x" * 30_000]):
        with pytest.raises(LimitError, match="5 MB"):
            read_content(parquet(pd.DataFrame({"a": 0.5, "remark": [remark] * 200})), limit=LIMIT)


@pytest.mark.parametrize("text", ["a:0.5\n", "a,b\n"])
def test_progress_can_cancel_a_reading(text):
    def cancel(phase, done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read_content(text, progress=cancel)
