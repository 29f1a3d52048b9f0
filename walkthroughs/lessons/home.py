"""The home page, from content/home.toml."""

import tomllib

from walkthroughs.lessons.course import read_part
from walkthroughs.lessons.screens import Json, screen
from walkthroughs.lessons.templates import CONTENT


def home() -> Json:
    fields = tomllib.loads((CONTENT / "home.toml").read_text(encoding="utf-8"))
    picture = read_part(data={}, **fields.pop("picture"))
    return fields | {"screen": screen(picture)}
