"""A still tree beside a lesson's text."""

from functools import cache

from walkthroughs.export import svg, tree_svg
from walkthroughs.export.scene import Tree, pane_of
from walkthroughs.lessons.course import Watch
from walkthroughs.lessons.excerpts import excerpt
from walkthroughs.lessons.facts import Data


@cache
def figure_svg(watch: Watch, data: Data) -> str:
    """The first tree of the one step that `watch` names."""
    (step,) = excerpt(watch, data).steps
    tree = pane_of(step.stage[0])
    assert isinstance(tree, Tree)
    return svg.document(tree_svg.draw(tree), *tree_svg.size(tree))
