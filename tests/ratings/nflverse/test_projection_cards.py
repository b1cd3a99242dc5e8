"""Projection cards before tuning, on real files."""

import numpy as np
import pandas as pd
import pytest

from ratings.errors import InputError
from ratings.model.validate import check_league
from ratings.nflverse.projection.cards import untuned_league
from ratings.nflverse.projection.cutoff import check_week
from ratings.nflverse.sources import Sources, file_stem

SEASON = 2024
BASIC = {"games", "stats", "snaps", "roster"}
NAMES_A_ROW = {"season", "week", "play_id"}
LINES = ["spread_line", "total_line", "away_moneyline", "home_moneyline"]


class Altered(Sources):
    """The real files with some kinds withheld, and `change(kind, table)` made to one season's."""

    def __init__(self, whole, kinds=None, change=None):
        super().__init__(whole.folder)
        self.whole, self.kinds, self.change = whole, kinds, change

    def _load(self, kind, season):
        if self.kinds and kind not in self.kinds:
            return None
        if (kind, season) not in self._tables:
            table = self.whole._load(kind, season)
            if table is not None and self.change and season == SEASON:
                table = self.change(kind, table.copy())
            self._tables[kind, season] = table
        return self._tables[kind, season]


def scrambled_from(week):
    """Shuffle every result, statistic and snap count from a week on, and every later roster."""
    random = np.random.default_rng(week)

    def shuffle(table, rows, columns):
        for column in table.columns.intersection(columns):
            order = random.permutation(int(rows.sum()))
            table.loc[rows, column] = table.loc[rows, column].iloc[order].array

    def change(kind, table):
        everywhere = table.index == table.index
        later, from_now = table["week"] > week, table["week"] >= week
        places = ["team", "status", "position", "depth_chart_position", "ngs_position"]
        if kind == "games":
            shuffle(table, from_now, ["away_score", "home_score", "result", "total", "overtime"])
            shuffle(table, later, ["away_qb_id", "home_qb_id", "away_coach", "home_coach"])
            shuffle(table, everywhere, LINES)
        elif kind == "roster":
            shuffle(table, everywhere, [*places, "jersey_number"])
        elif kind in ("weekly_rosters", "depth_charts"):
            shuffle(table, later, [*places, "rank", "jersey_number", "player_id"])
            if "status" in table:
                shuffle(table, from_now & table["status"].isin(["ACT", "INA"]), ["status"])
        else:
            shuffle(table, from_now, table.select_dtypes("number").columns.difference(NAMES_A_ROW))
            shuffle(table, later, ["team", "position", "player_id", "pfr_id"])
        return table

    return change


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
    assert one.league.settings == other.league.settings
    assert one.strength.home_field == other.strength.home_field


def player(untuned, name):
    return untuned.league.cards.set_index("player_name").loc[name]


def test_scrambling_the_future_changes_no_card(real, week_9):
    assert_same(week_9, untuned_league(Altered(real, change=scrambled_from(9)), SEASON, 9))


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
    out = untuned.league.availability.query("team == 'KC'")
    assert player(untuned, "Patrick Mahomes")["depth"] == 1
    assert player(untuned, "Patrick Mahomes")["player_id"] in set(out["player_id"])
    assert len(out) > 5
    assert set(out["game"]) == {17}


def test_a_rested_starter_is_back_for_the_playoffs(real):
    untuned = untuned_league(Altered(real, BASIC), SEASON, 19)
    assert player(untuned, "Patrick Mahomes")["depth"] == 1
    assert untuned.league.schedule["home_score"].notna().all()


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
        (2024, 20, "there is no week 20 in 2024"),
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
