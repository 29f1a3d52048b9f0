"""What a reader is told, and what it reports."""

from dataclasses import dataclass

from ufpm_core.errors import InputError
from ufpm_core.model.database import Database
from ufpm_core.model.notation import counted

INPUT_FORMATS = {
    "native": "native text",
    "spmf": "SPMF text",
    "pami": "PAMI text",
    "fimi": "FIMI text (certain items)",
    "wide": "a wide table",
    "long": "a long table",
    "baskets": "baskets (certain items)",
}
ROLES = {
    "id": "id",
    "item": "item",
    "items": "list of items",
    "probability": "probability",
    "ignore": "ignore",
}
TABLE_FORMATS = ("wide", "long", "baskets")
NO_COLUMN = "none"


@dataclass(frozen=True)
class Choices:
    """The user's overrides. A column is its header, its number from 1, or "none"."""

    format: str | None = None
    id_column: str | None = None
    item_column: str | None = None
    probability_column: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in INPUT_FORMATS:
            raise InputError(
                f"The input format must be one of {', '.join(INPUT_FORMATS)}, not {cited(self.format)}."
            )

    @property
    def columns(self) -> dict[str, str]:
        """The columns that were chosen, by role."""
        chosen = {"id": self.id_column, "item": self.item_column, "probability": self.probability_column}
        return {role: str(column) for role, column in chosen.items() if column is not None}


@dataclass(frozen=True)
class Reading:
    """A database, the format that it came in, and whatever was dropped or merged on the way."""

    database: Database
    format: str
    notes: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        sizes = (
            f"{counted(len(self.database), 'transaction')} and {counted(len(self.database.items), 'item')}"
        )
        return f"Read {sizes} as {INPUT_FORMATS[self.format]}."


def cited(text: object) -> str:
    """Users' text inside a message: short, and with nothing that a terminal would obey."""
    whole = str(text).strip()
    return "'" + "".join(c if c.isprintable() else " " for c in whole[:50]) + "…" * (len(whole) > 50) + "'"
