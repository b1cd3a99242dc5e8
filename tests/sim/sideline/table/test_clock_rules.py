"""What each play takes off the clock."""

import pytest

from sim.sideline.charts.layout import PlayKind
from sim.sideline.table.clock import Tempo
from sim.sideline.table.listener import Event
from sim.sideline.terms import Action, Call, Direction, Foul, Slot
from tests.sim.sideline.plain_charts import DEFENSE, PlainTable
from tests.sim.sideline.tabletop import card


def seconds_used(play, tempo=Tempo.HUDDLE, **situation):
    table = PlainTable().situation(**situation).answer(tempo=tempo, timeout=0)
    before = table.now.seconds
    play(table)
    return before - table.now.seconds


def run(table):
    table.rush(5)


def sweep_out(table):
    table.down(Call.SWEEP, card(l20=5), card())


def incomplete(table):
    table.throw(l20=18)


@pytest.mark.parametrize(
    ("play", "seconds"),
    [(run, 40), (PlainTable.throw, 40), (PlainTable.sack, 40), (incomplete, 10), (sweep_out, 20)],
)
def test_a_play_takes_40_in_bounds_20_out_of_bounds_and_10_if_incomplete(play, seconds):
    """TIME-01"""
    assert seconds_used(play) == seconds


@pytest.mark.parametrize(
    ("quarter", "left", "seconds"), [(2, 310, 20), (2, 300, 10), (4, 300, 10), (3, 300, 20)]
)
def test_out_of_bounds_takes_10_in_a_halfs_last_five_minutes(quarter, left, seconds):
    """TIME-01"""
    assert seconds_used(sweep_out, quarter=quarter, seconds=left) == seconds


@pytest.mark.parametrize(
    ("call", "l20", "out"),
    [(Call.SWEEP, 5, True), (Call.EDGE, 7, True), (Call.EDGE, 6, False), (Call.SLAM, 5, False)],
)
def test_a_sweep_or_edge_run_goes_out_on_an_odd_level_number(call, l20, out):
    """TIME-02"""
    assert PlainTable().down(call, card(l20=l20), card()).out_of_bounds == out


@pytest.mark.parametrize(
    ("direction", "l20", "out"),
    [(Direction.OUTSIDE, 9, True), (Direction.OUTSIDE, 8, False), (Direction.SEAM, 9, False)],
)
def test_an_outside_completion_goes_out_on_an_odd_throw(direction, l20, out):
    """TIME-02"""
    assert PlainTable().throw(direction=direction, l20=l20).out_of_bounds == out


@pytest.mark.parametrize(("l20", "out"), [(9, True), (8, False)])
def test_a_long_gain_goes_out_on_an_odd_last_l20(l20, out):
    """TIME-02"""
    table = PlainTable().pin(run=Action.JUKE).rate("RB", breakaway=2)
    assert table.rush(5, card(), card(l20=l20), l20=2).out_of_bounds == out


@pytest.mark.parametrize(
    "play",
    [
        lambda table: table.kickoff(card(l20=11, r20=5), card()),
        lambda table: table.down(Call.PUNT, card(l20=12), card()),
        lambda table: table.situation(spot=20).kick(),
        lambda table: table.situation(spot=20).rush(20),
        lambda table: table.intercept(card(), card()),
        lambda table: table.situation(down=4).rush(1),
    ],
)
def test_kicks_scores_and_changes_of_possession_take_10(play):
    """TIME-03"""
    assert seconds_used(play) == 10


@pytest.mark.parametrize(
    ("tempo", "in_bounds", "out"),
    [(Tempo.QUICK_PACE, 30, 20), (Tempo.HURRY_UP, 20, 20), (Tempo.TIMEOUT, 10, 10)],
)
def test_a_quick_pace_takes_30_and_a_hurry_up_20(tempo, in_bounds, out):
    """TIME-03"""
    seconds = [seconds_used(play, tempo) for play in (run, sweep_out, incomplete)]
    assert seconds == [in_bounds, out, 10]


@pytest.mark.parametrize(("left", "seconds"), [(400, 40), (200, 10)])
def test_a_run_called_back_takes_its_time_except_late_in_a_half(left, seconds):
    """TIME-01"""

    def holding(table):
        table.chart("lanes.blocker", Slot.LG).rate("LG", penalty=6).answer(accept_penalty=1)
        assert table.rush(5, card(), l20=6, flag="yes").foul

    assert seconds_used(holding, quarter=2, seconds=left) == seconds


def test_the_defense_may_stop_the_clock():
    table = PlainTable().answer(timeout=1)
    table.rush(5)
    assert (table.now.seconds, table.team(DEFENSE).timeouts) == (790, 2)


@pytest.mark.parametrize(("call", "left"), [(Call.SPIKE, 790), (Call.KNEEL, 780)])
def test_a_spike_and_no_other_call_shares_the_tick_of_the_play_before(call, left):
    table = PlainTable().answer(tempo=Tempo.SPIKE)
    table.rush(5)
    table.down(call)
    assert (table.now.seconds, table.now.down) == (left, 3)


@pytest.mark.parametrize("timeout", [0, 1])
def test_a_delay_of_game_or_the_time_out_that_avoids_it_takes_the_full_40(timeout):
    """TIME-04"""
    table = PlainTable().answer(tempo=Tempo.HURRY_UP, timeout_for_delay=timeout)
    table.chart("game_center.post_play_foul", Foul.DELAY_OF_GAME, PlayKind.NORMAL)
    table.rush(5, snap={"snap": "post-play"})
    assert (table.now.seconds, table.team().timeouts) == (760, 3 - timeout)


def test_inside_two_minutes_the_time_out_that_avoids_a_delay_stops_the_clock():
    """TIME-04"""
    table = PlainTable().answer(tempo=Tempo.HUDDLE, timeout_for_delay=True, timeout=False)
    table.now.quarter, table.now.seconds = 4, 90
    table.chart("game_center.post_play_foul", Foul.DELAY_OF_GAME, PlayKind.NORMAL)
    table.rush(5, snap={"snap": "post-play"})
    assert (table.now.seconds, table.team().timeouts) == (80, 2)


def test_a_play_with_a_burned_time_out_takes_30():
    """TIME-04"""
    assert seconds_used(lambda table: table.rush(5, snap={"snap": "burned-time-out"})) == 30


@pytest.mark.parametrize(
    ("quarter", "before", "after"), [(2, 140, 120), (4, 130, 120), (4, 120, 80), (3, 140, 100)]
)
def test_the_clock_stops_at_two_minutes_in_each_half(quarter, before, after):
    """TIME-04"""
    table = PlainTable().situation(quarter=quarter, seconds=before).answer(tempo=0, timeout=0)
    table.rush(5)
    assert table.now.seconds == after
    assert len(table.events(Event.TWO_MINUTE_WARNING)) == (after == 120)
