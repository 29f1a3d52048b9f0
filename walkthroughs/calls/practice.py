"""Exercises for the Practice page: questions about a walkthrough, and trees to build."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict, TypeVar

from ufpm_core import InputError
from walkthroughs.browser import payload
from walkthroughs.calls import call, progress
from walkthroughs.calls.settings import DEFAULT_ALGORITHM, Settings, resolve, word_for
from walkthroughs.practice import Exercise, building, exercise, questions_of
from walkthroughs.practice.building import sheet as sheets
from walkthroughs.practice.exercises import read_algorithm, read_level, read_seed
from walkthroughs.practice.first_wording import first_prompt
from walkthroughs.practice.sitting import choose_sitting
from walkthroughs.walking import walk

OWN = "own"  # the level that stands for the visitor's own data
_OWN_SITTING = "medium"  # the level whose number of questions that gets
_FIRST_LEVEL, _FIRST_SEED = "easy", "1"

T = TypeVar("T")


class Choice(TypedDict):
    algorithm: str
    level: str
    seed: str
    settings: NotRequired[Settings]  # for the visitor's own data


@dataclass(frozen=True)
class _Chosen:
    given: Exercise
    order: str
    choice: Choice  # in its one spelling
    title: str
    key: str  # browsers keep scores and work under it
    problem: str  # why it is not the one that was asked for

    def opened(self, **content: object) -> dict[str, Any]:
        return {
            "choice": self.choice,
            "title": self.title,
            "key": self.key,
            "problem": self.problem,
            **content,
        }


def _choose(asked: Choice) -> _Chosen:
    """A part of the choice that cannot be read gets its default."""
    own, problems = asked["level"] == OWN, []

    def read(reader: Callable[[str], T], text: str, default: str) -> T:
        try:
            return reader(text)
        except InputError as error:
            problems.append(error.worded("page"))
            return reader(default)

    algorithm = read(read_algorithm, asked["algorithm"], DEFAULT_ALGORITHM)
    level = OWN if own else read(read_level, asked["level"].lower(), _FIRST_LEVEL)
    seed = read(read_seed, asked["seed"], _FIRST_SEED)
    choice = Choice(algorithm=algorithm.key, level=level, seed=str(seed))
    if own:
        work = resolve(asked.get("settings", Settings()))
        database = work.database.as_certain() if algorithm.needs_certain_data else work.database
        given, order = Exercise(database, work.minsup, algorithm.key, 0, _OWN_SITTING), work.order
        title = f"{algorithm.name}, your data"
        key = f"{algorithm.key}/{OWN}/{database.fingerprint[:12]} {work.absolute_minsup} {order}"
    else:
        given, order = exercise(algorithm.key, seed, level), "name"
        title, key = f"{algorithm.name}, {level}, seed {seed}", f"{algorithm.key}/{level}/{seed}"
    problem = f"{' '.join(problems)} This page shows {title} instead." if problems else ""
    return _Chosen(given, order, choice, title, key, problem)


def _problem(chosen: _Chosen) -> building.Problem:
    return building.problem(chosen.given.database, chosen.given.minsup, chosen.given.algorithm, chosen.order)


@call
def questions(choice: Choice) -> dict[str, Any]:
    """The player's `payload`, and which of its `questions` make the sitting."""
    chosen = _choose(choice)
    given = chosen.given
    walkthrough = walk(given.database, given.minsup, given.algorithm, chosen.order, progress=progress)
    every = questions_of(walkthrough)
    sitting = [
        {"position": every.index(one), "id": one.id, "firstPrompt": first_prompt(one, given)}
        for one in choose_sitting(walkthrough, given)
    ]
    return chosen.opened(payload=payload(walkthrough), questions=sitting)


@call
def sheet(choice: Choice) -> dict[str, Any]:
    """What to build, the `rules` to build by, and the settings with which Step through shows the same."""
    chosen = _choose(choice)
    given, problem = chosen.given, _problem(chosen)
    data = word_for(given.database)
    steps = Settings(data=data, minsup=str(given.minsup), order=chosen.order, algorithm=given.algorithm)
    return chosen.opened(sheet=sheets.sheet(problem), rules=sheets.rules(problem), steps=steps)


@call
def check(choice: Choice, answer: dict[str, Any], through: int | None = None) -> dict[str, Any]:
    """The marks of each task, or of the tree alone after `through` transactions."""
    tasks = None if through is None else ["tree"]
    return sheets.report(building.mark(_problem(_choose(choice)), answer, tasks, through))
