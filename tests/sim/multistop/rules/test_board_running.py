"""Tackles, falls, pivots, stoppages and pitches. The line of scrimmage is at x = 40."""

import pytest

from sim.football.play import Result, Score
from sim.football.situation import settle
from sim.multistop.board.geometry import front, gap_to_point
from sim.multistop.board.physics import fall, set_base, vibrate
from sim.multistop.board.state import DEFENSE, NO_ONE, OFFENSE, Event, Role
from sim.multistop.downs.scrimmage import Call, cross_line, play_out, snap
from sim.multistop.rules.carrying import blow_dead, carry, judge_carrier
from sim.multistop.rules.passing import is_eligible, may_pass
from sim.multistop.rules.stoppages import (
    answer,
    open_pivots,
    pitch,
    pivot,
    stop,
    swing,
    switch_base,
)
from tests.sim.multistop.boards import (
    BACK,
    CORNER,
    END,
    FLANKER,
    QB,
    SAFETY,
    TACKLER,
    carrying,
    game_at,
    pose,
    stand,
)


@pytest.fixture
def board():
    return game_at().board


@pytest.mark.parametrize(("facing", "tackled"), [(180, True), (90, True), (270, True), (0, False)])
def test_front_and_sides_tackle_but_the_back_does_not(board, facing, tackled):
    """MS-06"""
    stand(board, BACK, 45)
    stand(board, TACKLER, 48, facing=facing, speed=0.5)
    carrying(board, BACK)
    assert carry(board, 0.6) == (Event.TACKLE if tackled else Event.NONE)
    assert board.down.contacts == 1


def test_a_defender_who_falls_in_the_hit_makes_no_tackle():
    """MS-06"""
    board = game_at(contact_falls=1).board
    stand(board, BACK, 45)
    defender = stand(board, TACKLER, 48, falls=100)
    carrying(board, BACK)
    assert carry(board, 0.5) == Event.NONE
    assert defender.fallen


def test_a_pivot_turns_about_the_front_and_gains_no_ground(board):
    """MS-07"""
    figure = stand(board, BACK, 30, curve=0.01)
    nose, ground = front(figure), gap_to_point(figure, 31, 10)
    open_pivots(board, 1, 0)
    assert pivot(board, BACK, 31, 10)
    assert front(figure) == pytest.approx(nose)
    assert (figure.facing_x, figure.facing_y) == pytest.approx((0, 1))
    assert gap_to_point(figure, 31, 10) >= ground
    assert figure.build.curve == 0.01


def test_a_pivot_moves_nobody_out_of_its_way(board):
    """MS-07"""
    figure, neighbor = stand(board, BACK, 30), stand(board, END, 30, -1.25)
    before = pose(figure), pose(neighbor)
    open_pivots(board, 1, 0)
    assert not pivot(board, BACK, 31, 10)
    assert (pose(figure), pose(neighbor)) == before


def test_only_the_passer_switches_base_and_it_is_a_pivot(board):
    """MS-08, MS-13"""
    passer, back = stand(board, QB, 30), stand(board, BACK, 30, 5)
    stand(board, TACKLER, 50)
    open_pivots(board, 11, 11)
    assert not switch_base(board, BACK) and not switch_base(board, TACKLER)
    assert switch_base(board, QB)
    assert board.down.pivots_used[OFFENSE] == 1
    vibrate(board, 0.25)
    assert (passer.x, back.x) == pytest.approx((30, 31.25))


def test_a_fallen_figure_is_only_an_obstacle(board):
    """MS-09"""
    runner, fallen, end = stand(board, BACK, 45), stand(board, TACKLER, 48), stand(board, END, 20)
    fall(fallen)
    fall(end)
    carrying(board, BACK)
    assert carry(board, 1) == Event.NONE
    assert (runner.x, fallen.x) == pytest.approx((46, 48))
    open_pivots(board, 11, 11)
    assert not pivot(board, TACKLER, 0, 10) and not is_eligible(end)
    assert not runner.engaged


def test_an_engaged_figure_can_neither_pivot_nor_receive(board):
    """MS-10"""
    blocked, free = stand(board, END, 45), stand(board, FLANKER, 45, 10)
    stand(board, TACKLER, 48)
    stand(board, BACK, 43, 10)  # a team-mate's touch does not engage
    vibrate(board, 0.25)
    open_pivots(board, 11, 11)
    assert not pivot(board, END, 45, 20) and not pivot(board, TACKLER, 45, 20)
    assert not is_eligible(blocked) and is_eligible(free)


def test_no_forward_progress_for_a_carrier_who_is_driven_back(board):
    """MS-11"""
    stand(board, BACK, 49, weight=1)
    stand(board, 0, 51, facing=180, weight=4)
    carrying(board, BACK)
    play_out(board, Event.NONE)
    assert 5 <= board.play.yards <= 7  # he had been 10 yards on


def test_out_of_bounds_is_marked_at_the_most_downfield_corner(board):
    """MS-11"""
    stand(board, BACK, 50.2, 25, facing=90, width=3)
    carrying(board, BACK)
    play_out(board, Event.NONE)
    assert board.play.out_of_bounds and board.play.yards == 12


def test_a_fall_is_a_fumble_to_the_nearest_defender_within_ten_yards():
    """MS-12"""
    game = game_at()
    board = game.board
    fall(stand(board, BACK, 50))
    stand(board, TACKLER, 50, 9.9, facing=0, speed=20)
    stand(board, SAFETY, 50, -9.95, facing=0)
    fall(stand(board, CORNER, 53))
    chaser = stand(board, END, 70, 20)
    carrying(board, BACK)
    play_out(board, judge_carrier(board))
    settle(game.now, board.play)
    assert (board.play.yards, board.play.fumble_lost) == (11, True)
    assert board.play.recoverer == board.figures[TACKLER].place
    assert chaser.facing_x < 0 and board.figures[TACKLER].facing_x < 0  # both sides pivoted
    assert (board.play.scored, game.now.score[1]) == (Score.TOUCHDOWN, 6)


def test_a_fall_with_nobody_near_keeps_the_ball(board):
    """MS-12"""
    fall(stand(board, BACK, 50))
    stand(board, TACKLER, 50, 10.1)
    carrying(board, BACK)
    play_out(board, judge_carrier(board))
    assert (board.play.yards, board.play.fumble, board.play.lost) == (11, False, False)


def test_the_snap_is_one_second_then_pivots_then_a_carrier(board):
    """MS-26"""
    set_base(stand(board, QB, 30), True)
    back, rusher = stand(board, BACK, 25, 5), stand(board, TACKLER, 50, -10, role=Role.DE)
    assert board.down.carrier == NO_ONE
    snap(board, Call.RUN, False)
    assert (board.down.time, board.down.stoppages) == (1, 0)
    assert front(back) == pytest.approx((31, 5)) and front(rusher) == pytest.approx((44, -10))
    assert back.pivoted and rusher.pivoted and rusher.facing_y > 0
    assert board.down.carrier == BACK


def test_five_stoppages_and_passes_at_the_first_three(board):
    """MS-27"""
    stand(board, QB, 30)
    carrying(board, QB, behind_line=True)
    assert not may_pass(board)
    assert [(stop(board), may_pass(board)) for _ in range(6)] == (
        [(True, True)] * 3 + [(True, False)] * 2 + [(False, False)]
    )


def test_the_board_is_cut_at_the_line_and_the_offense_loses_the_switch(board):
    """MS-27"""
    runner = stand(board, QB, 37)
    carrying(board, QB, behind_line=True)
    assert carry(board, 2) == Event.CROSSED
    assert 40 < front(runner)[0] < 40.4
    cross_line(board)
    assert not stop(board) and not may_pass(board)


@pytest.mark.parametrize(("used", "allowed"), [(0, 0), (1, 2), (2, 3)])
def test_the_defense_pivots_one_more_unless_the_offense_pivots_none(board, used, allowed):
    """MS-28"""
    for index in (QB, BACK, *range(TACKLER, TACKLER + 4)):
        stand(board, index, 6 * index)
    carrying(board, QB, behind_line=True)
    stop(board)
    assert not pivot(board, TACKLER, 0, 20)
    assert all(pivot(board, index, 60, 20) for index in (QB, BACK)[:used])
    answer(board)
    assert sum(pivot(board, TACKLER + n, 0, 20) for n in range(4)) == allowed
    assert board.down.pivots_used[DEFENSE] == allowed


@pytest.mark.parametrize(
    ("index", "x", "legal"),
    [(BACK, 24.1, True), (BACK, 23.9, False), (BACK, 33, False), (END, 27, False)],
)
def test_a_pitch_goes_to_a_back_within_two_lengths_behind(board, index, x, legal):
    """MS-29"""
    stand(board, QB, 30)
    stand(board, index, x)
    carrying(board, QB, behind_line=True)
    stop(board)
    assert pitch(board, index) == legal
    assert board.down.carrier == (index if legal else QB)
    assert board.down.pivots_used[OFFENSE] == 0


def test_a_figure_that_circles_is_whistled_dead():
    board = game_at(play_seconds=6).board
    stand(board, BACK, 50, curve=1.0)
    carrying(board, BACK)
    assert carry(board, 60) == Event.WHISTLE
    blow_dead(board, Event.WHISTLE)
    assert board.down.time == pytest.approx(6, abs=0.07)
    assert board.play.result == Result.CARRIED and 9 <= board.play.yards <= 12


def test_a_carrier_down_in_his_own_end_zone_concedes_a_safety():
    game = game_at(spot=97)
    stand(game.board, BACK, -3)
    carrying(game.board, BACK, behind_line=True)
    blow_dead(game.board, Event.WHISTLE)
    settle(game.now, game.board.play)
    assert list(game.now.score.array) == [0, 2]


def test_the_heavier_figure_wins_a_push(board):
    heavy, light = stand(board, 0, 39, weight=4), stand(board, TACKLER, 41, weight=2)
    vibrate(board, 1)
    assert heavy.x == pytest.approx(42) and light.x == pytest.approx(44)


def test_a_figure_that_comes_free_may_pivot_at_the_next_stoppage(board):
    """MS-10"""
    stand(board, END, 45)
    defender = stand(board, TACKLER, 47)
    open_pivots(board, 11, 11)
    assert not pivot(board, END, 45, 20)
    defender.x = 55
    open_pivots(board, 11, 11)
    assert pivot(board, END, 45, 20)


def test_a_pivot_with_a_base_in_the_way_turns_half_as_far(board):
    """MS-07"""
    figure = stand(board, BACK, 30)
    stand(board, END, 31.5, -2.5)
    open_pivots(board, 1, 0)
    assert pivot(board, BACK, 31, 10)
    assert (figure.facing_x, figure.facing_y) == pytest.approx((0.5**0.5, 0.5**0.5))


def test_a_pivot_may_not_swing_the_base_nearer_its_target(board):
    """MS-07: turned right round, the tail would stand two yards nearer a point upfield."""
    figure = stand(board, BACK, 30)
    before = pose(figure)
    assert not swing(board, BACK, -1.0, 0.0, 50, 0, True)
    assert swing(board, BACK, 0.0, 1.0, 31, 10, False) and pose(figure) == before


def test_pivots_are_counted_afresh_at_each_stoppage_and_the_offense_goes_first(board):
    """MS-28"""
    passer = stand(board, QB, 30)
    stand(board, TACKLER, 50)
    carrying(board, QB, behind_line=True)
    assert stop(board) and pivot(board, QB, 60, 20)
    answer(board)
    assert not pivot(board, QB, 60, -20)
    assert stop(board) and not passer.pivoted
    answer(board)
    assert not pivot(board, TACKLER, 0, 20)
    assert board.down.handling == 3 * 7  # MS-17: a defense with no pivots takes no time


def test_an_engaged_quarterback_cannot_switch_base(board):
    """MS-08, MS-10"""
    stand(board, QB, 30)
    stand(board, TACKLER, 32, facing=0)
    open_pivots(board, 11, 11)
    assert not switch_base(board, QB)


def test_a_fallen_back_cannot_take_a_pitch(board):
    """MS-09, MS-29"""
    stand(board, QB, 30)
    fall(stand(board, BACK, 27))
    carrying(board, QB, behind_line=True)
    assert stop(board) and not pitch(board, BACK)
