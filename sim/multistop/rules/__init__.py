"""The rulebook: formations, carrying, passing, stoppages and the clock."""
