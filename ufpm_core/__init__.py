"""Frequent pattern mining on uncertain data: read it, mine it, or record every step.

>>> result = mine("example:thesis", algorithm="tube-s")
>>> result.candidates, len(result.itemsets)
(38, 20)
"""

from ufpm_core.bounds.soundness import check_rule
from ufpm_core.errors import InputError, LimitError, UfpmError
from ufpm_core.formats import read
from ufpm_core.mining import mine, record
from ufpm_core.model.database import Database
from ufpm_core.model.result import Result
from ufpm_core.rules import Rule

__all__ = [
    "Database",
    "InputError",
    "LimitError",
    "Result",
    "Rule",
    "UfpmError",
    "check_rule",
    "mine",
    "read",
    "record",
]
