"""The itemset lattice, as one algorithm leaves it."""

from fractions import Fraction
from string import ascii_uppercase

import networkx as nx
import plotly.graph_objects as go

from ufpm_core.analysis.matrix import Standing
from ufpm_core.model.notation import braces
from ufpm_core.reference.events import Items
from walkthroughs.compare.charts.frame import BAD, GOOD, NEUTRAL, chart, plain
from walkthroughs.compare.matrix import value_text

_STYLES: dict[Standing, tuple[str, str]] = {
    "frequent": ("circle", GOOD),
    "false positive": ("x", BAD),
    "pruned": ("square-open", NEUTRAL),
    "never generated": ("circle-open", NEUTRAL),
    "not a candidate": ("circle-open", NEUTRAL),
}
_RING = "#a05fd6"


def letters(graph: "nx.DiGraph[Items]") -> dict[str, str]:
    """What stands for each item in a label: itself if all names are one letter, or else a capital."""
    items = [itemset[0] for itemset in graph if len(itemset) == 1]
    short = all(len(item) == 1 for item in items)
    return dict(zip(items, items if short else ascii_uppercase, strict=False))


def lattice_chart(graph: "nx.DiGraph[Items]", column: int, minsup: Fraction) -> go.Figure:
    """`column` is the algorithm's in the matrix. A ring marks each itemset that is in dispute."""
    letter, nodes = letters(graph), graph.nodes
    layers = [sorted(layer, key=list(graph).index) for layer in nx.topological_generations(graph)]
    at = {
        itemset: ((position + 0.5) / len(layer), len(itemset))
        for layer in layers
        for position, itemset in enumerate(layer)
    }
    crowded = max(map(len, layers)) > 20

    def spots(itemsets: list[Items]) -> dict[str, list[float]]:
        return {"x": [at[itemset][0] for itemset in itemsets], "y": [at[itemset][1] for itemset in itemsets]}

    def is_candidate(itemset: Items, column: int) -> bool:
        return nodes[itemset]["cells"][column].standing in ("frequent", "false positive")

    def hover(itemset: Items) -> str:
        (standing, bound), support = nodes[itemset]["cells"][column], nodes[itemset]["support"]
        lines = [f"{plain(braces(itemset))}: {standing}"]
        if bound is not None:
            lines.append(f"bound {value_text(bound, minsup, standing != 'pruned')}")
        if support is not None:
            lines.append(f"expected support {value_text(support, minsup, standing == 'frequent')}")
        return "<br>".join(lines)

    traces = []
    for live, opacity in ((False, 0.1), (True, 0.35)):
        edges = [edge for edge in graph.edges if all(is_candidate(end, column) for end in edge) == live]
        x, y = (
            [part for one, two in edges for part in (at[one][axis], at[two][axis], None)] for axis in (0, 1)
        )
        line = {"color": NEUTRAL, "width": 1}
        traces.append(
            go.Scatter(x=x, y=y, mode="lines", line=line, opacity=opacity, hoverinfo="skip", showlegend=False)
        )
    for standing, (symbol, colour) in _STYLES.items():
        if itemsets := [itemset for itemset in graph if nodes[itemset]["cells"][column].standing == standing]:
            traces.append(
                go.Scatter(
                    **spots(itemsets),
                    name=f"{standing}: {len(itemsets)}",
                    mode="markers+text",
                    marker={
                        "symbol": symbol,
                        "color": colour,
                        "size": 17,
                        "line": {"width": 1.5 * symbol.endswith("open")},
                    },
                    text=[plain("".join(map(letter.__getitem__, itemset))) for itemset in itemsets],
                    textposition="bottom center",
                    textfont={"size": 12 if crowded else 17},
                    hovertext=list(map(hover, itemsets)),
                    hoverinfo="text",
                )
            )
    columns = range(len(nodes[layers[0][0]]["cells"]))
    if disputed := [itemset for itemset in graph if len({is_candidate(itemset, c) for c in columns}) > 1]:
        ring = {"symbol": "circle-open", "color": _RING, "size": 29, "line": {"width": 2}}
        name = f"the algorithms disagree: {len(disputed)}"
        traces.append(go.Scatter(**spots(disputed), name=name, mode="markers", marker=ring, hoverinfo="skip"))
    sizes = {
        "title": {"text": "itemset size"},
        "dtick": 1,
        "range": [len(layers) + 0.55, 0.65],
        "showgrid": False,
    }
    return chart(
        "", traces, 520, 16, xaxis={"visible": False, "range": [0, 1]}, yaxis=sizes, margin={"t": 36}
    )
