"""A league as the numpy records that compiled games read."""
