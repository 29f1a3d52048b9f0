"""Strict readers: each is told its format, has its grammar in its docstring, and guesses nothing."""
