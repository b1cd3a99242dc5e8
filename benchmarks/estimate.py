"""Scores the team estimate alone, week by week, with no game played.

    python -m benchmarks.estimate --seasons 2022-2025 --data DIR [--walk-forward]

Beside `snapsim backtest`, it shows how much is lost between the estimate and the cards.
"""

import argparse

import numpy as np
import pandas as pd
from scipy.special import ndtr

from ratings.model.league import chances_of_playing
from ratings.nflverse.games import by_side, real_schedule
from ratings.nflverse.projection.cards import untuned_league
from ratings.nflverse.sources import Sources
from sim.studies.forecast.backtesting import read_seasons, settings_for
from sim.studies.forecast.scores import MARGIN_SPREAD, home_won


def estimated(untuned, games):
    """The margin and total of a week's games, with each usual quarterback by his chance."""
    league, strength = untuned.league, untuned.strength
    numbers = by_side(league.schedule).merge(games[["week"]].drop_duplicates())[["team", "game"]]
    doubts = league.availability.merge(numbers).set_index("player_id")
    chances = chances_of_playing(doubts) * (doubts["depth"] > 0)
    lineups = strength.lineups.set_index("team")
    usual, stand_in = lineups[lineups["usual"]], lineups[~lineups["usual"]]
    plays = usual["qb"].map(chances).fillna(1)
    scores, allows = (plays * usual[c] + (1 - plays) * stand_in[c] for c in ("scores", "allows"))
    home = games["home_team"].map(scores) + games["away_team"].map(allows)
    away = games["away_team"].map(scores) + games["home_team"].map(allows)
    margin = home - away + strength.home_field * ~games["neutral"]
    return games.assign(margin=margin, total=home + away)


def describe(games):
    result = games["home_score"] - games["away_score"]
    brier = ((ndtr(games["margin"] / MARGIN_SPREAD) - home_won(result)) ** 2).mean()
    error = np.sqrt(((games["total"] - games["home_score"] - games["away_score"]) ** 2).mean())
    return f"{len(games):,} games, Brier score {brier:.4f}, RMSE of totals {error:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seasons", required=True)
    parser.add_argument("--data")
    parser.add_argument("--walk-forward", action="store_true")
    options = parser.parse_args()
    sources, weeks = Sources(options.data), []
    for season in read_seasons(options.seasons):
        model = settings_for(sources, season, options.walk_forward)
        played = real_schedule(sources, season).dropna(subset="home_score")
        for week, games in played.groupby("week"):
            weeks.append(estimated(untuned_league(sources, season, int(week), model), games))
            print(f"Through {season} week {week}: {describe(pd.concat(weeks))}", flush=True)


if __name__ == "__main__":
    main()
