"""Where a command's output goes."""

import argparse
import io
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from ufpm_core import InputError
from ufpm_core.formats.spelling import write_file


def add_output_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output"
    )


def add_format_option(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    parser.add_argument("--format", choices=formats, help=f"(default: the ending of FILE, or {formats[0]})")
    parser.set_defaults(formats=formats)


class _Messages(io.FileIO):
    """Standard error. The work goes on though nobody reads it any more."""

    def write(self, message: Any) -> int:
        with suppress(OSError):
            return super().write(message)
        return len(message)


def _outlive_the_reader_of_messages() -> None:
    stream = sys.stderr
    if stream is None:
        sys.stderr = io.StringIO()  # `print` would turn to standard output
    elif stream is sys.__stderr__ and stream and not stream.isatty():
        messages = _Messages(stream.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(messages, stream.encoding, "backslashreplace", write_through=True)


def settle_output(arguments: argparse.Namespace) -> None:
    """Before any work: choose the format, and refuse a file that should not be written."""
    _outlive_the_reader_of_messages()
    path: Path | None = getattr(arguments, "output", None)
    ending = path.suffix.lower().removeprefix(".") if path else ""
    if hasattr(arguments, "formats") and not arguments.format:
        arguments.format = ending if ending in arguments.formats else arguments.formats[0]
    if ending in ("xlsx", "xls", "ods", "gz", "parquet", "arff"):
        raise InputError(f"Files are not written as .{ending}. A spreadsheet, pandas and Weka all open CSV.")
    source = getattr(arguments, "data", None) or getattr(arguments, "source", None)
    with suppress(OSError, AttributeError):
        if path and source and path.is_file():
            read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            if os.path.samestat(read, path.stat()):
                raise InputError(f"{path} is the data itself, and would be lost. Give -o another name.")


def write_output(chunks: Iterable[str | bytes], path: Path | None) -> None:
    """Write UTF-8 to standard output, or to a file that appears only once it is whole."""
    encoded = (chunk.encode() if isinstance(chunk, str) else chunk for chunk in chunks)
    try:
        if path is None:
            sys.stdout.buffer.writelines(encoded)
            sys.stdout.flush()
        elif path.exists() and not path.is_file():  # a device or a pipe cannot be replaced by a rename
            with path.open("wb") as file:
                file.writelines(encoded)
        else:
            with _replacing(path.resolve()) as draft:
                write_file(draft, path.name, encoded)
    except BrokenPipeError:
        raise
    except OSError as error:
        if path is None:  # Python would try again on exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise InputError(f"Cannot write {path or 'to standard output'}: {error.strerror}.") from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    """A draft beside the target, which takes its place and its permissions, or else is removed."""
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    with _exiting_on_signals():
        try:
            if target.exists():
                target.open("ab").close()  # a rename would get round a file's being read-only
                draft.touch(0o600)
            with draft.open("w+b") as file:
                yield file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Being told to end would otherwise skip every `finally`."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    in_main = threading.current_thread() is threading.main_thread()
    caught = [ending for ending in endings if in_main and signal.getsignal(ending) == signal.SIG_DFL]
    for ending in caught:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for ending in caught:
            signal.signal(ending, signal.SIG_DFL)
