"""Weka's ARFF, dense or sparse, through liac-arff.

@relation shop
@attribute tea {n,y}       nominal, numeric, string or date
@attribute milk {n,y}
@data
y,?                        ? is missing
{1 y}                      sparse: an attribute that is left out has its first value, or 0
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from ufpm_core.errors import InputError
from ufpm_core.formats.containers.objects import cell_text
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.reading import cited
from ufpm_core.formats.table import Sheet, Table

DECLARATION = re.compile(r"^[ \t]*@(?:relation|attribute)[ \t]", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(r"""@attribute\s+('(?:[^'\\]|\\.)*+'|"[^"]*+"|[^\s{]++)\s*(.*)""", re.IGNORECASE)
_COMMENT = re.compile(r"""('(?:[^'\\]|\\.)*+'|"[^"]*+")|%.*""")
_PART_CELLS = 500_000
_FAULTS = {
    "BadNominalValue": "has a value that its @attribute line does not list",
    "BadNumericalValue": "has a word where its @attribute line asks for a number",
    "BadDataFormat": "does not have one value for each @attribute",
    "BadAttributeName": "repeats the name of an attribute",
    "BadAttributeType": "has a type other than numeric, string, date or a list in braces",
}


def sheet_of_arff(text: str, limits: Limits) -> Sheet:
    import arff

    limits.check_document(len(text), "ARFF file")
    lines = list(map(_as_the_library_needs, text.split("\n")))
    numbers = [number for number, line in enumerate(lines, 1) if line and not line.startswith("@")]
    reached = 0

    def followed() -> Iterator[str]:
        nonlocal reached
        for reached, line in enumerate(lines, 1):  # noqa: B007 (an error names it)
            yield line

    tables = []
    try:
        found = arff.load(followed(), return_type=arff.DENSE_GEN)
        names, types = zip(*found["attributes"], strict=True)
        limits.check_counts(len(numbers) * len(names), len(numbers))
        rows = ((reached, list(map(cell_text, row))) for row in found["data"])
        while part := list(islice(rows, _PART_CELLS // len(names) + 1)):
            tables.append(Table.of_rows([row for _, row in part], (line for line, _ in part)))
            limits.report(reached / len(lines))
    except (arff.ArffException, ValueError, IndexError, OverflowError, csv.Error) as error:
        fault = _FAULTS.get(
            type(error).__name__, "does not fit ARFF: @relation, each @attribute, @data, rows"
        )
        raise InputError(f"Line {reached}: {cited(lines[reached - 1])} {fault}. Mend it.") from error
    first, *rest = tables or [Table.of_rows([], ())]
    nominal = tuple(column for column, values in enumerate(types) if isinstance(values, list))
    return Sheet(first, [partial(replace, table) for table in rest], list(names), "Line", nominal)


def _as_the_library_needs(line: str) -> str:
    """Weka also allows tabs, a comment at a line's end, a date, and no space before a brace."""
    line = (_COMMENT.sub(r"\1", line) if "%" in line else line).strip()
    if declared := _ATTRIBUTE.match(line):
        kind = re.sub(r"(?i)^(?:numeric|real|integer)\b.*", "numeric", declared[2])
        return f"@attribute {declared[1]} {re.sub(r'(?i)^date.*', 'string', kind)}"
    return "@relation data" if line[:9].lower() == "@relation" else line
