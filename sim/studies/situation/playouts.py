"""Plays the rest of a game many times for each option, and sums what came of it."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import reduce
from itertools import combinations, groupby
from operator import add

import numpy as np

from ratings.records import as_array
from sim.runs.inputs import Inputs, check_count
from sim.runs.midgame.moment import Moment
from sim.runs.summary import standard_error
from sim.runs.workers.jobs import Job, Progress, split
from sim.runs.workers.pool import open_workers
from sim.sideline.engine import card_game
from sim.sideline.table.state import Game
from sim.sideline.terms import Call
from sim.studies.situation.options import COACH, Option

MAX_GAMES = 100_000_000
PRECISION = 0.5  # percentage points: the standard error of any odds, and of any difference
_FEWEST_GAMES, _FEWEST_SHORT_GAMES = 5_000, 20_000
_ENOUGH = 41_000  # for PRECISION, even if one option wins whenever another loses
_GAMES_IN_A_CHUNK, _GAMES_IN_A_STEP = 2_500, 500


@dataclass(frozen=True)
class Trial:
    """One moment to play out. Game k has the streams of sim k, whichever the option."""

    moment: Moment
    fixtures: np.ndarray  # the games take these in turn
    options: tuple[Option, ...]
    sims: range
    keeps_scores: bool = False
    may_stop_at: int = 0  # from this many games on it stops at PRECISION; 0 plays all of `sims`


def check_games(games: int | None) -> int | None:
    return None if games is None else check_count("games", games, most=MAX_GAMES)


def trial_of(
    moment: Moment, fixture: np.ndarray, options: tuple[Option, ...], games: int | None
) -> Trial:
    """With no number of games, as many as PRECISION takes. Short games are cheap, so get more."""
    least = 0 if games else _FEWEST_SHORT_GAMES if moment.quarter >= 4 else _FEWEST_GAMES
    return Trial(moment, fixture, options, range(1, (games or _ENOUGH) + 1), may_stop_at=least)


@dataclass(frozen=True)
class Sums:
    """Over games, by option, for the side with the ball. A tie is half a win."""

    games: int
    wins: np.ndarray
    win_products: np.ndarray  # by option and option
    points: np.ndarray  # of the next score
    points_squared: np.ndarray
    successes: np.ndarray
    wins_after_success: np.ndarray
    coachs_calls: np.ndarray  # games in which he made this call himself
    scores: Counter[tuple[int, int]]  # final, under the first option

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    @property
    def wp(self) -> np.ndarray:
        return self.wins / self.games

    @property
    def wp_se(self) -> np.ndarray:
        return standard_error(self.wins, self.win_products.diagonal(), self.games)

    @property
    def ep(self) -> np.ndarray:
        return self.points / self.games

    @property
    def ep_se(self) -> np.ndarray:
        return standard_error(self.points, self.points_squared, self.games)

    def gap(self, option: int, other: int) -> tuple[float, float]:
        """How much more often one option wins, in percentage points, with its standard error."""
        products, total = self.win_products, self.wins[option] - self.wins[other]
        squares = products[option, option] + products[other, other] - 2 * products[option, other]
        return 100 * total / self.games, 100 * float(standard_error(total, squares, self.games))

    @property
    def largest_error(self) -> float:
        pairs = combinations(range(len(self.wins)), 2)
        return max([100 * self.wp_se.max(), *(self.gap(*pair)[1] for pair in pairs)])


class Playouts:
    """Threads may share it; each has a table of its own."""

    def __init__(self, inputs: Inputs, seed: int) -> None:
        self.engine, self.seed = card_game(inputs.make_engine()), seed
        self._thread = threading.local()

    @property
    def table(self) -> Game:
        if not hasattr(self._thread, "table"):
            self._thread.table = self.engine.table()
        return self._thread.table

    def __call__(self, numbered: tuple[int, Trial]) -> Sums:
        trial = numbered[1]
        sums = self._sums(trial, trial.sims[: trial.may_stop_at or None])
        while sums.games < len(trial.sims) and sums.largest_error > PRECISION:
            sums += self._sums(trial, trial.sims[sums.games :][:_GAMES_IN_A_STEP])
        return sums

    def _sums(self, trial: Trial, games: range) -> Sums:
        sims, side = np.arange(games.start, games.stop), trial.moment.side
        fixtures = trial.fixtures[sims % len(trial.fixtures)]
        fixtures["sim"] = sims
        start = trial.moment.start(self.engine.league.settings.era, bool(fixtures["playoff"][0]))
        start.in_step = len(trial.options) > 1
        scores, sequels, own_calls = self._play(trial.options, fixtures, as_array(start))
        wins = (1 + np.sign(scores[..., side] - scores[..., 1 - side])) / 2
        points = sequels["next_score"].astype(float)
        kicks = np.array([option.call == Call.PLACE_KICK for option in trial.options])
        success = sequels["converted"] | (sequels["kick_good"] & kicks[:, None])
        return Sums(
            len(sims),
            wins.sum(axis=1),
            np.einsum("ig,jg->ij", wins, wins),
            points.sum(axis=1),
            (points**2).sum(axis=1),
            success.sum(axis=1),
            (wins * success).sum(axis=1),
            own_calls,
            Counter(map(tuple, scores[0].tolist()) if trial.keeps_scores else ()),
        )

    def _play(
        self, options: tuple[Option, ...], fixtures: np.ndarray, start: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Scores and sequels by option and game, and how often the coach made each call.

        If the first option is the coach, a game in which he made another's call serves for both.
        """
        shape = (len(options), len(fixtures))
        scores, sequels = np.zeros((*shape, 2), int), np.zeros(shape, start["sequel"].dtype)
        own_calls = np.zeros(len(options), int)
        for place, option in enumerate(options):
            anew = np.ones(len(fixtures), bool)
            if place and options[0] == COACH:
                anew = sequels["calls"][0] & ~option.will_do != 0
                scores[place], sequels[place] = scores[0], sequels[0]
                own_calls[place] = (~anew).sum()
            games, starts = fixtures[anew], start.repeat(anew.sum())
            starts["order"] = option.will_do, option.call
            self.engine.play_on(self.table, self.seed, games, starts)
            scores[place, anew], sequels[place, anew] = games["score"], starts["sequel"]
        return scores, sequels, own_calls


def play_out(
    job: Job[Playouts], trials: list[Trial], threads: int | None, progress: Progress | None
) -> list[Sums]:
    """The sums of each trial. `progress` is told the trials done or, for one trial, the games."""
    total = len(trials) if len(trials) > 1 else len(trials[0].sims)

    def counted(results: Iterable[tuple[tuple[int, Trial], Sums]]) -> Iterator[Sums]:
        for (number, chunk), sums in results:
            finished = number + (chunk.sims.stop == trials[number].sims.stop)
            if progress and (len(trials) > 1 or not chunk.may_stop_at):
                progress(finished if len(trials) > 1 else chunk.sims[-1], total)
            yield sums

    chunks = (
        (number, replace(trial, sims=sims))
        for number, trial in enumerate(trials)
        for sims in ([trial.sims] if trial.may_stop_at else split(trial.sims, _GAMES_IN_A_CHUNK))
    )
    with open_workers(threads=threads) as workers:
        by_trial = groupby(workers.map(job, chunks), key=lambda result: result[0][0])
        return [reduce(add, counted(results)) for _, results in by_trial]
