"""The terms of the field, in plain words. Reference lists them, and a caption explains one on a tap."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str
    spellings: tuple[str, ...]  # in lower case, as they occur in a sentence


def _term(name: str, meaning: str, *spellings: str) -> Term:
    return Term(name, meaning, spellings or (name.lower(), f"{name.lower()}s"))


GLOSSARY = (
    _term("Ancestor", "A node on the path between a given node and the root."),
    _term(
        "Association rule",
        "X → Y says that transactions with the items X often hold the items Y too.",
    ),
    _term("Blimp value", "BLIMP’s name for Tube-P’s factor P."),
    _term(
        "Bound",
        "A number that is never below an itemset’s expected support. "
        "In a capped tree it is a sum in the header table of a projected tree.",
    ),
    _term(
        "Bronze value, M3",
        "CUF*’s factor: the third highest probability of a transaction.",
        "bronze value",
        "m3",
    ),
    _term(
        "Candidate",
        "An itemset that an algorithm could not rule out. For the trees: the frequent single items, and each "
        "longer itemset that mining reaches with a bound of at least minsup. For UApriori: each itemset that "
        "it counts.",
    ),
    _term(
        "Cap",
        "What a transaction adds to a node in place of a count. It is an item cap or a transaction cap.",
    ),
    _term("Certain data", "Data in which every probability is 1. Also called precise data.", "certain data"),
    _term(
        "Closed", "A frequent itemset is closed if every larger itemset that contains it has less support."
    ),
    _term(
        "Cluster", "In a UFP node, a group of similar probabilities. The node keeps its maximum and its size."
    ),
    _term(
        "Conditional pattern base",
        "The paths above all the nodes of one item.",
        "conditional pattern base",
        "pattern base",
    ),
    _term("Confidence", "For a rule X → Y: the support of X and Y together, divided by the support of X."),
    _term(
        "Downward closure",
        "Every subset of a frequent itemset is frequent. Also called the Apriori property.",
    ),
    _term(
        "Expected support",
        "In each transaction that holds the itemset, multiply the probabilities of its items. Then add the "
        "products. This equals the average support over all possible worlds.",
    ),
    _term(
        "Factor",
        "A node’s second number: M3, M2 or P. It multiplies the cap once for each item after the second.",
    ),
    _term(
        "False positive",
        "A candidate that turns out not to be frequent. It costs time, but it never reaches the result.",
    ),
    _term(
        "Frequent",
        "An itemset is frequent if its expected support is at least minsup. Equal to minsup is enough.",
        "frequent",
    ),
    _term("Global tree", "The tree built from the data, before any projection."),
    _term(
        "Header table", "For each item of a tree: the sum over its nodes, and the start of its node-links."
    ),
    _term("Item cap", "An item’s probability times the highest probability in its prefix."),
    _term(
        "Itemset",
        "A set of items, such as {a,b}. An item is one thing that a transaction may hold. The order inside "
        "the braces does not matter. Also called a pattern.",
    ),
    _term(
        "Lift",
        "For a rule X → Y: its confidence, divided by Y’s share of all transactions. "
        "Above 1, X makes Y more likely.",
    ),
    _term("M2", "Tube-S’s factor: the second highest probability in an item’s prefix.", "m2"),
    _term("Maximal", "A frequent itemset is maximal if no larger itemset that contains it is frequent."),
    _term(
        "minprob",
        "How likely the support must be to reach minsup, for an itemset to be probabilistic frequent.",
    ),
    _term(
        "minsup",
        "The threshold for being frequent: an expected support, or a percentage of the transactions.",
    ),
    _term(
        "Never generated",
        "Mining stopped at a shorter itemset and did not reach this one. So it has no bound.",
        "never generated",
    ),
    _term("Node-link", "A pointer from a node to the next node of the same item."),
    _term(
        "Order",
        "The one sequence in which every transaction lists its items. "
        "It changes the tree and the candidates, but never the frequent itemsets.",
        "item order",
    ),
    Term(
        "P", "Tube-P’s factor: the highest probability of a node’s own item in the node’s transactions.", ()
    ),
    _term(
        "Possible world", "One way in which uncertain data can turn out, with each item present or absent."
    ),
    _term("Prefix", "The items that come before a given item in a transaction.", "prefix"),
    _term(
        "Probabilistic frequent",
        "The chance that the itemset’s support reaches minsup is at least minprob.",
        "probabilistic frequent",
    ),
    _term(
        "Probability",
        "How likely an item is to be in a transaction. The items are independent of each other. "
        "Also called the existential probability.",
        "existential probability",
    ),
    _term(
        "Projected tree",
        "The tree made from a conditional pattern base. Also called a conditional tree. "
        "The tree projected on f and then on e finds the itemsets that end in e and f.",
        "projected tree",
        "conditional tree",
        "projection",
    ),
    _term("Prune", "To remove an item whose sum is below minsup from a projected tree.", "prune", "pruned"),
    _term(
        "Scan",
        "One pass over the data. Scan 1 sums the single items. Scan 2 builds the tree. "
        "Scan 3 verifies the candidates.",
    ),
    _term("Slack", "How far a bound is above the true value."),
    _term("Sound", "A bound is sound if it never loses a frequent itemset.", "sound"),
    _term("Support", "In certain data, the number of transactions that hold an itemset."),
    _term("Tight", "A bound is tight if it is close to the expected support.", "tight", "tighter"),
    _term("Transaction", "One record of the data, such as one shopping basket."),
    _term("Transaction cap", "The product of a transaction’s two highest probabilities."),
)
