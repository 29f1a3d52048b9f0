"""Reading what the visitor typed or uploaded, and what the Data page shows of the data."""

import re
import sys
from itertools import islice
from typing import Any, Literal, TypedDict

from ufpm_core import Database, LimitError, Result, UfpmError, mine
from ufpm_core.formats import (
    MAX_CONTENT_BYTES,
    SMALL_BYTES,
    data_text,
    nothing_frequent,
    preview,
    read_source,
    write_data,
    write_result,
)
from ufpm_core.formats.panel import Options, first_transactions
from ufpm_core.model import numbers
from ufpm_core.model.notation import braces, counted
from walkthroughs.calls import Download, call, progress
from walkthroughs.calls.settings import Settings, Work, load, resolve, word_for

MAX_BOX_ENTRIES = 5_000
MAX_GRID_ROWS, MAX_GRID_ITEMS, MAX_GRID_CELLS = 300, 60, 6_000
_PREVIEW_ROWS = 12
_BUDGET = 500_000
_SHOWN_ITEMSETS = 1_000
# Larger content needs numba and threads, which Pyodide lacks.
_READING_LIMIT = SMALL_BYTES if sys.platform == "emscripten" else MAX_CONTENT_BYTES
_DATA_FILES = {
    "native": "data.txt",
    "wide": "data-wide.csv",
    "long": "data-long.csv",
    "spmf": "data-spmf.txt",
    "pami": "data-pami.txt",
}
_RESULT_FILES = {
    "table": "itemsets.txt",
    "csv": "itemsets.csv",
    "json": "itemsets.json",
    "spmf": "itemsets-spmf.txt",
}


class Grid(TypedDict):
    """Cells as they were typed: a row for each transaction, a column for each item."""

    items: list[str]
    ids: list[str] | None  # "" for a row that was added
    rows: list[list[str]]


@call
def read(
    choices: Options, text: str = "", content: bytes | None = None, suggest: bool = False
) -> dict[str, Any]:
    """The `data` word of typed text or a file, unless it is bad; a `report` and a `panel` either way.

    A small file comes back as `text` too, so that a bad line can be mended in the box.
    """
    reading, panel = preview(text if content is None else content, choices, _READING_LIMIT, progress)
    # The readings that follow a question's colon are the panel's buttons.
    reply: dict[str, Any] = {"panel": panel, "report": re.sub(":$", ".", panel["problem"] or "")}
    if "text" in panel:
        reply["text"] = panel.pop("text")
    if reading:
        reply |= {"data": word_for(reading.database), "report": " ".join((reading.summary, *reading.notes))}
    if reading and suggest:
        from ufpm_core.analysis.survey import suggest_minsup

        reply["minsup"] = str(suggest_minsup(reading.database, progress))
    return reply


@call
def read_grid(grid: Grid) -> dict[str, Any]:
    """As `read`, with the grid written out as `text`."""
    rows = [
        {item: cell.strip() for item, cell in zip(grid["items"], cells, strict=False) if cell.strip()}
        for cells in grid["rows"]
    ]
    try:
        database = read_source(rows).database
    except UfpmError as error:
        return {"report": error.worded("page")}
    if grid["ids"]:
        database = database.with_ids(_completed(grid["ids"]))
    return {"data": word_for(database), "text": data_text(database), "report": ""}


def _completed(ids: list[str]) -> list[str]:
    """
    >>> _completed(["T100", "t3", ""])
    ['T100', 't3', 't4']
    """
    completed, taken = [], set(ids)
    for number, given in enumerate(ids, 1):
        name = given or next(f"t{n}" for n in range(number, 2 * len(ids) + 1) if f"t{n}" not in taken)
        completed.append(name)
        taken.add(name)
    return completed


@call
def show(data: str) -> dict[str, Any]:
    """The data as `text` and as a `grid`, where it is small enough; else its `first` transactions."""
    database = load(data)
    reply: dict[str, Any] = {"text": data_text(database) if _is_small(database) else None}
    height, width = len(database), len(database.items)
    if height > MAX_GRID_ROWS or width > MAX_GRID_ITEMS or height * width > MAX_GRID_CELLS:
        return {**reply, "first": first_transactions(database, _PREVIEW_ROWS)}
    rows = [
        [f"{float(row[item]):.15g}" if item in row else "" for item in database.items]
        for row in database.rows()
    ]
    return {
        **reply,
        "grid": Grid(items=list(database.items), ids=list(database.ids) if database.ids else None, rows=rows),
    }


def _is_small(database: Database) -> bool:
    return len(database) + len(database.codes) <= MAX_BOX_ENTRIES


@call
def itemsets(settings: Settings, asked: bool = False) -> dict[str, Any]:
    """The first frequent itemsets. Large data waits to be `asked`, since minsup may be a small example's."""
    work = resolve(settings)
    if not asked and not _is_small(work.database):
        return {"waits": True}
    result = _mined(work)
    rows = [
        {"itemset": braces(items), "support": numbers.show(support, result.minsup)}
        for items, support in islice(result.itemsets, _SHOWN_ITEMSETS)
    ]
    note = "" if rows else nothing_frequent(result)
    if len(rows) < len(result.itemsets):
        note = f"These are the first {len(rows):,}. A download has them all."
    return {"title": counted(len(result.itemsets), "frequent itemset"), "rows": rows, "note": note}


def _mined(work: Work) -> Result:
    try:
        return mine(work.database, work.minsup, budget=_BUDGET, progress=progress)
    except LimitError as error:
        raise LimitError(
            "There are too many itemsets for this page. "
            "Raise minsup, or limit their size on the Large files page."
        ) from error


@call
def data_file(settings: Settings, format: Literal["native", "wide", "long", "spmf", "pami"]) -> Download:
    return Download.of_text(_DATA_FILES[format], write_data(resolve(settings).database, format))


@call
def itemsets_file(settings: Settings, format: Literal["table", "csv", "json", "spmf"]) -> Download:
    return Download.of_text(_RESULT_FILES[format], write_result(_mined(resolve(settings)), format))
