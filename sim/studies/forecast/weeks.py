"""What a backtest forecasts from one week's tuned cards. Nothing here may read a real result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ratings.model.cards import CARRIERS
from ratings.model.league import League
from ratings.nflverse.projection.cards import Untuned
from sim.football.engine import Engine
from sim.football.fixture import AWAY, HOME
from sim.runs.summary import Tally
from sim.runs.workers.jobs import split
from sim.season.plan import SeasonPlan
from sim.studies.forecast import tuning
from sim.studies.forecast.player_lines import RANGED, WHO, LineTally
from sim.studies.forecast.scores import home_won

_GAME = ["game_id", "season", "week", "away_team", "home_team"]
_CHUNK = 250  # seasons; Ctrl-C waits for no more than this
_PLAYER_SIMS, _PLAYER_CHUNK = 600, 100  # of a week's, those whose players are counted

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
    players, recorded = LineTally(), min(week.sims, _PLAYER_SIMS)
    chunks = split(range(1, recorded + 1), _PLAYER_CHUNK)
    for sims in [*chunks, *split(range(recorded + 1, week.sims + 1), 10 * _CHUNK)]:
        games = np.tile(plan.regular[this_week], (len(sims), 1))
        games["sim"] = np.asarray(sims)[:, None]
        block = week.engine.block(week.seed, sims, ["players"] * (sims.start <= recorded))
        block.play(games.reshape(-1))
        if sims.start <= recorded:
            players.add(_ball_handlers(block.players()))
        scores = games["score"].astype(int)
        result = scores[..., HOME] - scores[..., AWAY]
        won += home_won(result).sum(axis=0) / week.sims
        margin += result.sum(axis=0) / week.sims
        total += scores.sum(axis=(0, 2)) / week.sims
    games = plan.schedule[this_week].assign(season=settings.season)
    when = {"season": settings.season, "week": settings.as_of_week}
    return {
        "games": games[_GAME].assign(home_win_prob=won, margin=margin, total=total),
        "player_weeks": _forecasts(players.table(recorded, True), when, "plays_prob"),
    }


def forecast_season(week: TunedWeek) -> Tables:
    """Each team's wins and each player's totals, from half as many whole seasons."""
    tally, players, count = Tally(), LineTally(), (week.sims + 1) // 2
    for sims in split(range(1, count + 1), _PLAYER_CHUNK):
        block = week.engine.block(week.seed, sims, ["players"])
        seasons = week.plan.seasons(block.play, week.seed, sims)
        players.add(_ball_handlers(block.players()))
        tally.add(week.plan.standings_table(seasons).to_pandas())
    teams = tally.table().astype({"team": "str"}).assign(season=week.league.settings.season)
    when = {"season": week.league.settings.season}
    return {
        "preseason": teams[["season", "team", "wins", "wins_p10", "wins_p90", "playoff"]],
        "player_seasons": _forecasts(players.table(count, False), when, "games"),
    }


def _ball_handlers(lines: pd.DataFrame) -> pd.DataFrame:
    return lines[lines["position"].isin(CARRIERS)]


def _forecasts(players: pd.DataFrame, when: Mapping[str, int], presence: str) -> pd.DataFrame:
    points = {"points": "fantasy_points_ppr", "points_p10": "ppr_p10", "points_p90": "ppr_p90"}
    columns = [*when, *WHO, *points, *RANGED[1:], presence]
    return players.assign(**when)[columns].rename(columns=points)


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
