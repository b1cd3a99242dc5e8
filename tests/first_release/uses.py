"""A use of every function, parameter, command and flag of the first release.

Each is run in an empty folder. Beside it, `given` holds the inputs and folders of given.py.
"""

import inspect
import io
import shlex
from contextlib import redirect_stdout
from importlib import import_module
from unittest.mock import patch

import ratings
import sim
from sim.cli import main
from tests.first_release.made_up_data import LAST_SEASON, SEASON

LEAGUE, CHARTS, DATA = "../given/league", "../given/charts", "../given/data"
GAMES, TARGETS, STUDY_FILE = "../given/games.csv", "../given/targets.csv", "../given/study.toml"
RUN, STUDY = "../given/run", "../given/study"
CALIBRATION, BACKTEST = "../given/calibration", "../given/backtest"


class Later:
    """An argument that is made when the call is."""

    def __init__(self, make):
        self.make = make


def league_part(name):
    return Later(lambda: getattr(ratings.load_league(LEAGUE), name))


LOADED = Later(lambda: ratings.load_league(LEAGUE))
BUILT = Later(lambda: ratings.build_league(LAST_SEASON, data=DATA, note=print))
BOARD_GAME = Later(lambda: sim.play_game("ELM", "OAK", league=LEAGUE, seed=1, engine="multistop"))
LONG_WORK = {"threads": 1, "progress": lambda done, total: None, "notice": lambda text: None}
MATCH = {"away": "ELM", "home": "OAK", "league": LEAGUE, "seed": 1, "engine": "sideline"}
MATCH |= {"charts": CHARTS, "as_printed": True, "neutral": True}
SEASONS = {"sims": 4, "seed": 1, "out": "out", "engine": "sideline", "precision": 0.1}
SEASONS |= {"resume": True, "cluster": None} | LONG_WORK
FIT = {"league": LEAGUE, "sims": 20, "seed": 1, "charts": CHARTS, "lock": ["pocket"]} | LONG_WORK

# The function, and its arguments by name. Words after the function's name tell its uses apart.
CALLS = {
    "ratings.InputError": {"cause": "is empty.", "file": "teams.csv", "row": 2},
    "ratings.League": {
        name: league_part(name)
        for name in ("settings", "teams", "cards", "availability", "schedule", "figures")
    },
    "ratings.build_league": {"season": LAST_SEASON, "data": DATA, "note": lambda text: None},
    "ratings.built_in_leagues": {},
    "ratings.check_league": {"league": LOADED, "origins": None},
    "ratings.derive_figures": {"league": LOADED},
    "ratings.find_cards": {"league": "nfl-2025", "team": "BUF", "player": "Josh Allen"},
    "ratings.load_league": {"league": "nfl-2026"},
    "ratings.new_league": {"teams": ["ANT", "nfl-2025:BUF"], "name": "two", "season": 1985},
    "ratings.save_league": {"league": LEAGUE, "folder": "out"},
    "sim.InputError": {"cause": "is empty.", "file": "teams.csv", "row": 2},
    "sim.backtest": {"seasons": SEASON, "data": DATA, "out": "out", "sims": 20, "seed": 1}
    | LONG_WORK,
    "sim.calibrate": FIT | {"targets": TARGETS, "out": "out"},
    "sim.calibrate to a season": FIT | {"league": BUILT, "data": DATA},
    "sim.card_sheet": {"teams": ["OAK"], "league": LEAGUE, "charts": CHARTS, "as_printed": True}
    | {"parts": ["cards", "deck", "charts"]},
    "sim.enter_result": {"league": Later(lambda: ratings.new_league(["ANT", "BEE"]))}
    | {"away": "ANT", "home": "BEE", "away_score": 3, "home_score": 6}
    | {"week": None, "overtime": True},
    "sim.fit_charts": {"seasons": LAST_SEASON, "data": DATA, "games": 30} | LONG_WORK,
    "sim.open_backtest": {"source": BACKTEST},
    "sim.open_calibration": {"folder": CALIBRATION},
    "sim.open_run": {"run": RUN},
    "sim.open_study": {"study": STUDY},
    "sim.play_game": MATCH | {"cards": True},
    "sim.play_game on the board": MATCH | {"engine": "multistop", "charts": None},
    "sim.plot_effects": {"study": STUDY, "measure": "playoff", "team": "OAK"},
    "sim.plot_fit": {"calibration": CALIBRATION, "statistic": "point_margin"},
    "sim.plot_moves": {"calibration": CALIBRATION},
    "sim.plot_reliability": {"backtest": BACKTEST},
    "sim.plot_seeds": {"run": RUN, "conf": "League"},
    "sim.plot_wins": {"run": RUN, "conf": "League"},
    "sim.project": {"run": RUN},
    "sim.projection_cards": {"season": SEASON, "as_of_week": 1, "data": DATA, "notice": print},
    "sim.rating_values": {"rules": LEAGUE, "ratings": ["pocket"], "games": 10_000, "seed": 1}
    | {"charts": CHARTS}
    | LONG_WORK,
    "sim.replay_game": {"run": RUN, "sim": 2, "game_id": "SB", "cards": True, "notice": print},
    "sim.simulate_games": MATCH | {"games": 20} | LONG_WORK,
    "sim.simulate_season": SEASONS
    | {"league": LEAGUE, "schedule": GAMES, "through_week": 1, "force": "OAK wins out"}
    | {"record": ["players", "plays", "teams"], "charts": CHARTS, "as_printed": True},
    "sim.standings": {"games": GAMES, "league": LEAGUE, "season": 1985, "seed": 1},
    "sim.whatif": SEASONS | {"study": STUDY_FILE, "reuse": False},
    "sim.write_animation": {"story": BOARD_GAME, "out": "game.html"},
    "sim.write_report": {"results": RUN, "out": "page.html"},
}

RULES = f"--charts {CHARTS} --as-printed"
FITTING = f"--out out --lock pocket --sims 20 --seed 1 --charts {CHARTS} --threads 1"

# Command lines that are run one after another. What follows "<" is typed.
COMMANDS = {
    "version": ["--version"],
    "season": [
        f"season --league {LEAGUE} --sims 2 --seed 1 --out out --engine sideline {RULES} "
        f"--schedule {GAMES} --through-week 1 --force 'OAK wins out' --record players,plays,teams",
        "season --out out --resume --sims 4 --precision 0.1 --threads 1 --cluster local",
    ],
    "season on the board": [f"season --league {LEAGUE} --sims 1 --seed 1 --engine multistop"],
    "odds": [f"odds {RUN} --team OAK --out out"],
    "game": [
        f"game ELM OAK --league {LEAGUE} --seed 1 --neutral --cards {RULES}",
        f"game ELM OAK --league {LEAGUE} --seed 1 --games 20 --threads 1",
        f"game ELM OAK --league {LEAGUE} --seed 1 --engine multistop --animation game.html",
    ],
    "play": [
        "cards new ANT BEE --out league",
        f"play ANT BEE --league league --human away --seed 1 --cards {RULES} --enter-result "
        "--save game.json < quit",
        "play --resume game.json < auto",
    ],
    "replay": [
        f"replay {RUN} --game-id SB --sim 2 --cards",
        f"season --league {LEAGUE} --sims 1 --seed 1 --engine multistop --out board",
        "replay board --game-id SB --animation game.html",
    ],
    "standings": [f"standings {GAMES} --league {LEAGUE} --season 1985 --seed 1 --out ranks.csv"],
    "calibrate": [f"calibrate --league {LEAGUE} --targets {TARGETS} {FITTING}"],
    "calibrate to a season": [
        f"cards build --season {LAST_SEASON} --data {DATA} --out built",
        f"calibrate --league built --data {DATA} {FITTING}",
    ],
    "fit": [f"fit --out out --data {DATA} --seasons {LAST_SEASON} --threads 1"],
    "backtest": [
        f"backtest --seasons {SEASON} --out out --data {DATA} --sims 20 --seed 1 --threads 1"
    ],
    "whatif": [
        f"whatif {STUDY_FILE} --out out --sims 2 --seed 1 --engine sideline --replay-all",
        f"whatif {STUDY_FILE} --out out --resume --sims 4 --precision 0.1 --threads 1 "
        "--cluster local",
    ],
    "report": [f"report {STUDY} --out page.html"],
    "cards build": [f"cards build --season {SEASON} --as-of-week 1 --data {DATA} --out out"],
    "cards show": [f"cards show --league {LEAGUE} --team OAK", "cards show nfl-2025 BUF Allen"],
    "cards check": [f"cards check {LEAGUE}", f"cards check --league {LEAGUE} --charts {CHARTS}"],
    "cards export": [
        f"cards export {LEAGUE} plain",
        f"cards export --league {LEAGUE} --out figures --figures",
        "cards export --charts --out charts",
    ],
    "cards new": ["cards new ANT BEE=nfl-2025:BUF --out out --season 1985"],
    "cards print": [f"cards print OAK --league {LEAGUE} --out sheet.html --only cards {RULES}"],
    "cards worth": [
        f"cards worth --rating pocket --games 10000 --league {LEAGUE} --out worth.csv --seed 1 "
        f"--charts {CHARTS} --threads 1"
    ],
}


def public(name):
    package, _, attribute = name.split()[0].partition(".")
    return getattr(import_module(package), attribute)


def call(name):
    arguments = {k: v.make() if isinstance(v, Later) else v for k, v in CALLS[name].items()}
    return public(name)(**arguments)


def run_command(line):
    """Returns what it printed."""
    words, _, typed = line.partition(" < ")
    with (
        redirect_stdout(io.StringIO()) as printed,
        patch("builtins.input", lambda prompt: typed),
        patch.dict(inspect.unwrap(sim.fit_charts).__kwdefaults__, games=30),  # it has no flag
    ):
        try:
            main(shlex.split(words))
        except SystemExit as stop:
            assert not stop.code, f"snapsim {line} failed"
    return printed.getvalue()
