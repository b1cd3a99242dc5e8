"""Times `sim.clinch` on real seasons, and checks its marks against real and simulated endings.

python benchmarks/clinching.py games.csv
"""

import argparse
import time

import numpy as np
import pandas as pd

import sim

GOALS = ["playoff", "div1", "seed1"]
WORDS = ["clinched", "eliminated", "alive", "unknown"]
PLAYOFF_TEAMS = 7


def contradictions(marks: pd.DataFrame, endings: pd.DataFrame) -> int:
    """How many marks some ending in a `standings` table proves wrong."""
    seeds = endings["conf_rank"]
    reached = pd.concat([seeds <= PLAYOFF_TEAMS, endings["div_rank"] == 1, seeds == 1], axis=1)
    share = reached.groupby(endings["team"].astype(str)).mean().loc[marks["team"]].to_numpy()
    words = marks[GOALS].to_numpy()
    return int(np.sum((words == "clinched") & (share < 1) | (words == "eliminated") & (share > 0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="nflverse's games.csv")
    parser.add_argument("--seasons", type=int, nargs="+", default=range(2021, 2026))
    parser.add_argument("--weeks", type=int, nargs="+", default=range(12, 18))
    parser.add_argument("--sims", type=int, default=1000, help="simulated endings of each week")
    options = parser.parse_args()
    games, rows = pd.read_csv(options.games), []
    for season in options.seasons:
        schedule = games[games["season"] == season]
        real = sim.standings(schedule)
        for week in options.weeks:
            start = time.process_time()
            marks = sim.clinch(schedule, through_week=week)
            seconds = time.process_time() - start
            # Any cards will do: a mark must hold however the games are played.
            run = sim.simulate_season(
                "nfl-2025",
                schedule=schedule.drop(columns="season"),
                through_week=week,
                sims=options.sims,
                seed=week,
                threads=1,
                notice=lambda _: None,
            )
            rows.append(
                {"season": season, "week": week, "seconds": round(seconds, 1)}
                | {word: int((marks[GOALS] == word).to_numpy().sum()) for word in WORDS}
                | {"wrong": contradictions(marks, real) + contradictions(marks, run.standings)}
            )
            print(*(f"{name} {value}" for name, value in rows[-1].items()), sep="  ", flush=True)
    table = pd.DataFrame(rows)
    seconds = table["seconds"]
    print(
        f"CPU seconds: median {seconds.median():.1f}, longest {seconds.max():.1f}, "
        f"all {seconds.sum():.0f}. Of {table[WORDS].to_numpy().sum():,} marks: "
        f"unknown {table['unknown'].sum()}, contradicted {table['wrong'].sum()}."
    )


if __name__ == "__main__":
    main()
