"""Win probability and decisions, found by playing out the rest of a game many times."""
