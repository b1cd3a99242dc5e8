"""A backtest's odds and intervals, plotted against what happened."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator, PercentFormatter

from ratings.notices import gives_notices
from sim.report.plots.figures import BLUE, GREY, RED, panels, set_title
from sim.studies.forecast.backtesting import Backtest, open_backtest
from sim.studies.forecast.scores import reliability


@gives_notices
def plot_reliability(backtest: Backtest | str | Path) -> Figure:
    """Plot home teams' forecast odds against how often they won, with 95% intervals.

    backtest: what `backtest` returned, or its folder.

    Returns a matplotlib figure.

    Example:
        sim.plot_reliability("my-backtest").savefig("reliability.png")
    """
    games = open_backtest(backtest).games
    figure, (panel,) = panels(1, 4.6)
    panel.plot([0, 1], [0, 1], color=GREY, linewidth=1, linestyle=":")
    if len(line := reliability(games, "closing line")):
        panel.plot(line["odds"], line["won"], "s", color=RED, markersize=4, label="closing line")
    ours = reliability(games)
    error = 1.96 * ours["won_se"].fillna(0)
    panel.errorbar(ours["odds"], ours["won"], error, fmt="o", color=BLUE, label="snapsim, 95%")
    panel.set(xlim=(0, 1), ylim=(0, 1), xlabel="Home team's odds", ylabel="Home team won")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    panel.grid(color=GREY, alpha=0.2)
    panel.legend(frameon=False, loc="upper left")
    set_title(panel, f"Calibration: {len(games):,} games, in tenths")
    return figure


def plot_preseason(backtest: Backtest | str | Path) -> Figure:
    """Each team's projected wins against its real ones, marked by whether the interval held."""
    teams = open_backtest(backtest).preseason
    figure, (panel,) = panels(1, 4.6)
    panel.plot([0, 17], [0, 17], color=GREY, linewidth=1, linestyle=":")
    held = teams["real_wins"].between(teams["wins_p10"], teams["wins_p90"])
    for rows, mark, color, word in ((held, "o", BLUE, "inside"), (~held, "x", RED, "outside")):
        label = f"{rows.sum()} {word} the 80% interval"
        wins, real = teams.loc[rows, "wins"], teams.loc[rows, "real_wins"]
        panel.plot(wins, real, mark, color=color, markersize=4.5, alpha=0.75, label=label)
    panel.set(xlim=(-0.5, 17.5), ylim=(-0.5, 19.5), xlabel="Projected wins", ylabel="Real wins")
    panel.xaxis.set_major_locator(MultipleLocator(2))
    panel.set_yticks(range(0, 18, 2))
    panel.grid(color=GREY, alpha=0.2)
    panel.legend(frameon=False, loc="upper left")
    set_title(panel, "Preseason projections")
    return figure
