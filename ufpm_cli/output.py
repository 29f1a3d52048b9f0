"""Where a command's output goes."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from ufpm_core import InputError


def add_output_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output"
    )


def add_format_option(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    parser.add_argument("--format", choices=formats, help=f"(default: the ending of FILE, or {formats[0]})")
    parser.set_defaults(formats=formats)


def settle_output(arguments: argparse.Namespace) -> None:
    """Before any work: choose the format, and refuse a file that should not be written."""
    path: Path | None = getattr(arguments, "output", None)
    ending = path.suffix.lower().removeprefix(".") if path else ""
    if hasattr(arguments, "formats") and not arguments.format:
        arguments.format = ending if ending in arguments.formats else arguments.formats[0]
    if ending in ("xlsx", "xls", "ods", "gz"):
        raise InputError(f"Only plain files are written, not .{ending}. A spreadsheet opens CSV.")
    source = getattr(arguments, "data", None) or getattr(arguments, "source", None)
    with suppress(OSError):
        if path and source and path.is_file() and path.samefile(source):
            raise InputError(f"{path} is the data itself, and would be lost. Give -o another name.")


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
