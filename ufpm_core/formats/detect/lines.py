"""Tell from its first lines whether text is a table, or which format of lines it has."""

import math
import re
from itertools import count

from ufpm_core.formats.containers.delimited import SPACES
from ufpm_core.formats.detect.sample import Sample
from ufpm_core.formats.detect.tables import detect_table
from ufpm_core.formats.headers import role_of
from ufpm_core.formats.readers import dialect as spelt
from ufpm_core.formats.readers import scanner
from ufpm_core.formats.readers.dialect import BRACED, BRACKET_ENTRY, COLON_ENTRY, NAMED_LABEL
from ufpm_core.formats.readers.lists import PYTHON_LIST, are_names, words_seldom_recur
from ufpm_core.formats.reading import Choices, Layout
from ufpm_core.formats.table import Sheet, Table
from ufpm_core.formats.values import count_up, is_fraction, is_number, number_of

_PAMI_LISTS = re.compile(r"([^:]+):(?:([\d.e-]+):)?([\d.,e+\s-]+)", re.IGNORECASE)


def line_format(sample: Sample) -> str | None:
    """Native, SPMF or PAMI, if the lines bear the marks of one outside the cells of a table."""
    if _is_pami_lists(sample):
        return "pami"
    if _has_marks_in_cells(sample):
        return None
    if sample.holds(BRACKET_ENTRY.search) and _has_more_brackets(sample):
        return "pami" if sample.count(re.compile(r"\)\t\S").search) else "spmf"
    has_entries = sample.holds(COLON_ENTRY.search) or sample.mostly(_all_cells_have_colons)
    return "native" if has_entries or sample.holds(BRACED.match) or _has_labelled_lists(sample) else None


def _has_more_brackets(sample: Sample) -> bool:
    return sample.count(BRACKET_ENTRY.search) > sample.count(COLON_ENTRY.search)


def has_table_header(sample: Sample) -> bool:
    """The header of a long or wide table as we write them. Items' names may then hold anything."""
    header, *rows = sample.rows(sample.separator or ",")
    if {"id", "item", "probability"} <= set(map(role_of, header[:20])):
        return True
    is_wide = all(len(row) == len(header) and all(map(is_number, filter(None, row[1:]))) for row in rows)
    return role_of(header[0]) == "id" and len(header) > 1 and bool(rows) and is_wide


def _has_marks_in_cells(sample: Sample) -> bool:
    """Rows of one width, with more columns free of colons and brackets than a label would give."""
    first, *_ = rows = sample.rows(sample.separator or "\t")
    rows = rows[-5:]
    cuts_braces = any(cell.count("{") != cell.count("}") for row in rows for cell in row)
    if len(rows) < 2 or len(set(map(len, rows))) > 1 or cuts_braces:
        return False
    columns = ["\n".join(column) for column in zip(*rows, strict=True) if any(column)]
    free = sum(not re.search(r"[:({]", column) for column in columns)
    has_entries = any(COLON_ENTRY.search(column) or BRACKET_ENTRY.search(column) for column in columns)
    has_sets = not has_entries and any("{" in column for column in columns)
    is_headed = len(first) == len(rows[-1]) and not re.search(r"[:({]", "".join(first))
    has_facts = has_entries and is_headed and not spelt.CERTAIN_LABEL.fullmatch("\n" + rows[-1][0])
    return len(columns) > free >= (1 if has_sets or has_facts else 2)


def counted_layout(sample: Sample, chosen: bool) -> Layout | None:
    """Rows of an id, a size and that many pairs; or, under the number of rows, that many items."""
    rows = [line.split() for line in sample.lines]
    top = int(len(rows[0]) == 1 and rows[0][0].isdecimal())
    sized = [row for row in rows[top:] if len(row) > 1 and row[1].isdecimal() and len(row[1]) < 9]
    pairs, items = (sum(len(row) == 2 + step * int(row[1]) for row in sized) for step in (2, 1))
    has_fractions = any(is_fraction(cell) for row in sized for cell in row[3::2])
    is_listed = top and count_up([row[0] for row in sized])
    if chosen or (2 * max(pairs, items * top) > len(rows) - top and (has_fractions or is_listed)):
        return Layout("counted", top, ids=(0,), probability=3 if has_fractions or pairs >= items else None)
    return None


def _has_labelled_lists(sample: Sample) -> bool:
    """Certain items after a label, as in textbooks. "2 eggs" is a name, unless the numbers count up."""
    if sample.mostly(lambda line: (label := NAMED_LABEL.match(line)) and line[label.end() :].startswith(":")):
        return True
    if sample.separator not in (None, ",", ";"):
        return False
    if sample.throughout(lambda line: spelt.CERTAIN_WORDED_LABEL.match("\n" + line)):
        return True
    labels = [match for line in sample.bare if (match := spelt.LABEL_THEN_LIST.match(line))]
    numbers = [label[2] for label in labels]
    if not sample.throughout(spelt.LABEL_THEN_LIST.match) or len(set(numbers)) < len(numbers):
        return False
    if all(label[3] and label[3] != " " for label in labels):
        return True
    marked = all(label[1] or label[3] for label in labels) or count_up(numbers)
    # A comma between digits may be the decimal comma of a table parted by spaces.
    listed = sample.count(re.compile(r"[,;](?!\d)|\D[,;]").search)
    return bool(listed) and (marked or len(labels) > 3 or len(labels) < len(sample.lines))


def _is_pami_lists(sample: Sample) -> bool:
    """Whether some line can only be `a b:0.9 0.4` or `a:0.9:0.9`, and most lines agree. A time does not."""
    agreeing, is_sure = 0, False
    for match in filter(None, (_PAMI_LISTS.fullmatch(line.strip()) for line in sample.bare)):
        has_commas = match[1].count(",") == match[3].count(",") > 0 and bool(match[2] or "." in match[3])
        values = [number_of(value) for value in match[3].split("," if has_commas else None)]
        is_total = bool(match[2]) and math.isclose(number_of(match[2]), sum(values))
        agreeing += is_total or (not re.match(r"\d\d", match[3]) and max(values, default=0) <= 1)
        is_sure |= is_total or has_commas or (len(values) > 1 and len(match[1].split()) > 1)
    return is_sure and 2 * agreeing >= len(sample.lines)


def _all_cells_have_colons(line: str) -> bool:
    return all(":" in cell for cell in re.split(r"[,;\t|]", line.strip(",;\t| ")))


def entry_style(sample: Sample, format: str) -> int:
    """How the lines spell an entry, as one of the scanner's styles."""
    if format == "pami":
        return scanner.BRACKETS if _has_more_brackets(sample) else scanner.LISTS
    if format != "native":
        return scanner.BRACKETS if format == "spmf" and "(" in "".join(sample.bare) else scanner.CERTAIN
    # {a, b} and "t1: a b" are certain.
    is_labelled = _has_labelled_lists(sample) or sample.mostly(NAMED_LABEL.match)
    is_listed = is_labelled or sample.count(re.compile(r"\{[^:{}]+\}").search)
    inner = [line.rpartition("{")[2] if "{" in line else line.partition(":")[2] for line in sample.bare]
    has_entries = sample.count(COLON_ENTRY.search) or any(":" in text for text in inner)
    are_bad_entries = sample.mostly(re.compile(r" *\d+: *\d+ *$").match)  # such as 1:44
    return scanner.CERTAIN if is_listed and not (has_entries or are_bad_entries) else scanner.COLONS


def is_python_lists(sample: Sample) -> bool:
    """A list on each line, perhaps under a header, as Python prints them and pandas writes one column."""
    return len(sample.lines) > 1 and all(map(PYTHON_LIST.match, sample.lines[1:]))


def separator_below(text: str, sample: Sample) -> str | None:
    """Where the first baskets have one item each, only later lines show what parts the items."""
    are_phrases = are_names(sample.lines)
    if sample.count(lambda line: " " in line.strip()) and not are_phrases:
        return None
    for at in sorted(text.find(mark, sample.offsets[-1]) for mark in ",;\t"):
        below = Sample.of(text, text.rfind("\n", 0, at) + 1) if at > 0 else sample
        if below.separator:
            return below.separator
    return "\t" if are_phrases else None


def is_one_column(sample: Sample, choices: Choices) -> bool:
    """Without a separator, chosen baskets have one name each, unless the words recur in other company."""
    if choices.columns or choices.format != "baskets":
        return choices.items_column in (1, "1", sample.lines[0].strip())
    return words_seldom_recur(sample.lines) and choices.header is None


def is_fimi(sample: Sample) -> bool:
    """Whether words parted by spaces are items and nothing else, which the scanner reads fastest."""
    rows = sample.rows(SPACES)
    verdict = detect_table(Sheet(Table.of_rows(rows, count(1))), Choices())
    layout = verdict.layouts[0]
    labelled = not layout.ids or NAMED_LABEL.fullmatch(rows[-1][0])
    plain = layout.format == "baskets" and not (layout.header or layout.ignored or layout.items is not None)
    return not verdict.doubt and plain and bool(labelled)
