"""Real against simulated, by situation, by the depth of a throw and by who is flagged.

    python -m benchmarks.situations
    python -m benchmarks.situations --league nfl-2026 --data DIR

situational.csv has 41 figures of the 2023-2025 regular seasons, from nflverse's play-by-play:
among `plays`, `outcome` held `real_pct` of the time. They are worked out here from a run's `plays`
table. With --data, the figures of the chart fit follow. The exit status is 1 if fewer than 38 hold
or one is off by more than twice its tolerance.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import sim
from ratings import load_league
from ratings.nflverse.sources import Sources
from sim.sideline.charts.files import load_charts
from sim.studies.chart_fit.fit import real_figures
from sim.studies.chart_fit.trials import Trial, TrialSimulator

FIGURES = Path(__file__).with_name("situational.csv")
MUST_HOLD = 38
REAL_SEASONS = [2023, 2024, 2025]


def described_downs(run: sim.Run) -> pd.DataFrame:
    """The downs of regulation time, with the words that situational.csv uses."""
    regular = run.games.loc[run.games["game_type"] == "REG", ["sim", "game_id", "home_team"]]
    plays = run.plays.merge(regular.astype({"game_id": "str", "home_team": "str"}))
    margin = plays["total_home_score"] - plays["total_away_score"]
    before = margin.shift().where(plays["play_id"] > 1, 0)
    side = np.where(plays["posteam"] == plays["home_team"], 1, -1)
    plays = plays.assign(lead=side * before, good=side * (margin - before) == 3)
    plays = plays[plays["down"].notna() & (plays["qtr"] <= 4)].astype({"down": "int8"})
    kind, seconds = plays["play_type"], plays["game_seconds_remaining"]
    return plays.assign(
        snap=kind.isin(["run", "pass"]),
        dropback=kind == "pass",
        throw=(kind == "pass") & (plays["sack"] == 0),
        choice=kind.isin(["run", "pass", "punt", "field_goal"]),
        calm=(plays["qtr"] < 4) & (plays["lead"].abs() <= 8) & ~seconds.between(1800, 1920),
    )


def compare(league: str, sims: int, seed: int = 1) -> pd.DataFrame:
    """situational.csv with `simulated`, its error, and the miss in tolerances."""
    downs = described_downs(sim.simulate_season(league, sims=sims, seed=seed, record="plays"))
    figures = pd.read_csv(FIGURES)
    outcomes = [downs.query(row.plays).eval(row.outcome) for row in figures.itertuples()]
    figures["simulated"] = [100 * outcome.mean() for outcome in outcomes]
    figures["se"] = [100 * outcome.sem() for outcome in outcomes]
    return figures.assign(miss=(figures["simulated"] - figures["real_pct"]) / figures["within"])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--league", default="nfl-2025")
    parser.add_argument("--sims", type=int, default=100)
    parser.add_argument("--data", help="a folder of nflverse files")
    asked = parser.parse_args()
    figures = compare(asked.league, asked.sims)
    print(figures.to_string(index=False, float_format="{:.2f}".format))
    misses = figures["miss"].abs()
    held = (misses <= 1).sum()
    print(f"\n{held} of {len(figures)} hold; the largest miss is {misses.max():.2f} tolerances.")
    if asked.data:
        league = load_league(asked.league)
        trial = Trial(load_charts(None, league.settings.edition), seed=1)
        simulated, _ = TrialSimulator(league, 20_000)(trial)
        real, _ = real_figures(Sources(asked.data), REAL_SEASONS)
        both = pd.DataFrame({"real": real, "simulated": simulated[real.index]})
        print(f"\n{both.to_string(float_format='{:.2f}'.format)}")
    return 0 if held >= MUST_HOLD and misses.max() <= 2 else 1


if __name__ == "__main__":
    sys.exit(main())
