"""`ufpm mark`: mark hand-ins, and write the gradebook, feedback and commonest mistakes into a folder."""

import argparse
import sys
from pathlib import Path

from ufpm_cli.folder import add_folder_option, write_folder
from ufpm_cli.progress import terminal_progress
from ufpm_core import InputError
from walkthroughs.homework import Assignment
from walkthroughs.homework.deliveries import from_paths
from walkthroughs.homework.documents import MAX_BYTES
from walkthroughs.homework.marking import mark_class
from walkthroughs.homework.reports import report_files, summary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="its file, or its link")
    parser.add_argument("hand_ins", type=Path, nargs="+", metavar="HAND-INS", help="folders, zips or files")
    add_folder_option(parser)


def run(arguments: argparse.Namespace) -> None:
    assignment = _assignment(arguments.assignment)
    with terminal_progress() as progress:
        marked = mark_class(assignment, from_paths(arguments.hand_ins), progress)
    noted = [(script.path, note) for script in marked.scripts for note in script.notes]
    for path, words in [*((file.path, f"{file.kind}. {file.reason}") for file in marked.set_aside), *noted]:
        # Students name these files, and a terminal would obey a control character.
        print("".join(c if c.isprintable() else "?" for c in f"{path}: {words}"), file=sys.stderr)
    if not marked.scripts:
        raise InputError(f"There is no hand-in of “{assignment.title}” (code {assignment.code}) to mark.")
    write_folder(report_files(marked), arguments.output)
    print(f"{summary(marked)} The gradebook and feedback are in {arguments.output}.", file=sys.stderr)


def _assignment(given: str) -> Assignment:
    if "?homework=" in given:
        return Assignment.from_word(given)
    try:
        with Path(given).open("rb") as file:
            return Assignment.from_json(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"Cannot read the assignment {given}: {error.strerror}.") from error
