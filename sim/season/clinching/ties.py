"""Breaks ties in one ending, and notes the conditions under which any other ending goes alike."""

from collections.abc import Iterable, Iterator
from itertools import product

from sim.season.clinching.program import GaveUp, Program, Sum
from sim.season.clinching.race import Race
from sim.season.clinching.records import Merit, Records
from sim.season.tiebreaks import STEPS, Order, Step

MOST_PICKS = 2000  # followed in one ending

Clubs = frozenset[int]


class Ties:
    """Follows `ranking.break_tie` in the program's last solution, gathering `reasons`.

    Open games have no scores here, so a tie that reaches the steps on points may go to any club.
    """

    def __init__(self, race: Race, program: Program, records: Records) -> None:
        self._race, self._program, self._records = race, program, records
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

    def gets_in(self, team: int, level: Clubs, places: int) -> set[bool]:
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
            fates |= {True for _, club in picks if club == team}
            fields = {field - {club} for field, club in picks if club != team}
        return fates | {False for _ in fields}

    def first(self, tied: Clubs, order: Order) -> Clubs:
        """The clubs that may come next. For a conference, no two share a division."""
        if len(tied) > 1 and (tied, order) not in self._firsts:
            self._firsts[tied, order] = self._break(sorted(tied), order)
        return self._firsts.get((tied, order), tied)

    def _break(self, tied: list[int], order: Order) -> Clubs:
        for step in STEPS[order]:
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
        kept = set()
        for club, (amount, out_of) in zip(tied, fractions, strict=True):
            gap = best * out_of - amount * best_out_of
            if value(gap):
                self.note_at_least(gap, 1)
            else:
                self.note_value(gap)
                kept.add(club)
        return frozenset(kept)
