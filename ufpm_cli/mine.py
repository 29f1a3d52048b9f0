"""`ufpm mine`: find the frequent itemsets of a file."""

import argparse
import sys

from ufpm_cli.options import add_data_options, add_engine_options, read_data
from ufpm_cli.output import add_format_option, add_output_option, write_output
from ufpm_cli.progress import terminal_progress
from ufpm_core import Result, mine
from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.formats import RESULT_FORMATS, nothing_frequent, write_result
from ufpm_core.model.notation import counted
from ufpm_core.model.threshold import Minsup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    parser.add_argument("--algorithm", default="exact", help=f"{', '.join(ALGORITHMS)} (default: exact)")
    add_engine_options(parser)
    add_format_option(parser, RESULT_FORMATS)
    add_output_option(parser)


def run(arguments: argparse.Namespace) -> None:
    database = read_data(arguments)
    with terminal_progress() as progress:
        result = mine(
            database,
            arguments.minsup,
            arguments.algorithm,
            arguments.order,
            arguments.engine,
            max_length=arguments.max_length,
            clusters=arguments.clusters,
            budget=arguments.budget,
            progress=progress,
        )
    write_output(write_result(result, arguments.format), arguments.output)
    sys.stdout.flush()
    print(_outcome(result), file=sys.stderr)


def _outcome(result: Result) -> str:
    if not len(result.itemsets):
        return nothing_frequent(result)
    minsup = Minsup(result.minsup).describe(result.transactions)
    outcome = f"Found {counted(len(result.itemsets), 'frequent itemset')} at minsup {minsup}"
    if result.candidates is None:
        return f"{outcome}."
    return f"{outcome}, from {counted(result.candidates, 'candidate')}."
