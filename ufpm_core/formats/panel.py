"""A reading as plain data, for the pages' "Read as" panel."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, TypedDict

from ufpm_core.errors import InputError, UfpmError
from ufpm_core.formats.limits import MAX_CONTENT_BYTES, Limits
from ufpm_core.formats.plan_content import plan_content
from ufpm_core.formats.plans import Plan
from ufpm_core.formats.questions import Candidate, Question
from ufpm_core.formats.reading import (
    INPUT_FORMATS,
    LAST_CELL,
    NO_COLUMN,
    ROLES,
    Choices,
    ColumnName,
    Reading,
    SheetQuestion,
)
from ufpm_core.formats.sources import plain_errors
from ufpm_core.formats.spelling import native_name
from ufpm_core.formats.table import SAMPLE_COLUMNS, trimmed
from ufpm_core.formats.unpacking import unpack
from ufpm_core.model.database import Database
from ufpm_core.model.numbers import show
from ufpm_core.model.task import Progress, no_progress

MAX_EDITABLE_LENGTH = 100_000
_ROWS, _ENTRIES, _CELL_LENGTH = 8, 30, 200

Panel = dict[str, Any]


class Options(TypedDict, total=False):
    """What the visitor has chosen in the panel."""

    format: str | None
    header: bool | None
    sheet: str | None
    certain: bool
    roles: list[str]  # a key of ROLES for each column
    withoutLast: bool  # cell of each row


def preview(
    content: bytes | str, options: Options, limit: int = MAX_CONTENT_BYTES, progress: Progress = no_progress
) -> tuple[Reading | None, Panel]:
    """The reading, unless there is a `problem`, and what the panel shows.

    Each of the panel's `readings` has the options that choose it. A small file comes back as `text`.
    """
    panel: Panel = {"rows": [], "columns": [], "format": None, "header": None, "sheets": [], "sheet": None}
    panel |= {"transactions": [], "problem": None, "readings": [], "formats": INPUT_FORMATS, "roles": ROLES}
    try:
        with plain_errors():
            reading = _read(content, options, Limits(limit, progress), panel)
    except UfpmError as error:
        if isinstance(error, SheetQuestion):
            panel["sheets"] = list(error.sheets)
        if isinstance(error, Question):
            panel["readings"] = [_reading(candidate, len(panel["columns"])) for candidate in error.readings]
        return None, panel | {"problem": error.worded("page")}
    first = first_transactions(reading.database)
    return reading, panel | {"format": panel["format"] or reading.format, "transactions": first}


def _read(content: bytes | str, options: Options, limits: Limits, panel: Panel) -> Reading:
    """Fills in the panel as it goes, so that an error leaves what was known by then."""
    unpacked = unpack(content, None if isinstance(content, str) else options.get("sheet"), limits)
    start = unpacked.text[:MAX_EDITABLE_LENGTH]
    if isinstance(content, bytes) and 0 < len(start) == len(unpacked.text) and "\0" not in start:
        panel["text"] = start
    panel["rows"] = [[line[:_CELL_LENGTH]] for line in islice(filter(str.strip, start.split("\n")), _ROWS)]
    panel |= {"sheets": list(unpacked.sheets), "sheet": next(iter(unpacked.sheets), None)}
    try:
        plan = plan_content(unpacked, _choices(options), limits)
    except InputError:
        # Roles that do not go together yet stay on show, so that the next change can mend them.
        if roles := options.get("roles"):
            any_table = Choices("baskets", id_column=NO_COLUMN, header=options.get("header"))
            panel |= _table(plan_content(unpacked, any_table, limits)) | {"format": None}
            for column, role in zip(panel["columns"], roles, strict=False):
                column["role"] = role
        raise
    panel |= _table(plan)
    return plan.read()


def _choices(options: Options) -> Choices:
    format, roles, certain = options.get("format"), options.get("roles"), options.get("certain", False)
    choices = Choices(format, header=options.get("header"), sheet=options.get("sheet"), certain=certain)
    if not roles:
        return choices
    at = {role: [number for number, given in enumerate(roles, 1) if given == role] for role in ROLES}
    if len(at["items"]) + len(at["probability"]) > 1 or not (at["item"] or at["items"]):
        raise InputError("Choose one column of lists, or columns of items and at most one of probabilities.")
    ignored: list[ColumnName] = [NO_COLUMN, *at["ignore"], *[LAST_CELL] * options.get("withoutLast", False)]
    choices = replace(choices, id_column=at["id"] or NO_COLUMN, ignore_column=ignored)
    if at["items"]:
        return replace(choices, items_column=at["items"][0])
    if not at["probability"] and (format not in (None, "long") or len(at["item"]) > 1 or not at["id"]):
        return choices
    if len(at["item"]) > 1 or not at["id"]:
        raise InputError(
            "With a column of probabilities, choose one column of items and at least one of ids."
        )
    probability: ColumnName = at["probability"][0] if at["probability"] else NO_COLUMN
    return replace(choices, item_column=at["item"][0], probability_column=probability)


def _table(plan: Plan) -> Panel:
    if not plan.sheet or not plan.layout:
        return {}
    layout = plan.layout
    body = plan.sheet.sample[layout.top :]
    width = min(max([len(layout.header), *(len(trimmed(row)) for row in body)]), SAMPLE_COLUMNS)
    return {
        "rows": [[cell[:_CELL_LENGTH] for cell in row[:width]] for row in body[:_ROWS]],
        "columns": [
            {"heading": layout.heading(c)[:_CELL_LENGTH], "role": layout.role(c)} for c in range(width)
        ],
        "format": layout.format,
        "header": bool(layout.header),
        "withoutLast": layout.without_last,
    }


def _reading(candidate: Candidate, width: int) -> Panel:
    layout = candidate.layout
    options = Options(format=layout.format, header=bool(layout.header), sheet=candidate.choices.sheet)
    options |= {"certain": layout.certain, "withoutLast": layout.without_last}
    return {
        "title": candidate.title,
        "outcome": candidate.outcome_for("page"),
        "works": isinstance(candidate.outcome, str),
        "options": options | {"roles": list(map(layout.role, range(width)))},
    }


def first_transactions(database: Database, most: int = _ROWS) -> list[dict[str, str]]:
    is_certain = database.is_certain

    def text(row: Mapping[str, Any]) -> str:
        entries = islice(row.items(), _ENTRIES)
        spelt = (native_name(item) + ("" if is_certain else f":{show(p)}") for item, p in entries)
        return ", ".join(spelt) + " …" * (len(row) > _ENTRIES)

    return [{"id": database.label(index), "text": text(row)} for index, row in enumerate(database.rows(most))]
