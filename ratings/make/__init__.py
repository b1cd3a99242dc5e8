"""Leagues and figures that are made without real statistics."""
