"""Sideline Football, the card game: a folder for each part of its rulebook."""
