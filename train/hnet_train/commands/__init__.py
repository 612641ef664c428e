"""One module for each subcommand of `hnet-train`."""
