"""The automatic coach with his shipped chart, in the spots where football has one right answer."""

import pytest

from sim.football.era import Onside, Overtime
from sim.football.play import PlayType
from sim.football.situation import Phase
from sim.football.streams import open_stream
from sim.sideline.charts.files import load_charts
from sim.sideline.coach.calls import call_down
from sim.sideline.downs.sequence import play_down
from sim.sideline.table.listener import Event, listening
from sim.sideline.terms import Action, Call, Foul, KickDefense, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

WHIMS = 15  # each decision is tried with this many of the coach's own rolls


def coached(timeouts=(3, 3), **situation):
    table = PlainTable().situation(**situation).rate("K", length_50=19, accuracy_50=15)
    for section in ("brings_out", "lets_bounce", "challenge_yards"):
        table.chart(f"coach.{section}", load_charts().array["coach"][section][0])
    table.team(OFFENSE).timeouts, table.team(DEFENSE).timeouts = timeouts
    return table


def kind_of(call):
    if call < Call.KNEEL:
        return {Call.HAIL_MARY: "hail-mary", Call.LATERALS: "laterals"}.get(call, "play")
    if Call.PUNT <= call <= Call.FAKE_KICK_PASS:
        return "punt" if call < Call.PLACE_KICK else "kick"
    return Call(call).name.lower()


def calls(table):
    """What he calls, by kind; a fake counts as the kick that he lined up for."""
    kinds = []
    for whim in range(WHIMS):
        open_stream(table.game.coach, whim)
        call_down(table.stack().game)
        kinds.append(kind_of(table.game.calls.play))
    return kinds


def usual_call(table):
    kinds = calls(table)
    return max(kinds, key=kinds.count)


def late(seconds, margin, **situation):
    score = (20 + margin, 20)
    return coached(**{"quarter": 4} | situation, seconds=seconds, score=score)


def play_out(table):
    """Let the coaches finish the period. Every card is plain: nobody is stopped or misses."""
    plays, quarter = [], table.now.quarter
    while table.now.quarter == quarter and not table.game.over:
        with listening(table.stack()):
            play_down(table.game)
        plays.append(table.game.play.kind)
    return plays


@pytest.mark.parametrize(
    ("to_go", "spot", "call"),
    [(8, 75, "punt"), (12, 48, "punt"), (9, 20, "kick"), (1, 40, "play"), (1, 1, "play")],
)
def test_ordinary_fourth_downs(to_go, spot, call):
    assert usual_call(coached(down=4, to_go=to_go, spot=spot)) == call


def test_a_bolder_coach_goes_for_it_more_often():
    def tries(boldness):
        tables = (coached(down=4, to_go=to_go, spot=45) for to_go in range(1, 8))
        return sum(calls(table.club(aggressiveness=boldness)).count("play") for table in tables)

    assert tries(-1) < tries(0) < tries(1)


def test_a_coach_told_to_always_go_does():
    assert set(calls(coached(down=4, to_go=6, spot=80).club(always_go=6))) == {"play"}


def test_his_kickers_leg_decides_between_a_long_field_goal_and_a_punt():
    table = coached(down=4, to_go=14, spot=36)
    assert usual_call(table.rate("K", length_50=20, accuracy_50=18)) == "kick"
    assert usual_call(table.rate("K", length_50=5)) == "punt"


@pytest.mark.parametrize("to_go", [1, 10, 20])
def test_down_4_with_a_minute_left_he_neither_kicks_nor_punts(to_go):
    assert set(calls(late(60, -4, down=4, to_go=to_go, spot=20))) == {"play"}


def test_down_3_with_a_minute_left_he_kicks_if_he_can_and_never_punts():
    assert set(calls(late(60, -3, down=4, spot=20))) == {"kick"}
    assert set(calls(late(60, -3, down=4, spot=80))) == {"play"}


@pytest.mark.parametrize(
    ("margin", "call"),
    [(-2, "play"), (1, "play"), (5, "play"), (-1, "kick"), (0, "kick"), (6, "kick")],
)
def test_late_tries_go_by_the_score(margin, call):
    assert set(calls(late(200, margin, phase=Phase.TRY))) == {call}


def test_he_kicks_early_tries_and_all_of_them_before_the_two_point_era():
    assert usual_call(coached(phase=Phase.TRY, score=(6, 8))) == "kick"
    assert set(calls(late(200, -2, phase=Phase.TRY).era(two_point_try=False))) == {"kick"}


def test_leading_with_1_20_left_and_no_time_outs_against_him_he_kneels_it_out():
    table = late(80, 3, timeouts=(3, 0))
    assert set(play_out(table)) == {PlayType.QB_KNEEL} and table.game.over


def test_he_does_not_kneel_while_the_defense_can_get_the_ball_back():
    assert "kneel" not in calls(late(110, 3, timeouts=(3, 3)))


@pytest.mark.parametrize("seconds", [20, 30, 40])
def test_down_2_in_range_with_the_clock_running_he_gets_his_kick_away(seconds):
    table = late(seconds + 10, -2, spot=25, timeouts=(0, 0))
    table.rush(3)
    assert table.now.down == 2
    assert PlayType.FIELD_GOAL in play_out(table) and table.score == (21, 20)


def test_needing_a_touchdown_he_stops_the_clock_by_time_out_or_else_by_spike():
    table = late(40, -6, spot=40, timeouts=(1, 0))
    table.rush(12)
    assert (table.now.seconds, table.team().timeouts) == (30, 0)
    table.rush(12)
    assert table.now.seconds == 20 and set(calls(table)) == {"spike"}


def test_he_never_spikes_on_fourth_down():
    table = late(40, -6, down=3, spot=40, timeouts=(0, 0))
    table.rush(2)
    assert "spike" not in calls(table)


@pytest.mark.parametrize(("seconds", "margin", "used"), [(110, 3, 1), (110, -6, 0), (700, 3, 0)])
def test_a_trailing_defense_spends_its_time_outs_late(seconds, margin, used):
    table = late(seconds, margin)
    table.rush(2)
    assert table.team(DEFENSE).timeouts == 3 - used


@pytest.mark.parametrize(("margin", "seconds"), [(17, 40), (-17, 20)])
def test_a_big_lead_slows_him_and_a_big_deficit_hurries_him(margin, seconds):
    table = late(280, margin, timeouts=(0, 0))
    table.rush(2)
    assert table.now.seconds == 280 - seconds


@pytest.mark.parametrize(
    ("margin", "spot", "call"),
    [(-2, 25, "kick"), (0, 25, "kick"), (-5, 45, "hail-mary"), (-5, 75, "laterals")],
)
def test_the_last_play_of_a_close_game(margin, spot, call):
    """TRICK-07: no Hail Mary from behind his own 45."""
    assert set(calls(late(10, margin, spot=spot))) == {call}


def test_he_takes_three_points_on_the_last_play_of_the_first_half():
    assert set(calls(late(10, -14, quarter=2, spot=25))) == {"kick"}


@pytest.mark.parametrize(
    ("seconds", "margin", "call"), [(50, -5, "onside"), (50, 5, "kickoff"), (700, -5, "kickoff")]
)
def test_he_kicks_onside_when_he_needs_the_ball_back(seconds, margin, call):
    table = late(seconds, margin, phase=Phase.KICKOFF)
    assert usual_call(table) == call
    assert call != "onside" or table.game.calls.kick_defense == KickDefense.EXPECT_TRICK


@pytest.mark.parametrize(
    ("rule", "quarter", "margin", "allowed"),
    [
        (Onside.ANY_TIME, 1, 0, True),
        (Onside.TRAILING, 1, 0, False),
        (Onside.TRAILING, 1, -1, True),
        (Onside.TRAILING_FOURTH_QUARTER, 3, -1, False),
        (Onside.TRAILING_FOURTH_QUARTER, 4, -1, True),
    ],
)
def test_he_kicks_onside_only_when_the_era_allows(rule, quarter, margin, allowed):
    table = late(800, margin, quarter=quarter, phase=Phase.KICKOFF).era(onside_kicks=rule)
    assert ("onside" in calls(table.chart("coach.kickoff", Call.ONSIDE))) == allowed


def test_he_ices_a_kicker_only_with_the_game_on_the_line():
    """FG-08"""
    for seconds, iced in ((10, True), (600, False)):
        table = late(seconds, -2, down=4, spot=25).chart("coach.ices", 1000)
        assert (calls(table)[-1], table.game.calls.iced) == ("kick", iced)


def test_in_overtime_he_kicks_to_win_and_never_punts_when_behind():
    winning, behind = late(400, 0, quarter=5, spot=10), late(400, -3, quarter=5, down=4, spot=80)
    winning.game.extra.format = Overtime.SUDDEN_DEATH
    assert (set(calls(winning)), set(calls(behind))) == ({"kick"}, {"play"})


@pytest.mark.parametrize(
    ("down", "yards", "accepted"), [(1, 15, True), (4, 1, False), (1, -9, False)]
)
def test_he_takes_a_holding_call_unless_the_play_was_better(down, yards, accepted):
    table = coached(down=down).fouls(run_block_offense=Foul.OFFENSIVE_HOLDING)
    table.chart("lanes.blocker", Slot.LG).rate("LG", penalty=6)
    assert (table.rush(yards, card(), l20=6, flag="yes").foul != 0) == accepted


@pytest.mark.parametrize(
    ("spot", "yards", "accepted"), [(65, 2, True), (65, 25, False), (20, 20, False)]
)
def test_he_takes_five_yards_for_offside_unless_he_gained_more(spot, yards, accepted):
    table = coached(spot=spot).pin(run=Action.PURSUE).fouls(run_defense=Foul.OFFSIDE)
    table.chart("lanes.defender", Post.MLB).rate("MLB", penalty=2)
    assert (table.rush(yards, card(), l20=20, flag="yes").foul != 0) == accepted


@pytest.mark.parametrize(("yards", "challenged"), [(2, False), (30, True)])
def test_he_challenges_a_catch_when_enough_is_at_stake(yards, challenged):
    table = coached().era(replay=True).rate("LWR", big_catch=5)
    table.throw(*[card()] * challenged, l20=17, r10=3, quick=(1, yards))
    assert bool(table.events(Event.CHALLENGE)) == challenged
