"""The Large files page."""
