"""The running game and the option game."""
