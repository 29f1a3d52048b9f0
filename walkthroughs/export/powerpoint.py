"""Slides as a PowerPoint file: shapes, connectors and tables that a lecturer can edit."""

import io
import zipfile
from collections.abc import Iterator
from math import ceil
from typing import Any

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu, Pt

from ufpm_core.model.task import Progress
from walkthroughs.export import panel_shapes
from walkthroughs.export.archive import zipped
from walkthroughs.export.drawingml import FONT, NO_LINE, Box, Shapes, body, emu, fill, paragraph, run
from walkthroughs.export.scene import Scene
from walkthroughs.export.slide_layout import WIDTH
from walkthroughs.export.slides import Deck
from walkthroughs.export.svg import writable
from walkthroughs.steps.geometry import palette
from walkthroughs.steps.geometry.tree_layout import text_width
from walkthroughs.steps.model import Equation

# The places are those of slides.typ.
_PAGE, _LEFT, _STAGE_TOP = (960, 540), (960 - WIDTH) / 2, 62
_TITLE = Box(_LEFT, 14, 600, 36)
_COUNTER = Box(_LEFT + 600, 24, WIDTH - 600, 24)
_RULE = Box(_LEFT, 52, WIDTH, 0.8)
_CAPTION, _CAPTION_INSET = Box(_LEFT, 444, WIDTH, 74), 16
_SIGNS = Box(_LEFT, 520, WIDTH, 16)
_LETTER, _LINE = 0.5, 1.2  # of a font's size
_BETWEEN = " " * 6
_TITLE_ONLY = 5  # among the layouts of python-pptx's template


def powerpoint(deck: Deck, progress: Progress) -> bytes:
    presentation = _blank(deck.title)
    for number, (scene, panels) in enumerate(deck.slides):
        progress(f"slide {number + 1} of {len(deck.slides)}", number / len(deck.slides))
        slide = presentation.slides.add_slide(presentation.slide_layouts[0])
        _set_title(slide.shapes.title.text_frame, scene)
        shapes = Shapes(slide.shapes.title.shape_id)
        drawn = [shape for panel in panels for shape in panel_shapes.draw(panel, shapes, _LEFT, _STAGE_TOP)]
        markup = "".join([*drawn, *_words(scene, shapes)])
        slide.shapes.element.extend(parse_xml(f"<p:spTree {nsdecls('p', 'a')}>{markup}</p:spTree>"))
        slide.notes_slide.notes_text_frame.text = writable(
            "\n".join(filter(None, [*scene.lines, scene.note]))
        )
    content = io.BytesIO()
    presentation.save(content)
    # Its entries bear the time of day, and the same input should give the same bytes.
    with zipfile.ZipFile(content) as saved:
        return zipped({name: saved.read(name) for name in saved.namelist()})


def _blank(title: str) -> Any:
    """The template is 4:3 and has eleven layouts. One is enough."""
    presentation = pptx.Presentation()
    presentation.slide_width, presentation.slide_height = (Emu(emu(side)) for side in _PAGE)
    layouts = list(presentation.slide_layouts)
    layout = layouts.pop(_TITLE_ONLY)
    for unused in layouts:
        presentation.slide_layouts.remove(unused)
    for holder in presentation.slide_master.placeholders:
        holder.left, holder.width = holder.left * 4 // 3, holder.width * 4 // 3
    heading: Any = layout.placeholders[0]
    heading.left, heading.top, heading.width, heading.height = map(emu, _TITLE)
    properties = presentation.core_properties
    properties.title, properties.author, properties.comments = writable(title)[:255], "", ""
    properties.last_modified_by = "UFPM Lab"
    return presentation


def _set_title(frame: Any, scene: Scene) -> None:
    frame.margin_left, frame.margin_bottom, frame.vertical_anchor = 0, 0, MSO_ANCHOR.BOTTOM
    (only,) = frame.paragraphs
    only.alignment = PP_ALIGN.LEFT
    size = min(21, _TITLE.width / (0.6 * text_width(scene.title + scene.where) + 2))
    for words, colour in ((f"{scene.title}   ", palette.INK), (scene.where, palette.PATH)):
        part = only.add_run()
        part.text = writable(words)
        part.font.size, part.font.bold, part.font.name = Pt(max(size, 1)), True, FONT
        part.font.color.rgb = RGBColor.from_string(colour[1:])  # type: ignore[no-untyped-call]


def _words(scene: Scene, shapes: Shapes) -> Iterator[str]:
    def soft(words: str) -> str:
        return paragraph(run(words, 11, palette.SOFT), 11, "r")

    yield shapes.text("Step", _COUNTER, soft(f"{scene.subtitle}  ·  {scene.counter}"))
    yield shapes.shape("Rule", _RULE, "rect", fill(palette.NAMED["rule"]) + NO_LINE)
    size = _fitting(scene)
    words = paragraph(run(scene.caption, size), size)
    for line in _equation_lines(scene, size):
        runs = (
            run(f"{_BETWEEN * bool(number)}{label}: ", size, palette.SOFT) + run(working, size, bold=True)
            for number, (label, working) in enumerate(line)
        )
        words += paragraph("".join(runs), size)
    if scene.note:
        words += paragraph(run(scene.note, size, palette.BAD), size)
    panel = fill(palette.NAMED["panel"]) + NO_LINE
    yield shapes.shape("Caption", _CAPTION, "rect", panel, body(words, _CAPTION_INSET, wrap=True))
    yield shapes.shape("Caption’s edge", _CAPTION._replace(width=4), "rect", fill(palette.CHANGE) + NO_LINE)
    if scene.signs:
        yield shapes.text("Signs", _SIGNS, soft(scene.signs))


def _lines_taken(words: str, size: float) -> int:
    return ceil(text_width(words) * _LETTER * size / (_CAPTION.width - 2 * _CAPTION_INSET))


def _equation_lines(scene: Scene, size: float) -> list[list[Equation]]:
    """So that a line breaks between two equations, not within one."""
    lines: list[list[Equation]] = []
    for equation in scene.equations:
        if lines and _lines_taken(_BETWEEN.join(map(str, [*lines[-1], equation])), size) == 1:
            lines[-1].append(equation)
        else:
            lines.append([equation])
    return lines


def _fitting(scene: Scene) -> float:
    """PowerPoint shrinks text only once it is edited, so the size is estimated here."""
    size = 18.0
    while size > 1:
        equations = (_BETWEEN.join(map(str, line)) for line in _equation_lines(scene, size))
        lines = sum(_lines_taken(words, size) for words in (scene.caption, *equations, scene.note))
        if lines * _LINE * size <= _CAPTION.height - 10:
            break
        size *= 0.93
    return size
