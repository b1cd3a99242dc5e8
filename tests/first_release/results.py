"""Seeded results, as a digest of each column."""

import sim
from tests.digests import column_digest

BUILT_IN = ("nfl-2025", "nfl-2026")
RECORDS = ["players", "plays", "teams"]
TABLES = {
    "run": ["summary", "games", "standings", *RECORDS],
    "board-run": ["summary", "games", "standings", *RECORDS],
    "study": ["summary", "deltas", "standings"],
    "calibration": ["targets", "moves", "games"],
    "backtest": ["games", "preseason", "scores", "by_season"],
}
SCENARIOS = [
    {"name": "bench", "changes": [{"action": "bench", "player": "QB1", "team": "BUF"}]},
    {"name": "shift", "changes": [{"action": "shift", "team": "KC", "unit": "defense", "by": 1}]},
]


# The box score's counts that the first release did not have.
LATER = "games|fantasy|2pt|_fumbles_lost"


def comparable_players(players):
    """It had no row for a man with no statistic, and counted fumble returns among def_tds."""
    counts = players.select_dtypes("number").drop(columns="sim")
    counts = counts.drop(columns=counts.filter(regex=LATER).columns)
    players = players[counts.any(axis=1)].reset_index(drop=True)
    returns = players["def_tds"] + players["fumble_recovery_tds"]
    return players.assign(def_tds=returns).drop(columns="fumble_recovery_tds")


def comparable_plays(plays):
    """It flagged what happened on a try, and only a kick's touchback."""
    flags = ["complete_pass", "sack", "interception", "fumble_lost"]
    is_try = (plays["two_point_attempt"] == 1) | (plays["play_type"] == "extra_point")
    taken = (plays["interception"] == 1) | (plays["fumble_lost"] == 1)
    return plays.assign(
        **{name: plays[name].mask(is_try, 0) for name in flags},
        touchback=plays["touchback"].mask(taken | is_try, 0),
    )


def seasons(league, as_printed=False):
    run = sim.simulate_season(league, sims=4, seed=11, record=RECORDS, as_printed=as_printed)
    tables = {name: getattr(run, name) for name in TABLES["run"]}
    return tables | {
        "players": comparable_players(run.players),
        "plays": comparable_plays(run.plays),
    }


def study(league):
    done = sim.whatif({"league": league, "scenario": SCENARIOS}, sims=4, seed=12)
    return {name: getattr(done, name) for name in TABLES["study"]}


def matchup(league):
    many = sim.simulate_games("BUF", "KC", league=league, games=500, seed=13)
    told = sim.play_game("BUF", "KC", league=league, seed=13)
    return {"scores": many.scores, "told": comparable_plays(told.plays.drop(columns="desc"))}


PLAYED = {
    "seasons": seasons,
    "seasons as printed": lambda league: seasons(league, as_printed=True),
    "study": study,
    "matchup": matchup,
}


def stored_tables(kind, folder):
    opened = getattr(sim, f"open_{kind.removeprefix('board-')}")(folder)
    return {name: getattr(opened, name) for name in TABLES[kind]}


def digests(tables):
    return {
        name: {column: column_digest(table[column]) for column in table}
        for name, table in tables.items()
    }


def changed_columns(tables, recorded):
    """Of those recorded; later columns are free to appear."""
    found = digests(tables)
    return [
        f"{name}.{column}"
        for name, columns in recorded.items()
        for column, digest in columns.items()
        if found[name].get(column) != digest
    ]
