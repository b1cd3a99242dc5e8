"""The numbers that the fit turns, and how each is written into the deck and charts."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import softmax

from sim.sideline.charts.coach_layout import Stance
from sim.sideline.charts.faces import DECK_SIZE, DELAY
from sim.sideline.charts.files import Charts
from sim.sideline.terms import Depth, InAir, Level
from sim.studies.chart_fit.bands import counts
from sim.studies.chart_fit.dealing import deal
from sim.studies.chart_fit.sheets import write_sheets


@dataclass(frozen=True)
class Dial:
    """`step` is a modest change: the fit measures slopes over it, and pays for straying by it."""

    start: float
    step: float
    low: float
    high: float


@dataclass(frozen=True)
class Yardage:
    """A column of the deck, whose dial is its mean. The rulebook fixes most of the ranges."""

    face: str
    item: str
    case: tuple[int, ...]
    least: int
    most: int
    start: float
    step: float

    @property
    def dial(self) -> Dial:
        margin = min(0.15 * (self.most - self.least), 1)
        return Dial(self.start, self.step, self.least + margin, self.most - margin)


_LEFT, _RIGHT = "deck_left", "deck_right"
YARDAGES = {
    "DL red": Yardage(_LEFT, "red", (Level.DL,), 0, 2, 1.6, 0.3),
    "DL black": Yardage(_LEFT, "black", (Level.DL,), 2, 4, 3, 0.3),
    "LB red": Yardage(_LEFT, "red", (Level.LB,), 2, 4, 2.5, 0.3),
    "LB black": Yardage(_LEFT, "black", (Level.LB,), 4, 7, 5.3, 0.4),
    "DS red": Yardage(_LEFT, "red", (Level.DS,), 4, 7, 5.5, 0.5),
    "DS black": Yardage(_LEFT, "black", (Level.DS,), 7, 13, 9.7, 0.7),
    "Delay black": Yardage(_LEFT, "black", (DELAY,), 3, 12, 7, 0.7),
    "upper POWER": Yardage(_LEFT, "power_gain", (), 1, 4, 1.8, 0.4),
    "L+": Yardage(_LEFT, "plus", (), 2, 18, 7.3, 1),
    "R+": Yardage(_RIGHT, "plus", (), 1, 10, 4.5, 0.8),
    "Screen black": Yardage(_RIGHT, "black", (Depth.SCREEN,), 3, 10, 5.5, 0.6),
    "Quick black": Yardage(_RIGHT, "black", (Depth.QUICK,), 1, 10, 6.4, 0.4),
    "Intermediate black": Yardage(_RIGHT, "black", (Depth.INTERMEDIATE,), 11, 20, 15.3, 0.6),
    "Deep black": Yardage(_RIGHT, "black", (Depth.DEEP,), 21, 40, 28, 1.2),
    "Quick red": Yardage(_RIGHT, "red", (Depth.QUICK,), 0, 9, 5.3, 0.6),
    "Intermediate red": Yardage(_RIGHT, "red", (Depth.INTERMEDIATE,), 5, 11, 8.6, 0.6),
}
MARKS = {"FLAG": "flag", "FUMBLE": "fumble", "POCKET": "pocket"}  # dials: cards with the mark
DIALS = {name: yardage.dial for name, yardage in YARDAGES.items()} | {
    "FLAG": Dial(24, 5, 5, 50),
    "FUMBLE": Dial(12, 3, 1, 20),
    "POCKET": Dial(16, 5, 4, 35),
    "in-air actions": Dial(35, 8, 28, 80),
    "first break yards": Dial(18, 2, 8, 26),
    "break level curve": Dial(1.2, 0.12, 0.8, 1.8),
    "passes on FULL downs": Dial(47, 4, 35, 70),
    "passes on PASS downs": Dial(88, 4, 65, 93),
    "passes at goal to go": Dial(51, 7, 25, 70),
    "Intermediate routes": Dial(20, 4, 10, 45),
    "Deep routes": Dial(11, 2, 3, 18),
    "quick pace": Dial(0.3, 0.12, 0.1, 0.8),
    "fourth-down nerve": Dial(1, 0.2, 0.4, 2),
    "to the sticks": Dial(0.3, 0.2, 0.05, 0.9),
}

_IN_AIR = {InAir.DEF: 15, InAir.PBU: 18, InAir.TIP_I: 3, InAir.TIP_C: 2, InAir.IN_DRP: 4}
_IN_AIR |= {InAir.HIT: 7, InAir.B_HIT: 4, InAir.H_HIT: 2}
# By yards to goal: tenths of a yard to go that the usual coach tries on fourth down.
_GO_FOR_IT = ([1, 4, 8, 30, 37, 44, 52, 62, 72, 99], [28, 28, 19, 19, 40, 36, 22, 13, 6, 0])
_LONGEST_BREAK = 95
_NERVE = {Stance.KILL_CLOCK: 0.4, Stance.PROTECT: 0.7, Stance.NORMAL: 1, Stance.CHASE: 1.7}


def _with_mean(least: int, most: int, mean: float) -> np.ndarray:
    """The 100 whole numbers in a range that are as spread out as this mean allows."""
    values = np.arange(least, most + 1)
    tilt = brentq(lambda t: softmax(t * values) @ values - mean, -20, 20)
    return np.repeat(values, counts(softmax(tilt * values), DECK_SIZE))


def turn_dials(template: Charts, settings: Mapping[str, float]) -> Charts:
    """The template with all that the dials decide written anew, and its deck dealt in balance."""
    charts = template.copy()
    book = charts.array[0]
    for name, yardage in YARDAGES.items():
        column = np.moveaxis(book[yardage.face][yardage.item], 0, -1)[yardage.case]
        column[:] = _with_mean(yardage.least, yardage.most, settings[name])
    for name, item in MARKS.items():
        book[_RIGHT][item] = np.arange(DECK_SIZE) < round(settings[name])
    contested = round(settings["in-air actions"])
    in_air = np.repeat(list(_IN_AIR), counts(list(_IN_AIR.values()), contested))
    book[_LEFT]["in_air"] = np.pad(in_air, (DECK_SIZE - contested, 0), constant_values=InAir.NONE)
    deal(charts)

    first, climb = (
        settings["first break yards"],
        np.linspace(0, 1, 8) ** settings["break level curve"],
    )
    book["long_gains"]["yards"][1:] = np.rint(first + (_LONGEST_BREAK - first) * climb)
    write_sheets(book["offensive_coordinators"], settings)
    _write_coach(book["coach"], settings)
    return charts


def _write_coach(coach: np.void, settings: Mapping[str, float]) -> None:
    quick = 1000 * settings["quick pace"]
    stances = [Stance.PROTECT, Stance.NORMAL, Stance.CHASE]
    coach["quick_pace"][stances] = np.rint([quick / 3, quick, (quick + 1000) / 2])
    coach["to_the_sticks"][3] = round(1000 * settings["to the sticks"])
    usual = np.interp(np.arange(1, 100), *_GO_FOR_IT) * settings["fourth-down nerve"]
    for stance, nerve in _NERVE.items():
        coach["go_for_it"][stance, 1:] = 2 * np.rint(usual * nerve / 2)
