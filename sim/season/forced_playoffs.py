"""Playoff results that a what-if dictates. Each holds in the seasons that have its game."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.model.schedule import GAME_TYPES, game_id
from ratings.notices import notify
from sim.football.fixture import AWAY, HOME
from sim.season.forced import ANY_ROUND, Forced, is_for_playoffs
from sim.season.playoffs import Bracket


@dataclass(frozen=True)
class PlayoffResult:
    """A `Forced` in numbers. It is `dated` if it names its rounds."""

    team: int
    wins: bool
    opponent: int | None
    rounds: range
    dated: bool
    refusal: str  # for when no such game can go that way

    @property
    def clubs(self) -> list[int]:
        return [self.team] if self.opponent is None else [self.team, self.opponent]

    @property
    def winner_first(self) -> list[int]:
        return self.clubs if self.wins else self.clubs[::-1]

    def holds(self, playoffs: list[np.ndarray], is_open: list[np.ndarray]) -> np.ndarray:
        """By season: whether such a game was played and none went the other way."""
        played, broken = np.zeros((2, len(playoffs[0])), bool)
        for round_ in self.rounds:
            games = playoffs[round_ - 1]
            meant = np.isin(games["team"], self.clubs).sum(axis=2) == len(self.clubs)
            meant &= is_open[round_ - 1] | self.dated
            home_won = games["score"][..., HOME] > games["score"][..., AWAY]
            won = home_won == (games["team"][..., HOME] == self.team)
            played |= meant.any(axis=1)
            broken |= (meant & (won != self.wins)).any(axis=1)
        return played & ~broken


class ForcedPlayoffs:
    """Those of `forced` that are for the playoffs. `schedule` is the regular season's.

    The teams that a result names win their games before its round. A game that both of its teams
    are forced to win is left as played.
    """

    def __init__(
        self,
        forced: Iterable[Forced],
        schedule: pd.DataFrame,
        codes: list[str],
        bracket: Bracket,
        season: int,
    ) -> None:
        self._codes, self._bracket, self._season = codes, bracket, season
        self._weeks = int(schedule["week"].max())
        self.results = []
        for result in forced:
            if is_for_playoffs(result, schedule):
                self.results.append(self._numbered(result))
            elif result.weeks and result.weeks[1] > self._weeks and bracket.rounds:
                notify(
                    f"{result.team}'s forced weeks stop with the regular season, in week "
                    f"{self._weeks}. Force its playoff games apart from them."
                )
        self._beats = np.zeros((bracket.rounds + 1, len(codes), len(codes)), bool)
        for each in self.results:
            self._beats[: each.rounds.start, each.clubs] = True
            others = slice(None) if each.opponent is None else each.opponent
            pairs = (each.team, others) if each.wins else (others, each.team)
            self._beats[(slice(each.rounds.start, each.rounds.stop), *pairs)] = True
        self._refuse_contradictions()

    def signs(self, round_: int, teams: np.ndarray) -> np.ndarray:
        """For each pairing: 1 if the home team must win, -1 if it must lose, else 0."""
        beats, away, home = self._beats[round_], teams[..., AWAY], teams[..., HOME]
        return beats[home, away].astype(np.int8) - beats[away, home]

    def _numbered(self, result: Forced) -> PlayoffResult:
        rounds = list(range(1, self._bracket.rounds + 1))
        opponent, game = result.opponent, "playoff game"
        if result.round in GAME_TYPES:
            rounds = [n for n in rounds if GAME_TYPES[self._bracket.game_type(n)] == result.round]
            game += f" in the round {result.round}"
        elif result.weeks is not None:
            first, last = result.weeks
            rounds = [n for n in rounds if first <= self._weeks + n <= last]
            game += f" in week {first}" if first == last else f" in weeks {first} to {last}"
        elif result.game_id is not None:
            named = [
                (n, other)
                for n in rounds
                for other in self._codes
                for pair in ((result.team, other), (other, result.team))
                if game_id(self._season, self._weeks + n, *pair) == result.game_id
                and opponent in (None, other)
            ]
            rounds, opponent = ([named[0][0]], named[0][1]) if named else ([], opponent)
            game += f" {result.game_id}"
        against = f" against {result.opponent}" if result.opponent else ""
        dated = bool(result.round in GAME_TYPES or result.weeks or result.game_id)
        if not dated and result.round != ANY_ROUND:
            game = f"regular-season game{against} left to play, and no {game}"
        refusal = f"{result.team} has no {game}{against}"
        if not rounds or opponent == result.team:
            raise InputError(f"{refusal}.")
        return PlayoffResult(
            self._codes.index(result.team),
            result.wins,
            None if opponent is None else self._codes.index(opponent),
            range(rounds[0], rounds[-1] + 1),
            dated,
            f"{refusal} that it can be made to {'win' if result.wins else 'lose'}, given the "
            "bracket, the games played and the other forced results.",
        )

    def _refuse_contradictions(self) -> None:
        """Those that hold whatever the bracket."""
        must_win, must_lose = (np.asarray(self._beats[1:].all(axis=axis)) for axis in (2, 1))
        out = np.logical_or.accumulate(must_lose)
        for team in np.flatnonzero((must_win & out).any(axis=0)):
            raise InputError(f"{self._codes[team]} is forced both to go out and to go on.")
        bracket = self._bracket
        finals = [(bracket.rounds, np.arange(len(self._codes)), "the final")]
        finals += [
            (bracket.conference_rounds, clubs, "their conference") for clubs in bracket.conferences
        ]
        for round_, clubs, title in finals:
            champions = [
                self._codes[club] for club in clubs if round_ and must_win[round_ - 1, club]
            ]
            if len(champions) > 1:
                raise InputError(f"{' and '.join(champions)} cannot each be made to win {title}.")
        meetings = [each for each in self.results if each.opponent is not None]
        for one, other in combinations(meetings, 2):
            if one.rounds == other.rounds and one.winner_first == other.winner_first[::-1]:
                pair = " and ".join(self._codes[club] for club in one.clubs)
                raise InputError(f"the playoff game of {pair} is forced both ways.")
