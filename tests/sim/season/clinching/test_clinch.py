"""`snapsim clinch` and its functions, in races that can be worked out by hand and in real ones."""

import pandas as pd
import pytest

import sim
from ratings import save_league
from ratings.make.generic import generic_league
from ratings.model.settings import Settings
from sim.cli import main
from sim.season.clinching.marks import marks
from sim.season.plan import SeasonPlan
from tests.sim.season.clinching.small_races import games_of
from tests.sim.season.leagues import nfl, played

MARKS = ["playoff", "div1", "seed1"]
TWO_GO_THROUGH = generic_league(list("ABCD")).changed(
    settings=Settings(season=2025, playoffs={"teams_per_conference": 2})
)
# A and C are 3-1 and have split their games, B is 2-2 and D is 0-4.
LAST_WEEK = [
    (1, "A", "C", 20, 10),
    (1, "B", "D", 20, 10),
    (2, "C", "A", 20, 10),
    (2, "D", "B", 10, 20),
    (3, "A", "B", 20, 10),
    (3, "C", "D", 20, 10),
    (4, "A", "D", 20, 10),
    (4, "B", "C", 10, 20),
    (5, "B", "A", None, None),
    (5, "D", "C", None, None),
]


def run(*arguments):
    with pytest.raises(SystemExit) as ending:
        main(list(map(str, arguments)))
    return ending.value.code


def ways(*arguments, **options):
    found = sim.clinch_scenarios(*arguments, **options)
    return found.groupby(["goal", "mark"])["scenario"].agg(list).to_dict()


def test_a_team_that_can_only_be_caught_by_one_it_has_beaten_has_clinched():
    table = sim.clinch(games_of(LAST_WEEK), league=TWO_GO_THROUGH).set_index("team")
    assert table.loc["C", ["true_wins", "losses", "playoff"]].tolist() == [3, 1, "clinched"]
    assert table.loc["D", MARKS].tolist() == ["eliminated"] * 3
    assert table["div1"].tolist() == ["alive", "eliminated", "alive", "eliminated"]


def test_scenarios_are_told_in_words():
    found = ways(games_of(LAST_WEEK), "c", league=TWO_GO_THROUGH)
    assert found["div1", "clinched"] == ["an A loss", "a win and an A loss or tie"]


def test_a_race_that_a_coin_would_decide_is_alive_when_every_game_is_played():
    games = games_of(
        [(1, "A", "B", 7, 7), (1, "C", "D", 0, 0), (2, "A", "C", 9, 2), (2, "B", "D", 9, 2)]
    )
    table = marks(TWO_GO_THROUGH, games)
    assert table["div1"].tolist() == ["alive", "alive", "eliminated", "eliminated"]
    assert table["playoff"].tolist() == ["clinched", "clinched", "eliminated", "eliminated"]


def test_nothing_is_settled_before_a_game_is_played():
    assert (marks(nfl())[MARKS] == "alive").all(axis=None)


def test_results_without_the_games_to_come_are_refused_and_get_no_marks(tmp_path, capsys):
    games, _ = played(SeasonPlan(nfl()), 1)
    games.query("week <= 15").drop(columns="sim").to_csv(tmp_path / "g.csv", index=False)
    assert run("clinch", tmp_path / "g.csv") == 1
    assert "list them too, without scores" in capsys.readouterr().err
    assert run("standings", tmp_path / "g.csv") == 0
    assert "Proved" not in capsys.readouterr().out


def test_the_commands_print_and_write_the_marks(tmp_path, capsys):
    save_league(TWO_GO_THROUGH, tmp_path / "league")
    games_of(LAST_WEEK).to_csv(tmp_path / "g.csv", sep=";", index=False)
    given = [tmp_path / "g.csv", "--league", tmp_path / "league"]
    assert run("clinch", *given, "--team", "C", "--out", tmp_path / "out.csv") == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "C 3-1 clinched alive alive In week 5, C clinches the division with" in printed
    assert pd.read_csv(tmp_path / "out.csv")["playoff"].tolist()[2:] == ["clinched", "eliminated"]
    assert run("clinch", *given, "--out", tmp_path / "out.csv") == 1
    assert run("standings", *given) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "C x 3-1" in printed
    assert "D e 0-4" in printed
    assert printed.endswith("Proved: x clinched a berth; e eliminated.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"through_week": -1}, "through_week must be 0 or more"),
        ({"effort": 0}, "effort must be above 0"),
        ({"effort": float("nan")}, "effort must be above 0"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(sim.InputError, match=message):
        sim.clinch(games_of(LAST_WEEK), league=TWO_GO_THROUGH, **options)


@pytest.mark.parametrize("season", [2022, 2024])
def test_the_marks_before_week_18_are_the_known_ones(nfl_data, cases, season):
    known = pd.read_csv(cases / "clinches.csv").query("season == @season").set_index("team")
    table = sim.clinch(nfl_data / "games.csv", season=season, through_week=17).set_index("team")
    assert table[MARKS].to_dict() == known[MARKS].to_dict()


def test_new_englands_ways_into_the_2022_playoffs(nfl_data):
    found = ways(nfl_data / "games.csv", "NE", season=2022, through_week=17)
    assert found["playoff", "clinched"] == [
        "a win",
        "a tie, a PIT loss or tie, and a MIA loss or tie",
        "a PIT loss, a TEN loss or tie, and a MIA loss",
    ]
