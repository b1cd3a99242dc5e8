"""The league that the fit plays with, and one trial of a set of charts on it."""

from copy import copy
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import norm

from ratings.errors import InputError
from ratings.make.generic import generic_league
from ratings.model.cards import POSITIONS
from ratings.model.league import League
from ratings.model.settings import Era
from ratings.nflverse.historical import historical_league
from ratings.nflverse.sources import Sources
from ratings.notices import notify
from sim.football.play import NOBODY, PlayType, Result
from sim.football.play_table import play_table
from sim.sideline.charts.files import Charts
from sim.sideline.engine import SidelineEngine
from sim.studies.calibration.fit import season_fixtures
from sim.studies.calibration.replay import game_figures, seasons_of
from sim.studies.chart_fit.downs import simulated_downs
from sim.studies.chart_fit.measures import figures
from sim.studies.chart_fit.returns import return_figures
from sim.studies.chart_fit.tables import Counts, count

TEAMS = 8
# Rating points, on offense and on defense alike: teams then differ as NFL teams do.
STRENGTH_SD = 1.4


def typical_league(season: int = 2023) -> League:
    league = generic_league([f"T{number}" for number in range(TEAMS)], season=season)
    levels = norm.ppf((np.arange(TEAMS) + 0.5) / TEAMS)
    levels *= STRENGTH_SD / levels.std()
    unrelated = levels[[3, 6, 0, 5, 2, 7, 1, 4]]
    return league.changed(
        teams=league.teams.assign(offense_offset=levels, defense_offset=unrelated)
    )


def yardstick_league(sources: Sources, years: list[int]) -> League:
    """The last season's uncalibrated cards, with usual coaches and the middle season's rules."""
    middle = years[len(years) // 2]
    try:
        league = historical_league(sources, years[-1])
    except InputError as cause:
        notify(f"Fitting to typical cards, as those of {years[-1]} cannot be built: {cause}")
        return typical_league(middle)
    sheets = league.teams["offensive_coordinator"].str.replace(
        r"-(run|pass)$", "-balanced", regex=True
    )
    return league.changed(
        teams=league.teams.assign(offensive_coordinator=sheets, pass_lean=0.0, aggressiveness=0.0),
        settings=league.settings.model_copy(update={"era": Era.of_season(middle)}),
    )


def endings(margin: np.ndarray, overtime: np.ndarray) -> dict[str, float]:
    return game_figures(margin, overtime) | {"home_margin": float(margin.mean())}


def _thrown(log: np.ndarray) -> pd.DataFrame:
    """The league's passes defended and targets, as one player's line."""
    result = log["result"]
    thrown = (result >= Result.COMPLETE) & (result <= Result.INTERCEPTED)
    thrown &= (log["kind"] == PlayType.PASS) & ~log["is_try"]
    men = {"def_pass_defended": "defender", "targets": "carrier"}
    return pd.DataFrame({n: [np.count_nonzero(log[man][thrown])] for n, man in men.items()})


@dataclass(frozen=True)
class Trial:
    """With `in_full`, it also counts the tables' cells and measures what no dial aims at."""

    charts: Charts
    seed: int
    in_full: bool = True


class TrialSimulator:
    """Plays about `games` games, in whole seasons of the league."""

    def __init__(self, league: League, games: int) -> None:
        self._engine, season = SidelineEngine(league), season_fixtures(league)
        self._sims = range(1, max(round(games / len(season)), 1) + 1)
        self._fixtures = seasons_of(season, self._sims)

    def __call__(self, trial: Trial) -> tuple[pd.Series, Counts]:
        engine, games = copy(self._engine), self._fixtures.copy()
        engine.charts = trial.charts
        played = engine.block(trial.seed, self._sims, ["teams", "log"]).play(games)
        assert played.teams is not None and played.log is not None
        log, downs = played.log, simulated_downs(played.log)
        lines = pd.concat([self._flagged(log[log["foul"] != 0], games), _thrown(log)])
        measured = figures(played.teams, downs, lines)
        if not trial.in_full:
            return measured, {}
        kicks = play_table(log[log["kicker"] != NOBODY], games, engine.league.codes)
        unaimed = return_figures(kicks) | endings(
            np.diff(games["score"]).ravel(), games["overtime"]
        )
        stages = trial.charts.array[0]["coach"]["stage"]
        return pd.concat([measured, pd.Series(unaimed)]), count(downs, stages)

    def _flagged(self, fouls: np.ndarray, games: np.ndarray) -> pd.DataFrame:
        fouls = fouls[fouls["foul_player"] != NOBODY]
        team = games["team"][fouls["fixture"], fouls["foul_side"]]
        position = self._engine.rosters.array["position"][team, fouls["foul_player"]]
        yards = fouls["foul_yards"].astype(int)
        return pd.DataFrame(
            {"position": np.array(POSITIONS)[position], "penalties": 1, "penalty_yards": yards}
        )
