"""`ufpm explain`: work out one itemset's expected support and each algorithm's bound."""

import argparse
import json

from ufpm_cli.compare import add_algorithms_option, chosen_algorithms
from ufpm_cli.options import add_data_options, read_data
from ufpm_cli.output import add_format_option, add_output_option, write_output
from ufpm_cli.progress import terminal_progress
from ufpm_core.analysis import explain
from ufpm_core.analysis.explanation import MOST_SHARES
from walkthroughs.compare.why import explanation_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    parser.add_argument("--itemset", required=True, metavar="A,B", help="its items, such as b,c,d,e")
    add_algorithms_option(parser)
    parser.add_argument(
        "--rows",
        type=int,
        default=MOST_SHARES,
        metavar="N",
        help="the most lines of a working (default: %(default)s)",
    )
    add_format_option(parser, ("table", "json"))
    add_output_option(parser)


def run(arguments: argparse.Namespace) -> None:
    database = read_data(arguments)
    with terminal_progress() as progress:
        why = explain(
            database,
            arguments.itemset,
            arguments.minsup,
            chosen_algorithms(arguments),
            arguments.order,
            clusters=arguments.clusters,
            most_shares=max(arguments.rows, 0),
            progress=progress,
        )
    as_json = arguments.format == "json"
    text = (
        json.dumps(why.to_dict(), ensure_ascii=False, indent=2) + "\n" if as_json else explanation_text(why)
    )
    write_output([text], arguments.output)
