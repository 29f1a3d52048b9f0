"""The views of the Compare page. Only the one on show is computed."""

from collections.abc import Callable

from ufpm_ui.compare import candidates, experiments, lattice, scoreboard, sweeps, together, why
from ufpm_ui.compare.choices import algorithms_picker, choices, view_switch
from ufpm_ui.compare.why import itemset_picker

__all__ = ["algorithms_picker", "choices", "itemset_picker", "show_view", "view_switch"]

_SHOW: dict[str, Callable[[], None]] = {
    "scoreboard": scoreboard.show,
    "trees": together.show,
    "candidates": candidates.show,
    "why": why.show,
    "lattice": lattice.show,
    "sweeps": sweeps.show,
    "experiments": experiments.show,
}


def show_view() -> None:
    _SHOW[choices().view]()
