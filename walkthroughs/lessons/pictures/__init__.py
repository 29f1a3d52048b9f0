"""The pictures that content files can name. Each function takes the facts first, and gives plain JSON.

browser/pictures/ draws four kinds: baskets, bound, gauges, and a free drawing of boxes, lines and labels.
"""

from collections.abc import Callable

from walkthroughs.lessons.pictures import baskets, bounds, gauges, lattice, patterns, trees, worlds
from walkthroughs.lessons.pictures.drawing import Picture

__all__ = ["PICTURES", "Picture"]

_MAKERS: tuple[Callable[..., Picture | list[Picture]], ...] = (
    baskets.baskets,
    bounds.bars,
    bounds.bound_in,
    bounds.shared,
    gauges.bounds,
    gauges.contest,
    gauges.counts,
    gauges.fates,
    gauges.header,
    gauges.large_contest,
    gauges.supports,
    lattice.candidates_of,
    lattice.closure,
    lattice.lattice,
    patterns.chances,
    patterns.condensed_sets,
    patterns.distribution,
    patterns.rule,
    patterns.rules,
    trees.projected,
    trees.tree,
    worlds.outcomes,
    worlds.piles,
    worlds.worlds,
)
PICTURES = {make.__name__: make for make in _MAKERS}
