"""Other kinds of pattern, each a short step after mining."""

from ufpm_core.patterns.association import AssociationRule, AssociationRules, association_rules
from ufpm_core.patterns.distribution import support_distribution
from ufpm_core.patterns.probabilistic import mine_probabilistic
from ufpm_core.patterns.selection import select
from ufpm_core.patterns.writing import write_rules

__all__ = [
    "AssociationRule",
    "AssociationRules",
    "association_rules",
    "mine_probabilistic",
    "select",
    "support_distribution",
    "write_rules",
]
