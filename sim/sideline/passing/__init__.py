"""The passing game, a file for each of its steps."""
