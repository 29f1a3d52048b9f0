"""The few steps of a walkthrough that a lesson shows, and the home page's."""

from dataclasses import replace
from functools import cache, lru_cache

from walkthroughs.lessons.course import Watch
from walkthroughs.lessons.facts import Data, facts, fill
from walkthroughs.lessons.worlds import walk_worlds
from walkthroughs.steps.model import Walkthrough
from walkthroughs.steps.places import Place, Places
from walkthroughs.walking import walk


@lru_cache(maxsize=128)
def excerpt(watch: Watch, data: Data) -> Walkthrough:
    known = facts(data)
    if watch.algorithm == "worlds":
        whole = walk_worlds(known.database, known.minsup, tuple(watch.itemset))
    else:
        whole = walk(known.database, known.minsup, watch.algorithm)
    spans = [span(text, Places(known.database.items)) for text in watch.steps]
    # A lesson assumes no reading of the sources, and the pseudocode would run ahead of what it has taught.
    # Beside a header table, the list of candidates would be full of those from steps that are left out.
    return replace(whole, code=()).with_steps(
        replace(step, note="", tables=step.tables[:1])
        for step in whole.steps
        if not spans or any(first <= step.place <= last for first, last in spans)
    )


@cache
def welcome() -> Walkthrough:
    """The whole running example, opened with words for someone who has had no lesson."""
    whole = walk("example:thesis")
    caption = fill(
        "These {{ transactions }} transactions (thesis Table 3.3) give each item a probability of being "
        "there. We look for every set of items that is expected to occur in at least {{ minsup }} of them. "
        "That threshold is called minsup.",
        Data(),
    )
    return whole.with_steps([replace(whole.steps[0], caption=caption), *whole.steps[1:]])


def span(text: str, places: Places) -> tuple[Place, Place]:
    """
    >>> span("inserted t1 b .. built", Places("ab")) == (Places("ab").inserted(0, "b"), Places.built)
    True
    """
    ends = [_place(places, *end.split()) for end in text.split("..")]
    return ends[0], ends[-1]


def _place(places: Places, name: str, *words: str) -> Place:
    arguments = [
        int(word) if word.isdigit() else int(word[1:]) - 1 if word[1:].isdigit() else word for word in words
    ]
    place: Place = getattr(places, name)(*arguments) if arguments else getattr(places, name)
    return place
