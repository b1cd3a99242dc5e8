"""What a backtest forecasts from one week's tuned cards. Nothing here may read a real result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ratings.model.league import League
from ratings.nflverse.projection.cards import Untuned
from sim.football.engine import Engine
from sim.football.fixture import AWAY, HOME
from sim.runs.summary import Tally
from sim.runs.workers.jobs import split
from sim.season.plan import SeasonPlan
from sim.studies.forecast import tuning
from sim.studies.forecast.scores import home_won

_GAME = ["game_id", "season", "week", "away_team", "home_team"]
_CHUNK = 250  # seasons; Ctrl-C waits for no more than this

Tables = Mapping[str, pd.DataFrame]


@dataclass(frozen=True)
class TunedWeek:
    """The cards as of a week, ready to play each of its games `sims` times."""

    league: League
    engine: Engine
    plan: SeasonPlan
    sims: int
    seed: int


def forecast_games(week: TunedWeek) -> Tables:
    """The odds, mean margin and mean total of each of the week's games."""
    plan, settings = week.plan, week.league.settings
    this_week = plan.regular["week"] == settings.as_of_week
    won, margin, total = np.zeros((3, this_week.sum()))
    for sims in split(range(1, week.sims + 1), 10 * _CHUNK):
        games = np.tile(plan.regular[this_week], (len(sims), 1))
        games["sim"] = np.asarray(sims)[:, None]
        week.engine.block(week.seed, sims).play(games.reshape(-1))
        scores = games["score"].astype(int)
        result = scores[..., HOME] - scores[..., AWAY]
        won += home_won(result).sum(axis=0) / week.sims
        margin += result.sum(axis=0) / week.sims
        total += scores.sum(axis=(0, 2)) / week.sims
    games = plan.schedule[this_week].assign(season=settings.season)
    return {"games": games[_GAME].assign(home_win_prob=won, margin=margin, total=total)}


def forecast_season(week: TunedWeek) -> Tables:
    """Each team's wins, from half as many whole seasons."""
    tally = Tally()
    for sims in split(range(1, (week.sims + 1) // 2 + 1), _CHUNK):
        seasons = week.plan.seasons(week.engine.block(week.seed, sims).play, week.seed, sims)
        tally.add(week.plan.standings_table(seasons).to_pandas())
    teams = tally.table().astype({"team": "str"}).assign(season=week.league.settings.season)
    return {"preseason": teams[["season", "team", "wins", "wins_p10", "wins_p90", "playoff"]]}


# Each gives one week's rows of some of `backtesting.TABLES`.
EVERY_WEEK: list[Callable[[TunedWeek], Tables]] = [forecast_games]
BEFORE_WEEK_ONE: list[Callable[[TunedWeek], Tables]] = [forecast_season]


@dataclass(frozen=True)
class WeekSimulator:
    """Tunes a week's cards, and makes every forecast that is due from them."""

    sims: int
    seed: int

    def __call__(self, untuned: Untuned) -> Tables:
        league = tuning.tune(untuned)
        week = TunedWeek(league, tuning.sideline(league), SeasonPlan(league), self.sims, self.seed)
        due = EVERY_WEEK + BEFORE_WEEK_ONE if league.settings.as_of_week == 1 else EVERY_WEEK
        return {name: table for forecast in due for name, table in forecast(week).items()}
