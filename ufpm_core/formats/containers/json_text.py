"""JSON and JSON Lines, through the standard library.

    [["tea", "milk"], ["tea"]]                      a list of certain items for each transaction
    [{"tea": 0.9, "milk": 0.8}, {"tea": 0.7}]       or their probabilities
    {"T100": ["tea", "milk"], "T200": ["tea"]}      either of them, by id
    [{"tid": 1, "item": "tea"}, ...]                the rows of any table
    {"tid": [1, 1], "item": ["tea", "milk"]}        or its columns, also as pandas writes them

JSON Lines has one element of the list on each line. An object may hold the list, beside plain settings.
"""

import json
import re
from collections import Counter
from typing import Any

from ufpm_core.errors import InputError
from ufpm_core.formats.limits import Limits
from ufpm_core.formats.reading import cited

OPENING = re.compile(r"""\s*+(?:\[\s*+[\[{"\d\]]|(?:\{\}\s*+)*+\{\s*+")""")
_NESTED = re.compile(r"""\s*+(?:\[\s*+[\[{]|[\[{] *\n)""")


def load_json(text: str, limits: Limits, chosen: bool) -> Any:
    """The document, or None if this is other text, such as native lines in braces."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    first = re.sub(r"^(?:\s|\{\})++", "", text[:100_000]).partition("\n")[0]
    sure = chosen or bool(_NESTED.match(text))
    try:
        if not sure and len(first) < 90_000:
            decoder.decode(first)
        limits.check_document(len(text), "JSON")
        documents, at = [], 0
        while at < len(text) and (opening := re.compile(r"\S").search(text, at)):
            document, at = decoder.raw_decode(text, opening.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        if not sure:
            return None
        raise InputError(
            f"Line {error.lineno}, character {error.colno}: this is not JSON ({error.msg}). "
            "Mend it, or put one transaction on each line, as a:0.5 b:0.4 or as a, b."
        ) from error
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise InputError("This JSON is nested too deeply, or has a number of thousands of digits.") from error
    return documents[0] if len(documents) == 1 and _holds_rows(documents[0]) else documents


def _holds_rows(document: Any) -> bool:
    """Otherwise it is the only line of JSON Lines."""
    if isinstance(document, list):
        return not document or any(isinstance(value, list | dict) for value in document)
    return isinstance(document, dict) and any(isinstance(value, list | dict) for value in document.values())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"One JSON object has the key {cited(key)} twice. Keep one.")
    return found
