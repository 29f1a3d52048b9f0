"""The player as a Streamlit component. Once it is loaded it steps without the server."""

from collections.abc import Mapping
from typing import Any

from ufpm_ui.shell.scripts import component
from walkthroughs import Walkthrough, browser
from walkthroughs.browser.linker import inline_style


def show_player(
    walkthrough: Walkthrough,
    key: str = "steps",
    link: tuple[str, Mapping[str, str]] | None = None,
    options: Mapping[str, Any] | None = None,
    **state: Any,
) -> Any:
    """Players with one `key` share their place, also when the walkthrough or the page changes.

    "Copy link" gives this page's address, or `link`: another page and its own part of the query.
    `options` go to the player's extensions, and `state` to Streamlit, for their callbacks.
    """
    data = {
        "walkthrough": browser.payload(walkthrough),
        "key": key,
        "jump": None,
        "link": None,
        "linkable": True,
        "options": dict(options or {}),
    }
    return component("player", inline_style("player/style.css"))(key=f"player-{key}", data=data, **state)
