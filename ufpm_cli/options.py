"""The options that several commands share."""

import argparse
import sys
from functools import partial

from ufpm_core import Database
from ufpm_core.formats import INPUT_FORMATS, MAX_FILE_BYTES, read_content, read_source
from ufpm_core.formats.sources import Overrides
from ufpm_core.formats.values import number_of
from ufpm_core.mining import ENGINES
from ufpm_core.model.task import DEFAULT_BUDGET, DEFAULT_CLUSTERS


def add_data_options(parser: argparse.ArgumentParser, optional: bool = False) -> None:
    parser.add_argument(
        "data",
        metavar="DATA",
        nargs="?" if optional else None,
        help="a path, - for standard input, or example:thesis",
    )
    parser.add_argument("--minsup", help="an expected support (2) or a share of the transactions (20%%)")
    parser.add_argument(
        "--order",
        help="name, support, or the first items as in f,c,a (default: an example's own, or name)",
    )
    parser.add_argument(
        "--clusters",
        type=int,
        default=DEFAULT_CLUSTERS,
        metavar="K",
        help="UFP-growth's k (default: %(default)s)",
    )
    add_reading_options(parser)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    reading = parser.add_argument_group(
        "reading", "The content decides these, unless you do. A COLUMN is a header, a number from 1, or none."
    )
    column = partial(reading.add_argument, metavar="COLUMN")
    reading.add_argument(
        "--input-format", choices=INPUT_FORMATS, metavar="FORMAT", help=", ".join(INPUT_FORMATS)
    )
    column("--id-column", action="append", help="give it twice for an id made of two columns")
    column("--item-column", help="of a long table")
    column("--items-column", help="whose cells are lists, such as tea,milk")
    column("--probability-column", help="of a long table; none means certain")
    column(
        "--ignore-column",
        action="append",
        help="holds no items; may be given several times; last is each row's last cell",
    )
    reading.add_argument("--header", action=argparse.BooleanOptionalAction, help="the first row is a header")
    reading.add_argument("--sheet", help="of a workbook")
    reading.add_argument(
        "--certain", action="store_true", help="any probability or quantity above 0 counts as 1"
    )


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="(default: auto)")
    parser.add_argument("--max-length", type=int, metavar="K", help="the most items in an itemset")
    parser.add_argument(
        "--budget",
        type=int,
        default=DEFAULT_BUDGET,
        metavar="N",
        help="the most candidates (default: %(default)s)",
    )


def read_data(arguments: argparse.Namespace, source: str | None = None) -> Database:
    """Read DATA, or another source, as the reading options say, and tell standard error what was read."""
    choices = {name: getattr(arguments, name) for name in ("input_format", *Overrides.__annotations__)}
    if (source := source or arguments.data) == "-":
        reading = read_content(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), limit=MAX_FILE_BYTES, **choices)
    else:
        reading = read_source(source, **choices)
    notes, minsup = list(reading.notes), str(getattr(arguments, "minsup", ""))
    if 0 < (count := number_of(minsup)) < 1 and "%" not in minsup and reading.database.is_certain:
        notes.append(
            f"minsup {minsup} is a count of transactions, so every itemset that occurs is frequent. "
            f"For a share, write {100 * count:g}%."
        )
    print(reading.summary, *(f"Note: {note}" for note in notes), sep="\n", file=sys.stderr)
    return reading.database
