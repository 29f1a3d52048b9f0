"""Type, paste, edit or upload the data that every page uses, and see what it gives."""

from ufpm_ui.widgets.components import mount

mount("data")
