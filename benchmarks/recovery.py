"""Recovery: spoils a league's cards, and calibrates them to the statistics of the originals.

    python -m benchmarks.recovery [--league nfl-2025]

Every team's and every player's skill ratings get random errors. The table gives each statistic's
mean distance from the originals': spoiled, recovered, and for the originals on another seed.
"""

import argparse

import numpy as np
import pandas as pd

import sim
from ratings import League, load_league
from ratings.model.cards import RATINGS

SIMS = 300
# A player's statistic: its count, its chances, and the fewest that make him a regular.
PLAYER_RATES = {
    "yards_per_attempt": ("passing_yards", "attempts", 250),
    "yards_per_carry": ("rushing_yards", "carries", 120),
    "receiving_yards": ("receiving_yards", "targets", 40),
    "def_sacks": ("def_sacks", "def_sacks", 3),
}


def spoiled(league: League) -> League:
    cards, random = league.cards.copy(), np.random.default_rng(0)
    unit = cards.groupby(["team", "position"]).ngroup()
    errors = random.normal(0, 1.5, unit.max() + 1)[unit] + random.normal(0, 1.5, len(cards))
    for name, rating in RATINGS.items():
        if rating.form:
            cards[name] = (cards[name] + errors).clip(rating.low, rating.high)
    return league.changed(cards=cards)


def statistics(league: League, seed: int) -> pd.DataFrame:
    """`target` and `regular`, indexed by team, player_id and statistic."""
    run = sim.simulate_season(league, sims=SIMS, seed=seed, through_week=0, record="players")
    players = run.players.astype({"team": str, "player_id": str})
    lines = players.groupby(["team", "player_id"]).sum(numeric_only=True) / SIMS
    parts = {}
    for name, (count, chances, fewest) in PLAYER_RATES.items():
        value = lines[count] / (1 if name == count else lines[chances])
        parts[name] = pd.DataFrame({"target": value, "regular": lines[chances] >= fewest})
    teams = run.standings.astype({"team": str}).assign(player_id="")
    points = teams.groupby(["team", "player_id"])[["pf", "pa"]].mean()
    for name, column in (("points", "pf"), ("points_allowed", "pa")):
        parts[name] = pd.DataFrame({"target": points[column], "regular": True})
    return pd.concat(parts, names=["statistic"]).drop(
        "replacement", level="player_id", errors="ignore"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--league", default="nfl-2025")
    league = load_league(parser.parse_args().league)
    targets = statistics(league, 1).query("regular")["target"]
    start = spoiled(league)
    leagues = {
        "spoiled": start,
        "recovered": sim.calibrate(start, targets=targets.reset_index()).league,
        "noise": league,
    }
    misses = {
        name: (statistics(cards, 2)["target"].reindex(targets.index) - targets).abs()
        for name, cards in leagues.items()
    }
    print(pd.DataFrame(misses).groupby("statistic", sort=False).mean().round(3))


if __name__ == "__main__":
    main()
