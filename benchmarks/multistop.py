"""The board engine's speed, and the checks that its results can be trusted. One thread.

python benchmarks/multistop.py [speed] [football] [step] [figures] [cards] [--games N] [--sims N]
"""

import argparse
import time

import numpy as np
import pandas as pd

import sim
from ratings.folders.folder import load_league
from ratings.make.derived_figures import derive_figures
from ratings.make.generic import generic_league
from ratings.model.league import League
from ratings.records import Rows, copy_record, new
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS, Play
from sim.football.situation import first_and_ten
from sim.multistop.board.physics import run_bare
from sim.multistop.board.state import Board, Frame
from sim.multistop.engine import MultiStopEngine
from sim.multistop.game import play_games, take_seats
from sim.multistop.rules.formations import line_up

SEED = 1
LEAGUE = "nfl-2025"
DOWN_SECONDS = 5.0  # about the length of a down


def fixtures(league: League, games: int) -> Rows[Fixture]:
    """Neutral games that go through every pairing in turn."""
    rows, teams, number = Rows(Fixture, games), len(league.teams), np.arange(games)
    away = number % teams * (teams > 2)
    home = (away + 1 + number // teams % (teams - 1)) % teams
    rows.array["sim"], rows.array["week"], rows.array["neutral"] = number + 1, 1, True
    rows.array["team"] = np.column_stack([away, home])
    return rows


def team_lines(league: League, games: int) -> pd.DataFrame:
    block = MultiStopEngine(league).block(SEED, range(1, games + 1), ["teams"])
    lines = block.play(fixtures(league, games).array).teams
    return lines.assign(yards=lines.eval("passing_yards + rushing_yards + sack_yards_lost"))


def speed(options: argparse.Namespace) -> None:
    league = load_league(LEAGUE)
    engine = MultiStopEngine(league)
    game, no_log, no_film = engine.new_game(), Rows(Play, 0), Rows(Frame, 0)
    for count in (1, options.games):  # the first compiles
        games, game.board.steps, start = fixtures(league, count), 0, time.process_time()
        play_games(game, engine.teams, SEED, games, 0, no_log, MAX_PLAYS, no_film)
    seconds, steps = (time.process_time() - start) / count, game.board.steps / count

    board, bare_seconds, bare_steps = new(Board), 0.0, 0
    run_bare(game.board, 1.0)
    for index in range(20):
        take_seats(game, engine.teams, SEED, games[index % count])
        first_and_ten(game.now, 0, 60)
        line_up(game, False, index % 2 == 0, index % 4 < 2)
        for repeat in range(100):
            copy_record(board, game.board)
            board.steps, board.shaking.key, start = 0, repeat, time.process_time()
            run_bare(board, DOWN_SECONDS)
            bare_seconds += time.process_time() - start
            bare_steps += board.steps
    bare = bare_seconds / bare_steps
    print(f"Games:        {1 / seconds:,.0f} a second, of {steps:,.0f} steps each")
    print(f"Bare physics: {bare * 1e9:,.0f} ns a step, or {1 / bare / steps:,.0f} games a second")
    print(f"A game takes {seconds / steps / bare:.2f} times its bare steps")


def football(options: argparse.Namespace) -> None:
    lines = team_lines(load_league(LEAGUE), options.games)
    print(f"A team's game on {LEAGUE}:")
    print(lines.drop(columns="fixture").mean(numeric_only=True).round(2).to_string())
    by_team = lines.groupby("team")["points"].mean()
    print(f"Teams average from {by_team.min():.1f} to {by_team.max():.1f} points")
    print(f"{lines['points'].between(7, 35).mean():.0%} of scores are from 7 to 35")


def step(options: argparse.Namespace) -> None:
    league = load_league(LEAGUE)
    usual = MultiStopEngine(league).settings.time_step
    halved = league.settings.model_copy(update={"multistop": {"time_step": usual / 2}})
    coarse, fine = (
        team_lines(each, options.games).groupby("fixture")[["points", "yards"]].mean()
        for each in (league, league.changed(settings=halved))
    )
    for name in coarse:
        change = (fine[name] - coarse[name]) / coarse[name].mean()
        print(
            f"Halving the step: {name} {coarse[name].mean():.1f} to {fine[name].mean():.1f}, "
            f"{change.mean():+.1%} (standard error {change.sem():.1%})"
        )


def figures(options: argparse.Namespace) -> None:
    league = generic_league()
    usual = derive_figures(league)
    handicaps = {
        "equal": {},
        "10% slower": {"speed_mm_s": 0.9},
        "20% lighter": {"weight_g": 0.8},
        "twice as crooked": {"curve_deg": 2, "wobble_deg": 2},
    }
    for name, factors in handicaps.items():
        changed = usual.copy()
        for column, factor in factors.items():
            changed.loc[changed["team"] == "AWAY", column] *= factor
        points = team_lines(league.changed(figures=changed), options.games)["points"].to_numpy()
        margin = pd.Series(points[1::2] - points[::2])
        wins = (1 + np.sign(margin)) / 2
        print(
            f"Against figures that are {name}: wins {wins.mean():.1%} "
            f"(standard error {wins.sem():.1%}), by {margin.mean():+.1f} points"
        )


def cards(options: argparse.Namespace) -> None:
    board, card = (
        sim.simulate_season(league=LEAGUE, engine=name, sims=sims, seed=SEED, threads=1)
        .summary.set_index("team")["wins"]
        for name, sims in (("multistop", options.sims), ("sideline", 300))
    )  # fmt: skip
    print(f"Mean wins on {LEAGUE} correlate {board.corr(card):.2f} with the card game's")
    print(f"SD among teams: {board.std():.2f} on the board, {card.std():.2f} with cards")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, football, step, figures, cards)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--sims", type=int, default=30, help="seasons on the board, for `cards`")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {', '.join(unknown)}")
    for name in options.parts or parts:
        parts[name](options)
