"""SVG elements. Text goes in as text, and stays text that can be searched and edited."""

from xml.sax.saxutils import escape

from walkthroughs.steps.geometry.palette import INK

_FONTS = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', Helvetica, Arial, sans-serif"
_BASELINE = 0.34  # below the middle of a line, in font sizes; not every viewer knows dominant-baseline


def writable(words: str) -> str:
    """These two are the only characters that a name may hold and XML may not."""
    return words.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def xml_text(words: str) -> str:
    return escape(writable(words), {'"': "&quot;"})


def element(tag: str, content: str = "", **attributes: str | float) -> str:
    """Attributes hold our own numbers and colours only."""
    pairs = "".join(
        f' {name.replace("_", "-")}="{round(value, 3) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{pairs}>{content}</{tag}>" if content else f"<{tag}{pairs}/>"


def text(
    words: str, x: float, y: float, size: float, anchor: str = "start", fill: str = INK, bold: bool = False
) -> str:
    """`y` is the middle of the line."""
    if not words:
        return ""
    style = {"text_anchor": anchor, "fill": fill, "font_weight": 600 if bold else 400}
    return element("text", xml_text(words), x=x, y=y + _BASELINE * size, font_size=size, **style)


def stroke(path: str, colour: str, width: float = 1, dashes: str = "none") -> str:
    return element("path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes)


def box(x: float, y: float, width: float, height: float, fill: str, **more: str | float) -> str:
    return element("rect", "", x=x, y=y, width=width, height=height, fill=fill, **more)


def moved(content: str, x: float, y: float, scale: float = 1) -> str:
    return element("g", content, transform=f"translate({x:.2f} {y:.2f}) scale({scale:.4g})")


def document(content: str, width: float, height: float) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{_FONTS}" xml:space="preserve">'
    return f"{opening}{content}</svg>\n"
