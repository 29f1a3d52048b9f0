"""The `ufpm` command."""
