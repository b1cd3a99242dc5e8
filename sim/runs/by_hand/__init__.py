"""A card game in which people call the plays: playing, saving and continuing it."""
