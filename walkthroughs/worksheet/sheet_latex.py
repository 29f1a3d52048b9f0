"""A worksheet or a key as LaTeX, for a lecturer to edit or to take into an exam paper."""

from collections.abc import Iterator, Sequence

from walkthroughs.export.latex import escaped, figure, whole
from walkthroughs.worksheet.printing import Sheet
from walkthroughs.worksheet.tasks import BLANK, Rows

_OPENING = r"""% From UFPM Lab. Names outside the Latin alphabet need xelatex or lualatex.
\documentclass[a4paper,11pt]{article}
\usepackage[margin=18mm]{geometry}
\usepackage{array,graphicx,longtable}
\setlength\parindent{0pt}
\setlength\parskip{6pt}
\newcommand\task[2]{\stepcounter{section}\subsection*{\sffamily\thesection. #1\hfill\mdseries\normalsize[#2]}}
\newcommand\blank{\rule[-7pt]{0pt}{20pt}}
\newcommand\room[1]{\par\nopagebreak\fbox{\parbox[c][#1]{\dimexpr\linewidth-2\fboxsep-2\fboxrule}{\mbox{}}}\par}
% Shrinks a figure that is wider than the page.
\newcommand\fitted[1]{\par\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\begin{tabular}{@{}l@{}}#1\end{tabular}}\par}"""


def source(sheet: Sheet) -> str:
    return whole(_OPENING, "\n\n".join(_parts(sheet)))


def _parts(sheet: Sheet) -> Iterator[str]:
    yield rf"{{\LARGE\bfseries {escaped(sheet['title'])}}}\hfill {escaped(sheet['name'])}, {sheet['marks']}"
    yield escaped(sheet["origin"]) if sheet["key"] else r"\bigskip Name \hrulefill"
    yield escaped(sheet["setting"])
    yield _table(sheet["transactions"])
    for task in sheet["tasks"]:
        yield rf"\task{{{escaped(task['title'])}}}{{{task['marks']}}}" + f"\n{escaped(task['prompt'])}"
        if task["table"]:
            yield _table(task["table"])
        if task.get("fills"):
            yield r"\room{9cm}"
        for panels in task.get("figures", ()):
            yield "\\fitted{%\n" + "\\qquad\n".join(map(figure, panels)) + "}"
        if working := task.get("working"):
            items = "\n".join(rf"\item {escaped(line)}" for line in working)
            yield f"\\begin{{itemize}}\\small\\setlength\\itemsep{{0pt}}\n{items}\n\\end{{itemize}}"
    if len(sheet.get("mistakes", ())) > 1:
        yield r"\subsection*{\sffamily Usual mistakes, for marking}"
        yield _table(sheet["mistakes"], (5, 2, 2, 7))


def _table(rows: Rows, centimetres: Sequence[float] = ()) -> str:
    heads, *lines = rows
    if not centimetres:
        first = 4.0 if heads[0] else 1.2
        rest = (16.8 - first) / (len(heads) - 1) - 0.3
        centimetres = (first, *[rest if len(heads) == 2 else min(rest, 2.8)] * (len(heads) - 1))
    columns = "".join(rf">{{\raggedright\arraybackslash}}p{{{width:.1f}cm}}|" for width in centimetres)
    head = " & ".join(rf"\textbf{{{escaped(name or '')}}}" for name in heads)
    body = "\n".join(
        " & ".join(r"\blank" if cell is BLANK else escaped(cell) for cell in line) + r" \\ \hline"
        for line in lines
    )
    opening = rf"\begin{{longtable}}[l]{{|{columns}}}"
    return "\n".join([opening, rf"\hline {head} \\ \hline\endhead", body, r"\end{longtable}"])
