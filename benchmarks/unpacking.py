"""The peak memory of reading the worst uploads: `python -m benchmarks.unpacking [--only NAME ...]`.

Each is within the limit on an upload's size, and is at or past a limit on what it unpacks to.
"""

import argparse
import gzip
import io
import multiprocessing
import sys
import time
import zipfile
from collections.abc import Callable

from benchmarks.timing import table
from ufpm_core import UfpmError
from ufpm_core.formats import read_content, warm_up


def packed(lines: str, times: int, header: str = "") -> bytes:
    """Members of a gzip file follow one another, so one block is compressed once."""
    return gzip.compress(header.encode()) + gzip.compress(lines.encode(), 1) * times


def shuffled_long() -> bytes:
    blocks = (
        "".join(f"{row:x},{item}\n" for row in range(500_000))
        for item in (*"abcdefghijklmnopqrstuvwxyz"[:24], "a")
    )
    return packed("".join(blocks), 2, "tid,item\n")


def shared_remark(rows: int) -> bytes:
    """A workbook whose rows all use one shared string of 30,000 characters, as Excel saves it."""
    import pandas as pd  # here, so that the measured processes do not load it

    pd.DataFrame(columns=["a", "remark"]).to_excel(small := io.BytesIO(), index=False, engine="openpyxl")
    row = '<row r="{0}"><c r="A{0}"><v>0.5</v></c><c r="B{0}" t="s"><v>0</v></c></row>'
    end = "".join(map(row.format, range(2, rows + 2))) + "</sheetData>"
    large = io.BytesIO()
    with zipfile.ZipFile(small) as old, zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", end.encode()))
        new.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 30_000}</t></si></sst>")
    return large.getvalue()


UPLOADS: dict[str, Callable[[], bytes]] = {
    "fimi-490MB": lambda: packed("1 2 3 4 5\n" * 1_000_000, 49),
    "fimi-240MB": lambda: packed("1 2 3 4 5\n" * 1_000_000, 24),
    "native-full": lambda: packed("abc:0.5 bcd:0.25 cde:0.125 def:0.5 abc:0.5\r\n" * 1_000_000, 5),
    "long-full": shuffled_long,
    "lists-full": lambda: packed(
        '"tea,milk,jam,ham,egg",7\n"ham,tea,egg,milk,fig",9\n' * 500_000, 5, "items,n\n"
    ),
    "emoji": lambda: packed("a:0.5 b:0.4\r\n" * 1_000_000, 19, "😀:1\n"),
    "json-full": lambda: packed("[1,2]\n[3]\n" * 500_000, 5),
    "xlsx-remark": lambda: shared_remark(250_000),
}


def measure(content: bytes) -> list[str]:
    import resource  # not on Windows, where the tests import this module too

    warm_up()
    started = time.process_time()
    try:
        outcome = f"{len(read_content(content).database.codes):,} entries"
    except UfpmError as error:
        outcome = str(error)[:60]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [
        outcome,
        f"{len(content) / 1e6:.1f}",
        f"{time.process_time() - started:.1f}",
        f"{peak / 1e6:,.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=UPLOADS, default=UPLOADS)
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rows = [[name, *pool.apply(measure, (UPLOADS[name](),))] for name in parser.parse_args().only]
    print(table(["Upload", "Outcome", "MB", "CPU (s)", "Peak (MB)"], rows), end="")


if __name__ == "__main__":
    main()
