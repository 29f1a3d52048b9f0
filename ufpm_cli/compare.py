"""`ufpm compare`: count the candidates and nodes of several algorithms."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence

from ufpm_cli.bounds import add_bounds_option
from ufpm_cli.options import add_data_options, add_engine_options, read_data
from ufpm_cli.output import add_format_option, add_output_option, write_output
from ufpm_cli.progress import terminal_progress
from ufpm_core import LimitError, Result
from ufpm_core.algorithms import TAUGHT
from ufpm_core.analysis import DEFAULT_ALGORITHMS, Score, compare
from ufpm_core.analysis.scores import with_own
from ufpm_core.formats import write_result
from walkthroughs.compare.scoreboard import scoreboard_text, scores_csv

_SETTINGS = ("order", "minsup", "transactions")


def add_algorithms_option(
    parser: argparse.ArgumentParser, default: str = ",".join(DEFAULT_ALGORITHMS)
) -> None:
    parser.add_argument(
        "--algorithms",
        "--algorithm",
        action="append",
        metavar="A,B",
        help=f"any of {', '.join(TAUGHT)}, or all (default: {default}, and those of --bounds)",
    )
    add_bounds_option(parser)


def chosen_algorithms(
    arguments: argparse.Namespace, default: Sequence[str] = DEFAULT_ALGORITHMS
) -> list[str]:
    words = " ".join(arguments.algorithms or with_own(default)).replace(",", " ").split()
    return [key for word in words for key in (TAUGHT if word.lower() == "all" else [word])]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_algorithms_option(parser)
    add_engine_options(parser)
    add_format_option(parser, ("table", "csv", "json"))
    add_output_option(parser)


def run(arguments: argparse.Namespace) -> None:
    database = read_data(arguments)
    with terminal_progress() as progress:
        scores = compare(
            database,
            arguments.minsup,
            chosen_algorithms(arguments),
            arguments.order,
            arguments.engine,
            max_length=arguments.max_length,
            clusters=arguments.clusters,
            budget=arguments.budget,
            steady=True,
            progress=progress,
        )
    problems = [score.error.worded("command") for score in scores if score.error]
    finished = next((score.result for score in scores if score.result), None)
    if finished is None:
        raise LimitError("\n".join(problems))
    if arguments.format == "json":
        write_output(_json(scores, finished), arguments.output)
    elif arguments.format == "csv":
        write_output(scores_csv({finished.minsup: scores}), arguments.output)
    else:
        write_output([scoreboard_text(scores)], arguments.output)
    for problem in problems:
        print(f"Note: {problem}", file=sys.stderr)


def _json(scores: Sequence[Score], finished: Result) -> Iterator[str]:
    """An algorithm that did not finish has the same keys, null but for the settings, and two more."""
    blank = {name: value if name in _SETTINGS else None for name, value in finished.summary().items()}
    for position, score in enumerate(scores):
        yield "," if position else "["
        if score.result:
            yield from write_result(score.result, "json")
        else:
            marked = {
                "algorithm": score.algorithm.key,
                "itemsets": None,
                "status": score.status,
                "error": score.error and score.error.worded("command"),
            }
            yield json.dumps(blank | marked) + "\n"
    yield "]\n"
