"""XML for the question banks."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from walkthroughs.export.svg import writable


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Adds nested elements, such as `a/b`, and returns the innermost, which gets the text and attributes."""
    *outer, tag = path.split("/")
    for name in outer:
        parent = SubElement(parent, name)
    element = SubElement(parent, tag, attributes)
    element.text = text
    return element


def xml_file(root: Element) -> bytes:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{writable(tostring(root, "unicode"))}\n'.encode()
