"""Scores a backtest's player forecasts on given lists of players, beside other forecasts.

    python -m benchmarks.player_forecasts BACKTEST player_weeks.parquet player_seasons.parquet

Each list has season, week (if weekly), player_id, position, the real fantasy_points_ppr, and other
forecasts of it in columns such as recent_fantasy_points_ppr. A player whom the backtest did not
expect to play is forecast 0 points.
"""

import argparse
from pathlib import Path

import pandas as pd

POINTS = "fantasy_points_ppr"


def scores(ours: pd.DataFrame, listed: pd.DataFrame) -> pd.DataFrame:
    when = [key for key in ("season", "week") if key in listed]
    listed = listed.merge(ours[when].drop_duplicates())
    ours = ours[[*when, "player_id", POINTS, "ppr_p10", "ppr_p90"]].rename(
        columns={POINTS: "snapsim"}
    )
    both = listed.merge(ours, how="left")
    others = [name for name in listed if name.endswith(f"_{POINTS}")]
    rows = {}
    for position, lines in [*both.groupby("position"), ("all", both)]:
        real, forecast = lines[POINTS], lines["snapsim"].fillna(0)
        rows[position] = (
            {"lines": len(lines), "lacking": lines["snapsim"].isna().sum()}
            | {"off by": (forecast - real).abs().mean(), "too high by": (forecast - real).mean()}
            | {"correlation": forecast.corr(real)}
            | {"in range, %": 100 * real.between(lines["ppr_p10"], lines["ppr_p90"]).mean()}
            | {name.split("_")[0]: (lines[name] - real).abs().mean() for name in others}
        )
    return pd.DataFrame(rows).T.astype({"lines": int, "lacking": int})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("backtest", "weeks", "seasons"):
        parser.add_argument(name, type=Path)
    asked = parser.parse_args()
    for name, listed in (("player_weeks", asked.weeks), ("player_seasons", asked.seasons)):
        ours = pd.read_parquet(asked.backtest / f"{name}.parquet")
        print(f"\n{name}\n{scores(ours, pd.read_parquet(listed)).round(3).to_string()}")


if __name__ == "__main__":
    main()
