"""Tell from a table's first rows whether it is wide, long or baskets, and what each column holds."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ufpm_core.errors import InputError
from ufpm_core.formats.headers import (
    LIST_WORDS,
    REMARK_WORDS,
    ROLES,
    SURE_ID_WORDS,
    has_title_words,
    header_word,
    role_of,
)
from ufpm_core.formats.reading import NO_COLUMN, Choices, cited
from ufpm_core.formats.sniffing import NAMED_LABEL, ambiguous_bits, count_up
from ufpm_core.formats.values import (
    MISSING_WORDS,
    TICK_PAIRS,
    is_fraction,
    is_number,
    is_probability,
    number_of,
    wide_value,
)

Rows = Sequence[Sequence[str]]
_MOST_TITLES = 12
_INDEX = re.compile(r"|#|Unnamed: \d+(\.\d+)?")
_NUMBERED_ITEM = re.compile(r"(item|product|column|col|v)s?[ _]?\d*", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    format: str
    top: int  # the rows above the data, header included
    header: Sequence[str] = ()
    ids: Sequence[int] = ()
    roles: dict[str, int] = field(default_factory=dict)  # of a long table
    lists: bool = False  # each basket is one cell

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""


def find_layout(rows: Rows, choices: Choices, known_header: bool = False) -> Layout:
    """With `known_header`, the first row is the header and nothing stands above it."""
    tops = range(1 if known_header else min(len(rows), _MOST_TITLES))
    format = choices.format or ("long" if {"item", "probability"} & set(choices.columns) else None)
    if format in (None, "baskets") and (layout := _lists(rows, tops)):
        return layout
    if format in (None, "long"):
        for top in tops:
            if layout := _long_by_header(rows, top, choices, sure=format == "long"):
                return layout
    start = 1 if known_header else _first_row_of_values(rows)
    if format in (None, "long") and (layout := _long_by_shape(rows, choices, known_header, format == "long")):
        return layout
    if format == "wide" or (format is None and _is_wide(rows, start, known_header)):
        return _wide(rows, start, choices)
    return _baskets(rows, choices, known_header)


def column_of(rows: Rows, column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row) and row[column]]


def _chosen_column(header: Sequence[str], given: str, width: int) -> int | None:
    for spell in (str, str.casefold):
        if spell(given.strip()) in (spelt := list(map(spell, header))):
            return spelt.index(spell(given.strip()))
    return int(given) - 1 if given.isdecimal() and len(given) < 9 and 0 < int(given) <= width else None


def _chosen_columns(header: Sequence[str], choices: Choices, width: int) -> dict[str, int]:
    chosen = {}
    for role, given in choices.columns.items():
        column = _chosen_column(header, given, width)
        if column is not None:
            chosen[role] = column
        elif given.casefold() != NO_COLUMN:
            known = f"one of {', '.join(map(cited, header[:12]))}, or " if header else ""
            raise InputError(f"There is no column {cited(given)}. Give {known}a number from 1 to {width}.")
    if len(set(chosen.values())) < len(chosen):
        raise InputError("The id, item and probability columns must be different columns.")
    return chosen


def _lists(rows: Rows, tops: range) -> Layout | None:
    """An id, and a cell such as "a, b, c"."""
    for top in tops:
        row, body = rows[top], rows[top + 1 :]
        commas = any("," in cell and not is_number(cell) for cell in column_of(rows[top:], 1))
        headed = len(row) == 2 and role_of(row[0]) == "id"
        headed = headed and (header_word(row[1]) in LIST_WORDS or (commas and not role_of(row[1])))
        if not headed:
            body = rows[top:]
        ids = column_of(body, 0)
        labelled = headed or all(map(NAMED_LABEL.fullmatch, ids)) or (commas and all(map(_is_label, ids)))
        if top and not headed and not _is_title(rows[top - 1]):
            continue
        cells = column_of(body, 1)
        listed = any(re.search("[,; ]", cell) and not is_probability(cell) for cell in cells)
        if labelled and listed and len(set(ids)) == len(body) and max(map(len, body)) == 2:
            return Layout("baskets", top + headed, row if headed else (), [0], lists=True)
    return None


def _long_by_header(rows: Rows, top: int, choices: Choices, sure: bool) -> Layout | None:
    header, body = rows[top], rows[top + 1 :]
    width = max(map(len, rows[top:]))
    named = [given for given in choices.columns.values() if not given.isdecimal() and given != NO_COLUMN]
    if any(_chosen_column(header, given, 0) is None for given in named):
        return None
    roles = _chosen_columns(header, choices, width)
    words = [header_word(cell) for cell in header]
    recognised = bool(named)
    for role, spellings in ROLES.items():
        found = [column for spelling in spellings for column, word in enumerate(words) if word == spelling]
        found = [column for column in found if column not in roles.values()]
        if found and role not in choices.columns:
            rivals = [c for c in found[1:] if role == "probability" or words[c] == words[found[0]]]
            if rivals and "item" in roles and _has_names(body, roles["item"]):
                both = f"{cited(header[found[0]])} and {cited(header[rivals[0]])}"
                raise InputError(f"Both {both} could be the {role} column. Choose with --{role}-column.")
            roles[role], recognised = found[0], True
    spare = [
        column for column, cell in enumerate(header) if column not in roles.values() and not _is_index(cell)
    ]
    meaningful = [column for column in spare if words[column] not in REMARK_WORDS]
    if set(roles) == {"probability"} and len(meaningful) == 2 and _repeated(column_of(body, meaningful[0])):
        roles["id"], roles["item"] = meaningful
        spare = [column for column in spare if column not in meaningful]
    if len(roles) == 2 and len(spare) == 1 and "probability" in roles:
        # Under tid,colour,p the one spare column must be the item, if it holds names.
        roles.setdefault("item" if "id" in roles else "id", spare.pop())
    ids = column_of(body, roles["id"]) if "id" in roles else []
    if set(roles) == {"id", "probability"} and not spare and _repeated(ids):
        raise InputError("This long table has ids and probabilities, but no column of items. Add one.")
    if not recognised or "item" not in roles or len(roles) < 2:
        return None
    if not sure and not _has_names(body, roles["item"]) and words[roles["item"]] not in ROLES["item"]:
        return None
    if "id" not in roles:
        raise InputError("A long table needs a column of transaction ids. Name it with --id-column.")
    if "probability" not in roles and "probability" not in choices.columns:
        if len(header) == 2 < width and len(set(column_of(body, 0))) == len(body):
            return Layout("baskets", top + 1, header, [roles["id"]])
        _refuse_unnamed_probabilities(header, body, spare)
    return Layout("long", top + 1, header, roles=roles)


def _repeated(cells: list[str]) -> str | None:
    return next((cell for cell, times in Counter(cells).items() if times > 1), None)


def _has_names(body: Rows, column: int) -> bool:
    return not all(map(is_probability, column_of(body, column)))


def _refuse_unnamed_probabilities(header: Sequence[str], body: Rows, spare: list[int]) -> None:
    for column in spare:
        cells = column_of(body, column)
        if any(map(is_fraction, cells)) and 2 * sum(map(is_probability, cells)) > len(cells):
            raise InputError(
                f"The column {cited(header[column])} may hold probabilities. If so, name it with "
                f"--probability-column; if the items are certain, use --probability-column {NO_COLUMN}."
            )


def _long_by_shape(rows: Rows, choices: Choices, known_header: bool, sure: bool) -> Layout | None:
    """id, item and probability in that order, under other words or none."""
    width = max(map(len, rows))
    top = next(index for index, row in enumerate(rows) if len(row) == width)
    skip = int(known_header and not rows[0][0])
    first, body = rows[top], rows[top + 1 :]
    if sure:
        in_order = dict(zip(ROLES, range(skip, width), strict=False))
        roles = {role: column for role, column in in_order.items() if role not in choices.columns}
        roles |= _chosen_columns(first, choices, width)
        if len({"id", "item"} & set(roles)) < 2 or len(set(roles.values())) < len(roles):
            raise InputError(
                "Name the long table's columns: --id-column, --item-column, --probability-column."
            )
        # The header is the row that has a word where the others have numbers.
        numeric = [c for c in roles.values() if body and all(map(is_number, column_of(body, c)))]
        headed = known_header or any(not is_number(first[c]) for c in numeric)
        headed = headed or any(given in first and not given.isdecimal() for given in choices.columns.values())
        return Layout("long", top + headed, first if headed else (), roles=roles)
    headed = known_header or not (is_probability(first[-1]) or _is_label(first[0]))
    data = body if headed else rows[top:]
    ids, names, values = (column_of(data, skip + column) for column in range(3))
    repeated = _repeated(ids)
    worded = bool(names) and not any(
        is_number(name) or (is_probability(name) and name != "x") for name in names
    )
    shares = any(map(is_fraction, values)) or (repeated and headed and "%" in first[-1])
    if width - skip == 3 and shares and not any(map(is_fraction, ids + names)):
        numbered = repeated and not all(map(is_probability, ids)) and not all(map(is_probability, names))
        if (worded and (len(names) > 1 or not headed)) or numbered:
            return Layout(
                "long",
                top + headed,
                first if headed else (),
                roles={r: skip + c for c, r in enumerate(ROLES)},
            )
    labels = all(map(_is_label, ids))
    if width - skip in (2, 3) and repeated and labels and worded and all(map(is_probability, values)):
        raise InputError(
            f"Rows such as {cited(','.join(data[0]))} can be read two ways: as a transaction's id and "
            "an item (--input-format long), or as baskets (--input-format baskets). "
            "Choose one, or add the header tid,item."
        )
    return None


def _is_label(cell: str) -> bool:
    return cell.isdigit() or bool(NAMED_LABEL.fullmatch(cell))


def _is_index(cell: str) -> bool:
    return bool(_INDEX.fullmatch(cell))


def _first_row_of_values(rows: Rows) -> int:
    """Where a wide table's values would start. Its header may hold the names 0 and 1."""
    for index, row in enumerate(rows):
        names = [cell for cell in row if cell]
        counting = names in ([str(n + base) for n in range(len(names))] for base in (0, 1))
        distinct = len(set(names)) == len(names) and not all(map(is_probability, row[1:] or row))
        header_like = role_of(row[0]) == "id" or (counting and not row[0]) or distinct or row == ["0", "1"]
        header_like = header_like and not any(len(above) >= len(row) for above in rows[:index])
        if any(map(is_fraction, row)) and role_of(row[0]) != "id":
            return index
        if not header_like and any(is_probability(cell) for cell in row[1:] or row):
            return index
    return len(rows)


def _header_row(rows: Rows, start: int) -> int:
    """The first of the longest rows above the values, passing over titles."""
    above = rows[: min(start, _MOST_TITLES)]
    longest = [index for index, row in enumerate(above) if len(row) == max(map(len, above))]
    untitled = [index for index in longest if role_of(rows[index][0]) or not has_title_words(rows[index][0])]
    return untitled[0] if untitled else longest[-1]


def _is_wide(rows: Rows, start: int, known_header: bool) -> bool:
    everything = [cell for row in rows for cell in row if cell]
    if not known_header and set(everything) <= {"0", "1"}:
        raise ambiguous_bits(",".join(rows[0]), "baskets")
    if start == 0:
        if 2 * sum(map(is_probability, everything)) > len(everything) and any(map(is_fraction, everything)):
            raise InputError(
                f"The first row, {cited(','.join(rows[0]))}, holds probabilities, but no header names "
                "the items. Add one, or number the columns with --input-format wide."
            )
        return False
    top = _header_row(rows, start)
    header, body = rows[top], rows[top + 1 :]
    with_id = len(header) > 1 and (_is_index(header[0]) or role_of(header[0]) == "id")
    cells = [cell for row in body for cell in row[with_id or len(header) > 2 :] if cell]
    if not cells:
        return with_id or start < len(rows)
    if _are_ticks(header, body, with_id):
        return True
    if any(map(is_fraction, cells + column_of(body, 0))):
        return 3 * sum(map(is_number, cells)) >= len(cells) or start - top == 1
    if all(map(is_number, header[with_id:])) and not with_id:
        if set(cells) <= {"0", "1"} and max(map(len, body)) <= len(header) and len(cells) > len(body):
            raise ambiguous_bits(",".join(body[0]), "baskets")
        return all(is_probability(cell) and not is_number(cell) for cell in cells)
    if all(_NUMBERED_ITEM.fullmatch(cell) for cell in header[with_id:]) or _is_title(header):
        return all(map(is_probability, cells))
    if any(cell and cell in header and not is_number(cell) for row in body for cell in row) and not with_id:
        return False
    # An x may be a tick, but it is more often an item.
    values = [cell for cell in cells if is_number(cell) or (is_probability(cell) and cell.casefold() != "x")]
    ticks = all(map(is_probability, cells)) and any(not all(row) or row.count("x") > 1 for row in body)
    return 2 * len(values) >= len(cells) or ticks or (with_id and all(map(is_probability, cells)))


def _are_ticks(header: Sequence[str], body: Rows, with_id: bool) -> bool:
    """Y and N, or the like. A basket would not hold one of them twice."""
    rows = [[cell.casefold() for cell in row[with_id:] if cell] for row in body]
    words = {word for row in rows for word in row}
    repeats = any(len(set(row)) < len(row) for row in rows)
    return repeats and any(words <= set(pair) for pair in TICK_PAIRS) and len(set(header)) == len(header)


def _wide(rows: Rows, start: int, choices: Choices) -> Layout:
    top = _header_row(rows, start) + 1 if start else 0
    if top == 1 and choices.format and set(rows[0]) <= {"0", "1"} and "id" not in choices.columns:
        top = 0
    width = max(map(len, rows))
    header, body = rows[top - 1] if top else [str(number + 1) for number in range(width)], rows[top:]
    if len(header) == width - 1 and not role_of(header[0]) and _are_ids(column_of(body, 0), len(body)):
        header = ["", *header]  # R leaves out the corner cell, and so does a selection with the mouse
    if not choices.format:
        _refuse_sideways(header, body)
    chosen = _chosen_columns(header, choices, width)
    ids = list(range(len(list(takewhile(_is_index, header)))))
    if "id" in choices.columns:
        return Layout("wide", top, header, [*ids, *chosen.values()])
    for column, cell in enumerate(header):
        cells = column_of(body, column)
        if header_word(cell) in REMARK_WORDS and cells and not any(map(is_probability, cells)):
            ids.append(column)
        elif role_of(cell) == "id" and not any(0 < number_of(value) < 1 for value in cells):
            distinct = header_word(cell) in SURE_ID_WORDS or len(set(cells)) == len(body)
            if not all(map(is_probability, cells)) or (column == len(ids) and distinct):
                ids.append(column)
        elif column == len(ids) and column < 2 and len(header) > column + 1 and _are_ids(cells, len(body)):
            ids.append(column)
        elif cell and len(cells) > 1 and all(_is_word(cell) for cell in cells):
            if ids or not _are_ids(cells, len(body)):
                raise _column_of_words(cell, cells, first=column == len(ids))
            ids.append(column)
    return Layout("wide", top, header, ids)


def _is_word(cell: str) -> bool:
    return cell[0].isalpha() and math.isnan(wide_value(cell)) and cell.casefold() not in MISSING_WORDS


def _column_of_words(heading: str, cells: list[str], first: bool) -> InputError:
    opening = f"The column {cited(heading)} holds words such as {cited(cells[0])}, not probabilities."
    if first and (twice := _repeated(cells)):
        return InputError(
            f"{opening} If they are ids, {cited(twice)} stands in two rows: mend that, or keep both with "
            "--id-column. If each row is one item of a transaction, name the columns with --id-column, "
            "--item-column and --probability-column."
        )
    return InputError(f"{opening} Remove the column, or give its probabilities.")


def _refuse_sideways(header: Sequence[str], body: Rows) -> None:
    labelled = len(header) > 2 and all(map(NAMED_LABEL.fullmatch, header[1:]))
    if labelled and not any(_is_label(cell) or is_number(cell) for cell in column_of(body, 0)):
        raise InputError(
            f"The columns, such as {cited(header[1])}, look like transactions. Transpose the table so that "
            "each row is one, or use --input-format wide if the columns are items."
        )


def _are_ids(cells: list[str], rows: int) -> bool:
    if len(cells) < rows or not cells or len(set(cells)) < len(cells):
        return False
    if all(map(NAMED_LABEL.fullmatch, cells)):
        return True
    if all(cell.isdecimal() and len(cell) < 19 for cell in cells):
        numbers = list(map(int, cells))
        return rows > 1 and max(numbers) > 1 and (count_up(cells) or min(numbers) > 1)
    return rows > 1 and not any(is_number(cell) or is_probability(cell) for cell in cells)


def _is_title(row: Sequence[str]) -> bool:
    return len(row) == 1 and " " in row[0] and (has_title_words(row[0]) or row[0].count(" ") > 3)


def _recurs(rows: Rows, top: int) -> bool:
    return any(cell and cell in rows[top] for row in rows[top + 1 :] for cell in row)


def _baskets(rows: Rows, choices: Choices, known_header: bool) -> Layout:
    top = 0
    while not known_header and top < len(rows) - 1 and _is_title(rows[top]) and not _recurs(rows, top):
        top += 1
    first = rows[top]
    with_id = len(first) > 1 and (_is_index(first[0]) or role_of(first[0]) == "id")
    slots = [cell for cell in first[with_id:] if cell]
    numbered = all(map(_NUMBERED_ITEM.fullmatch, slots)) or (with_id and slots[:2] == ["0", "1"])
    headed = known_header or (numbered and len(rows) > top + 1 and (with_id or not _recurs(rows, top)))
    headed = headed or (with_id and header_word(first[0]) in SURE_ID_WORDS)
    header, body = first if headed else (), rows[top + headed :]
    if "id" in choices.columns:
        ids = list(_chosen_columns(header, choices, max(map(len, rows))).values())
    else:
        labels = column_of(body, 0)
        worded = not any(is_number(cell) for row in body for cell in row[1:]) and max(map(len, rows)) > 1
        labelled = all(NAMED_LABEL.fullmatch(label) or (worded and label.isdigit()) for label in labels)
        ids = [0] if (headed and with_id) or (labelled and _are_ids(labels, len(body))) else []
    return Layout("baskets", top + headed, header, ids)
