"""What a league is: cards, teams, settings and schedule, and what makes them legal."""
