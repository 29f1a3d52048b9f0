"""The lecturer's page: worksheets and question banks, homework, and marking."""

from ufpm_ui.teach import homework, worksheets
from ufpm_ui.widgets import controls
from ufpm_ui.widgets.components import mount

VIEWS = {"sheets": "Worksheets", "homework": "Set homework", "marking": "Mark homework"}

match controls.switch("What to do", "view", VIEWS, push=True):
    case "homework":
        homework.show()
    case "marking":
        mount("marking")
    case _:
        worksheets.show()
