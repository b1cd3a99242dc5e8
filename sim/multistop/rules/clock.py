"""Game length and slow play."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType
from sim.football.situation import next_down, walked_off
from sim.football.streams import uniform
from sim.multistop.board.state import Foul
from sim.multistop.board.teams import Game

SET_UP_SECONDS = 40 + 10  # MS-17: the offense, then the defense
FIELD_GOAL_SECONDS = 30
DELAY_YARDS = 5
QUARTER_SECONDS = 900
_SECONDS_A_PLAY = 100  # at the full time limits, for a coach counting the plays that are left


@procedure
def start_period(game: Game, period: int) -> None:
    """MS-05. Overtime periods are counted in plays, whichever way the halves are."""
    setting = game.board.setting
    game.period, game.used = period, 0.0
    game.allowed = setting.half_plays if period <= 2 else setting.overtime_plays
    if on_the_clock(game):
        game.allowed = 60 * setting.half_minutes
    show_clock(game)


@rule
def on_the_clock(game: Game) -> bool:
    return game.board.setting.running_clock and game.period <= 2


@rule
def show_clock(game: Game) -> None:
    """Tables show the share of a half that is left on an ordinary 30-minute clock."""
    quarters = 2 if game.period <= 2 else 1
    left = int(quarters * QUARTER_SECONDS * max(1 - game.used / game.allowed, 0.0) + 0.5)
    second = left <= QUARTER_SECONDS
    game.now.quarter = 2 * game.period - 1 + second if game.period <= 2 else game.period + 2
    game.now.seconds = left if second else left - QUARTER_SECONDS


@procedure
def charge_time(game: Game, counts: bool, limits: float, board_seconds: float) -> None:
    """MS-05: a play that `counts`, or the coaches' share of the time `limits` and board time."""
    if on_the_clock(game):
        game.used += limits * game.board.setting.time_used + board_seconds
    else:
        game.used += counts
    show_clock(game)


@rule
def plays_left(game: Game) -> float:
    left = game.allowed - game.used
    return left / (_SECONDS_A_PLAY * game.board.setting.time_used) if on_the_clock(game) else left


@procedure
def delay_of_game(game: Game) -> bool:
    """MS-17: a coach who overruns his set-up time is warned once, and then penalized."""
    now, play = game.now, game.board.play
    for side in (now.offense, 1 - now.offense):
        if uniform(game.board.whims) >= game.board.setting.slow_play:
            continue
        game.benches[side].slow_set_ups += 1
        if game.benches[side].slow_set_ups == 1:
            continue
        play.kind, play.foul, play.foul_side = PlayType.NO_PLAY, Foul.DELAY_OF_GAME, side
        on_offense = side == now.offense
        play.foul_yards = walked_off(DELAY_YARDS, 100 - now.spot if on_offense else now.spot)
        play.end = now.spot + (play.foul_yards if on_offense else -play.foul_yards)
        next_down(now, play, play.end, now.down + on_offense)
        return True
    return False
