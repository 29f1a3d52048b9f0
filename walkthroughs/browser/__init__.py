"""The player's script and style, the data that it shows, and the player as one HTML file."""

import html
from functools import cache
from importlib.resources import files

from walkthroughs.browser.payload import payload
from walkthroughs.steps.model import Walkthrough

__all__ = ["notebook_html", "payload", "script", "standalone_html", "style"]


def _joined(suffix: str) -> str:
    """There is no build step: the files share one scope, in the order of their names."""
    parts = sorted(
        (part for part in (files(__name__) / "player").iterdir() if part.name.endswith(suffix)), key=str
    )
    return "\n".join(part.read_text(encoding="utf-8") for part in parts)


@cache
def script() -> str:
    return _joined(".js")


@cache
def style() -> str:
    return _joined(".css")


def standalone_html(walkthrough: Walkthrough, start: int = 1) -> str:
    """A page that needs no server and no network."""
    # With "<" escaped, no item name can close the script element.
    data = payload(walkthrough).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(walkthrough.title)} – UFPM Lab</title>
<link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; }}
body {{ margin: 8px 12px 0; background: light-dark(#fff, #12161d); }}
{style()}
</style>
<main id="host"></main>
<script type="application/json" id="walkthrough">{data}</script>
<script type="module">
{script()}
const player = new Player(document.getElementById("host"));
const step = Number(new URLSearchParams(location.hash.slice(1)).get("step")) || {int(start)};
player.load(JSON.parse(document.getElementById("walkthrough").textContent), {{ step }});
</script>
</html>
"""


def notebook_html(walkthrough: Walkthrough) -> str:
    """A frame keeps the player's keys and styles apart from the notebook's."""
    page, title = html.escape(standalone_html(walkthrough)), html.escape(walkthrough.title)
    size = "width:100%;height:570px;border:0"
    return f'<iframe title="{title}" srcdoc="{page}" allow="fullscreen" style="{size}"></iframe>'
