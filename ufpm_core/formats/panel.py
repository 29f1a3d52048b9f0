"""A reading as plain data, for the pages' "Read as" panel."""

from collections.abc import Mapping
from typing import Any

from ufpm_core.errors import UfpmError
from ufpm_core.formats.reading import INPUT_FORMATS, ROLES, Reading
from ufpm_core.formats.sources import read_content
from ufpm_core.formats.spelling import native_name
from ufpm_core.formats.unpacking import MAX_CONTENT_BYTES, unpack
from ufpm_core.model.numbers import show
from ufpm_core.model.task import Progress, no_progress

MAX_EDITABLE_BYTES = 100_000
_ROWS = 8


def preview(
    content: bytes | str,
    options: Mapping[str, Any],
    limit: int = MAX_CONTENT_BYTES,
    progress: Progress = no_progress,
) -> tuple[Reading | None, dict[str, Any]]:
    """The reading, unless there is a problem, and what the panel shows."""
    panel: dict[str, Any] = {"rows": [], "columns": [], "format": None, "header": None, "sheets": []}
    panel |= {"sheet": None, "summary": "", "notes": [], "transactions": [], "problem": None, "readings": []}
    panel |= {"formats": INPUT_FORMATS, "roles": ROLES}
    try:
        reading = read_content(content, options.get("format"), limit=limit, sheet=options.get("sheet"))
    except UfpmError as error:
        return None, panel | {"problem": error.worded("page")}
    progress("reading", 1)
    transactions = [
        {
            "id": reading.database.label(index),
            "text": " ".join(f"{native_name(item)}:{show(p)}" for item, p in row.items()),
        }
        for index, row in enumerate(reading.database.rows(_ROWS))
    ]
    found = {"format": reading.format, "summary": reading.summary, "notes": list(reading.notes)}
    return reading, panel | found | {"transactions": transactions}


def editable_text(content: bytes, sheet: str | None = None) -> str:
    """A small upload as text, in which a bad line can be mended. Anything else gives ""."""
    try:
        text = unpack(content, sheet, MAX_EDITABLE_BYTES).text
    except UfpmError:
        return ""
    return "" if "\0" in text else text
