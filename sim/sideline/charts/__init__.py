"""The deck and charts: their layout, their reader, and the built-in ones in data/."""
