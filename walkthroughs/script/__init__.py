"""Turns events into steps. Each module tells one chapter or one family of algorithms."""

# Importing a module registers its events with `tell`.
from walkthroughs.script import build, cufp, project, scan, uapriori, ufp, verify
from walkthroughs.script.board import Board, tell

__all__ = ["Board", "build", "cufp", "project", "scan", "tell", "uapriori", "ufp", "verify"]
