"""`ufpm mine`: find the frequent itemsets of a file."""

import argparse
import sys
from typing import Any

from ufpm_cli.bounds import add_bounds_option
from ufpm_cli.options import add_data_options, add_engine_options, read_data
from ufpm_cli.output import add_format_option, add_output_option, write_output
from ufpm_cli.progress import terminal_progress
from ufpm_core import Result, mine
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.formats import RESULT_FORMATS, nothing_frequent, write_result
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.threshold import Minsup
from ufpm_core.patterns import mine_probabilistic, select
from ufpm_core.patterns.selection import KINDS, check_selection


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_mining_options(parser)
    part = parser.add_argument_group("which itemsets", "These apply in the order shown.")
    part.add_argument("--minprob", metavar="P", help="those that reach minsup with this chance (0.7 or 70%%)")
    part.add_argument("--only", choices=KINDS)
    item: dict[str, Any] = {"action": "append", "default": [], "metavar": "ITEM"}
    part.add_argument("--with", dest="with_items", help="those that hold it; may be repeated", **item)
    part.add_argument("--without", dest="without_items", help="those that do not; may be repeated", **item)
    part.add_argument("--top", type=int, metavar="K", help="the K with the highest expected support")
    add_format_option(parser, RESULT_FORMATS)
    add_output_option(parser)


def add_mining_options(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    parser.add_argument("--algorithm", default="exact", help=f"{', '.join(ALGORITHMS)} (default: exact)")
    add_engine_options(parser)
    add_bounds_option(parser)


def mining_options(arguments: argparse.Namespace) -> dict[str, Any]:
    names = ("minsup", "algorithm", "order", "engine", "max_length", "clusters", "budget")
    return {name: getattr(arguments, name) for name in names}


def run(arguments: argparse.Namespace) -> None:
    database = read_data(arguments)
    selection = arguments.only, arguments.with_items, arguments.without_items, arguments.top
    check_selection(database, *selection)
    with terminal_progress() as progress:
        options = {**mining_options(arguments), "progress": progress}
        if arguments.minprob is None:
            result = mine(database, **options)
        else:
            result = mine_probabilistic(database, minprob=arguments.minprob, **options)
        result = select(result, database, *selection, progress)
    write_output(write_result(result, arguments.format), arguments.output)
    print(outcome(result), file=sys.stderr)


def outcome(result: Result) -> str:
    warning = " The rule is unsound, so some may be missing." * result.unsound
    if not len(result.frequent):
        return nothing_frequent(result) + warning
    minsup = Minsup(result.minsup).describe(result.transactions)
    found = f"Found {counted(len(result.frequent), 'frequent itemset')} at minsup {minsup}"
    if result.minprob:
        found += f" and minprob {show(result.minprob, digits=15)}"
    if result.candidates is not None:
        found += f", from {counted(result.candidates, 'candidate')}"
    if result.chosen_from is not None:
        found += f", and kept {len(result.itemsets):,}"
    return f"{found}.{warning}"
