"""Strict readers: each is told its format or layout, and has its grammar in its docstring."""
