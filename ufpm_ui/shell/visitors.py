"""Who is asking, and whether their tab is still open."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

BROWSER_COOKIE = "ufpm_browser"
REMEMBERED_SECONDS = 2 * 3600
_SESSIONS_EACH = 8  # a reload makes a new session, and a duplicated tab has the id of its original


class Visitor(NamedTuple):
    browser: str  # from our cookie; empty where cookies are off
    tab: str

    @property
    def owner(self) -> str:
        """Whose data and whose share of the server this is."""
        return self.browser or self.tab


@dataclass
class _Presence:
    last_seen: float = 0.0
    sessions: deque[str] = field(default_factory=lambda: deque(maxlen=_SESSIONS_EACH))


_present: dict[Visitor, _Presence] = {}
_lock = threading.Lock()


def browser_of(cookies: Mapping[str, str]) -> str:
    return cookies.get(BROWSER_COOKIE, "")[:100]


def seen(visitor: Visitor, session: str | None = None) -> None:
    """The tab is open now, and for as long as this Streamlit session stays connected."""
    with _lock:
        presence = _present.setdefault(visitor, _Presence())
        presence.last_seen = time.monotonic()
        if session and session not in presence.sessions:
            presence.sessions.append(session)


def seconds_away(visitor: Visitor) -> float:
    with _lock:
        return time.monotonic() - _present[visitor].last_seen if visitor in _present else math.inf


def look_for_tabs(is_connected: Callable[[str], bool]) -> None:
    now = time.monotonic()
    with _lock:
        for visitor, presence in list(_present.items()):
            if any(map(is_connected, presence.sessions)):
                presence.last_seen = now
            elif now - presence.last_seen > REMEMBERED_SECONDS:
                del _present[visitor]
