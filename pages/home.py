"""The home page."""

from ufpm_ui.widgets.components import mount

mount("home")
