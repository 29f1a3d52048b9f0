"""From bytes to text: gzip, workbooks and encodings."""

import io
import sys
from typing import NamedTuple

from ufpm_core.errors import InputError, Option
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.values import NOT_TEXT, plain_spaces

_PARQUET = b"PAR1"
_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


class Unpacked(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()  # of a workbook; the one that was read is the first
    parquet: bytes = b""  # in place of text


def unpack(content: bytes | str, sheet: str | None, limits: Limits) -> Unpacked:
    if isinstance(content, bytes) and content.startswith(_GZIP):
        content = _gunzipped(content, limits)
    limits.check_size(len(content))
    if isinstance(content, bytes) and content.startswith(_ZIP):
        from ufpm_core.formats.containers.workbook import sheet_text

        text, notes, sheets = sheet_text(content, sheet, limits)
        return Unpacked(_plain(text), notes, sheets)
    if sheet is not None:
        raise InputError("Only an xlsx workbook has sheets. Leave out ", Option("sheet"), ".")
    if isinstance(content, str):
        return Unpacked(_plain(content))
    if content.startswith(_PARQUET) and (content[4:5] == b"\x15" or content.endswith(_PARQUET)):
        return Unpacked("", parquet=content)
    if content.startswith(_OLD_EXCEL):
        raise InputError(f"This is an old or password-protected Office file. {NOT_TEXT}")
    from charset_normalizer import from_bytes

    # No sample is taken: statistics made for prose misjudge digits and colons, even in valid UTF-8.
    decoded = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None:
        raise InputError(f"This is not text in UTF-8, UTF-16 or Windows-1252. {NOT_TEXT}")
    # A single emoji makes Python keep four bytes for every character.
    limits.check_size(sys.getsizeof(str(decoded)) // 2 - 100)
    windows = "The file is not UTF-8, so it was read as Windows-1252. Check the accented names."
    return Unpacked(_plain(str(decoded)), (windows,) if decoded.encoding == "cp1252" else ())


def _gunzipped(content: bytes, limits: Limits) -> bytes:
    import gzip
    import zlib

    parts, size = [], 0
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            while part := file.read(2**24):
                parts.append(part)
                size += len(part)
                limits.check_size(size)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("The gzip file is damaged or cut short. Copy or compress it again.") from error
    return b"".join(parts)


def _plain(text: str) -> str:
    """With one kind of line end and one kind of space."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for line_end in "\v\f\u2028\u2029":  # of slides, PDF pages and word processors
        text = text.replace(line_end, "\n")
    if not text.isascii():
        text = plain_spaces(text)
    return text.removesuffix("\x1a")  # the end-of-file mark of old Windows programs
