"""The words of a walkthrough."""
