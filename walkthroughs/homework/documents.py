"""The JSON of assignments and hand-ins: each says what it is, and in which version."""

import json
from typing import Any, TypeVar

from ufpm_core import InputError

VERSION = 1
MAX_BYTES = 1_000_000

T = TypeVar("T")


class ForeignError(InputError):
    """The file may be whole, but it is not what was asked for."""


def document(kind: str, **fields: object) -> dict[str, object]:
    return {"ufpm": kind, "version": VERSION, **fields}


def read_document(content: str | bytes, kind: str) -> dict[str, Any]:
    a_kind = f"{'an' if kind[0] == 'a' else 'a'} {kind}"
    if len(content) > MAX_BYTES:
        raise ForeignError(f"It is too large to be {a_kind}.")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError) as error:
        opening = content[:40].encode(errors="replace") if isinstance(content, str) else content[:40]
        if b'"ufpm"' in opening or not opening.strip():
            raise InputError("It is empty, cut short or changed, and cannot be read.") from error
        fields = None
    if not isinstance(fields, dict) or fields.get("ufpm") != kind:
        raise ForeignError(f"It is not {a_kind} of UFPM Lab.")
    if field(fields, "version", int) != VERSION:
        raise InputError(f"It is {a_kind} from another version of UFPM Lab. Upgrade to open it.")
    return fields


def field(fields: dict[str, Any], name: str, kind: type[T]) -> T:
    value = fields.get(name)
    if not isinstance(value, kind):
        raise InputError(f"Its '{name}' is missing or has been changed.")
    return value
