"""What lies on the table: the game's state, the deck, the lineups and the clock."""
