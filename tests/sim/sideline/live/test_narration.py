"""Play-by-play, and the trace of draws that `--cards` shows."""

import re
from functools import cache

import pandas as pd
import pytest

from ratings.make.generic import generic_league
from ratings.records import as_array
from tests.sim.sideline.seats import matchup


@cache
def traced(seed=1, cards="historical"):
    return matchup(seed, generic_league(cards=cards)).tell(cards=True).plays


def draws():
    return [line for play in traced()["cards"] for line in play.splitlines()]


@pytest.mark.parametrize(("seed", "cards"), [(1, "historical"), (2, "projection")])
def test_a_game_is_the_same_traced_told_or_compiled(seed, cards):
    address = matchup(seed, generic_league(cards=cards))
    told = address.tell().plays
    pd.testing.assert_frame_equal(traced(seed, cards).drop(columns="cards"), told)
    block = address.engine.block(seed, range(1, 2), ["plays"])
    compiled = block.play(as_array(address.fixture).copy()).plays
    pd.testing.assert_frame_equal(compiled.drop(columns="fixture"), told.drop(columns="desc"))


def test_the_words_agree_with_the_table():
    plays = traced()
    counted = plays[plays["play_type"] != "no_play"]
    assert plays["desc"].str.endswith((".", "!")).all()
    for column, word in (("touchdown", "TOUCHDOWN"), ("sack", "sacked"), ("penalty", "PENALTY")):
        assert (counted["desc"].str.contains(word) == counted[column].astype(bool)).all()
    runs = counted[(counted["play_type"] == "run") & (counted["yards_gained"] > 0)]
    assert all(f"for {run.yards_gained} yard" in run.desc for run in runs.itertuples())


def test_the_trace_shows_the_number_drawn_and_the_rating_on_the_card():
    cards = generic_league().cards.set_index("player_name")
    test = re.compile(r"L20 (\d+) ([<=>]) (\w+ \w+) no-gain (\d+)")
    shown = [(play, *found.groups()) for play in traced()["cards"] if (found := test.search(play))]
    assert len(shown) > 20
    for play, number, relation, runner, rating in shown:
        assert f"L20 {number:>2}  R20" in play
        assert abs(int(rating) - cards.loc[runner, "no_gain"]) < 1.5  # dealt as a whole number
        assert relation == "=><"[(int(number) > int(rating)) - (int(number) < int(rating))]


def test_a_completion_shows_the_test_of_the_throw():
    plays = traced()
    caught = plays[(plays["complete_pass"] == 1) & ~plays["desc"].str.contains("tip|trick|Fake")]
    assert len(caught) > 10 and caught["cards"].str.contains("the throw").all()


def test_every_draw_says_what_it_was_for():
    purposes = {line.partition(" L20")[0].strip() for line in draws()}
    assert "" not in purposes
    assert {"coordinator", "call", "snap", "kickoff", "throw"} <= purposes


def test_a_penalty_range_is_shown_only_where_a_flag_is_printed():
    address = matchup(1)
    charts = address.engine.charts
    tested = re.compile(r"L20\)? \d+ [<=>] \w+ \w+ (pass-)?penalty")
    assert any(map(tested.search, draws()))
    charts.array["deck_right"]["flag"] = 0
    assert not any(map(tested.search, address.tell(cards=True).plays["cards"]))
