"""The lecturer's page: worksheets and question banks, homework, and marking."""

from ufpm_ui.teach import homework, worksheets
from ufpm_ui.widgets.components import mount
from ufpm_ui.widgets.controls import switch

VIEWS = {
    "sheets": ("Worksheets", worksheets.show),
    "homework": ("Set homework", homework.show),
    "marking": ("Mark homework", lambda: mount("marking")),
}

view = switch("What to do", "view", {key: title for key, (title, _) in VIEWS.items()}, push=True)
VIEWS[view][1]()
