"""The answers that are worked out at build time, so that pages show before Python has loaded."""

import json
from typing import Any

from walkthroughs import calls
from walkthroughs.calls import lessons, steps
from walkthroughs.calls.settings import DEFAULT_DATA


def prepared_answers() -> tuple[dict[str, int], list[bytes]]:
    """The number of each call's answer, and the distinct answers."""
    numbers: dict[str, int] = {}
    answers: dict[str, int] = {}
    for name, arguments in (*lessons.prepared_calls(), *steps.prepared_calls({"data": DEFAULT_DATA})):
        answer = calls.answer(name, arguments)
        assert isinstance(answer, str)
        numbers[call_key(name, arguments)] = answers.setdefault(answer, len(answers))
    return numbers, [answer.encode() for answer in answers]


def call_key(name: str, arguments: dict[str, Any]) -> str:
    """As browser/site/prepared.js spells it."""
    return json.dumps([name, arguments], sort_keys=True, separators=(",", ":"), ensure_ascii=False)
