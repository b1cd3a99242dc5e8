"""A run's win distributions and seeds."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ratings.errors import InputError
from ratings.notices import gives_notices
from sim.report.plots.figures import BLUE, GREY, INK, literal, panels, set_title
from sim.runs.run import Run
from sim.studies.projection import Projection, project

Source = Projection | Run | str | Path
_ROW_INCHES = 0.29


@gives_notices
def plot_wins(run: Source, *, conf: str | None = None) -> Figure:
    """Plot each team's distribution of wins.

    Each row is scaled to its own peak. A total that ends in a tie's half is shared between the
    whole numbers beside it.

    run: a `Run`, or its folder.
    conf: the one conference to draw; by default each has a panel.

    Returns a matplotlib figure.

    Example:
        sim.plot_wins("my-run", conf="AFC").savefig("wins.png")
    """
    projection = project(run)
    wins = projection.wins
    sides = [wins.assign(wins=whole(wins["wins"])) for whole in (np.floor, np.ceil)]
    shares = pd.concat(sides).pivot_table("probability", "team", "wins", "sum", fill_value=0) / 2
    figure, conferences = _conference_panels(projection, conf, ["wins"])
    for panel, name, teams in conferences:
        for row, team in enumerate(teams.itertuples()):
            likely = (shares.columns >= team.wins_p10) & (shares.columns <= team.wins_p90)
            bars = -0.8 * shares.loc[team.team] / shares.loc[team.team].max()
            colors = np.where(likely, BLUE, "#b5cde6")
            panel.bar(shares.columns, bars, 0.86, bottom=row + 0.42, color=colors)
            panel.axhline(row + 0.42, color="#dde2e8", linewidth=0.6, zorder=0)
        means = panel.secondary_yaxis("right")
        means.set_yticks(range(len(teams)), [f"{mean:.1f}" for mean in teams["wins"]])
        means.tick_params(length=0, labelsize=9.5, colors=INK)
        means.spines["right"].set_visible(False)
        panel.xaxis.set_major_locator(MaxNLocator(10, integer=True))
        panel.set_xlim(shares.columns[0] - 0.6, shares.columns[-1] + 0.6)
        panel.set_xlabel("Wins (dark: the middle 80% of seasons)", fontsize=9.5, color=INK)
        panel.set_title("Mean", loc="right", x=1.075, fontsize=9, color=INK)
        set_title(panel, f"{name} wins")
    return figure


@gives_notices
def plot_seeds(run: Source, *, conf: str | None = None) -> Figure:
    """Plot a heat map of each team's chance, in percent, of each playoff seed and of missing out.

    run: a `Run`, or its folder.
    conf: the one conference to draw; by default each has a panel.

    Returns a matplotlib figure.

    Example:
        sim.plot_seeds("my-run", conf="NFC").savefig("seeds.png")
    """
    projection = project(run)
    figure, conferences = _conference_panels(projection, conf, ["playoff", "wins"])
    seeds = projection.seeds
    for panel, name, teams in conferences:
        seeded = seeds[seeds["playoff"] & seeds["team"].isin(teams["team"])]
        shares = seeded.pivot(columns="seed", index="team", values="probability")
        shares = shares.reindex(teams["team"]).fillna(0)
        out = 1 - teams["playoff"].to_numpy()
        darkest = max(shares.to_numpy().max(initial=0), 0.3)
        for first, cells, colors, top in (
            (0, shares.to_numpy(float), "Blues", darkest),
            (shares.shape[1], out[:, None], "Greys", 2.5),
        ):
            edges = np.arange(cells.shape[1] + 1) + first - 0.5, np.arange(len(teams) + 1) - 0.5
            panel.pcolormesh(*edges, cells, cmap=colors, vmin=0, vmax=top, edgecolor="white")
            if shares.shape[1] <= 16:
                _write_percentages(panel, cells, first, top)
        labels = [*map(str, shares.columns), "Out"]
        step = 1 + len(labels) // 18
        panel.set_xticks(range(len(labels))[::-step], labels[::-step])
        panel.tick_params(labeltop=True, labelbottom=False)
        panel.spines["bottom"].set_visible(False)
        set_title(panel, f"{name} seeds, % of seasons")
    return figure


def _write_percentages(panel: Axes, cells: np.ndarray, first: int, darkest: float) -> None:
    for (row, column), share in np.ndenumerate(cells):
        if share > 0:
            text = "<1" if share < 0.01 else ">99" if 0.99 < share < 1 else f"{100 * share:.0f}"
            color = "white" if share > 0.55 * darkest else GREY if share < 0.01 else INK
            panel.text(first + column, row, text, ha="center", va="center", size=9, color=color)


def _conference_panels(
    projection: Projection, conf: str | None, order: list[str]
) -> tuple[Figure, list[tuple[Axes, str, pd.DataFrame]]]:
    summary = projection.run.summary.sort_values(order, ascending=False, kind="stable")
    conferences = dict(iter(summary.groupby("conf")))
    if conf is not None:
        if conf not in conferences:
            raise InputError(f"there is no conference {conf!r}, only {', '.join(conferences)}.")
        conferences = {conf: conferences[conf]}
    rows = max(map(len, conferences.values()))
    figure, axes = panels(len(conferences), 0.9 + _ROW_INCHES * rows)
    for panel, teams in zip(axes, conferences.values(), strict=True):
        panel.set_yticks(range(len(teams)), map(literal, teams["team"]))
        panel.set_ylim(len(teams) - 0.5, -0.5)
    return figure, list(zip(axes, conferences, conferences.values(), strict=True))
