"""Other kinds of pattern, each a short step after mining."""
