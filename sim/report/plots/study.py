"""A what-if study's effects, with their intervals."""

from functools import partial
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ratings.errors import InputError
from ratings.notices import gives_notices
from ratings.teams import team_code
from sim.report.plots.figures import BLUE, GREY, INK, RED, literal, panels, set_title
from sim.studies.whatif.headlines import MOST_TEAMS, leading, left_out
from sim.studies.whatif.study import Study, open_study

MOST_ROWS = 64
_MANY_SCENARIOS = 8  # with more, each shows only the teams that it changes, or one
_TITLES = {
    "wins": "wins",
    "pf": "points scored",
    "pa": "points allowed",
    "playoff": "playoff odds",
    "div1": "division odds",
    "seed1": "top-seed odds",
    "won_conf": "conference odds",
    "won_sb": "title odds",
    "draft1": "first-pick odds",
}


def main_effects(study: Study) -> pd.DataFrame:
    """Each scenario's leading rows of `deltas`. `left_out` says what the others hold."""
    scenarios, parts = study.manifest["scenarios"], []
    by_scenario = dict(iter(study.deltas.groupby("scenario")))
    for scenario in scenarios:
        few = min(max(len(scenario["teams"]), 1), MOST_TEAMS)
        deltas = by_scenario[scenario["name"]]
        rows = leading(scenario, deltas, few if len(scenarios) > _MANY_SCENARIOS else MOST_TEAMS)
        parts.append(rows.assign(left_out=left_out(deltas, rows) * scenario["can_differ"]))
    effects = pd.concat(parts)
    inert = [
        scenario["name"] for scenario in study.manifest["scenarios"] if not scenario["can_differ"]
    ]
    nobody = effects["scenario"].isin(inert)
    effects.loc[nobody, [name for name in effects if name.endswith("_baseline")]] = float("nan")
    return effects.assign(team=effects["team"].mask(nobody, "All"))


@gives_notices
def plot_effects(
    study: Study | str | Path, *, measure: str = "wins", team: str | None = None
) -> Figure:
    """Plot each scenario's change in a measure, with its 95% interval.

    A dot is hollow if its interval includes zero. Of more than 64 rows, those with the largest
    changes are shown.

    study: a `Study`, or its folder.
    measure: "wins", "pf", "pa" or one of the odds, such as "playoff".
    team: the team to show in every scenario; by default those that it changes or moves most.

    Returns a matplotlib figure.

    Example:
        sim.plot_effects("my-study", measure="playoff", team="BUF").savefig("effects.png")
    """
    if measure not in _TITLES:
        raise InputError(f"there is no measure {measure!r}; choose among {', '.join(_TITLES)}.")
    study = open_study(study)
    if team is None:
        rows = main_effects(study)
    else:
        teams = study.deltas["team"]
        rows = study.deltas[teams == team_code(team, list(teams.unique()))]
    rows = rows[rows.index.isin(rows[f"{measure}_delta"].abs().nlargest(MOST_ROWS).index)]
    is_odds = _TITLES[measure].endswith("odds")
    figure, (panel,) = panels(1, 1.05 + 0.42 * len(rows))
    panel.axvline(0, color=GREY, linewidth=0.8)
    for place, row in enumerate(rows.to_dict("records")):
        delta, low, high = (
            row[f"{measure}_delta{end}"] * (100 if is_odds else 1) for end in ("", "_low", "_high")
        )
        clear = row[f"{measure}_delta_clear"]
        color = GREY if not clear else BLUE if delta > 0 else RED
        panel.plot([low, high], [place] * 2, color=color, linewidth=2)
        panel.plot(delta, place, "o", color=color, markerfacecolor=color if clear else "white")
        panel.axhline(place + 0.3, color="#dde2e8", linewidth=0.6, zorder=0)
        # Above the interval, not beside it, so that a long name leaves the plot its width.
        write = partial(panel.text, size=9.5, color=INK, transform=panel.get_yaxis_transform())
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
        write(
            0, place - 0.26, literal(f"{row['team']}: {_shortened(row['scenario'])}"), bbox=backing
        )
        value = f"{delta:+z.{2 if measure == 'wins' else 1}f}"
        write(1, place - 0.26, value, ha="right", bbox=backing)
    panel.set_yticks([])
    panel.set_ylim(len(rows) - 0.7, -0.7)
    panel.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    unit = "Percentage points" if is_odds else "Change"
    panel.set_xlabel(f"{unit}, with 95% interval", fontsize=9.5, color=INK)
    set_title(panel, f"Change in {_TITLES[measure]}")
    return figure


def _shortened(name: str) -> str:
    """The end is kept, since that is where the names of a sweep tend to differ."""
    return name if len(name) <= 46 else f"{name[:31]}…{name[-14:]}"
