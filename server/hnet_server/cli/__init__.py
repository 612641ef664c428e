"""The `hnet` command."""
