"""The browser's code, the data that the player shows, and the player as one HTML file."""

import html

from walkthroughs.browser.linker import inline_script, inline_style
from walkthroughs.browser.payload import payload
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.model import Walkthrough

__all__ = ["notebook_html", "payload", "standalone_html"]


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
{palette.css()}
body {{ margin: 8px 12px 0; background: var(--paper); }}
{inline_style("common/common.css")}{inline_style("player/style.css")}
</style>
<main id="host" class="page"></main>
<script type="application/json" id="walkthrough" data-step="{int(start)}">{data}</script>
{inline_script("player/standalone.js")}
</html>
"""


def notebook_html(walkthrough: Walkthrough) -> str:
    """A frame keeps the player's keys and styles apart from the notebook's."""
    page, title = html.escape(standalone_html(walkthrough)), html.escape(walkthrough.title)
    size = "width:100%;height:570px;border:0"
    return f'<iframe title="{title}" srcdoc="{page}" allow="fullscreen" style="{size}"></iframe>'
