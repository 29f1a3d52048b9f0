"""The tab's data and settings, for pages of Streamlit's widgets. The browser owns them."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from cachetools import LRUCache, cached

from ufpm_core import Database
from ufpm_core.examples import EXAMPLES
from ufpm_core.model.task import no_progress
from ufpm_core.model.threshold import Minsup
from ufpm_ui.shell import address, runs
from ufpm_ui.shell.upload_cache import Uploads
from walkthroughs.calls import serving
from walkthroughs.calls.settings import Settings, Work, resolve, word_for

T = TypeVar("T")


@dataclass(frozen=True)
class TitledWork(Work):
    title: str


def current() -> TitledWork:
    """Raises InputError if the data has expired, or for a bad setting, which the browser takes back."""
    told = address.told()
    settings, title = dict(told["settings"]), told["title"]
    for request in address.pending():
        if used := request.get("use"):
            settings, title = {**settings, "order": None, **used}, used.get("title")
        elif "open" not in request:
            settings |= request["changes"]
    named = {name: text for name in Settings.__annotations__ if (text := settings.get(name)) is not None}
    with serving(no_progress, Uploads(runs.visitor())):
        work = resolve(cast("Settings", named))
    return TitledWork(
        **vars(work), title=title or (EXAMPLES[work.example].title if work.example else "Your data")
    )


def use_data(database: Database, title: str, minsup: Minsup | None = None, *, sample: bool = False) -> None:
    """Makes it the tab's table. A `sample` offers the way back to the table before it."""
    with serving(no_progress, Uploads(runs.visitor())):
        use = {"data": word_for(database), "title": title, "sample": sample}
    address.ask(use={**use, "minsup": str(minsup)} if minsup else use)


def once_for_each_table(function: Callable[..., T]) -> Callable[..., T]:
    """For a pass over the data that a page needs at every rerun. The cache keeps no data alive."""
    return cached(LRUCache(20), lambda data, *more: (data.fingerprint, *more), threading.Lock())(function)
