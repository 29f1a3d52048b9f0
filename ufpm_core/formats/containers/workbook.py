"""A workbook's sheet as tab-separated text, as if its cells had been pasted."""

import csv
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from ufpm_core.errors import InputError, LimitError, Option
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.reading import SheetQuestion, cited

MAX_SHEET_CELLS = 20_000_000
_DAMAGED = (
    "This is a zip file, but not an xlsx workbook that opens. Unzip it, or save it again as xlsx or CSV."
)
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\b[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
# Past column R or row 1,099,999. A sheet with no such cell is small enough.
_FAR_CELL = re.compile(rb"""r=["'](?:[S-Zs-z]|[A-Ra-r](?:[A-Za-z]|1[1-9]\d{5}|[2-9]\d{6}|\d{8}))""")
_VALUE = re.compile(rb"</(?:\w+:)?(?:v|is|f)>")
_SHARED_STRING_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si\s*/>")
_SHARED_CELL = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>\s*(\d{1,9})""")
# calamine takes a formula that was saved without its value for a blank.
_VALUELESS_CELL = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_PIECE_BYTES = 2**22


# Its text, any notes, and the names of the sheets, of which the one that was read is the first.
SheetText = tuple[str, tuple[str, ...], tuple[str, ...]]


def sheet_text(content: bytes, sheet: str | None, limits: Limits) -> SheetText:
    """The chosen sheet, or else the visible one that has the data."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _read(archive, content, sheet, limits)
    except InputError:
        raise
    except (*_DAMAGE, OSError, EOFError, RuntimeError, ValueError, LookupError) as error:
        raise InputError(_DAMAGED) from error


def _read(archive: zipfile.ZipFile, content: bytes, sheet: str | None, limits: Limits) -> SheetText:
    # Half of a workbook's XML, or more, is markup.
    limits.check_size(sum(member.file_size for member in archive.infolist()) // 2)
    members, lengths = _sheet_members(archive), _shared_lengths(archive, limits)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    if sheet is not None and sheet not in members:
        raise InputError(f"There is no sheet {cited(sheet)}. Choose from {', '.join(map(cited, members))}.")

    def load(name: str) -> CalamineSheet:
        _check_sheet(archive, members[name], lengths, limits)
        return book.get_sheet_by_name(name, load_merged_cells=False)

    visible = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
    filled = [name for name in visible if any(map(_VALUE.search, _pieces(archive, members[name])))]
    likely = (
        [sheet] if sheet else filled if len(filled) < 2 else [n for n in filled if _has_fractions(load(n))]
    )
    if not likely and not filled:
        return "", (), ()
    if len(likely) != 1:
        names = ", ".join(map(cited, filled))
        error = SheetQuestion(
            f"The data could be on any of the sheets {names}. Choose one with ", Option("sheet"), "."
        )
        error.sheets = tuple(filled)
        raise error
    (chosen,) = likely
    for xml in _pieces(archive, members[chosen]):
        if b"<f" in xml and (cell := _VALUELESS_CELL.search(xml)):
            raise _no_value(cell[1].decode(), "a formula with no saved value")
    note = f"Read the sheet {cited(chosen)}, the only one with probabilities."
    notes = (note,) if len(filled) > 1 and not sheet else ()
    return _tabbed(load(chosen)), notes, tuple(dict.fromkeys([chosen, *filled]))


def _no_value(cell: str, held: str) -> InputError:
    return InputError(f"Cell {cell} holds {held}. Mend it, and save the workbook from a spreadsheet program.")


def _has_fractions(sheet: CalamineSheet) -> bool:
    return any(isinstance(cell, float) and 0 < cell < 1 for row in sheet.to_python(nrows=100) for cell in row)


def _tabbed(sheet: CalamineSheet) -> str:
    if not sheet.height:
        return ""
    spelt = lru_cache(2**16, typed=True)(_spelt)
    margin = [""] * (sheet.start or (0, 0))[1]  # calamine leaves out empty columns, though not rows
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    rows: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        if CellError in map(type, row):
            column, error = next(pair for pair in enumerate(row) if isinstance(pair[1], CellError))
            raise _no_value(f"{_letters(len(margin) + column)}{number}", f"the error {error.value}")
        writer.writerow(() if row.count("") == len(row) else [*margin, *map(spelt, row)])
    return text.getvalue()


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _spelt(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).splitlines())


def _sheet_members(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each tab's file in the archive. The number in a file's name says nothing of its tab."""

    def elements(member: str, tag: str) -> list[dict[str, str]]:
        with archive.open(member) as file:
            found = ElementTree.fromstring(file.read(_PIECE_BYTES)).iterfind(f".//{{*}}{tag}")
        return [{key.rpartition("}")[2]: value for key, value in each.items()} for each in found]

    targets = {link["Id"]: link["Target"] for link in elements("xl/_rels/workbook.xml.rels", "Relationship")}
    return {
        sheet["name"]: posixpath.normpath(posixpath.join("/xl", targets[sheet["id"]]))[1:]
        for sheet in elements("xl/workbook.xml", "sheet")
    }


def _shared_lengths(archive: zipfile.ZipFile, limits: Limits) -> NDArray[np.int64]:
    """The size of each shared string, or a little more."""
    name = next((name for name in archive.namelist() if name.lower() == "xl/sharedstrings.xml"), None)
    xml = archive.read(name) if name else b""
    limits.check_counts(xml.count(b"si"))
    ends = np.fromiter((end.end() for end in _SHARED_STRING_END.finditer(xml)), np.int64)
    return np.diff(ends, prepend=max(xml.find(b"<si"), 0), append=len(xml))


def _check_sheet(archive: zipfile.ZipFile, member: str, lengths: NDArray[np.int64], limits: Limits) -> None:
    """calamine makes the whole rectangle, and copies a shared string into each cell that uses it."""
    far, shared = False, 0
    for xml in _pieces(archive, member):
        far = far or bool(_FAR_CELL.search(xml))
        shared += xml.count(b't="s"') + xml.count(b"t='s'")
    if far:
        _check_extent(_pieces(archive, member))
    if shared * int(lengths.max()) > limits.size:
        size = 0
        for xml in _pieces(archive, member):
            size += int(lengths.take(list(map(int, _SHARED_CELL.findall(xml))), mode="clip").sum())
            limits.check_size(size)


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
