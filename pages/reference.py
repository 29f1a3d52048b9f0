"""The formula sheet, the glossary, and the sources with their errors."""

from ufpm_ui.widgets.components import mount

mount("reference")
