"""The files of a class, out of the folders and zips in which Moodle and Canvas deliver them."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ufpm_core import InputError, LimitError
from walkthroughs.homework.documents import MAX_BYTES

MAX_FILES = 5_000
MAX_UNPACKED = 200_000_000
_DEEPEST = 2  # the course site's zip, and a student's own inside it
# Moodle names a folder Ann Lee_123_assignsubmission_file, or starts the file's name so.
_MOODLE = re.compile(r"(?P<prefix>(?P<name>.+?)_(?P<id>\d+)_assignsubmission_file)(_.*)?")
# Canvas names a file leeann_LATE_123_4567_work.json, where the second number is the file's own.
_CANVAS = re.compile(
    r"(?P<prefix>(?:(?P<name>\w+?)_)??(?P<late>LATE_)?(?P<id>anon_[^\W_]+|(?<=_)\d+)_\d+)_.+\.\w+"
)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Uploader(NamedTuple):
    """Who handed a file in, by the name that the course site gave it."""

    name: str = ""
    id: str = ""
    late: bool = False
    prefix: str = ""


class Delivered(NamedTuple):
    path: str
    content: bytes  # cut just past the size of any hand-in
    fault: str = ""  # why it could not be read

    @property
    def uploader(self) -> Uploader:
        # The course site's own zip may be named anything, such as class_2026_03_01.zip.
        *outer, name = self.path.split("/")
        first_zip = next((part for part in outer if part.lower().endswith(".zip")), None)
        parts = [*(part for part in outer if part != first_zip), name]
        for pattern in (_MOODLE, _CANVAS):
            for found in filter(None, map(pattern.fullmatch, parts)):
                late = bool(found.groupdict().get("late"))
                return Uploader(found["name"] or "", found["id"], late, found["prefix"])
        return Uploader()


def from_paths(paths: Iterable[Path]) -> Iterator[Delivered]:
    """Files, zips, and folders with all that is below them."""

    def files() -> Iterator[Delivered]:
        for given in paths:
            if not given.exists():
                raise InputError(f"There is no file or folder {given}.")
            for path in sorted(filter(Path.is_file, given.rglob("*"))) if given.is_dir() else [given]:
                name = path.relative_to(given.parent).as_posix()
                try:
                    with path.open("rb") as file:
                        yield from _opened(name, file)
                except OSError as error:
                    yield Delivered(name, b"", f"It cannot be read: {error.strerror}.")

    return _bounded(files())


def from_uploads(uploads: Iterable[tuple[str, bytes]]) -> Iterator[Delivered]:
    return _bounded(file for name, content in uploads for file in _opened(name, io.BytesIO(content)))


def _bounded(files: Iterable[Delivered]) -> Iterator[Delivered]:
    unpacked = 0
    for number, file in enumerate(files, 1):
        unpacked += len(file.content)
        if number > MAX_FILES or unpacked > MAX_UNPACKED:
            raise LimitError(
                f"At most {MAX_FILES:,} files, of {MAX_UNPACKED // 10**6} MB in all, are marked at once. "
                "Give only the hand-ins, or mark them in parts."
            )
        if not _is_clutter(file.path):
            yield file._replace(path=file.path.encode(errors="replace").decode())


def _is_clutter(path: str) -> bool:
    """What macOS and Windows add to a folder."""
    *folders, name = PurePosixPath(path).parts or [""]
    return "__MACOSX" in folders or name in (".DS_Store", "Thumbs.db", "desktop.ini")


def _opened(path: str, file: IO[bytes], depth: int = 0) -> Iterator[Delivered]:
    # By its name: a Word file is a zip too, and its parts are of no interest.
    if not path.lower().endswith(".zip") or depth == _DEEPEST:
        yield Delivered(path, file.read(MAX_BYTES + 1))
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.read(MAX_BYTES)) if depth else file)
    except _ZIP_FAULTS:
        yield Delivered(path, b"", "This zip is cut short, or too large to hold just a hand-in.")
        return
    with archive:
        for entry in archive.infolist():
            name = f"{path}/{entry.filename}".replace("\\", "/")
            if name.endswith("/"):
                continue
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # Python unpacks the other methods without a bound on memory.
                yield Delivered(name, b"", "It is packed in an unusual way. Unpack the zip first.")
                continue
            try:
                with archive.open(entry) as inner:
                    yield from _opened(name, inner, depth + 1)
            except _ZIP_FAULTS:
                yield Delivered(name, b"", "It cannot be unpacked: it is broken, or has a password.")
