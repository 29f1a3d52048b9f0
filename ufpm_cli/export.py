"""`ufpm export`: save a walkthrough as the offline player, slides, a picture, DOT or LaTeX."""

import argparse
import re
import sys
from pathlib import Path

from ufpm_cli.bounds import add_bounds_option
from ufpm_cli.options import add_data_options, read_data
from ufpm_cli.output import add_output_option, write_output
from ufpm_cli.progress import terminal_progress
from ufpm_core import InputError, LimitError
from ufpm_core.algorithms import TAUGHT
from ufpm_core.model.notation import counted
from walkthroughs import Walkthrough, walk
from walkthroughs.export import FORMATS, TREE_FORMATS, export
from walkthroughs.steps.limits import TooLongError
from walkthroughs.steps.text.arithmetic import listing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    parser.add_argument("--algorithm", default="tube-s", help=f"{', '.join(TAUGHT)} (default: tube-s)")
    parser.add_argument("--to", choices=FORMATS, type=str.lower, help="(default: the ending of FILE)")
    add_output_option(parser)
    add_bounds_option(parser)
    group = parser.add_argument_group(
        "steps",
        "Steps count from 1, as in the player. By default a picture shows the finished tree, and slides "
        "show the end of each transaction and projection.",
    )
    which = group.add_mutually_exclusive_group()
    which.add_argument("--step", type=int, metavar="N", help="this step; the offline player opens there")
    which.add_argument("--steps", metavar="A-B", help="every step of a range: 10-40, 10- or all")
    group.add_argument("--stops", action="store_true", help="only the ends of transactions and projections")
    content = parser.add_argument_group("content")
    content.add_argument(
        "--tree-only",
        action="store_true",
        help=f"no caption, tables or step number; for {', '.join(TREE_FORMATS)}",
    )
    content.add_argument("--errata", action="store_true", help="add the notes on errors in the sources")
    part = parser.add_argument_group("parts of a long run").add_mutually_exclusive_group()
    part.add_argument("--construction", action="store_true", help="build the tree and stop")
    part.add_argument("--projection", metavar="ITEM", help="mine this item's projection alone")


def run(arguments: argparse.Namespace) -> None:
    to = _format(arguments.to, arguments.output)
    walkthrough = _walkthrough(arguments)
    total = len(walkthrough.steps)
    steps = None if arguments.steps is None else _range(arguments.steps, total)
    options = {"tree_only": arguments.tree_only, "errata": arguments.errata}
    with terminal_progress() as progress:
        made = export(walkthrough, to, arguments.step, steps, arguments.stops, **options, progress=progress)
        content = made.content()
    write_output([content], arguments.output)
    which = f"step {made.numbers[0]:,}" if len(made.numbers) == 1 else f"{len(made.numbers):,}"
    outcome = f"Wrote {which} of {walkthrough.title}’s {counted(total, 'step')} as {to.upper()}."
    print(outcome, *(f"Note: {note}" for note in made.notes), sep="\n", file=sys.stderr)


def _format(given: str | None, output: Path | None) -> str:
    ending = output.suffix[1:].lower() if output else ""
    ending = {"htm": "html", "gv": "dot"}.get(ending, ending)
    if given and ending in FORMATS and ending != given:
        raise InputError(f"--to {given} does not suit a file that ends in .{ending}. Change one of them.")
    to = given or ending
    if to not in FORMATS:
        raise InputError(f"Name the format with --to, or end the file's name in one of {', '.join(FORMATS)}.")
    if output is None and to in ("pdf", "pptx", "png") and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show {to.upper()}. Name a file with -o.")
    return to


def _walkthrough(arguments: argparse.Namespace) -> Walkthrough:
    only = [] if arguments.construction else None if arguments.projection is None else [arguments.projection]
    settings = arguments.minsup, arguments.algorithm, arguments.order
    database = read_data(arguments)
    try:
        return walk(database, *settings, clusters=arguments.clusters, only=only)
    except TooLongError as error:
        if not error.items:
            raise
        parts = f"--construction, or --projection with one of {listing(error.items)}"
        raise LimitError(f"{error} Raise --minsup, or export a part: {parts}.") from error


def _range(text: str, total: int) -> tuple[int, int]:
    if text.strip().lower() == "all":
        return 1, total
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{0,9}))?\s*", text)):
        raise InputError(f"--steps takes a range such as 10-40, 10- or all, not '{text[:40]}'.")
    first, dash, last = found.groups()
    return int(first), int(last or (total if dash else first))
