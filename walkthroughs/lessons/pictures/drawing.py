"""A drawing of boxes, lines and labels. Places and lengths are shares of it, from its top left corner.

A tone is one or more of the classes in browser/pictures/pictures.css.
"""

from collections.abc import Mapping
from typing import Any, SupportsFloat

Picture = dict[str, Any]
Point = tuple[SupportsFloat, SupportsFloat]


class Drawing:
    """The browser moves the nth box or label of one frame to the place of the nth in the next."""

    def __init__(self, subject: str, title: str, lines_high: int) -> None:
        """Drawings of one `subject` glide into each other. `lines_high` is the least height, in lines."""
        self._fields: Picture = {"kind": "drawing", "subject": subject, "title": title, "height": lines_high}
        self._boxes: list[Picture] = []
        self._lines: list[Picture] = []
        self._labels: list[Picture] = []

    def box(self, corner: Point, width: SupportsFloat, height: SupportsFloat, tone: str) -> None:
        self._boxes.append({"at": _floats(*corner, width, height), "tone": tone})

    def line(self, start: Point, end: Point, tone: str = "") -> None:
        self._lines.append({"at": _floats(*start, *end), "tone": tone})

    def label(self, centre: Point, name: str, *values: str, tone: str = "", room: SupportsFloat = 1) -> None:
        """It wraps to fit the width `room`."""
        self._labels.append({"at": _floats(*centre, room), "name": name, "values": values, "tone": tone})

    def finish(self, description: str, legend: Mapping[str, str] | None = None) -> Picture:
        """`description` stands in for it in a screen reader. `legend` gives the meaning of each tone."""
        shapes = {"boxes": self._boxes, "lines": self._lines, "labels": self._labels}
        return self._fields | shapes | {"description": description, "legend": list((legend or {}).items())}


def _floats(*values: SupportsFloat) -> list[float]:
    return [float(value) for value in values]
