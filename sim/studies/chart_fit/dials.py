"""The numbers that the fit turns, and how each is written into the deck and charts."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import logit, softmax

from ratings.nflverse.choices import fit_usual_coach
from sim.sideline.charts.coach_layout import ROLL, Stance
from sim.sideline.charts.faces import DECK_SIZE, DELAY
from sim.sideline.charts.files import Charts
from sim.sideline.terms import Depth, InAir, Level, Slot
from sim.studies.chart_fit.bands import counts
from sim.studies.chart_fit.dealing import deal
from sim.studies.chart_fit.fouls import FLAGS_THAT_STAND, write_fouls
from sim.studies.chart_fit.sheets import write_sheets
from sim.studies.chart_fit.tables import Values, write_tables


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
    "upper POWER": Yardage(_LEFT, "power_gain", (), 1, 4, 2.2, 0.4),
    "lower POWER": Yardage(_LEFT, "power_loss", (), -2, 0, -0.5, 0.15),
    "L+": Yardage(_LEFT, "plus", (), 2, 18, 7.3, 1),
    "R+": Yardage(_RIGHT, "plus", (), 1, 10, 3.5, 0.8),
    "Screen black": Yardage(_RIGHT, "black", (Depth.SCREEN,), 3, 10, 4.5, 0.6),
    "Quick black": Yardage(_RIGHT, "black", (Depth.QUICK,), 1, 10, 7, 0.4),
    "Intermediate black": Yardage(_RIGHT, "black", (Depth.INTERMEDIATE,), 11, 20, 16.3, 0.6),
    "Deep black": Yardage(_RIGHT, "black", (Depth.DEEP,), 21, 40, 29, 1.2),
    "Bomb black": Yardage(_RIGHT, "black", (Depth.BOMB,), 41, 55, 49, 1.5),
    "Quick red": Yardage(_RIGHT, "red", (Depth.QUICK,), 0, 9, 4.5, 0.6),
    "Intermediate red": Yardage(_RIGHT, "red", (Depth.INTERMEDIATE,), 5, 11, 8, 0.6),
}
MARKS = {"FUMBLE": "fumble", "POCKET": "pocket"}  # dials: cards with the mark
DIALS = {name: yardage.dial for name, yardage in YARDAGES.items()} | {
    "FUMBLE": Dial(9, 3, 1, 20),
    "POCKET": Dial(20, 5, 4, 35),
    "in-air actions": Dial(60, 5, 20, 75),
    "thrown away": Dial(70, 10, 0, 100),
    "first break yards": Dial(18, 2, 8, 26),
    "break level curve": Dial(1.2, 0.12, 0.8, 1.8),
    "yards added to runs": Dial(0, 0.15, -1, 1),
    "yards added to scrambles": Dial(1, 0.3, -1, 3),
    "yards added to catches": Dial(0, 0.25, -1.5, 1.5),
    "yards saved on backed-up sacks": Dial(2, 1, 0, 5),
    "spotted short": Dial(35, 8, 0, 60),
    "punts pulled short": Dial(75, 8, 0, 100),
    "BRK added to deep catches": Dial(6, 2, 0, 9.9),
    "quick pace": Dial(0.25, 0.1, 0.05, 0.8),
    "least kick chance": Dial(0.62, 0.05, 0.3, 0.8),
    "false starts": Dial(14, 3, 4, 30),
    "grounding marks": Dial(3, 1, 1, 10),
    "interference": Dial(0.5, 0.1, 0.2, 0.8),
    **{name: Dial(start, 0.12, 0.05, 1) for name, start in FLAGS_THAT_STAND.items()},
}

_IN_AIR = {InAir.DEF: 15, InAir.PBU: 18, InAir.TIP_I: 3, InAir.TIP_C: 2, InAir.IN_DRP: 4}
_IN_AIR |= {InAir.HIT: 7, InAir.B_HIT: 4, InAir.H_HIT: 2}
# Dials that set the level of a centred table.
_LEVELS = {
    "yards added to runs": "run_by_spot",
    "yards added to scrambles": "scramble_by_down",
    "yards added to catches": "catch_by_spot",
}
_ON_CALLED_ROUTES = 0.7  # of targets; the rest are screens, or named under pressure
_LONGEST_BREAK = 95
_BACKED_UP = 88  # yards to goal
_BREAKS_BY_DEPTH = [0, 0, 0.2, 1, 1]  # the deeper the catch, the fewer defenders are left


def _with_mean(least: int, most: int, mean: float) -> np.ndarray:
    """The 100 whole numbers in a range that are as spread out as this mean allows."""
    values = np.arange(least, most + 1)
    tilt = brentq(lambda t: softmax(t * values) @ values - mean, -20, 20)
    return np.repeat(values, counts(softmax(tilt * values), DECK_SIZE))


def turn_dials(template: Charts, settings: Mapping[str, float], values: Values) -> Charts:
    """The template with all that the dials decide written anew, and the tables if given."""
    charts = template.copy()
    book = charts.array[0]
    for name, yardage in YARDAGES.items():
        column = np.moveaxis(book[yardage.face][yardage.item], 0, -1)[yardage.case]
        column[:] = _with_mean(yardage.least, yardage.most, settings[name])
    for name, item in MARKS.items():
        book[_RIGHT][item] = np.arange(DECK_SIZE) < round(settings[name])
    actions = counts(list(_IN_AIR.values()), round(settings["in-air actions"]))
    in_air = np.repeat(list(_IN_AIR), actions)
    book[_LEFT]["in_air"] = np.pad(in_air, (DECK_SIZE - len(in_air), 0), constant_values=InAir.NONE)
    book["roles"]["end_allowance"] = _end_allowance(book)
    book["roles"]["thrown_away"] = round(settings["thrown away"])
    write_fouls(book, settings)
    deal(charts)

    first, climb = (
        settings["first break yards"],
        np.linspace(0, 1, 8) ** settings["break level curve"],
    )
    book["long_gains"]["yards"][1:] = np.rint(first + (_LONGEST_BREAK - first) * climb)
    write_sheets(book["offensive_coordinators"])
    _write_coach(book["coach"], settings)
    book["situations"]["spotted_short"] = round(settings["spotted short"])
    book["situations"]["punt_pulled_short"] = round(settings["punts pulled short"])
    saved = round(100 * settings["yards saved on backed-up sacks"])
    book["situations"]["sack_loss"][_BACKED_UP:] = -saved
    downfield = np.rint(100 * settings["BRK added to deep catches"] * np.array(_BREAKS_BY_DEPTH))
    book["situations"]["breakaway"] = downfield
    if values:
        added: Values = {(name,): values[name,] + settings[dial] for dial, name in _LEVELS.items()}
        write_tables(charts, values | added)
    return charts


def _end_allowance(book: np.void) -> int:
    """A tight end loses his route on the cards that name him as the blocker."""
    stays_in = (book[_LEFT]["blocker"] == Slot.TE).mean() * _ON_CALLED_ROUTES
    return round(100 * stays_in / (1 - stays_in))


def _write_coach(coach: np.void, settings: Mapping[str, float]) -> None:
    quick = 1000 * settings["quick pace"]
    stances = [Stance.PROTECT, Stance.NORMAL, Stance.CHASE]
    coach["quick_pace"][stances] = np.rint([quick / 3, quick, (quick + 1000) / 2])
    coach["least_kick_chance"] = round(1000 * settings["least kick chance"])


def write_moods(charts: Charts, plays: pd.DataFrame) -> None:
    """Real odds of going for it fall as a power of the distance, which a logistic mood gives."""
    power = -fit_usual_coach(plays)["go"]["distance"]
    moods = logit((np.arange(ROLL.high) + 0.5) / ROLL.high) / power
    charts.array[0]["coach"]["mood"][1:] = np.rint(100 * np.expm1(moods.round(1).clip(-1.5, 2.3)))
