"""The options that several commands share."""

import argparse
import sys

from ufpm_core import Database
from ufpm_core.formats import INPUT_FORMATS, read_content, read_source
from ufpm_core.formats.unpacking import MAX_FILE_BYTES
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
    parser.add_argument("--certain", action="store_true", help="treat every item as certain")
    parser.add_argument(
        "--clusters",
        type=int,
        default=DEFAULT_CLUSTERS,
        metavar="K",
        help="UFP-growth's k (default: %(default)s)",
    )
    reading = parser.add_argument_group("reading", "The content decides these, unless you do.")
    reading.add_argument("--input-format", choices=INPUT_FORMATS)
    reading.add_argument("--id-column", metavar="COLUMN", help="a header, a number from 1, or none")
    reading.add_argument("--item-column", metavar="COLUMN", help="of a long table")
    reading.add_argument("--probability-column", metavar="COLUMN", help="of a long table; none means certain")
    reading.add_argument("--sheet", help="of a workbook")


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


def read_data(arguments: argparse.Namespace) -> Database:
    names = ("input_format", "id_column", "item_column", "probability_column", "sheet")
    database = read_aloud(arguments.data, **{name: getattr(arguments, name) for name in names})
    return database.as_certain() if arguments.certain else database


def read_aloud(source: str, **choices: str | None) -> Database:
    """Read a path, an example or standard input, and say on standard error what was read."""
    if source == "-":
        reading = read_content(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), limit=MAX_FILE_BYTES, **choices)
    else:
        reading = read_source(source, **choices)
    print(reading.summary, *(f"Note: {note}" for note in reading.notes), sep="\n", file=sys.stderr)
    return reading.database
