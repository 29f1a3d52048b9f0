"""Step through one algorithm on the current data."""

from contextlib import suppress

from ufpm_core import UfpmError
from ufpm_ui.shell.workspace import workspace
from ufpm_ui.teach.export_menu import export_menu
from ufpm_ui.widgets.components import mount
from walkthroughs.calls.steps import walkthrough_of

mount("steps")
with suppress(UfpmError):
    export_menu(walkthrough_of({"settings": workspace().settings}))
