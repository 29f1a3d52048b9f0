"""One step as a LaTeX document: a forest for each tree and a tabular for each table."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from itertools import pairwise

from ufpm_core import LimitError
from walkthroughs.export.panels import Panel, extent, natural
from walkthroughs.export.panes import Row, Table, Tree
from walkthroughs.export.picture import LEAST_WIDTH
from walkthroughs.export.scene import Scene
from walkthroughs.steps.geometry import palette

MAX_WIDTH = 14_000  # in the player's pixels; TeX's lengths end at 16,384 points
MAX_DEPTH = 60
MAX_ROWS = 2_000
_POINTS = 0.8  # for each pixel
_STANDALONE = r"""% From UFPM Lab. To use the figure elsewhere, copy the definitions and the body.
\documentclass[border=10pt]{standalone}"""

_SPELLINGS = {
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    # Braces keep these from forming ligatures, and from being read as an optional argument.
    **{letter: "{" + letter + "}" for letter in "[]*"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "-": "-{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"},
    **{"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", "–": r"\textendash{}", "’": "'"},
    **{"×": r"$\times$", "≈": r"$\approx$", "−": "$-$", "…": r"\dots{}", "›": r"\guilsinglright{}"},
    **{"∪": r"$\cup$", "‹": r"\guilsinglleft{}", "·": r"\textperiodcentered{}", "“": "``", "”": "''"},
    **{"✓": r"\checkmark{}", "✗": r"$\times$", "≥": r"$\geq$", "≤": r"$\leq$"},
}
_SPELT = str.maketrans(_SPELLINGS)
# All but those, and the letters of Latin-1 and Latin Extended-A that every engine has in its own fonts.
_OTHER_SCRIPT = re.compile(f"[^ -~¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž{re.escape(''.join(_SPELLINGS))}]+")


def document(scene: Scene) -> str:
    panels = natural(scene.panes, scene.data)
    _check_size(panels)
    width = min(max(extent(panels)[0], LEAST_WIDTH), 800) * _POINTS
    words = list(map(escaped, scene.lines))
    if scene.note:
        words.append(rf"\textcolor{{ufpm-bad}}{{{escaped(scene.note)}}}")
    words.append(rf"\textcolor{{ufpm-soft}}{{\footnotesize {escaped(scene.footer)}}}")
    caption = "\\par\n".join(words)
    figures = "\\qquad\n".join(map(figure, panels))
    body = rf"""\begin{{tabular}}{{@{{}}l@{{}}}}
{figures}\\ \noalign{{\bigskip}}
\parbox{{{width:.0f}pt}}{{\raggedright {caption}}}
\end{{tabular}}"""
    return whole(_STANDALONE, body)


def tree_document(tree: Tree) -> str:
    _check_size(natural([tree]))
    return whole(_STANDALONE, _forest(tree))


def whole(opening: str, body: str) -> str:
    """`opening` holds the document's class, and stands before the definitions that figures need."""
    colours = "\n".join(
        rf"\definecolor{{ufpm-{name}}}{{HTML}}{{{value[1:].upper()}}}"
        for name, value in palette.NAMED.items()
    )
    preamble = (files(__package__) / "preamble.tex").read_text(encoding="utf-8")
    return rf"""{opening}
{preamble}{colours}
\begin{{document}}
\sffamily\color{{ufpm-ink}}%
{body}
\end{{document}}
"""


def notes(source: str) -> list[str]:
    if "\\otherscript{" not in source:
        return []
    return [
        "Some names are in other scripts. Compile with xelatex or lualatex, and name a font that has them "
        "in the preamble if none of those listed is installed. pdflatex shows their code points instead."
    ]


def _check_size(panels: Sequence[Panel]) -> None:
    trees = [panel.pane for panel in panels if isinstance(panel.pane, Tree)]
    levels = max((len({y for _, y in tree.layout.centres}) - 1 for tree in trees), default=0)
    rows = sum(len(block) for panel in panels for block in panel.blocks)
    for size, limit, what in (
        (extent(panels)[0], MAX_WIDTH, "pixels of width"),
        (levels, MAX_DEPTH, "levels"),
        (rows, MAX_ROWS, "rows"),
    ):
        if size > limit:
            raise LimitError(
                f"This step has {size:,.0f} {what}, and LaTeX takes {limit:,}. Export it as SVG."
            )


def escaped(words: str) -> str:
    r"""
    >>> print(escaped("50%_off 牛奶"))
    50\%\_off \otherscript{牛奶}{U+725B U+5976}
    """

    def other(run: re.Match[str]) -> str:
        return rf"\otherscript{{{run[0]}}}{{{' '.join(f'U+{ord(letter):04X}' for letter in run[0])}}}"

    return _OTHER_SCRIPT.sub(
        other, unicodedata.normalize("NFC", words).translate(_SPELT).replace(",,", ",{},")
    )


def figure(panel: Panel) -> str:
    pane = panel.pane
    lines = [rf"\textbf{{{escaped(pane.title)}}}"]
    if isinstance(pane, Tree):
        lines += [rf"\textcolor{{ufpm-soft}}{{\footnotesize {escaped(pane.legend)}}}", _forest(pane)]
    else:
        lines.append("\\quad\n".join(_tabular(pane, rows) for rows in panel.blocks))
    align = "c" if isinstance(pane, Tree) else "l"
    return f"\\begin{{tabular}}[t]{{@{{}}{align}@{{}}}}\n" + "\\\\[2pt]\n".join(lines) + "\n\\end{tabular}"


def _forest(tree: Tree) -> str:
    layout, children = tree.layout, defaultdict(list)
    for number, node in tree.nodes.items():
        children[node.parent].append(number)
    entry = "tallentry" if layout.face.name_above else "entry"

    def place(number: int) -> str:
        x, y = layout.centres[number]
        return f"at point={{{x * _POINTS:.1f}}}{{{-y * _POINTS:.1f}}}"

    def below(parent: int, depth: int) -> str:
        lines = ""
        for number in children[parent]:
            node = tree.nodes[number]
            name, values = (
                r"\\".join(map(escaped, texts)) for texts in (layout.face.lines(node.item), node.texts)
            )
            styles = ["entry", f"name=n{number}", place(number), node.mark]
            styles += ["on path" * node.on_path, "dropped" * node.dropped]
            lines += f"\n{'  ' * depth}[{{\\{entry}{{{name}}}{{{values}}}}}, "
            lines += f"{', '.join(filter(None, styles))}{below(number, depth + 1)}]"
        return lines

    def link(start: int, end: int) -> str:
        if layout.centres[start][1] == layout.centres[end][1]:
            return f"\\draw[node link] (n{start}.40) -- ++(0,7pt) -| (n{end}.140);\n"
        return f"\\draw[node link] (n{start}) -- (n{end});\n"

    width, height = layout.node_width * _POINTS, layout.node_height * _POINTS
    size = f"minimum width={width:.1f}pt, minimum height={height:.1f}pt"
    links = "".join(link(*pair) for pair in pairwise(tree.links))
    return (
        f"\\begin{{forest}}\nentry/.style={{framed, {size}}}\n"
        f"[root, tree root, {place(0)}{below(0, 1)}]\n{links}\\end{{forest}}"
    )


def _cell(words: str) -> str:
    lines = r"\\".join(map(escaped, words.split("\n")))
    return rf"\begin{{tabular}}[t]{{@{{}}l@{{}}}}{lines}\end{{tabular}}" if "\n" in words else lines


def _tabular(table: Table, rows: Sequence[Row]) -> str:
    width, signed = max(len(table.shape.letters), 1), table.shape.signed
    columns = "".join("r" if table.aligns_right(column) else "l" for column in range(width)) + "c" * signed
    lines = [r"\toprule"]
    if table.columns:
        lines.append(" & ".join(map(escaped, table.columns)) + r" \\ \midrule")
    for row in rows:
        if row.gap:
            lines.append(rf"\multicolumn{{{width + signed}}}{{l}}{{\itshape {escaped(row.texts[0])}}} \\")
            continue
        texts = [
            rf"\{mark}cell{{{_cell(words)}}}" if mark else _cell(words)
            for words, mark in row.filled_cells(signed)
        ]
        lines.append("\\midrule " * (row.state == "total") + " & ".join(texts) + r" \\")
    return f"\\begin{{tabular}}[t]{{{columns}}}\n" + "\n".join(lines) + "\n\\bottomrule\n\\end{tabular}"
