"""The return charts, read straight off the distributions of real returns."""

import numpy as np
import pandas as pd

from ratings.model.cards import RATINGS
from sim.sideline.any_play.turnovers import INTERCEPTION
from sim.sideline.charts.files import Charts
from sim.sideline.charts.kick_layout import Kick

_R10 = 5.5  # its mean
_ADDED = {Kick.KICKOFF: 10.5, Kick.PUNT: _R10}  # the mean that R20 adds to a return that is won
_NAMES = {Kick.KICKOFF: "kick", Kick.PUNT: "punt"}
_ALL_THE_WAY = 99


def run_backs(plays: pd.DataFrame, kind: Kick) -> np.ndarray:
    """Yards of each return, with touchdowns as long as a chart can hold.

    Fair catches and touchbacks are logged as 0 yards, so returns of exactly 0 are left out.
    """
    returns = plays[
        (plays["play_type"] == kind.name.lower()) & (plays["return_yards"].fillna(0) != 0)
    ]
    return np.where(returns["touchdown"] == 1, _ALL_THE_WAY + _R10, returns["return_yards"])


def return_figures(plays: pd.DataFrame) -> dict[str, float]:
    punts = plays[(plays["play_type"] == "punt") & (plays["kick_distance"] > 0)]
    figures = {"yards_per_punt": punts["kick_distance"].mean()}
    for kind, long in ((Kick.PUNT, 20), (Kick.KICKOFF, 40)):
        name, yards = kind.name.lower(), run_backs(plays, kind)
        figures[f"median_{name}_return"] = np.median(yards)
        figures[f"{name}_returns_of_{long}_or_more_pct"] = 100 * (yards >= long).mean()
    return figures


def _slices(yards: np.ndarray, start: float, stop: float, count: int) -> np.ndarray:
    """Evenly spaced quantiles of one stretch of a distribution."""
    return np.quantile(yards, start + (stop - start) * (np.arange(count) + 0.5) / count)


def write_returns(charts: Charts, plays: pd.DataFrame) -> None:
    """A typical returner loses the shortest real returns to the coverage and breaks the longest."""
    chart = charts.array[0]["returns"]
    for kind, name in _NAMES.items():
        yards = run_backs(plays, kind)
        wins = RATINGS[f"{name}_return"].typical / 20
        breaks = wins * (21 - RATINGS[f"{name}_return_long"].typical) / 20
        base = _slices(yards, 1 - wins, 1 - breaks, 100).mean() - _ADDED[kind]
        covered = _slices(yards, 0, 1 - wins, 20) - base * (kind == Kick.KICKOFF)
        chart["coverage_win"][kind, 1:] = np.clip(np.rint(covered), -20, 30)
        chart["long_return"][kind, 1:] = np.rint(_slices(yards, 1 - breaks, 1, 20) - _R10).repeat(5)
        chart["base_yards"][kind, 1:] = np.clip(np.rint(base + np.linspace(-3, 2, 10)), 0, 40)
    picks = plays[plays["interception"] == 1]
    yards = np.where(picks["touchdown"] == 1, _ALL_THE_WAY, picks["return_yards"].fillna(0))
    returned = np.clip(np.rint(_slices(yards, 0, 1, 25)), 0, _ALL_THE_WAY).repeat(4)
    charts.array[0]["turnovers"]["projection_return"][INTERCEPTION, 1:] = returned
