"""`ufpm site`: write the course as a static site."""

import argparse
import sys
from pathlib import Path

from ufpm_cli.options import add_reading_options, read_data
from ufpm_cli.progress import terminal_progress
from ufpm_core.model.threshold import Minsup
from walkthroughs.site.building import DEFAULT_TITLE, Table, build_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", dest="folder", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--title", default=DEFAULT_TITLE, help="your course's name (default: %(default)s)")
    parser.add_argument(
        "--table",
        action="append",
        default=[],
        nargs=2,
        metavar=("FILE", "MINSUP"),
        help="add a table of your own to the menu of data, under the file's name; may be repeated",
    )
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    tables = [
        Table(Path(file).stem, read_data(arguments, file), Minsup.parse(minsup))
        for file, minsup in arguments.table
    ]
    with terminal_progress() as progress:
        size = build_site(arguments.folder, arguments.title, tables, progress)
    print(
        f"Wrote {size / 1e6:.0f} MB to {arguments.folder}. Put the folder on any file host, or try it here:",
        f'  python -m http.server --bind 127.0.0.1 --directory "{arguments.folder}"',
        sep="\n",
        file=sys.stderr,
    )
