"""The subcommands of `snapsim cards`."""
