"""The example bound against Tube-P, on data that is too large to mine for a page.

`python -m walkthroughs.lessons.large_trial` records the result again, and a test holds the record to it.
"""

import json
from pathlib import Path
from typing import Any

from ufpm_core import mine
from ufpm_core.generate import generate
from walkthroughs.lessons.data import algorithm_of

_COMPARED = ("tube-p", "product")
_RECORD = Path(__file__).parent / "content" / "large-trial.json"
_TRANSACTIONS, _ITEMS, _LENGTH, _MINSUP = 100_000, 100, 12, "0.05%"


def measure() -> dict[str, Any]:
    database = generate(_TRANSACTIONS, _ITEMS, _LENGTH)
    counts = {key: mine(database, _MINSUP, algorithm_of(key)).false_positives for key in _COMPARED}
    return {"transactions": _TRANSACTIONS, "items": _ITEMS, "minsup": _MINSUP, "false_positives": counts}


def recorded() -> dict[str, Any]:
    return dict(json.loads(_RECORD.read_text(encoding="utf-8")))


if __name__ == "__main__":
    _RECORD.write_text(json.dumps(measure(), indent=2) + "\n", encoding="utf-8")
