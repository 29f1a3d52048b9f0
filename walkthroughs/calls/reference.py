"""The Reference page."""

from walkthroughs.calls import call
from walkthroughs.lessons.reference import SECTIONS, section_html


@call
def sections() -> list[dict[str, str]]:
    return [{"key": key, "name": name, "html": section_html(key)} for key, name in SECTIONS.items()]
