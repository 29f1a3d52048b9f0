"""The colours of every page and export. Files are printed or projected, so they take the light ones."""

_LIGHT_AND_DARK = {
    "paper": ("#ffffff", "#12161d"),
    "panel": ("#f5f6f8", "#1b212b"),
    "ink": ("#1b2330", "#e8ecf2"),
    "soft": ("#566070", "#a3adbd"),
    "rule": ("#d5dae2", "#364050"),
    "line": ("#7b8697", "#7d899b"),
    "tab": ("#e5e7ea", "#272d36"),
    "path": ("#1a5fb4", "#7db7ff"),
    "path-fill": ("#e2edfb", "#1c3352"),
    "change": ("#b45309", "#fbbf24"),
    "change-fill": ("#ffefc7", "#4a3710"),
    "link": ("#8b3fbf", "#d2a6ff"),
    "good": ("#116b42", "#6fdca4"),
    "good-fill": ("#e0f3e9", "#14372a"),
    "bad": ("#b3261e", "#ffa099"),
    "bad-fill": ("#fdeae8", "#45201f"),
}
NAMED = {name: light for name, (light, _) in _LIGHT_AND_DARK.items()}

PAPER, INK, SOFT, LINE = NAMED["paper"], NAMED["ink"], NAMED["soft"], NAMED["line"]
PATH, PATH_FILL = NAMED["path"], NAMED["path-fill"]
CHANGE, CHANGE_FILL = NAMED["change"], NAMED["change-fill"]
LINK, GOOD, BAD = NAMED["link"], NAMED["good"], NAMED["bad"]

STATES = {"frequent": GOOD, "candidate": PATH, "false": BAD, "dropped": BAD}
# By mark: a node's item cell, its body, its frame, and the item's name.
NODES = {
    "": (NAMED["tab"], PAPER, LINE, INK),
    "lit": (PATH, PATH_FILL, PATH, PAPER),
    "changed": (CHANGE, CHANGE_FILL, CHANGE, PAPER),
}
FILLS = {"lit": PATH_FILL, "changed": CHANGE_FILL}


def css() -> str:
    """A variable for each colour. The system chooses light or dark, unless <html data-theme> does."""
    light, dark = (
        f"color-scheme:{scheme};"
        + "".join(f"--{name}:{pair[side]};" for name, pair in _LIGHT_AND_DARK.items())
        for side, scheme in enumerate(("light", "dark"))
    )
    return (
        f":root{{{light}}}:root[data-theme=dark]{{{dark}}}"
        f"@media (prefers-color-scheme:dark){{:root:not([data-theme=light]){{{dark}}}}}"
    )
