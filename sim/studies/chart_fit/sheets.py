"""Writes the plays on the nine offensive coordinators' sheets from a few shares.

The coordinators differ by our reading of the rulebook's descriptions; the fit sets the level that
they differ from.
"""

from collections.abc import Mapping
from typing import get_args

import numpy as np

from ratings.model.team_card import OffensiveCoordinator
from sim.sideline.charts.layout import Column
from sim.sideline.terms import Call, Mindset
from sim.studies.chart_fit.bands import lay_bands

# Points added to the share of passes, and the percent of runs that are read and triple options.
_STYLES = {
    "base-balanced": (0, 0, 0),
    "base-run": (-10, 0, 0),
    "base-pass": (10, 0, 0),
    "multiple-balanced": (0, 3, 0),
    "multiple-run": (-7, 3, 0),
    "multiple-pass": (7, 0, 0),
    "air-raid": (17, 3, 0),
    "triple-option": (-28, 0, 60),
    "read-option": (-5, 22, 0),
}
_MINDSET_LEAN = {Mindset.CONSERVATIVE: -15, Mindset.NORMAL: 0, Mindset.AGGRESSIVE: 15}
_RUNS = {Call.DIVE: 26, Call.SLAM: 28, Call.OFF_TACKLE: 24, Call.EDGE: 11, Call.SWEEP: 6}
_DELAYS, _DELAYS_ON_PASS_DOWNS = 5, 35
_SCREENS = {Call.MIDDLE_SCREEN: 2, Call.SWING: 4, Call.BUBBLE_SCREEN: 3, Call.SLIP_SCREEN: 2}
# Near the goal line an Intermediate route is a hard throw into the end zone (RED-02).
_END_ZONE_ROUTES = {Column.GOAL_RUN: 80, Column.GOAL_FULL: 3, Column.GOAL_PASS: 10}
_BOMBS_PER_DEEP_ROUTE = 0.3
_LONGER_ON_PASS_DOWNS = 1.3


def _pass_share(column: Column, lean: float, settings: Mapping[str, float]) -> float:
    """A lean counts half where everyone expects a pass."""
    goal, passing = settings["passes at goal to go"], settings["passes on PASS downs"]
    shares = {
        Column.FULL: settings["passes on FULL downs"] + lean,
        Column.PASS: passing + lean / 2,
        Column.GOAL_RUN: goal - 12 + lean,
        Column.GOAL_FULL: goal - 4 + lean,
        Column.GOAL_PASS: passing - 6 + lean / 2,
    }
    return float(np.clip(shares[column], 5, 97))


def _passes(column: Column, settings: Mapping[str, float]) -> dict[Call, float]:
    """Percent of all passes."""
    longer = _LONGER_ON_PASS_DOWNS if column == Column.PASS else 1
    middle = _END_ZONE_ROUTES.get(column, longer * settings["Intermediate routes"])
    deep = longer * settings["Deep routes"] * (column < Column.GOAL_RUN)
    routes = {Call.INTERMEDIATE: middle, Call.DEEP: deep, Call.BOMB: deep * _BOMBS_PER_DEEP_ROUTE}
    return {Call.QUICK: max(100 - sum((routes | _SCREENS).values()), 5)} | routes | _SCREENS


def _runs(column: Column, read: float, triple: float) -> dict[Call, float]:
    """Percent of all runs."""
    expected_pass = column in (Column.PASS, Column.GOAL_PASS)
    plain = _RUNS | {Call.DELAY: _DELAYS_ON_PASS_DOWNS if expected_pass else _DELAYS}
    scale = (100 - read - triple) / sum(plain.values())
    options = {Call.READ_OPTION: read, Call.TRIPLE_OPTION: triple}
    return {call: weight * scale for call, weight in plain.items()} | options


def write_sheets(sheets: np.void, settings: Mapping[str, float]) -> None:
    for who, name in enumerate(get_args(OffensiveCoordinator)):
        lean, read, triple = _STYLES[name]
        for mindset, more in _MINDSET_LEAN.items():
            for column in Column:
                passes = _pass_share(column, lean + more, settings)
                plays = {c: w * (100 - passes) for c, w in _runs(column, read, triple).items()}
                plays |= {c: w * passes for c, w in _passes(column, settings).items()}
                lay_bands(sheets["play"][who, mindset, column], plays)
