"""The options that several commands share."""

import argparse

from ufpm_core import Database, read
from ufpm_core.mining import ENGINES
from ufpm_core.task import DEFAULT_BUDGET, DEFAULT_CLUSTERS, ORDERS


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="a path, - for standard input, or example:thesis")
    parser.add_argument("--minsup", help="an expected support (2) or a share of the transactions (20%%)")
    parser.add_argument("--order", choices=ORDERS, default="name", help="the item order (default: name)")
    parser.add_argument("--certain", action="store_true", help="treat every item as certain")
    parser.add_argument(
        "--clusters",
        type=int,
        default=DEFAULT_CLUSTERS,
        metavar="K",
        help="UFP-growth's k (default: %(default)s)",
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


def read_data(arguments: argparse.Namespace) -> Database:
    database = read(arguments.data)
    return database.as_certain() if arguments.certain else database
