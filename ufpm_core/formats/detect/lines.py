"""Tell whether text has a transaction on each line, and how it is spelt: its style, headings and labels."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from ufpm_core.formats.detect.cells import count_up
from ufpm_core.formats.detect.sample import Sample
from ufpm_core.formats.headers import TITLE_WORD, role_of
from ufpm_core.formats.readers import dialect as spelt
from ufpm_core.formats.readers import scanner
from ufpm_core.formats.readers.dialect import BRACED, BRACKET_ENTRY, COLON_ENTRY, NAMED_LABEL, QUOTED, Dialect
from ufpm_core.formats.reading import Layout, cited
from ufpm_core.formats.values import is_fraction, is_number, number_of

_MOST_HEADINGS = 8
_MINSUP = re.compile(r"\s*min(?:imum)?[ _-]?sup(?:port)?\s*[:=]\s*[\d.,]+ ?%?\s*$", re.IGNORECASE)
_PAMI_LISTS = re.compile(r"([^:]+):(?:([\d.e-]+):)?([\d.,e+\s-]+)", re.IGNORECASE)
# A label and then a space, where a table would have a separator: "T1 a, b" or "2. a, b".
_LABEL_THEN_LIST = re.compile(rf"(?i) *\(?({spelt.LABEL_WORD})?({spelt.LABEL_NUMBER})([:.)]| )? +[^\s,;|]")


def line_format(sample: Sample) -> str | None:
    """Native, SPMF or PAMI, if the lines bear the marks of one outside the cells of a table."""
    if _is_pami_lists(sample):
        return "pami"
    if _has_marks_in_cells(sample):
        return None
    if sample.holds(BRACKET_ENTRY.search) and sample.count(BRACKET_ENTRY.search) > sample.count(
        COLON_ENTRY.search
    ):
        return "pami" if sample.count(re.compile(r"\)\t\S").search) else "spmf"
    has_entries = sample.holds(COLON_ENTRY.search) or sample.mostly(_all_cells_have_colons)
    return "native" if has_entries or sample.holds(BRACED.match) or _has_labelled_lists(sample) else None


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
    if (
        len(rows) < 2
        or len(set(map(len, rows))) > 1
        or any(c.count("{") != c.count("}") for r in rows for c in r)
    ):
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
    labels = [match for line in sample.bare if (match := _LABEL_THEN_LIST.match(line))]
    if not sample.throughout(_LABEL_THEN_LIST.match) or len({label[2] for label in labels}) < len(labels):
        return False
    if all(label[3] and label[3] != " " for label in labels):
        return True
    marked = all(label[1] or label[3] for label in labels) or count_up([label[2] for label in labels])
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


def find_dialect(sample: Sample, format: str, chosen: bool, headed: bool) -> Dialect:
    """With `headed`, the first line is known to be a heading."""
    braced = sample.holds(BRACED.match) or 0 < sample.count(COLON_ENTRY.search) <= sample.count(BRACED.match)
    quoted = any(spelt.holds_entries(cell) for line in sample.lines for cell in QUOTED.finditer(line))
    dialect = Dialect(format, _style(sample, format), chosen, braced=braced, quoted_cells=quoted)
    headings = max(_count_headings(sample, dialect), headed and len(sample.lines) > 1)
    notes = [f"Skipped the heading {cited(line)}." for line in sample.lines[:headings]]
    lines = [dialect.tidy(line) for line in sample.lines[headings:]]
    if labels := _labels(lines, dialect, under_heading=headings > 0):
        dialect = replace(dialect, label=labels[0])
        notes.append(f"Took the label that starts each line, such as {cited(labels[1])}, as its id.")
    separators = _separators([QUOTED.sub("q", dialect.tidy(line)) for line in lines], dialect.style)
    return replace(
        dialect, separators=separators, start=sample.offsets[headings] if headings else 0, notes=tuple(notes)
    )


def _style(sample: Sample, format: str) -> int:
    colons, brackets = sample.count(COLON_ENTRY.search), sample.count(BRACKET_ENTRY.search)
    if format == "pami":
        return scanner.BRACKETS if brackets > colons and not _is_pami_lists(sample) else scanner.LISTS
    if format != "native":
        return (
            scanner.BRACKETS
            if format == "spmf" and sample.count(lambda line: "(" in line)
            else scanner.CERTAIN
        )
    # {a, b} and "t1: a b" are certain.
    listed = (
        _has_labelled_lists(sample)
        or sample.mostly(NAMED_LABEL.match)
        or sample.count(re.compile(r"\{[^:{}]+\}").search)
    )
    inner = [line.rpartition("{")[2] if "{" in line else line.partition(":")[2] for line in sample.bare]
    listed = listed and not sample.mostly(re.compile(r" *\d+: *\d+ *$").match)  # 1:44 is a bad entry
    return scanner.CERTAIN if listed and not colons and not any(":" in s for s in inner) else scanner.COLONS


def _separators(lines: list[str], style: int) -> str:
    """Spaces part the items of a list unless something else does."""
    if style == scanner.LISTS:
        values = [line.rpartition(":")[2].strip() for line in lines]
        if any("\t" in line.strip() for line in lines):
            return "\t"
        if any(
            0 < value.count(",") == line.count(",") / 2 for value, line in zip(values, lines, strict=True)
        ):
            return "\t,"
        return "\t " if any(" " in value for value in values) else "\t"
    if style == scanner.CERTAIN and not any(re.search("[,;]", line.strip(",; \t")) for line in lines):
        return ",;\t "
    return ",;\t"


def _count_headings(sample: Sample, dialect: Dialect) -> int:
    """How many lines of the sample stand above the data. A bad first line is not one of them."""
    is_data = _data_test(sample, dialect)
    settings = [dialect.style != scanner.LISTS and _MINSUP.match(line) for line in sample.bare]
    above = next((i for i, line in enumerate(sample.bare) if is_data(line) and not settings[i]), 0)
    items = set(re.findall(r"\w+", " ".join(sample.lines[above:]))) if above else set()
    for index, line in enumerate(sample.bare[:above] if above <= _MOST_HEADINGS else ()):
        words = re.findall(r"\w+" if dialect.style == scanner.CERTAIN else r"[^\W\d]+", line)
        titled = TITLE_WORD.search(line) or settings[index] or (words and role_of(words[0]) == "id")
        prose = any(len(word) > 2 or not word.isascii() for word in words) and items.isdisjoint(words)
        if not titled and (not prose or re.search(r":|\w\(|\b0[.,]\d", line)):
            return index
    return above if above <= _MOST_HEADINGS else 0


def _data_test(sample: Sample, dialect: Dialect) -> Callable[[str], object]:
    if dialect.style != scanner.CERTAIN:
        entry = BRACKET_ENTRY if dialect.style == scanner.BRACKETS else COLON_ENTRY
        return lambda line: entry.search(line) or re.search(r"\{\s*\\?\}|:[\d.]+:[01]?[.,]?\d", line)
    if dialect.braced:
        return lambda line: "{" in line
    for pattern in (re.compile(r"[\d\s,;]+$"), NAMED_LABEL, _LABEL_THEN_LIST):
        if sample.mostly(pattern.match) and pattern.match(sample.bare[-1]):
            return pattern.match
    return lambda line: not (re.match(r"\s*(?i:tid\b)|[A-Z]\w* ", line) and TITLE_WORD.search(line))


def _labels(lines: list[str], dialect: Dialect, under_heading: bool) -> tuple[re.Pattern[str], str] | None:
    """The pattern of the lines' labels, and the first of them."""
    certain = dialect.style == scanner.CERTAIN
    patterns = (
        (spelt.CERTAIN_LABEL, spelt.CERTAIN_WORDED_LABEL)
        if certain
        else (spelt.ENTRY_LABEL, spelt.WORDED_LABEL)
    )
    for pattern in (
        (spelt.BRACE_LABEL,) if dialect.braced else () if dialect.style == scanner.LISTS else patterns
    ):
        labels = [spelt.id_of(match[1]) for line in lines if (match := pattern.match("\n" + line))]
        if dialect.braced:
            return (pattern, next(filter(None, labels))) if any(labels) else None
        if len(set(labels)) < max(len(lines), 2 if pattern is patterns[1] else 1):
            continue
        # A bare number might be an item, unless the numbers count up. In FIMI's format it always is.
        numbers_are_ids = dialect.format == "native" if certain else under_heading or count_up(labels)
        if numbers_are_ids or not any(map(str.isdecimal, labels)):
            return pattern, labels[0]
    return None
