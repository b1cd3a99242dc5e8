"""The tables of `sim.project` that take more than a count of the standings."""
