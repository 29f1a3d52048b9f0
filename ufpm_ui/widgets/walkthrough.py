"""The way to Step through."""

from ufpm_ui.shell import address
from walkthroughs.steps.places import Place


def open_step(algorithm: str, place: Place) -> None:
    address.open_page("steps", {"algorithm": algorithm, "place": ",".join(map(str, place))})
