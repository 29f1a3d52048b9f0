"""Where a command's output goes."""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from ufpm_core import InputError


def add_output_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output"
    )


def write_output(chunks: Iterable[str | bytes], path: Path | None) -> None:
    """Write UTF-8 to standard output, or to a file that appears only once it is whole."""
    encoded = (chunk.encode() if isinstance(chunk, str) else chunk for chunk in chunks)
    if path is None:
        sys.stdout.buffer.writelines(encoded)
        return
    target = path.resolve()
    # A device or a pipe cannot be replaced by a rename.
    direct = path.exists() and not path.is_file()
    draft = path if direct else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(encoded)
        if not direct:
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if not direct and draft.exists():
            draft.unlink()
