"""The candidate matrix."""

from functools import partial

from ufpm_core.analysis.matrix import Selection
from ufpm_ui.compare import why
from ufpm_ui.compare.work import comparison, computed, name_unfinished
from ufpm_ui.shell.messages import message
from ufpm_ui.widgets import exhibits
from ufpm_ui.widgets.controls import row, switch
from walkthroughs.compare.views import Comparison

_SELECTIONS: dict[Selection, str] = {
    "all": "All candidates",
    "disagree": "Where they disagree",
    "false": "False positives",
}


def show() -> None:
    excerpt = computed("matrix", "Mining", Comparison.excerpt)
    if excerpt is None:
        return
    name_unfinished(excerpt.left_out)
    if not excerpt.columns:
        return
    with row():
        labels = {key: f"{name} ({excerpt.counts[key]:,})" for key, name in _SELECTIONS.items()}
        selection = switch("Rows", "rows", labels)
        exhibits.aside(f"{excerpt.key} Click a row to see why.")
        exhibits.download("CSV", "candidates.csv", partial(comparison().matrix_csv, selection))
    listed, total = len(excerpt.rows[selection]), excerpt.counts[selection]
    if total > listed:
        message(f"Only the first {listed:,} of {total:,} are listed, the shortest first. The CSV has all.")
    if listed:
        exhibits.drawing("compare-matrix", excerpt.table(selection).as_html("listing matrix"), why.ask_about)
    else:
        message("There are none.")
