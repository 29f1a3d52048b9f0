"""One visitor's data and settings. They hold on every page, and the address keeps them over a reload."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

import streamlit as st

from ufpm_core import Database, InputError
from ufpm_core.algorithms import TAUGHT, find_algorithm
from ufpm_core.examples import EXAMPLES, example
from ufpm_core.model.task import DEFAULT_CLUSTERS, ORDERS
from ufpm_core.model.threshold import Minsup
from ufpm_ui.shell import links, upload_cache
from walkthroughs.steps.places import Place

RUNNING_EXAMPLE = "thesis"
MAX_CLUSTERS = 10


@dataclass(frozen=True)
class DataSet:
    database: Database
    title: str
    word: str  # what stands for it in the address

    @property
    def example(self) -> str | None:
        return self.word.removeprefix("example:") if self.word.startswith("example:") else None

    @property
    def fits_a_link(self) -> bool:
        return not self.word.startswith(upload_cache.PREFIX)


def _example(key: str) -> DataSet:
    return DataSet(example(key), EXAMPLES[key].title, f"example:{key}")


@dataclass
class Workspace:
    data: DataSet = field(default_factory=lambda: _example(RUNNING_EXAMPLE))
    minsup: Minsup = field(default_factory=lambda: Minsup.parse(EXAMPLES[RUNNING_EXAMPLE].minsup))
    order: str = "name"
    algorithm: str = "tube-s"
    clusters: int = DEFAULT_CLUSTERS
    own: tuple[DataSet, Minsup] | None = None  # set aside while an example is open
    opening: dict[str, str] = field(default_factory=dict)  # the first address; pages pop their own parts
    problems: list[str] = field(default_factory=list)  # with that address, until they are shown
    page_query: dict[str, str] = field(default_factory=dict)  # what this run's page adds to the address
    jump: tuple[str, Place] | None = None  # a request to the player, which it obeys once

    @property
    def database(self) -> Database:
        return self.data.database

    @property
    def absolute_minsup(self) -> Fraction:
        return self.minsup.absolute(len(self.database))

    def use_example(self, key: str) -> None:
        """With the example's own minsup."""
        if not self.data.example:
            self.own = self.data, self.minsup
        self.data, self.minsup = _example(key), Minsup.parse(EXAMPLES[key].minsup)

    def use_data(self, database: Database, title: str = "Your data", minsup: Minsup | None = None) -> None:
        """minsup stays as it is unless one is given."""
        data = DataSet(database, title, links.encode(database) or upload_cache.hold(database))
        if data.example:
            data = _example(data.example)
        else:
            self.own = None
        self.data, self.minsup = data, minsup or self.minsup

    def go_to(self, place: Place) -> None:
        self.jump = secrets.token_hex(4), place

    def query(self) -> dict[str, str]:
        """The shared part of the address, without what a bare address means anyway."""
        query = {}
        if self.data.example != RUNNING_EXAMPLE:
            query["data"] = self.data.word
        if not self.data.example or self.minsup != self.database.minsup:
            query["minsup"] = str(self.minsup)
        if self.order != "name":
            query["order"] = self.order
        if self.clusters != DEFAULT_CLUSTERS:
            query["k"] = str(self.clusters)
        return query


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state.workspace = _from_address(st.query_params.to_dict())
    found: Workspace = st.session_state.workspace
    return found


def _from_address(query: dict[str, str]) -> Workspace:
    opened = Workspace(opening=query)

    def data(word: str) -> None:
        if word.startswith("example:"):
            links.decode(word)
            opened.use_example(word.removeprefix("example:"))
        else:
            opened.use_data(
                upload_cache.fetch(word) if word.startswith(upload_cache.PREFIX) else links.decode(word)
            )

    def minsup(text: str) -> None:
        opened.minsup = Minsup.parse(text)

    def order(text: str) -> None:
        opened.order = _one_of("order", text, ORDERS)

    def algorithm(text: str) -> None:
        opened.algorithm = _one_of("algorithm", find_algorithm(text).key, TAUGHT)

    def k(text: str) -> None:
        opened.clusters = int(_one_of("k", text, tuple(str(n + 1) for n in range(MAX_CLUSTERS))))

    readers: tuple[Callable[[str], None], ...] = (data, minsup, order, algorithm, k)
    for reader in readers:
        if reader.__name__ in query:
            try:
                reader(query.pop(reader.__name__))
            except InputError as error:
                instead = "the running example" if reader is data else f"the default {reader.__name__}"
                opened.problems.append(f"{error} This page shows {instead} instead.")
                if reader is data:
                    query.pop("minsup", None)
    return opened


def _one_of(name: str, text: str, allowed: tuple[str, ...]) -> str:
    if text not in allowed:
        raise InputError(f"The link’s {name} must be one of {', '.join(allowed)}, not '{text[:40]}'.")
    return text
