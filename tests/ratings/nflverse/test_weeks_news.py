"""Injury reports, reserve lists, listed quarterbacks and a user's news, in a made-up week 3."""

import pandas as pd
import pytest

from ratings.errors import InputError
from ratings.model.validate import check_league
from ratings.nflverse.projection.cards import untuned_league
from ratings.nflverse.projection.news import open_news, read_news
from ratings.nflverse.sources import Sources
from ratings.notices import notices_to
from tests.first_release import made_up_data
from tests.first_release.made_up_data import SEASON

WEEK = 3
REPORT = [
    ("ARI-WR1", "Out", "Did Not Participate In Practice"),
    ("ARI-T1", "Questionable", "Limited Participation in Practice"),
    ("ARI-T2", "Questionable", "Did Not Participate In Practice"),
    ("ARI-CB1", "Doubtful", None),
    ("ARI-S1", None, "Full Participation in Practice"),
    ("BUF-QB1", "Out", None),
    ("BUF-K1", "Out", None),
    ("DAL-TE1", "Out", None),
]
ON_RESERVE = ["CHI-DE1", "CIN-QB1"]
NEWS = [
    ("DAL TE1", "", "plays"),
    ("DEN QB1", "", "Out until week 12"),
    ("det qb2", "Lions", "starts this week"),
    ("GB-QB2", "", "starts"),
    ("HOU RB1", "", "out for the season"),
    ("IND WR1", "KC", "starts"),
    ("JAX RB2", "", "starts this week"),
]


@pytest.fixture(scope="module")
def untuned(tmp_path_factory):
    data = tmp_path_factory.mktemp("week") / "data"
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(made_up_data.WEEKS, SEASON, 16)
        made_up_data.write_made_up_data(data)
    games = pd.read_parquet(data / "games.parquet")
    for side in ("away", "home"):  # MIA's reserve is listed week after week, and never plays
        stale = (games["season"] == SEASON) & (games["week"] > 1) & (games[f"{side}_team"] == "MIA")
        games.loc[stale, f"{side}_qb_id"] = "MIA-QB2"
    games.to_parquet(data / "games.parquet")
    snaps = pd.read_parquet(file := data / f"snap_counts_{SEASON}.parquet")
    snaps[snaps["pfr_player_id"] != "MIAQB2"].to_parquet(file)
    roster = pd.read_parquet(data / f"roster_{SEASON}.parquet").assign(week=WEEK)
    roster.loc[roster["gsis_id"].isin(ON_RESERVE), "status"] = "RES"
    roster.to_parquet(data / f"roster_weekly_{SEASON}.parquet")
    report = pd.DataFrame(REPORT, columns=["gsis_id", "report_status", "practice_status"])
    report = report.assign(team=report["gsis_id"].str.partition("-")[0], week=float(WEEK))
    report.to_parquet(data / f"injuries_{SEASON}.parquet")
    news = open_news(pd.DataFrame(NEWS, columns=["Player", "Team", "News"]))
    with notices_to(print):
        untuned = untuned_league(Sources(data), SEASON, WEEK, news=news)
    check_league(untuned.league)
    return untuned


def depth(untuned, player):
    return untuned.league.cards.set_index("player_id")["depth"][player]


def chances(untuned, player):
    """His chance of playing, by game."""
    rows = untuned.league.availability.query("player_id == @player").set_index("game")
    usual = float(depth(untuned, player) > 0)
    return (rows["plays_prob"] * (rows["depth"] > 0)).reindex(range(WEEK, 17), fill_value=usual)


def test_the_report_gives_each_player_his_chance_of_playing(untuned):
    found = {man: chances(untuned, man)[WEEK] for man, _, _ in REPORT[:5]}
    assert found == {"ARI-WR1": 0, "ARI-T1": 0.81, "ARI-T2": 0.57, "ARI-CB1": 0.01, "ARI-S1": 1}
    assert set(untuned.next_game.query("team == 'ARI'")["player_id"]) == set(found) - {"ARI-S1"}


def test_a_man_who_is_out_keeps_his_place_and_returns_as_such_men_do(untuned):
    assert depth(untuned, "ARI-WR1") <= 3
    assert chances(untuned, "ARI-WR1")[[4, 5, 7, 11]].tolist() == [0.38, 0.65, 0.85, 0.94]


def test_a_man_newly_on_reserve_misses_four_games_and_may_then_start_again(untuned):
    assert depth(untuned, "CHI-DE1") == 0
    assert chances(untuned, "CHI-DE1")[[3, 6, 7, 11]].tolist() == [0, 0, 0.19, 0.45]
    assert untuned.league.availability.query("player_id == 'CHI-DE1'")["depth"].max() <= 2


def test_nobodys_chance_falls_from_one_game_to_the_next(untuned):
    for player in set(untuned.league.availability["player_id"]):
        assert chances(untuned, player).is_monotonic_increasing, player


def test_a_listed_quarterback_who_is_out_gives_way_until_he_is_back(untuned):
    assert untuned.strength.lineups.query("team == 'BUF' and next")["qb"].item() == "BUF-QB2"
    assert depth(untuned, "BUF-QB1") == 1
    assert chances(untuned, "BUF-QB1")[[3, 4]].tolist() == [0, 0.38]
    assert "he is Out. BUF QB2 starts." in untuned.doubts[0]


def test_a_starting_quarterback_on_reserve_would_take_the_job_back(untuned):
    assert (depth(untuned, "CIN-QB1"), depth(untuned, "CIN-QB2")) == (0, 1)
    assert set(untuned.league.availability.query("player_id == 'CIN-QB1'")["depth"]) == {1}
    assert untuned.returning["CIN-QB1"] > 0


def test_a_listing_that_was_wrong_last_week_is_not_believed_again(untuned):
    assert depth(untuned, "MIA-QB1") == chances(untuned, "MIA-QB1").min() == 1
    assert any("MIA's quarterback" in doubt for doubt in untuned.doubts)


def test_a_team_whose_only_kicker_is_out_finds_another(untuned):
    kickers = untuned.league.cards.query("team == 'BUF' and position == 'K' and depth > 0")
    assert kickers["player_name"].tolist() == ["BUF K1", "Reserve K 1"]


def test_news_wins_over_the_report_and_the_listing(untuned):
    assert chances(untuned, "DAL-TE1").min() == 1
    assert chances(untuned, "DEN-QB1").tolist() == [0] * 9 + [1] * 5
    assert chances(untuned, "HOU-RB1").max() == depth(untuned, "HOU-RB1") == 0
    assert untuned.league.cards.query("player_id == 'IND-WR1'")["team"].tolist() == ["KC"]


def test_news_can_start_a_man_for_a_week_or_for_good(untuned):
    starters = untuned.strength.lineups.query("next").set_index("team")["qb"]
    assert starters[["DET", "GB"]].tolist() == ["DET-QB2", "GB-QB2"]
    assert (depth(untuned, "DET-QB1"), depth(untuned, "GB-QB2")) == (1, 1)
    assert chances(untuned, "DET-QB1")[[3, 4]].tolist() == [0, 1]
    back = untuned.league.availability.query("player_id == 'JAX-RB2'")
    assert back[["game", "depth"]].to_numpy().tolist() == [[WEEK, 1]]


PEOPLE = pd.DataFrame(
    [
        ("1", "Al Ames Jr.", "BUF", "QB", True),
        ("2", "Bo Burr", "BUF", "QB", True),
        ("3", "Bo Burr", "MIA", "WR", True),
        ("4", "Cy Cole", "NE", "QB", False),
    ],
    columns=["player_id", "player_name", "team", "position", "now"],
)


def news_of(*rows):
    return read_news(open_news(pd.DataFrame(rows, columns=["player", "team", "news"])), PEOPLE, 9)


@pytest.mark.parametrize(
    "text", ["out until week 12", "Out through Wk 11.", "out for 3 weeks", "back in week 12"]
)
def test_a_return_as_people_write_it(text):
    assert news_of(("al ames", "", text))[["player_id", "back"]].to_numpy().tolist() == [["1", 12]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("Al Amis", "", "out")], "no player.*Al Amis.*Al Ames"),
        ([("Bo Burr", "", "out")], r"could be 2 \(BUF QB\), 3 \(MIA WR\)"),
        ([("Cy Cole", "", "starts")], "on no roster"),
        ([("Al Ames", "", "sore")], "'sore'.*out until week 12"),
        ([("Al Ames", "", "140%")], "'140%'"),
        ([("Al Ames", "", "out"), ("1", "", "plays")], "has news twice"),
        ([("Al Ames", "", "starts"), ("Bo Burr", "BUF", "starts")], "BUF already starts another"),
    ],
)
def test_unclear_news_is_refused_by_row(rows, message):
    with pytest.raises(InputError, match=f"row.*{message}"):
        news_of(*rows)
