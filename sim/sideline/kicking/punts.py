"""Punts (PUNT)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, PlayType, Result
from sim.football.situation import TOUCHBACK_SPOT
from sim.sideline.any_play.turnovers import fumble
from sim.sideline.charts.kick_layout import Kick
from sim.sideline.kicking.kick_snap import PUNTER_DEPTH, blocked_backward, is_blocked, snap_for_kick
from sim.sideline.kicking.returns import pick_returner, return_kick, touchback
from sim.sideline.table.deck import d100, draw, is_odd, left, right
from sim.sideline.table.listener import Question, decision
from sim.sideline.table.state import Game, defense, offense, side_of
from sim.sideline.terms import Call, Draw, KickDefense, Role, Unit

MIDFIELD = 50
HARD_BOUNCE, OUT_OF_BOUNDS, EASY_BOUNCE = 9, 10, 11
PULLED_SHORT_OF = 2  # yards from the goal line, before the R10
SHANKED = 25
MAX_RUSH_HANDICAP = -7
INSIDE_THE_TEN = 10


@rule
def length_rating(game: Game) -> int:
    punter, style = offense(game).cards[game.play.kicker], game.calls.play
    if style != Call.PUNT:
        return punter.directional if style == Call.DIRECTIONAL_PUNT else punter.sky
    return punter.punt_own if game.play.spot >= MIDFIELD else punter.punt_far


@rule
def lands(game: Game, length: int) -> bool:
    """Mark where the punt comes down. False if that is a touchback."""
    play = game.play
    play.flight = min(max(length, 0), play.spot)
    play.end = play.spot - play.flight
    if play.end == 0:
        touchback(game, 100 - TOUCHBACK_SPOT)
    return play.flight < play.spot


@rule
def dies(game: Game, length: int, result: int) -> None:
    """A punt that nobody returns."""
    game.play.result = result
    if result != Result.FAIR_CATCH:
        game.play.returner = NOBODY
    lands(game, length)


@procedure
def blocked_punt(game: Game) -> None:
    draw(game, Draw.BLOCKED_PUNT)
    yards = game.charts.kicks.blocked_punt[right(game).d20]
    if yards < 0:
        game.play.lost = False
        blocked_backward(game, -yards)
    else:
        lands(game, yards)
    game.play.result = Result.BLOCKED


@procedure
def double_ten(game: Game, length: int) -> None:
    if d100(game) <= SHANKED:
        draw(game, Draw.PUNT)
        dies(game, right(game).d20, Result.OUT_OF_BOUNDS)
    elif lands(game, length):
        game.play.result = Result.RETURNED
        fumble(game, Unit.DEFENSE)


@rule
def hangs(game: Game, rating: int) -> None:
    """A fair catch, or a punt downed on yard line R20 if the punter's leg reaches that far."""
    to_pin = game.play.spot - right(game).d20
    pinned = right(game).d10 <= offense(game).cards[game.play.kicker].pin
    if pinned and 0 < to_pin <= rating + 20:
        dies(game, to_pin, Result.DOWNED)
    else:
        dies(game, rating + right(game).d20, Result.FAIR_CATCH)


@rule
def lets_it_bounce(game: Game) -> bool:
    if game.play.end >= INSIDE_THE_TEN:
        return False
    advice = int(game.play.end <= game.charts.coach.lets_bounce)
    return decision(game, Question.LET_BOUNCE, side_of(game, Unit.DEFENSE), advice) != 0


@rule
def returnable(game: Game, length: int, is_long: bool) -> None:
    chart, trajectory = game.charts.kicks, left(game).d20
    handicap = chart.style_grade[game.calls.play] * (game.calls.play != Call.PUNT)
    handicap += MAX_RUSH_HANDICAP * (game.calls.kick_defense == KickDefense.MAX_RUSH)
    if is_long:
        draw(game, Draw.PUNTS_FALL)
        length += right(game).d20
        limit = offense(game).cards[game.play.kicker].punt_limit
        length = min(length, limit) if game.options.limit_punts else length
    elif trajectory in (HARD_BOUNCE, EASY_BOUNCE):
        easy = int(trajectory == EASY_BOUNCE)
        length += chart.bounce_yards[easy, right(game).d10]
        handicap += chart.bounce_grade[easy]
    if not lands(game, length):
        return
    if lets_it_bounce(game):
        draw(game, Draw.PUNTS_FALL)
        roll = right(game).d10
        dies(game, length + (-roll if is_odd(roll) else roll), Result.DOWNED)
    else:
        return_kick(game, Kick.PUNT, handicap, is_long)


@rule
def is_pulled_short(game: Game, length: int, is_long: bool) -> bool:
    """House rule: a punter with the end zone in reach usually takes something off the kick."""
    spot = game.play.spot
    too_far = (length >= spot) | (is_long & (spot < MIDFIELD))
    return too_far & (right(game).d100 <= game.charts.situations.punt_pulled_short)


@procedure
def punt(game: Game) -> None:
    if not snap_for_kick(game, PlayType.PUNT, Role.P, PUNTER_DEPTH):
        return
    play, rushers = game.play, defense(game).club
    punter, trajectory = offense(game).cards[play.kicker], left(game).d20
    rating, is_long = length_rating(game), trajectory >= punter.long_punt
    length, play.lost = rating + right(game).d20, True
    if is_blocked(game, rushers.punt_block_low, rushers.punt_block_high, is_long):
        blocked_punt(game)
        return
    pick_returner(game, Kick.PUNT)
    if is_pulled_short(game, length, is_long):
        dies(game, play.spot - PULLED_SHORT_OF - right(game).d10, Result.DOWNED)
    elif trajectory <= punter.fair_catch:
        hangs(game, rating)
    elif trajectory == OUT_OF_BOUNDS and right(game).d20 == OUT_OF_BOUNDS:
        double_ten(game, length)
    elif trajectory == OUT_OF_BOUNDS:
        dies(game, length, Result.OUT_OF_BOUNDS)
    elif is_long and play.spot < MIDFIELD:
        lands(game, play.spot)
    else:
        returnable(game, length, is_long)
