import pandas as pd
import pytest

from ratings.errors import InputError
from ratings.model.league import SCHEDULE
from ratings.model.schedule import read_schedule, with_result
from ratings.teams import NFL_NAMES

CODES = ["KC", "LA", "LAC", "LV"]
HEADER = "game_type,week,away_team,home_team,away_score,home_score,result"
GAMES = ["REG,1,KC,LA,10,17,7", "REG,1,LAC,LV,20,20,0", "REG,2,LA,LAC,,,", "REG,2,LV,KC,,,"]


def read(tmp_path, *rows, header=HEADER):
    file = tmp_path / "games.csv"
    file.write_text("\n".join([header, *rows]))
    return read_schedule(file, CODES, 2025)


def test_games_with_scores_are_played_and_the_rest_are_open(tmp_path):
    games = read(tmp_path, *GAMES)
    assert list(games.columns) == SCHEDULE
    assert games["game_id"][0] == "2025_01_KC_LA"
    assert games["home_score"].fillna(-1).tolist() == [17, 20, -1, -1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("REG,3,KCC,LA,,,", "'KCC', which is not a team of the league. Did you mean KC"),
        ("REG,1,KC,LA,10,17,7", "KC at LA in week 1 is listed twice; the same game is in row 2"),
        ("REG,1,LAR,KC,,,", "LA at KC in week 1 is listed twice"),
        ("REG,1,KC,LV,,,", "KC plays twice in week 1"),
        ("REG,3,SD,LAC,,,", "LAC plays itself"),
        ("REG,3,KC,LV,10,17,-7", "the result, -7, contradicts the scores of KC at LV"),
        ("REG,3,KC,LV,10,,", "has only one score"),
        ("REG,3,KC,LV,,,3", "has a result but no scores"),
        ("REG,3,KC,LV,-3,7,", "away_score is '-3'"),
        ("REG,0,KC,LV,,,", "week is '0'"),
        ("SB,3,KC,LV,20,20,0", "the playoff game KC at LV in week 3 is tied"),
        ("BOWL,3,KC,LV,,,", "game_type is 'BOWL'"),
    ],
)
def test_a_bad_row_is_refused_with_file_row_and_cause(tmp_path, row, cause):
    with pytest.raises(InputError, match=r"games\.csv, row 6: ") as refusal:
        read(tmp_path, *GAMES, row)
    assert cause in str(refusal.value)


def test_a_team_that_lost_in_the_playoffs_plays_no_more(tmp_path):
    with pytest.raises(InputError, match="row 7: KC lost a playoff game before"):
        read(tmp_path, *GAMES, "CON,3,KC,LV,3,7,", "SB,4,KC,LA,3,7,")


def test_playoffs_follow_the_regular_season(tmp_path):
    with pytest.raises(InputError, match=r"row 4: .* must come after the regular season"):
        read(tmp_path, *GAMES[:2], "SB,2,KC,LV,3,7,", "REG,3,KC,LV,,,")


def test_every_team_needs_a_game(tmp_path):
    with pytest.raises(InputError, match="no regular-season game for LAC, LV"):
        read(tmp_path, GAMES[0])


def test_old_codes_are_the_same_teams_and_no_row_is_dropped(tmp_path):
    old = ["REG,1,KC,LAR,10,17,7", "REG,1,SD,OAK,20,20,0", "REG,2,STL,LAC,,,", "REG,2,lv,KC,,,"]
    pd.testing.assert_frame_equal(read(tmp_path, *old), read(tmp_path, *GAMES))


def test_a_week_and_two_teams_are_enough(tmp_path):
    games = read(tmp_path, "1;KC;LA", "1;LV;LAC", header="Week;Away Team;Home")
    assert games["game_type"].tolist() == ["REG", "REG"]
    assert games["home_score"].isna().all()


def test_a_file_without_the_leagues_season_says_what_it_has(tmp_path):
    with pytest.raises(InputError, match="no games of the 2025 season, only of 2024"):
        read(tmp_path, *(f"2024,{game}" for game in GAMES), header=f"season,{HEADER}")


def test_nflverses_games_file_is_read_as_it_is(nfl_data):
    games = read_schedule(nfl_data / "games.csv", list(NFL_NAMES), 2015)
    assert len(games) == 267
    assert games["neutral"].sum() == 4  # three in London, and the Super Bowl
    assert {"LA", "LAC", "LV"} <= set(games["home_team"])
    assert games["home_score"].notna().all()


def test_a_result_is_entered_once_in_the_right_game(tmp_path):
    before = read(tmp_path, *GAMES)
    after = with_result(before, "oak", "KC", 9, 6, overtime=True)
    assert after.loc[3, ["away_score", "home_score", "overtime"]].tolist() == [9, 6, True]
    assert before["home_score"].isna().sum() == 2
    with pytest.raises(InputError, match="2025_02_LV_KC already has a result"):
        with_result(after, "LV", "KC", 0, 3)
    with pytest.raises(InputError, match=r"no game of KC at LV\. It has LV at KC"):
        with_result(before, "KC", "LV", 0, 3)
