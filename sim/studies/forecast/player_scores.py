"""How players' forecasts are scored, and the recency average that they are compared with."""

import numpy as np
import pandas as pd

from ratings.model.played import COUNTS
from ratings.nflverse.sources import Sources
from ratings.nflverse.totals import real_lines
from sim.football.player_tables import fantasy_points

POINTS = "fantasy_points_ppr"
RECENCY_HALF_LIFE = 6  # a player's own games
# How many of each position are scored in each week or season, chosen by their recency averages.
LEADERS = {"QB": 32, "RB": 48, "WR": 72, "TE": 24}


def with_real_points(
    sources: Sources, weeks: pd.DataFrame, seasons: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """The two tables of forecasts with `real_ppr` and `recent_ppr`.

    A week's real points are missing if he had no line. A season's are then 0.
    """
    years = sorted({year - ago for year in weeks["season"] for ago in (1, 0)})
    real = pd.concat([real_lines(sources, year).assign(season=year) for year in years])
    real = real.assign(real_ppr=fantasy_points(dict(real[COUNTS].items()))[POINTS])
    real = real.sort_values(["season", "week"], ignore_index=True)
    his = real.groupby("player_id")["real_ppr"]
    real["after"] = his.transform(lambda points: points.ewm(halflife=RECENCY_HALF_LIFE).mean())
    real["recent_ppr"] = real.groupby("player_id")["after"].shift()
    by_week = real.drop_duplicates(["season", "week", "player_id"])
    weeks = weeks.merge(by_week[["season", "week", "player_id", "real_ppr", "recent_ppr"]], "left")

    totals = real.groupby(["season", "player_id"], as_index=False).agg(
        real_ppr=("real_ppr", "sum"), games=("real_ppr", "size"), after=("after", "last")
    )
    # Last season's closing rate, for as many games as the men who played most of it did.
    usual_games = (
        totals["games"].where(totals["games"] > 8).groupby(totals["season"]).transform("mean")
    )
    earlier = totals[["player_id"]].assign(
        season=totals["season"] + 1, recent_ppr=totals["after"] * usual_games
    )
    seasons = seasons.merge(totals[["season", "player_id", "real_ppr"]], "left")
    seasons = seasons.merge(earlier, "left").fillna({"real_ppr": 0.0})
    return {"player_weeks": weeks, "player_seasons": seasons}


def player_scores(weeks: pd.DataFrame, seasons: pd.DataFrame) -> pd.DataFrame:
    """A row per horizon and forecast: the mean absolute error in PPR points, and the correlation.

    `coverage` is the share of real totals within the 80% range, both ends included.
    """
    rows = []
    for horizon, table, when in (
        ("week", weeks, ["season", "week"]),
        ("season", seasons, ["season"]),
    ):
        if table.empty:
            continue
        table = table.dropna(subset=["real_ppr", "recent_ppr"])
        place = table.groupby([*when, "position"])["recent_ppr"].rank("first", ascending=False)
        table = table[place <= table["position"].map(LEADERS).astype(float)]
        real = table["real_ppr"]
        within = real.between(table["ppr_p10"], table["ppr_p90"]).mean()
        for name, column, coverage in (
            ("snapsim", POINTS, within),
            ("recency", "recent_ppr", np.nan),
        ):
            error = (table[column] - real).abs().mean()
            rows += [(horizon, name, len(table), error, table[column].corr(real), coverage)]
    columns = ["horizon", "forecast", "players", "mae", "correlation", "coverage"]
    return pd.DataFrame(rows, columns=columns).query("players > 0")
