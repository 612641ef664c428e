"""The language server and the `hnet` command."""
