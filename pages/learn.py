"""The course."""

from ufpm_ui.widgets.components import mount

mount("learn")
