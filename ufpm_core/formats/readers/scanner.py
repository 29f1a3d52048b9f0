"""The one tokeniser of native, SPMF, PAMI and FIMI text.

`scan` runs as plain Python on small input and compiled on large input, so it is one function over
bytes and arrays, and takes nothing from another file. It numbers each distinct name and works out
short decimals. What names and all other values mean is left to its caller.
"""

from typing import Any

# Kinds of byte. A name runs on through those up to BLANK.
TEXT, CLOSER, BLANK, MARK, SEPARATOR, OPEN, CLOSE, END = range(8)
# Where the probabilities stand: nowhere, a:0.5, a(0.5), or after all the names.
CERTAIN, COLONS, BRACKETS, LISTS = range(4)
# What stood between a row's entries, as bits.
BY_BLANKS, BY_SEPARATORS = 1, 2
# Why a scan stopped.
DONE, TOO_MANY_NAMES, NO_PROBABILITY, NO_NAME, BAD_BRACES, BAD_QUOTE, BAD_BRACKET, UNEQUAL_LISTS = range(8)

SPILT = -1.0  # stands for a value whose text was copied to `spill`

_NEWLINE, _QUOTE, _HASH, _PERCENT, _COMMA, _MINUS, _POINT, _ZERO, _NINE, _AT, _E = b'\n"#%,-.09@e'
_EXACT_DIGITS = 15  # a float holds such a whole number, so one division rounds rightly
_EXACT_KEY_BYTES = 6
_KEY_MASK = 2**54 - 1


def scan(
    data: Any,
    kinds: Any,
    style: int,
    slots: Any,
    keys: Any,
    spans: Any,
    codes: Any,
    values: Any,
    row_ends: Any,
    row_lines: Any,
    row_gaps: Any,
    spill: Any,
    spill_ends: Any,
) -> tuple[int, int, int, int, int, int, int, int]:
    """Fill the arrays from `data`, which ends with a newline. `slots` is an empty hash table.

    Returns why it stopped, the span of the last token, and the numbers of lines, comment lines,
    rows, names and spilt values.
    """
    at = start = line = comments = rows = names = entries = spilt = 0
    slot_mask = len(slots) - 1
    why = DONE
    while at < len(data) and why == DONE:
        line += 1
        first = valued = entries
        braces = gaps = 0
        listing = False
        while True:
            gap = BY_BLANKS
            kind = kinds[data[at]]
            while kind == BLANK or kind == SEPARATOR:  # noqa: SIM109 (a tuple is slower compiled)
                if kind == SEPARATOR:
                    gap = BY_SEPARATORS
                at += 1
                kind = kinds[data[at]]
            start = at
            byte = data[at]
            if kind == END:
                break
            if byte == _HASH or byte == _PERCENT or byte == _AT:  # noqa: SIM109
                alone = entries == first and braces == 0
                end, marked = at, style == CERTAIN
                while (alone or byte == _HASH) and not marked and data[end] != _NEWLINE:
                    marked = kinds[data[end]] == MARK
                    end += 1
                if byte == _HASH:
                    comment = alone or not marked or kinds[data[at + 1]] >= BLANK
                else:
                    comment = alone and not (style == COLONS and marked and kinds[data[at + 1]] == TEXT)
                if comment:
                    comments += alone
                    while data[at] != _NEWLINE:
                        at += 1
                    break
            if kind >= OPEN or braces == 2:
                if not (kind == OPEN and braces == 0 and entries == first) and not (
                    kind == CLOSE and braces == 1
                ):
                    why = BAD_BRACES
                    break
                braces += 1
                at += 1
                continue

            if kind == MARK and style == LISTS and entries > first and not listing:
                # The list of probabilities starts here, or after a total and a second colon.
                listing = True
                at = end = at + 1
                while _MINUS <= data[end] <= _NINE or data[end] == _E:
                    end += 1
                if kinds[data[end]] == MARK and end > at:
                    at = end + 1
                continue

            if not listing:
                key = 0
                if byte == _QUOTE:
                    at += 1
                    while data[at] != _NEWLINE and (data[at] != _QUOTE or data[at + 1] == _QUOTE):
                        key = (key * 257 + data[at]) & _KEY_MASK
                        at += 2 if data[at] == _QUOTE else 1
                    if data[at] == _NEWLINE:
                        why = BAD_QUOTE
                        break
                    key += _KEY_MASK  # apart from the keys of bare names
                    at += 1
                while True:
                    while kinds[data[at]] <= BLANK:
                        key = (key * 257 + data[at]) & _KEY_MASK
                        at += 1
                    if kinds[data[at]] != MARK or data[at + 1] <= _NINE or style == LISTS:
                        break
                    # In x:y:0.5 the first colon belongs to the name.
                    end = at + 1
                    while kinds[data[end]] < BLANK:
                        end += 1
                    if kinds[data[end]] != MARK:
                        break
                    key = (key * 257 + data[at]) & _KEY_MASK
                    at += 1
                length = at - start
                if length == 0:
                    why = NO_NAME
                    break

                slot = (key * 2654435761 >> 24) & slot_mask
                code = slots[slot] - 1
                while code >= 0:
                    if keys[code] == key and spans[2 * code + 1] == length:
                        same = length if length <= _EXACT_KEY_BYTES and byte != _QUOTE else 0
                        while same < length and data[spans[2 * code] + same] == data[start + same]:
                            same += 1
                        if same == length:
                            break
                    slot = (slot + 1) & slot_mask
                    code = slots[slot] - 1
                if code < 0:
                    if names == len(keys):
                        why = TOO_MANY_NAMES
                        break
                    code = names
                    names += 1
                    slots[slot], keys[code] = names, key
                    spans[2 * code], spans[2 * code + 1] = start, length
                if entries > first:
                    gaps |= gap
                codes[entries] = code
                entries += 1
                if style == CERTAIN or style == LISTS:  # noqa: SIM109
                    continue
                if kinds[data[at]] != MARK:
                    why = NO_PROBABILITY
                    break
                at += 1
                while kinds[data[at]] == BLANK:
                    at += 1
            elif valued == entries or kind == MARK or kind == CLOSER:  # noqa: SIM109
                why = UNEQUAL_LISTS
                break

            start = at
            number, scale = 0, 1
            while _ZERO <= data[at] <= _NINE:
                number = (number * 10 + data[at] - _ZERO) & _KEY_MASK
                at += 1
            digits = at - start
            pointed = data[at] == _POINT
            if data[at] == _COMMA and digits and not (listing and kinds[_COMMA] == SEPARATOR):
                # 0,5 is a half, unless the 5 begins the next name.
                end = at + 1
                while _ZERO <= data[end] <= _NINE:
                    end += 1
                pointed = end > at + 1 and (kinds[data[end]] != TEXT or data[end] == _PERCENT)
                while kinds[data[end]] == BLANK:
                    end += 1
                pointed = pointed and (kinds[data[end]] != MARK or listing)
            if pointed:
                at += 1
                while _ZERO <= data[at] <= _NINE and digits < _EXACT_DIGITS:
                    number = number * 10 + data[at] - _ZERO
                    scale *= 10
                    digits += 1
                    at += 1
            end = at
            if kinds[data[at]] == BLANK and data[at + 1] == _PERCENT and kinds[data[at + 2]] != TEXT:
                at += 1
            while kinds[data[at]] == TEXT or kinds[data[at]] == MARK:
                at += 1
            if at == end and 0 < digits <= _EXACT_DIGITS and number <= scale:
                values[valued] = number / scale
            else:
                values[valued] = SPILT
                end = spill_ends[spilt]
                for offset in range(at - start):
                    spill[end + offset] = data[start + offset]
                spilt += 1
                spill_ends[spilt] = end + at - start
            valued += 1
            if style == BRACKETS:
                while kinds[data[at]] == BLANK:
                    at += 1
                if kinds[data[at]] != CLOSER:
                    why = BAD_BRACKET
                    break
                at += 1

        if why == DONE and braces == 1:
            why = BAD_BRACES
        if why == DONE and style == LISTS and valued != entries:
            why = UNEQUAL_LISTS
        if why == DONE:
            at += 1
            if entries > first or braces:
                row_ends[rows], row_lines[rows], row_gaps[rows] = entries, line, gaps
                rows += 1
    return why, start, at, line, comments, rows, names, spilt
