"""A workbook's sheet as tab-separated text, as if its cells had been pasted."""

import csv
import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from ufpm_core.errors import InputError, LimitError
from ufpm_core.formats.reading import cited

MAX_SHEET_CELLS = 50_000_000
_DAMAGED = (
    "This is a zip file, but not an xlsx workbook that opens. Unzip it, or save it again as xlsx or CSV."
)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\b[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
# An error such as #DIV/0!, or a formula that was saved without its value.
_VALUELESS_CELL = re.compile(
    rb'<c r="(\w+)"(?:[^<>]* t="e"[^<>]*>|(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>)'
)


def sheet_text(content: bytes, sheet: str | None, limit: int) -> tuple[str, tuple[str, ...]]:
    """The chosen sheet, or else the one that has the data; and notes."""
    try:
        valueless = _check_archive(content, limit)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        if sheet is not None and sheet not in names:
            raise InputError(f"There is no sheet {cited(sheet)}. Choose from {', '.join(map(cited, names))}.")
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in names if sheet in (None, name)
        )
        filled = [found for found in sheets if found.height]
        if not filled:
            return "", ()
        chosen = _data_sheet(filled)
        if cell := valueless.get(names.index(chosen.name)):
            raise InputError(
                f"Cell {cell} holds an error, or a formula with no saved value. "
                "Mend it, and save the workbook again from a spreadsheet program."
            )
        rows = chosen.to_python(skip_empty_area=False)
    except InputError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise InputError(_DAMAGED) from error
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_spelt, row) for row in rows)
    note = f"Read the sheet {cited(chosen.name)}, which has probabilities. Choose another with --sheet."
    return text.getvalue(), (note,) if len(filled) > 1 else ()


def _data_sheet(filled: list[CalamineSheet]) -> CalamineSheet:
    def has_probabilities(sheet: CalamineSheet) -> bool:
        return any(
            isinstance(cell, float) and 0 < cell < 1 for row in sheet.to_python(nrows=100) for cell in row
        )

    likely = filled if len(filled) == 1 else list(filter(has_probabilities, filled))
    if len(likely) != 1:
        names = ", ".join(cited(sheet.name) for sheet in filled)
        raise InputError(f"The data could be on any of the sheets {names}. Choose one with --sheet.")
    return likely[0]


def _spelt(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).splitlines())


def _check_archive(content: bytes, limit: int) -> dict[int, str]:
    """Refuse what would not fit in memory. Returns each sheet's first cell that calamine takes for blank."""
    valueless = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(_DAMAGED)
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise LimitError(f"The workbook is over {limit // 10**6:,} MB once unpacked. Save it as CSV.")
        for name in archive.namelist():
            xml = archive.read(name)
            if b"sheetData" not in xml:
                continue
            _check_extent(xml)
            number = re.search(r"(\d+)\.xml$", name)
            if number and (cell := _VALUELESS_CELL.search(xml)):
                valueless[int(number[1]) - 1] = cell[1].decode()
    return valueless


def _check_extent(xml: bytes) -> None:
    """calamine makes the whole rectangle, so one stray cell far away would end the process."""
    cells = _FILLED_CELL.findall(xml)
    letters = max({column.upper() for column, _ in cells}, key=lambda c: (len(c), c), default=b"A")
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:8])))
    height = max((int(row[:12]) for row in {row for _, row in cells}), default=0)
    if width * height > MAX_SHEET_CELLS:
        raise LimitError(
            f"A sheet reaches column {letters[:8].decode()} and row {height:,}, which is over "
            f"{MAX_SHEET_CELLS:,} cells. Delete stray cells, or save it as CSV."
        )
