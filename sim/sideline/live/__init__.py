"""A game that is narrated, traced or played by hand. None of it is compiled."""
