"""Data too large for a link. It stays in the server's memory, and opens only in the browser that sent it."""

import threading
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ufpm_core import Database, InputError
from ufpm_ui.shell import run_store, visitors
from ufpm_ui.shell.run_store import LARGE_BYTES
from ufpm_ui.shell.visitors import Visitor
from ufpm_ui.shell.worker import in_server
from walkthroughs.calls import HELD

MAX_BYTES = 1_000_000_000  # for all visitors
MAX_BYTES_EACH = 700_000_000  # for one browser: two of the largest
LARGE_SECONDS = 5 * 60  # after the last tab has gone; small data stays for as long as its tab is remembered
EXPIRED = (
    "This data was too large for a link, and has expired on the server or was uploaded in another browser. "
    "Upload or generate it again."
)
_BYTES_PER_NAME = 60


@dataclass
class _Upload:
    database: Database
    size: int
    tabs: set[Visitor] = field(default_factory=set)

    def seconds_unused(self) -> float:
        return min(map(visitors.seconds_away, self.tabs), default=float("inf"))


_uploads: dict[tuple[str, str], _Upload] = {}  # by owner and word; the last was used last
_lock = threading.Lock()


class Uploads(NamedTuple):
    """One tab's view of the cache. It works in a worker process too."""

    visitor: Visitor

    def hold(self, database: Database) -> str:
        """Returns the word for the address."""
        word = HELD + database.fingerprint[:16]
        names = sum(len(name) + _BYTES_PER_NAME for name in database.items)
        size = names + database.starts.nbytes + database.codes.nbytes + database.probabilities.nbytes
        in_server(partial(_hold, self.visitor, word, _Upload(database, size)))
        return word

    def fetch(self, word: str) -> Database:
        return in_server(partial(_fetch, self.visitor, word))

    def forget(self) -> None:
        """All of this browser's data, and its runs."""
        in_server(partial(_forget, self.visitor.owner))


def sweep() -> None:
    """Free the data of tabs that have gone."""
    with _lock:
        for key, upload in list(_uploads.items()):
            kept_for = LARGE_SECONDS if upload.size > LARGE_BYTES else visitors.REMEMBERED_SECONDS
            if upload.seconds_unused() > kept_for:
                del _uploads[key]


def held_bytes() -> int:
    with _lock:
        return sum(upload.size for upload in _uploads.values())


def _hold(visitor: Visitor, word: str, upload: _Upload) -> None:
    with _lock:
        if upload.size > LARGE_BYTES:
            # A tab keeps one large data set. Small ones stay, for Undo.
            _free_large(visitor)
        _uploads.setdefault((visitor.owner, word), upload)
        _use(visitor, word)
        # A browser that holds too much loses its own data first.
        _make_room([key for key in _uploads if key[0] == visitor.owner], MAX_BYTES_EACH)
        _make_room(list(_uploads), MAX_BYTES)


def _fetch(visitor: Visitor, word: str) -> Database:
    with _lock:
        if (visitor.owner, word) not in _uploads:
            raise InputError(EXPIRED)
        return _use(visitor, word).database


def _forget(owner: str) -> None:
    run_store.forget(owner)
    with _lock:
        for key in [key for key in _uploads if key[0] == owner]:
            del _uploads[key]


def _use(visitor: Visitor, word: str) -> _Upload:
    visitors.seen(visitor)
    used = _uploads[visitor.owner, word] = _uploads.pop((visitor.owner, word))
    used.tabs.add(visitor)
    return used


def _free_large(visitor: Visitor) -> None:
    for key, upload in list(_uploads.items()):
        if upload.size > LARGE_BYTES:
            upload.tabs.discard(visitor)
            if not upload.tabs:
                del _uploads[key]


def _make_room(keys: list[tuple[str, str]], allowed: int) -> None:
    """Drop large data before small, and the least recently used first. The last key always stays."""
    total = sum(_uploads[key].size for key in keys)
    for key in sorted(keys[:-1], key=lambda key: _uploads[key].size <= LARGE_BYTES):
        if total > allowed:
            total -= _uploads.pop(key).size
