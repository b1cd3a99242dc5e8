"""Saying a situation, and playing one game on from it."""

from dataclasses import replace

import pandas as pd
import pytest

import sim
from ratings.make.generic import generic_league
from sim import GameState, InputError
from sim.runs.calendar import Calendar
from sim.runs.midgame.game_state import read_state
from tests.sim.runs.small import small_league

LEAGUE = generic_league(["BUF", "KC", "MIA"], round_robins=2)  # weeks 1 to 6, and a final
LATE = GameState("KC", "17-21", "Q4 2:00", down=4, to_go=2, spot="BUF 45", timeouts="1-3")
OVERTIME = GameState("KC", "20-20", "OT 6:00", spot="BUF 3")


def read(state, league=LEAGUE, week=None):
    return read_state(state, league, Calendar(league).fixture("KC", "BUF", week))


def play(state, seed=1, league=LEAGUE, **options):
    return sim.play_game("KC", "BUF", state=state, league=league, seed=seed, **options)


def plain_plays(state, **options):
    """Of the first game that starts without a flag or a wasted snap."""
    games = (play(state, seed, **options).plays for seed in range(20))
    return next(p for p in games if not (p["penalty"] | (p["play_type"] == "no_play"))[:2].any())


def finals(state):
    scores = sim.simulate_games("KC", "BUF", state=state, league=LEAGUE, seed=1, games=400).scores
    return scores.set_index(["away_score", "home_score"])["games"] / 400


@pytest.mark.parametrize(
    "spot, yards",
    [("BUF 45", 45), ("kc 45", 55), ("Bills 1", 1), ("own 20", 80), ("opp20", 20), ("50", 50)],
)
def test_a_spot_is_read_from_the_side_of_the_team_with_the_ball(spot, yards):
    assert read(GameState("KC", spot=spot)).spot == yards


@pytest.mark.parametrize(
    "clock, time", [("Q4 2:00", (4, 120)), ("2nd :07", (2, 7)), ("ot 10:00", (5, 600))]
)
def test_a_clock_is_read_as_people_write_it(clock, time):
    moment = read(GameState("KC", clock=clock, spot="50"))
    assert (moment.quarter, moment.seconds) == time


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"spot": "BUF 1"}, "2 yards to go is past the goal line"),
        ({"timeouts": "4-3"}, "time-outs must be from 0 to 3, not 4"),
        ({"ball": "MIA"}, "MIA is not playing"),
        ({"spot": "MIA 30"}, "MIA is not playing"),
        ({"spot": "30"}, "cannot read '30' as a spot"),
        ({"spot": "KC 55"}, "from 1 to 50"),
        ({"down": 5}, "the down must be from 1 to 4"),
        ({"down": 0}, "the down must be from 1 to 4"),
        ({"to_go": 1.5}, "whole number"),
        ({"to_go": None}, "how many yards"),
        ({"clock": "Q4 15:01"}, "15:01 is left of a period of 15 minutes"),
        ({"clock": "2:00"}, "as a clock"),
        ({"clock": "OT 5:00", "score": "21-17"}, "overtime is already over"),
        ({"clock": "OT2 5:00", "score": "0-0"}, "only a playoff game"),
        ({"score": "17"}, "as the score"),
        ({"score": (17, 40_000)}, "score must be from 0 to 200"),
        ({"before": "try"}, "has no down"),
        ({"sudden_death": True}, "needs a clock in overtime"),
    ],
)
def test_an_impossible_state_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        read(replace(LATE, **changes))


def test_the_board_cannot_start_in_the_middle():
    with pytest.raises(InputError, match="only the sideline engine"):
        play(LATE, engine="multistop")


def test_a_game_goes_on_from_the_state_and_its_batch_starts_with_that_game():
    story = play(LATE)
    first = story.plays.iloc[0]
    before_snap = ["qtr", "game_seconds_remaining", "posteam", "down", "ydstogo", "yardline_100"]
    assert first[before_snap].tolist() == [4, 120, "KC", 4, 2, 45]
    assert story.starting_score == (17, 21)
    batch = sim.simulate_games("KC", "BUF", state=LATE, league=LEAGUE, seed=1, games=1)
    assert batch.scores.iloc[0].tolist() == [*story.teams["points"], 1]


def test_with_three_seconds_left_there_is_one_snap_and_with_two_minutes_and_three_a_warning():
    kick = plain_plays(GameState("KC", "20-21", "Q4 0:03", spot="BUF 10"))
    assert kick["play_type"].tolist() == ["field_goal"]
    assert "Two-minute warning" in plain_plays(replace(LATE, clock="Q4 2:03"))["desc"][0]


@pytest.mark.parametrize("team", ["KC", "BUF"])
def test_the_named_team_receives_the_second_half(team):
    state = GameState("KC", "0-0", "Q2 0:01", spot="KC 10", receives=team)
    assert play(state).plays.query("qtr == 3")["posteam"].iloc[0] == team


def test_a_first_overtime_score_is_answered_unless_it_is_sudden_death():
    answered, sudden = finals(OVERTIME), finals(replace(OVERTIME, sudden_death=True))
    assert answered.drop(20, level="home_score").sum() > 0.2
    assert sudden[23, 20] > 0.9


def test_a_team_that_trails_in_overtime_loses_when_it_gives_up_the_ball():
    assert finals(GameState("KC", "20-23", "OT 6:00", 4, 40, "KC 20"))[20, 23] > 0.85


def test_a_kickoff_is_from_the_spot_given_and_a_try_comes_before_the_kickoff():
    kickoff = plain_plays(GameState("KC", "7-0", "Q4 0:20", spot="KC 20", before="kickoff"))
    assert kickoff.loc[0, ["posteam", "play_type", "yardline_100"]].tolist() == [
        "BUF",
        "kickoff",
        20,
    ]
    tried = plain_plays(GameState("KC", "20-20", "Q4 0:20", before="try"))
    assert tried["play_type"][:2].tolist() == ["extra_point", "kickoff"]


def without_starter(game, **settings):
    """KC's quarterback misses one game. KC rests in weeks 2 and 5."""
    out = pd.DataFrame({"team": ["KC"], "player_id": "KC-QB1", "game": game, "depth": 0})
    return LEAGUE.changed(availability=out, settings=LEAGUE.settings.model_copy(update=settings))


def passer(league, **options):
    state = GameState("KC", "17-21", "Q4 0:01", spot="BUF 40")
    return plain_plays(state, league=league, **options)["desc"][0]


def test_a_weeks_game_is_played_without_those_who_are_out_that_week():
    league = without_starter(game=2)
    assert "QB2" in passer(league, week=3)
    assert "QB2" in passer(league, week=2)  # a bye: as for its next game
    assert all("QB1" in passer(league, week=week) for week in (None, 1, 4))


def test_cards_built_as_of_a_week_use_that_week_unless_told_another():
    league = without_starter(game=2, cards="projection", as_of_week=3)
    assert "QB2" in passer(league)
    assert "QB1" in passer(league, week=4)


def test_a_weeks_game_is_the_one_that_a_season_run_plays():
    run = sim.simulate_season(small_league(), sims=1, seed=5, threads=1)
    game = run.games.query("week == 4").iloc[0]
    teams = (game["away_team"], game["home_team"])
    alone = sim.simulate_games(*teams, league=small_league(), week=4, seed=5, games=1).scores
    assert alone.iloc[0].tolist() == [game["away_score"], game["home_score"], 1]


def test_a_playoff_week_has_no_ties_and_a_later_week_is_refused():
    state = GameState("KC", "20-20", "OT 0:01", spot="KC 10")
    ties = [
        sim.simulate_games("KC", "BUF", state=state, league=LEAGUE, week=week, games=200, seed=1)
        for week in (6, 7)
    ]
    assert [matchup.summary["tie_prob"][0] > 0 for matchup in ties] == [True, False]
    with pytest.raises(InputError, match="the week must be a whole number from 1 to 7"):
        play(state, week=8)


def test_a_hand_played_game_from_a_state_is_saved_and_ends_as_the_coachs_would(tmp_path):
    file, options = tmp_path / "game.json", {"league": LEAGUE, "seed": 1, "state": LATE}
    assert sim.play_by_hand("KC", "BUF", answers=["quit"], save=file, **options) is None
    story = sim.play_by_hand(resume=file, answers=[])
    pd.testing.assert_frame_equal(story.plays, play(LATE).plays)
    assert story.starting_score == (17, 21)
