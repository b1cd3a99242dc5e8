import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.errors import InputError
from ratings.model.schedule import with_schedule
from sim.season.forced import Forced
from sim.season.plan import SeasonPlan
from sim.season.standings import _rank, plain_frame
from tests.sim.season.leagues import league_of, nfl, played, random_scores

EIGHT = dict.fromkeys("ABCDEFGH", "L")


def later_letter_loses(upsets=()):
    """A beats B beats C, except for the playoff upsets, each given as winner and loser."""

    def play(fixtures):
        fixtures["score"] = 20 - fixtures["team"]
        for game in fixtures[fixtures["playoff"]].view(np.recarray):
            for winner, loser in upsets:
                if {ord(winner) - 65, ord(loser) - 65} == set(game.team):
                    same = (fixtures["team"] == game.team).all(axis=1)
                    fixtures["score"][same] = game.score[::-1]

    return play


def playoff_games(upsets=(), divisions=EIGHT, **playoffs):
    plan = SeasonPlan(league_of(divisions, playoffs=playoffs))
    games, _ = played(plan, 1, play=later_letter_loses(upsets))
    games = games[games["game_type"] != "REG"]
    return " ".join(games["away_team"] + "@" + games["home_team"])


@pytest.fixture(scope="module")
def finished():
    """An NFL league whose schedule holds a whole season's results, and its standings."""
    games, standings = played(SeasonPlan(nfl()), 1)
    return with_schedule(nfl(), games), standings


def test_the_top_seed_rests_and_then_meets_the_lowest_one_left():
    assert playoff_games(["GB"]) == "G@B F@C E@D G@A D@C C@A"


def test_a_fixed_bracket_is_not_reseeded():
    assert playoff_games(["GB"], reseed=False) == "G@B F@C E@D D@A G@C C@A"


def test_division_winners_take_the_top_seeds_unless_the_league_says_otherwise():
    divisions = EIGHT | {"H": "L 2"}
    assert playoff_games((), divisions, teams_per_conference=2) == "H@A"
    by_record = {"teams_per_conference": 2, "division_winners_first": False}
    assert playoff_games((), divisions, **by_record) == "B@A"


def test_of_three_conference_champions_the_best_record_rests():
    divisions = dict(zip("ABCDEF", "XYZXYZ", strict=True))
    assert playoff_games((), divisions, teams_per_conference=2) == "D@A E@B F@C C@B B@A"


def test_an_nfl_season_has_its_rounds_exits_and_draft():
    games, standings = played(SeasonPlan(nfl()), 1)
    rounds = {"REG": 272, "WC": 6, "DIV": 4, "CON": 2, "SB": 1}
    assert games["game_type"].value_counts().to_dict() == rounds
    assert games["neutral"].tolist() == [False] * 284 + [True]
    exits = standings.sort_values("draft_rank")["exit"].tolist()
    assert exits == ["REG"] * 18 + ["WC"] * 6 + ["DIV"] * 4 + ["CON"] * 2 + ["SB", "SB_WIN"]
    assert set(standings[standings["won_conf"]]["exit"]) == {"SB", "SB_WIN"}


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2)), min_size=2, max_size=64),
    st.integers(0, 40),
    st.booleans(),
)
def test_a_league_of_any_shape_has_whole_rankings_and_one_champion(places, field, reseed):
    divisions = {f"T{n}": f"C{conf} {division}" for n, (conf, division) in enumerate(places)}
    league = league_of(divisions, playoffs={"teams_per_conference": field, "reseed": reseed})
    games, standings = played(SeasonPlan(league), 2)
    for rank, within in {"div": ["division"], "conf": ["conf"], "draft": []}.items():
        ranks = standings.groupby(["sim", *within])[f"{rank}_rank"]
        assert (ranks.rank(method="first") == standings[f"{rank}_rank"]).all()
    qualified = standings["exit"] != "REG"
    assert (qualified == (standings["conf_rank"] <= field)).all()
    champions = (standings["exit"] == "SB_WIN").sum()
    assert champions == (2 if field else 0)
    assert (games["game_type"] != "REG").sum() == qualified.sum() - champions
    assert standings["wins"].sum() == (games["game_type"] == "REG").sum()
    again = plain_frame(_rank(league.teams, league.settings.playoffs, games, 0))
    pd.testing.assert_frame_equal(again, standings.drop(columns="won_conf"))


def test_a_season_does_not_depend_on_its_chunk():
    plan = SeasonPlan(nfl())
    for whole, part in zip(played(plan, 6), played(plan, range(4, 7)), strict=True):
        pd.testing.assert_frame_equal(whole[whole["sim"] >= 4].reset_index(drop=True), part)


def test_the_engine_gets_only_open_games_numbered_for_each_team(finished):
    seen = []
    plan = SeasonPlan(finished[0], through_week=16)
    games, _ = played(plan, 2, play=lambda games: (random_scores(games), seen.append(games.copy())))
    assert len(seen) == 5
    assert seen[0]["week"].tolist() == ([17] * 16 + [18] * 16) * 2
    assert (seen[0]["game_number"] == seen[0]["week"][:, None] - 1).all()
    assert all(games["playoff"].all() and not games["game_number"].any() for games in seen[1:])
    told = plan.fixtures(games[games["simulated"] & (games["game_type"] == "REG")])
    assert (told == seen[0]).all()


def test_a_finished_season_returns_its_real_standings_and_champion(finished):
    league, real = finished
    games, standings = played(SeasonPlan(league), 3, seed=9, play=None)
    assert not games["simulated"].any()
    for _, season in standings.groupby("sim"):
        columns = ["team", "wins", "conf_rank", "draft_rank", "exit"]
        assert season[columns].to_numpy().tolist() == real[columns].to_numpy().tolist()


def test_through_a_playoff_week_the_later_rounds_are_open(finished):
    league, real = finished
    games, standings = played(SeasonPlan(league, through_week=19), 60)
    assert set(games[games["simulated"]]["game_type"]) == {"DIV", "CON", "SB"}
    champions = set(standings[standings["exit"] == "SB_WIN"]["team"])
    assert champions == set(real[~real["exit"].isin(["REG", "WC"])]["team"])
    assert played(SeasonPlan(league, through_week=0), 1)[0]["simulated"].all()


def test_real_playoffs_that_do_not_fit_the_format_are_refused(finished):
    smaller = nfl(playoffs={"teams_per_conference": 6}).changed(schedule=finished[0].schedule)
    with pytest.raises(InputError, match=r"2025_19_\w+ does not fit .* through_week 18"):
        SeasonPlan(smaller)


def test_a_seed_that_was_settled_by_a_coin_follows_the_playoff_that_was_played():
    rows = [("REG", 1, "A", "B", 7, 7), ("REG", 2, "B", "C", 7, 7), ("REG", 3, "C", "A", 7, 7)]
    columns = ["game_type", "week", "away_team", "home_team", "away_score", "home_score"]
    games = pd.DataFrame([*rows, ("SB", 4, "C", "B", 3, 0)], columns=columns)
    league = league_of(dict.fromkeys("ABC", "L"), playoffs={"teams_per_conference": 2})
    _, standings = played(SeasonPlan(with_schedule(league, games)), 10, play=None)
    assert standings["exit"].tolist() == ["REG", "SB", "SB_WIN"] * 10


@pytest.mark.parametrize(("season", "champion"), [(2007, "NYG"), (2020, "TB"), (2022, "KC")])
def test_real_seasons_have_their_real_champions(nfl_data, season, champion):
    league = with_schedule(nfl(season=season), nfl_data / "games.csv")
    _, standings = played(SeasonPlan(league), 2, play=None)
    assert standings[standings["exit"] == "SB_WIN"]["team"].tolist() == [champion] * 2


def test_a_team_that_wins_out_keeps_the_scores_of_the_games_as_played():
    free, _ = played(SeasonPlan(nfl()))
    games, standings = played(SeasonPlan(nfl(), forced=[Forced("BUF")]))
    assert (standings[standings["team"] == "BUF"]["wins"] == 17).all()
    regular = games["game_type"] == "REG"
    buffalo = games["game_id"].str.contains("BUF")
    pd.testing.assert_frame_equal(games[regular & ~buffalo], free[regular & ~buffalo])
    margins = free[regular & buffalo]["result"].abs()
    assert games[regular & buffalo]["result"].abs().tolist() == margins.replace(0, 3).tolist()


def test_a_forced_result_cannot_undo_a_played_game_or_another_forced_one(finished):
    league = finished[0]
    game = league.schedule.query("home_score > away_score").iloc[0]
    week = (game.week, game.week)
    SeasonPlan(league, 9, [Forced(game.home_team, weeks=week)])
    with pytest.raises(InputError, match=f"cannot be made to win {game.game_id}: it was played"):
        SeasonPlan(league, 9, [Forced(game.away_team, weeks=week)])
    with pytest.raises(InputError, match="forced the other way"):
        SeasonPlan(nfl(), forced=[Forced("BUF"), Forced("MIA")])
    with pytest.raises(InputError, match="BUF has no regular-season game left to play"):
        SeasonPlan(league, forced=[Forced("BUF")])
