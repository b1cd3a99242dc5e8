"""The statistical estimate of team strength, which Projection cards are tuned to."""
