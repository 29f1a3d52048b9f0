"""The ways in: a path, an example, Python's own data, or content that is already in memory."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypedDict, Unpack

from ufpm_core.errors import InputError
from ufpm_core.examples import example
from ufpm_core.formats.assembly import NO_DATA
from ufpm_core.formats.dialect import find_dialect
from ufpm_core.formats.lines import read_lines
from ufpm_core.formats.markup import without_markup
from ufpm_core.formats.reading import TABLE_FORMATS, Choices, Reading, cited
from ufpm_core.formats.records import read_records
from ufpm_core.formats.sniffing import Sample, pair_spelling, sniff
from ufpm_core.formats.unpacking import (
    MAX_CONTENT_BYTES,
    MAX_FILE_BYTES,
    Unpacked,
    refuse_control_characters,
    too_large,
    unpack,
)
from ufpm_core.model.database import Database

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = (
    "Database | str | os.PathLike[str] | Iterable[Mapping[str, float | Fraction | str]] | pd.DataFrame"
)


class Overrides(TypedDict, total=False):
    """A column is given by its header, its number from 1, or "none"."""

    id_column: str | None
    item_column: str | None
    probability_column: str | None
    sheet: str | None


def read(source: Source, input_format: str | None = None, **overrides: Unpack[Overrides]) -> Database:
    """Read an uncertain database.

    Args:
        source: A path, `example:KEY`, a wide or long DataFrame, or one row for each transaction:
            a dict of probabilities, or a list of certain items. A Database is returned as it is.
        input_format: A key of `INPUT_FORMATS`. By default the content decides.
        **overrides: `id_column`, `item_column` and `probability_column` each take a header, a
            number from 1, or "none". `sheet` takes the name of a workbook's sheet.

    Raises:
        InputError: The data cannot be read, or can be read in more than one way.
        LimitError: The data is too large.

    >>> read([{"b": 0.5, "a": 0.9}, {"a": 1}]).items
    ('a', 'b')
    """
    return read_source(source, input_format, **overrides).database


def read_source(source: Source, input_format: str | None = None, **overrides: Unpack[Overrides]) -> Reading:
    """`read`, with the format that was found and any notes. It takes the same parameters."""
    choices = Choices(input_format, **overrides)
    if isinstance(source, Database):
        return Reading(source, "native")
    if isinstance(source, str) and source.startswith("example:"):
        return Reading(example(source.removeprefix("example:")), "native")
    if isinstance(source, str | os.PathLike):
        return _read_text(unpack(_file_content(Path(source)), choices.sheet, MAX_FILE_BYTES), choices)
    # Nothing is a DataFrame unless pandas is loaded already.
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        from ufpm_core.formats.table import parts_of_frame
        from ufpm_core.formats.tables import read_table

        if choices.format not in (None, *TABLE_FORMATS):
            raise InputError(f"A DataFrame's format is wide, long or baskets, not {choices.format}.")
        header, parts = parts_of_frame(source)
        return read_table(parts, choices, header)
    if isinstance(source, bytes | Mapping) or not isinstance(source, Iterable):
        raise InputError(f"Give a path, a list of dicts or a DataFrame, not {type(source).__name__}.")
    return read_records(source)


def read_content(
    content: bytes | str,
    input_format: str | None = None,
    *,
    limit: int = MAX_CONTENT_BYTES,
    **overrides: Unpack[Overrides],
) -> Reading:
    """Read typed text or a file's bytes. It never opens a file.

    Args:
        content: The text, or the bytes of a text file or a workbook, gzipped or not.
        input_format: A key of `INPUT_FORMATS`. By default the content decides.
        limit: The most bytes that the content may unpack to.
        **overrides: The columns and the sheet, as for `read`.

    >>> read_content("tid,item,p\\n1,a,0.9\\n2,a,0.7").summary
    'Read 2 transactions and 1 item as a long table.'
    """
    choices = Choices(input_format, **overrides)
    try:
        return _read_text(unpack(content, choices.sheet, limit), choices)
    except UnicodeEncodeError as error:
        raise InputError("The text holds half of a character, such as a cut emoji. Remove it.") from error


def _file_content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_large(MAX_FILE_BYTES)
        with path.open("rb") as file:
            # A pipe or a device has no size to check.
            return file.read() if path.is_file() else file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        shown = cited(path) if "\n" in str(path) else path
        reason = error.strerror if isinstance(error, OSError) else "it is not a path"
        raise InputError(f"Cannot read {shown}: {reason}. Give a file's path, or example:thesis.") from error


def _read_text(unpacked: Unpacked, choices: Choices) -> Reading:
    text = unpacked.text
    refuse_control_characters(text[:10_000], "\0")
    if declared := re.match(r'"?sep=([,;|\t])"?(?=\n|$)', text):  # Excel's way to name the separator
        text = text[declared.end() :]
    text = without_markup(text)
    sample = Sample.of(text)
    if choices.format in (None, "native") and not choices.columns and (pair := pair_spelling(sample)):
        text = pair.sub(r"\1:\2", text)
        sample = Sample.of(text)
    if not sample.lines:
        raise InputError(NO_DATA)
    format = choices.format or ("table" if choices.columns else sniff(sample))
    if format in ("table", *TABLE_FORMATS):
        from ufpm_core.formats.table import parts_of_text
        from ufpm_core.formats.tables import read_table

        known = declared[1] if declared else "\t" if unpacked.from_workbook else sample.separator
        # Baskets of one item each have no separator, and their names may hold spaces.
        separator = known or ("," if format == "baskets" else None)
        reading = read_table(
            parts_of_text(text, separator, "Row" if unpacked.from_workbook else "Line"), choices
        )
    elif choices.columns:
        raise InputError(
            f"The {format} format has no columns. Leave out the columns, or choose a table's format."
        )
    else:
        reading = read_lines(text, find_dialect(sample, format, chosen=choices.format is not None))
    return replace(reading, notes=(*unpacked.notes, *reading.notes))
