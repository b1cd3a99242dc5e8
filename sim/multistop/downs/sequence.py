"""One down of any kind: the call, the action on the board, and what follows from it."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType, Result, Score
from sim.football.situation import (
    Phase,
    award,
    begin_play,
    end_play,
    first_and_ten,
    next_down,
    settle,
    walked_off,
)
from sim.football.streams import uniform
from sim.multistop.board.state import DEFENSE, NO_ONE, Foul, Role, side_of
from sim.multistop.board.teams import Game
from sim.multistop.downs.calls import (
    gives_up_ball,
    goes_for_two,
    kicks_onside,
    pass_chance,
    takes_touchback,
)
from sim.multistop.downs.kicks import (
    KICKOFF_LINE,
    KICKOFF_TOUCHBACK,
    hold_and_punt,
    in_field_goal_range,
    kick_field_goal,
    kick_off,
    lay_onside_kick,
    race_for_onside_kick,
    set_for_kickoff,
    touchback,
)
from sim.multistop.downs.scrimmage import Call, run_or_pass
from sim.multistop.rules.carrying import spot_at
from sim.multistop.rules.clock import FIELD_GOAL_SECONDS, SET_UP_SECONDS, charge_time, delay_of_game
from sim.multistop.rules.formations import line_up

TRY_SPOT = 3
OFFENSIVE_INTERFERENCE_YARDS = 15


@procedure
def play_down(game: Game) -> None:
    """Play whatever comes next, into `board.play`."""
    now = game.now
    game.board.down.frames = 0
    if now.phase == Phase.SCRIMMAGE:
        scrimmage_down(game)
    elif now.phase == Phase.TRY:
        try_for_points(game)
    else:
        kickoff_down(game)
    end_play(game.board.play, now)


@rule
def charge_down(game: Game, counts: bool) -> None:
    charge_time(game, counts, SET_UP_SECONDS + game.board.down.handling, game.board.down.time)


@rule
def scrimmage_down(game: Game) -> None:
    now, board = game.now, game.board
    begin_play(board.play, now)
    kicks = gives_up_ball(game)
    if kicks and in_field_goal_range(now.spot):
        kick_field_goal(game)
        charge_time(game, True, float(FIELD_GOAL_SECONDS), 0.0)
        return
    game.delayed = not game.delayed and delay_of_game(game)
    if game.delayed:
        charge_time(game, False, float(SET_UP_SECONDS), 0.0)
        return
    if kicks:
        line_up(game, True, False, False)
        if uniform(board.whims) < board.coach.fake_punts:
            run_or_pass(board, Call.PASS, False)
        else:
            hold_and_punt(board)
    else:
        call_and_play(game)
    if not enforce_interference(game):
        settle(now, board.play)
    charge_down(game, True)


@procedure
def call_and_play(game: Game) -> None:
    chance = pass_chance(game)
    passing, expected = uniform(game.board.whims) < chance, uniform(game.board.whims) < chance
    line_up(game, False, passing, expected)
    run_or_pass(game.board, Call.PASS if passing else Call.RUN, expected)


@procedure
def enforce_interference(game: Game) -> bool:
    """MS-15: the spot of the ball, or 15 yards and the down. A side that has the ball declines."""
    now, play, down = game.now, game.board.play, game.board.down
    if down.offender == NO_ONE:
        return False
    by_defense = side_of(down.offender) == DEFENSE
    if play.result == (Result.COMPLETE if by_defense else Result.INTERCEPTED):
        return False
    passer, target = play.passer, play.carrier
    begin_play(play, now)
    play.kind, play.passer, play.carrier = PlayType.NO_PLAY, passer, target
    play.foul, play.foul_side = Foul.PASS_INTERFERENCE, now.offense ^ by_defense
    play.foul_player = game.board.figures[down.offender].place
    if by_defense:
        play.end = max(1, min(spot_at(down.ball_x), now.spot))
    else:
        play.end = now.spot + walked_off(OFFENSIVE_INTERFERENCE_YARDS, 100 - now.spot)
    play.foul_yards = abs(play.end - now.spot)
    if play.is_try:
        return True
    if by_defense:
        play.first_down = True
        first_and_ten(now, now.offense, play.end)
    else:
        next_down(now, play, play.end, now.down + 1)
    return True


@rule
def try_for_points(game: Game) -> None:
    """MS-34. Neither try counts as a play, and the defense cannot score on one."""
    now, play = game.now, game.board.play
    again = play.is_try  # after interference by the defense
    now.spot = play.end if again else TRY_SPOT
    now.down, now.to_go = 4, now.spot
    begin_play(play, now)
    if not (again or goes_for_two(game)):
        play.kind, play.result = PlayType.EXTRA_POINT, Result.GOOD
        play.kicker = game.benches[now.offense].chart.places[Role.K, 0]
        award(now, play, now.offense, Score.EXTRA_POINT, 1)
        return
    call_and_play(game)
    charge_down(game, False)
    if enforce_interference(game):
        if play.foul_side == now.offense or again:
            now.phase = Phase.KICKOFF
        if play.foul_side != now.offense and again:  # a second foul concedes the try
            award(now, play, now.offense, Score.TWO_POINTS, 2)
    elif play.end <= 0 and not play.lost:
        award(now, play, now.offense, Score.TWO_POINTS, 2)
    else:
        now.phase = Phase.KICKOFF


@rule
def kickoff_down(game: Game) -> None:
    now, board = game.now, game.board
    after_safety = now.phase == Phase.FREE_KICK
    now.spot = 100 - (board.setting.free_kick_from if after_safety else KICKOFF_LINE)
    begin_play(board.play, now)
    board.play.kind = PlayType.KICKOFF
    onside = kicks_onside(game)
    if not onside and takes_touchback(game):
        touchback(board, KICKOFF_TOUCHBACK)  # MS-20
        settle(now, board.play)
        return
    set_for_kickoff(game, onside)
    if onside:
        lay_onside_kick(board)
        race_for_onside_kick(board)
    else:
        kick_off(board)
    settle(now, board.play)
    charge_down(game, True)
