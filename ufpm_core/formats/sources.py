"""The ways in: a path, an example, Python's own data, or content that is already in memory."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypedDict, Unpack

from ufpm_core.errors import InputError
from ufpm_core.examples import example
from ufpm_core.formats.limits import MAX_CONTENT_BYTES, MAX_FILE_BYTES, Limits
from ufpm_core.formats.plan_content import plan_content
from ufpm_core.formats.plan_objects import plan_objects
from ufpm_core.formats.plans import plan_table
from ufpm_core.formats.reading import Choices, ColumnName, Reading, cited
from ufpm_core.formats.unpacking import unpack
from ufpm_core.model.database import Database
from ufpm_core.model.task import Progress, no_progress

if TYPE_CHECKING:
    import pandas as pd

_Row: TypeAlias = Mapping[str, float | Fraction | str] | Iterable[str | int]
Source: TypeAlias = "Database | str | os.PathLike[str] | Iterable[_Row] | Mapping[str, _Row] | pd.DataFrame"
_LIBRARIES = {"pyarrow": "Parquet files", "python_calamine": "Workbooks", "arff": "ARFF files"}


class Overrides(TypedDict, total=False):
    id_column: ColumnName | Sequence[ColumnName] | None
    item_column: ColumnName | None
    items_column: ColumnName | None
    probability_column: ColumnName | None
    ignore_column: ColumnName | Sequence[ColumnName] | None
    header: bool | None
    sheet: str | None
    certain: bool


def read(source: Source, input_format: str | None = None, **overrides: Unpack[Overrides]) -> Database:
    """Read an uncertain database. The content decides whatever is not given.

    source: a path, `example:KEY`, a DataFrame, an array, or one row for each transaction: a dict of
        probabilities, or a list of certain items. A dict of such rows gives them ids.
    input_format: a key of `INPUT_FORMATS`.
    overrides: the keywords below. A column is given by its header, its number from 1, or "none".
    id_column: the column of transaction ids, or several that make one id together.
    item_column: a long table's column of items.
    items_column: the column that holds a list of items in each cell.
    probability_column: a long table's column of probabilities.
    ignore_column: one column or several that hold no items. With "none" among them, no other is ignored.
    header: whether a table's first row is a header.
    sheet: the name of a workbook's sheet.
    certain: take any number above 0, a quantity too, as a certain item.

    Raises InputError, or LimitError for data that is too large. Where several readings are plausible the
    InputError is a `Question`, which gives the keywords for each.

    >>> read([{"b": 0.5, "a": 0.9}, {"a": 1}]).items
    ('a', 'b')
    """
    return read_source(source, input_format, **overrides).database


def read_source(source: Source, input_format: str | None = None, **overrides: Unpack[Overrides]) -> Reading:
    """`read`, with the format that was found and any notes. It takes the same parameters."""
    choices, limits = Choices(input_format, **overrides), Limits(MAX_FILE_BYTES)
    if isinstance(source, str) and source.startswith("example:"):
        source = example(source.removeprefix("example:"))
    if isinstance(source, Database):
        return Reading(source.as_certain() if choices.certain else source, "native")
    if isinstance(source, str | os.PathLike):
        return read_content(_file_content(Path(source), limits), input_format, limit=limits.size, **overrides)
    # Nothing is a DataFrame unless pandas is loaded already.
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        from ufpm_core.formats.containers.columnar import sheet_of_frame

        return plan_table(sheet_of_frame(source), choices, limits).read()
    return plan_objects(source, choices, limits).read()


def read_content(
    content: bytes | str,
    input_format: str | None = None,
    *,
    limit: int = MAX_CONTENT_BYTES,
    progress: Progress = no_progress,
    **overrides: Unpack[Overrides],
) -> Reading:
    """Read typed text or a file's bytes. It never opens a file.

    content: the text, or the bytes of a text file, a workbook or a Parquet file, gzipped or not.
    input_format: a key of `INPUT_FORMATS`. By default the content decides.
    limit: the most bytes that the content may unpack to. The limits on entries and items follow from it.
    progress: called with a phase and its finished share. Raising from it cancels the reading.
    overrides: the columns, `header`, `sheet` and `certain`, as for `read`.

    >>> read_content("tid,item,p\\n1,a,0.9\\n2,a,0.7").summary
    'Read 2 transactions and 1 item as a long table.'
    """
    choices, limits = Choices(input_format, **overrides), Limits(limit, progress)
    with plain_errors():
        unpacked = unpack(content, choices.sheet, limits)
        del content  # a file's bytes are as large as its text
        return plan_content(unpacked, choices, limits).read()


@contextmanager
def plain_errors() -> Iterator[None]:
    """Faults that may show anywhere in a reading."""
    try:
        yield
    except UnicodeEncodeError as error:
        raise InputError("The text holds half of a character, such as a cut emoji. Remove it.") from error
    except ModuleNotFoundError as error:
        if error.name not in _LIBRARIES:
            raise
        raise InputError(
            f"{_LIBRARIES[error.name]} are read only by the installed app. Save the data as CSV, or paste it."
        ) from error


def _file_content(path: Path, limits: Limits) -> bytes:
    try:
        limits.check_size(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe or a device has no size to check.
            return file.read() if path.is_file() else file.read(limits.size + 1)
    except (OSError, ValueError) as error:
        shown = cited(path) if "\n" in str(path) else path
        reason = error.strerror if isinstance(error, OSError) else "it is not a path"
        raise InputError(f"Cannot read {shown}: {reason}. Give a file's path, or example:thesis.") from error
