"""The course of a game: a down from snap to whistle, penalties, injuries and periods."""
