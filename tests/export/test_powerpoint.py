"""The PowerPoint file, read back by python-pptx and opened by LibreOffice."""

import io
import os
import shutil
import subprocess

import pptx
import pytest
from pptx.enum.shapes import MSO_SHAPE_TYPE
from pypdf import PdfReader

from tests.oracle import AWKWARD_NAMES
from walkthroughs import walk
from walkthroughs.export import export


def slides_of(made):
    return list(pptx.Presentation(io.BytesIO(made.content())).slides)


def nodes_of(slide):
    """By the id of the shape that edges are glued to: the item, and that shape."""
    groups = [shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP]
    return {group.shapes[0].shape_id: (group.shapes[1].text, group.shapes[0]) for group in groups}


def test_every_slide_has_its_caption_in_the_notes_and_no_picture():
    walkthrough = walk()
    made = export(walkthrough, "pptx")
    for slide, number in zip(slides_of(made), made.numbers, strict=True):
        step = walkthrough.steps[number - 1]
        assert slide.notes_slide.notes_text_frame.text == step.text
        assert slide.shapes.title.text.startswith("Tube-S")
        assert step.caption in next(shape.text for shape in slide.shapes if shape.name == "Caption")
        assert MSO_SHAPE_TYPE.PICTURE not in {shape.shape_type for shape in slide.shapes}
        ids = slide.element.xpath("//p:cNvPr/@id")
        assert len(ids) == len(set(ids))


def test_the_tree_is_nodes_with_glued_connectors_and_the_header_a_table():
    walkthrough = walk(algorithm="puf")
    (built,) = export(walkthrough, "svg").numbers
    (slide,), tree = slides_of(export(walkthrough, "pptx", built)), walkthrough.steps[built - 1].stage[0].view
    nodes, edges = nodes_of(slide), []
    for edge in (shape for shape in slide.shapes if shape.name == "Edge"):
        start, end = (int(edge.element.xpath(f".//a:{tag}/@id")[0]) for tag in ("stCxn", "endCxn"))
        item, child = nodes[end]
        assert (edge.end_x, edge.end_y) == pytest.approx((child.left + child.width / 2, child.top), abs=5)
        edges.append((nodes[start][0] if start in nodes else "", item))
    assert (
        edges
        == [(tree.items[parent], item) for parent, item in zip(tree.parents, tree.items, strict=True)][1:]
    )
    header = next(shape.table for shape in slide.shapes if shape.name == "Header table")
    assert ["b", "3.904"] in [[cell.text for cell in row.cells] for row in header.rows]


def test_libreoffice_opens_it_with_awkward_names_intact(tmp_path):
    made = export(walk([dict.fromkeys(AWKWARD_NAMES, 0.9)] * 2, 1.7, "puf"), "pptx")
    slides = slides_of(made)
    assert {item for slide in slides for item, _ in nodes_of(slide).values()} == set(AWKWARD_NAMES)
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs LibreOffice")
    (tmp_path / "deck.pptx").write_bytes(made.content())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "pdf", "deck.pptx"], cwd=tmp_path, check=True
    )
    pages = [page.extract_text() for page in PdfReader(tmp_path / "deck.pdf").pages]
    assert len(pages) == len(slides)
    built = "".join(next(page for page in pages if "is complete" in page).split())
    assert [name for name in AWKWARD_NAMES if name.isascii() and name.replace(" ", "") not in built] == []
