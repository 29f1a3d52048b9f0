"""Supports and bounds as bars against minsup, for a lesson's "what if?"."""

import html
from fractions import Fraction
from typing import NamedTuple

from ufpm_core.algorithms import ALGORITHMS
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from walkthroughs.lessons.course import Part
from walkthroughs.lessons.facts import facts
from walkthroughs.steps.text.algorithms import TEACHING, teaching_of

_HEADROOM = Fraction(11, 10)


class Gauge(NamedTuple):
    label: str
    value: Fraction | None
    verdict: str
    colour: str


def gauges(part: Part) -> list[Gauge]:
    assert part.change
    known, last = facts(part.data), part.change.itemsets[-1]
    measure = "Support" if known.unmoved().database.is_certain else "Expected support"
    found = []
    for itemset in part.change.itemsets:
        support = known.support(itemset)
        verdict = "frequent" if support >= known.minsup else "not frequent"
        found.append(Gauge(f"{measure} of {braces(itemset)}", support, verdict, TEACHING["exact"].colour))
    for key in part.change.bounds:
        bound = known.bound(key, last)
        if bound is None or bound < known.minsup:
            verdict = "never generated" if bound is None else "pruned"
        else:
            verdict = "candidate" if known.support(last) >= known.minsup else "false positive"
        found.append(
            Gauge(f"{ALGORITHMS[key].name} bound", bound, verdict, teaching_of(ALGORITHMS[key]).colour)
        )
    return found


def gauges_html(part: Part) -> str:
    minsup, shown = facts(part.data).minsup, gauges(part)
    # The axis is that of the highest probability, so that it holds still while the slider moves.
    longest = _HEADROOM * max(minsup, *(g.value or 0 for g in (*shown, *gauges(part.moved(Fraction(1))))))
    rows = "".join(
        f'<tr><th scope="row">{html.escape(label)}</th>'
        f"<td>{'' if value is None else show(value, minsup)}</td>"
        f'<td class="bar"><i style="width:{float((value or 0) / longest):.1%};background:{colour}"></i></td>'
        f"<td>{verdict}</td></tr>"
        for label, value, verdict, colour in shown
    )
    mark = f'<th class="bar" scope="col"><span>minsup {show(minsup)}</span></th>'
    head = f'<tr><td colspan="2"></td>{mark}<td></td></tr>'
    return f'<table class="ufpm-gauges" style="--minsup:{float(minsup / longest):.1%}">{head}{rows}</table>'
