"""A workbook's sheet as tab-separated text, as if its cells had been pasted."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from ufpm_core.errors import InputError, LimitError
from ufpm_core.formats.reading import cited

MAX_SHEET_CELLS = 20_000_000
_DAMAGED = (
    "This is a zip file, but not an xlsx workbook that opens. Unzip it, or save it again as xlsx or CSV."
)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\b[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
# Past column R or row 1,099,999. A sheet with no such cell is small enough.
_FAR_CELL = re.compile(rb"""r=["'](?:[S-Zs-z]|[A-Ra-r](?:[A-Za-z]|1[1-9]\d{5}|[2-9]\d{6}|\d{8}))""")
_PIECE_BYTES = 2**22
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
    note = f"Read the sheet {cited(chosen.name)}, which has probabilities. Choose another with --sheet."
    return _tabbed(chosen), (note,) if len(filled) > 1 else ()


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


def _tabbed(sheet: CalamineSheet) -> str:
    spelt = lru_cache(2**16, typed=True)(_spelt)
    margin = [""] * (sheet.start or (0, 0))[1]  # calamine leaves out empty columns, though not rows
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        () if row.count("") == len(row) else [*margin, *map(spelt, row)] for row in sheet.iter_rows()
    )
    return text.getvalue()


def _spelt(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).splitlines())


def _check_archive(content: bytes, limit: int) -> dict[int, str]:
    """Refuse what would not fit in memory. Returns each sheet's first cell that calamine takes for blank."""
    valueless: dict[int, str] = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(_DAMAGED)
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise LimitError(f"The workbook is over {limit // 10**6:,} MB once unpacked. Save it as CSV.")
        for name in archive.namelist():
            number, far = re.search(r"sheet(\d+)\.xml$", name), False
            for xml in _pieces(archive, name):
                far = far or bool(_FAR_CELL.search(xml))
                if number and (b"<f" in xml or b'"e"' in xml) and (cell := _VALUELESS_CELL.search(xml)):
                    valueless.setdefault(int(number[1]) - 1, cell[1].decode())
            if far:
                _check_extent(_pieces(archive, name))
    return valueless


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A member's content, in pieces that overlap by more than a cell."""
    with archive.open(name) as member:
        xml = b""
        while more := member.read(_PIECE_BYTES):
            yield (xml := xml[-10_000:] + more)


def _check_extent(pieces: Iterable[bytes]) -> None:
    """calamine makes the whole rectangle, so one stray cell far away would end the process."""
    columns, height = {b"A"}, 0
    for xml in pieces:
        cells = _FILLED_CELL.findall(xml)
        columns.update(column for column, _ in cells)
        height = max([height, *(int(row[:12]) for row in {row for _, row in cells})])
    letters = max(map(bytes.upper, columns), key=lambda column: (len(column), column))
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:8])))
    if width * height > MAX_SHEET_CELLS:
        raise LimitError(
            f"A sheet reaches column {letters[:8].decode()} and row {height:,}, which is over "
            f"{MAX_SHEET_CELLS:,} cells. Delete stray cells, or save it as CSV."
        )
