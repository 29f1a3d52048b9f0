"""The thesis's chapter 5, on demand."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median_low
from typing import Any

import streamlit as st

from ufpm_core.analysis import Grid, run_experiments
from ufpm_core.analysis.experiments import THESIS_MINSUP, Trial, experiments_csv
from ufpm_core.analysis.scores import Measure
from ufpm_core.generate import DISTRIBUTIONS
from ufpm_core.model.notation import counted
from ufpm_ui.compare import parts
from ufpm_ui.compare.choices import choices, remembered
from ufpm_ui.shell.jobs import job
from ufpm_ui.shell.messages import message
from ufpm_ui.widgets import settings
from walkthroughs.compare.charts.counts import against_size, by_distribution, false_by_size
from walkthroughs.compare.claims import claims_table, distribution_name, over_budget_note, shape_name

_SIZES = (1_000, 5_000, 10_000, 20_000, 50_000, 100_000, 250_000, 500_000, 750_000, 1_000_000)
_CHARTED: tuple[Measure, ...] = ("seconds", "total_nodes")


def show() -> None:
    grid, kept = _grid(), choices().others
    planned = len(grid.settings())
    toolbar = settings.bar()
    with toolbar:
        if st.button("Run", type="primary", width=90):
            # Each press is a new run, since times differ.
            kept["experiment"] = grid, kept.get("experiment", (grid, 0))[1] + 1
        parts.aside(
            f"CUF*, Tube-S and Tube-P on {counted(planned, 'generated data set')}, as in chapter 5 of "
            "MacKinnon’s thesis. Times leave out generating and compiling."
        )
    if "experiment" not in kept:
        return
    ran, _ = asked = kept["experiment"]
    with st.container(key="compare-job-experiments"):
        trials = job(
            "compare-experiments", asked, "Running", lambda progress: run_experiments(ran, progress=progress)
        )
    if trials is None:
        return
    with toolbar:
        parts.download_csv("experiments", experiments_csv(trials))
    if ran != grid:
        message("These results are of the earlier choices. Press Run for the new ones.")
    if note := over_budget_note(trials):
        message(note)
    parts.table(claims_table(trials), "claims")
    _charts(trials)


def _grid() -> Grid:
    def several(
        label: str, options: Iterable[int], usual: Sequence[int], name: Callable[[int], str]
    ) -> tuple[int, ...]:
        chosen = st.multiselect(
            label, list(options), format_func=name, wrap=True, **remembered(label, list(usual))
        )
        return tuple(sorted(chosen))

    items, lengths = (sorted(set(values)) for values in zip(*THESIS_MINSUP, strict=True))
    columns = st.columns((2.6, 1.9, 1.9, 4.6, 1.3), gap="xsmall")
    with columns[0]:
        sizes = several("Transactions", _SIZES, Grid.sizes, "{:,}".format)
    with columns[1]:
        item_counts = several("Items", items, Grid.items, "{:,}".format)
    with columns[2]:
        mean_lengths = several("Mean length", lengths, Grid.lengths, str)
    with columns[3]:
        codes = several("Distributions", DISTRIBUTIONS, Grid.distributions, distribution_name)
    with columns[4]:
        minsup = st.text_input("minsup", placeholder="the thesis’s", **remembered("experiment-minsup", ""))
    return Grid(sizes, item_counts, mean_lengths, codes, (minsup or "").strip() or None)


def _charts(trials: list[Trial]) -> None:
    def one_of(
        label: str, values: Iterable[Any], name: Callable[[Any], str], usual: Callable[[list[Any]], Any]
    ) -> Any:
        options = list(dict.fromkeys(values))
        memory = remembered(f"charted-{label}", usual(options), options)
        return st.selectbox(
            label, options, format_func=name, label_visibility="collapsed", width=220, **memory
        )

    with settings.bar():
        st.text("Charts of", width="content")
        shape = one_of("Shape", (shape_name(t.setting) for t in trials), str, lambda shapes: shapes[-1])
        size = one_of("Size", (t.setting.transactions for t in trials), "{:,} transactions".format, max)
        code = one_of("Distribution", (t.setting.distribution for t in trials), distribution_name, median_low)
        shaped = [trial for trial in trials if shape_name(trial.setting) == shape]
        parts.aside(f"minsup {shaped[0].setting.minsup}")
    of_size = [trial for trial in shaped if trial.setting.transactions == size]
    of_code = [trial for trial in shaped if trial.setting.distribution == code]
    [both] = [trial for trial in of_size if trial.setting.distribution == code]
    figures = [
        *(by_distribution(of_size, measure) for measure in (*_CHARTED, "false_positives")),
        *(against_size(of_code, measure) for measure in _CHARTED),
        false_by_size(list(both.scores.values()), size=14),
    ]
    cells = [*st.columns(3, gap="medium"), *st.columns(3, gap="medium")]
    for position, (cell, figure) in enumerate(zip(cells, figures, strict=True)):
        with cell:
            parts.plot(
                figure, f"trial-{position}", f"{figure.layout.title.text}. Download CSV has the numbers."
            )
