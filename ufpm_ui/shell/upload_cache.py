"""Data too large for a link, held in memory for a while so that its own browser can reload the page."""

import gc
import threading

import streamlit as st
from cachetools import TTLCache

from ufpm_core import Database, InputError
from ufpm_ui.shell.server import BROWSER_COOKIE

PREFIX = "held."
_BYTES = 400_000_000
_SECONDS = 2 * 3600
_LARGE_BYTES = 10_000_000


def _size(database: Database) -> int:
    return database.starts.nbytes + database.codes.nbytes + database.probabilities.nbytes


# One data set for each browser, by its cookie.
_HELD: TTLCache[str, Database] = TTLCache(_BYTES, _SECONDS, getsizeof=_size)
_LOCK = threading.Lock()


def hold(database: Database) -> str:
    """Returns the word for the address. It opens nothing in another browser."""
    browser = st.context.cookies.get(BROWSER_COOKIE)
    if browser and _size(database) <= _BYTES:
        with _LOCK:
            _HELD[browser] = database
    if _size(database) > _LARGE_BYTES:
        # An ended session is freed only by the collector, which counts objects and not their bytes.
        gc.collect()
    return _word(database)


def fetch(word: str) -> Database:
    with _LOCK:
        database = _HELD.get(st.context.cookies.get(BROWSER_COOKIE, ""))
    if database is None or _word(database) != word:
        raise InputError(
            "The data of this address was too large for a link, and is not here. Upload it on the Data page."
        )
    return database


def _word(database: Database) -> str:
    return PREFIX + database.fingerprint[:8]
