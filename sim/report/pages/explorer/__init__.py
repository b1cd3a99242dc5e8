"""The part of a run's page in which a reader chooses a team and picks winners."""
