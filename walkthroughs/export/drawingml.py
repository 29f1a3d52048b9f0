"""Shapes, connectors and tables as PowerPoint's XML. Lengths are in points.

python-pptx takes a millisecond to style each shape or cell, and a deck has thousands, so it is handed a
slide's shapes as one piece of XML.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from walkthroughs.export.svg import xml_text
from walkthroughs.steps.geometry.curves import Point
from walkthroughs.steps.geometry.palette import INK

EMU = 12_700  # in a point
FONT = "Arial"  # every presentation program has it, or one of the same widths
NO_FILL = "<a:noFill/>"
NO_LINE = "<a:ln><a:noFill/></a:ln>"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Site(NamedTuple):
    """Where a connector is glued: a shape's id, and one of its connection sites."""

    shape: int
    number: int
    point: Point


def emu(points: float) -> int:
    return round(points * EMU)


def fill(colour: str) -> str:
    return f'<a:solidFill><a:srgbClr val="{colour[1:]}"/></a:solidFill>'


def line(colour: str, width: float, dashed: bool = False, arrow: bool = False, tag: str = "ln") -> str:
    more = '<a:prstDash val="dash"/>' * dashed + '<a:tailEnd type="triangle"/>' * arrow
    return f'<a:{tag} w="{emu(width)}">{fill(colour)}{more}</a:{tag}>'


def run(words: str, size: float, colour: str = INK, bold: bool = False) -> str:
    style = f'lang="en-GB" sz="{_size(size)}" b="{bold:d}"'
    font = f'{fill(colour)}<a:latin typeface="{FONT}"/>'
    return f"<a:r><a:rPr {style}>{font}</a:rPr><a:t>{xml_text(words)}</a:t></a:r>" if words else ""


def paragraph(runs: str, size: float, align: str = "l") -> str:
    """The size is that of an empty line, which would otherwise make its table row 18 points high."""
    return f'<a:p><a:pPr algn="{align}"/>{runs}<a:endParaRPr sz="{_size(size)}"/></a:p>'


def body(paragraphs: str, left: float = 0, top: float = 0, wrap: bool = False) -> str:
    insets = f'lIns="{emu(left)}" tIns="{emu(top)}" rIns="{emu(left) if wrap else 0}" bIns="0"'
    properties = f'<a:bodyPr wrap="square" {insets} anchor="ctr"><a:noAutofit/></a:bodyPr>'
    return f"<p:txBody>{properties}{paragraphs}</p:txBody>"


def cell(paragraphs: str, padding: float, colour: str | None, rules: tuple[str, str], span: str = "") -> str:
    """`rules` holds the lines above and below it, if it has them."""
    above, below = (
        line(rule, 0.75, tag=tag) if rule else f"<a:{tag}>{NO_FILL}</a:{tag}>"
        for rule, tag in zip(rules, ("lnT", "lnB"), strict=True)
    )
    sides = f"<a:lnL>{NO_FILL}</a:lnL><a:lnR>{NO_FILL}</a:lnR>"
    margins = f'marL="{emu(padding)}" marR="{emu(padding)}" marT="0" marB="0" anchor="ctr"'
    properties = f"<a:tcPr {margins}>{sides}{above}{below}{fill(colour) if colour else NO_FILL}</a:tcPr>"
    return f"<a:tc {span}><a:txBody><a:bodyPr/>{paragraphs}</a:txBody>{properties}</a:tc>"


class Shapes:
    """Makes the shapes of one slide, each with an id of its own."""

    def __init__(self, last_id: int) -> None:
        self.last_id = last_id

    def _named(self, name: str) -> str:
        self.last_id += 1
        return f'<p:cNvPr id="{self.last_id}" name="{xml_text(name[:80])}"/>'

    def shape(self, name: str, box: Box, preset: str, style: str, text: str = "", radius: float = 0) -> str:
        corner = f'<a:gd name="adj" fmla="val {100_000 * radius / min(box[2:]):.0f}"/>' if radius else ""
        outline = f'<a:prstGeom prst="{preset}"><a:avLst>{corner}</a:avLst></a:prstGeom>'
        return self._shape(name, box, outline + style, text)

    def text(self, name: str, box: Box, paragraphs: str) -> str:
        return self.shape(name, box, "rect", NO_FILL + NO_LINE, body(paragraphs))

    def _shape(self, name: str, box: Box, properties: str, text: str = "") -> str:
        return (
            f"<p:sp><p:nvSpPr>{self._named(name)}<p:cNvSpPr/><p:nvPr/></p:nvSpPr>"
            f"<p:spPr><a:xfrm>{_frame(box)}</a:xfrm>{properties}</p:spPr>{text}</p:sp>"
        )

    def group(self, name: str, box: Box, members: str) -> str:
        frames = _frame(box) + _frame(box, "chOff", "chExt")
        return (
            f"<p:grpSp><p:nvGrpSpPr>{self._named(name)}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr><a:xfrm>{frames}</a:xfrm></p:grpSpPr>{members}</p:grpSp>"
        )

    def connector(self, name: str, start: Site, end: Site, style: str) -> str:
        """A site whose shape is 0 is glued to nothing."""
        glue = "".join(
            f'<a:{tag} id="{site.shape}" idx="{site.number}"/>'
            for tag, site in (("stCxn", start), ("endCxn", end))
            if site.shape
        )
        (x1, y1), (x2, y2) = start.point, end.point
        flips, box = f'flipH="{x2 < x1:d}" flipV="{y2 < y1:d}"', _around([start.point, end.point])
        return (
            f"<p:cxnSp><p:nvCxnSpPr>{self._named(name)}<p:cNvCxnSpPr>{glue}</p:cNvCxnSpPr><p:nvPr/>"
            f"</p:nvCxnSpPr><p:spPr><a:xfrm {flips}>{_frame(box)}</a:xfrm>"
            f'<a:prstGeom prst="straightConnector1"><a:avLst/></a:prstGeom>{style}</p:spPr></p:cxnSp>'
        )

    def curve(self, name: str, segments: Sequence[Sequence[Point]], style: str) -> str:
        """The first segment is the start. Each later one has its control points and its end."""
        box = _around([point for segment in segments for point in segment])
        path = ""
        for number, segment in enumerate(segments):
            tag = ("lnTo", "quadBezTo", "cubicBezTo")[len(segment) - 1] if number else "moveTo"
            points = "".join(f'<a:pt x="{emu(x - box.x)}" y="{emu(y - box.y)}"/>' for x, y in segment)
            path += f"<a:{tag}>{points}</a:{tag}>"
        size = f'w="{emu(box.width)}" h="{emu(box.height)}" fill="none"'
        outline = f"<a:custGeom><a:pathLst><a:path {size}>{path}</a:path></a:pathLst></a:custGeom>"
        return self._shape(name, box, outline + NO_FILL + style)

    def table(self, name: str, box: Box, widths: Iterable[float], rows: Iterable[tuple[float, str]]) -> str:
        """Each row is its height and its cells."""
        grid = "".join(f'<a:gridCol w="{emu(width)}"/>' for width in widths)
        lines = "".join(f'<a:tr h="{emu(height)}">{cells}</a:tr>' for height, cells in rows)
        return (
            f"<p:graphicFrame><p:nvGraphicFramePr>{self._named(name)}<p:cNvGraphicFramePr/><p:nvPr/>"
            f"</p:nvGraphicFramePr><p:xfrm>{_frame(box)}</p:xfrm><a:graphic>"
            '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">'
            f"<a:tbl><a:tblPr/><a:tblGrid>{grid}</a:tblGrid>{lines}</a:tbl>"
            "</a:graphicData></a:graphic></p:graphicFrame>"
        )


def segments_of(path: str) -> list[list[Point]]:
    """Of an SVG path in absolute moves, as `curves` writes them.

    >>> segments_of("M0 1Q2 3 4 5H9")
    [[(0.0, 1.0)], [(2.0, 3.0), (4.0, 5.0)], [(9.0, 5.0)]]
    """
    segments: list[list[Point]] = []
    for command, text in re.findall(r"([A-Z])([^A-Z]+)", path):
        numbers = [*map(float, text.split()), *([segments[-1][-1][1]] if command == "H" else [])]
        segments.append(list(zip(numbers[::2], numbers[1::2], strict=True)))
    return segments


def _size(points: float) -> int:
    """In hundredths. The format allows nothing below one point."""
    return max(round(points * 10) * 10, 100)


def _around(points: Sequence[Point]) -> Box:
    across, down = zip(*points, strict=True)
    return Box(min(across), min(down), max(across) - min(across), max(down) - min(down))


def _frame(box: Box, offset: str = "off", extent: str = "ext") -> str:
    x, y, width, height = map(emu, box)
    return f'<a:{offset} x="{x}" y="{y}"/><a:{extent} cx="{width}" cy="{height}"/>'
