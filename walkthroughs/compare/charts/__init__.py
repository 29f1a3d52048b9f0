"""Plotly charts of a comparison. An algorithm has one colour everywhere, and its name beside it."""
