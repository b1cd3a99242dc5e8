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
ACROSS = {team: f"X {team}" for team in "ACDE"} | {team: f"Y {team}" for team in "BFGHYZ"}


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


def in_order(table, ranking, clubs="ABC"):
    return "".join(table.loc[list(clubs), f"{ranking}_rank"].sort_values().index)


def assert_b_is_better(table, ranking, step):
    """The worse club comes first in the draft."""
    assert in_order(table, ranking, "AB") == ("AB" if ranking == "draft" else "BA")
    assert table.loc[["A", "B"], f"{ranking}_tie_broken_by"].tolist() == [step, step]


# In most cases of the next three tests, A would win by the very next step.
@pytest.mark.parametrize(
    ("step", "results"),
    [
        ("head_to_head", "B 3 A 0, B 0 D 7, B 0 D 7, A 0 Y 7, A 7 D 0"),
        ("division_record", "B 7 C 3, B 7 E 10, A 0 D 20, A 3 E 0"),
        ("common_games", "B 0 E 7, B 3 Y 0, A 3 F 0, A 3 Y 7"),
        ("conference_record", "B 0 Y 3, B 10 C 0, A 3 F 7, A 7 F 3"),
        ("strength_of_victory", "B 0 D 3, B 3 D 0, A 0 E 3, A 10 F 0, E 3 D 0"),
        ("strength_of_schedule", "B 0 D 7, A 0 C 3, C 0 F 7"),
        ("conference_points_rank", "B 20 E 10, A 3 E 0, F 10 D 7"),
        ("league_points_rank", "B 10 Y 7, A 7 Y 3"),
        ("common_net_points", "B 7 F 3, B 7 Y 3, A 10 Y 7, A 10 Z 0"),
    ],
)
def test_a_division_step_outranks_the_later_ones(step, results):
    assert_b_is_better(ranked(ONE_DIVISION, results), "div", step)


@pytest.mark.parametrize(
    ("step", "results"),
    [
        ("head_to_head_sweep", "B 3 A 0, B 0 C 7, B 7 Y 0, A 3 C 0, A 7 C 0"),
        ("conference_record", "B 0 Y 3," * 4 + "B 3 E 0, A 0 F 3, A 3 Y 0" + ", A 0 Y 3" * 3),
        (
            "common_games_min_4",
            "B 3 C 0," * 3 + "B 0 C 3, B 0 E 3," + "A 3 C 0, A 0 C 3," * 2 + "A 3 D 0, D 3 Y 0",
        ),
        ("strength_of_victory", "B 0 Z 3, B 7 Z 0, A 3 F 7, A 10 C 0, Z 0 F 7"),
        ("strength_of_schedule", "B 0 E 7, B 7 D 0, A 0 D 3, A 7 D 0"),
        ("conference_points_rank", "B 7 D 0, A 3 D 0"),
        ("league_points_rank", "B 20 Z 10, A 10 D 7, Z 3 Y 20"),
        ("conference_net_points", "B 7 E 3, A 20 Z 7"),
    ],
)
def test_a_conference_step_outranks_the_later_ones(step, results):
    assert_b_is_better(ranked(APART, results), "conf", step)


@pytest.mark.parametrize(
    ("step", "results"),
    [
        ("strength_of_schedule", "A 3 B 0, B 3 C 0, A 0 D 3, D 0 E 3, D 0 E 3" + ", C 3 E 0" * 3),
        (
            "head_to_head_sweep",
            "B 3 A 0, B 0 C 7, B 0 E 7, B 3 C 7, B 20 F 7, B 20 F 7,"
            "A 3 C 0, A 3 C 7, A 3 F 0, A 7 E 20, A 7 F 0",
        ),
        (
            "common_games_min_4",
            "B 3 C 0," * 3
            + "A 3 C 0, A 0 C 3," * 2
            + "B 0 C 3, B 0 E 3, A 3 D 0, D 3 F 0, E 0 F 3",
        ),
        ("strength_of_victory", "B 0 E 10, B 3 C 0, A 0 C 10, A 20 E 7, C 7 E 0"),
        ("league_points_rank", "B 3 F 0, A 7 F 3"),
    ],
)
def test_a_draft_step_between_conferences_outranks_the_later_ones(step, results):
    assert_b_is_better(ranked(ACROSS, results), "draft", step)


@pytest.mark.parametrize(
    ("ranking", "league"), [("div", ONE_DIVISION), ("conf", APART), ("draft", ACROSS)]
)
def test_every_ranking_ends_with_net_points_then_net_touchdowns_then_the_coin(ranking, league):
    table = ranked(league, "B 30 Y 10, A 21 Z 9", away_tds=[0, 3], home_tds=0)
    assert_b_is_better(table, ranking, "net_points")
    level = "B 21 Y 14, A 21 Z 14"
    table = ranked(league, level, away_tds=[2, 3], home_tds=[0, 2])
    assert_b_is_better(table, ranking, "net_touchdowns")
    tosses = [ranked(league, level, seed, away_tds=3, home_tds=2) for seed in range(8)]
    assert {table[f"{ranking}_tie_broken_by"]["A"] for table in tosses} == {"coin_toss"}
    assert {in_order(table, ranking, "AB") for table in tosses} == {"AB", "BA"}


CIRCLE = "B 3 A 0, A 3 C 0, C 3 B 0,"
BOTH_RANKINGS = pytest.mark.parametrize(
    ("ranking", "league"), [("div", ONE_DIVISION), ("conf", APART)]
)


@BOTH_RANKINGS
def test_when_one_of_three_drops_out_the_other_two_start_again(ranking, league):
    # C has the worst division and conference record. A leads on points, but lost to B.
    table = ranked(league, CIRCLE + "A 50 D 0, B 3 D 0, C 0 D 3, A 0 Y 3, B 0 Y 3, C 3 Y 0")
    assert in_order(table, ranking) == "BAC"


@BOTH_RANKINGS
def test_when_one_of_three_is_placed_the_other_two_start_again(ranking, league):
    # Division and conference records run A, B, C, but C beat B.
    inside = "A 3 D 0, A 3 D 0, B 3 D 0, B 0 D 3, C 0 D 3, C 0 D 3, D 0 Z 3,"
    outside = "A 0 Y 3, A 0 Y 3, B 3 Y 0, B 0 Y 3, C 3 Y 0, C 3 Y 0"
    assert in_order(ranked(league, CIRCLE + inside + outside), ranking) == "ACB"


def test_three_of_a_division_are_split_by_their_games_together_without_a_sweep():
    table = ranked(ONE_DIVISION, "A 3 B 0, A 3 B 0, B 3 C 0, C 3 A 0, A 0 D 3, B 50 Y 0")
    assert in_order(table, "div") == "ABC"
    assert table["div_tie_broken_by"]["A"] == "head_to_head"


def test_a_club_that_beat_both_others_is_first_despite_its_conference_record():
    others = "A 9 E 0, A 9 E 0, A 0 Y 3, C 3 F 0, C 3 F 0, C 0 Y 3"
    table = ranked(APART, "B 3 A 0, B 3 C 0, B 0 D 3, B 0 D 3," + others)
    assert in_order(table, "conf") == "BAC"


def test_a_club_that_lost_to_both_others_is_last_despite_its_conference_record():
    others = "A 0 D 3, A 0 D 3, A 3 Y 0, B 0 D 3, B 0 D 3, B 9 Y 0"
    table = ranked(APART, "A 3 C 0, B 3 C 0, C 3 E 0, C 3 E 0," + others)
    assert in_order(table, "conf") == "BAC"


def test_a_tied_game_spoils_a_sweep_either_way():
    won = "B 3 A 0, B 7 C 7, B 0 D 3, A 3 E 0, A 3 E 0, A 0 Y 3, C 3 Y 0, C 0 D 3"
    assert in_order(ranked(APART, won), "conf") == "ABC"
    lost = "B 0 A 3, B 7 C 7, B 3 E 0, B 3 E 0, B 0 Y 3, A 0 D 3"
    assert in_order(ranked(APART, lost), "conf")[0] == "B"


def test_only_the_highest_of_each_division_is_compared_for_a_wild_card():
    # B has the best conference record and beat E, but waits behind A, who lost to E.
    circle = "A 3 B 0, E 3 A 0, B 3 E 0,"
    table = ranked(ONE_DIVISION, circle + "B 3 C 0, B 0 Y 3, A 0 D 3, A 3 Z 0, E 0 F 3, E 3 Z 0")
    assert in_order(table, "conf", "ABE") == "EAB"
    assert table["conf_tie_broken_by"]["A"] == "division_rank"


def test_only_the_lowest_of_each_conference_is_compared_for_a_draft_pick():
    # C has the worst points, but a better conference record than A, who has better points than B.
    table = ranked(ACROSS, "C 3 D 0, C 0 Y 50, A 0 E 3, A 30 Z 0, B 9 G 0, B 0 H 3")
    assert in_order(table, "draft") == "BAC"
    assert table["draft_tie_broken_by"]["A"] == "conference_rank"


def test_the_lower_seed_of_a_conference_picks_first_even_if_it_won_their_game():
    # B wins its division, and E is second to F.
    results = "E 3 B 0, B 3 Y 0, E 0 F 3, F 3 Z 0, F 0 Z 3, Y 3 Z 0, Y 3 Z 0"
    table = ranked(ONE_DIVISION, results)
    assert in_order(table, "draft", "BE") == "EB"
    assert table["draft_tie_broken_by"]["B"] == "conference_rank"


def test_the_weaker_schedule_picks_first_even_if_it_won_the_division_tiebreak():
    results = "A 3 B 0, B 3 C 0, A 0 D 3, D 0 E 3, D 0 E 3" + ", C 3 E 0" * 3
    table = ranked(ONE_DIVISION, results)
    assert in_order(table, "div", "AB") == "AB"
    assert_b_is_better(table, "draft", "strength_of_schedule")


def test_three_common_games_are_too_few_across_divisions():
    results = "B 3 Y 0," * 2 + "A 3 Y 0, B 0 Y 3, B 0 Z 3, A 3 E 0" + ", A 0 Y 3" * 2
    assert ranked(APART, results + ", Y 3 Z 0")["conf_tie_broken_by"]["A"] == "strength_of_victory"


def test_two_ties_are_worth_a_win_and_a_loss():
    assert_b_is_better(
        ranked(ONE_DIVISION, "A 7 C 7, A 7 Y 7, B 3 D 0, B 0 Z 3, C 0 Z 3"),
        "div",
        "division_record",
    )


def test_a_club_that_was_beaten_or_met_twice_counts_twice():
    # Counted once each, the opponents of A and B would be the same two clubs.
    wins = "B 3 Y 0, B 3 Y 0, B 3 Z 0, A 9 Y 0, A 9 Z 0, A 9 Z 0, Y 3 Z 0"
    assert_b_is_better(ranked(ONE_DIVISION, wins), "div", "strength_of_victory")
    losses = "B 0 Y 9, B 0 Y 9, B 0 Z 9, A 0 Y 3, A 0 Z 3, A 0 Z 3, Y 3 Z 0"
    assert_b_is_better(ranked(ONE_DIVISION, losses), "div", "strength_of_schedule")


def test_clubs_level_on_points_share_the_better_place():
    # Level with E, B is two places ahead of A in one category, and one behind in the other.
    for results in ("B 20 Y 10, A 10 Z 7, E 20 F 30", "B 20 Y 7, A 21 Z 10, E 0 F 7"):
        assert_b_is_better(ranked(ONE_DIVISION, results), "div", "conference_points_rank")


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
