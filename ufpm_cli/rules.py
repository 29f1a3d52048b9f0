"""`ufpm rules`: find the association rules of a file."""

import argparse
import sys

from ufpm_cli.mine import add_mining_options, mining_options, outcome
from ufpm_cli.options import read_data
from ufpm_cli.output import add_format_option, add_output_option, write_output
from ufpm_cli.progress import terminal_progress
from ufpm_core import mine
from ufpm_core.model.notation import counted
from ufpm_core.model.numbers import show
from ufpm_core.model.threshold import parse_share
from ufpm_core.patterns import association_rules, write_rules
from ufpm_core.patterns.writing import RULE_FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_mining_options(parser)
    parser.add_argument("--minconf", required=True, metavar="C", help="the least confidence (0.7 or 70%%)")
    add_format_option(parser, RULE_FORMATS)
    add_output_option(parser)


def run(arguments: argparse.Namespace) -> None:
    minconf = parse_share(arguments.minconf, "minconf")
    database = read_data(arguments)
    with terminal_progress() as progress:
        result = mine(database, progress=progress, **mining_options(arguments))
        rules = association_rules(result, database, minconf, arguments.budget, progress)
    write_output(write_rules(rules, arguments.format), arguments.output)
    made = f"That gives {counted(len(rules), 'rule')} at minconf {show(minconf, digits=15)}."
    print(outcome(result), made, file=sys.stderr)
