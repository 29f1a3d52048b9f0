"""`ufpm experiment`: reproduce a figure or table of the thesis's chapter 5, or of the BLIMP paper."""

import argparse
import sys
import textwrap
from pathlib import Path

from ufpm_cli.compare import add_algorithms_option, chosen_algorithms
from ufpm_cli.options import add_reading_options, read_data
from ufpm_cli.output import write_output
from ufpm_cli.progress import terminal_progress
from ufpm_core import InputError
from ufpm_core.analysis.figures import FIGURES, IN_BRIEF, OWN_DATA, TIGHTNESS, find_figure
from ufpm_core.analysis.verdicts import LEAST_REPEATS
from ufpm_core.model.notation import counted
from ufpm_core.model.task import DEFAULT_BUDGET
from walkthroughs.compare.reports import Report, figure_title, reproduce
from walkthroughs.compare.tables import TEXT_WIDTH


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", nargs="?", help="for a figure of real data: a path, or -")
    parser.add_argument(
        "--figure", metavar="KEY", help="such as 5.33 or table-5.2 (default: the chapter in brief)"
    )
    parser.add_argument("--list", action="store_true", help="list the figures, and run none")
    parser.add_argument("--full", action="store_true", help="at the source's size, which can take an hour")
    parser.add_argument("--minsup", help="in place of the source's; DATA needs one")
    add_algorithms_option(parser, "the source's")
    counts = (
        ("--budget", DEFAULT_BUDGET, "the most candidates of a run"),
        ("--repeats", LEAST_REPEATS, "runs for each time"),
    )
    for flag, default, meaning in counts:
        parser.add_argument(
            flag, type=int, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )
    parser.add_argument(
        "-o", "--output", dest="folder", type=Path, metavar="FOLDER", help="write CSV, PDF and SVG here"
    )
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.list:
        write_output((f"{key:<10}{figure_title(figure)}\n" for key, figure in FIGURES.items()), None)
        return
    has_data = arguments.data is not None
    figure = find_figure(arguments.figure) if arguments.figure else OWN_DATA if has_data else IN_BRIEF
    if has_data and not figure.data_name and figure != TIGHTNESS:
        raise InputError(
            f"{figure.name} reads no data. Leave out DATA, or choose a figure of real data, such as 5.18."
        )
    data = read_data(arguments) if has_data else None
    if arguments.folder:
        _make_folder(arguments.folder)
    with terminal_progress() as progress:
        report = reproduce(
            figure,
            chosen_algorithms(arguments, figure.algorithms),
            full=arguments.full,
            minsup=arguments.minsup,
            data=data,
            name="Standard input" if arguments.data == "-" else Path(arguments.data or "").name,
            repeats=arguments.repeats,
            budget=arguments.budget,
            progress=progress,
        )
    files = dict(report.files()) if arguments.folder else {}
    for name, content in files.items():
        write_output([content], arguments.folder / name)
    write_output([_summary(report)], None)
    wrote = f"Wrote {counted(len(files), 'file')} in {arguments.folder}."
    print(wrote if files else "Give -o FOLDER for the charts and the numbers.", file=sys.stderr)


def _make_folder(folder: Path) -> None:
    """Before the run, which may be long."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _summary(report: Report) -> str:
    gaps = dict.fromkeys(note for chart in report.charts for note in chart.notes)
    opening = (figure_title(report.figure) if report.charts else "", report.extent, *gaps)
    lines = "".join(f"{textwrap.fill(words, TEXT_WIDTH)}\n" for words in opening if words)
    return "\n".join(filter(None, [lines, *(table.as_text() for table in report.tables.values())]))
