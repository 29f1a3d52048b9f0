"""One step as Graphviz source. Every node is pinned where the player has it."""

import html
from collections.abc import Sequence
from itertools import pairwise

import graphviz

from walkthroughs.export.panels import Panel, extent, natural
from walkthroughs.export.panes import Node, Row, Table, Tree
from walkthroughs.export.picture import LEAST_WIDTH, wrapped
from walkthroughs.export.scene import Scene
from walkthroughs.export.table_svg import ROW
from walkthroughs.steps.geometry import palette

_SPREAD = 1.15  # Graphviz's fonts are wider than the player's, and it cannot move a pinned node
_CELLS = 'CELLBORDER="0" CELLSPACING="0"'


def source(scene: Scene) -> str:
    panels = natural(scene.panes, scene.data)
    width = max(extent(panels)[0], LEAST_WIDTH)
    lines = [line for words in (*scene.lines, scene.note, scene.footer) for line in wrapped(words, width)]
    font = {"fontname": "Helvetica", "fontcolor": palette.INK, "fontsize": "13"}
    graph = graphviz.Digraph(
        comment="Remove layout=neato to let dot place the nodes afresh.",
        graph_attr={
            "layout": "neato",
            "inputscale": "72",
            "ordering": "out",
            "pad": "0.2",
            "outputorder": "edgesfirst",
            **font,
        },
        node_attr={"shape": "plain", **font},
        edge_attr={"dir": "none", "color": palette.LINE},
    )
    graph.attr(label="<<BR/>" + "".join(f'{_text(line)}<BR ALIGN="LEFT"/>' for line in lines) + ">")
    for position, panel in enumerate(panels):
        name, pane = f"p{position}", panel.pane
        legend = f'<BR/><FONT POINT-SIZE="11">{_text(pane.legend)}</FONT>' if isinstance(pane, Tree) else ""
        middle = panel.x + panel.width / 2
        graph.node(f"{name}_title", f"<<B>{_text(pane.title)}</B>{legend}>", pos=_pin(middle, panel.top / 2))
        if isinstance(pane, Tree):
            _add_tree(graph, name, pane, middle - pane.layout.width / 2, panel.top + 14)
        else:
            _add_table(graph, name, pane, panel)
    return str(graph.source)


def _text(words: str) -> str:
    """Graphviz expands \\N and its like in HTML labels too, and refuses an empty element."""
    return html.escape(words.replace("\\", "\\\\"), quote=False).replace("\n", "<BR/>") or " "


def _pin(x: float, y: float) -> str:
    return f"{x * _SPREAD:.0f},{-y * _SPREAD:.0f}!"


def _add_tree(graph: graphviz.Digraph, name: str, tree: Tree, left: float, top: float) -> None:
    pins = [_pin(left + x, top + y) for x, y in tree.layout.centres]
    graph.node(f"{name}_0", "root", pos=pins[0], shape="ellipse", width="0", height="0", margin="0.02")
    for number, node in tree.nodes.items():
        graph.node(f"{name}_{number}", _node_label(tree, node), pos=pins[number])
        lit = {"color": palette.PATH, "penwidth": "3"} if node.on_path else {}
        graph.edge(f"{name}_{node.parent}", f"{name}_{number}", **lit)
    link = {"dir": "forward", "style": "dashed", "color": palette.LINK, "constraint": "false"}
    for start, end in pairwise(tree.links):
        graph.edge(f"{name}_{start}", f"{name}_{end}", arrowsize="0.6", **link)


def _node_label(tree: Tree, node: Node) -> str:
    tab, body, frame, ink = palette.NODES[node.mark]
    layout = tree.layout
    name = "<BR/>".join(map(_text, layout.face.lines(node.item)))
    item, values = f"<B>{name}</B>", "<BR/>".join(map(_text, node.texts))
    if node.dropped:
        item, values, frame = f"<S>{item}</S>", f"<S>{values}</S>", palette.BAD
    between = "</TR><TR>" * layout.face.name_above
    widths = [round(layout.node_width - 2 * abs(x)) for x, _ in (layout.face.name_at, layout.face.values_at)]
    return (
        f'<<TABLE BORDER="{2 if node.mark == "changed" else 1}" COLOR="{frame}" {_CELLS}>'
        f'<TR><TD BGCOLOR="{tab}" WIDTH="{widths[0]}"><FONT COLOR="{ink}">{item}</FONT></TD>{between}'
        f'<TD BGCOLOR="{body}" WIDTH="{widths[1]}">{values}</TD></TR></TABLE>>'
    )


def _add_table(graph: graphviz.Digraph, name: str, table: Table, panel: Panel) -> None:
    each = panel.width / len(panel.blocks)
    for position, rows in enumerate(panel.blocks):
        lines = sum(row.lines for row in rows) + bool(table.columns)
        pin = _pin(panel.x + each * (position + 0.5), panel.top + lines * ROW / 2)
        graph.node(f"{name}_rows{position}", _table_label(table, rows), pos=pin)


def _table_label(table: Table, rows: Sequence[Row]) -> str:
    span = len(table.shape.letters) + table.shape.signed
    height = f'HEIGHT="{round(ROW * _SPREAD)}"'
    cell = [
        f'<TD {height} ALIGN="{"RIGHT" if table.aligns_right(column) else "LEFT"}"' for column in range(span)
    ]
    lines = [
        "".join(f"{cell[column]}><B>{_text(name)}</B></TD>" for column, name in enumerate(table.columns))
    ]
    for row in rows:
        if row.gap:
            lines.append(f'<TD {height} COLSPAN="{span}"><I>{_text(row.texts[0])}</I></TD>')
            continue
        line = ""
        for column, (words, mark) in enumerate(row.filled_cells(table.shape.signed)):
            content = f"<B>{_text(words)}</B>" if "changed" in (mark, row.mark) else _text(words)
            line += f'{cell[column]} BGCOLOR="{palette.FILLS.get(mark, palette.PAPER)}">{content}</TD>'
        lines.append(line)
    body = "\n".join(f"<TR>{line}</TR>" for line in lines if line)
    return f'<<TABLE BORDER="1" SIDES="TB" COLOR="{palette.LINE}" {_CELLS} CELLPADDING="4">{body}</TABLE>>'
