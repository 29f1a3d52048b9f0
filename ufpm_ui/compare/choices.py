"""The choices that several views share: the view itself, and the algorithms."""

from collections.abc import Sequence

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis import DEFAULT_ALGORITHMS
from ufpm_core.analysis.scores import with_own
from ufpm_ui.shell import address
from walkthroughs.compare.choices import FIRST_VIEW, USUAL_TREES, VIEWS, with_trees
from walkthroughs.compare.together import MOST_TREES


def view_switch() -> str:
    binding = address.bind("view", FIRST_VIEW, among=VIEWS, push=True)
    view: str = st.segmented_control(
        "View", VIEWS, format_func=VIEWS.__getitem__, required=True, label_visibility="collapsed", **binding
    )
    return view


def algorithms() -> tuple[str, ...]:
    return keys_in("algorithms", with_own(DEFAULT_ALGORITHMS), TAUGHT)


def trees() -> tuple[str, ...]:
    return keys_in("trees", USUAL_TREES, with_trees(), MOST_TREES)


def algorithms_picker() -> tuple[str, ...]:
    """The trees in step have a choice of their own, since only three fit."""
    if address.value("view", FIRST_VIEW) == "trees":
        return keys_picker("trees", USUAL_TREES, with_trees(), MOST_TREES)
    return keys_picker("algorithms", with_own(DEFAULT_ALGORITHMS), TAUGHT)


def keys_in(
    name: str, usual: Sequence[str], allowed: Sequence[str], most: int | None = None
) -> tuple[str, ...]:
    """The algorithms that the address names, in the order of `allowed`."""
    given = address.value(name, list(usual), among=allowed)
    return tuple(key for key in allowed if key in given)[:most]


def keys_picker(
    name: str, usual: Sequence[str], allowed: Sequence[str], most: int | None = None
) -> tuple[str, ...]:
    chosen = keys_in(name, usual, allowed, most)
    st.multiselect(
        "Algorithms",
        allowed,
        format_func=lambda key: ALGORITHMS[key].name,
        max_selections=most,
        placeholder="Choose algorithms",
        label_visibility="collapsed",
        **address.bind(name, list(usual), parse=lambda _: list(chosen)),
    )
    return chosen
