"""`ufpm homework`: write an assignment's file, and print its link."""

import argparse
import sys
from pathlib import Path

from ufpm_cli.folder import write_folder
from ufpm_cli.setting import add_setting_options, source_of
from walkthroughs.homework.assignment import USUAL_MARKS, Assignment
from walkthroughs.homework.setting import read_marks
from walkthroughs.practice.building import BUILT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--title", default="Homework", help="(default: %(default)s)")
    parser.add_argument(
        "--algorithms", default="tube-s", help=f"a part for each: any of {', '.join(BUILT)} (default: tube-s)"
    )
    parser.add_argument(
        "--address",
        default="http://localhost:8501/practice",
        metavar="URL",
        help="of the Practice page that the students use (default: %(default)s)",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the assignment, as JSON"
    )
    add_setting_options(parser, USUAL_MARKS)


def run(arguments: argparse.Namespace) -> None:
    marks = USUAL_MARKS if arguments.tasks is None else read_marks(arguments.tasks, USUAL_MARKS)
    algorithms = arguments.algorithms.replace(",", " ").split()
    assignment = Assignment(arguments.title, algorithms, marks, **source_of(arguments))
    # Another assignment's file is never replaced: its hand-ins could no longer be marked.
    write_folder({arguments.output.name: assignment.to_json().encode()}, arguments.output.parent)
    print(
        f"Wrote “{assignment.title}”, out of {assignment.out_of}, to {arguments.output}. "
        "Keep it for marking, and give the class this link:",
        file=sys.stderr,
    )
    print(assignment.link(arguments.address))
