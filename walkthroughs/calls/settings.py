"""The settings that pages share: as the address spells them, and as Python needs them."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypedDict, cast

from ufpm_core import Database, InputError
from ufpm_core.algorithms import TAUGHT, find_algorithm
from ufpm_core.examples import EXAMPLES
from ufpm_core.model.order import listed_items, parse_order
from ufpm_core.model.task import DEFAULT_CLUSTERS, ORDERS
from ufpm_core.model.threshold import Minsup
from walkthroughs.calls import HELD, links, store

RUNNING_EXAMPLE = "thesis"
DEFAULT_DATA = f"example:{RUNNING_EXAMPLE}"
DEFAULT_ALGORITHM = "tube-s"
MAX_CLUSTERS = 10


class Settings(TypedDict, total=False):
    data: str
    minsup: str
    order: str
    algorithm: str
    k: str


@dataclass(frozen=True)
class Work:
    word: str  # what stands for the data in the address
    database: Database
    minsup: Minsup
    order: str
    algorithm: str
    clusters: int

    @property
    def absolute_minsup(self) -> Fraction:
        return self.minsup.absolute(len(self.database))

    @property
    def example(self) -> str | None:
        return self.word.removeprefix("example:") if self.word.startswith("example:") else None

    @property
    def settings(self) -> Settings:
        """In their one spelling. They name all that an example brings along, so that outlasts an edit."""
        settings = Settings(data=self.word, minsup=str(self.minsup))
        if self.order != ORDERS[0] or self.database.order:
            settings["order"] = self.order
        settings["algorithm"] = self.algorithm
        if self.clusters != DEFAULT_CLUSTERS:
            settings["k"] = str(self.clusters)
        return settings


def load(word: str) -> Database:
    return store().fetch(word) if word.startswith(HELD) else links.decode(word)


def word_for(database: Database) -> str:
    return links.encode(database) or store().hold(database)


def resolve(settings: Settings) -> Work:
    """Raises InputError if a setting is bad, or the data is no longer held."""
    work, problems = resolve_leniently(settings)
    if problems:
        raise InputError(" ".join(problems.values()))
    return work


def resolve_leniently(settings: Settings) -> tuple[Work, dict[str, str]]:
    """A bad setting gets its default, and its problem comes under its name. Bad data still raises."""
    word = settings.get("data", DEFAULT_DATA)
    database, problems = load(word), {}

    def read(name: str, parse: Callable[[str], Any], default: object) -> Any:
        if name in settings:
            try:
                return parse(cast("dict[str, str]", settings)[name])
            except InputError as error:
                problems[name] = error.worded("page")
        return default

    minsup = read("minsup", Minsup.parse, database.minsup or Minsup.parse(EXAMPLES[RUNNING_EXAMPLE].minsup))
    order = read("order", lambda text: _order(text, database), parse_order(None, database))
    algorithm = read("algorithm", _algorithm, DEFAULT_ALGORITHM)
    clusters = read("k", _clusters, DEFAULT_CLUSTERS)
    return Work(word, database, minsup, order, algorithm, clusters), problems


def _order(text: str, database: Database) -> str:
    """An item that an edit has taken out of the data leaves the order too."""
    known, listed = set(database.items), listed_items(text)
    kept = [item for item in listed if item in known]
    # Items that a list leaves out follow by support. A link's one unknown word is a misspelt order, though.
    return parse_order(kept or ("support" if len(listed) > 1 else text), database)


def _algorithm(text: str) -> str:
    return _one_of("algorithm", find_algorithm(text).key, tuple(TAUGHT))


def _clusters(text: str) -> int:
    return int(_one_of("k", text, tuple(str(count + 1) for count in range(MAX_CLUSTERS))))


def _one_of(name: str, text: str, allowed: tuple[str, ...]) -> str:
    if text not in allowed:
        raise InputError(f"The link’s {name} must be one of {', '.join(allowed)}, not '{text[:40]}'.")
    return text
