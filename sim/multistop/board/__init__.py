"""The vibrating board, the figures on it, and their physics."""
