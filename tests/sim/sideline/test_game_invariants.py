"""Whole games in Python, where every index is checked, and the same games compiled."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.make.generic import generic_league
from ratings.records import Rows
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS
from sim.sideline.charts.files import load_charts
from sim.sideline.downs.periods import LAST_PERIOD
from sim.sideline.engine import SidelineEngine
from sim.sideline.games import play_games
from sim.sideline.terms import SnapEvent
from tests.sim.sideline.random_games import (
    CHART_STYLES,
    RATING_STYLES,
    check_games,
    play,
    random_charts,
    random_league,
    season,
)


def play_both_ways(engine, seed, fixtures):
    """Compiled code wraps a number too big for its field, where Python raises."""
    played, log = play(engine, seed, fixtures)
    check_games(played, log)
    compiled, compiled_log = play(engine, seed, fixtures, play_games)
    assert np.array_equal(compiled, played) and np.array_equal(compiled_log, log)
    return played, log


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(
    seed=st.integers(0, 2**62),
    ratings=st.sampled_from(RATING_STYLES),
    charts=st.sampled_from(CHART_STYLES),
    available=st.sampled_from([1, 0.6]),
    playoff=st.booleans(),
)
def test_any_legal_league_and_charts_play_a_sound_game(seed, ratings, charts, available, playoff):
    rng = np.random.default_rng(seed)
    engine = SidelineEngine(random_league(rng, ratings, available), random_charts(rng, charts))
    play_both_ways(engine, seed, season(1, playoff))


@pytest.mark.parametrize(
    ("ratings", "charts", "available"),
    [
        ("lowest", "shipped", 1),
        ("highest", "shipped", 1),
        ("highest", "highest", 1),
        ("lowest", "lowest", 1),
        ("either-end", "random", 1),
        ("typical", "shipped", 0),
    ],
)
def test_so_do_the_extremes_and_teams_with_nobody_available(ratings, charts, available):
    rng = np.random.default_rng(7)
    engine = SidelineEngine(random_league(rng, ratings, available), random_charts(rng, charts))
    play_both_ways(engine, 7, season(1))


@pytest.mark.parametrize("absences", ["drawn", "carried"])
def test_a_deck_of_nothing_but_injuries_still_finishes_its_season(absences):
    charts = load_charts()
    charts.book.deck_left.array["snap"] = SnapEvent.INJURY
    league = generic_league(cards="projection", house_rules={"absences": absences})
    check_games(*play(SidelineEngine(league, charts), 1, season(4), play_games))


def test_a_deck_of_nothing_but_false_starts_and_no_yards_ends_a_playoff_game_within_the_log():
    charts, league = random_charts(np.random.default_rng(0), "lowest"), generic_league()
    left, right = charts.book.deck_left.array, charts.book.deck_right.array
    left["snap"], left["d20"] = SnapEvent.FALSE_START, 20
    for item in ("red", "black", "small_loss", "big_loss", "power_loss"):
        left[item] = 0
    right["red"] = right["black"] = 0
    charts.book.coach.go_for_it.array[:] = 990
    harmless = {f"length_{band}0": 0.0 for band in range(1, 6)} | {"sack": 0.0, "pocket": 20.0}
    harmless |= {"interception_hi": 21.0, "interception_lo": 21.0, "fumble": 0.0}
    league = league.changed(cards=league.cards.assign(penalty=6.0, **harmless))
    played, log = play(SidelineEngine(league, charts), 1, season(1, playoff=True), play_games)
    assert log["quarter"][-1] > LAST_PERIOD and len(log) <= MAX_PLAYS
    assert sorted(played["score"][0]) == [0, 1]


def test_many_compiled_games_keep_the_invariants():
    for cards in ("historical", "projection"):
        check_games(*play(SidelineEngine(generic_league(cards=cards)), 3, season(15), play_games))


def test_a_game_does_not_depend_on_those_played_before_it_on_the_same_table():
    rng = np.random.default_rng(5)
    league = generic_league(house_rules={"absences": "drawn"})
    engine, fixtures = SidelineEngine(league, random_charts(rng, "some")), season(20)
    backwards = Rows(Fixture, fixtures.array[::-1].copy())
    forward, _ = play(engine, 5, fixtures, play_games)
    assert (play(engine, 5, backwards, play_games)[0][::-1] == forward).all()
