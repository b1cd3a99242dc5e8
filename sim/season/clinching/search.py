"""Finds an ending in which a team reaches a goal, or misses it, or proves that there is none.

An integer program asks for final records that would do if every tie went the wanted way. The real
tiebreaks then judge its ending. If they go the other way, every ending with the same reasons is
forbidden and the program is solved again, until an ending stands or none is left.
"""

from contextlib import suppress

import numpy as np

from sim.season.clinching.program import Budget, GaveUp, Program, Sum, negated, total
from sim.season.clinching.race import GOALS, LOSS, WIN, Race
from sim.season.clinching.records import Records
from sim.season.clinching.ties import DEPTHS, Clubs, Ties
from sim.season.tiebreaks import Order

_SCORES_TRIED = 64


class Search:
    """For endings with outcomes from `low` to `high` in which reaching the goal is as `wanted`.

    The team wins its open games if it is to reach the goal, and loses them if not. That leaves out
    no answer: a better result lifts it above all who were level with it, and lifts nobody else.
    So its record is known, and only ties at that record matter.

    `outright` asks only for endings that need no tiebreak, which are quicker to find.
    """

    def __init__(
        self,
        race: Race,
        team: int,
        goal: str,
        wanted: bool,
        low: np.ndarray,
        high: np.ndarray,
        outright: bool = False,
    ) -> None:
        self._race, self._team, self._goal, self._wanted = race, team, goal, wanted
        own = np.clip(race.outcomes_for(team, WIN if wanted else LOSS), low, high)
        self.low, self.high = (np.where(race.plays_in(team), own, end) for end in (low, high))
        self._program = program = Program(self.low, self.high)
        self._records = Records(race, program)
        self._dice = np.random.default_rng(team)
        self._has_doubts = False

        conference = np.flatnonzero(race.conference == race.conference[team]).tolist()
        divisions = len(set(race.division[conference]))
        self._places = race.rules.teams_per_conference if goal == "playoff" else 1
        self._winners_first = race.rules.division_winners_first
        self._division_decides = goal == "div1" or (
            self._winners_first and self._places == divisions
        )
        self._as_wild_card = self._winners_first and self._places > divisions
        self._places -= divisions if self._as_wild_card else 0
        rivals = [club for club in conference if club != team]
        self._mates = [club for club in rivals if race.division[club] == race.division[team]]
        self.rivals = self._mates if self._division_decides else rivals
        self._divisions = [
            [club for club in self.rivals if race.division[club] == division]
            for division in np.unique(race.division[self.rivals])
        ]

        half_wins, games = self._records.overall(team)
        self._above, self._not_below = {}, {}
        for club in self.rivals:
            record = self._records.overall(club)
            lead = record.amount * games.constant - half_wins * record.out_of.constant
            self._above[club] = program.at_least(lead, 1)
            self._not_below[club] = program.at_least(lead, 0)
        self._goes_first = {club: program.choice() for club in self._mates}  # if it is level
        ahead_if_unlucky = self._not_below if wanted else self._above
        misses = self._misses(ahead_if_unlucky if outright else self._ahead_if_lucky())
        program.forbid([misses if wanted else negated(misses)])

    def find(
        self, budget: Budget, within: tuple[np.ndarray, np.ndarray] | None = None
    ) -> np.ndarray | None:
        """The scores of such an ending, or None if there is none. Raises `GaveUp` if unsettled.

        `within` narrows the outcomes for this call. What is learnt is kept for the next.
        """
        low, high = within or (self.low, self.high)
        low, high = np.maximum(low, self.low), np.minimum(high, self.high)
        while True:
            ending = self._program.solve(low, high, budget)
            if ending is None:
                if self._has_doubts:
                    raise GaveUp
                return None
            ties, is_ruled_out = self._judge()
            if not is_ruled_out:
                scores = self._race.wild_scores(ending, self._team, _SCORES_TRIED, self._dice)
                reached = self._race.reached(scores)[:, self._team, GOALS.index(self._goal)]
                if self._wanted in reached:
                    return scores[(reached == self._wanted).argmax()]
                self._has_doubts = True  # other scores might have done it
            if not (self._learn_division_order() and is_ruled_out):
                self._program.forbid(ties.reasons)

    def by_records(self, half_wins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For rows of final totals: whether it is as wanted however ties go, and at best."""
        games, team = self._race.games, self._team
        leads = half_wins[:, self.rivals] * games[team] - half_wins[:, [team]] * games[self.rivals]
        bits = 1 << np.arange(len(self.rivals))

        def as_wanted(ahead: np.ndarray) -> np.ndarray:
            _, firsts, kinds = np.unique(ahead @ bits, return_index=True, return_inverse=True)
            rows = (map(Sum, row) for row in ahead[firsts].astype(int).tolist())
            misses = [self._misses(dict(zip(self.rivals, row, strict=True))) for row in rows]
            return np.array([bool(miss.constant) != self._wanted for miss in misses], bool)[kinds]

        won, lost = as_wanted(leads > 0), as_wanted(leads >= 0)
        return won & lost, won | lost

    def _judge(self) -> tuple[Ties, bool]:
        """Whether the ties of the last solution go the wrong way, for as few reasons as will do."""
        for depth in DEPTHS[:-1]:
            with suppress(GaveUp):
                if self._wanted not in self._fates(ties := Ties(self._records, self._team, depth)):
                    return ties, True
        ties = Ties(self._records, self._team, DEPTHS[-1])
        return ties, self._wanted not in self._fates(ties)

    def _learn_division_order(self) -> bool:
        """Tie `_goes_first` to the tiebreaks, where the last solution took it to be too kind."""
        ties = Ties(self._records, self._team, DEPTHS[-1])
        level = left = self._level(ties, self._mates)
        while len(first := ties.first(left | {self._team}, Order.DIVISION)) == 1:
            if self._team in first:
                break
            left -= first
        if self._wanted:
            wrong = [negated(self._goes_first[club]) for club in level - left]
        else:
            wrong = [self._goes_first[club] for club in left if first == {self._team}]
        wrong = [condition for condition in wrong if self._program.value(condition)]
        for condition in wrong:
            self._program.forbid([*ties.reasons, condition])
        return bool(wrong)

    def _ahead_if_lucky(self) -> dict[int, Sum]:
        """Whether each rival is ahead if every tie goes the wanted way, bar the hopeless ones.

        Those are with another division, all of whose level clubs are sure to go the other way.
        """
        at_least = self._program.at_least
        level = {club: self._not_below[club] - self._above[club] for club in self.rivals}

        def is_ahead(club: int, goes_first: Sum) -> Sum:
            return at_least(self._above[club] + self._not_below[club] + goes_first, 2)

        ahead = {club: is_ahead(club, self._goes_first[club]) for club in self._mates}
        # Behind a level club of its own division, the team is not yet in the conference's tie.
        in_line = total(ahead[club] - self._above[club] for club in self._mates)
        waits = at_least(in_line + self._any(self._above, self._mates), 2)
        waits = waits if self._winners_first else at_least(in_line, 1)
        for clubs in self._divisions:
            if clubs == self._mates:
                continue
            hopes = [at_least(level[club] - self._is_hopeless(club), 1) for club in clubs]
            hope = at_least(total(hopes if self._wanted else [*hopes, waits]), 1)
            ahead |= {c: is_ahead(c, negated(hope) if self._wanted else hope) for c in clubs}
        return ahead

    def _is_hopeless(self, rival: int) -> Sum:
        pair = (rival, self._team) if self._wanted else (self._team, rival)
        return self._records.outranks(*pair)

    def _misses(self, ahead: dict[int, Sum]) -> Sum:
        """The condition that the team misses the goal with these clubs ahead of it."""
        at_least = self._program.at_least
        second = self._any(ahead, self._mates)
        if self._division_decides:
            return second
        crowded_out = at_least(self._places_taken(ahead), self._places)
        if not self._winners_first:
            return crowded_out
        return at_least(second + crowded_out, 2 if self._as_wild_card else 1)

    def _places_taken(self, ahead: dict[int, Sum]) -> Sum:
        """How many of these clubs take a place of the kind that the team is after."""
        if not self._winners_first:
            return total(ahead.values())
        winners = total(self._any(ahead, clubs) for clubs in self._divisions)
        return total(ahead.values()) - winners if self._as_wild_card else winners

    def _any(self, conditions: dict[int, Sum], clubs: list[int]) -> Sum:
        return self._program.at_least(total(conditions[club] for club in clubs), 1)

    def _fates(self, ties: Ties) -> set[bool]:
        """Whether the team may reach the goal, and may miss it, in the last solution."""
        if not self._division_decides and not self._winners_first:
            level = self._level(ties, self.rivals) | {self._team}
            return ties.gets_in(level, self._places_left(ties))
        fates = set()
        if ties.note_value(self._any(self._above, self._mates)):
            wins_division = {False}
        else:
            firsts = ties.first(self._level(ties, self._mates) | {self._team}, Order.DIVISION)
            wins_division = {club == self._team for club in firsts}
        for won in wins_division:
            if self._division_decides or won == self._as_wild_card:
                fates.add(won)
            else:
                fates |= self._conference_fates(ties)
        return fates

    def _conference_fates(self, ties: Ties) -> set[bool]:
        """The same among the division winners, or else among the other clubs."""
        team, places = self._team, self._places_left(ties)
        level, contenders = {team}, set[int]()  # contenders are level at the top of a division
        for clubs in self._divisions:
            led = self._any(self._above, clubs)
            if not self._as_wild_card and self._program.value(led):
                ties.note_value(led)
            elif tied := self._level(ties, clubs):
                level |= tied
                contenders |= set() if ties.note_value(led) else tied
        if not self._program.value(self._any(self._above, self._mates)):
            contenders.add(team)
        fates = set()
        for winners in ties.division_leaders(contenders):
            field = frozenset(level - winners) if self._as_wild_card else winners
            if team in field:
                fates |= ties.gets_in(field, places)
        return fates

    def _level(self, ties: Ties, clubs: list[int]) -> Clubs:
        return frozenset(c for c in clubs if ties.note_value(self._not_below[c] - self._above[c]))

    def _places_left(self, ties: Ties) -> int:
        taken = self._places_taken(self._above)
        count = self._program.value(taken)
        # With more places taken a miss stays a miss, and with fewer a success stays one.
        direction = 1 if self._wanted else -1
        ties.note_at_least(taken * direction, count * direction)
        return self._places - count
