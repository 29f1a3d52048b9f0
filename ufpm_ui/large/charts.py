"""Beside the table: the result by size, or the distribution of one itemset's support."""

from ufpm_core import Result
from ufpm_core.model.notation import braces
from ufpm_core.model.numbers import show
from ufpm_ui.large.work import RULES, Distribution, Listing, View, by_size
from walkthroughs.compare.charts.model import NEUTRAL, Bar, Chart, Panel, Style, linear_axis, value_axis
from walkthroughs.compare.charts.series import grouped_bars

_BLUE, _PALE, _GREY = Style("#3d86e0"), Style("#3d86e0", hollow=True), Style(NEUTRAL)
_SIZE, _FONT = (520, 210), 15


def chart_of(result: Result, view: View, listing: Listing, settings: str) -> Chart:
    if listing.distribution:
        return _distribution(result, view, listing.distribution, settings)
    noun, size = "Itemsets", "Itemset size"
    if view.kind == RULES:
        noun, size, series = "Rules", "Items on both sides", {("rules", _BLUE): listing.by_size}
    else:
        series = {("frequent", _BLUE): by_size(result.itemsets.sizes)}
        if listing.total < len(result.itemsets):
            series["in the table", _PALE] = listing.by_size
        if result.false_positives_by_size and result.false_positives:
            series["false positives", _GREY] = result.false_positives_by_size
    sizes = sorted({size for counts in series.values() for size in counts})
    groups = [[(*key, counts.get(size, 0)) for key, counts in series.items()] for size in sizes]
    panel = grouped_bars(list(map(str, sizes)), groups, "candidates", size, noun)
    return Chart("sizes", f"{noun} by size", settings, [panel], list(series), (), _SIZE, _FONT)


def _distribution(result: Result, view: View, distribution: Distribution, settings: str) -> Chart:
    first, chances, needed, chance = distribution
    bars = [
        Bar(at - 0.45, at + 0.45, 0, p, _BLUE if at >= needed else _GREY, f"{at:,}: {show(p)}")
        for at, p in enumerate(chances.tolist(), first)
    ]
    x = linear_axis(first - 0.6, first + len(bars) - 0.4, "Support", whole=True)
    panel = Panel(x, value_axis([chances.max()], "Probability"), bars)
    name, legend = braces(view.with_items), [("below minsup", _GREY), ("reaches minsup", _BLUE)]
    verdict = f"{name} reaches a support of {needed:,} with probability {show(chance, result.minprob)}."
    return Chart("support", f"The support of {name}", settings, [panel], legend, [verdict], _SIZE, _FONT)
