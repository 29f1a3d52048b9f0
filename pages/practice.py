"""Endless exercises: answer questions or build the trees, and see each mistake named. Homework too."""

from ufpm_ui.widgets.components import mount

mount("practice")
