"""From bytes to text: gzip, workbooks and encodings."""

import io
from typing import NamedTuple

from ufpm_core.errors import InputError, LimitError
from ufpm_core.formats.values import plain_spaces

MAX_CONTENT_BYTES = 500_000_000  # what may come from a visitor, once unpacked
MAX_FILE_BYTES = 2_000_000_000
SMALL_BYTES = 400_000  # up to here, reading needs no compiler, threads or pyarrow
_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = "Save it as CSV or text in UTF-8, or as an xlsx workbook."


class Unpacked(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    from_workbook: bool = False


def too_large(limit: int) -> LimitError:
    return LimitError(f"The data is over the limit of {limit // 10**6:,} MB once unpacked. Use a part of it.")


def is_packed(content: bytes) -> bool:
    """Whether the content may unpack to far more than its size: gzip, a workbook or Parquet."""
    return content.startswith((_GZIP, _ZIP, b"PAR1"))


def unpack(content: bytes | str, sheet: str | None, limit: int) -> Unpacked:
    if isinstance(content, bytes) and content.startswith(_GZIP):
        content = _gunzipped(content, limit)
    if len(content) > limit:
        raise too_large(limit)
    if isinstance(content, bytes) and content.startswith(_ZIP):
        from ufpm_core.formats.workbook import sheet_text

        text, notes = sheet_text(content, sheet, limit)
        return Unpacked(_plain(text), notes, from_workbook=True)
    if sheet is not None:
        raise InputError("This is not an xlsx workbook, so it has no sheets. Leave out --sheet.")
    if isinstance(content, str):
        return Unpacked(_plain(content))
    if content.startswith(_OLD_EXCEL):
        raise InputError(f"This is an old or password-protected Office file. {_NOT_TEXT}")
    from charset_normalizer import from_bytes

    # No sample is taken: statistics made for prose misjudge digits and colons, even in valid UTF-8.
    decoded = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None:
        raise InputError(f"This is not text in UTF-8, UTF-16 or Windows-1252. {_NOT_TEXT}")
    windows = "The file is not UTF-8, so it was read as Windows-1252. Check the accented names."
    return Unpacked(_plain(str(decoded)), (windows,) if decoded.encoding == "cp1252" else ())


def _gunzipped(content: bytes, limit: int) -> bytes:
    import gzip
    import zlib

    parts, size = [], 0
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            while part := file.read(2**24):
                parts.append(part)
                size += len(part)
                if size > limit:
                    raise too_large(limit)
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


def refuse_control_characters(text: str, characters: str) -> None:
    found = [at for character in characters if (at := text.find(character)) >= 0]
    if found:
        line = text.count("\n", 0, min(found)) + 1
        raise InputError(f"Line {line} holds a control character, so this is not plain text. {_NOT_TEXT}")
