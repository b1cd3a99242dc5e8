"""The records that the tiebreaks compare, as sums over the outcomes of the open games."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sim.season.clinching.program import Program, Sum, total
from sim.season.clinching.race import WIN, Race
from sim.season.tiebreaks import FEWEST_COMMON_GAMES, Step


class Merit(NamedTuple):
    """A fraction, of which more is better."""

    amount: Sum
    out_of: Sum


class Records:
    """The first variables of `program` are the outcomes of the race's open games."""

    def __init__(self, race: Race, program: Program) -> None:
        self.race, self.program = race, program
        self._open: list[list[tuple[int, Sum]]] = [[] for _ in race.codes]
        for game, (away, home) in enumerate(zip(race.away, race.home, strict=True)):
            outcome = program.variable(game)
            self._open[home].append((away, outcome))
            self._open[away].append((home, Sum(WIN) - outcome))
        self._victories: dict[int, Merit] = {}

    def overall(self, team: int) -> Merit:
        return self._against(team, range(len(self.race.codes)))

    def merits(self, tied: list[int], step: Step) -> list[Merit] | None:
        """What a step of `tiebreaks` gives each club: none if void, None if it rests on scores."""
        race = self.race
        if step == Step.HEAD_TO_HEAD_SWEEP:
            return [self._sweep(team, tied) for team in tied]
        if step == Step.STRENGTH_OF_VICTORY:
            return [self._strength_of_victory(team) for team in tied]
        if step == Step.STRENGTH_OF_SCHEDULE:
            return [self._combined(race.meetings[team]) for team in tied]
        common = np.flatnonzero(race.meetings[tied].all(axis=0))
        opponents = {
            Step.HEAD_TO_HEAD: np.array(tied),
            Step.DIVISION_RECORD: np.flatnonzero(race.division == race.division[tied[0]]),
            Step.COMMON_GAMES: common,
            Step.COMMON_GAMES_MIN_4: common,
            Step.CONFERENCE_RECORD: np.flatnonzero(race.conference == race.conference[tied[0]]),
        }.get(step)
        if opponents is None:
            return None
        fewest = FEWEST_COMMON_GAMES if step == Step.COMMON_GAMES_MIN_4 else 1
        merits = [self._against(team, opponents) for team in tied]
        return merits if all(merit.out_of.constant >= fewest for merit in merits) else []

    def outranks(self, team: int, other: int) -> Sum:
        """A condition under which `other` cannot win a conference tie while `team` is in it.

        The team has not lost their series, so no sweep removes it alone, and it has the better
        conference record, which is the next step.
        """
        race, at_least = self.race, self.program.at_least
        conference = np.flatnonzero(race.conference == race.conference[team])
        if not race.meetings[np.ix_(conference, conference)].any(axis=1).all():
            return Sum(0)  # that step may be void
        half_wins, games = self._against(team, [other])
        ours, theirs = self._against(team, conference), self._against(other, conference)
        lead = ours.amount * theirs.out_of.constant - theirs.amount * ours.out_of.constant
        return at_least(at_least(half_wins - games, 0) + at_least(lead, 1), 2)

    def _against(self, team: int, opponents: Iterable[int]) -> Merit:
        others = list(opponents)
        to_come = total(result for other, result in self._open[team] if other in others)
        so_far = int(self.race.half_wins[team, others].sum())
        return Merit(to_come + so_far, Sum(int(self.race.meetings[team, others].sum())))

    def _sweep(self, team: int, tied: list[int]) -> Merit:
        at_least = self.program.at_least
        series = [self._against(team, [other]) for other in tied if other != team]
        beat = total(at_least(half_wins - games, 1) for half_wins, games in series)
        lost_to = total(at_least(games - half_wins, 1) for half_wins, games in series)
        return Merit(at_least(beat, len(series)) - at_least(lost_to, len(series)), Sum(1))

    def _combined(self, times: np.ndarray) -> Merit:
        """The records of all the teams, each counted so many times."""
        counted = (self.overall(team).amount * n for team, n in enumerate(times.tolist()) if n)
        return Merit(total(counted), Sum(int(times @ self.race.games)))

    def _strength_of_victory(self, team: int) -> Merit:
        if team not in self._victories:
            half_wins, games = self._combined(self.race.wins[team])
            for other, result in self._open[team]:
                won, record = self.program.at_least(result, WIN), self.overall(other)
                half_wins += self.program.product(won, record.amount)
                games += won * record.out_of.constant
            self._victories[team] = Merit(half_wins, games)
        return self._victories[team]
