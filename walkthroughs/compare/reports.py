"""Reproduce a figure or table of the sources: run its experiment, and give its charts and verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ufpm_core import Database, read
from ufpm_core.algorithms import AlgorithmLike
from ufpm_core.analysis import check_claims, compare, run_experiments
from ufpm_core.analysis.experiments import THESIS_MINSUP, FileGrid, Setting, Trial
from ufpm_core.analysis.figures import DENSITIES, IN_BRIEF, OWN_DATA, RANKING, TIGHTNESS, Figure
from ufpm_core.analysis.scores import Measure, part_of
from ufpm_core.analysis.verdicts import LEAST_REPEATS
from ufpm_core.formats import csv_row
from ufpm_core.generate import DISTRIBUTIONS
from ufpm_core.mining import prepare
from ufpm_core.model.notation import counted
from ufpm_core.model.task import DEFAULT_BUDGET, Progress, no_progress
from ufpm_core.model.threshold import Minsup, MinsupLike
from walkthroughs.compare.charts.experiments import DENSITY_POINTS, densities_chart, trials_chart
from walkthroughs.compare.charts.files import CHART_FORMATS
from walkthroughs.compare.charts.model import Chart
from walkthroughs.compare.claims import SETTING_HEADS, claims_table, contests_csv, setting_values
from walkthroughs.compare.measures import distribution_name
from walkthroughs.compare.rankings import ranking_table, tightness_table
from walkthroughs.compare.scoreboard import runs_csv, settings_line
from walkthroughs.compare.tables import Table
from walkthroughs.steps.text.arithmetic import listing

_THESIS = "R. K. MacKinnon, Seeing the Forest for the Trees (MSc thesis, University of Manitoba, 2015)"
_PAPER = "MacKinnon, Leung and Tanbeer, PAKDD workshops 2014"
_SHOWS: dict[Measure, str] = {
    "seconds": "run time",
    "total_nodes": "total nodes",
    "false_positives": "false positives by size",
}
_MOST_GAPS_NAMED = 4


@dataclass(frozen=True)
class Report:
    figure: Figure
    extent: str = ""  # whether this is the source's size, and what differs from the source
    charts: Sequence[Chart] = ()
    tables: dict[str, Table] = field(default_factory=dict)  # by the names of their files
    numbers: dict[str, str] = field(default_factory=dict)  # likewise: CSV that is too long to show

    @property
    def stem(self) -> str:
        """How the names of its files begin."""
        return _stem(self.figure)

    def files(self) -> Iterator[tuple[str, bytes | str]]:
        for chart in self.charts:
            yield from ((f"{chart.name}.{to}", draw(chart)) for to, draw in CHART_FORMATS.items())
        yield from ((f"{name}.csv", table.as_csv()) for name, table in self.tables.items())
        yield from ((f"{name}.csv", text) for name, text in self.numbers.items())


def figure_title(figure: Figure) -> str:
    """
    >>> from ufpm_core.analysis.figures import FIGURES
    >>> figure_title(FIGURES["5.26"])
    'Figure 5.26: total nodes; 100 and 1,000 items, length 12'
    """
    special = {
        IN_BRIEF: "every claim, on five distributions",
        OWN_DATA: "time, nodes and false positives",
        DENSITIES: "the 15 distributions",
        TIGHTNESS: "the algorithms, from the tightest bound down",
        RANKING: "the distributions, by run time",
    }
    if figure in special:
        return f"{figure.name}: {special[figure]}"
    items = listing([f"{shape.items:,}" for shape in figure.shapes]) if figure.shapes else ""
    data = (
        f"your data for {figure.data_name}"
        if figure.data_name
        else f"{items} items, length {figure.shapes[0].length}"
    )
    return f"{figure.name}: {_SHOWS[figure.measures[0]]}; {data}"


def reproduce(
    figure: Figure,
    algorithms: Iterable[AlgorithmLike] | None = None,
    *,
    full: bool = False,
    minsup: MinsupLike | None = None,
    data: Database | None = None,
    name: str = FileGrid.name,
    repeats: int = LEAST_REPEATS,
    budget: int = DEFAULT_BUDGET,
    progress: Progress = no_progress,
) -> Report:
    """Run what the figure needs.

    Args:
        figure: From `find_figure`.
        algorithms: Keys, names or rules. The default is the source's.
        full: At the source's size, and not at the quick reduced one.
        minsup: In place of the source's. A figure of real data needs one.
        data: The transactions for a figure of real data, or for Table 5.1.
        name: What to call that data.
        repeats: How often a run is timed, if the figure shows times.
        budget: The most candidates of one run. Past it, the figure has a labelled gap.
        progress: Called with the phase and the finished share. Raising from it cancels.
    """
    chosen = figure.algorithms if algorithms is None else tuple(algorithms)
    if figure == DENSITIES:
        return _densities()
    if figure == TIGHTNESS:
        source = (data, name) if data else (read("example:thesis"), "The running example")
        return _tightness(*source, minsup, chosen, budget, progress)
    grids = figure.grids(full, minsup, data, name)
    groups = [
        run_experiments(
            grid,
            chosen,
            repeats=repeats if figure.timed else 1,
            budget=budget,
            progress=part_of(progress, position, len(grids), _shape(grid.settings()[0])),
        )
        for position, grid in enumerate(grids)
    ]
    whole = groups[0][0].setting.transactions == len(data) if data and figure.data_name else full
    return report_of(figure, groups, whole, budget)


def report_of(figure: Figure, groups: Sequence[Sequence[Trial]], full: bool, budget: int) -> Report:
    """Each group has the trials of one shape of data."""
    trials, stem = [trial for group in groups for trial in group], _stem(figure)
    size = "full size" if full else "reduced size"
    charts = [_chart(figure, group, measure, size, budget) for measure in figure.measures for group in groups]
    tables, runs = {}, [(setting_values(setting), s) for setting, scores in trials for s in scores.values()]
    numbers = {f"{stem}-runs": "".join(runs_csv(SETTING_HEADS, runs))}
    if figure == RANKING:
        tables[stem] = ranking_table(trials, f"{figure_title(figure)} ({size})")
    if findings := check_claims(trials, figure.measures):
        title = f"The source’s claims, tested on {counted(len(trials), 'data set')} at {size}"
        tables[f"{stem}-claims"] = claims_table(findings, title)
        numbers[f"{stem}-claims-by-data-set"] = "".join(contests_csv(findings))
    return Report(figure, _extent(figure, trials, full), charts, tables, numbers)


def _stem(figure: Figure) -> str:
    return f"figure-{figure.key}" if figure.key[0].isdigit() else figure.key


def _densities() -> Report:
    stem, names = _stem(DENSITIES), map(distribution_name, DISTRIBUTIONS)
    settings = f"Normal distributions, truncated to [0, 1]. After Figure 5.1 and Table A.1 of {_THESIS}."
    rows = ((p, *(each.density(p) for each in DISTRIBUTIONS.values())) for p in DENSITY_POINTS)
    numbers = {f"{stem}-densities": "".join(map(csv_row, [("probability", *names), *rows]))}
    return Report(DENSITIES, "", [densities_chart(stem, figure_title(DENSITIES), settings)], {}, numbers)


def _tightness(
    data: Database,
    name: str,
    minsup: MinsupLike | None,
    algorithms: Iterable[AlgorithmLike],
    budget: int,
    progress: Progress,
) -> Report:
    _, task = prepare(data, minsup, "exact", "name")
    scores = compare(
        data, task.minsup, algorithms, task.order, budget=budget, keep="counts", progress=progress
    )
    settings = settings_line(name, data, Minsup(task.minsup), task.order, task.clusters)
    return Report(
        TIGHTNESS, tables={TIGHTNESS.key: tightness_table(scores, figure_title(TIGHTNESS), settings)}
    )


def _at_one_point(trials: Sequence[Trial]) -> list[Trial]:
    """Those of the largest size and the lowest minsup."""
    point = max(trial.setting.transactions for trial in trials), trials[0].setting.minsup
    return [trial for trial in trials if (trial.setting.transactions, trial.setting.minsup) == point]


def _shape(setting: Setting) -> str:
    return setting.source or f"{setting.items:,} items, length {setting.length}"


def _chart(figure: Figure, group: Sequence[Trial], measure: Measure, size: str, budget: int) -> Chart:
    trials = _at_one_point(group) if measure == "false_positives" else group
    first = trials[0].setting
    name = [_stem(figure), *[_SHOWS[measure].replace(" ", "-")] * (len(figure.measures) > 1)]
    name += [f"{first.items}-items-length-{first.length}"] * (len(figure.shapes) > 1)
    title = f"{figure.name} ({size}): {_SHOWS[measure]}; {_shape(first)}"
    chart = trials_chart(trials, measure, "-".join(name), title, _settings(figure, trials, measure))
    return replace(chart, notes=_gaps(trials, budget))


def _values(texts: Iterable[str]) -> str:
    return listing(list(dict.fromkeys(texts)))


def _settings(figure: Figure, trials: Sequence[Trial], measure: Measure) -> str:
    settings, first = [trial.setting for trial in trials], trials[0].setting
    sizes = _values(f"{setting.transactions:,}" for setting in settings)
    distributions = {setting.distribution for setting in settings}
    spread = (
        distribution_name(first.distribution) if len(distributions) == 1 else "normal, truncated to [0, 1]"
    )
    parts = [
        f"{first.source or 'Generated data'}: {sizes} transactions",
        f"{first.items:,} items, mean length {first.length:.3g}",
        f"minsup {_values(str(setting.minsup) for setting in settings)}",
        f"probabilities {spread}, to two decimals, from seed {FileGrid.seed}",
        "order by name",
    ]
    if measure == "seconds":
        repeats = max(len(score.times) for trial in trials for score in trial.scores.values())
        parts.append(f"the median of {counted(repeats, 'run')}, without reading and compiling")
    return f"{'; '.join(parts)}. Made with UFPM Lab, after {_PAPER if figure.paper else _THESIS}."


def _gaps(trials: Sequence[Trial], budget: int) -> list[str]:
    """A sentence for each algorithm that lacks points."""
    missing: dict[tuple[str, str], list[Setting]] = defaultdict(list)
    for setting, scores in trials:
        for score in scores.values():
            if not score.finished:
                missing[score.algorithm.name, score.status].append(setting)
    sentences = []
    for (name, status), settings in missing.items():
        why = f"{status} of {budget:,} candidates" if status == "over budget" else status
        sizes = _values(f"{setting.transactions:,}" for setting in settings)
        minsups = _values(str(setting.minsup) for setting in settings)
        spread = dict.fromkeys(distribution_name(setting.distribution) for setting in settings)
        which = "; ".join(spread) if len(spread) <= _MOST_GAPS_NAMED else f"{len(spread)} distributions"
        runs = f"{len(settings)} of {counted(len(trials), 'run')}"
        sentences.append(f"Gap: {name} is {why} in {runs}: {sizes} transactions, minsup {minsups} ({which}).")
    return sentences


def _extent(figure: Figure, trials: Sequence[Trial], full: bool) -> str:
    settings = [trial.setting for trial in trials]
    largest = max(setting.transactions for setting in settings)
    if figure.data_name:
        rows = "Full size: all" if full else "Reduced size: the first"
        scaled = "" if full else ", with minsup as the same share of them"
        source = (
            "" if figure == OWN_DATA else f" The source used {figure.data_name}, and its text omits minsup."
        )
        return (
            f"{rows} {largest:,} transactions{scaled}. Any probabilities of their own are replaced.{source}"
        )
    words = f"{'Full' if full else 'Reduced'} size: up to {largest:,} transactions."
    if figure.paper:
        return f"{words} The paper’s 100,000 are from IBM’s generator, not ours, and its text omits minsup."
    words += " The thesis goes up to 1,000,000." * (not full)
    published = {setting: THESIS_MINSUP[setting.items, int(setting.length)] for setting in settings}
    changes = (
        f" For {_shape(setting)}, minsup is {setting.minsup} where the thesis has {minsup}."
        for setting, minsup in published.items()
        if setting.minsup != Minsup.parse(minsup)
    )
    return words + "".join(dict.fromkeys(changes))
