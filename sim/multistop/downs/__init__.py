"""Whole downs: the call, then a scrimmage play or a kick."""
