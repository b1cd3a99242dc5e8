"""Whether the coach takes a penalty."""

from sim.football.compiler.jit import rule
from sim.football.era import Overtime
from sim.football.situation import Phase, Situation
from sim.sideline.table.clock import IN_BOUNDS, TICK, TWO_MINUTES, half_ends_within
from sim.sideline.table.state import Game

POINT = 100


@rule
def margin(now: Situation, side: int) -> int:
    return now.score[side] - now.score[1 - side]


@rule
def worth(game: Game, now: Situation, side: int, ball_matters: bool) -> int:
    """A situation's value to one side, in hundredths of a point.

    The ball is worth the next score, so a score is not also charged for the kickoff after it.
    """
    chart, ball = game.charts.coach, 0
    if now.phase == Phase.TRY:
        ball = POINT - 1  # likely, but never better than a try already made
    elif now.phase == Phase.SCRIMMAGE:
        to_go = chart.yard_cost * (now.to_go - min(10, now.spot))
        ball = (chart.ball_worth[now.spot] - chart.down_cost[now.down] - to_go) * ball_matters
    elif now.phase == Phase.FREE_KICK or game.before_snap.phase >= Phase.KICKOFF:
        ball = -chart.ball_worth[100 - game.era.kickoff_touchback] * ball_matters
    return POINT * margin(now, side) + (ball if now.offense == side else -ball)


@rule
def points_come_first(game: Game, side: int) -> bool:
    """Whether it is too late to trade points on the board for a better down."""
    takes_lead = margin(game.declined, side) > 0 >= margin(game.before_snap, side)
    if game.now.quarter > 4:
        answered = game.extra.format == Overtime.SUDDEN_DEATH or game.extra.had_its_turn[1 - side]
        return takes_lead and answered
    late = game.now.quarter == 4 and takes_lead and half_ends_within(game, TWO_MINUTES)
    return late or half_ends_within(game, IN_BOUNDS // 2)


@rule
def accepts_penalty(game: Game, side: int) -> bool:
    """Compare `game.now`, with the foul enforced, and `game.declined`."""
    if margin(game.declined, side) > margin(game.now, side) and points_come_first(game, side):
        return False
    last_play = half_ends_within(game, TICK)
    untimed_down = last_play and side == game.as_played.offense
    accepted = worth(game, game.now, side, not last_play)
    declined = worth(game, game.declined, side, not last_play)
    if last_play and game.now.quarter >= 4 and declined > 0:
        return accepted > declined
    return accepted > declined or (accepted == declined and (untimed_down or not last_play))
