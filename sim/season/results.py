"""Entering the results of games that were played by hand."""

import numpy as np
import pandas as pd

from ratings.model.league import SCHEDULE, League
from ratings.model.schedule import with_result
from ratings.notices import gives_notices
from sim.football.fixture import HOME
from sim.season.plan import SeasonPlan
from sim.season.schedule import schedule_of
from sim.season.standings import plain_frame


@gives_notices
def enter_result(
    league: League,
    away: str,
    home: str,
    away_score: int,
    home_score: int,
    *,
    week: int | None = None,
    overtime: bool = False,
) -> League:
    """Enter a game's result in a league's schedule.

    league: a `League`. It is never changed.
    away, home: the teams' codes.
    away_score, home_score: the final score.
    week: the game's week; by default the first game of `away` at `home` that has no result.
    overtime: whether the game went to overtime.

    Returns a new `League`, whose runs keep that result.

    Example:
        league = sim.enter_result(ratings.load_league("nfl-2025"), "MIA", "BUF", 21, 31)
    """
    game = (away, home, away_score, home_score)
    entered = with_result(schedule_so_far(league), *game, week=week, overtime=overtime)
    return league.changed(schedule=entered)


def schedule_so_far(league: League) -> pd.DataFrame:
    """The league's schedule and, once the regular season is over, the playoff round that is due."""
    schedule = schedule_of(league)
    if schedule["home_score"].isna().any():
        return schedule

    def any_result(fixtures: np.ndarray) -> None:
        fixtures["score"][:, HOME] = 1

    games = plain_frame(SeasonPlan(league).play(any_result, 0, range(1, 2)).games)
    later = games[games["simulated"]]
    due = later[later["week"] == later["week"].min()].assign(away_score=np.nan, home_score=np.nan)
    return pd.concat([schedule, due[SCHEDULE].astype(schedule.dtypes)], ignore_index=True)
