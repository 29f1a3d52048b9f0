"""The lattice of itemsets."""

import networkx as nx

from ufpm_core.analysis import Score
from ufpm_core.analysis.itemsets import suggest_itemset
from ufpm_core.analysis.lattice import MAX_ITEMS, lattice
from ufpm_core.model.task import Progress
from ufpm_core.reference.events import Items
from ufpm_ui.compare import parts
from ufpm_ui.compare.candidates import current_matrix
from ufpm_ui.compare.choices import remembered
from ufpm_ui.shell.messages import literal, message
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.widgets import settings
from walkthroughs.compare.charts.lattice import lattice_chart, letters

_ROOMY = 6  # items whose lattice has room for large labels
_MOST_OFFERED = 200


def show() -> None:
    visitor = workspace()
    database = visitor.database
    offered = list(database.items)
    if len(offered) > _MOST_OFFERED:
        message(
            f"The lattice is for small data, with up to {_MOST_OFFERED} items; this has {len(offered):,}."
        )
        return
    usual = offered if len(offered) <= _ROOMY else list(suggest_itemset(database, _ROOMY))
    toolbar = settings.bar()
    switch = toolbar.container(width="content")
    items = toolbar.multiselect(
        "Items",
        offered,
        max_selections=MAX_ITEMS,
        placeholder=f"Choose up to {MAX_ITEMS} items",
        label_visibility="collapsed",
        **remembered(f"items-{database.fingerprint[:8]}", usual),
    )
    if not items:
        return

    def work(progress: Progress) -> tuple[tuple[Score, ...], tuple[Score, ...], "nx.DiGraph[Items]"]:
        matrix = current_matrix(progress)
        return matrix.columns, matrix.left_out, lattice(matrix, items)

    found = parts.computed("lattice", "Mining", work, frozenset(items))
    if found is None:
        return
    columns, left_out, graph = found
    parts.name_unfinished(left_out)
    if not columns:
        return
    names = [score.algorithm.name for score in columns]
    name = switch.segmented_control(
        "Algorithm",
        names,
        format_func=literal,
        required=True,
        label_visibility="collapsed",
        **remembered("lattice", names[0], names),
    )
    figure = lattice_chart(graph, names.index(name), visitor.absolute_minsup)
    parts.plot(
        figure, "lattice", "The lattice of itemsets. The Candidates view has the same facts as a table."
    )
    notes = [f"{letter} is {item}." for item, letter in letters(graph).items() if letter != item]
    if len(items) < len(offered):
        notes.append(f"The lattice is of {len(items)} of the {len(offered)} items.")
    parts.aside(" ".join([*notes, "Point at an itemset for its bound."]))
