"""How slides are arranged when long names make trees and tables wide."""

from itertools import combinations

import pytest

from ufpm_core.algorithms import TAUGHT
from walkthroughs import walk
from walkthroughs.export import export
from walkthroughs.export.panes import Tree
from walkthroughs.export.scene import scene_of
from walkthroughs.export.slide_layout import HEIGHT, LEGIBLE, WIDTH, fitted
from walkthroughs.export.typesetting import in_threads

NAMES = ("whole-wheat bread", "A&B", "<b>", "牛奶", "*salt*, coarse", "$5 or $6")
ROWS = (
    (0.9, 0.8, 0.7, 0.6, 0.5, 0.9),
    (0.8, 0.9, 0, 0.7, 0.9, 0.4),
    (0.7, 0, 0.9, 0.9, 0.3, 0),
    (0.6, 0.5, 0.4, 0.8, 0, 0.8),
    (0, 0.9, 0.9, 0.5, 0.7, 0.6),
)


def slides(algorithm):
    transactions = [{name: p for name, p in zip(NAMES, row, strict=True) if p} for row in ROWS]
    walkthrough = walk(transactions, 1, algorithm)
    scenes = [scene_of(walkthrough, number) for number in export(walkthrough, "pptx").numbers]
    return [(scene, fitted(scene)) for scene in scenes]


def test_long_names_are_legible_and_a_projection_keeps_its_whole_source():
    made = slides("tube-p")
    assert min(panel.scale for _, panels in made for panel in panels) >= LEGIBLE
    projections = [(scene, panels) for scene, panels in made if scene.projects]
    assert len(projections) > 10
    for scene, panels in projections:
        assert isinstance(panels[0].pane, Tree)
        assert panels[0].pane is scene.stage[0]


@pytest.mark.parametrize("algorithm", [key for key in TAUGHT if key != "fp-growth"])
def test_wide_panels_stay_on_the_slide_and_apart(algorithm):
    for _, panels in slides(algorithm):
        for panel in panels:
            assert panel.scale >= 0.9 * LEGIBLE
            assert panel.body[0] * panel.scale < panel.width + 1
            assert panel.x + panel.width < WIDTH + 1
            assert panel.y + panel.height < HEIGHT + 1
        for pair in combinations(panels, 2):
            assert any(a.x + a.width <= b.x or a.y + a.height <= b.y for a, b in (pair, pair[::-1]))


def test_no_part_is_begun_while_a_report_waits():
    begun = []

    def report(done):
        reports.append(done)
        assert len(begun) < len(reports)

    reports = []
    assert in_threads(lambda part: begun.append(part) or 2 * part, range(50), report) == list(
        range(0, 100, 2)
    )
    assert len(reports) == 50
