"""Printing to the terminal and asking at it."""
