"""Small files that unpack to far more than a server holds."""

import gzip
import io
import zipfile

import openpyxl

_XML = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def short_lines(megabytes: int = 490) -> bytes:
    """A gzip of `1 2 3 4 5` lines."""
    return gzip.compress(b"1 2 3 4 5\n" * 100_000) * megabytes


def shared_remark(rows: int = 250_000) -> bytes:
    """A workbook whose rows all refer to one shared string of 30,000 characters, as Excel would write it."""
    book, small, large = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.save(small)
    strings = "".join(f"<si><t>{text}</t></si>" for text in ("tea", "remark", "x" * 30_000))
    cells = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
    cells += '<row><c><v>0.5</v></c><c t="s"><v>2</v></c></row>' * rows
    parts = {
        "xl/sharedStrings.xml": f'<sst xmlns="{_XML}">{strings}</sst>',
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{_XML}"><sheetData>{cells}</sheetData></worksheet>',
    }
    with zipfile.ZipFile(small) as source, zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED) as target:
        for name in {*source.namelist(), *parts}:
            target.writestr(name, parts.get(name) or source.read(name))
    return large.getvalue()
