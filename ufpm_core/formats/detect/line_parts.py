"""What stands round the items of lines in a known format: headings, labels and separators."""

import re
from collections.abc import Callable
from dataclasses import replace

from ufpm_core.formats.detect.lines import entry_style
from ufpm_core.formats.detect.sample import Sample
from ufpm_core.formats.headers import TITLE_WORD, role_of
from ufpm_core.formats.readers import dialect as spelt
from ufpm_core.formats.readers import scanner
from ufpm_core.formats.readers.dialect import BRACED, BRACKET_ENTRY, COLON_ENTRY, NAMED_LABEL, QUOTED, Dialect
from ufpm_core.formats.reading import cited
from ufpm_core.formats.values import count_up

_MOST_HEADINGS = 8
_MINSUP = re.compile(r"\s*min(?:imum)?[ _-]?sup(?:port)?\s*[:=]\s*[\d.,]+ ?%?\s*$", re.IGNORECASE)


def find_dialect(sample: Sample, format: str, chosen: bool, headed: bool) -> Dialect:
    """With `headed`, the first line is known to be a heading."""
    braced = sample.holds(BRACED.match) or 0 < sample.count(COLON_ENTRY.search) <= sample.count(BRACED.match)
    quoted = any(spelt.holds_entries(cell) for line in sample.lines for cell in QUOTED.finditer(line))
    dialect = Dialect(format, entry_style(sample, format), chosen, braced=braced, quoted_cells=quoted)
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
    for pattern in (re.compile(r"[\d\s,;]+$"), NAMED_LABEL, spelt.LABEL_THEN_LIST):
        if sample.mostly(pattern.match) and pattern.match(sample.bare[-1]):
            return pattern.match
    return lambda line: not (re.match(r"\s*(?i:tid\b)|[A-Z]\w* ", line) and TITLE_WORD.search(line))


def _labels(lines: list[str], dialect: Dialect, under_heading: bool) -> tuple[re.Pattern[str], str] | None:
    """The pattern of the lines' labels, and the first of them."""
    certain = dialect.style == scanner.CERTAIN
    worded = spelt.CERTAIN_WORDED_LABEL if certain else spelt.WORDED_LABEL
    patterns = (spelt.CERTAIN_LABEL if certain else spelt.ENTRY_LABEL, worded)
    for pattern in (spelt.BRACE_LABEL,) if dialect.braced else patterns * (dialect.style != scanner.LISTS):
        labels = [spelt.id_of(match[1]) for line in lines if (match := pattern.match("\n" + line))]
        if dialect.braced:
            return (pattern, next(filter(None, labels))) if any(labels) else None
        if len(set(labels)) < max(len(lines), 2 if pattern is worded else 1):
            continue
        # A bare number might be an item, unless the numbers count up. In FIMI's format it always is.
        numbers_are_ids = dialect.format == "native" if certain else under_heading or count_up(labels)
        if numbers_are_ids or not any(map(str.isdecimal, labels)):
            return pattern, labels[0]
    return None
