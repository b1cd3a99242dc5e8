"""A Kalman filter on points: a side scores the league's level, half of home field, its offense and
its quarterback, less the other defense.

The filter is linear in what it is shown. So it follows every sign and term as a column of its own,
and any weighting of those columns is the result for the same weighting of the evidence.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from ratings.nflverse.estimate.evidence import DEFENSE_TERMS, OFFENSE_TERMS, SIGNS, TERMS
from ratings.nflverse.estimate.model import Dynamics

LEVEL, HOME = 0, 1
WEIGHED = [*SIGNS, *TERMS]
NOISE = 9.5  # standard deviation of a side's points; it sets the scale of `Dynamics`
_START = [21.0, 2.2]  # of the level and home field
_START_SPREAD = (2.0, 0.7, 3.0)  # of those, and of an offense or a defense
_LEVEL_JUMP, _HOME_JUMP = 0.7, 0.25  # each off-season; too few of those to fit them


@dataclass(frozen=True)
class Belief:
    """`means` has a column for the level and each of `WEIGHED`, and so has `expected`.

    That is what the filter expected of each past row before seeing it, with the row's terms added.
    """

    means: np.ndarray
    covariance: np.ndarray
    expected: np.ndarray

    def weighed(self, weights: Mapping[str, float]) -> np.ndarray:
        return self.means @ [1, *(weights[name] for name in WEIGHED)]


class Filter:
    """Rows of `evidence` laid out as arrays. `offense`, `defense` and `quarterback` are the places
    in the state of each row's own.
    """

    def __init__(self, rows: pd.DataFrame) -> None:
        teams = pd.Index(sorted(rows["team"].unique()))
        week = rows.groupby(["season", "week"]).ngroup().to_numpy()
        seats, self._arrivals = _seats(rows["qb"], week)
        self.offense = HOME + 1 + teams.get_indexer(rows["team"])
        self.defense = self.offense + len(teams)
        self._first_seat = HOME + 1 + 2 * len(teams)
        self.quarterback = self._first_seat + seats
        self._counts = [1, 1, len(teams), len(teams), seats.max() + 1]
        self._bounds = np.flatnonzero(np.diff(week, prepend=-1, append=-1))
        self._seasons = rows["season"].to_numpy()

        past = rows[rows["score"].notna()]
        own, other = np.arange(len(past)), np.arange(len(past)) ^ 1
        self._design = np.zeros((len(past), sum(self._counts)))
        self._design[:, LEVEL], self._design[:, HOME] = 1, past["home"]
        self._design[own, self.offense[own]] = self._design[own, self.quarterback[own]] = 1
        self._design[own, self.defense[other]] = -1
        self._terms = np.hstack(
            [past[OFFENSE_TERMS].to_numpy(float), -past[DEFENSE_TERMS].to_numpy(float)[other]]
        )
        # What a term explains is taken away from what the teams are credited with.
        self._seen = np.hstack([past[["level", *SIGNS]].to_numpy(float), -self._terms])

    def run(self, dynamics: Dynamics) -> Belief:
        d = dynamics
        weekly = self._change(d, d.fade, 0, [d.level_drift, 0, d.drift, d.quarterback_drift])
        yearly = self._change(d, d.lost, d.quarterback_lost, [_LEVEL_JUMP, _HOME_JUMP, d.jump, 0])
        covariance = np.diag(self._each(*_START_SPREAD, d.quarterback_spread) ** 2)
        means, expected = np.zeros((len(covariance), self._seen.shape[1])), 0 * self._seen
        means[[LEVEL, HOME], 0] = _START
        most_games = np.eye(np.diff(self._bounds).max())
        noise = NOISE**2 * np.kron(most_games, [[1, d.shared_luck], [d.shared_luck, 1]])
        for arrivals, (first, end) in zip(self._arrivals, pairwise(self._bounds), strict=True):
            is_new_season = first and self._seasons[first] != self._seasons[first - 1]
            for kept, kept_pairs, added in [yearly, weekly] if is_new_season else [weekly]:
                means *= kept
                covariance *= kept_pairs
                covariance += added
            for seat in self._first_seat + arrivals:
                means[seat] = covariance[seat] = covariance[:, seat] = 0
                covariance[seat, seat] = d.quarterback_spread**2
            if count := len(design := self._design[first:end]):
                expected[first:end] = design @ means
                shared = design @ covariance
                whiten = np.linalg.inv(
                    np.linalg.cholesky(shared @ design.T + noise[:count, :count])
                )
                gain = whiten @ shared
                means += gain.T @ (whiten @ (self._seen[first:end] - expected[first:end]))
                covariance -= gain.T @ gain
        expected[:, -len(TERMS) :] += self._terms
        return Belief(means, covariance, expected)

    def _each(self, level: float, home: float, unit: float, quarterback: float) -> np.ndarray:
        return np.repeat(np.array([level, home, unit, unit, quarterback], float), self._counts)

    def _change(
        self, dynamics: Dynamics, unit_lost: float, quarterback_lost: float, spreads: list[float]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """What is kept of the means and of the covariance, and the covariance that is added."""
        kept = 1 - self._each(0, 0, unit_lost, quarterback_lost)
        added = np.diag(self._each(*spreads) ** 2)
        shared = dynamics.together * spreads[2] ** 2
        added[self.offense, self.defense] = added[self.defense, self.offense] = shared
        return kept[:, None], np.outer(kept, kept), added


def _seats(quarterbacks: pd.Series, week: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """Each row's place among the quarterbacks, and the places that get a new man each week.

    One who starts no more gives up his place. That changes no result, and keeps the state small.
    """
    men = pd.factorize(quarterbacks)[0]
    spans = pd.Series(week).groupby(men)
    first, last = spans.min().to_numpy(), spans.max().to_numpy()
    seats, free, arrivals = np.zeros(len(first), int), list(range(len(first)))[::-1], []
    for now in range(week.max() + 1):
        seats[first == now] = [free.pop() for _ in range((first == now).sum())]
        arrivals.append(seats[first == now])
        free += seats[last == now].tolist()
    return seats[men], arrivals
