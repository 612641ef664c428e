"""Mining, training, scoring and export: the `hnet-train` command."""
