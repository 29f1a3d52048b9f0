"""`ufpm worksheet`: write worksheets, their keys and question banks into a folder."""

import argparse
import sys

from ufpm_cli.folder import add_folder_option, write_folder
from ufpm_cli.progress import terminal_progress
from ufpm_cli.setting import add_setting_options, source_of
from ufpm_core.algorithms import TAUGHT
from ufpm_core.model.notation import counted
from walkthroughs.homework.setting import read_marks
from walkthroughs.worksheet import MAX_VARIANTS, USUAL_MARKS, Batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--algorithm", default="tube-s", help=f"{', '.join(TAUGHT)} (default: tube-s)")
    parser.add_argument("--variants", type=int, metavar="N", help=f"up to {MAX_VARIANTS} (default: 1)")
    add_folder_option(parser)
    add_setting_options(parser, USUAL_MARKS)


def run(arguments: argparse.Namespace) -> None:
    marks = None if arguments.tasks is None else read_marks(arguments.tasks, USUAL_MARKS)
    variants = 1 if arguments.variants is None else arguments.variants
    batch = Batch(arguments.algorithm, variants=variants, marks=marks, **source_of(arguments))
    with terminal_progress() as progress:
        files = batch.files(progress)
    write_folder(files, arguments.output)
    made = (
        f"{counted(variants, 'worksheet')}, {counted(variants, 'key')}, their source and two question banks"
    )
    source = "your table" if batch.table else f"seed {batch.seed}"
    print(f"Wrote {made} from {source} into {arguments.output}.", file=sys.stderr)
