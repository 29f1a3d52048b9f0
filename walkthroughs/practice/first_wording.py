"""An exercise's questions as the first release worded them. Nobody sees these words: do not improve them.

That release kept scores under a question's prompt, and broke ties in a sitting by a checksum of its words.
With the words kept here, old scores find their questions, and the questions on screen can be reworded
without changing which of them a seed asks.
"""

import zlib
from fractions import Fraction

from ufpm_core.model.numbers import show
from walkthroughs.practice.exercises import Exercise
from walkthroughs.steps.model import Question

_MERGES = "t{0} merges into the node {1}. What is that node’s "
_GOES = "The path {1} above {2} goes into the {{{0}}}-projected tree. "
_WHERE = "A new node or a merge, and where?"
# By skill and topic. The numbered fields are the rest of `Question.about`.
_PROMPTS = {
    "support/item": "What is the {support} of {0}?",
    "support/itemset": "What is the {support} of {{{0}}}?",
    "support/array": "What does t{0} add for {{{1}}} to the array of its {2} node?",
    "cap/entering": "What is the {cap} of {1} in t{0}?",
    "cap/merged": _MERGES + "cap afterwards?",
    "factor/entering": "What is the {factor} of {1} in t{0}?",
    "factor/merged": _MERGES + "{factor} afterwards?",
    "place/inserted": "Insert {2} of t{0}. " + _WHERE,
    "place/carried": _GOES + "Insert its {3}. " + _WHERE,
    "carry/carried": _GOES + "{carried}",
    "header/projected": "What is {1}’s header sum in the {{{0}}}-projected tree?",
    "header/clusters": "What bound do the UFP-tree’s clusters give {{{0}}}?",
    "header/arrays": "What do the CUFP-tree’s arrays add up to for {{{0}}}?",
    "prune/item": "At minsup {minsup}, does scan 1 drop {0}?",
    "prune/projected": "At minsup {minsup}, is {1} pruned from the {{{0}}}-projected tree?",
    "prune/clusters": "At minsup {minsup}, is {{{0}}} pruned by its bound?",
    "prune/joined": "Join {{{0}}} and {{{1}}}. Does {{{2}}} go into C{size}?",
    "prune/size": "How many nodes has the {{{0}}}-projected tree, without its root, after pruning {listed}?",
    "verdict/itemset": "At minsup {minsup}, is {{{0}}} frequent?",
}
_FACTORS = {"cuf-star": "bronze value", "tube-s": "M2", "tube-p": "P", "blimp": "blimp value"}
_CARRIED = {"fp-growth": "What count does {} take?", "uf": "What does it add to {}’s header sum?"}


def first_prompt(question: Question, given: Exercise) -> str:
    """For a topic that is newer than that release, the question's id."""
    template, facts = _PROMPTS.get("/".join(question.about[:2])), _facts(question)
    if template is None:
        return question.id
    last_items = facts[-1].split(",")
    return template.format(
        *facts,
        minsup=show(given.minsup.amount),
        support="support" if given.algorithm == "fp-growth" else "expected support",
        cap="transaction cap" if given.algorithm in ("cuf", "cuf-star") else "item cap",
        factor=_FACTORS.get(given.algorithm),
        carried=_CARRIED.get(given.algorithm, "What cap does {} take?").format(facts[-1]),
        size=len(last_items),
        listed=" and ".join(filter(None, [", ".join(last_items[:-1]), last_items[-1]])),
    )


def tie_break(question: Question, given: Exercise) -> int:
    return zlib.crc32(f"{first_prompt(question, given)}{_first_answer(question, given)}".encode())


def _facts(question: Question) -> list[str]:
    return [fact.replace(">", " – ") for fact in question.about[2:]]


def _first_answer(question: Question, given: Exercise) -> str:
    if question.kind == "number":
        return show(Fraction(question.answer), given.minsup.amount)
    if question.kind == "choice":
        return "No" if question.answer else "Yes"
    *_, above, node = _facts(question)
    merges = any(mistake.name == "merge-missed" for mistake in question.mistakes)
    return f"{f'A merge with the {node}' if merges else 'A new node'} below {above or 'the root'}"
