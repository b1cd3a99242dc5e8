"""Downs that the automatic coaches play from figures set by hand. The line is at x = 40."""

import pytest

from sim.football.play import PlayType, Result
from sim.multistop.board.physics import fall, set_base
from sim.multistop.board.state import DEFENSE, OFFENSE, RETURNER, Event, Role
from sim.multistop.downs.kicks import hold_and_punt
from sim.multistop.downs.scrimmage import Call, cross_line, play_out, redirect, run_or_pass, snap
from sim.multistop.rules.stoppages import stop
from tests.sim.multistop.boards import (
    BACK,
    CORNER,
    END,
    FLANKER,
    QB,
    SAFETY,
    TACKLER,
    carrying,
    events,
    frames,
    game_at,
    stand,
)


@pytest.fixture
def board():
    board = game_at().board
    board.filming, board.coach.alertness, board.coach.misjudgment = True, 1, 0
    return board


def test_a_run_goes_snap_carrier_line_whistle(board):
    """MS-26, MS-27"""
    set_base(stand(board, QB, 28), True)
    back = stand(board, BACK, 28, 5, speed=10)
    run_or_pass(board, Call.RUN, False)
    assert events(board) == ["SNAP", "CARRY", "STOPPAGE", "CROSSED", "PIVOTS", "TOUCHDOWN"]
    assert (board.play.kind, board.play.carrier, board.play.yards) == (PlayType.RUN, back.place, 60)


def test_a_pass_is_thrown_at_a_stoppage_and_both_sides_pivot_after_the_catch(board):
    """MS-27, MS-30, MS-31"""
    set_base(stand(board, QB, 28), True)
    stand(board, END, 39, 10, speed=10)
    board.coach.wanted_yards = 0
    run_or_pass(board, Call.PASS, True)
    assert events(board) == [
        "SNAP", "CARRY", "STOPPAGE", "THROW", "PIVOTS", "CATCH", "PIVOTS", "TOUCHDOWN",
    ]  # fmt: skip
    assert (board.play.result, board.play.yards) == (Result.COMPLETE, 60)


def test_a_passer_with_nobody_to_throw_to_runs_after_three_stoppages(board):
    """MS-08, MS-27, MS-29: he cannot throw it away."""
    set_base(stand(board, QB, 28, speed=10), True)
    run_or_pass(board, Call.PASS, True)
    assert [frame.detail for frame in frames(board, Event.STOPPAGE)] == [1, 2, 3, 4, 5]
    assert [frame.marks[QB] & 2 for frame in frames(board, Event.PIVOTS)] == [2, 2, 2, 0, 0]
    assert (board.play.kind, board.play.yards) == (PlayType.RUN, 60)


def test_a_passer_who_does_not_see_the_rush_is_sacked(board):
    """MS-06"""
    set_base(stand(board, QB, 32), True)
    rusher = stand(board, TACKLER, 42, role=Role.DE)
    board.coach.alertness = 0
    run_or_pass(board, Call.PASS, True)
    assert (board.play.result, board.play.yards) == (Result.SACKED, -7)
    assert (board.play.tackler, board.down.stoppages) == (rusher.place, 0)


def test_a_passer_who_sees_the_rush_stops_the_board_and_takes_a_running_base(board):
    """MS-08, MS-28"""
    set_base(stand(board, QB, 30), True)
    stand(board, TACKLER, 42, role=Role.DE)
    run_or_pass(board, Call.PASS, True)
    assert events(board)[:4] == ["SNAP", "CARRY", "STOPPAGE", "PIVOTS"]
    pivots = frames(board, Event.PIVOTS)[0]
    assert pivots.time < 2 and pivots.marks[QB] == 8  # pivoted, and no longer stationary


@pytest.mark.parametrize("call", [Call.RUN, Call.PASS])
def test_a_fallen_quarterback_is_not_named_as_the_carrier(board, call):
    """MS-09, MS-26"""
    fall(stand(board, QB, 33))
    stand(board, BACK, 20, 5, speed=1)
    snap(board, call, False)
    assert board.down.carrier == BACK


def test_the_carrier_is_the_quarterback_or_a_standing_back(board):
    """MS-09, MS-26"""
    stand(board, QB, 20)
    fall(stand(board, BACK, 35, 5))
    stand(board, END, 39, 20, speed=10)
    stand(board, TACKLER, 36)
    snap(board, Call.RUN, False)
    assert board.down.carrier == QB


def test_a_cornered_carrier_pitches_to_a_faster_back_who_trails_him(board):
    """MS-29"""
    stand(board, QB, 33, speed=2)
    stand(board, BACK, 30, 4, speed=10)
    stand(board, TACKLER, 37, -1)
    carrying(board, QB, behind_line=True)
    stop(board)
    redirect(board)
    assert board.down.carrier == BACK and events(board) == ["STOPPAGE", "PITCH", "PIVOTS"]


@pytest.mark.parametrize(
    ("allowed", "stoppages", "pivots"), [(True, 4, [1, 2]), (True, 5, [0, 0]), (False, 0, [0, 0])]
)
def test_the_cut_at_the_line_is_a_stoppage_if_one_is_left(board, allowed, stoppages, pivots):
    """MS-27, MS-28"""
    stand(board, BACK, 39.5, facing=60)
    for index in (TACKLER, SAFETY, CORNER):
        stand(board, index, 60, 8 * (index - SAFETY), facing=0)
    carrying(board, BACK, behind_line=True)
    board.setting.pivots_at_the_line, board.down.stoppages = allowed, stoppages
    cross_line(board)
    assert [board.down.pivots_used[side] for side in (OFFENSE, DEFENSE)] == pivots
    assert ("PIVOTS" in events(board)) == any(pivots) and not board.down.behind_line


def test_the_coach_ends_the_play_when_his_carrier_is_stuck_behind_a_fallen_figure(board):
    """MS-09, MS-11: after the time that it takes to run ten yards."""
    stand(board, BACK, 50)
    fall(stand(board, TACKLER, 52))
    carrying(board, BACK)
    play_out(board, Event.NONE)
    assert (board.play.yards, board.down.time) == (11, 2.25)


def punt_team(board, gunner_speed=5):
    set_base(stand(board, QB, 25, role=Role.P), True)
    stand(board, END, 39, speed=gunner_speed).gunner = True
    stand(board, RETURNER, 500, speed=9).on_board = False


@pytest.mark.parametrize(("gunner_speed", "seconds"), [(2, 7), (9, 5)])
def test_an_unhurried_punter_waits_seven_seconds_or_until_he_can_reach_the_five(
    board, gunner_speed, seconds
):
    """MS-32, MS-33"""
    punt_team(board, gunner_speed)
    hold_and_punt(board)
    (kick,) = frames(board, Event.PUNT)
    assert seconds <= kick.time <= seconds + board.coach.glance
    assert board.play.kicker == QB + 1
    assert board.play.flight == pytest.approx(gunner_speed * kick.time + 10, abs=0.5)


def test_a_punter_who_does_not_see_the_rush_is_tackled_with_the_ball(board):
    """MS-32: punts are not automatic."""
    punt_team(board)
    stand(board, TACKLER, 42, 5, role=Role.DE, speed=8)
    board.coach.alertness = 0
    hold_and_punt(board)
    assert (board.play.kind, board.play.yards, board.play.lost) == (PlayType.RUN, -14, False)


def test_a_fake_punt_is_never_thrown_to_a_gunner(board):
    """MS-33"""
    punt_team(board, gunner_speed=10)
    slow = stand(board, FLANKER, 39, -15, speed=7)
    board.coach.wanted_yards = 0
    run_or_pass(board, Call.PASS, False)
    assert (board.play.result, board.play.carrier) == (Result.COMPLETE, slow.place)


def test_a_called_run_is_not_thrown_and_a_quarterback_stopped_on_it_is_not_sacked(board):
    """MS-26"""
    stand(board, QB, 25)
    stand(board, END, 39, 15, speed=10)
    stand(board, TACKLER, 37, role=Role.DE, speed=6, width=3)
    board.coach.alertness = board.coach.wanted_yards = 0
    run_or_pass(board, Call.RUN, False)
    assert "THROW" not in events(board) and board.play.yards < 0
    assert (board.play.kind, board.play.result) == (PlayType.RUN, Result.CARRIED)


def test_an_engaged_back_is_not_named_as_the_carrier(board):
    """MS-10, MS-26"""
    stand(board, QB, 20, speed=1)
    stand(board, BACK, 35, 10)
    stand(board, TACKLER, 37, 10)
    snap(board, Call.RUN, False)
    assert board.down.carrier == QB


def test_gunners_are_turned_toward_the_middle_at_the_snap(board):
    """MS-26, MS-33"""
    stand(board, QB, 25, role=Role.P)
    gunner = stand(board, END, 39, 22)
    gunner.gunner = True
    snap(board, Call.PUNT, False)
    assert gunner.pivoted and gunner.facing_y < 0 < gunner.facing_x
