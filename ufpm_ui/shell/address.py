"""The address, for pages of Streamlit's widgets. The browser tells it, and Python asks for changes.

`st.query_params` does not serve. Streamlit keeps a stale copy of the query, adds a history entry at every
write, and runs no callback in a new session. ufpm_ui/browser/frame.js is the other side.
"""

import secrets
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st

from ufpm_core import UfpmError
from ufpm_ui.shell.scripts import component

T = TypeVar("T")
Changes = Mapping[str, str | int | None]

_KEY = "frame"


class _NotToldError(Exception):
    """The browser has yet to tell this page's address. It does so when this run has ended."""


@dataclass
class _Exchange:
    page: str = ""
    move: str = ""  # the browser's last Back, Forward or link that a run has drawn
    outdated: str = ""  # a word of the browser's that dates from before a look at another page
    needs_address: bool = False
    requests: list[dict[str, Any]] = field(default_factory=list)  # made since the browser's last word


def _exchange() -> _Exchange:
    exchange: _Exchange = st.session_state.setdefault("address-exchange", _Exchange())
    return exchange


def _heard() -> dict[str, Any]:
    heard: dict[str, Any] = (st.session_state.get(_KEY) or {}).get("address") or {}
    return heard


def _heard_on_page() -> dict[str, Any]:
    exchange, heard = _exchange(), _heard()
    return heard if heard.get("page") == exchange.page and heard["id"] != exchange.outdated else {}


def told() -> dict[str, Any]:
    """The browser's last word on this page: its query, the settings, the data's title and the tab's id."""
    _exchange().needs_address = True
    if heard := _heard_on_page():
        return heard
    raise _NotToldError


def pending() -> list[dict[str, Any]]:
    """What Python has asked for since then."""
    exchange, obeyed, move = _exchange(), _heard().get("obeyed", ()), _heard().get("move")
    exchange.requests = [
        request
        for request in exchange.requests
        if request["id"] not in obeyed and request.get("push") in (None, move)
    ]
    return exchange.requests


def ask(**request: Any) -> None:
    pending().append({"id": secrets.token_hex(4), "page": _exchange().page, **request})


@contextmanager
def exchanged(page: str) -> Iterator[None]:
    """Surrounds a page's run."""
    exchange = _exchange()
    exchange.page, exchange.needs_address = page, False
    if _heard().get("page") != page:
        exchange.outdated = _heard().get("id", "")
    frame = component("frame")
    frame(key=_KEY, data={"page": page, "requests": pending()}, on_address_change=lambda: None)
    try:
        with suppress(_NotToldError):
            yield
    finally:
        heard = _heard_on_page()
        exchange.move = heard.get("move", "")
        end = {"needsAddress": exchange.needs_address, "heard": heard.get("id"), "knowsTab": bool(_heard())}
        frame(key=f"{_KEY}-end", data={"page": page, "requests": pending(), "end": end})


def tab() -> str:
    """This tab's id, which outlasts reloads and restarts."""
    return str(told()["tab"])


def tab_if_known() -> str | None:
    """On any page, it is known from a session's second run."""
    return _heard().get("tab")


def query() -> dict[str, str]:
    found = dict(told()["query"])
    for request in pending():
        if request["page"] == _exchange().page and "open" not in request:
            found |= request.get("changes", {})
    return {name: text for name, text in found.items() if text is not None}


def update(changes: Changes, *, push: bool = False) -> None:
    """None removes a name. `push` makes the present address a stop for Back."""
    now = query()
    if new := {name: text for name, text in _texts(changes).items() if now.get(name) != text}:
        ask(changes=new, push=told()["move"] if push else None)


def open_page(page: str, query: Changes | None = None) -> None:
    """With no query, as this tab left it. The shared settings go along, unless the query names its data."""
    ask(open=page, **({} if query is None else {"changes": _texts(query)}))


def _texts(changes: Changes) -> dict[str, str | None]:
    return {name: None if given is None else str(given) for name, given in changes.items()}


def value(
    name: str, default: T, *, among: Container[Any] | None = None, parse: Callable[[str], T] | None = None
) -> T:
    """What the address says, as text, a whole number or a list. The default stands for a bad value."""
    text = query().get(name)
    if text is None:
        return default
    try:
        found: Any = parse(text) if parse else _parsed(text, default)
    except (ValueError, UfpmError):
        return default
    if among is not None and isinstance(found, list):
        found = [part for part in found if part in among] or (default if found else found)
    elif among is not None and found not in among:
        found = default
    return cast("T", found)


def bind(
    name: str,
    default: T,
    *,
    among: Container[Any] | None = None,
    push: bool = False,
    parse: Callable[[str], T] | None = None,
    write: Callable[[T], str] | None = None,
    typed: bool = False,
) -> dict[str, Any]:
    """Arguments that make a widget show and change one value of the address.

    A box is `typed` in. Setting its state at every run would wipe out what is not yet committed.
    """
    key, spell = f"address-{name}", write or _written

    def changed() -> None:
        # Straight after Back, a widget may still report what it showed before.
        if _heard().get("move") == _exchange().move:
            chosen = st.session_state[key]
            text = None if chosen is None else spell(chosen)
            update({name: None if default is not None and text == spell(default) else text}, push=push)

    shown = value(name, default, among=among, parse=parse)
    if typed and key in st.session_state and st.session_state[key] == shown:
        return {"key": key, "on_change": changed, "value": shown}
    st.session_state[key] = shown
    return {"key": key, "on_change": changed}


def _parsed(text: str, like: object) -> Any:
    if isinstance(like, list):
        return [part for part in text.split(",") if part]
    return int(text) if isinstance(like, int) else text


def _written(chosen: object) -> str:
    return ",".join(map(str, chosen)) if isinstance(chosen, list) else str(chosen)
