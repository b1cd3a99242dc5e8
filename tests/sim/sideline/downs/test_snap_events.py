"""Snap events that depend on the kind of down, and fouls after the whistle."""

import pytest

from sim.football.play import PlayType
from sim.football.situation import Phase
from sim.sideline.downs.sequence import play_down
from sim.sideline.terms import Call, Foul
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY = card()


@pytest.fixture
def table():
    return PlainTable().rate("QB", snap_fumble=10)


def test_a_fumbled_snap_is_the_quarterbacks_run(table):
    """SNAP-07"""
    play = table.down(Call.QUICK, card(snap="fumble-snap"), ANY)
    assert (play.kind, play.carrier, play.fumble) == (PlayType.RUN, table.place("QB"), True)


@pytest.mark.parametrize(("snap", "wildcat"), [("fumble-exchange", True), ("hard-count", False)])
def test_a_hand_off_is_at_risk_only_on_its_own_mark_and_never_from_the_wildcat(
    table, snap, wildcat
):
    """SNAP-07"""
    play = table.down(Call.DIVE, card(snap=snap, r20=20), ANY, wildcat=wildcat)
    assert (play.carrier, play.fumble) == (table.place("RB"), False)


@pytest.mark.parametrize(
    ("snap", "r20", "who"), [("offsides", 1, "LT"), ("false-start", 20, "RDE")]
)
def test_only_the_side_that_the_snap_event_names_can_jump(table, snap, r20, who):
    """SNAP-02, SNAP-03"""
    play = table.rate(who, penalty=2).rush(5, snap={"snap": snap, "r20": r20})
    assert (play.foul, play.yards) == (Foul.NONE, 5)


@pytest.mark.parametrize("snap", ["burned-time-out", "post-play"])
def test_a_try_burns_no_time_out_and_has_no_foul_after_it(table, snap):
    """SNAP-08, SNAP-09"""
    table.chart("game_center.post_play_foul", Foul.TAUNTING).situation(phase=Phase.TRY)
    table.rush(5, snap={"snap": snap})
    assert (table.team().timeouts, table.game.post_play_foul) == (3, Foul.NONE)


@pytest.mark.parametrize("snap", ["formation", "post-play"])
def test_a_kick_has_no_check_of_the_formation_and_no_foul_after_it(table, snap):
    """SNAP-06, SNAP-09"""
    table.chart("game_center.post_play_foul", Foul.TAUNTING).situation(spot=20).kick(snap=snap)
    assert (table.score, table.game.post_play_foul) == ((3, 0), Foul.NONE)


@pytest.mark.parametrize(
    ("down", "timeouts", "penalized"), [(2, 1, False), (1, 1, True), (2, 0, True)]
)
def test_a_time_out_is_spent_on_a_delay_before_third_down_if_there_is_one(
    table, down, timeouts, penalized
):
    """SNAP-09"""
    table.chart("game_center.post_play_foul", Foul.DELAY_OF_GAME).situation(down=down)
    table.team().timeouts = timeouts
    table.rush(5, snap={"snap": "post-play"})
    assert table.game.post_play_foul == Foul.DELAY_OF_GAME * penalized
    assert table.team().timeouts == timeouts - (not penalized)


def test_the_defenses_foul_after_the_whistle_is_a_line_of_its_own_before_the_next_snap(table):
    """SNAP-09"""
    table.chart("game_center.post_play_foul", Foul.TAUNTING)
    table.chart("game_center.post_play_unit", DEFENSE).situation(score=(7, 3))
    table.rush(5, snap={"snap": "post-play"})
    table.stack().run(play_down)
    play = table.game.play
    assert (play.kind, play.foul_side) == (PlayType.NO_PLAY, DEFENSE)
    assert list(play.score.array) == [7, 3]
    assert table.next == (OFFENSE, 1, 10, 45)
