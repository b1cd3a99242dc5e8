"""The automatic coaches' decisions between downs."""

from sim.football.compiler.jit import procedure, rule
from sim.football.situation import lead
from sim.football.streams import uniform
from sim.multistop.board.state import clamp
from sim.multistop.board.teams import Game
from sim.multistop.downs.kicks import in_field_goal_range
from sim.multistop.rules.clock import plays_left

_LATE_PLAYS = 6


@rule
def is_late(game: Game) -> bool:
    return game.period == 2 and plays_left(game) <= _LATE_PLAYS


@procedure
def pass_chance(game: Game) -> float:
    """Both coaches know it: the offense draws its call from it, and the defense its guess."""
    now = game.now
    needed = max(now.to_go, 1) / max(4 - now.down, 1)
    chance = game.board.coach.pass_share
    tilt = clamp(0.12 * (needed - 10 / 3), -0.6, 0.8) + 0.3 * game.benches[now.offense].pass_lean
    if is_late(game):
        tilt += 0.6 if lead(now) < 0 else -0.6
    tilt = clamp(tilt, -0.9, 0.9)
    return chance + tilt * min(chance, 1 - chance)


@procedure
def gives_up_ball(game: Game) -> bool:
    """Whether to kick: on fourth down, or for three points that matter as time runs out."""
    now = game.now
    in_range, last = in_field_goal_range(now.spot), plays_left(game) <= 1
    enough = game.period != 2 or lead(now) >= -3
    if in_range and (last or (game.period > 2 and now.spot <= 15)):
        return enough and (now.spot > 3 or game.period > 1)
    if now.down < 4 or last:
        return False
    if is_late(game) and lead(now) < 0:
        return in_range and enough
    nerve = game.board.coach.go_for_it * (1 + game.benches[now.offense].aggressiveness)
    return now.to_go > nerve * (0.5 if now.spot > 60 else 1.0)


@rule
def goes_for_two(game: Game) -> bool:
    """Late in the game, at the margins where one point does no good."""
    margin = lead(game.now)
    useful = margin == -10 or margin == -5 or margin == -2 or margin == 1 or margin == 5
    return useful and game.period == 2 and plays_left(game) <= 2 * _LATE_PLAYS


@rule
def may_kick_onside(game: Game) -> bool:
    """MS-21."""
    return lead(game.now) < 0


@rule
def kicks_onside(game: Game) -> bool:
    return may_kick_onside(game) and game.period == 2 and plays_left(game) <= 4


@rule
def takes_touchback(game: Game) -> bool:
    """MS-20: it costs no play, which a side that is behind late in the game has none to spare."""
    short_of_plays = is_late(game) and lead(game.now) > 0 and plays_left(game) > 1
    return short_of_plays or uniform(game.board.whims) < game.board.coach.touchbacks
