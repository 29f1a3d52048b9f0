"""Write several files into a folder."""

import argparse
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from ufpm_core import InputError


def add_folder_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help="made if need be")


def write_folder(files: Mapping[str, bytes], folder: Path) -> None:
    """All of the files or none, and never over a file that holds something else."""
    new = {folder / name: content for name, content in files.items()}
    try:
        for path in [path for path in new if path.exists()]:
            if not path.is_file() or path.read_bytes() != new.pop(path):
                raise InputError(
                    f"{path} is already there, and differs. Choose another folder, or move it away."
                )
        with ExitStack() as undo:
            for path, content in new.items():
                for missing in reversed([above for above in path.parents if not above.exists()]):
                    missing.mkdir()
                    undo.callback(missing.rmdir)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(content)
            undo.pop_all()
    except OSError as error:
        raise InputError(f"Cannot write into {folder}: {error.strerror}.") from error
