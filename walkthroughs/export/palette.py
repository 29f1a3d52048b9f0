"""The player's light colours, for everything that is printed or projected from a file."""

PAPER = "#ffffff"
PANEL = "#f5f6f8"
INK = "#1b2330"
SOFT = "#566070"
RULE = "#d5dae2"
LINE = "#7b8697"
TAB = "#e5e7ea"
PATH = "#1a5fb4"
PATH_FILL = "#e2edfb"
CHANGE = "#b45309"
CHANGE_FILL = "#ffefc7"
LINK = "#8b3fbf"
GOOD = "#116b42"
BAD = "#b3261e"

NAMED = {name.lower().replace("_", "-"): value for name, value in dict(vars()).items() if name.isupper()}
STATES = {"frequent": GOOD, "candidate": PATH, "false": BAD, "dropped": BAD}
# By mark: a node's item cell, its body, its frame, and the item's name.
NODES = {
    "": (TAB, PAPER, LINE, INK),
    "lit": (PATH, PATH_FILL, PATH, PAPER),
    "changed": (CHANGE, CHANGE_FILL, CHANGE, PAPER),
}
FILLS = {"lit": PATH_FILL, "changed": CHANGE_FILL}
