"""Where the ball is marked and who is credited. The line of scrimmage is at x = 40."""

import pytest

from sim.football.play import PlayType, Result
from sim.football.situation import settle
from sim.multistop.board.physics import fall
from sim.multistop.board.state import Event
from sim.multistop.downs.scrimmage import play_out, take_off
from sim.multistop.rules.carrying import blow_dead, carry, judge_carrier, lose_fumble, take_ball
from tests.sim.multistop.boards import (
    BACK,
    END,
    QB,
    SAFETY,
    TACKLER,
    carrying,
    game_at,
    next_up,
    stand,
)


@pytest.fixture
def game():
    return game_at()


@pytest.mark.parametrize(
    ("nose", "spot"), [(50.4, 50), (50.6, 49), (99.9, 1), (100, 0), (0.1, 99), (0, 100)]
)
def test_the_ball_is_spotted_at_the_nearest_yard_but_never_rounded_over_a_goal_line(
    game, nose, spot
):
    """MS-11"""
    stand(game.board, BACK, nose - 1)
    carrying(game.board, BACK)
    blow_dead(game.board, Event.WHISTLE)
    assert (game.board.play.end, game.board.play.out_of_bounds) == (spot, False)


@pytest.mark.parametrize(
    ("index", "x", "event"),
    [
        (BACK, 99, Event.TOUCHDOWN),
        (BACK, 98.9, Event.NONE),
        (SAFETY, 1, Event.TOUCHDOWN),
        (SAFETY, 1.1, Event.NONE),
    ],
)
def test_either_side_scores_as_the_front_of_the_base_reaches_the_goal_line(game, index, x, event):
    stand(game.board, index, x)
    carrying(game.board, index)
    assert judge_carrier(game.board) == event


def test_a_tackle_is_credited_to_the_defender_who_touches_the_carrier(game):
    """MS-06"""
    board = game.board
    runner, tackler = stand(board, BACK, 45), stand(board, SAFETY, 52)
    stand(board, 0, 45, 10)
    stand(board, TACKLER, 48, 10)  # blocked before the tackle
    carrying(board, BACK)
    play_out(board, Event.NONE)
    play = board.play
    assert (play.kind, play.result, play.yards) == (PlayType.RUN, Result.CARRIED, 8)
    assert (play.carrier, play.tackler) == (runner.place, tackler.place)


@pytest.mark.parametrize(("facing", "tackled"), [(270, True), (90, False)])
def test_from_the_flank_too_the_back_of_the_base_does_not_tackle(game, facing, tackled):
    """MS-06"""
    stand(game.board, BACK, 50, facing=90)
    stand(game.board, TACKLER, 50, 3, facing=facing, speed=0.5)
    carrying(game.board, BACK)
    assert carry(game.board, 0.5) == (Event.TACKLE if tackled else Event.NONE)


@pytest.mark.parametrize(("facing", "tackled"), [(0, True), (180, False)])
def test_the_offense_tackles_a_defender_who_has_the_ball_by_the_same_rule(game, facing, tackled):
    """MS-06"""
    board = game.board
    stand(board, SAFETY, 60)
    stand(board, END, 56, facing=facing, speed=0.5)
    stand(board, 0, 45, 10)
    stand(board, TACKLER, 47.5, 10)  # another pair, who meet first
    take_ball(board, SAFETY)
    assert carry(board, 0.6) == (Event.TACKLE if tackled else Event.NONE)
    assert (board.down.tackler == END) == tackled


@pytest.mark.parametrize(
    ("called", "index", "x", "result", "yards"),
    [
        (PlayType.PASS, QB, 32, Result.SACKED, -7),
        (PlayType.PASS, QB, 39, Result.SACKED, 0),
        (PlayType.PASS, QB, 42, Result.CARRIED, 3),
        (PlayType.PASS, BACK, 32, Result.CARRIED, -7),
        (PlayType.RUN, QB, 32, Result.CARRIED, -7),
    ],
)
def test_only_a_passer_stopped_behind_the_line_is_sacked(game, called, index, x, result, yards):
    board, play = game.board, game.board.play
    play.kind, figure = called, stand(board, index, x)
    carrying(board, index, behind_line=True)
    blow_dead(board, Event.WHISTLE)
    sacked = result == Result.SACKED
    assert (play.result, play.yards, play.passer) == (result, yards, figure.place * sacked)
    assert play.kind == (PlayType.PASS if sacked else PlayType.RUN)


def test_a_passer_who_crosses_the_line_and_is_driven_back_is_not_sacked(game):
    """MS-11, MS-27"""
    game.board.play.kind = PlayType.PASS
    stand(game.board, QB, 37)
    carrying(game.board, QB, behind_line=False)
    blow_dead(game.board, Event.WHISTLE)
    assert (game.board.play.result, game.board.play.yards) == (Result.CARRIED, -2)


def test_a_fumble_is_returned_from_where_the_defender_stood(game):
    """MS-12"""
    board = game.board
    fall(stand(board, BACK, 50))
    defender = stand(board, TACKLER, 56)
    carrying(board, BACK, behind_line=True)
    lose_fumble(board)
    defender.x = 31
    assert judge_carrier(board) == Event.NONE and not board.down.behind_line
    blow_dead(board, Event.WHISTLE)
    settle(game.now, board.play)
    assert (board.play.fumble, board.play.return_yards) == (True, 25)
    assert next_up(game) == (1, 1, 10, 30)


def test_a_fumble_fumbled_back_is_a_new_first_down(game):
    """MS-12"""
    board = game.board
    game.now.down = 3
    fall(stand(board, BACK, 42))
    defender = stand(board, TACKLER, 45)
    stand(board, END, 37)
    carrying(board, BACK)
    lose_fumble(board)
    fall(defender)
    assert judge_carrier(board) == Event.FUMBLE
    lose_fumble(board)
    blow_dead(board, Event.WHISTLE)
    settle(game.now, board.play)
    assert (board.play.fumble_lost, board.play.return_yards) == (True, 0)
    assert next_up(game) == (0, 1, 10, 62)


@pytest.mark.parametrize(
    ("kind", "charged"), [(PlayType.PUNT, True), (PlayType.KICKOFF, True), (PlayType.PASS, False)]
)
def test_a_returners_fumble_goes_to_the_nearest_of_the_other_side(game, kind, charged):
    """MS-12. It is a fumble lost on a kick, where the returner's side was to have the ball."""
    board = game.board
    board.play.kind = kind
    returner, cover = stand(board, SAFETY, 80), stand(board, END, 74)
    take_ball(board, SAFETY)
    fall(returner)
    lose_fumble(board)
    blow_dead(board, Event.WHISTLE)
    settle(game.now, board.play)
    assert (board.play.fumble_lost, board.play.recoverer) == (charged, cover.place)
    assert next_up(game) == (0, 1, 10, 25)


@pytest.mark.parametrize(("x", "event"), [(101, Event.TOUCHBACK), (100.9, Event.NONE)])
def test_a_ball_taken_away_in_the_end_zone_is_a_touchback(game, x, event):
    stand(game.board, SAFETY, x)
    take_ball(game.board, SAFETY)
    assert take_off(game.board) == event


def test_a_catch_in_his_own_end_zone_is_no_touchback(game):
    """MS-31"""
    stand(game.board, END, -4)
    carrying(game.board, END)
    assert take_off(game.board) == Event.NONE


def test_a_catch_in_the_end_zone_scores_with_no_more_pivots(game):
    """MS-31"""
    receiver = stand(game.board, END, 103, facing=40)
    carrying(game.board, END)
    assert take_off(game.board) == Event.TOUCHDOWN and not receiver.pivoted
