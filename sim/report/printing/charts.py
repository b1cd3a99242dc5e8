"""The deck and the charts as tables of text, laid out from their records' own descriptions."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from typing import Any, get_args

import numpy as np

from ratings.model.cards import A_TO_H
from ratings.model.team_card import DefensiveCoordinator, OffensiveCoordinator
from ratings.records import fields_of
from sim.sideline.charts.files import Charts, sections_of
from sim.sideline.charts.layout import ChartBook
from sim.sideline.charts.sections import Section, Words
from sim.sideline.terms import Level, Post, Slot

_NOT_CHARTS = ("deck_left", "deck_right", "coach")  # at a table, people do the coaching
_COORDINATORS = (*get_args(OffensiveCoordinator), *get_args(DefensiveCoordinator))
# Chart files spell all in lower case, but positions, levels and grades read better in capitals.
_CAPITALS = {*Post.__members__, *Slot.__members__, *Level.__members__, *A_TO_H, "A+"}
_WIDEST = 16  # columns that fit a page
_CASES_IN_A_TABLE = 3  # with more, each value of the first gets a table of its own


@dataclass(frozen=True)
class Grid:
    """A small table of text, whose first `labels` columns name its rows."""

    caption: str
    heads: list[list[str]]
    rows: list[list[str]]
    labels: int = 1
    is_list: bool = False  # the last cell of each row is running text

    @property
    def merged_heads(self) -> list[list[tuple[str, int]]]:
        """Each heading once, with the number of columns that it spans."""
        return [[(text, len(list(run))) for text, run in groupby(head)] for head in self.heads]


@dataclass(frozen=True)
class PrintedSection:
    name: str
    about: str
    grids: list[Grid]


def span_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}\u2013{high}"


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def printed_deck(charts: Charts) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """Each card's Left and Right face: a word for each item, or a word for each of its cases."""

    def face(side: str, values: np.void) -> dict[str, Any]:
        words: dict[str, Any] = {}
        for name, item in sections_of(side).items():
            if item.cases:
                (case,) = item.cases
                words[name] = {
                    case.spell(c): item.result.spell(values[name][c]) for c in case.values
                }
            else:
                words[name] = item.result.spell(values[name])
        return words

    book = charts.array[0]
    return [
        (face("deck_left", left), face("deck_right", right))
        for left, right in zip(book["deck_left"], book["deck_right"], strict=True)
    ]


def printed_charts(
    charts: Charts, coordinators: Collection[str] = ()
) -> dict[str, list[PrintedSection]]:
    """Each chart's sections, by title. With `coordinators`, the others' sheets are left out."""
    book, printed = charts.array[0], {}
    unused = set(_COORDINATORS).difference(coordinators or _COORDINATORS)
    for chart in fields_of(ChartBook):
        if chart not in _NOT_CHARTS:
            printed[_title(chart)] = [
                PrintedSection(
                    _title(name),
                    section.meaning + (f" ({section.die.name})" if section.die else ""),
                    [
                        _in_capitals(g)
                        for g in _grids(section, book[chart][name])
                        if g.caption not in unused
                    ],
                )
                for name, section in sections_of(chart).items()
            ]
    return printed


def _in_capitals(grid: Grid) -> Grid:
    def spelled(rows: list[list[str]]) -> list[list[str]]:
        return [[t.upper() if t.upper() in _CAPITALS else t for t in row] for row in rows]

    return replace(grid, heads=spelled(grid.heads), rows=spelled(grid.rows))


def _grids(section: Section, values: np.ndarray) -> Iterator[Grid]:
    lay_out = _bands if section.die else _entries
    if len(section.cases) + bool(section.die) <= _CASES_IN_A_TABLE:
        yield lay_out("", section, section.cases, values)
        return
    first, *others = section.cases
    for case in first.values:
        yield lay_out(first.spell(case), section, others, values[case])


def _combinations(cases: Sequence[Words]) -> list[tuple[tuple[int, ...], list[str]]]:
    """Each combination of cases, as an index and in words."""
    return [
        (index, [case.spell(value) for case, value in zip(cases, index, strict=True)])
        for index in product(*(case.values for case in cases))
    ]


def _entries(caption: str, section: Section, cases: Sequence[Words], values: np.ndarray) -> Grid:
    spell = section.result.spell
    if len(cases) < 2:
        rows = [[*words, spell(values[index])] for index, words in _combinations(cases)]
        return Grid(caption, [], rows, len(cases))
    *others, last = cases
    rows = [
        [*words, *(spell(values[index][case]) for case in last.values)]
        for index, words in _combinations(others)
    ]
    return Grid(
        caption, [[""] * len(others) + list(map(last.spell, last.values))], rows, len(others)
    )


def _bands(caption: str, section: Section, cases: Sequence[Words], values: np.ndarray) -> Grid:
    """A column per case. A row is a roll where results are numbers, and otherwise a result."""
    die, spell = section.die, section.result.spell
    assert die
    rolls = range(die.low, die.high + 1)
    indices, words = zip(*_combinations(cases), strict=True)
    columns = [values[index][die.low : die.high + 1].tolist() for index in indices]
    heads = [["", *level] for level in zip(*words, strict=True)]
    if len(columns) > _WIDEST:
        rows = [
            [
                *case,
                "; ".join(f"{band}\xa0{spell(result)}" for band, result in _alike(rolls, column)),
            ]
            for case, column in zip(words, columns, strict=True)
        ]
        return Grid(caption, [], rows, len(cases), is_list=True)
    if not cases or section.result.numbers:
        by_roll = list(zip(*columns, strict=True))
        rows = [[band, *map(spell, results)] for band, results in _alike(rolls, by_roll)]
        return Grid(caption, heads, rows)
    bands = [list(_alike(rolls, column)) for column in columns]
    rows = [
        [spell(result), *(", ".join(b for b, got in column if got == result) for column in bands)]
        for result in sorted(set().union(*columns))
    ]
    return Grid(caption, heads, rows)


def _alike(rolls: range, results: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    """Each band of rolls that give one result."""
    for result, pairs in groupby(zip(rolls, results, strict=True), lambda pair: pair[1]):
        band = [roll for roll, _ in pairs]
        yield span_text(band[0], band[-1]), result
