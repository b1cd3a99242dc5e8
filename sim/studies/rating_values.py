"""What a rating point is worth, in points of margin a game."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ratings.errors import InputError, close_matches
from ratings.folders.folder import LeagueSource, load_league
from ratings.model.cards import POSITIONS, RATINGS
from ratings.model.league import MAX_TEAMS, League
from ratings.model.settings import Settings
from ratings.notices import Notice, gives_notices, print_notice
from sim.runs.engines import make_engine
from sim.runs.inputs import check_seed
from sim.runs.workers.jobs import Job, Progress
from sim.runs.workers.pool import open_workers
from sim.sideline.charts.files import Charts, load_charts
from sim.studies.calibration.replay import seasons_of
from sim.studies.calibration.response import average_league, paired_fixtures

MIN_GAMES, MAX_GAMES = 10_000, 10**9
_ROLES = ("stopper", "star")  # labels, not amounts
_PAIRINGS_A_FACTOR = 5
_SIMS_A_BLOCK = 100


@gives_notices
def rating_values(
    *,
    rules: LeagueSource = None,
    ratings: Iterable[str] = (),
    games: int = 3_000_000,
    seed: int = 1,
    threads: int | None = None,
    charts: str | Path | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> pd.DataFrame:
    """Measure what each rating is worth, in points of margin a game.

    That is what a team of average starters gains when every card at a position is one point or
    grade better. All ratings are varied at once, at random, and regression separates their effects.

    rules: a league whose era, optional rules and kind of cards apply; by default Historical cards
        of 2025.
    ratings: the ratings to measure; by default all that can be better or worse.
    games: about how many to play, from 10,000.
    seed: the same seed gives the same table.
    threads: by default one for each core. The result does not depend on it.
    charts: a folder of chart files that replace the card game's own.
    progress: called with the trials done and the trials in all.
    notice: called with each notice, such as a wait for the compile; by default they are printed.

    Returns a DataFrame with a row per `rating` and `position`: `points`, its simulation error
    `points_se`, and `step`, which is -1 where a lower rating is better.

    Example:
        sim.rating_values(ratings=["pocket", "qb_rating"], games=200_000)
    """
    if not MIN_GAMES <= games <= MAX_GAMES:
        raise InputError(f"games must be from {MIN_GAMES:,} to {MAX_GAMES:,}, not {games:,}.")
    seed = check_seed(seed) % 2**62  # each trial adds its number, and the sum must fit in 63 bits
    factors = _factors([ratings] if isinstance(ratings, str) else list(ratings))
    settings = (
        Settings.model_validate({"season": 2025}) if rules is None else load_league(rules).settings
    )
    league, chart_set = average_league(settings), load_charts(charts, settings.edition)
    trials = max(4, -(-_PAIRINGS_A_FACTOR * len(factors) // (MAX_TEAMS // 2)))
    sims = max(1, round(games / trials / len(paired_fixtures(MAX_TEAMS))))
    designs, margins = [], []
    with open_workers(threads=threads) as workers:
        job = Job(_Trial, league, chart_set, factors, sims, seed)
        for trial, (design, margin) in workers.map(job, range(trials)):
            designs.append(design)
            margins.append(margin)
            if progress:
                progress(trial + 1, trials)
    design, margin = np.vstack(designs), np.concatenate(margins)
    inverse = np.linalg.pinv(design)
    points = inverse @ margin
    noise = np.sqrt(((margin - design @ points) ** 2).sum() / (len(margin) - len(factors)))
    return factors.assign(points=points, points_se=noise * np.linalg.norm(inverse, axis=1))


def hurtful(values: pd.DataFrame) -> pd.DataFrame:
    """Rows of `rating_values` so far below zero that noise would put one there in 1 study of 50."""
    return values[values["points"] < ndtri(0.02 / len(values)) * values["points_se"]]


def _factors(names: list[str]) -> pd.DataFrame:
    ranked = {n: r for n, r in RATINGS.items() if r.better and n not in _ROLES}
    for name in names:
        if name not in ranked:
            hint = close_matches(name, ranked)
            raise InputError(f"{name!r} is not a rating that can be better or worse.{hint}")
    rows = [
        (name, position, rating.better)
        for name, rating in ranked.items()
        for position in POSITIONS
        if position in rating.positions and (name in names or not names)
    ]
    return pd.DataFrame(rows, columns=["rating", "position", "step"])


class _Trial:
    """Plays pairs of teams whose ratings are each a point above or below the usual."""

    def __init__(
        self, league: League, charts: Charts, factors: pd.DataFrame, sims: int, seed: int
    ) -> None:
        self.league, self.charts, self.factors = league, charts, factors
        self.sims, self.seed = sims, seed

    def __call__(self, trial: int) -> tuple[np.ndarray, np.ndarray]:
        """For each pair, how much better the first team's ratings are, and its mean margin."""
        cards = self.league.cards
        positions = cards["position"].to_numpy(str)
        values = {name: cards[name].to_numpy(copy=True) for name in self.factors["rating"].unique()}
        random = np.random.default_rng([self.seed, trial])
        # One of each pair is up and the other down, which doubles the contrast.
        first_up = random.choice([-1, 1], (MAX_TEAMS // 2, len(self.factors)))
        ups = np.stack([first_up, -first_up], axis=1).reshape(MAX_TEAMS, -1)
        design = np.zeros(first_up.shape)
        for place, (name, position, step) in enumerate(self.factors.itertuples(index=False)):
            rating, holders = RATINGS[name], positions == position
            usual = values[name][holders].reshape(MAX_TEAMS, -1)
            tried = np.clip(usual + step * ups[:, [place]], rating.low, rating.high)
            values[name][holders] = tried.ravel()
            design[:, place] = step * (tried[::2] - tried[1::2]).mean(axis=1)
        engine = make_engine(
            "sideline", self.league.changed(cards=cards.assign(**values)), self.charts
        )
        fixtures, lead = paired_fixtures(MAX_TEAMS), np.zeros(MAX_TEAMS)
        for first in range(1, self.sims + 1, _SIMS_A_BLOCK):
            sims = range(first, min(first + _SIMS_A_BLOCK, self.sims + 1))
            games = seasons_of(fixtures, sims)
            engine.block(self.seed + trial, sims).play(games)
            lead += np.bincount(games["team"].ravel(), games["score"].ravel(), MAX_TEAMS)
        return design, (lead[::2] - lead[1::2]) / (self.sims * len(fixtures) / len(design))
