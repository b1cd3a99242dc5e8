"""Coaches' habits come from what they chose, given the spots that they were in."""

import numpy as np
import pandas as pd
import pytest

from ratings import build_league
from ratings.nflverse.choices import USUAL_COACH, choices_by_game, fit_usual_coach
from ratings.nflverse.sources import Sources, regular_season


def plays(team, play_type, down, to_go, spot=50, seconds=3000, scramble=0):
    row = {"posteam": team, "week": 1, "play_type": play_type, "down": down, "ydstogo": to_go}
    row |= {"yardline_100": spot, "game_seconds_remaining": seconds, "score_differential": 0}
    return pd.DataFrame([row | {"qb_scramble": scramble}])


def excess(name, *rows):
    return choices_by_game(pd.concat(rows, ignore_index=True))[f"{name}_excess"].droplevel("week")


def test_a_pass_on_third_and_long_says_little_and_one_on_third_and_one_a_lot():
    passing = excess("pass", plays("A", "pass", 3, 15), plays("B", "pass", 3, 1))
    assert 0 < passing["A"] < 0.1 and passing["B"] > 0.6


def test_a_scramble_was_called_as_a_pass():
    passing = excess("pass", plays("A", "run", 1, 10, scramble=1), plays("B", "pass", 1, 10))
    assert passing["A"] == passing["B"] > 0


def test_a_punt_on_fourth_and_one_is_timid_at_midfield_and_usual_near_his_own_goal():
    going = excess("go", plays("A", "punt", 4, 1), plays("B", "punt", 4, 1, spot=90))
    assert going["A"] < -0.8 and -0.3 < going["B"] < 0


def test_what_the_clock_forces_is_no_choice():
    late = [plays("A", "pass", 4, 20, seconds=seconds) for seconds in (30, 1830)]
    assert list(excess("go", *late, plays("B", "punt", 4, 5)).index) == ["B"]


def test_the_usual_coach_is_the_fit_to_2021_2025(nfl_data):
    sources = Sources(nfl_data)
    seasons = [regular_season(sources.table("plays", year)) for year in range(2021, 2026)]
    fitted = fit_usual_coach(pd.concat(seasons, ignore_index=True))
    for decision, terms in USUAL_COACH.items():
        assert fitted[decision] == pytest.approx(terms, abs=0.02)


def test_the_boldest_real_coaches_get_the_highest_aggressiveness(nfl_data):
    real = regular_season(Sources(nfl_data).table("plays", 2025))
    fourth = real.query("down == 4 and ydstogo <= 3 and game_seconds_remaining > 900")
    fourth = fourth[fourth["play_type"] != "no_play"]
    went = fourth["play_type"].isin(["run", "pass"]).groupby(fourth["posteam"]).mean()
    boldness = build_league(2025, data=nfl_data).teams.set_index("team")["aggressiveness"]
    assert np.corrcoef(went[boldness.index], boldness)[0, 1] > 0.6
