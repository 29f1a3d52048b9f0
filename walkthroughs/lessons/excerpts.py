"""The few steps of a walkthrough that a lesson shows."""

from dataclasses import replace

from walkthroughs.lessons.course import Excerpt
from walkthroughs.lessons.facts import Facts
from walkthroughs.steps.model import Walkthrough
from walkthroughs.steps.places import Place, Places
from walkthroughs.walking import walk


def walk_excerpt(excerpt: Excerpt, known: Facts) -> Walkthrough:
    whole = walk(known.database, known.minsup, excerpt.algorithm)
    spans = [span(text, Places(known.items)) for text in excerpt.places]
    # A lesson assumes no reading of the sources, and the pseudocode would run ahead of what it has taught.
    # Beside a header table, the list of candidates would be full of those from steps that are left out.
    return replace(whole, code=()).with_steps(
        replace(step, note="", questions=(), tables=step.tables[:-1] or step.tables)
        for step in whole.steps
        if any(first <= step.place <= last for first, last in spans)
    )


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
