"""Kicks, tries and the clock."""

import pytest

from sim.football.play import PlayType, Result
from sim.football.situation import Phase, begin_play, settle
from sim.football.streams import open_stream
from sim.multistop.board.geometry import front
from sim.multistop.board.physics import set_base
from sim.multistop.board.state import ELEVEN, FIGURES, HASH, RETURNER, Event, Role
from sim.multistop.downs import kicks
from sim.multistop.downs.calls import may_kick_onside
from sim.multistop.downs.sequence import charge_down, play_down
from sim.multistop.game import period_is_over
from sim.multistop.rules.clock import charge_time, delay_of_game, start_period
from sim.multistop.rules.formations import line_up
from sim.multistop.rules.passing import throw
from sim.multistop.rules.stoppages import answer, pivot, stop, switch_base
from tests.sim.multistop.boards import (
    END,
    FLANKER,
    QB,
    TACKLER,
    carrying,
    engine,
    frames,
    game_at,
    stand,
)


def kickoff(onside=False):
    game = game_at(spot=70)
    kicks.set_for_kickoff(game, onside)
    return game.board


def waiting_returner(board):
    stand(board, RETURNER, 500, speed=20).on_board = False


def test_kickoff_lines_and_jerseys():
    """MS-04, MS-18"""
    board = kickoff()
    figures = [board.figures[index] for index in range(FIGURES)]
    assert [front(figure)[0] for figure in figures[:-1]] == pytest.approx([30] * 11 + [50] * 10)
    assert not figures[RETURNER].on_board
    jerseys = engine().figures.query("team == 'AWAY'").set_index("place")["jersey"]
    assert [jerseys[figure.place] for figure in figures] == ["light"] * 11 + ["dark"] * 11


@pytest.mark.parametrize(("speed", "reached"), [(23.5, True), (23, False)])
def test_a_kicker_in_the_end_zone_within_three_seconds_is_a_touchback(speed, reached):
    """MS-18"""
    board = game_at(spot=70).board
    stand(board, 0, 29, 20, speed=speed)
    waiting_returner(board)
    kicks.kick_off(board)
    assert board.figures[RETURNER].on_board != reached
    assert not reached or (board.play.result, board.play.end) == (Result.TOUCHBACK, 25)


def test_the_returner_starts_in_the_end_zone_between_the_hashes():
    """MS-19"""
    board = game_at(spot=70).board
    stand(board, 0, 29, 20)
    waiting_returner(board)
    board.filming = True
    kicks.kick_off(board)
    (placed,), pivoted = frames(board, Event.RETURN), frames(board, Event.PIVOTS)[0]
    assert placed.time == pytest.approx(3)
    assert 101 < placed.pose[RETURNER, 0] < 109 and 0 < placed.pose[RETURNER, 1] < HASH
    assert pivoted.marks[RETURNER] & pivoted.marks[0] & 8


def test_the_receivers_may_take_a_touchback_after_the_three_seconds():
    """MS-19"""
    game = game_at(spot=70)
    for index in range(ELEVEN):
        stand(game.board, index, 29, 4 * index - 20)
    kicks.kick_off(game.board)
    settle(game.now, game.board.play)
    assert game.board.down.time == pytest.approx(3)
    assert (game.now.offense, game.now.spot) == (1, 75)


def test_a_touchback_before_set_up_is_the_25_and_no_play():
    """MS-05, MS-20"""
    game = game_at()
    game.now.phase, game.board.coach.touchbacks = Phase.KICKOFF, 1
    play_down(game)
    assert (game.now.offense, game.now.spot, game.used, game.board.steps) == (1, 75, 0, 0)


def test_onside_kicks_are_for_a_team_that_trails():
    """MS-21"""
    game = game_at()
    assert not may_kick_onside(game)
    game.now.score[1] = 1
    assert may_kick_onside(game)


def test_the_dice_lay_an_onside_kick_in_a_lane_on_the_41():
    """MS-21"""
    board = kickoff(onside=True)
    lanes = [board.figures[index].y for index in range(ELEVEN)]
    assert lanes == [board.figures[ELEVEN + index].y for index in range(ELEVEN)]
    assert lanes == sorted(lanes, reverse=True)
    board.filming = True
    kicks.lay_onside_kick(board)
    dice = frames(board, Event.PIVOTS)[0].detail
    assert (board.down.ball_x, board.down.ball_y) == (41, lanes[dice - 2])
    assert list(board.down.pivots_used.array) == [3, 3]


@pytest.mark.parametrize(("kicker_speed", "holder"), [(5, 1), (8, 0)])
def test_the_first_to_touch_an_onside_kick_has_it(kicker_speed, holder):
    """MS-22"""
    game = game_at(spot=70)
    stand(game.board, 0, 29, speed=kicker_speed)
    stand(game.board, TACKLER, 51)
    game.board.down.ball_x, game.board.down.ball_y = 41, 0
    kicks.race_for_onside_kick(game.board)
    assert game.board.down.carrier == (TACKLER if holder else 0)
    assert game.board.play.lost == holder and game.board.figures[game.board.down.carrier].pivoted


def test_an_untouched_onside_kick_is_the_receivers_at_the_41():
    """MS-22"""
    game = game_at(spot=70)
    stand(game.board, 0, 29, speed=2)
    game.board.down.ball_x, game.board.down.ball_y = 41, 0
    kicks.race_for_onside_kick(game.board)
    settle(game.now, game.board.play)
    assert game.board.down.time == pytest.approx(5)
    assert (game.now.offense, game.now.spot) == (1, 41)


def test_a_punt_is_a_normal_snap_to_a_stationary_punter_on_any_down():
    """MS-32"""
    board = (game := game_at()).board
    line_up(game, True, False, False)
    punter = board.figures[QB]
    assert punter.role == Role.P and punter.stationary and punter.y == 0
    assert punter.x - punter.build.half_length >= 20
    board.coach.danger_seconds = 3
    kicks.hold_and_punt(board)
    assert (board.play.kind, board.play.down, board.down.stoppages) == (PlayType.PUNT, 1, 1)


def test_a_punter_may_switch_base_or_pass_instead():
    """MS-32"""
    board = game_at().board
    set_base(stand(board, QB, 25, role=Role.P), True)
    stand(board, END, 42, 10)
    carrying(board, QB, behind_line=True)
    assert stop(board) and switch_base(board, QB)
    assert stop(board) and throw(board, END, 1.0, 0.0)


@pytest.mark.parametrize(("x", "flight", "result"), [(64, 35, "RETURNED"), (89, 60, "TOUCHBACK")])
def test_a_punt_lands_ten_yards_past_the_deepest_gunner(x, flight, result):
    """MS-33"""
    board = game_at().board
    stand(board, QB, 25, role=Role.P)
    stand(board, END, x, 15).gunner = True
    stand(board, FLANKER, 55, -15).gunner = True
    stand(board, 0, 95)  # no gunner, so he does not count
    waiting_returner(board)
    kicks.punt(board)
    assert (board.play.flight, board.play.result) == (flight, Result[result])


def test_the_extra_point_is_automatic_and_no_play():
    """MS-05, MS-34"""
    game = game_at()
    game.now.phase = Phase.TRY
    play_down(game)
    assert (game.now.score[0], game.used, game.now.phase) == (1, 0, Phase.KICKOFF)


def test_a_two_point_try_is_a_down_from_the_three_and_no_play():
    """MS-05, MS-34"""
    game = game_at()
    start_period(game, 2)
    game.now.phase, game.now.score[1], game.used = Phase.TRY, 2, 19
    play_down(game)
    play = game.board.play
    assert (play.is_try, game.board.down.line, game.used) == (True, 97, 19)
    assert game.now.score[0] == 2 * (play.yards == 3) and game.board.steps > 0


@pytest.mark.parametrize(("spot", "kind"), [(40, PlayType.FIELD_GOAL), (41, PlayType.PUNT)])
def test_field_goals_are_tried_from_the_40_in_and_count_as_plays(spot, kind):
    """MS-05, MS-35"""
    game = game_at(spot)
    game.now.down, game.board.coach.fake_punts, game.board.coach.danger_seconds = 4, 0, 3
    play_down(game)
    assert (game.board.play.kind, game.used) == (kind, 1)
    assert (game.board.steps == 0) == (kind == PlayType.FIELD_GOAL)


def test_a_field_goal_is_kicked_from_seven_yards_back_and_long_ones_miss_more():
    """MS-35"""
    game, made = game_at(), {}
    open_stream(game.board.shaking, 1)
    for spot in (3, 23, 40):
        made[spot] = 0
        for _ in range(300):
            game.now.offense, game.now.spot = 0, spot
            begin_play(game.board.play, game.now)
            kicks.kick_field_goal(game)
            made[spot] += (game.board.play.result == Result.GOOD) / 300
            assert game.now.spot in (spot, 100 - max(spot + 7, 20))
        assert game.board.play.flight == spot + 17
    assert made[3] > made[23] > made[40] and made[23] == pytest.approx(0.8, abs=0.07)


def test_a_half_is_twenty_plays_or_thirty_five_minutes():
    """MS-05"""
    for length, downs in [("plays", 20), ("clock", 35)]:
        game = game_at(game_length=length, time_used=1)
        for _ in range(downs):
            assert not period_is_over(game)
            charge_time(game, True, 50.0, 10.0)
        assert period_is_over(game)


def test_the_running_clock_charges_each_time_limit():
    """MS-17"""
    game = game_at(game_length="clock", time_used=1)
    board = game.board
    stand(board, QB, 30)
    stand(board, END, 44)
    carrying(board, QB, behind_line=True)
    assert stop(board) and pivot(board, QB, 50, 5)
    answer(board)
    assert stop(board) and throw(board, END, 1.0, 0.0)
    charge_down(game, True)
    assert game.used == 40 + 10 + (7 + 7) + 7 + 20
    game.now.down, game.now.spot, game.used = 4, 20, 0
    play_down(game)
    assert game.used == 30


def test_slow_play_gets_one_warning_then_five_yards_and_the_down():
    """MS-17"""
    game = game_at(slow_play=1)
    assert not delay_of_game(game)
    assert delay_of_game(game)
    assert (game.now.spot, game.now.down, game.now.to_go) == (65, 2, 15)
    game.benches[0].slow_set_ups = 0  # so that the offense is only warned
    assert delay_of_game(game)
    assert (game.now.spot, game.now.down, game.now.to_go) == (60, 2, 10)
