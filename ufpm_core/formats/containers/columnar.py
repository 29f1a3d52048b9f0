"""DataFrames and Parquet files, through pyarrow. Import this module late."""

import io
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from ufpm_core.errors import InputError
from ufpm_core.formats.arrow import table_of_columns
from ufpm_core.formats.containers.objects import cell_text
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.reading import cited
from ufpm_core.formats.table import Sheet, Table

if TYPE_CHECKING:
    import pandas as pd

PART_CELLS = 1_000_000
_PANDAS_INDEX = "__index_level_"


def sheet_of_frame(frame: "pd.DataFrame") -> Sheet:
    """The index is a column too, unless it has no name and only numbers the rows."""
    index = frame.index
    if index.names != [None] or index.dtype.kind not in "iu" or not index.is_unique:
        frame = frame.rename_axis(
            [name or ("" if index.is_unique else "index") for name in index.names]
        ).reset_index(allow_duplicates=True)
    columns = []
    for name, column in frame.items():
        values: Any = column
        values = values.sparse.to_dense() if hasattr(values, "sparse") else values
        try:
            columns.append(pa.array(values.map(cell_text) if values.dtype == object else values))
        except (pa.ArrowException, UnicodeError) as error:
            raise InputError(f"The column {cited(name)} holds neither text nor numbers. Drop it.") from error
    return _sheet([str(name).strip() for name in frame.columns], columns)


def sheet_of_parquet(content: bytes, limits: Limits) -> Sheet:
    from pyarrow import parquet

    try:
        about = parquet.read_metadata(io.BytesIO(content))
        groups = [about.row_group(index) for index in range(about.num_row_groups)]
        chunks = [group.column(index) for group in groups for index in range(about.num_columns)]
        # A number takes as much memory as a cell of text does, however well it was packed.
        limits.check_size(max(2 * sum(c.num_values for c in chunks), sum(g.total_byte_size for g in groups)))
        paths = [about.schema.column(index).path for index in range(about.num_columns)]
        table = parquet.ParquetFile(io.BytesIO(content), read_dictionary=paths).read()
        limits.check_size(sum(_characters(chunk) for column in table.columns for chunk in column.chunks))
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError("This Parquet file is damaged or cut short. Copy or save it again.") from error
    names = ["index" if name.startswith(_PANDAS_INDEX) else name.strip() for name in table.column_names]
    return _sheet(names, table.columns)


def _characters(array: Any) -> int:
    """How much text the array holds once each shared string is written out."""
    if pa.types.is_dictionary(array.type) and not pa.types.is_primitive(array.type.value_type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if pa.types.is_struct(array.type):
        return sum(map(_characters, array.flatten()))
    return _characters(array.values) if pa.types.is_nested(array.type) else 0


def _sheet(header: list[str], columns: Sequence[Any]) -> Sheet:
    if not columns or not len(columns[0]):
        raise InputError("The table is empty. Give it a row for each transaction.")
    # A list in a cell becomes Python's objects, so fewer rows of them are taken at a time.
    weight = sum(20 if pa.types.is_nested(column.type) else 1 for column in columns)
    step = max(60, PART_CELLS // weight)

    def part(first: int) -> Table:
        texts = [
            _texts(name, column[first : first + step]) for name, column in zip(header, columns, strict=True)
        ]
        return table_of_columns(texts, first + 1)

    return Sheet(part(0), [partial(part, first) for first in range(step, len(columns[0]), step)], header)


def _texts(name: str, column: Any) -> Any:
    try:
        if pa.types.is_nested(column.type):
            column = pa.array(list(map(cell_text, column.to_pylist())), pa.large_string())
        elif pa.types.is_floating(column.type):
            column = pc.if_else(pc.is_nan(column), None, column)
        texts = pa.chunked_array([column]) if isinstance(column, pa.Array) else column
        return texts.cast(pa.large_string()).fill_null("").combine_chunks()
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"The column {cited(name)} holds neither text nor numbers. Drop it.") from error
