"""Small files that unpack to far more than a server holds."""

import gzip
import io
import zipfile

import openpyxl


def short_lines(megabytes: int = 490) -> bytes:
    """A gzip of `1 2 3 4 5` lines."""
    return gzip.compress(b"1 2 3 4 5\n" * 100_000) * megabytes


def shared_remark(rows: int = 250_000) -> bytes:
    """A workbook whose rows all hold one shared string of 30,000 characters."""
    book, small, large = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (("id", "item", "probability", "remark"), (1, "tea", 0.5, "x" * 30_000)):
        book.worksheets[0].append(row)
    book.save(small)
    with (
        zipfile.ZipFile(small) as source,
        zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            text = source.read(name).decode()
            if name == "xl/worksheets/sheet1.xml":
                start, end = text.index('<row r="2"'), text.index("</sheetData>")
                row = text[start:end].replace('2"', '{0}"')
                text = text[:start] + "".join(map(row.format, range(2, rows + 2))) + text[end:]
            target.writestr(name, text)
    return large.getvalue()
