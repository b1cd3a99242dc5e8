"""The toss, kneeling, spiking, time-outs, and the try after time has run out."""

import pytest

from sim.football.era import Overtime
from sim.football.play import PlayType, Result, Score
from sim.football.situation import Phase
from sim.sideline.downs.periods import end_period, settle_by_toss, start_game
from sim.sideline.table.clock import Tempo
from sim.sideline.table.listener import Event, Question
from sim.sideline.terms import Action, Call, Foul, Post
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY = card()


@pytest.fixture
def table():
    return PlainTable()


@pytest.mark.parametrize("defers", [0, 1000])
def test_the_winner_of_the_toss_receives_in_the_first_half_or_defers(table, defers):
    table.chart("coach.defers", defers).era(timeouts=2).run(start_game)
    (winner,) = table.events(Event.TOSS)
    kicks_first = winner if defers else 1 - winner
    assert (table.now.phase, table.now.offense) == (Phase.KICKOFF, kicks_first)
    assert table.team().timeouts == 2
    table.now.quarter = 2
    table.run(end_period)
    assert table.now.offense == 1 - kicks_first


def test_nobody_defers_in_overtime(table):
    table.chart("coach.defers", 1000).situation(quarter=4, seconds=0).run(end_period)
    assert [1 - table.now.offense] == table.events(Event.TOSS)


def test_a_foul_after_a_halfs_last_play_is_not_carried_over(table):
    table.game.kickoff_shift, table.game.post_play_foul = 15, Foul.TAUNTING
    table.situation(quarter=2, seconds=0).run(end_period)
    assert (table.game.kickoff_shift, table.game.post_play_foul) == (0, Foul.NONE)


@pytest.mark.parametrize(
    ("playoff", "form"), [(False, Overtime.FIELD_GOAL_ANSWERED), (True, Overtime.BOTH_POSSESS)]
)
def test_the_playoffs_have_their_own_form_of_overtime(table, playoff, form):
    table.game.playoff = playoff
    table.situation(quarter=4, seconds=0).run(end_period)
    assert table.game.extra.format == form


def test_a_playoff_game_that_is_not_level_ends_in_regulation(table):
    table.game.playoff = True
    table.situation(quarter=4, seconds=10, score=(3, 0)).rush(5)
    assert table.game.over


def test_a_playoff_team_that_is_still_to_answer_keeps_the_ball_into_the_third_period(table):
    table.game.playoff = True
    table.situation(quarter=6, seconds=0, score=(0, 3)).run(end_period)
    assert table.now.quarter == 7 and table.next == (OFFENSE, 1, 10, 65)


@pytest.mark.parametrize(("score", "points"), [((0, 3), 3), ((0, 0), 1)])
def test_a_coin_settles_an_endless_game_only_if_it_is_level(table, score, points):
    table.situation(quarter=17, score=score).run(settle_by_toss)
    assert table.game.over and sum(table.score) == points and table.game.play.quarter == 17


@pytest.mark.parametrize(
    ("quarter", "behind", "tries"),
    [(4, 9, False), (4, 8, True), (4, 6, True), (4, 5, False), (2, 20, True), (3, 20, True)],
)
def test_a_try_follows_the_games_last_play_only_if_it_could_change_who_wins(
    table, quarter, behind, tries
):
    table.situation(spot=3, quarter=quarter, seconds=10, score=(0, behind)).rush(5)
    assert (table.game.over, table.now.quarter) == (not tries, quarter)


@pytest.mark.parametrize(("era_has_two", "score"), [(1, Score.TWO_POINTS), (0, Score.EXTRA_POINT)])
def test_a_try_is_one_down_and_a_run_is_worth_two_only_in_its_era(table, era_has_two, score):
    play = table.era(two_point_try=era_has_two).situation(phase=Phase.TRY).rush(2)
    assert (play.scored, table.score) == (score, (1 + era_has_two, 0))


def test_an_interception_in_the_end_zone_is_no_conversion(table):
    table.situation(phase=Phase.TRY).intercept(ANY)
    assert table.score == (0, 0)


@pytest.mark.parametrize(("spot", "after"), [(65, 66), (98, 99), (99, 99)])
def test_a_kneel_loses_a_yard_but_never_concedes_a_safety(table, spot, after):
    play = table.situation(spot=spot).down(Call.KNEEL)
    assert (play.kind, play.result) == (PlayType.QB_KNEEL, Result.CARRIED)
    assert (play.carrier, table.now.down, table.now.spot) == (table.place("QB"), 2, after)


def test_a_spike_shares_the_tick_of_the_play_that_it_follows_and_costs_a_down(table):
    """TIME-01"""
    table.answer(tempo=Tempo.SPIKE).rush(5)
    play = table.down(Call.SPIKE)
    assert (play.kind, play.result) == (PlayType.QB_SPIKE, Result.INCOMPLETE)
    assert (play.passer, table.now.down, table.now.seconds) == (table.place("QB"), 3, 790)
    table.down(Call.SPIKE)
    assert table.now.seconds == 780


def test_the_offense_pays_for_its_time_out(table):
    """TIME-01"""
    table.answer(tempo=Tempo.TIMEOUT, timeout=0).rush(5)
    assert (table.team().timeouts, table.now.seconds) == (2, 790)


@pytest.mark.parametrize(("timeouts", "seconds"), [(1, 790), (0, 760)])
def test_the_defense_stops_the_clock_only_with_a_time_out_left(table, timeouts, seconds):
    """TIME-01"""
    table.answer(timeout=1, tempo=Tempo.HUDDLE).team(DEFENSE).timeouts = timeouts
    table.rush(5)
    assert (table.team(DEFENSE).timeouts, table.now.seconds) == (0, seconds)


def test_nobody_is_asked_for_a_time_out_when_the_clock_has_stopped(table):
    """TIME-01"""
    table.throw(l20=18)
    assert (Question.TIMEOUT, DEFENSE) not in table.asked and table.now.seconds == 790


def test_a_delay_of_game_takes_its_forty_seconds_once(table):
    """TIME-04"""
    table.chart("game_center.post_play_foul", Foul.DELAY_OF_GAME).answer(timeout_for_delay=0)
    table.down(Call.QUICK, card(snap="post-play"), ANY, ANY, card(l20=18))
    table.throw(l20=18)
    assert table.now.seconds == 800 - 40 - 10


@pytest.mark.parametrize(("spot", "draws", "yards"), [(8, (), 8), (9, (ANY, ANY), 9)])
def test_a_run_that_has_scored_needs_no_long_gain(table, spot, draws, yards):
    """LONG-01"""
    assert table.situation(spot=spot).rate("RB", breakaway=1).rush(5, *draws, l20=1).yards == yards


@pytest.mark.parametrize(("spot", "draws"), [(5, ()), (6, (ANY,))])
def test_a_runner_cannot_fumble_once_he_has_scored(table, spot, draws):
    """TURN-01"""
    assert table.situation(spot=spot).fumble(*draws).fumble == bool(draws)


def test_a_runner_who_fumbles_does_not_break_away(table):
    """LONG-01, TURN-01"""
    play = table.rate("RB", breakaway=1).rush(5, ANY, snap={"fumble": "yes"}, l20=1, r10=1)
    assert (play.yards, play.fumble) == (8, True)


@pytest.mark.parametrize(("plus", "draws"), [(1, (ANY,)), (0, ())])
def test_a_move_is_challenged_only_if_it_gained_something(table, plus, draws):
    """REPLAY-04"""
    table.era(replay=True).pin(run=Action.JUKE).team(DEFENSE).challenges = 1
    assert table.rush(5, *draws, l20=10, r_plus=plus).yards == 5


@pytest.mark.parametrize(("playoff", "seconds"), [(False, 120), (True, 100)])
def test_only_an_overtime_that_ends_the_game_has_a_two_minute_warning(table, playoff, seconds):
    """TIME-04"""
    table.game.playoff = playoff
    table.answer(tempo=Tempo.HUDDLE, timeout=0).situation(quarter=5, seconds=140).rush(5)
    assert table.now.seconds == seconds


@pytest.mark.parametrize("seconds", [800, 200])
def test_an_incomplete_pass_that_a_foul_wipes_out_still_takes_one_tick(table, seconds):
    """TIME-01"""
    table.answer(accept_penalty=1).rate("LG", pass_penalty=2).situation(quarter=2, seconds=seconds)
    table.down(Call.QUICK, ANY, card(l20=2, flag="yes"), ANY, card(l20=18), ANY)
    assert table.now.seconds == seconds - 10


def test_a_foul_added_to_a_run_stops_the_clock_in_the_last_five_minutes(table):
    """TIME-01"""
    table.answer(accept_penalty=1).fouls(tackle_defense=Foul.FACE_MASK).pin(run=Action.TACKLE)
    table.chart("lanes.defender", Post.MLB).rate("MLB", penalty=2)
    play = table.situation(quarter=2, seconds=200).rush(5, ANY, l20=20, flag="yes")
    assert (play.yards, table.now.seconds) == (5, 190)
