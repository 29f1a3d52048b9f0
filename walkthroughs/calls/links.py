"""A data set as one word of an address.

`example:KEY` names a built-in example. Anything else is a version, a dot and the data. Version 1 is a
JSON list with an {item: probability} object for each transaction, in zlib, in URL-safe base64. Version 2,
for transactions with ids of their own, has {"ids": [...], "rows": [...]} in the place of that list.
"""

import base64
import json
import zlib
from itertools import pairwise

from ufpm_core import Database, InputError, read
from ufpm_core.examples import example, example_key

MAX_LENGTH = 16_000
_MAX_JSON = 1_000_000
_MAX_ENTRIES = 20_000
_DAMAGED = (
    "The data in this link is damaged; it may have been cut off when it was copied. Ask for the link again."
)


def encode(database: Database) -> str | None:
    """None if the data is too large for a link.

    >>> len(decode(encode(read([{"a": 0.5}, {}]))))
    2
    """
    if len(database.codes) + len(database) > _MAX_ENTRIES:
        return None
    if key := example_key(database):
        return f"example:{key}"
    names = [database.items[code] for code in database.codes]
    entries = list(zip(names, database.probabilities.tolist(), strict=True))
    rows = [dict(entries[start:end]) for start, end in pairwise(database.starts)]
    version, document = (2, {"ids": database.ids, "rows": rows}) if database.ids else (1, rows)
    text = json.dumps(document, separators=(",", ":")).encode()
    word = f"{version}.{base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip('=')}"
    return word if len(word) <= MAX_LENGTH and len(text) <= _MAX_JSON else None


def decode(word: str) -> Database:
    if word.startswith("example:"):
        return example(word.removeprefix("example:"))
    too_large = InputError(
        f"This link holds more data than a link may ({MAX_LENGTH:,} characters). Ask for the file."
    )
    if len(word) > MAX_LENGTH:
        raise too_large
    version, _, packed = word.partition(".")
    if version not in ("1", "2"):
        newer = "This link was made by a newer UFPM Lab. Update this one to open it."
        raise InputError(newer if version.isdecimal() and packed else _DAMAGED)
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_JSON + 1)
        rows = json.loads(text) if unpacker.eof else None
    except (ValueError, zlib.error, RecursionError) as error:
        raise InputError(_DAMAGED) from error
    if len(text) > _MAX_JSON:
        raise too_large
    ids: object = []
    if version == "2":
        ids, rows = (rows.get("ids"), rows.get("rows")) if isinstance(rows, dict) else (None, None)
    if not isinstance(ids, list) or not all(isinstance(name, str) for name in ids):
        raise InputError(_DAMAGED)
    # Only rows go on: `read` would take a string for a path.
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(_DAMAGED)
    return read(rows).with_ids(ids)
