"""The visitor's exercise. It stands apart from their data and settings on the other pages."""

from dataclasses import dataclass
from urllib.parse import urlencode

import streamlit as st

from ufpm_core import InputError
from ufpm_core.algorithms import ALGORITHMS
from ufpm_ui.shell.messages import message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets.player import show_player
from ufpm_ui.widgets.settings import algorithm_menu, bound_to
from walkthroughs import walk
from walkthroughs.practice import LEVELS, Exercise, exercise, questions_of
from walkthroughs.practice.exercises import MAX_SEED, read_seed
from walkthroughs.practice.first_wording import first_prompt
from walkthroughs.practice.sitting import choose_sitting

_FIRST_LEVEL, _FIRST_SEED = "easy", 1


@dataclass
class _Choice:
    exercise: Exercise
    problem: str = ""  # shown once

    def change(self, algorithm: str = "", level: str = "", seed: str = "") -> None:
        """What is not given stays, and so does all of it if some part cannot be read."""
        now = self.exercise
        try:
            self.exercise = exercise(
                algorithm or now.algorithm, read_seed(seed) if seed else now.seed, level or now.level
            )
        except InputError as error:
            self.problem = f"{error} This page shows {_title(now)} instead."


def _choice() -> _Choice:
    if "practice" not in st.session_state:
        visitor = workspace()
        opened = _Choice(exercise(visitor.algorithm, _FIRST_SEED, _FIRST_LEVEL))
        opened.change(level=visitor.opening.pop("level", "").lower(), seed=visitor.opening.pop("seed", ""))
        st.session_state["practice"] = opened
    choice: _Choice = st.session_state["practice"]
    return choice


def _title(given: Exercise) -> str:
    return f"{ALGORITHMS[given.algorithm].name}, {given.level}, seed {given.seed}"


def _next_seed(given: Exercise) -> int:
    return (given.seed + 1) % (MAX_SEED + 1)


def exercise_picker() -> None:
    choice = _choice()
    given = choice.exercise
    algorithm_menu(bound_to("practice-algorithm", given.algorithm, lambda key: choice.change(algorithm=key)))
    st.segmented_control(
        "Level",
        LEVELS,
        format_func=lambda key: LEVELS[key].name,
        required=True,
        label_visibility="collapsed",
        **bound_to("practice-level", given.level, lambda key: choice.change(level=key)),
    )
    st.text("seed", width="content")
    st.text_input(
        "Seed",
        label_visibility="collapsed",
        width=110,
        **bound_to("practice-seed", str(given.seed), lambda text: choice.change(seed=text)),
    )
    st.button("Next exercise", on_click=lambda: choice.change(seed=str(_next_seed(choice.exercise))))
    if choice.problem:
        message(choice.problem, "error")
        choice.problem = ""
    else:
        st.caption(
            "The same seed always gives the same exercise. Your score stays in this browser.", width="content"
        )


def show_exercise() -> None:
    choice = _choice()
    given = choice.exercise
    query = {"algorithm": given.algorithm, "level": given.level, "seed": str(given.seed)}
    workspace().page_query.update(query)
    walkthrough = walk(given.database, given.minsup, given.algorithm)
    questions = questions_of(walkthrough)
    practice = {
        # Browsers keep scores under the series and the seed.
        "series": f"{given.algorithm}/{given.level}",
        "seed": given.seed,
        "nextSeed": _next_seed(given),
        "title": _title(given),
        "link": f"practice?{urlencode(query)}",
        "questions": [
            {
                "position": questions.index(question),
                "id": question.id,
                "firstPrompt": first_prompt(question, given),
            }
            for question in choose_sitting(walkthrough, given)
        ],
    }

    def open_exercise() -> None:
        choice.change(*str(st.session_state["player-practice"]["open"]).split("/", 2))

    show_player(walkthrough, "practice", options={"practice": practice}, on_open_change=open_exercise)
