"""The formula sheet, the glossary and the notes on the sources, from content/reference.toml."""

import tomllib
from functools import cache

from walkthroughs.lessons.course import CONTENT
from walkthroughs.lessons.facts import Data, fill


@cache
def reference() -> dict[str, str]:
    """Each section as Markdown, with its numbers from the running example."""
    sections = tomllib.loads((CONTENT / "reference.toml").read_text(encoding="utf-8"))
    return {name: fill(template, Data()) for name, template in sections.items()}
