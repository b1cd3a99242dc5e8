"""Breaks ties in one ending, and notes the conditions under which any other ending goes alike."""

from collections.abc import Iterable, Iterator
from itertools import product

from sim.season.clinching.program import GaveUp, Sum
from sim.season.clinching.records import Merit, Records
from sim.season.tiebreaks import STEPS, Order, Step

MOST_PICKS = 2000  # followed in one ending
# Where to stop following other clubs' ties, from not at all to as far as records go.
DEPTHS = (Step.HEAD_TO_HEAD, Step.STRENGTH_OF_VICTORY, Step.CONFERENCE_POINTS_RANK)

Clubs = frozenset[int]


class Ties:
    """Follows `ranking.break_tie` in the program's last solution, gathering `reasons`.

    Open games have no scores here, so a tie that reaches the steps on points may go to any club.
    So may a tie without `team` that reaches the step `others_until`: that leaves fewer reasons.
    """

    def __init__(self, records: Records, team: int, others_until: Step) -> None:
        self._race, self._program, self._records = records.race, records.program, records
        self._team, self._others_until = team, others_until
        self.reasons: list[Sum] = []
        self._firsts: dict[tuple[Clubs, Order], Clubs] = {}
        self._picks = 0

    def note_at_least(self, amount: Sum, floor: int) -> None:
        self.reasons.append(self._program.at_least(amount, floor))

    def note_value(self, amount: Sum) -> int:
        value = self._program.value(amount)
        self.note_at_least(amount, value)
        self.note_at_least(amount * -1, -value)
        return value

    def division_leaders(self, clubs: Iterable[int]) -> Iterator[Clubs]:
        """Each set that the first of these level clubs in every division may make."""
        divisions: dict[int, set[int]] = {}
        for club in sorted(clubs):
            divisions.setdefault(self._race.division[club], set()).add(club)
        firsts = [self.first(frozenset(tied), Order.DIVISION) for tied in divisions.values()]
        for leaders in product(*firsts):
            self._picks += 1
            if self._picks > MOST_PICKS:
                raise GaveUp
            yield frozenset(leaders)

    def gets_in(self, level: Clubs, places: int) -> set[bool]:
        """Whether the team may, and may not, be among the first of a conference's level clubs."""
        if not 0 < places < len(level):
            return {places > 0}
        fates, fields = set(), {level}
        for _ in range(places):
            picks = {
                (field, club)
                for field in fields
                for leaders in self.division_leaders(field)
                for club in self.first(leaders, Order.CONFERENCE)
            }
            fates |= {True for _, club in picks if club == self._team}
            fields = {field - {club} for field, club in picks if club != self._team}
        return fates | {False for _ in fields}

    def first(self, tied: Clubs, order: Order) -> Clubs:
        """The clubs that may come next. For a conference, no two share a division."""
        if len(tied) > 1 and (tied, order) not in self._firsts:
            self._firsts[tied, order] = self._break(sorted(tied), order)
        return self._firsts.get((tied, order), tied)

    def _break(self, tied: list[int], order: Order) -> Clubs:
        for step in STEPS[order]:
            if self._team not in tied and step >= self._others_until:
                break
            if step == Step.DIVISION_RANK:
                continue
            merits = self._records.merits(tied, step)
            if merits is None:
                break
            if merits and len(kept := self._best(tied, merits)) < len(tied):
                return self.first(kept, order)
        return frozenset(tied)

    def _best(self, tied: list[int], merits: list[Merit]) -> Clubs:
        value = self._program.value
        # A club without a victory has a strength of victory of 0.
        fractions = [(amount, max(self.note_value(out_of), 1)) for amount, out_of in merits]
        best, best_out_of = max(fractions, key=lambda pair: value(pair[0]) / pair[1])
        gaps = [best * out_of - amount * best_out_of for amount, out_of in fractions]
        ours = gaps[tied.index(self._team)] if self._team in tied else Sum()
        if value(ours) and self._others_until == DEPTHS[0]:
            self.note_at_least(ours, 1)
            return frozenset(tied) - {self._team}
        kept = set()
        for club, gap in zip(tied, gaps, strict=True):
            if value(gap):
                self.note_at_least(gap, 1)
            else:
                self.note_value(gap)
                kept.add(club)
        return frozenset(kept)
