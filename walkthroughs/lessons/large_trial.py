"""The example bound against Tube-P, on data that is too large to mine for a page.

`python -m walkthroughs.lessons.large_trial mushroom.dat` records the results again. That file is UCI's, as
Roberto Bayardo prepared it for the FIMI repository. A test mines the generated data anew.
"""

import json
import sys
from pathlib import Path
from typing import Any

from ufpm_core import Database, mine, read
from ufpm_core.generate import generate, with_probabilities
from walkthroughs.lessons.data import algorithm_of

_COMPARED = ("tube-p", "product")
_RECORD = Path(__file__).parent / "content" / "large-trial.json"


def on_generated_data() -> dict[str, Any]:
    database = generate(100_000, items=100, length=12)
    return _trial(database, f"{len(database):,} generated transactions, {len(database.items)} items", "0.05%")


def on_mushroom(file: str) -> dict[str, Any]:
    return _trial(with_probabilities(read(file)), "UCI’s mushroom data, with random probabilities", "1300")


def _trial(database: Database, name: str, minsup: str) -> dict[str, Any]:
    counts = {key: mine(database, minsup, algorithm_of(key)).false_positives for key in _COMPARED}
    return {"title": f"{name}, minsup {minsup}", "false_positives": counts}


def recorded(data: str) -> dict[str, Any]:
    """`data` is "generated" or "mushroom"."""
    return dict(json.loads(_RECORD.read_text(encoding="utf-8"))[data])


if __name__ == "__main__":
    trials = {"generated": on_generated_data(), "mushroom": on_mushroom(sys.argv[1])}
    _RECORD.write_text(json.dumps(trials, indent=2) + "\n", encoding="utf-8")
