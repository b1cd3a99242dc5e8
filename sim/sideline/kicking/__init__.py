"""Kickoffs, punts, place kicks and their returns."""
