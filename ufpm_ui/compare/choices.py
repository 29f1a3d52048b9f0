"""Which algorithms a view shows."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.analysis import DEFAULT_ALGORITHMS
from ufpm_core.analysis.experiments import CONTENDERS
from ufpm_core.analysis.scores import with_own
from ufpm_ui.shell import address
from walkthroughs.compare.together import MOST_TREES, with_trees


class Choice(NamedTuple):
    name: str  # in the address
    usual: Sequence[str]
    allowed: Sequence[str]
    most: int | None = None

    def keys(self) -> tuple[str, ...]:
        """The algorithms that the address names, in the order of `allowed`."""
        given = address.value(self.name, list(self.usual), among=self.allowed)
        return tuple(key for key in self.allowed if key in given)[: self.most]

    def show(self) -> tuple[str, ...]:
        chosen = self.keys()
        st.multiselect(
            "Algorithms",
            self.allowed,
            format_func=lambda key: ALGORITHMS[key].name,
            max_selections=self.most,
            placeholder="Choose algorithms",
            label_visibility="collapsed",
            **address.bind(self.name, list(self.usual), parse=lambda _: list(chosen)),
        )
        return chosen


def algorithms() -> Choice:
    return Choice("algorithms", with_own(DEFAULT_ALGORITHMS), TAUGHT)


def trees() -> Choice:
    """The trees in step have a choice of their own, since only three fit."""
    return Choice("trees", CONTENDERS, with_trees(), MOST_TREES)
