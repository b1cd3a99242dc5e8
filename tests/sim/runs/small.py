"""A league small enough to play in a moment, and ways to compare runs."""

from functools import cache

import pandas as pd

import sim
from ratings.make.generic import generic_league
from sim.season.schedule import schedule_of

TEAMS = ["ANT", "BEE", "CAT", "DOG", "EEL", "FOX"]
QUIET = {"notice": lambda text: None}


@cache
def small_league():
    """Two conferences of three; five games a team; form and injuries, so that replays need them."""
    house_rules = {"form": 0.5, "form_drift": 0.1, "absences": "drawn"}
    league = generic_league(TEAMS, name="small", round_robins=1, house_rules=house_rules)
    sides = ["East"] * 3 + ["West"] * 3
    return league.changed(teams=league.teams.assign(conf=sides, division=sides))


def played_through(week):
    """The small league's schedule, with home wins by 24-17 through a week."""
    schedule = schedule_of(small_league()).copy()
    schedule.loc[schedule["week"] <= week, ["away_score", "home_score"]] = 17, 24
    return schedule


def small_run(**options):
    return sim.simulate_season(small_league(), **QUIET | {"sims": 40, "seed": 7} | options)


@cache
def plain_run(sims=40, record=()):
    return small_run(sims=sims, record=record, threads=1)


def assert_folder_equals(folder, run):
    """The tables, as pandas alone reads them, are those of the run."""
    for name in run.tables:
        pd.testing.assert_frame_equal(pd.read_parquet(folder / name), getattr(run, name))
    summary = pd.read_parquet(folder / "summary.parquet")
    pd.testing.assert_frame_equal(summary, run.summary, check_exact=True)


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("[!.]*") if file.is_file()}
