"""What a reader is told, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ufpm_core.errors import InputError
from ufpm_core.model.database import Database
from ufpm_core.model.notation import counted

INPUT_FORMATS = {
    "native": "native text",
    "spmf": "SPMF text",
    "pami": "PAMI text",
    "fimi": "FIMI text (certain items)",
    "counted": "counted pairs",
    "wide": "a wide table",
    "long": "a long table",
    "baskets": "baskets (certain items)",
    "attributes": "a table of attribute=value",
    "arff": "ARFF",
    "json": "JSON",
    "parquet": "Parquet",
}
LINE_FORMATS = ("native", "spmf", "pami", "fimi")
TABLE_FORMATS = ("wide", "long", "baskets", "attributes")
ROLES = {
    "id": "id",
    "item": "item",
    "items": "list of items",
    "probability": "probability",
    "ignore": "ignore",
}
NO_COLUMN = "none"
LAST_CELL = "last"  # of each row, however long it is; it can only be ignored

# A header, a number from 1, or "none". As text, a header comes before a number.
ColumnName: TypeAlias = str | int


@dataclass(frozen=True)
class Choices:
    """What the user has settled. The parameters of `read` describe each."""

    format: str | None = None
    id_column: ColumnName | Sequence[ColumnName] | None = None
    item_column: ColumnName | None = None
    items_column: ColumnName | None = None
    probability_column: ColumnName | None = None
    ignore_column: ColumnName | Sequence[ColumnName] | None = None
    header: bool | None = None
    sheet: str | None = None
    certain: bool = False

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in INPUT_FORMATS:
            raise InputError(
                f"The input format must be one of {', '.join(INPUT_FORMATS)}, not {cited(self.format)}."
            )

    @property
    def columns(self) -> dict[str, list[ColumnName]]:
        """The columns that were chosen, by role."""
        chosen = {role: getattr(self, f"{role}_column") for role in ROLES}
        listed = {r: [c] if isinstance(c, str | int) else list(c or ()) for r, c in chosen.items()}
        return {role: names for role, names in listed.items() if names}

    @property
    def table_format(self) -> str | None:
        """The layout of a table, if it was chosen or the chosen columns imply it."""
        implied = {"item": "long", "probability": "long", "items": "baskets"}
        formats = {implied[role] for role in self.columns if role in implied} | (
            {self.format} & {*TABLE_FORMATS}
        )
        if len(formats) > 1:
            raise InputError(
                "These choices do not go together. Only a long table has a column of single items or of "
                "probabilities, and only baskets have a column of lists."
            )
        return formats.pop() if formats else None

    def ignores_last_cells(self, header: Sequence[str]) -> bool:
        return LAST_CELL in self.columns.get("ignore", ()) and column_at(header, LAST_CELL) is None

    def indexes(self, header: Sequence[str], width: int) -> dict[str, list[int]]:
        """The chosen columns, from 0, by role. A role that was given "none" has none."""
        found: dict[str, list[int]] = {role: [] for role in self.columns}
        for role, name in ((role, name) for role, names in self.columns.items() for name in names):
            index = column_at(header, name)
            if index is not None and any(index in taken for taken in found.values()):
                raise InputError("A column can have only one role. Choose different columns.")
            if index is not None and 0 <= index < (max(width, len(header)) if role == "ignore" else width):
                found[role].append(index)
            elif str(name).casefold() != NO_COLUMN and (role, name) != ("ignore", LAST_CELL):
                known = f"one of {', '.join(map(cited, header[:12]))}, or " if header else ""
                raise InputError(f"There is no column {cited(name)}. Give {known}a number from 1 to {width}.")
        return found


@dataclass(frozen=True)
class Layout:
    """One way to read a table. Columns count from 0.

    A column with no role here holds items, unless `item` or `items` names the one that does.
    """

    format: str
    top: int = 0  # the rows above the data, header included
    header: tuple[str, ...] = ()
    ids: tuple[int, ...] = ()
    item: int | None = None  # of a long table
    items: int | None = None  # each basket is a list in this column
    probability: int | None = None
    ignored: tuple[int, ...] = ()
    without_last: bool = False  # cell of each row
    certain: bool = False  # numbers are quantities, and any above 0 is presence

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def named(self, column: int) -> str:
        return cited(self.heading(column)) if self.heading(column) else f"column {column + 1}"

    def role(self, column: int) -> str:
        """A key of ROLES."""
        for role in ("item", "items", "probability"):
            if getattr(self, role) == column:
                return role
        if column in self.ids:
            return "id"
        return "item" if self.item is self.items is None and column not in self.ignored else "ignore"


@dataclass(frozen=True)
class Reading:
    """A database, the format that it came in, and whatever was dropped or merged on the way."""

    database: Database
    format: str
    notes: tuple[str, ...] = ()

    @property
    def sizes(self) -> tuple[str, str]:
        return counted(len(self.database), "transaction"), counted(len(self.database.items), "item")

    @property
    def summary(self) -> str:
        return f"Read {' and '.join(self.sizes)} as {INPUT_FORMATS[self.format]}."


class SheetQuestion(InputError):
    """The data could be on any of a workbook's sheets."""

    sheets: tuple[str, ...] = ()


def column_at(header: Sequence[str], name: ColumnName) -> int | None:
    """The column, from 0, that a header or a number from 1 stands for."""
    if isinstance(name, int):
        return name - 1
    for spell in (str, str.casefold):
        if spell(name.strip()) in (spelt := list(map(spell, header))):
            return spelt.index(spell(name.strip()))
    return int(name) - 1 if name.isdecimal() and len(name) < 9 else None


def cited(text: object) -> str:
    """Users' text inside a message: short, and with nothing that a terminal would obey."""
    whole = str(text).strip()
    return "'" + "".join(c if c.isprintable() else " " for c in whole[:50]) + "…" * (len(whole) > 50) + "'"
