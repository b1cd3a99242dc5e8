"""Simulates a league of typical cards and turns the dials until it plays like the NFL."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import lsq_linear
from scipy.stats import norm

from ratings.make.generic import generic_league
from ratings.model.league import League
from ratings.nflverse.sources import Sources, regular_season
from ratings.notices import Notice, gives_notices, notify, print_notice
from ratings.records import Rows
from sim.football.fixture import AWAY, HOME, Fixture
from sim.runs.inputs import check_count
from sim.runs.workers.jobs import Job, Progress, Workers
from sim.runs.workers.pool import open_workers
from sim.sideline.charts.files import Charts, load_charts
from sim.sideline.engine import SidelineEngine
from sim.studies.calibration.replay import game_figures
from sim.studies.chart_fit.dials import DIALS, turn_dials
from sim.studies.chart_fit.measures import TOLERANCE, figures, real_figures
from sim.studies.chart_fit.returns import return_figures, write_returns
from sim.studies.forecast.backtesting import read_seasons

SEASONS = range(2021, 2026)
TEAMS = 8
# Rating points, on offense and on defense alike: teams then differ as NFL teams do.
STRENGTH_SD = 1.4
# Under this season's kickoff rules, typical cards start drives about where 2021-2025 did.
ERA = 2023
STEPS, TRIALS_A_STEP = 6, 4
DAMPING = 0.6
STRAYING = 0.5  # the cost of one step away from a dial's start, as a miss


@dataclass(frozen=True)
class ChartFit:
    """`figures` has the real and simulated value of each measure; `dials` what was turned."""

    charts: Charts
    figures: pd.DataFrame
    dials: pd.DataFrame


def yardstick_league() -> League:
    league = generic_league([f"T{number}" for number in range(TEAMS)], season=ERA)
    levels = norm.ppf((np.arange(TEAMS) + 0.5) / TEAMS)
    levels *= STRENGTH_SD / levels.std()
    unrelated = levels[[3, 6, 0, 5, 2, 7, 1, 4]]
    return league.changed(
        teams=league.teams.assign(offense_offset=levels, defense_offset=unrelated)
    )


def simulate(league: League, charts: Charts, games: int, seed: int) -> pd.Series:
    """Every measure, over games in which each team meets each other in turn."""
    fixtures = Rows(Fixture, games).array
    number = np.arange(games)
    fixtures["sim"], fixtures["week"] = number + 1, 1
    fixtures["team"][:, AWAY] = number % TEAMS
    fixtures["team"][:, HOME] = (number + 1 + number // TEAMS % (TEAMS - 1)) % TEAMS
    block = SidelineEngine(league, charts).block(seed, range(1, games + 1), ["teams", "plays"])
    played = block.play(fixtures)
    assert played.teams is not None and played.plays is not None
    margin = fixtures["score"][:, HOME] - fixtures["score"][:, AWAY]
    unaimed = return_figures(played.plays) | _endings(margin, fixtures["overtime"])
    return pd.concat([figures(played.teams, played.plays), pd.Series(unaimed)])


def _endings(margin: np.ndarray, overtime: np.ndarray) -> dict[str, float]:
    return game_figures(margin, overtime) | {"home_margin": float(margin.mean())}


@gives_notices
def fit_charts(
    seasons: int | str | Iterable[int] = SEASONS,
    *,
    data: str | Path | None = None,
    games: int = 6_000,
    threads: int | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> ChartFit:
    """Fit the deck and charts to real seasons. The same data always gives the same charts.

    What is not fitted is kept from the built-in charts. `games` are played for each trial.
    """
    sources, years = Sources(data), read_seasons(seasons)
    games = check_count("games", games)
    real, template = real_figures(sources, years), load_charts()
    # Kickoff rules keep changing, so returns are not pooled across seasons.
    latest = regular_season(sources.table("plays", years[-1]))
    unaimed = {}
    if "return_yards" in latest:
        write_returns(template, latest)
        unaimed = return_figures(latest)
    else:
        notify(f"The plays of {years[-1]} have no return_yards, so the return charts are kept.")
    scores = pd.concat([regular_season(sources.table("games", year)) for year in years])
    scores = scores.dropna(subset="home_score")
    margin = (scores["home_score"] - scores["away_score"]).to_numpy()
    unaimed |= _endings(margin, scores["overtime"].to_numpy(float))

    with open_workers(threads=threads) as workers:
        search = _Search(template, real, games, workers, progress)
        search.improve()
        simulated = search.measure()
    compared = pd.DataFrame({"real": pd.concat([real, pd.Series(unaimed)]), "simulated": simulated})
    dials = search.dials[["start"]].assign(fitted=search.settings)
    return ChartFit(
        turn_dials(template, search.settings.to_dict()),
        compared.loc[simulated.index].rename_axis("figure").reset_index(),
        dials.rename_axis("dial").reset_index(),
    )


def _play_trial(
    league: League, template: Charts, games: int, trial: tuple[pd.Series, int]
) -> pd.Series:
    settings, seed = trial
    return simulate(league, turn_dials(template, settings.to_dict()), games, seed)


class _Search:
    """Damped Gauss-Newton steps, in units of each dial's step and within its limits."""

    def __init__(
        self,
        template: Charts,
        real: pd.Series,
        games: int,
        workers: Workers,
        progress: Progress | None,
    ) -> None:
        self._job = Job(partial, _play_trial, yardstick_league(), template, games)
        self._real, self._workers, self._progress = real, workers, progress
        self.dials = pd.DataFrame(map(vars, DIALS.values()), index=list(DIALS), dtype=float)
        self.settings = self.dials["start"].copy()
        self._trials = 0

    def improve(self) -> None:
        slopes, step = self._slopes(), self.dials["step"]
        system = np.vstack([slopes, STRAYING * np.eye(len(step))])
        for _ in range(STEPS):
            strayed = (self.settings - self.dials["start"]) / step
            wanted = -np.concatenate([self._misses(self.measure()), STRAYING * strayed])
            room = [(self.dials[end] - self.settings) / step for end in ("low", "high")]
            self.settings += DAMPING * lsq_linear(system, wanted, room).x * step

    def measure(self) -> pd.Series:
        seeds = range(self._trials, self._trials + TRIALS_A_STEP)
        return pd.concat(self._play([(self.settings, seed) for seed in seeds]), axis=1).mean(axis=1)

    def _slopes(self) -> np.ndarray:
        """The change in each miss over one step of each dial."""
        dials, reach = self.dials, 2 * self.dials["step"]
        ends = [(self.settings + way * reach).clip(dials["low"], dials["high"]) for way in (-1, 1)]
        trials = [
            (self.settings.mask(dials.index == n, end), 0) for end in ends for n in dials.index
        ]
        down, up = np.split(np.array([self._misses(each) for each in self._play(trials)]), 2)
        return (up - down).T * (dials["step"] / (ends[1] - ends[0])).to_numpy()

    def _misses(self, measured: pd.Series) -> pd.Series:
        return (measured[self._real.index] / self._real - 1) / TOLERANCE

    def _play(self, trials: list[tuple[pd.Series, int]]) -> list[pd.Series]:
        results, total = [], 2 * len(DIALS) + (STEPS + 1) * TRIALS_A_STEP
        for _, result in self._workers.map(self._job, trials):
            results.append(result)
            self._trials += 1
            if self._progress:
                self._progress(self._trials, total)
        return results
