"""Each step decides a small league built for it. A game is "away score home score"."""

import pandas as pd
import pytest

from sim.season import alignment
from sim.season.plan import SeasonPlan
from sim.season.standings import _rank, plain_frame, standings
from tests.sim.season.leagues import league_of, nfl, played

ONE_DIVISION = {"A": "X 1", "B": "X 1", "C": "X 1", "D": "X 1", "E": "X 2", "F": "X 2"}
ONE_DIVISION |= {"Y": "Y 1", "Z": "Y 1"}
APART = {team: f"X {team}" for team in "ABCDEF"} | {"Y": "Y 1", "Z": "Y 1"}


def ranked(divisions, results, seed=0, **columns):
    rows = [game.split() for game in results.split(",")]
    games = pd.DataFrame(rows, columns=["away_team", "away_score", "home_team", "home_score"])
    games = games.astype({"away_score": int, "home_score": int})
    games = games.assign(week=1, game_type="REG", neutral=False, overtime=False, **columns)
    league = league_of(divisions, playoffs={"teams_per_conference": 0})
    return plain_frame(_rank(league.teams, league.settings.playoffs, games, seed)).set_index("team")


@pytest.mark.parametrize(
    ("step", "results"),
    [
        ("head_to_head", "B 3 A 0, A 50 Y 0, B 0 Z 9"),
        ("division_record", "B 3 C 0, B 0 Y 9, A 0 D 3, A 50 Z 0, D 0 Y 3, D 0 Z 3, C 0 Y 3"),
        ("common_games", "B 3 Y 0, A 0 Y 3, A 50 E 0, B 0 F 3"),
        ("conference_record", "B 3 E 0, B 0 Y 3, A 0 F 3, A 50 Z 0"),
        ("strength_of_victory", "B 3 E 0, A 50 F 0, E 3 Y 0"),
        ("strength_of_schedule", "B 0 E 50, A 0 F 3, Y 3 F 0"),
        ("conference_points_rank", "B 10 E 0, A 7 F 0"),
        ("league_points_rank", "B 30 E 10, A 20 F 9, Y 25 Z 25"),
        ("common_net_points", "B 30 Y 3, A 20 Y 2"),
        ("net_points", "B 30 E 10, A 20 F 9"),
    ],
)
def test_within_a_division(step, results):
    table = ranked(ONE_DIVISION, results)
    assert table["div_rank"]["B"] < table["div_rank"]["A"]
    assert table["div_tie_broken_by"]["A"] == step


@pytest.mark.parametrize(
    ("step", "results"),
    [
        ("head_to_head_sweep", "B 3 A 0, A 50 Y 0, B 0 Z 9"),
        ("conference_record", "B 3 E 0, B 0 Y 3, A 0 F 3, A 50 Z 0"),
        ("common_games_min_4", "B 3 Y 0," * 4 + "A 9 Y 0," * 3 + "A 0 Y 3, A 9 Z 0, B 0 E 3"),
        ("strength_of_victory", "B 3 Y 0, A 0 Y 3, A 9 Z 0, B 0 E 3"),  # too few common games
        ("conference_net_points", "B 30 E 10, A 20 F 9"),
    ],
)
def test_across_divisions(step, results):
    table = ranked(APART, results)
    assert table["conf_rank"]["B"] < table["conf_rank"]["A"]
    assert table["conf_tie_broken_by"]["A"] == step


def test_among_three_a_win_over_only_one_of_the_others_counts_for_nothing():
    table = ranked(APART, "A 3 B 0, A 0 D 3, B 3 E 0, C 3 F 0, C 0 Y 3, D 3 F 0")
    assert table["conf_rank"]["C"] < table["conf_rank"]["A"] < table["conf_rank"]["B"]
    assert table["conf_tie_broken_by"][["C", "A"]].tolist() == [
        "conference_record",
        "head_to_head_sweep",
    ]


def test_net_touchdowns_count_only_where_they_are_known():
    results = "B 21 E 0, A 21 F 0"
    counted = ranked(ONE_DIVISION, results, away_tds=[3, 0], home_tds=0)
    assert counted.loc["B", ["div_rank", "div_tie_broken_by"]].tolist() == [1, "net_touchdowns"]
    assert ranked(ONE_DIVISION, results)["div_tie_broken_by"]["B"] == "coin_toss"


def test_clubs_level_after_every_step_toss_a_seeded_coin():
    def winner(seed):
        table = ranked({"A": "L", "B": "L"}, "A 7 B 7", seed)
        assert set(table["div_tie_broken_by"]) == {"coin_toss"}
        return table["div_rank"].idxmin()

    winners = [winner(seed) for seed in range(12)]
    assert set(winners) == {"A", "B"}
    assert winners == [winner(seed) for seed in range(12)]


def test_the_weaker_schedule_picks_first_and_then_the_loser_of_the_tiebreak():
    table = ranked(ONE_DIVISION, "B 0 E 50, A 0 F 3, Y 3 F 0")
    assert table["draft_rank"]["A"] < table["draft_rank"]["B"]
    table = ranked({"A": "L", "B": "L", "C": "M", "D": "M"}, "A 3 B 0, B 9 A 0, C 3 D 0")
    assert table["draft_rank"].sort_values().index.tolist() == ["D", "A", "B", "C"]
    assert table["draft_tie_broken_by"]["A"] == "division_rank"


def test_compiled_and_interpreted_ranks_agree(monkeypatch):
    plan = SeasonPlan(nfl())
    compiled = played(plan, 1)[1]
    monkeypatch.setattr(alignment, "rank_seasons", alignment.rank_seasons.interpreted)
    pd.testing.assert_frame_equal(played(plan, 1)[1], compiled)


@pytest.mark.filterwarnings("ignore::sim.season.standings.SeasonsLeftOut")
def test_real_seasons_rank_as_they_did(nfl_data, cases):
    expected = pd.read_csv(cases / "real_standings.csv").set_index(["season", "team"])
    ours = standings(nfl_data / "games.csv").set_index(["season", "team"]).loc[expected.index]
    for column, ranks in expected.items():
        assert ours[column][ranks.notna()].tolist() == ranks.dropna().tolist()


def test_a_thousand_random_seasons_rank_as_the_nfl_procedure_says(cases):
    expected = pd.read_parquet(cases / "random_seasons_ranks.parquet").set_index(["sim", "team"])
    ours = standings(cases / "random_seasons_games.parquet").set_index(["sim", "team"])
    ranks = ["div_rank", "conf_rank"]
    assert len(ours) == 32_000
    assert (ours.loc[expected.index, ranks] == expected[ranks]).all(axis=None)
