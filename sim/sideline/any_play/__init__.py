"""Rules that runs, passes and kicks share: tackles, long gains, fumbles, flags and replay."""
