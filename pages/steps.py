"""Step through one algorithm on the current data."""

from ufpm_ui.widgets.components import mount

mount("steps")
