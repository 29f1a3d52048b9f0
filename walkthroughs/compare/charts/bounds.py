"""One itemset's bounds on one axis, with its expected support and minsup."""

from ufpm_core.analysis import Explanation
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from walkthroughs.compare.charts.model import (
    NEUTRAL,
    Axis,
    Chart,
    Dot,
    Label,
    Line,
    Mark,
    Panel,
    Style,
    linear_axis,
)
from walkthroughs.compare.measures import colour_of
from walkthroughs.compare.why import LEVELS, levels, number

_STYLES = (
    Style(NEUTRAL, "circle", hollow=True, size=1.3),
    Style(NEUTRAL, "square", hollow=True, size=2.5),
    Style(NEUTRAL, "diamond", size=1.3),
)
_TOP = -1.9  # the rows are 0, 1, 2 and so on, downward


def bounds_axis(why: Explanation, settings: str) -> Chart:
    accounts = [account for account in why.accounts if account.fate]
    support, minsup = float(why.support.total), float(why.minsup)
    marks: list[Mark] = []
    highest, bottom = max(support, minsup), len(accounts) - 0.4
    for row, account in enumerate(accounts):
        colour = colour_of(account.algorithm)
        dots = [
            Dot(float(total), row, style._replace(colour=colour), f"{name}: {number(total, why.minsup)}")
            for name, style, total in zip(LEVELS, _STYLES, levels(account), strict=True)
            if total is not None
        ]
        loosest = max((dot.x for dot in dots), default=support)
        marks += [Line(((support, row), (loosest, row)), Style(colour, line="solid")), *dots]
        highest = max(highest, loosest)
    guides = (
        (support, f"support {show(why.support.total, why.minsup)}", Style(NEUTRAL, line="solid")),
        (minsup, f"minsup {show(why.minsup)}", Style(NEUTRAL, line="dashed")),
    )
    for position, (value, words, style) in enumerate(sorted(guides, key=lambda guide: guide[0])):
        # The lower one's label faces left if it has room, and else passes over the other's line.
        height = _TOP + 0.35 + 0.75 * position
        leftward = value > (0.75 if position else 0.3) * highest
        marks.insert(0, Line(((value, height - 0.3), (value, bottom)), style))
        marks.append(Label(value, height, words, "left" if leftward else "right", 0.9))
    x = linear_axis(0, 1.06 * highest, "Bound on the expected support", grid=True)
    y = Axis(bottom, _TOP, tuple(enumerate(account.algorithm.name for account in accounts)))
    legend = [(name.lower(), style) for name, style in zip(LEVELS, _STYLES, strict=True)]
    title, size = f"The bounds of {braces(why.itemset)}", (600, 100 + 27 * len(accounts))
    return Chart("bounds", title, settings, [Panel(x, y, marks)], legend, panel_size=size, font=16)
