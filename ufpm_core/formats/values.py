"""What counts as a probability, and what as a name, in every format."""

import math
import re
import sys
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from ufpm_core.errors import InputError, Option, Phrase
from ufpm_core.formats.reading import cited

_NUMBER = re.compile(r"([-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?) ?(%?)")
_WORDS = dict.fromkeys(["true", "yes", "wahr", "vrai", "verdadero", "x", "✓", "✔"], 1.0)
_WORDS |= dict.fromkeys(["false", "no", "falsch", "faux", "falso", "-", "–", "—"], 0.0)
# These may be items too, so only a table that is known to be wide reads them as ticks.
TICK_PAIRS = (("y", "n"), ("t", "f"), ("t", "?"), ("ja", "nein"), ("oui", "non"))
_TICKS = {word: value for pair in TICK_PAIRS for word, value in zip(pair, (1.0, 0.0), strict=True)}
MISSING_WORDS = ("na", "n/a", "nan", "null", "none")
_UNSPELLABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_HOLDS_PROBABILITY = re.compile(
    r"[:(\[=\uff1a\u2236] ?-?\d?[.,]\d+[)\]]?(\s|$)|^\d+\(|(^|\s)0?\.\d+[)\]]?(\s|$)"
)
_PART_OF_A_LIST = re.compile(r"""[(\[]['"(\[]|[(\[][^)\]]*$""")
DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d\d?[- ][^\W\d]{3,9}[- ]\d{2,4}"
    r"|[^\W\d]{3,9} \d\d?, \d{4}|\d\d?:\d\d)(?:[ T:,].*)?"
)
ROUNDED_ONE = 1 + 4e-15  # 1 at the 15 digits that count
MAX_NAME_LENGTH = 1000
NOT_TEXT = "Save it as CSV or text in UTF-8, or as an xlsx workbook."

Message = tuple[str | Phrase, ...]  # the parts of an error


def number_of(text: str) -> float:
    """The number that the text spells, or NaN.

    >>> [number_of(text) for text in ("0,5", "44%", "high")]
    [0.5, 0.44, nan]
    """
    match = _NUMBER.fullmatch(text) if len(text) < 400 else None
    if match is None:
        return math.nan
    digits = match[1].replace(",", ".")
    return float(Decimal(digits) / 100) if match[2] else float(digits)


def percentage_of(text: str) -> float:
    """Under a header that has a percent sign, 44 means 44%."""
    return number_of(text.removesuffix("%") + "%")


def cell_value(text: str) -> float:
    """In a wide table a word or a tick may stand for 1 or 0."""
    word = _WORDS.get(text.casefold())
    return number_of(text) if word is None else word


def wide_value(text: str) -> float:
    return _TICKS.get(text.casefold(), cell_value(text))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text[:400]))


def is_probability(text: str) -> bool:
    return 0 <= cell_value(text) <= ROUNDED_ONE


def is_fraction(text: str) -> bool:
    """Whether the text is surely a probability, where 0 and 1 might be names."""
    return is_number(text) and not text.isdigit() and is_probability(text)


def rise(cells: Sequence[str]) -> bool:
    return all(c.isdecimal() and len(c) < 19 for c in cells) and all(
        int(a) < int(b) for a, b in pairwise(cells)
    )


def count_up(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and rise(cells) and int(cells[-1]) - int(cells[0]) == len(cells) - 1


def is_missing(value: object) -> bool:
    """None, NaN, or pandas's own marks."""
    if value is None or isinstance(value, float):
        return value is None or math.isnan(value)
    pandas = sys.modules.get("pandas")
    return pandas is not None and pandas.isna(value) is True


def bad_probability(item: str, text: str) -> Message:
    """The rest of a message, after its place."""
    if not text:
        return (f"{cited(item)} has no probability. Give it a number from 0 to 1.",)
    is_quantity = number_of(text) > 1 and number_of(text).is_integer() and "%" not in text
    mend = "Use a number from 0 to 1, or a percentage such as 44%."
    if 10 <= number_of(text) <= 100 and "%" not in text:
        mend = f"Use a number from 0 to 1; if it is a percentage, write {text[:20]}%."
    elif is_quantity:
        mend = "Use a number from 0 to 1."
    elif text.casefold() in MISSING_WORDS:
        mend = "Use a number from 0 to 1; if the item is absent, write 0."
    fault = f"the probability of {cited(item)} is {cited(text)}. {mend}"
    return (fault, " If it is a quantity, use ", Option("certain", True), ".") if is_quantity else (fault,)


def clean_name(text: str) -> str:
    """One spelling for names that look alike."""
    return text.strip() if text.isascii() else unicodedata.normalize("NFC", plain_spaces(text)).strip()


def plain_spaces(text: str) -> str:
    """Text from slides and web pages holds special spaces that nobody can see."""
    for space in "\xa0\u2002\u2003\u2009\u202f\u3000":
        text = text.replace(space, " ")
    for invisible in "\ufeff\u200b\u200e\u200f":
        text = text.replace(invisible, "")
    return text


def name_fault(name: str) -> Message:
    """Why a cleaned name cannot be an item's, as the rest of a message."""
    if not name:
        return ("an item has no name. Give it one.",)
    if len(name) > MAX_NAME_LENGTH:
        return (f"the name {cited(name)} has over {MAX_NAME_LENGTH:,} characters. Check the separators.",)
    if _UNSPELLABLE.search(name):
        mend = "Remove it, or check the separators and quotes."
        return (f"the name {cited(name)} holds a tab, a line break or a control character. {mend}",)
    return ()


def unlikely_name(name: str, format: str) -> Message:
    """Why a name among certain items is far likelier to be something else, as the rest of a message."""
    if is_fraction(name) or _HOLDS_PROBABILITY.search(name):
        fault = (
            "looks like a probability, but this reads as a list of certain items. "
            "Write each entry as a:0.5, or give a table a header row."
        )
    elif _PART_OF_A_LIST.match(name):
        fault = "starts with a bracket. Put one transaction on each line, as a:0.5 b:0.4 or as a, b."
    elif DATE.fullmatch(name):
        fault = "looks like a date or a time. Give the table a header row, or remove it."
    elif name in ("-1", "-2"):
        fault = "ends an itemset or a sequence in SPMF. Sequences are not mined here."
    else:
        return ()
    return f"{cited(name)} {fault} If it is an item's name, use ", Option("input_format", format), "."


def refuse_control_characters(text: str, characters: str, start: int, end: int) -> None:
    found = [at for character in characters if (at := text.find(character, start, end)) >= 0]
    if found:
        line = text.count("\n", 0, min(found)) + 1
        raise InputError(f"Line {line} holds a control character, so this is not plain text. {NOT_TEXT}")
