"""Writes the plays on the nine offensive coordinators' sheets from a few shares.

The coordinators differ by our reading of the rulebook's descriptions. The coach's fitted likings
turn these shares into the real ones for each situation.
"""

from typing import get_args

import numpy as np

from ratings.model.team_card import MINDSET_POINTS, PASS_POINTS, OffensiveCoordinator
from sim.sideline.charts.layout import Column
from sim.sideline.terms import Call, Mindset
from sim.studies.chart_fit.bands import lay_bands

# Percent of runs that are read options and triple options.
_OPTIONS = {
    "multiple-balanced": (3, 0),
    "multiple-run": (3, 0),
    "air-raid": (3, 0),
    "triple-option": (0, 60),
    "read-option": (22, 0),
}
# Percent of plays that are passes, and of passes that are Intermediate and Deep routes. More are
# called than are thrown, since pressure turns many into Quick passes.
_COLUMNS = {
    Column.FULL: (52, 34, 15),
    Column.PASS: (84, 38, 17),
    Column.GOAL_RUN: (38, 0, 0),
    Column.GOAL_FULL: (48, 0, 0),
    Column.GOAL_PASS: (80, 10, 0),
}
_RUNS = {Call.DIVE: 26, Call.SLAM: 28, Call.OFF_TACKLE: 24, Call.EDGE: 11, Call.SWEEP: 6}
_DELAYS, _DELAYS_ON_PASS_DOWNS = 5, 35
_SCREENS = {Call.MIDDLE_SCREEN: 3, Call.SWING: 6, Call.BUBBLE_SCREEN: 4, Call.SLIP_SCREEN: 3}
_BOMBS_PER_DEEP_ROUTE = 0.2


def _pass_share(column: Column, lean: float) -> float:
    """A lean counts half where everyone expects a pass."""
    expected_pass = column in (Column.PASS, Column.GOAL_PASS)
    return float(np.clip(_COLUMNS[column][0] + (lean / 2 if expected_pass else lean), 5, 97))


def _passes(column: Column) -> dict[Call, float]:
    """Percent of all passes."""
    _, middle, deep = _COLUMNS[column]
    routes = {Call.INTERMEDIATE: middle, Call.DEEP: deep, Call.BOMB: deep * _BOMBS_PER_DEEP_ROUTE}
    return {Call.QUICK: 100 - sum((routes | _SCREENS).values())} | routes | _SCREENS


def _runs(column: Column, read: float, triple: float) -> dict[Call, float]:
    """Percent of all runs."""
    expected_pass = column in (Column.PASS, Column.GOAL_PASS)
    plain = _RUNS | {Call.DELAY: _DELAYS_ON_PASS_DOWNS if expected_pass else _DELAYS}
    scale = (100 - read - triple) / sum(plain.values())
    options = {Call.READ_OPTION: read, Call.TRIPLE_OPTION: triple}
    return {call: weight * scale for call, weight in plain.items()} | options


def write_sheets(sheets: np.void) -> None:
    for who, name in enumerate(get_args(OffensiveCoordinator)):
        read, triple = _OPTIONS.get(name, (0, 0))
        for mindset in Mindset:
            lean = PASS_POINTS[name] + MINDSET_POINTS * (mindset - Mindset.NORMAL)
            for column in Column:
                passes = _pass_share(column, lean)
                plays = {c: w * (100 - passes) for c, w in _runs(column, read, triple).items()}
                plays |= {c: w * passes for c, w in _passes(column).items()}
                lay_bands(sheets["play"][who, mindset, column], plays)
