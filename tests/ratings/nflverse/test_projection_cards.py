"""Projection cards before tuning, on real files."""

from dataclasses import replace

import pandas as pd
import pytest

from ratings.errors import InputError
from ratings.model.validate import check_league
from ratings.nflverse.projection.cards import untuned_league
from ratings.nflverse.projection.cutoff import check_week
from ratings.nflverse.sources import Sources, file_stem
from sim.season.plan import SeasonPlan
from sim.studies.forecast import tuning
from tests.ratings.nflverse.altered import BASIC, SEASON, Altered, scrambled_from


@pytest.fixture(scope="module")
def real(nfl_data):
    return Sources(nfl_data)


@pytest.fixture(scope="module")
def week_9(real):
    return untuned_league(real, SEASON, 9)


def assert_same(one, other):
    for table in ("teams", "cards", "availability", "schedule"):
        pd.testing.assert_frame_equal(getattr(one.league, table), getattr(other.league, table))
    pd.testing.assert_frame_equal(one.strength.lineups, other.strength.lineups, check_exact=True)
    pd.testing.assert_frame_equal(one.next_game, other.next_game)
    assert (one.returning, one.doubts) == (other.returning, other.doubts)
    assert one.league.settings == other.league.settings
    assert one.strength.home_field == other.strength.home_field


def player(untuned, name):
    return untuned.league.cards.set_index("player_name").loc[name]


def test_scrambling_the_future_changes_no_card_before_or_after_tuning(real, week_9, monkeypatch):
    scrambled = untuned_league(Altered(real, change=scrambled_from(9)), SEASON, 9)
    assert_same(week_9, scrambled)
    monkeypatch.setattr(tuning, "PROBE_ROUNDS", 1)
    monkeypatch.setattr(tuning, "CORRECTION_ROUNDS", (1,))
    assert_same(*(replace(one, league=tuning.tune(one)) for one in (week_9, scrambled)))


def test_nor_does_it_in_week_one_with_only_the_basic_files(real):
    plain = untuned_league(Altered(real, BASIC), SEASON, 1)
    assert_same(plain, untuned_league(Altered(real, BASIC, scrambled_from(1)), SEASON, 1))
    check_league(plain.league)
    assert player(plain, "Davante Adams")["team"] == "LV"  # the season's roster file says NYJ


def test_scrambling_the_week_before_does_change_the_cards(real, week_9):
    spoiled = untuned_league(Altered(real, change=scrambled_from(8)), SEASON, 9)
    assert not spoiled.league.cards.equals(week_9.league.cards)
    assert spoiled.strength.home_field != week_9.strength.home_field


def test_the_league_is_legal_and_holds_only_earlier_results(week_9):
    league = week_9.league
    check_league(league)
    assert league.schedule["home_score"].notna().equals(league.schedule["week"] < 9)
    assert (league.settings.cards, league.settings.as_of_week) == ("projection", 9)
    assert league.settings.data_through == "2024-10-28"


def test_a_traded_player_has_moved_and_an_injured_starter_is_out(week_9):
    assert player(week_9, "Davante Adams")["team"] == "NYJ"
    assert player(week_9, "Aidan Hutchinson")["depth"] == 0
    assert player(week_9, "Lamar Jackson")["depth"] == 1


def test_the_estimate_tells_good_teams_from_bad_and_starters_from_reserves(week_9):
    lineups = week_9.strength.lineups.set_index(["team", "usual"])
    margin = lineups["scores"] - lineups["allows"]
    assert margin["DET", True] - margin["CAR", True] > 10
    assert 3 < margin["BUF", True] - margin["BUF", False] < 9


def test_a_good_team_that_lists_its_reserve_in_the_last_week_rests_for_that_game_only(real):
    untuned = untuned_league(Altered(real, BASIC), SEASON, 18)
    out = untuned.league.availability.query("team == 'KC' and depth == 0")
    assert player(untuned, "Patrick Mahomes")["depth"] == 1
    assert player(untuned, "Patrick Mahomes")["player_id"] in set(out["player_id"])
    assert len(out) > 5
    assert set(out["game"]) == {17}


def test_a_rested_starter_is_back_for_the_playoffs(real):
    untuned = untuned_league(Altered(real, BASIC), SEASON, 19)
    assert player(untuned, "Patrick Mahomes")["depth"] == 1
    assert untuned.league.schedule["home_score"].notna().all()


def test_listed_quarterbacks_who_are_on_reserve_or_never_play_do_not_start(real):
    untuned = untuned_league(real, SEASON, 14)
    starters = untuned.league.cards.query("position == 'QB' and depth == 1").set_index("team")
    assert starters.loc[["LV", "TEN"], "player_id"].tolist() == ["00-0038579", "00-0039152"]
    assert any("Gardner Minshew" in doubt and "on reserve" in doubt for doubt in untuned.doubts)


def test_a_playoff_round_keeps_the_earlier_ones_and_knows_nothing_of_its_own(real):
    untuned = untuned_league(real, SEASON, 20)
    assert_same(untuned, untuned_league(Altered(real, change=scrambled_from(20)), SEASON, 20))
    assert untuned.league.schedule["game_type"].value_counts().to_dict() == {"REG": 272, "WC": 6}
    assert SeasonPlan(untuned.league).played_games == 278


def test_the_listed_quarterback_starts_the_first_playoff_game_after_missing_three(real):
    assert player(untuned_league(real, 2025, 19), "Jordan Love")["depth"] == 1


def test_before_a_season_the_camp_roster_and_the_draft_place_the_rookies(real):
    untuned = untuned_league(Altered(real, BASIC | {"depth_charts"}), 2026, 1)
    check_league(untuned.league)
    high_pick = player(untuned, "Fernando Mendoza")
    quarterbacks = untuned.league.cards.query("position == 'QB' and depth == 3")
    assert high_pick["depth"] > 0
    assert high_pick["qb_rating"] > quarterbacks["qb_rating"].median()


@pytest.mark.parametrize(
    ("season", "week", "message"),
    [
        (2026, 5, "week 5 of 2026 is beyond the data.*latest week to build for is 1"),
        (2024, 23, "there is no week 23 in 2024"),
        (2019, 1, "starts from 2018.*stats_player_week_2018, snap_counts_2018, roster_2018"),
        (2013, 1, "choose 2014 or later"),
        (2027, 1, "no schedule for 2027"),
    ],
)
def test_what_is_missing_is_named(real, season, week, message):
    with pytest.raises(InputError, match=message):
        check_week(real, season, week)


def test_statistics_that_stop_short_of_the_week_are_refused(real):
    stale = Altered(real, change=lambda kind, t: t[t["week"] < 5] if kind == "snaps" else t)
    with pytest.raises(InputError, match=f"{file_stem('snaps', SEASON)} ends with week 4"):
        check_week(stale, SEASON, 9)
