"""The home page."""

from typing import Any

from walkthroughs.calls import call
from walkthroughs.lessons.home import home


@call
def page() -> dict[str, Any]:
    return home()
