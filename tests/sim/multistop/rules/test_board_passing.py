"""Passes. The line is at x = 40, the passer stands at 30, and the sticks are 6, 9 and 12 yards."""

import pytest

from sim.football.play import PlayType, Result
from sim.multistop.board.physics import set_base
from sim.multistop.board.state import DEFENSE, NO_ONE, Event, Foul
from sim.multistop.coaches.steering import go_for_ball
from sim.multistop.downs.scrimmage import finish_pass, take_off
from sim.multistop.downs.sequence import enforce_interference
from sim.multistop.rules.passing import race_to_ball, throw
from sim.multistop.rules.stoppages import stop
from tests.sim.multistop.boards import END, FLANKER, QB, SAFETY, TACKLER, carrying, game_at, stand


@pytest.fixture
def game():
    game = game_at()
    set_base(stand(game.board, QB, 30), True)
    carrying(game.board, QB, behind_line=True)
    return game


def throw_upfield(board, x=44, **build):
    """To a receiver on the red stick, so that the ball lies at 51."""
    receiver = stand(board, END, x, **build)
    assert stop(board) and throw(board, END, 1.0, 0.0)
    return receiver


@pytest.mark.parametrize(("x", "stick"), [(48, 6), (48.5, 9), (60, 9), (60.5, 12)])
def test_the_distance_between_helmets_picks_the_stick(game, x, stick):
    """MS-30"""
    throw_upfield(game.board, x)
    assert (game.board.down.ball_x, game.board.down.ball_y) == (x + 1 + stick, 0)


def test_a_receiver_behind_the_passer_needs_the_ball_in_front(game):
    """MS-30; and as a pass needs a receiver, the ball cannot be thrown away (MS-29)."""
    board = game.board
    stand(board, END, 25, 5)
    stop(board)
    assert not throw(board, END, 0.0, 1.0)
    assert not throw(board, FLANKER, 1.0, 0.0) and not throw(board, QB, 1.0, 0.0)
    assert throw(board, END, 1.0, 0.0)


def test_every_unengaged_defender_may_turn_to_the_ball(game):
    """MS-30"""
    board = game.board
    defenders = [stand(board, TACKLER + n, 70, 5 * n - 12) for n in range(6)]
    stand(board, 0, 68, -12)  # blocks the first
    throw_upfield(board)
    go_for_ball(board, DEFENSE)
    assert [defender.pivoted for defender in defenders] == [False] + [True] * 5


def test_the_first_to_touch_catches_and_both_sides_pivot(game):
    """MS-31"""
    board = game.board
    safety = stand(board, SAFETY, 70, 10, facing=0)
    receiver = throw_upfield(board)
    assert race_to_ball(board) == Event.CATCH
    assert take_off(board) == Event.NONE
    assert (board.down.carrier, board.play.result) == (END, Result.COMPLETE)
    assert receiver.pivoted and safety.pivoted


def test_a_defender_who_gets_there_first_intercepts(game):
    """MS-31"""
    board = game.board
    stand(board, SAFETY, 51, 4, facing=0)
    throw_upfield(board)
    finish_pass(board)
    assert (board.play.result, board.play.lost) == (Result.INTERCEPTED, True)
    assert board.play.returner == board.figures[SAFETY].place


def test_an_overrun_ball_is_dead_and_cannot_be_intercepted(game):
    """MS-31"""
    board = game.board
    stand(board, SAFETY, 51, -11.5, facing=90)  # would arrive a moment later
    receiver = throw_upfield(board, curve=0.08)
    assert race_to_ball(board) == Event.OVERRUN
    assert board.play.result == Result.INCOMPLETE and 53 < receiver.x + 1 < 53.7


def test_a_lineman_who_touches_the_ball_makes_it_incomplete(game):
    """MS-16"""
    board = game.board
    stand(board, 1, 51, -4, facing=90)
    throw_upfield(board)
    assert race_to_ball(board) == Event.INELIGIBLE
    assert board.play.result == Result.INCOMPLETE and not enforce_interference(game)


def test_a_gunner_cannot_be_thrown_to(game):
    """MS-33"""
    stand(game.board, END, 44).gunner = True
    stop(game.board)
    assert not throw(game.board, END, 1.0, 0.0)


def test_interference_by_the_defense_puts_the_ball_at_its_spot(game):
    """MS-15"""
    board = game.board
    stand(board, TACKLER, 45, 2.5, facing=270, weight=4, speed=10)
    throw_upfield(board)
    race_to_ball(board)
    assert enforce_interference(game)
    assert (board.play.kind, board.play.foul) == (PlayType.NO_PLAY, Foul.PASS_INTERFERENCE)
    assert (game.now.offense, game.now.spot, game.now.down) == (0, 49, 1)


def test_interference_by_the_offense_costs_fifteen_yards_and_the_down(game):
    """MS-15"""
    board = game.board
    stand(board, SAFETY, 58, facing=180)
    stand(board, FLANKER, 57, 2.5, facing=270, weight=4, speed=10)
    throw_upfield(board)
    race_to_ball(board)
    assert enforce_interference(game)
    assert (game.now.spot, game.now.down, game.now.to_go) == (75, 2, 25)


def test_contact_within_a_base_length_of_the_ball_is_no_foul(game):
    """MS-15"""
    board = game.board
    stand(board, TACKLER, 48.5, 10.5, facing=270, weight=4, speed=10)
    throw_upfield(board)
    assert race_to_ball(board) != Event.CATCH
    assert board.down.touched[END, 0] > 0 and board.down.offender == NO_ONE


def test_a_receiver_who_makes_the_catch_anyway_declines_the_foul(game):
    """MS-15"""
    board = game.board
    stand(board, TACKLER, 45.5, 2.5, facing=270, weight=4)
    throw_upfield(board)
    assert race_to_ball(board) == Event.CATCH
    assert board.down.offender == TACKLER and not enforce_interference(game)
