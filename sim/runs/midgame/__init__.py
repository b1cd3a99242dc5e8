"""Where a game is taken up after its kickoff: as a person says it, and as the rules need it."""
