from collections import Counter

import pandas as pd
import pytest

from ratings.errors import InputError
from ratings.model.schedule import read_schedule
from ratings.teams import DIVISION_OF
from sim.season.results import enter_result
from sim.season.rotation import nfl_rounds
from sim.season.schedule import round_robin, schedule_of
from sim.season.standings import standings
from tests.sim.season.leagues import league_of, nfl


@pytest.fixture(scope="module")
def real_games(nfl_data):
    return pd.read_csv(nfl_data / "games.csv")


@pytest.mark.parametrize("season", range(2003, 2027))
def test_opponents_and_hosts_are_the_real_ones(real_games, season):
    last_rank = standings(real_games, season=season - 1).set_index("team")["div_rank"]
    made = Counter(game for games in nfl_rounds(season, last_rank) for game in games)
    real = read_schedule(real_games, list(DIVISION_OF), season).query("game_type == 'REG'")
    real = Counter(zip(real["away_team"], real["home_team"], strict=True))
    if season == 2022:
        real["BUF", "CIN"] += 1  # abandoned, and so not in the file
    if season < 2010:  # the Wests were halved another way
        made, real = (Counter(map(frozenset, games.elements())) for games in (made, real))
    assert made == real


@pytest.mark.parametrize(("season", "games"), [(2019, 16), (2025, 17), (2026, 17), (2040, 17)])
def test_each_club_has_one_bye_in_mid_season_and_ends_in_its_division(season, games):
    schedule = schedule_of(nfl(season=season))
    outings = schedule.melt("week", ["away_team", "home_team"], value_name="team")
    for _, weeks in outings.groupby("team")["week"]:
        (bye,) = set(range(1, games + 2)) - set(weeks)
        assert len(weeks) == games
        assert 5 <= bye <= 14
    last = schedule[schedule["week"] == games + 1]
    assert (last["away_team"].map(DIVISION_OF) == last["home_team"].map(DIVISION_OF)).all()
    assert set(schedule["home_team"].value_counts()) <= {games // 2, (games + 1) // 2}


@pytest.mark.parametrize("teams", [2, 3, 4, 7, 10, 33, 63, 64])
def test_a_round_robin_is_complete_and_fair(teams):
    codes = [f"T{number}" for number in range(teams)]
    weeks = round_robin(codes)
    for games in weeks:
        assert len({team for game in games for team in game}) == teams // 2 * 2
    games = [game for games in weeks for game in games]
    meetings = Counter(map(frozenset, games))
    assert len(meetings) == teams * (teams - 1) // 2
    assert len(set(meetings.values())) == 1
    hosted = Counter(home for _, home in games)
    assert all(abs(hosted[code] - len(games) / teams) <= 0.5 for code in codes)


def test_too_many_round_robins_are_refused():
    with pytest.raises(InputError, match="93 games; the limit is 63"):
        schedule_of(nfl(round_robins=3))


def test_a_hand_played_result_fixes_the_generated_schedule():
    league = league_of({"A": "L", "B": "L"}, round_robins=4)
    league = enter_result(enter_result(league, "A", "B", 3, 0), "A", "B", 7, 10)
    assert league.schedule["home_score"].fillna(-1).tolist() == [-1, 0, -1, 10]


def test_the_playoff_game_that_is_due_can_be_entered_too():
    league = enter_result(league_of({"A": "L", "B": "L"}, round_robins=1), "B", "A", 3, 0)
    with pytest.raises(InputError, match="2025_02_A_B cannot end in a tie"):
        enter_result(league, "A", "B", 7, 7)
    final = enter_result(league, "A", "B", 7, 0).schedule.iloc[-1]
    assert final[["game_type", "week", "neutral", "away_score"]].tolist() == ["SB", 2, True, 7]
