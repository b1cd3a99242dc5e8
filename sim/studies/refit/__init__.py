"""For maintainers: refits the built-in charts and leagues, and records what they were fitted to."""
