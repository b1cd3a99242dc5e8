"""One down after another: the call, the action, and what is played next."""

import pytest

from sim.football.play import PlayType, Result
from sim.football.situation import Phase, begin_play
from sim.football.streams import open_stream
from sim.multistop.board.physics import clear_board
from sim.multistop.board.state import NO_ONE, RETURNER, SIDELINE, Event, Foul, Role
from sim.multistop.downs import calls, kicks, sequence
from sim.multistop.downs.scrimmage import Call
from sim.multistop.downs.sequence import play_down
from sim.multistop.rules.carrying import blow_dead, take_ball
from sim.multistop.rules.clock import delay_of_game, start_period
from tests.sim.multistop.boards import (
    BACK,
    END,
    FLANKER,
    QB,
    TACKLER,
    carrying,
    events,
    frames,
    game_at,
    next_up,
    stand,
)


@pytest.fixture
def action(monkeypatch):
    """Queue what happens on the board in each run or pass. `calls` lists call and passer."""
    queued = []

    def queue(yards=0, offender=NO_ONE, taken=False):
        queued.append((yards, offender, taken))

    def run_or_pass(board, call, expects_pass):
        yards, offender, taken = queued.pop(0)
        queue.calls.append((call, board.figures[QB].role))
        line = board.down.line
        clear_board(board)
        board.down.line, board.down.offender, board.down.ball_x = line, offender, line + 8
        stand(board, TACKLER if taken else BACK, line + yards + (1 if taken else -1))
        (take_ball if taken else carrying)(board, TACKLER if taken else BACK)
        blow_dead(board, Event.WHISTLE)

    queue.calls = []
    monkeypatch.setattr(sequence, "run_or_pass", run_or_pass)
    return queue


def late(lead=0, plays_left=2, period=2, phase=Phase.SCRIMMAGE, **situation):
    """The away team has the ball, with this lead and these plays left in the period."""
    game = game_at()
    start_period(game, period)
    game.used, game.now.phase = game.allowed - plays_left, phase
    game.now.score.array[:] = 20 + lead, 20
    for name, value in situation.items():
        setattr(game.now, name, value)
    return game


def test_a_gain_moves_the_ball_counts_a_down_and_uses_a_play(action):
    """MS-05"""
    game = game_at()
    for yards, after in [(4, (0, 2, 6, 56)), (7, (0, 1, 10, 49)), (-2, (0, 2, 12, 51))]:
        action(yards)
        play_down(game)
        assert next_up(game) == after
    assert game.used == 3


@pytest.mark.parametrize(("share", "call"), [(0, Call.RUN), (1, Call.PASS)])
def test_the_coach_passes_as_often_as_his_habit_says(action, share, call):
    game = game_at()
    game.board.coach.pass_share = share
    action()
    play_down(game)
    assert action.calls == [(call, Role.QB)]


def test_a_down_with_interference_counts_as_a_play_and_its_gain_does_not(action):
    """MS-05, MS-15"""
    game = game_at()
    action(30, offender=FLANKER)
    play_down(game)
    assert (next_up(game), game.used) == ((0, 2, 25, 75), 1)


def test_a_fake_punt_is_a_pass_from_the_punt_formation(action):
    """MS-32"""
    game = game_at()
    game.now.down, game.board.coach.fake_punts = 4, 1
    action(12)
    play_down(game)
    assert action.calls == [(Call.PASS, Role.P)] and next_up(game) == (0, 1, 10, 48)


def test_a_delay_of_game_is_no_play_and_the_down_after_it_is_played(action):
    """MS-05, MS-17"""
    game = game_at(slow_play=1)
    game.benches[0].slow_set_ups = 1
    play_down(game)
    play = game.board.play
    assert (play.kind, play.foul, play.foul_side) == (PlayType.NO_PLAY, Foul.DELAY_OF_GAME, 0)
    assert (next_up(game), game.used) == ((0, 2, 15, 65), 0)
    action(3)
    play_down(game)
    assert (next_up(game), game.used) == ((0, 3, 12, 62), 1)


def test_a_delay_of_game_uses_its_set_up_time_on_a_running_clock():
    """MS-17"""
    game = game_at(slow_play=1, game_length="clock", time_used=1)
    game.benches[0].slow_set_ups = 1
    play_down(game)
    assert game.used == 50


@pytest.mark.parametrize(("side", "spot", "after"), [(0, 94, 97), (1, 6, 3)])
def test_slow_play_near_a_goal_line_costs_half_the_distance(side, spot, after):
    """MS-17"""
    game = game_at(spot, slow_play=1)
    game.benches[side].slow_set_ups = 1
    assert delay_of_game(game) and game.now.spot == after


@pytest.mark.parametrize(
    ("happens", "points"),
    [({"yards": 3}, 2), ({"yards": 2}, 0), ({"yards": 3, "offender": FLANKER}, 0)]
    + [({"yards": yards, "taken": True}, 0) for yards in (5, -97)],
)
def test_a_two_point_try_scores_only_if_the_offense_carries_it_in(action, happens, points):
    """MS-34"""
    game = late(lead=-2, phase=Phase.TRY)
    action(**happens)
    play_down(game)
    assert list(game.now.score.array) == list(game.board.play.score.array) == [18 + points, 20]
    assert (game.now.phase, game.now.offense, game.used) == (Phase.KICKOFF, 0, 18)


@pytest.mark.parametrize(("offender", "points"), [(NO_ONE, 0), (FLANKER, 0), (TACKLER, 2)])
def test_the_defenses_interference_replays_a_try_and_a_second_concedes_it(action, offender, points):
    """MS-15, MS-34"""
    game = late(lead=-2, phase=Phase.TRY)
    action(offender=TACKLER)
    play_down(game)
    assert (game.now.phase, game.now.score[0]) == (Phase.TRY, 18)
    game.now.score[1] = 30  # at which the coach would have kicked
    action(offender=offender)
    play_down(game)
    assert game.board.play.spot == 1
    assert (game.now.phase, game.now.score[0]) == (Phase.KICKOFF, 18 + points)


def test_an_extra_point_is_the_kickers():
    """MS-34"""
    game = late(phase=Phase.TRY)
    play_down(game)
    play, kicker = game.board.play, game.benches[0].chart.places[Role.K, 0]
    assert (play.kind, play.result, play.kicker) == (PlayType.EXTRA_POINT, Result.GOOD, kicker)


def test_the_coach_goes_for_two_late_at_margins_where_one_point_does_no_good():
    """MS-34"""
    margins = [lead for lead in range(-12, 9) if calls.goes_for_two(late(lead, plays_left=12))]
    assert margins == [-10, -5, -2, 1, 5]
    assert not calls.goes_for_two(late(-2, plays_left=13))
    assert not calls.goes_for_two(late(-2, period=1))


@pytest.mark.parametrize(
    ("situation", "kicks_it"),
    [
        ({"down": 3, "spot": 30}, False),
        ({"down": 4, "spot": 50, "to_go": 5}, True),
        ({"down": 4, "spot": 60, "to_go": 3}, False),
        ({"down": 4, "spot": 61, "to_go": 3}, True),
        ({"down": 4, "spot": 50, "plays_left": 1}, False),
        ({"down": 4, "spot": 50, "lead": -1, "plays_left": 6}, False),
        ({"down": 4, "spot": 50, "lead": -1, "plays_left": 7}, True),
        ({"down": 4, "spot": 50, "lead": -1, "period": 1}, True),
        ({"down": 4, "spot": 30, "lead": -3}, True),
        ({"down": 4, "spot": 30, "lead": -4}, False),
        ({"spot": 30, "plays_left": 1, "lead": -3}, True),
        ({"spot": 30, "plays_left": 1, "lead": -4}, False),
        ({"spot": 4, "plays_left": 1, "lead": -4, "period": 1}, True),
        ({"spot": 3, "plays_left": 1, "period": 1}, False),
        ({"spot": 3, "plays_left": 1}, True),
        ({"spot": 15, "period": 3}, True),
        ({"spot": 16, "period": 3}, False),
        ({"spot": 15}, False),
    ],
)
def test_the_coach_kicks_on_fourth_down_or_for_three_points_that_matter(situation, kicks_it):
    """MS-32, MS-35"""
    game = late(**situation)
    game.benches[0].aggressiveness = 0
    assert calls.gives_up_ball(game) == kicks_it


@pytest.mark.parametrize(
    ("lead", "plays_left", "period", "onside"),
    [(-1, 4, 2, True), (-1, 5, 2, False), (-1, 4, 1, False), (0, 4, 2, False)],
)
def test_only_a_team_that_trails_late_in_the_game_kicks_onside(lead, plays_left, period, onside):
    """MS-05, MS-21: the receivers cannot answer it by taking a touchback."""
    game = late(lead, plays_left, period, Phase.KICKOFF)
    game.board.coach.touchbacks, game.board.setting.play_seconds = 1, 1
    play_down(game)
    play = game.board.play
    assert play.kind == PlayType.KICKOFF and game.used == 20 - plays_left + onside
    assert (play.result, play.flight) == ((Result.ONSIDE, 11) if onside else (Result.TOUCHBACK, 0))
    if onside:
        assert game.board.down.time > 0 and 55 < play.end < 63
        assert next_up(game) == ((1, 1, 10, 100 - play.end) if play.lost else (0, 1, 10, play.end))


def test_receivers_who_trail_late_save_a_play_by_taking_the_touchback():
    """MS-20"""
    for lead, plays_left, taken in [(1, 2, True), (1, 1, False), (0, 2, False), (1, 7, False)]:
        game = late(lead, plays_left)
        game.board.coach.touchbacks = 0
        assert calls.takes_touchback(game) == taken


@pytest.mark.parametrize(("phase", "line"), [(Phase.KICKOFF, 30), (Phase.FREE_KICK, 20)])
def test_a_kickoff_that_is_run_counts_as_a_play(phase, line):
    """MS-05, MS-18"""
    game = game_at()
    game.now.phase, game.board.coach.touchbacks, game.board.coach.feared_cover = phase, 0, 0
    play_down(game)
    play = game.board.play
    assert (game.board.down.line, play.flight, game.used) == (line, 100 - line, 1)
    assert play.kicker == game.benches[0].chart.places[Role.K, 0]
    assert next_up(game) == (1, 1, 10, 75)


@pytest.mark.parametrize(("index", "returner", "recoverer"), [(0, 0, 1), (TACKLER, 12, 0)])
def test_the_figure_that_gets_an_onside_kick_may_run_with_it(index, returner, recoverer):
    """MS-22"""
    board = game_at(spot=70).board
    stand(board, index, 49 if returner else 33, speed=20)
    board.down.ball_x, board.down.ball_y = 41, 0
    kicks.race_for_onside_kick(board)
    assert (board.play.returner, board.play.recoverer) == (returner, recoverer)
    assert board.play.end == (100 if returner else 0)


def test_the_onside_dice_fall_as_two_dice_do():
    """MS-21"""
    board, lanes = game_at(spot=70).board, []
    open_stream(board.shaking, 1)
    for _ in range(200):
        kicks.lay_onside_kick(board)
        lanes.append(round(5 - 5.5 * board.down.ball_y / SIDELINE) + 2)
    assert set(lanes) == set(range(2, 13)) and 0.33 < sum(6 <= n <= 8 for n in lanes) / 200 < 0.55


def punt_to(x, y=0.0, speed=20):
    """The punt lands at (x, y), 10 yards past a gunner who is too slow to matter."""
    game = game_at()
    stand(game.board, QB, 25, -20, role=Role.P, speed=0.01)
    stand(game.board, END, x - 11, y, speed=0.01).gunner = True
    stand(game.board, RETURNER, 500, speed=speed).on_board = False
    game.board.filming = True
    return game


def test_a_punt_is_returned_from_where_it_lands():
    """MS-33"""
    board = punt_to(80, 12).board
    kicks.punt(board)
    assert events(board) == ["PUNT", "RETURN", "PIVOTS", "TOUCHDOWN"]
    (caught,) = frames(board, Event.RETURN)
    assert tuple(caught.pose.array[RETURNER]) == (81, 12, -1, 0)
    assert (board.play.returner, board.play.return_yards) == (RETURNER + 1, 80)


def test_the_returner_is_put_down_in_bounds_and_clear_of_other_figures():
    """MS-14, MS-33"""
    board = punt_to(80, 26.5).board
    stand(board, TACKLER, 81, 24.5)
    kicks.punt(board)
    x, y = frames(board, Event.RETURN)[0].pose.array[RETURNER, :2]
    assert x == 83 and 24 < y < SIDELINE - 1 and board.play.flight == 40


def test_a_punt_into_the_end_zone_comes_out_to_the_twenty():
    """MS-33"""
    board = punt_to(100).board
    kicks.punt(board)
    assert (board.play.result, board.play.lost, board.play.end) == (Result.TOUCHBACK, True, 20)
    assert events(board) == ["PUNT", "TOUCHBACK"]


def test_a_kick_returner_stopped_in_his_end_zone_has_a_touchback():
    """MS-19"""
    board = game_at(spot=70).board
    stand(board, 0, 100)
    stand(board, RETURNER, 500, speed=1).on_board = False
    kicks.return_kick(board, 107, 0, 25)
    play = board.play
    assert (play.result, play.end, play.return_yards, play.flight) == (Result.TOUCHBACK, 25, 0, 76)


@pytest.mark.parametrize(
    ("accuracy", "spot", "from_kick", "after"),
    [(0, 30, True, 63), (0, 5, True, 80), (0, 30, False, 70), (1, 30, True, None)],
)
def test_a_field_goal_is_three_points_and_a_miss_is_the_defenses_ball(
    accuracy, spot, from_kick, after
):
    """MS-35"""
    game = game_at(spot)
    game.benches[0].kick_accuracy, game.board.setting.miss_at_spot_of_kick = accuracy, from_kick
    begin_play(play := game.board.play, game.now)
    kicks.kick_field_goal(game)
    assert (play.kicker, game.now.score[0]) == (
        game.benches[0].chart.places[Role.K, 0],
        3 * accuracy,
    )
    if after:
        assert (play.result, play.lost, next_up(game)) == (Result.MISSED, True, (1, 1, 10, after))
    else:
        assert (game.now.phase, game.now.offense) == (Phase.KICKOFF, 0)


def test_inside_the_forty_the_offense_plays_on_until_fourth_down(action):
    """MS-35"""
    game = game_at(30)
    game.board.play.fumble = True  # of the down before
    action(4)
    play_down(game)
    assert next_up(game) == (0, 2, 6, 26) and not game.board.play.fumble


def test_a_two_point_try_takes_its_time_on_a_running_clock(action):
    """MS-05, MS-34"""
    game = game_at(game_length="clock", time_used=1)
    start_period(game, 2)
    game.now.phase, game.now.score[1], game.used = Phase.TRY, 2, 2000
    action()
    play_down(game)
    assert game.used == 2050


def test_the_coach_passes_more_for_long_yardage_or_when_he_trails_late():
    def chance(**situation):
        game = late(**{"plays_left": 10} | situation)
        game.benches[0].pass_lean = 0
        return calls.pass_chance(game)

    assert chance() == chance(lead=-7) == pytest.approx(0.55)
    assert chance(down=3, to_go=1) < chance(down=2, to_go=6) < chance() < chance(down=3, to_go=8)
    assert chance(plays_left=6) < chance() < chance(plays_left=6, lead=-1) < 1


def test_kickers_who_are_blocked_do_not_force_a_touchback():
    """MS-10, MS-19: the returner, stopped in his end zone, has one all the same."""
    board = game_at(spot=70).board
    stand(board, 0, 39)
    stand(board, TACKLER, 41)
    stand(board, RETURNER, 500, speed=0.1).on_board = False
    board.coach.feared_cover, board.setting.play_seconds = 1, 3.1
    kicks.kick_off(board)
    assert board.figures[RETURNER].on_board
    assert (board.play.result, board.play.end) == (Result.TOUCHBACK, 25)


def test_the_home_teams_missed_field_goal_is_the_visitors_ball():
    """MS-35"""
    game = game_at(30)
    game.now.offense, game.benches[1].kick_accuracy = 1, 0
    kicks.kick_field_goal(game)
    assert next_up(game) == (0, 1, 10, 63)
