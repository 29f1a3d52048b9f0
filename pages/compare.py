"""Compare the algorithms on the current data."""

from ufpm_ui import compare

compare.show()
