"""Association rules, closed and maximal itemsets, and the distribution of a support."""

from fractions import Fraction
from math import ceil
from typing import Literal

import numpy as np

from ufpm_core import mine
from ufpm_core.model.numbers import show
from ufpm_core.patterns import association_rules, condensed, support_distribution
from walkthroughs.lessons.facts import SHORT_DIGITS, Facts
from walkthroughs.lessons.pictures.drawing import Drawing, Picture
from walkthroughs.lessons.pictures.gauges import Gauge, gauges
from walkthroughs.lessons.pictures.lattice import draw_lattice
from walkthroughs.lessons.pictures.worlds import AXIS, finish_histogram, histogram_scale

_TOP, _HEIGHT = 0.08, 0.76


def rule(known: Facts, antecedent: str, consequent: str, lift: bool = False) -> Picture:
    """All transactions as a square, cut by whether they hold the antecedent, and filled by the consequent."""
    left, right = (" and ".join(known.named(side)) for side in (antecedent, consequent))
    holding, both = known.support(antecedent), known.support(antecedent + consequent)
    others, overall = known.transactions - holding, known.support(consequent) / known.transactions
    columns = (
        (f"with {left}", Fraction(0), holding, both, "strong"),
        (f"without {left}", holding, others, known.support(consequent) - both, "light"),
    )
    drawing, told = Drawing("rule", f"{left} → {right}", 16), []
    for name, before, count, filled, tone in columns:
        start, width, share = before / known.transactions, count / known.transactions, filled / count
        drawing.box((start + 0.005, _TOP), width - 0.01, _HEIGHT, "empty")
        drawing.box((start + 0.005, _TOP + _HEIGHT * (1 - share)), width - 0.01, _HEIGHT * share, tone)
        working = f"{show(filled)} of {show(count)}"
        drawing.label((start + width / 2, _TOP + _HEIGHT), name, working, tone="under stacked", room=width)
        drawing.label((start + width / 2, _TOP + _HEIGHT * (1 - share / 2)), known.short(share), tone="set")
        told.append(f"{name}, {working} hold {right}")
    legend = {"strong": f"holds {right}"}
    if lift:
        level = _TOP + _HEIGHT * (1 - overall)
        drawing.line((0, level), (1, level), "dashed")
        legend["dashed"] = f"{right} in all baskets: {known.short(overall)}"
    return drawing.finish("; ".join(told), legend)


def rules(known: Facts) -> Picture:
    """All the rules between two items, judged against minconf."""
    result = mine(known.database, known.minsup, engine="reference", max_length=2)
    rows = []
    for left, right, *_ in association_rules(result, known.database, "1%"):
        confidence = known.confidence(left, right)
        tone = "" if confidence >= known.minconf else "below"
        rows.append(Gauge(f"{left[0]} → {right[0]}", confidence, tone=tone))
    kept = sum(not row.tone for row in rows)
    return gauges(
        f"Confidence of the rules between two items: {kept} kept",
        rows,
        ("minconf", known.minconf),
        1,
        SHORT_DIGITS,
    )


def condensed_sets(known: Facts, kind: Literal["frequent", "closed", "maximal"]) -> Picture:
    itemsets = mine(known.database, known.minsup, engine="reference").itemsets
    chosen = np.zeros(len(itemsets), np.bool_)
    if kind != "frequent":
        chosen = (
            condensed.closed(itemsets, known.database) if kind == "closed" else condensed.maximal(itemsets)
        )
    tones = {
        itemset.items: "chosen" if is_chosen else "good"
        for itemset, is_chosen in zip(itemsets, chosen, strict=True)
    }
    title = f"{'Supports' if known.data.certain else 'Expected supports'}, with minsup {show(known.minsup)}"
    meanings = {
        "chosen": kind,
        "good": "frequent" if kind == "frequent" else "other frequent",
        "unseen": "not frequent",
    }
    return draw_lattice(known, title, lambda items: tones.get(items, "unseen"), meanings)


def distribution(known: Facts, itemset: str, tail: bool = False) -> Picture:
    """With `tail`, the columns that reach minsup stand out."""
    chances, needed = support_distribution(known.database, known.named(itemset)), ceil(known.minsup)
    room, scale = 1 / len(chances), histogram_scale(chances)
    drawing = Drawing("distribution", f"The chance of each support of {known.written(itemset)}", 17)
    for support, chance in enumerate(chances):
        tone = "light" if tail and support < needed else "strong"
        drawing.box(((support + 0.12) * room, AXIS - scale * chance), 0.76 * room, scale * chance, tone)
    if tail:
        drawing.line((needed * room, 0.08), (needed * room, AXIS), "dashed")
        drawing.label((needed * room, 0.04), f"minsup {show(known.minsup)}", tone="note")
    return finish_histogram(drawing, known, chances)


def chances(known: Facts, itemsets: str) -> Picture:
    rows = []
    for items in itemsets.split():
        likely = known.chance(items) >= known.minprob
        verdict, tone = ("likely enough", "good") if likely else ("too unlikely", "bad")
        rows.append(Gauge(known.written(items), known.chance(items), verdict=verdict, tone=tone))
    return gauges("Chance of reaching minsup", rows, ("minprob", known.minprob), 1, SHORT_DIGITS)
