"""Cards and charts, laid out to print for play at a table."""
