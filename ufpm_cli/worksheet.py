"""`ufpm worksheet`: write worksheets, their keys and a Moodle question bank into a folder."""

import argparse
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from ufpm_cli.progress import terminal_progress
from ufpm_core import InputError
from ufpm_core.algorithms import TAUGHT
from ufpm_core.model.notation import counted
from walkthroughs.practice import LEVELS
from walkthroughs.worksheet import MAX_VARIANTS, Batch, new_seed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--algorithm", default="tube-s", help=f"{', '.join(TAUGHT)} (default: tube-s)")
    parser.add_argument("--level", choices=LEVELS, type=str.lower, default="medium", help="(default: medium)")
    parser.add_argument(
        "--seed", type=int, metavar="S", help="gives the same sheets again (default: a new one)"
    )
    parser.add_argument(
        "--variants", type=int, default=1, metavar="N", help=f"up to {MAX_VARIANTS} (default: 1)"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="made if need be")


def run(arguments: argparse.Namespace) -> None:
    seed = new_seed() if arguments.seed is None else arguments.seed
    batch = Batch(arguments.algorithm, seed, arguments.variants, arguments.level)
    with terminal_progress() as progress:
        files = batch.files(progress)
    try:
        _write_all(files, arguments.output)
    except OSError as error:
        raise InputError(f"Cannot write into {arguments.output}: {error.strerror}.") from error
    made = (
        f"{counted(batch.variants, 'worksheet')}, {counted(batch.variants, 'key')} and a Moodle question bank"
    )
    print(f"Wrote {made} from seed {seed} into {arguments.output}.", file=sys.stderr)


def _write_all(files: Mapping[str, bytes], folder: Path) -> None:
    """All of the files or none, and never over a file that holds something else."""
    new = {folder / name: content for name, content in files.items()}
    for path in [path for path in new if path.exists()]:
        if not path.is_file() or path.read_bytes() != new.pop(path):
            raise InputError(f"{path} is already there, and differs. Choose another folder, or move it away.")
    with ExitStack() as undo:
        for missing in reversed([above for above in (folder, *folder.parents) if not above.exists()]):
            missing.mkdir()
            undo.callback(missing.rmdir)
        for path, content in new.items():
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(content)
        undo.pop_all()
