"""Fits the slopes that foretell players' shares of carries and targets, and scores them.

    python -m benchmarks.usage --data DIR --fit 2020-2021 --score 2022-2025
    python -m benchmarks.usage --data DIR --fit 2020-2025 --write

--write replaces the slopes that Projection cards are built with.
"""

import argparse
import json
import sys
from collections import defaultdict

import numpy as np
import pandas as pd

from ratings.nflverse.projection import usage
from ratings.nflverse.projection.cards import gather_squads
from ratings.nflverse.sources import Sources
from ratings.nflverse.totals import player_weeks
from sim.studies.forecast.backtesting import read_seasons

FRINGE = 0.25  # share of snaps, under which a man who did not play is taken to have been there
WHO = ["team", "player_id"]
Samples = dict[tuple[str, str], pd.DataFrame]  # by share and stage


def samples(sources: Sources, seasons: list[int]) -> Samples:
    """The terms of everyone who was there in each game, with its `game` and his `uses`."""
    rows = defaultdict(list)
    for season in seasons:
        real = player_weeks(sources, season)
        for week in sorted(set(real["week"])):
            print(f"{season} week {week} ", end="\r", file=sys.stderr)
            gathered = gather_squads(sources, season, int(week))
            squad, games = gathered.squad, real if week == 1 else real[real["week"] == week]
            for share, (uses, positions) in usage.SHARES.items():
                terms = usage.usage_terms(gathered.known, squad, gathered.weeks, share)
                cards = terms.join(squad[[*WHO, "time", "out"]])[squad["position"].isin(positions)]
                there = cards.merge(games[["team", "week"]].drop_duplicates())
                there = there.merge(games[[*WHO, "week", uses]], how="left")
                there = there[there[uses].notna() | ((there["time"] < FRINGE) & ~there["out"])]
                game = f"{season} " + there["team"] + there["week"].astype(str)
                sample = there[list(terms)].assign(game=game, uses=there[uses].fillna(0))
                rows[share, usage.stage(week)].append(sample)
    return {key: pd.concat(parts, ignore_index=True) for key, parts in rows.items()}


def share_error(sample: pd.DataFrame, slopes: dict[str, float]) -> float:
    """The mean miss of a player's share in one game, in points."""
    weights = np.exp(sample[list(slopes)] @ pd.Series(slopes))
    both = pd.DataFrame({"forecast": weights, "real": sample["uses"]})
    shares = 100 * both / both.groupby(sample["game"]).transform("sum")
    return (shares["forecast"] - shares["real"]).abs().mean()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--data", help="a folder of nflverse files")
    parser.add_argument("--fit", required=True, type=read_seasons)
    parser.add_argument("--score", type=read_seasons, default=[])
    parser.add_argument("--write", action="store_true")
    asked = parser.parse_args()
    sources, slopes = Sources(asked.data), defaultdict(dict)
    for (share, stage), sample in samples(sources, asked.fit).items():
        terms = sample.drop(columns=["game", "uses"])
        slopes[share][stage] = usage.fit_slopes(
            terms, sample["uses"], sample["game"], 17 if stage == usage.stage(1) else 1
        )
    print(pd.concat({share: pd.DataFrame(stages) for share, stages in slopes.items()}, axis=1))
    for (share, stage), sample in samples(sources, asked.score).items():
        errors = [share_error(sample, each) for each in (slopes[share][stage], {"lately": 1})]
        print(f"{share}, {stage}: off by {errors[0]:.2f}; his recent share alone, {errors[1]:.2f}")
    if asked.write:
        written = {"fitted_on": asked.fit, "slopes": slopes}
        usage.SLOPES_FILE.write_text(json.dumps(written, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
