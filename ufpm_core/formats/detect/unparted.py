"""Lines with no separator between cells: lists, a name each, or items parted by spaces."""

from itertools import count

from ufpm_core.formats.containers.delimited import SPACES
from ufpm_core.formats.detect.sample import Sample
from ufpm_core.formats.detect.tables import detect_table
from ufpm_core.formats.readers.dialect import NAMED_LABEL
from ufpm_core.formats.readers.lists import PYTHON_LIST, are_names, words_seldom_recur
from ufpm_core.formats.reading import Choices
from ufpm_core.formats.table import Sheet, Table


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
