"""A fourth-down chart, and the course of a game's odds."""

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from ratings.errors import InputError
from ratings.model.team_card import FOURTH_DOWN_BAND, FOURTH_DOWN_BANDS
from ratings.notices import gives_notices
from sim.report.plots.figures import BLUE, GREY, INK, RED, panels, set_title

_COLORS = {"go": BLUE, "field-goal": "#d9932b", "punt": GREY}
_FULL_COLOR = 3.0  # points of win probability between going and kicking
_CHART = ["team", "yardline_100", "ydstogo", "go_boost", "best"]


@gives_notices
def plot_fourth_downs(chart: pd.DataFrame) -> Figure:
    """Plot a team's best fourth-down call by spot and distance, paler where it is closer.

    chart: what `fourth_down_chart` returned.

    Returns a matplotlib figure.

    Example:
        sim.plot_fourth_downs(sim.fourth_down_chart("BUF")).savefig("fourth-downs.png")
    """
    if not isinstance(chart, pd.DataFrame) or not set(_CHART) <= set(chart) or chart.empty:
        raise InputError(f"a fourth-down chart has rows with the columns {', '.join(_CHART)}.")
    figure, (panel,) = panels(1, 3.9)
    longest = int(chart["ydstogo"].max())
    picture = np.zeros((longest, FOURTH_DOWN_BANDS, 4))
    for _, spot, to_go, boost, best in chart[_CHART].itertuples(index=False):
        strength = 0.25 + 0.75 * min(abs(boost) / _FULL_COLOR, 1)
        picture[to_go - 1, -1 - (spot - 1) // FOURTH_DOWN_BAND] = (*to_rgb(_COLORS[best]), strength)
    panel.imshow(picture, extent=(0, 100, longest + 0.5, 0.5), aspect="auto")
    lines = range(10, 100, 10)
    panel.set_xticks(lines, [str(min(line, 100 - line)) for line in lines])
    panel.set_yticks(range(1, longest + 1))
    panel.set(xlabel="Own goal  \N{RIGHTWARDS ARROW}  opponent's goal", ylabel="Yards to go")
    keys = [Patch(color=color, label=call.replace("-", " ")) for call, color in _COLORS.items()]
    keys.append(Patch(color=GREY, alpha=0.25, label="pale: close"))
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False, fontsize=9)
    set_title(panel, f"{chart['team'].iloc[0]} on fourth down, in a level game")
    return figure


def plot_course(plays: pd.DataFrame, away: str, home: str) -> Figure:
    """`plays` has the `minute`, the `home_odds` before and `_after`, and if it was `faulted`."""
    figure, (panel,) = panels(1, 3.6)
    minutes = np.array([*plays["minute"], plays["minute"].iloc[-1]])
    odds = np.array([*plays["home_odds"], plays["home_odds_after"].iloc[-1]])
    panel.plot(minutes, odds, color=INK, linewidth=1.2)
    for ahead, color in ((odds >= 0.5, BLUE), (odds <= 0.5, RED)):
        panel.fill_between(minutes, odds, 0.5, ahead, True, color=color, alpha=0.2, linewidth=0)
    if len(faulted := plays[plays["faulted"]]):
        label = "a fourth down with a clearly better call"
        panel.plot(faulted["minute"], faulted["home_odds"], "o", color=RED, ms=5, label=label)
        panel.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.08), fontsize=9)
    end = max(60, minutes.max())
    periods = {7.5: "Q1", 22.5: "Q2", 37.5: "Q3", 52.5: "Q4"}
    periods |= {(60 + end) / 2: "OT"} if end > 60 else {}
    panel.set_xticks(list(periods), list(periods.values()))
    for minute in (15, 30, 45, 60):
        panel.axvline(minute, color=GREY, alpha=0.3, linewidth=0.8)
    panel.axhline(0.5, color=GREY, linewidth=0.8)
    panel.set(xlim=(0, end), ylim=(0, 1), yticks=[0, 0.25, 0.5, 0.75, 1])
    panel.yaxis.set_major_formatter(PercentFormatter(1))
    set_title(panel, f"{home}'s chance of beating {away}")
    return figure
