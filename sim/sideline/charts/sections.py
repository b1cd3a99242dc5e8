"""How a field of a chart record describes itself, so that one reader serves every chart file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np


@dataclass(frozen=True)
class Words:
    """What a cell may hold: whole numbers in a range, named symbols, or both."""

    numbers: range = range(0)
    symbols: Mapping[str, int] = field(default_factory=dict)

    @property
    def values(self) -> list[int]:
        return sorted({*self.numbers, *self.symbols.values()})

    def spell(self, value: int) -> str:
        return next((word for word, meant in self.symbols.items() if meant == value), str(value))


def number(low: int, high: int, **symbols: int) -> Words:
    return Words(range(low, high + 1), {spelling(name): value for name, value in symbols.items()})


def spelling(name: str) -> str:
    return name.lower().replace("_", "-")


def one_of(codes: type[IntEnum] | Iterable[IntEnum], **symbols: int) -> Words:
    """All of an enum's members with their aliases, or the members given; and any other symbols."""
    members = codes.__members__ if isinstance(codes, type) else {c.name: c for c in codes}
    named = {**members, **symbols}
    return Words(symbols={spelling(name): int(value) for name, value in named.items()})


def listed(names: Iterable[str]) -> Words:
    """Names that stand for 0, 1, 2 and so on."""
    return Words(symbols={name: value for value, name in enumerate(names)})


def grades(letters: Mapping[str, int], **symbols: int) -> Words:
    named = {**letters, **symbols}
    return Words(symbols={spelling(name): value for name, value in named.items()})


def span(codes: type[IntEnum], first: int, last: int) -> list[IntEnum]:
    return [code for code in codes if first <= code <= last]


@dataclass(frozen=True)
class Die:
    """The number that picks one of a section's bands."""

    name: str
    low: int
    high: int


L20, R20 = Die("L20", 1, 20), Die("R20", 1, 20)
L10, R10 = Die("L10", 1, 10), Die("R10", 1, 10)
D100, R100 = Die("D100", 1, 100), Die("R100", 1, 100)
TO_GO, SPOT = Die("yards to go", 1, 99), Die("yards to goal", 1, 99)
DOWN = number(1, 4)
YES_NO = listed(["no", "yes"])


@dataclass(frozen=True)
class Section:
    """One section of a chart, or one item on a card face: a result for each case and roll.

    The record holds it as a grid indexed by the cases, then by the roll itself.
    """

    meaning: str
    result: Words
    cases: tuple[Words, ...] = ()
    die: Die | None = None

    @property
    def dtype(self) -> np.dtype:
        return np.dtype("i1" if max(map(abs, self.result.values)) < 128 else "i2")

    @property
    def shape(self) -> tuple[int, ...]:
        rolls = (self.die.high + 1,) if self.die else ()
        return (*(case.values[-1] + 1 for case in self.cases), *rolls)


def bands(die: Die, result: Words, meaning: str, *cases: Words) -> Section:
    return Section(meaning, result, cases, die)


def entry(result: Words, meaning: str, *cases: Words) -> Section:
    return Section(meaning, result, cases)
