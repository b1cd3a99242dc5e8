"""Scores `situation` against real games, and times one fourth-down answer.

    python -m benchmarks.win_probability --expected-points expected_points.csv
    python -m benchmarks.win_probability --states game_states.parquet --data DIR --cards CACHE

`--states` has the columns of `situation --table`, with `season`, `week` and whether posteam `won`;
columns that end in `_wp` are other models' odds. Each week is played with Projection cards made
before it. They are kept in `--cards`, which must be emptied after a change of rules or charts.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

import ratings
import sim
from ratings.make.generic import generic_league
from ratings.notices import notices_to
from sim.cli.terminal.console import progress
from sim.report.plots.figures import BLUE, GREY, panels, set_title
from sim.runs.calendar import Calendar
from sim.runs.inputs import read_inputs
from sim.runs.midgame.game_state import read_state
from sim.runs.workers.jobs import Job
from sim.studies.situation.outlook import outlook
from sim.studies.situation.playouts import Playouts

SEED = 1
CLOCKS = {1: (3450, 3150, 2850), 3: (1650, 1350, 1050)}  # evenly through each quarter
FOURTH_DOWNS = [
    sim.GameState("KC", "0-0", "Q1 13:00", 4, 1, "50"),
    sim.GameState("KC", "0-0", "Q1 13:00", 4, 5, "BUF 36"),
    sim.GameState("KC", "10-10", "Q3 12:00", 4, 10, "KC 20"),
    sim.GameState("KC", "17-21", "Q4 2:00", 4, 2, "BUF 45"),
]


def fourth_downs() -> None:
    """Processor time of the games alone, on one thread."""
    inputs = read_inputs()
    job, fixture = Job(Playouts, inputs, SEED), Calendar(inputs.league).fixture("KC", "BUF")
    for state in FOURTH_DOWNS:
        moment = read_state(state, inputs.league, fixture)
        outlook(job, fixture, moment, games=10, threads=1)
        began = time.process_time()
        odds = outlook(job, fixture, moment, threads=1).summary.iloc[0]
        print(
            f"{moment.in_words(['KC', 'BUF']):<56} {odds['best']:<10} go_boost "
            f"{odds['go_boost']:+5.1f} ± {odds['go_boost_se']:.2f}, {odds['games']:,} games, "
            f"{time.process_time() - began:.2f} s"
        )


def expected_points(file: Path, threads: int | None) -> None:
    """First downs of a level game between average teams, in the first and third quarters."""
    real = pd.read_csv(file).set_index("yardline_100")
    states = pd.DataFrame(
        {"away_team": "AWAY", "home_team": "HOME", "posteam": team, "qtr": quarter}
        | {"game_seconds_remaining": clock, "down": 1, "ydstogo": min(spot, 10)}
        | {"yardline_100": spot, "score_differential": 0}
        for spot in real.index
        for quarter, clocks in CLOCKS.items()
        for clock in clocks
        for team in ("AWAY", "HOME")
    )
    # A seed for each clock and team, or their errors would be alike and would not average out.
    league, parts = generic_league(), states.groupby(["game_seconds_remaining", "posteam"])
    played = pd.concat(
        sim.situation_table(rows, league=league, seed=SEED + number, threads=threads)
        for number, (_, rows) in enumerate(parts)
    )
    real["ours"] = played.groupby("yardline_100")["ep"].mean()
    real["gap"] = real["ours"] - real["ep"]
    print(real.round(2).to_string())
    print(f"Largest gap {real['gap'].abs().max():.2f}, mean gap {real['gap'].mean():+.2f}")


def cards_of(season: int, week: int, arguments: argparse.Namespace) -> ratings.League:
    folder = arguments.cards and arguments.cards / f"{season}-{week:02}"
    if folder and folder.exists():
        return ratings.load_league(folder)
    league = sim.projection_cards(
        season, as_of_week=week, data=arguments.data, threads=arguments.threads
    )
    if folder:
        ratings.save_league(league, folder)
    return league


def win_probability(arguments: argparse.Namespace) -> None:
    weeks, played = pd.read_parquet(arguments.states).groupby(["season", "week"]), []
    with progress("Weeks") as report, notices_to(lambda text: None):
        for (season, week), states in weeks:
            choices = {"league": cards_of(int(season), int(week), arguments), "seed": SEED + week}
            choices |= {"games": arguments.games, "threads": arguments.threads}
            played.append(sim.situation_table(states, **choices))
            report(len(played), weeks.ngroups)
    states = pd.concat(played)
    models = ["wp", *(name for name in states if name.endswith("_wp") and states[name].count())]
    errors = states[models].sub(states["won"], axis=0) ** 2
    briers = errors.groupby(states["qtr"]).mean()
    briers.loc["all"] = errors.mean()
    print(f"Brier scores of {len(states):,} states, {arguments.games:,} games each")
    print(briers.round(4).to_string())
    by_game = errors.groupby(states["game_id"]).mean()
    for model in models[1:]:
        gap = by_game["wp"] - by_game[model]
        print(f"Ours less {model}: {gap.mean():+.4f} ± {gap.sem():.4f}")
    tenths = reliability(states)
    print(tenths.round(3).to_string(index=False))
    if arguments.plot:
        plot(tenths, len(states), arguments.plot)


def reliability(states: pd.DataFrame) -> pd.DataFrame:
    """By tenths of the odds. One game's states share a result, so the error is taken by game."""
    rows = []
    for _, part in states.groupby((10 * states["wp"]).astype(int).clip(upper=9)):
        won = part["won"].mean()
        by_game = (part["won"] - won).groupby(part["game_id"]).sum()
        rows.append((len(part), part["wp"].mean(), won, np.sqrt((by_game**2).sum()) / len(part)))
    return pd.DataFrame(rows, columns=["states", "wp", "won", "won_se"])


def plot(tenths: pd.DataFrame, states: int, file: Path) -> None:
    figure, (panel,) = panels(1, 4.6)
    panel.plot([0, 1], [0, 1], color=GREY, linewidth=1, linestyle=":")
    panel.errorbar(tenths["wp"], tenths["won"], 1.96 * tenths["won_se"], fmt="o", color=BLUE)
    panel.set(xlim=(0, 1), ylim=(0, 1), xlabel="Win probability", ylabel="Won, with 95% interval")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    set_title(panel, f"{states:,} real situations, in tenths")
    figure.savefig(file, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--expected-points", type=Path, help="a table of yardline_100 and ep")
    parser.add_argument("--states", type=Path, help="a Parquet file of real states")
    parser.add_argument("--data", type=Path, help="a folder of nflverse files")
    parser.add_argument("--cards", type=Path, help="a folder that keeps each week's league")
    parser.add_argument("--games", type=int, default=1000, help="for each state")
    parser.add_argument("--plot", type=Path, help="a picture file for the reliability plot")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    fourth_downs()
    if arguments.expected_points:
        expected_points(arguments.expected_points, arguments.threads)
    if arguments.states:
        win_probability(arguments)


if __name__ == "__main__":
    main()
