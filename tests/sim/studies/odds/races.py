"""A league of ten with a real playoff race, at any stage of its season."""

from functools import cache

import numpy as np

import sim
from ratings.make.generic import generic_league
from ratings.model.settings import Playoffs
from sim.season.schedule import schedule_of
from tests.sim.runs.small import QUIET

TEAMS = ["ANT", "BEE", "CAT", "DOG", "EEL", "FOX", "GNU", "HEN", "IBEX", "JAY"]
WEEKS = 9


@cache
def race_league(berths=3):
    """Two conferences of five, each in two divisions. With three berths, the top seed rests."""
    league = generic_league(TEAMS, name="race", round_robins=1, house_rules={"form": 0.3})
    teams = league.teams.assign(
        conf=["East"] * 5 + ["West"] * 5, division=(["North"] * 3 + ["South"] * 2) * 2
    )
    rules = {"playoffs": Playoffs(teams_per_conference=berths)}
    return league.changed(teams=teams, settings=league.settings.model_copy(update=rules))


def with_results(league, week, seed=4):
    """Its schedule with made-up scores through a week. The first game is a tie."""
    schedule = schedule_of(league).query("game_type == 'REG'").copy()
    scores = np.random.default_rng(seed).integers(0, 20, (len(schedule), 2)) * 2.0 + [0, 1]
    scores[0] = 20
    scores[schedule["week"] > week] = np.nan
    schedule[["away_score", "home_score"]] = scores
    return schedule


def race_run(week, berths=3, **options):
    league = race_league(berths)
    usual = {"schedule": with_results(league, week), "sims": 300, "seed": 5, "threads": 1}
    return sim.simulate_season(league, **QUIET | usual | options)


@cache
def race(week):
    return sim.project(race_run(week))


@cache
def playoffs(through_week):
    """One simulated season taken as real, with its playoffs cut short."""
    season = race(WEEKS).run.season(1).drop(columns="sim")
    return sim.project(race_run(WEEKS, schedule=season, through_week=through_week, sims=100))
