"""Shows each draw of an interpreted game and the ratings that it was tested against.

The rules compare plain numbers. Here cards and faces hand out numbers that know their names, and
report each comparison between a drawn number and a rating.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ratings.compiled.roster import PLACES
from ratings.model.cards import Card
from ratings.records import Record
from sim.sideline.charts.faces import DECK_SIZE, LeftFace, RightFace
from sim.sideline.charts.sections import spelling
from sim.sideline.table.deck import d100, left, right
from sim.sideline.table.state import Game, Throw
from sim.sideline.terms import Action, Draw

_THROW = {"range": "the throw", "interception": "INT line"}
_LABELS = {Draw.THROW_AWAY: "throw-away", Draw.PUNTS_FALL: "punt's fall"}  # others: their names


@dataclass
class Test:
    text: str
    counted: bool = False  # a rule acted on it


class Verdict:
    """A comparison's outcome. It acts as a bool, and sees when it is joined to another by `&`."""

    def __init__(self, outcome: bool, tests: list[Test]) -> None:
        self.outcome, self.tests = outcome, tests

    def __bool__(self) -> bool:
        for test in self.tests:
            test.counted = True
        return self.outcome

    def __index__(self) -> int:
        return int(bool(self))

    def __and__(self, other: object) -> "Verdict":
        return _both(self, other)

    def __rand__(self, other: object) -> "Verdict":
        return _both(other, self)


def _as_a_number(method: str) -> Callable[[Verdict, int], int]:
    return lambda verdict, other: getattr(int, method)(int(verdict), int(other))


for _method in ("add", "radd", "sub", "rsub", "mul", "rmul", "or", "ror"):
    setattr(Verdict, f"__{_method}__", _as_a_number(f"__{_method}__"))


def _both(first: object, second: object) -> Verdict:
    """A test drops out when the condition before it fails, or a plain one after it does."""
    one, two = (v if isinstance(v, Verdict) else Verdict(bool(v), []) for v in (first, second))
    if not one.outcome:
        return Verdict(False, one.tests)
    return Verdict(two.outcome, one.tests + two.tests if two.outcome or two.tests else [])


class Named(int):
    """A number from a face (`drawn`) or from a card, which keeps its name through sums."""

    name: str
    drawn: bool
    log: list[Test]

    def _like(self, value: int, name: str) -> "Named":
        named = Named(value)
        named.name, named.drawn, named.log = name, self.drawn, self.log
        return named

    def __add__(self, other: int) -> "Named":
        also = f" + {other.name}" if isinstance(other, Named) else _modifier(int(other))
        return self._like(int(self) + int(other), self.name + also)

    def __sub__(self, other: int) -> "Named":
        against = f" v {other.name}" if isinstance(other, Named) else _modifier(-int(other))
        return self._like(int(self) - int(other), self.name + against)

    def __radd__(self, other: int) -> "Named":
        return self._like(
            int(self) + int(other), f"{other:d} + {self.name}" if other else self.name
        )

    def __rsub__(self, other: int) -> "Named":
        return self._like(int(other) - int(self), f"({other:d} - {self.name})")

    def _compare(self, other: int, holds: Callable[[int, int], bool]) -> Any:
        outcome = holds(int(self), int(other))
        if not isinstance(other, Named) or other.drawn == self.drawn:
            return outcome
        number, rating = (self, other) if self.drawn else (other, self)
        relation = "<" if int(number) < int(rating) else ">" if int(number) > int(rating) else "="
        test = Test(f"{number.name} {number:d} {relation} {rating.name} {rating:d}")
        self.log.append(test)
        return Verdict(outcome, [test])

    def __le__(self, other: int) -> Any:
        return self._compare(other, operator.le)

    def __ge__(self, other: int) -> Any:
        return self._compare(other, operator.ge)

    def __gt__(self, other: int) -> Any:
        return self._compare(other, operator.gt)


def _modifier(change: int) -> str:
    return f" ({change:+d})" if change else ""


class Tracer:
    """Collects a line for each draw of one game."""

    def __init__(self, game: Game, name_of: Callable[[int, int], str]) -> None:
        self._tests: list[Test] = []
        self._draws: list[tuple[str, list[Test]]] = []
        for card in range(DECK_SIZE):
            self._watch(game.charts.deck_left[card], lambda item: _face_name("L", item), True)
            self._watch(game.charts.deck_right[card], lambda item: _face_name("R", item), True)
        self._watch(game.down.throw, _THROW.get, False)
        for side in range(2):
            for place in range(PLACES):
                owner = name_of(side, place)
                label = lambda item, owner=owner: f"{owner} {spelling(item)}"  # noqa: E731
                self._watch(game.team[side].cards[place], label, False)

    def _watch(self, record: Record, name: Callable[[str], str | None], drawn: bool) -> None:
        record.__class__ = _WATCHED[type(record)]
        vars(record)["_naming"] = (name, drawn, self._tests)

    def draw(self, game: Game, purpose: Draw) -> None:
        label = _LABELS.get(purpose, purpose.name.lower().replace("_", " "))
        self._close_draw()
        faces = f"L20 {left(game).d20:2}  R20 {right(game).d20:2}  R10 {right(game).d10:2}"
        self._draws.append((f"{label:<13} {faces}  D100 {d100(game):3}", []))

    def action(self, action: int) -> None:
        self._tests.append(Test(f"next: {spelling(Action(action).name).upper()}", counted=True))

    def lines(self) -> str:
        """The draws since the last call."""
        self._close_draw()
        draws, self._draws = self._draws, []
        return "\n".join(
            f"{faces}  {'; '.join(dict.fromkeys(t.text for t in tests if t.counted))}".rstrip()
            for faces, tests in draws
        )

    def _close_draw(self) -> None:
        if self._draws:
            self._draws[-1][1].extend(self._tests)
        self._tests.clear()


def _face_name(face: str, item: str) -> str:
    return face + item[1:] if item in ("d10", "d20") else spelling(item).upper()


def _named_field(record: Record, item: str) -> Any:
    value = object.__getattribute__(record, item)
    if type(value) is not int or item.startswith("_"):
        return value
    name, drawn, log = vars(record)["_naming"]
    if not (label := name(item)):
        return value
    named = Named(value)
    named.name, named.drawn, named.log = label, drawn, log
    return named


_WATCHED: dict[type, type[Record]] = {
    kind: type(f"Watched{kind.__name__}", (kind,), {"__getattribute__": _named_field})
    for kind in (Card, LeftFace, RightFace, Throw)
}
