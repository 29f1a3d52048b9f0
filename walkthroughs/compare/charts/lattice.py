"""The itemset lattice, as one algorithm leaves it."""

from collections import Counter
from string import ascii_uppercase

import networkx as nx

from ufpm_core.analysis.itemsets import spell_itemset
from ufpm_core.analysis.lattice import Lattice
from ufpm_core.analysis.matrix import Standing
from ufpm_core.model.notation import braces
from ufpm_core.reference.events import Items
from walkthroughs.compare.charts.model import NEUTRAL, Axis, Chart, Dot, Label, Line, Mark, Panel, Style
from walkthroughs.compare.matrix import value_text

_STYLES: dict[Standing, Style] = {
    "frequent": Style("#1f9d63", "circle", size=1.9),
    "false positive": Style("#e0483e", "cross", size=1.6),
    "pruned": Style(NEUTRAL, "square", hollow=True, size=1.8),
    "never generated": Style(NEUTRAL, "circle", hollow=True, size=1.7),
    "not a candidate": Style(NEUTRAL, "circle", hollow=True, size=1.7),
}
_RING = Style("#a05fd6", "circle", hollow=True, size=3)
_CROWDED = 20  # itemsets of one size


def lattice_chart(lattice: Lattice, column: int, settings: str, narrow: bool = False) -> Chart:
    """`column` is the algorithm's. The sizes run downward, or on a `narrow` screen to the right."""
    graph, letters = lattice.graph, _letters(lattice)
    layers = [sorted(layer, key=list(graph).index) for layer in nx.topological_generations(graph)]
    widest = max(map(len, layers))
    at: dict[Items, tuple[float, float]] = {}
    for layer in layers:
        for position, itemset in enumerate(layer):
            along = (position + 0.5) / len(layer)
            at[itemset] = (len(itemset), along) if narrow else (along, len(itemset))
    standing = {itemset: graph.nodes[itemset]["cells"][column].standing for itemset in graph}
    kept = {itemset: [cell.is_candidate for cell in graph.nodes[itemset]["cells"]] for itemset in graph}
    disputed = [itemset for itemset in graph if len(set(kept[itemset])) > 1]

    marks: list[Mark] = []
    for edge in graph.edges:
        opacity = 0.4 if all(kept[end][column] for end in edge) else 0.1
        marks.append(Line(tuple(at[end] for end in edge), Style(NEUTRAL, None, "solid", False, 0.5, opacity)))
    marks += [Dot(*at[itemset], _RING) for itemset in disputed]
    size = 0.78 if narrow or widest > _CROWDED else 1
    for itemset in graph:
        tip = _tip(lattice, itemset, column)
        marks += [
            Dot(*at[itemset], _STYLES[standing[itemset]], tip, spell_itemset(itemset)),
            Label(*at[itemset], "".join(map(letters.__getitem__, itemset)), "below", size, offset=0.5),
        ]
    ticks = tuple((size, str(size)) for size in range(1, len(layers) + 1))
    if narrow:
        axes = Axis(0.55, len(layers) + 0.3, ticks, "Itemset size"), Axis(1 + 0.3 / widest, 0)
    else:
        axes = Axis(0, 1), Axis(len(layers) + 0.5, 0.75, ticks, "Itemset size")
    counts = Counter(standing.values())
    legend = [(f"{name}: {counts[name]}", style) for name, style in _STYLES.items() if counts[name]]
    legend += [(f"the algorithms disagree: {len(disputed)}", _RING)] * bool(disputed)
    notes = [f"{letter} is {item}." for item, letter in letters.items() if letter != item]
    if len(letters) < len(lattice.items):
        notes.append(f"It shows {len(letters)} of the {len(lattice.items):,} items.")
    return Chart(
        "lattice",
        f"The lattice as {lattice.columns[column].algorithm.name} leaves it",
        settings,
        [Panel(*axes, marks)],
        legend,
        [" ".join(notes)] if notes else [],
        (370, 70 + 42 * widest) if narrow else (1300, max(70 * len(layers), 200) if len(layers) < 7 else 450),
        16,
    )


def _letters(lattice: Lattice) -> dict[str, str]:
    """What stands for each item in a label: itself if all of the data's names are one letter."""
    items = [itemset[0] for itemset in lattice.graph if len(itemset) == 1]
    short = all(len(item) == 1 for item in lattice.items)
    return dict(zip(items, items if short else ascii_uppercase, strict=False))


def _tip(lattice: Lattice, itemset: Items, column: int) -> str:
    node = lattice.graph.nodes[itemset]
    (standing, bound), support = node["cells"][column], node["support"]
    lines = [f"{braces(itemset)}: {standing}"]
    if bound is not None:
        lines.append(f"bound {value_text(bound, lattice.minsup, standing != 'pruned')}")
    if support is not None:
        lines.append(f"expected support {value_text(support, lattice.minsup, standing == 'frequent')}")
    return "\n".join(lines)
