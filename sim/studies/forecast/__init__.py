"""Tuning cards to an estimate of each team's strength, and scoring the forecasts."""
