"""The page of a backtest."""

from pathlib import Path

from sim.report.pages.page import Column, Page, Plot, Section, Table
from sim.report.plots.backtest import plot_preseason, plot_reliability
from sim.studies.forecast.backtesting import caveats, describe_seasons, open_backtest

_MISSES = 10


def page(source: Path) -> Page:
    backtest = open_backtest(source)
    scores, teams = backtest.scores, backtest.preseason
    ours = scores["forecast"] == "snapsim"
    scores["brier_gap"] = scores["brier_gap"].mask(ours)
    scores["error"] = (
        scores["brier_gap_se"].map("±{:.4f}".format).mask(scores["brier_gap"].isna(), "")
    )
    forecasts = [
        Column("forecast", "Forecast"),
        Column("brier", "Brier", ".4f"),
        Column("log_loss", "Log loss", ".4f"),
        Column("accuracy", "Called", ".1%"),
        Column("brier_gap", "Brier less ours", "+.4f", aside="error"),
    ]
    totals = [Column("forecast", "Forecast"), Column("rmse", "RMSE", ".2f")]
    totals += [Column("bias", "Too high by", "+.2f")]
    players = [Column("horizon", "For a"), Column("forecast", "Forecast")]
    players += [Column("mae", "Off by", ".2f"), Column("correlation", "Correlation", ".2f")]
    players += [Column("coverage", "In 80% range", ".0%")]
    seasons = [
        Column("season", "Season"),
        Column("games", "Games", ",", optional=True),
        Column("brier", "snapsim", ".4f"),
        Column("line_brier", "Line", ".4f"),
        Column("elo_brier", "Elo", ".4f"),
        Column("constant_brier", "Constant", ".4f", optional=True),
        Column("wins_mae", "Error in wins", ".2f"),
        Column("coverage", "Coverage", ".0%"),
    ]
    misses = teams.loc[(teams["wins"] - teams["real_wins"]).abs().nlargest(_MISSES).index]
    misses["range"] = [f"{t.wins_p10:g}\N{EN DASH}{t.wins_p90:g}" for t in misses.itertuples()]
    missed = [Column("season", "Season"), Column("team", "Team")]
    missed += [Column("wins", "Projected", ".1f", aside="range"), Column("real_wins", "Real", "g")]
    sections = [
        Section(
            "Games, a week ahead",
            "Lower Brier scores and log losses are better; a tie is half a win. ± is the standard "
            "error that comes from judging by these games alone.",
            [Table(scores, forecasts), Plot(plot_reliability(backtest), "Odds against results")],
        ),
        Section(
            "Total points",
            "The root mean square error of each forecast of a game's total. Recency is the mean "
            "total of the two teams' earlier games, with the latest counting most.",
            [Table(backtest.totals, totals)] if len(backtest.totals) else [],
        ),
        Section(
            "Players",
            "The mean absolute error in PPR points, a week ahead and before the season, for the "
            "players who led their positions on recent form. Recency is that form carried on.",
            [Table(backtest.players, players)] if len(backtest.players) else [],
        ),
        Section(
            "By season",
            "Brier scores; the preseason's mean absolute error in wins; and the share of teams "
            "that finished within their 80% interval, both ends included.",
            [Table(backtest.by_season, seasons)],
        ),
        Section(
            "Seasons, before week 1",
            "Every finished season was also played out in full from its first cards.",
            [
                Plot(plot_preseason(backtest), "Projected against real wins"),
                Table(misses, missed, "The worst misses"),
            ]
            if len(teams)
            else [],
        ),
    ]
    method = {
        "Cards": "rebuilt and tuned before each week, from only what was known then",
        "Plays of each game": f"{backtest.manifest.get('options', {}).get('sims', 0):,}",
        "Optional files lacking": "; ".join(backtest.manifest.get("lacked", [])),
    }
    title = f"Backtest of {describe_seasons(backtest.games['season'])}"
    subtitle = f"{len(backtest.games):,} regular-season games, each simulated snap by snap"
    return Page(title, subtitle, caveats(backtest), sections, backtest.manifest, method)
