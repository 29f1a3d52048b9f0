"""The candidate matrix."""

from functools import partial

from ufpm_core.analysis.matrix import Selection
from ufpm_ui.compare import parts, why
from ufpm_ui.shell.messages import message
from ufpm_ui.widgets.controls import row, switch
from walkthroughs.compare.views import Comparison

_SELECTIONS: dict[Selection, str] = {
    "all": "All candidates",
    "disagree": "Where they disagree",
    "false": "False positives",
}


def show() -> None:
    excerpt = parts.computed("matrix", "Mining", Comparison.excerpt)
    if excerpt is None:
        return
    parts.name_unfinished(excerpt.left_out)
    if not excerpt.columns:
        return
    with row():
        labels = {key: f"{name} ({excerpt.counts[key]:,})" for key, name in _SELECTIONS.items()}
        selection = switch("Rows", "rows", labels)
        parts.aside(f"{excerpt.key} Click a row to see why.")
        parts.download("CSV", "candidates.csv", partial(parts.comparison().matrix_csv, selection))
    listed, total = len(excerpt.rows[selection]), excerpt.counts[selection]
    if total > listed:
        message(f"Only the first {listed:,} of {total:,} are listed, the shortest first. The CSV has all.")
    if listed:
        parts.drawing("compare-matrix", excerpt.table(selection).as_html("listing matrix"), why.ask_about)
    else:
        message("There are none.")
