"""Plays a league's regular season many times, and measures targets' statistics in it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from ratings.model.league import League
from sim.football.fixture import HOME
from sim.runs.engines import make_engine
from sim.runs.workers.jobs import Job, Workers, split
from sim.studies.calibration.statistics import (
    GAME_COUNTS,
    PLAYER_COUNTS,
    STATISTICS,
    SUMMED_COUNTS,
    TEAM_COUNTS,
)

_GAMES_A_CHUNK = 4000
_SUMMED = [PLAYER_COUNTS.index(name) for name in SUMMED_COUNTS]


class Gauge:
    """Picks each target's numerator and denominator out of a season's counts.

    The counts are one flat vector: cards by `PLAYER_COUNTS`, then teams by `TEAM_COUNTS`.
    """

    def __init__(self, league: League, targets: pd.DataFrame) -> None:
        cards = zip(league.cards["team"], league.cards["player_id"], strict=True)
        card_of = {card: row for row, card in enumerate(cards)}
        self.first_team = len(card_of) * len(PLAYER_COUNTS)
        starts = {
            code: self.first_team + row * len(TEAM_COUNTS) for row, code in enumerate(league.codes)
        }
        shape = (len(targets), self.first_team + len(starts) * len(TEAM_COUNTS))
        above, below = sparse.dok_array(shape), sparse.dok_array(shape)
        for row, target in enumerate(targets.itertuples()):
            if target.level == "player":
                names = PLAYER_COUNTS
                lines = [card_of[target.team, target.player_id] * len(names)]
            else:
                names = TEAM_COUNTS
                lines = [starts[target.team]] if target.level == "team" else list(starts.values())
            how = STATISTICS[target.level][target.statistic]
            for line in lines:
                above[row, line + names.index(how.plus)] = how.scale
                if how.minus:
                    above[row, line + names.index(how.minus)] = -how.scale
                for count in how.per:
                    below[row, line + names.index(count)] = 1
        self.above, self.below = above.tocsr(), below.tocsr()
        self.is_total = self.below.sum(axis=1) == 0


@dataclass(frozen=True)
class Replay:
    """Means over the seasons played. `luck` is the SD of a target's statistic in one season."""

    sims: int
    players: np.ndarray  # cards by PLAYER_COUNTS
    teams: np.ndarray  # teams by TEAM_COUNTS
    values: np.ndarray  # NaN for a rate of something that never happened
    denominators: np.ndarray
    luck: np.ndarray
    margins: np.ndarray  # of every game, home less away
    overtime: np.ndarray

    @property
    def errors(self) -> np.ndarray:
        return self.luck / np.sqrt(self.sims)


class _Chunk(NamedTuple):
    counts: np.ndarray
    above: np.ndarray
    below: np.ndarray
    margins: np.ndarray
    overtime: np.ndarray


@dataclass(frozen=True)
class Stage:
    """What stays the same from one replay to the next: a season's `Fixture`s, charts, workers."""

    fixtures: np.ndarray
    charts: Any
    workers: Workers

    def replay(self, league: League, gauge: Gauge, sims: int, seed: int) -> Replay:
        size = max(1, min(_GAMES_A_CHUNK // len(self.fixtures), 50))
        job = Job(_ReplaySimulator, league, self.charts, self.fixtures, gauge, seed)
        chunks = [chunk for _, chunk in self.workers.map(job, split(range(1, sims + 1), size))]
        counts, above, below, margins, overtime = map(np.concatenate, zip(*chunks, strict=True))
        mean = counts.sum(axis=0) / sims
        below = below + gauge.is_total
        denominators = np.where(below.any(axis=0), below.mean(axis=0), np.nan)
        values = above.mean(axis=0) / denominators
        return Replay(
            sims,
            mean[: gauge.first_team].reshape(-1, len(PLAYER_COUNTS)),
            mean[gauge.first_team :].reshape(-1, len(TEAM_COUNTS)),
            values,
            denominators,
            (above - values * below).std(axis=0) / denominators,
            margins,
            overtime,
        )


def seasons_of(fixtures: np.ndarray, sims: range) -> np.ndarray:
    """One copy of a season's fixtures for each sim."""
    copies = np.tile(fixtures, len(sims))
    copies["sim"] = np.repeat(sims, len(fixtures))
    return copies


class _ReplaySimulator:
    def __init__(
        self, league: League, charts: Any, fixtures: np.ndarray, gauge: Gauge, seed: int
    ) -> None:
        self.engine = make_engine("sideline", league, charts)
        self.fixtures, self.gauge, self.seed = fixtures, gauge, seed
        self.codes = pd.Index(league.codes)
        self.cards = pd.Index(league.cards["team"] + " " + league.cards["player_id"])

    def __call__(self, sims: range) -> _Chunk:
        block = self.engine.block(self.seed, sims, ("players", "teams"))
        games = seasons_of(self.fixtures, sims)
        sides = block.play(games).teams
        assert sides is not None
        lines = block.players()
        counts = lines[PLAYER_COUNTS].to_numpy(float)
        season = lines["sim"].to_numpy() - sims.start
        card = self.cards.get_indexer(lines["team"] + " " + lines["player_id"])
        players = np.zeros((len(sims), len(self.cards), len(PLAYER_COUNTS)))
        players[season[card >= 0], card[card >= 0]] = counts[card >= 0]
        team = season * len(self.codes) + self.codes.get_indexer(lines["team"])
        summed = self._by_team(team, counts[:, _SUMMED], sims)

        own = sides[GAME_COUNTS].to_numpy(float)
        allowed = own.reshape(len(games), 2, -1)[:, ::-1].reshape(own.shape)
        at_home = (np.outer(~games["neutral"], np.arange(2) == HOME)).ravel()
        site = [np.ones(len(own)), at_home, at_home * own[:, 0], at_home * allowed[:, 0]]
        team = ((games["sim"][:, None] - sims.start) * len(self.codes) + games["team"]).ravel()
        parts = [self._by_team(team, part, sims) for part in (own, allowed, np.column_stack(site))]
        teams = np.hstack([*parts[:2], summed, parts[2]])

        flat = np.hstack([players.reshape(len(sims), -1), teams.reshape(len(sims), -1)])
        return _Chunk(
            flat.sum(axis=0, keepdims=True),
            flat @ self.gauge.above.T,
            flat @ self.gauge.below.T,
            np.diff(games["score"], axis=1).ravel(),
            games["overtime"].copy(),
        )

    def _by_team(self, team: np.ndarray, counts: np.ndarray, sims: range) -> np.ndarray:
        return membership(team, len(sims) * len(self.codes)).T @ counts


def membership(groups: np.ndarray, count: int) -> sparse.csr_array:
    """A matrix with a row per member, and a 1 in the column of its group."""
    rows = np.arange(len(groups))
    return sparse.csr_array((np.ones(len(groups)), (rows, groups)), shape=(len(groups), count))


def game_figures(margins: np.ndarray, overtime: np.ndarray) -> dict[str, float]:
    """How games end. No dial aims at these, so they test the rules and charts."""
    return {
        "margin_sd": float(np.std(margins, ddof=1)),
        "margin_of_3_pct": 100 * float(np.mean(np.abs(margins) == 3)),
        "margin_of_7_pct": 100 * float(np.mean(np.abs(margins) == 7)),
        "overtime_pct": 100 * float(np.mean(overtime)),
        "tie_pct": 100 * float(np.mean(margins == 0)),
    }
