"""What a caption speaks of is on screen and legible, at every size, in and out of present mode.

It samples the steps. With UFPM_EVERY_STEP=1 it takes them all, in several minutes.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ufpm_core import read
from ufpm_core.algorithms import TAUGHT
from walkthroughs import walk
from walkthroughs.browser import standalone_html
from walkthroughs.steps.model import TreeView

FAULTS = Path(__file__).with_name("in_view.js").read_text(encoding="utf-8").partition("export default ")[2]
PHONE = (390, 844)
SIZES = [(1366, 768), (1366, 640), (1024, 768), PHONE]
SPACING = 1 if os.environ.get("UFPM_EVERY_STEP") else 29
CROWDED = {"uf": {83, 128, 131, 178, 223, 226, 228, 281, 284, 388, 412}}
NAMES = [
    "whole-wheat sourdough bread",
    "free-range eggs",
    "牛奶",
    "salted butter",
    "juice, no pulp",
    "tea",
    "jam",
]
PAINTED = (
    "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
)


def expected(number, step):
    """The marks of each tree and table, with the one that matters most last. Some tables are only context."""
    tables = [(look, look.view.beside is not None) for look in step.tables]
    looks = [*((look, True) for look in step.stage), *tables, (step.data, step.chapter in ("Scan", "Build"))]
    panes = []
    for look, needed in looks:
        tree = isinstance(look.view, TreeView)
        marks = [*(mark for mark in reversed(look.lit) if mark not in look.changed), *look.changed]
        if marks:
            panes.append({"title": look.view.title, "tree": tree, "marks": marks, "needed": needed})
    text = step.caption + "".join(label + working for label, working in step.equations)
    return {"number": number, "text": text, "panes": panes}


def faults(page, walkthrough, always=(), may_count=False, sizes=SIZES):
    player, found, turn = page.get_by_test_id("player"), [], 0
    expect(player).to_have_attribute("data-steps", str(len(walkthrough.steps)))
    page.evaluate("document.fonts.ready")
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for mode in ("page", "present"):
            turn += 1
            if mode == "present":
                # The style sheet fills the window without it, and a window in full screen cannot be resized.
                player.evaluate("root => { root.requestFullscreen = undefined; }")
                page.keyboard.press("f")
            page.evaluate(PAINTED)
            page.keyboard.press("ArrowLeft")
            steps = [
                expected(number, step)
                for number, step in enumerate(walkthrough.steps, 1)
                if (number + 4 * turn) % SPACING == 0 or number in always
            ]
            seen = player.evaluate(FAULTS, {"steps": steps, "phone": may_count or (width, height) == PHONE})
            found += [f"{width}x{height} {mode}, {fault}" for fault in seen]
        page.keyboard.press("Escape")
    return found


@pytest.mark.parametrize("algorithm", TAUGHT)
def test_on_the_running_example(visit, algorithm):
    certain = algorithm == "fp-growth"
    page = visit(f"/steps?algorithm={algorithm}" + "&certain=1" * certain, reduced_motion="reduce")
    assert faults(page, walk(algorithm=algorithm, certain=certain), CROWDED.get(algorithm, ())) == []


def test_with_long_names(new_page):
    names = dict(zip("abcdefg", NAMES, strict=True))
    walkthrough = walk(
        [{names[item]: p for item, p in row.items()} for row in read("example:thesis").rows()], 2
    )
    page = new_page(reduced_motion="reduce")
    page.set_content(standalone_html(walkthrough))
    assert faults(page, walkthrough, {len(walkthrough.steps) - 1}, may_count=True, sizes=SIZES[:3]) == []
