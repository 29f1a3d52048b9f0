"""Slides, pictures, DOT and LaTeX: what they hold, read back with other people's parsers."""

import io
import json
import re
import struct
from xml.etree import ElementTree

import pygraphviz
import pytest
from pypdf import PdfReader

from tests.export.tex import compiled
from tests.oracle import AWKWARD_NAMES
from ufpm_core import InputError, LimitError
from ufpm_core.algorithms import ALGORITHMS, TAUGHT
from ufpm_core.generate import generate
from ufpm_core.model.notation import braces
from ufpm_core.reference import events
from walkthroughs import walk
from walkthroughs.export import export, slides
from walkthroughs.export.panes import Tree
from walkthroughs.export.scene import scene_of
from walkthroughs.export.slide_layout import HEIGHT, LEGIBLE, WIDTH, fitted
from walkthroughs.steps.geometry.tree_layout import run_graphviz
from walkthroughs.steps.text.algorithms import teaching_of

NAMES = (*AWKWARD_NAMES, "#x$^~", "{a]", r"\N", "</script>", "--", "é")
# A code point for private use, which no font is meant to have.
NO_GLYPH = "\U0010fffd"


def thesis(algorithm="tube-s"):
    return walk("example:table-2.1" if algorithm == "fp-growth" else "example:thesis", algorithm=algorithm)


def teaching(key):
    return teaching_of(ALGORITHMS[key])


def named(names):
    return walk([dict.fromkeys(names, 0.9)] * 2, 1.7, "puf")


def pages(pdf):
    return [squeezed(page.extract_text()) for page in PdfReader(io.BytesIO(pdf)).pages]


def squeezed(text):
    """A PDF does not keep its spaces and line breaks."""
    return "".join(text.split())


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def step_saying(walkthrough, words):
    return next(number for number, step in enumerate(walkthrough.steps, 1) if step.caption.startswith(words))


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_every_step_fits_its_slide_and_the_default_ones_are_legible(algorithm):
    walkthrough = thesis(algorithm)
    for number, step in enumerate(walkthrough.steps, 1):
        scene = scene_of(walkthrough, number)
        panels = fitted(scene)
        for panel in panels:
            assert panel.x + panel.width < WIDTH + 1
            assert panel.y + panel.height < HEIGHT + 1
            assert panel.scale >= (0.9 if scene.projects else 1) * LEGIBLE or not step.stop


@pytest.mark.parametrize("algorithm", ["uf", "tube-s", "fp-growth"])
def test_a_projection_s_slide_shows_the_tree_that_it_comes_from(algorithm):
    walkthrough, seen = thesis(algorithm), 0
    for number, step in enumerate(walkthrough.steps, 1):
        if isinstance(step.event, events.AncestorCarried | events.ItemJudged | events.TreePruned):
            source, made, *_ = (panel.pane for panel in fitted(scene_of(walkthrough, number)))
            *above, item = step.event.suffix
            assert source.title.startswith(
                f"{braces(above)}-projected" if above else teaching(algorithm).tree
            )
            assert item in {node.item for node in source.nodes.values()}
            assert made.title.startswith(f"{braces(step.event.suffix)}-projected")
            seen += 1
    assert seen > 10


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_any_step_is_well_formed_svg_and_dot_with_its_caption(algorithm):
    walkthrough = thesis(algorithm)
    for number in range(1, len(walkthrough.steps) + 1, 37):
        drawn = run_graphviz(export(walkthrough, "dot", number).content().decode(), "svg")
        for svg in (export(walkthrough, "svg", number).content(), drawn):
            assert squeezed(walkthrough.steps[number - 1].text) in squeezed("".join(svg_texts(svg)))


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_our_own_words_need_no_other_font_in_latex(algorithm):
    walkthrough = thesis(algorithm)
    for number in (*range(1, len(walkthrough.steps), 11), len(walkthrough.steps)):
        assert (
            re.findall(
                r"\\otherscript\{(.*?)\}", export(walkthrough, "tex", number, errata=True).content().decode()
            )
            == []
        )


def test_the_closing_table_compiles(tmp_path):
    walkthrough = walk("example:han", algorithm="fp-growth")
    assert "(fcam):2;(cb):1" in compiled(
        "pdflatex", export(walkthrough, "tex", len(walkthrough.steps)).content(), tmp_path
    )


def test_the_slides_are_wide_and_end_each_transaction_and_projection():
    walkthrough = thesis()
    made = export(walkthrough, "pdf")
    pdf = made.content()
    shown, box = pages(pdf), PdfReader(io.BytesIO(pdf)).pages[0].mediabox
    assert (box.width * 9, made.notes) == (box.height * 16, [])
    for page, number in zip(shown, made.numbers, strict=True):
        assert squeezed(walkthrough.steps[number - 1].text) in page
    assert [found[1] for page in shown if (found := re.search(r"Build:t(\d+?)minsup", page))] == [
        str(number) for number in range(1, 11)
    ]
    # The header is the player's, and the caption keeps the sum that a is pruned for.
    (projection,) = [page for page in shown if "Mine:{f}minsup" in page]
    assert "1.1399" in projection
    header = projection.partition("Headertableof{f}")[2]
    assert re.findall(r"([a-e])(\d\.\d+)", header)[:4] == [
        ("b", "3.0851"),
        ("c", "3.0851"),
        ("d", "2.7179"),
        ("e", "3.0851"),
    ]


def test_slides_set_in_parts_are_those_set_whole(monkeypatch):
    whole = export(thesis(), "pdf", steps=(10, 17)).content()
    monkeypatch.setattr(slides, "_TEXTS_A_PART", 200)
    in_parts = export(thesis(), "pdf", steps=(10, 17)).content()
    assert in_parts != whole
    assert pages(in_parts) == pages(whole)
    assert len(PdfReader(io.BytesIO(in_parts)).outline) == 8


def test_a_picture_shows_the_nodes_that_exist_at_its_step():
    walkthrough = thesis("uf")
    for step, nodes in ((None, 51), (step_saying(walkthrough, "t1 is in"), 6)):
        graph = pygraphviz.AGraph(string=export(walkthrough, "dot", step).content().decode())
        assert graph.number_of_edges() == nodes
        assert export(walkthrough, "tex", step).content().count(b"[{\\entry") == nodes
        texts = svg_texts(export(walkthrough, "svg", step).content())
        assert sum(text.startswith("×") for text in texts) == nodes


def test_a_png_is_the_svg_at_twice_the_size():
    svg, png = (export(thesis(), to).content() for to in ("svg", "png"))
    size = ElementTree.fromstring(svg).attrib
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (2 * int(size["width"]), 2 * int(size["height"]))


def test_awkward_names_stay_text_in_svg_dot_and_html():
    walkthrough = named(NAMES)
    assert set(NAMES) <= set(svg_texts(export(walkthrough, "svg").content()))
    assert set(NAMES) <= set(svg_texts(run_graphviz(export(walkthrough, "dot").content().decode(), "svg")))
    data = re.search(r'id="walkthrough"[^>]*>(.*?)</script>', export(walkthrough, "html").content().decode())[
        1
    ]
    told = json.dumps(json.loads(data))
    assert all(json.dumps(name) in told for name in NAMES)


def test_awkward_names_stay_text_on_slides():
    made = export(named(NAMES), "pdf", 1)
    (page,) = pages(made.content())
    lost = [name for name in NAMES if squeezed(name) not in page]
    # A machine with no Chinese font must own up to it.
    assert lost == [] or (lost == ["牛奶"] and "U+725B" in made.notes[0])


@pytest.mark.parametrize("to", ["pdf", "png"])
def test_a_missing_glyph_is_said(to):
    assert "U+10FFFD" in export(named(["a", NO_GLYPH]), to).notes[0]
    assert export(named(["a", "é", "молоко"]), to).notes == []


def test_latex_escapes_names_and_says_which_engine_other_scripts_need():
    made = export(named(AWKWARD_NAMES), "tex")
    assert set(re.findall(r"\\tallentry\{(.*?)\}\{\d", made.content().decode())) == {
        "root",
        "x:y",
        r"A\&B",
        r"5\textquotedbl{} nail",
        r"\textless{}b\textgreater{}",
        r"50\%\_off",
        "=1+1",
        r"\otherscript{牛奶}{U+725B U+5976}",
    }
    assert "xelatex" in made.notes[0]


def test_the_latex_of_a_projection_compiles(tmp_path):
    source = export(thesis(), "tex", step_saying(thesis(), "{f,e} ")).content()
    assert "0.7727+0.3672+1.9452=3.0851" in compiled("pdflatex", source, tmp_path)


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_the_latex_of_awkward_names_compiles(engine, tmp_path):
    page = compiled(engine, export(named(NAMES), "tex").content(), tmp_path)
    assert [name for name in NAMES if name.isascii() and squeezed(name) not in page] == []


def test_slides_that_show_a_part_say_so_and_too_many_are_refused():
    walkthrough = walk(generate(60, items=12, length=5), 5)
    made = export(walkthrough, "pdf", step_saying(walkthrough, "t60 is in"))
    assert "only the part in use" in made.notes[0]
    assert re.search(r"onlythepartinuse:\d+of\d+nodes", pages(made.content())[0])
    with pytest.raises(LimitError, match="601 slides, and the limit is 600"):
        export(walkthrough, "pdf", steps=(1, 601))
    with pytest.raises(LimitError, match="60,000 names and numbers"):
        export(walkthrough, "pdf", steps=(1, 600))


def test_no_node_is_left_out_to_no_purpose_and_no_table_is_empty():
    walkthrough = thesis("uf")
    for number in export(walkthrough, "pdf").numbers:
        for pane in (panel.pane for panel in fitted(scene_of(walkthrough, number))):
            assert not pane.left_out if isinstance(pane, Tree) else len(pane)


def test_transactions_with_long_names_take_the_room_that_the_tree_leaves():
    walkthrough = named(AWKWARD_NAMES[:6])
    scene = scene_of(walkthrough, step_saying(walkthrough, "t1 is in"))
    assert [panel.pane for panel in fitted(scene)] == scene.panes


def test_a_tree_alone_has_nothing_else(tmp_path):
    walkthrough = thesis("puf")
    step = step_saying(walkthrough, "t1 is in")
    alone = {
        to: export(walkthrough, to, step, tree_only=True).content() for to in ("svg", "pdf", "png", "tex")
    }
    texts = ["root", "a", "0.44", "b", "0.1672", "c", "0.022", "d", "0.1892", "e", "0.2684", "f", "0.2867"]
    assert svg_texts(alone["svg"]) == texts
    assert pages(alone["pdf"]) == ["".join(texts)] == [compiled("pdflatex", alone["tex"], tmp_path)]
    # A chain of nodes, with no room left for the branches of later steps.
    width, height = struct.unpack(">II", alone["png"][16:24])
    assert 2 * width < height
    with pytest.raises(InputError, match="shows no tree"):
        export(walkthrough, "svg", 2, tree_only=True)


@pytest.mark.parametrize(("to", "read"), [("pdf", pages), ("svg", svg_texts)])
def test_errata_are_left_out_unless_asked_for(to, read):
    walkthrough = thesis()
    number, step = next((number, step) for number, step in enumerate(walkthrough.steps, 1) if step.note)
    for errata in (False, True):
        shown = squeezed("".join(read(export(walkthrough, to, number, errata=errata).content())))
        assert (squeezed(step.note) in shown) == errata


@pytest.mark.parametrize("to", ["pdf", "pptx"])
def test_slides_can_be_cancelled_midway(to, monkeypatch):
    def progress(phase, done):
        if done > 0.2:
            raise KeyboardInterrupt(done)

    monkeypatch.setattr(slides, "_TEXTS_A_PART", 200)
    made = export(thesis(), to, progress=progress)
    with pytest.raises(KeyboardInterrupt) as stopped:
        made.content()
    assert stopped.value.args[0] < 0.4


def test_very_long_names_are_refused_before_any_typesetting():
    names = ["".join(chr(0x4E00 + 400 * name + letter) for letter in range(400)) for name in range(4)]
    walkthrough = walk([dict.fromkeys(names, 0.9)] * 2, 0.5, "puf")
    with pytest.raises(LimitError, match="a long name counts for many"):
        export(walkthrough, "pdf")
