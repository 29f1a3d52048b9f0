"""Turns events into steps. Each module tells one chapter or one family of algorithms."""

# Importing a module registers its events with `tell`.
from walkthroughs.steps.narration import build, closing, cufp, project, scan, uapriori, ufp, verify
from walkthroughs.steps.narration.step_builder import StepBuilder, tell

__all__ = ["StepBuilder", "build", "closing", "cufp", "project", "scan", "tell", "uapriori", "ufp", "verify"]
