"""A bound of one's own: loading it from a file, and testing it."""
