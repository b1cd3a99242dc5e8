"""The replay booth (REPLAY)."""

from sim.football.compiler.jit import procedure, rule
from sim.sideline.charts.layout import Ruling
from sim.sideline.table.clock import TWO_MINUTES, charge_timeout, half_ends_within
from sim.sideline.table.deck import draw, left
from sim.sideline.table.listener import Event, Question, announce, decision
from sim.sideline.table.state import Game, side_of
from sim.sideline.terms import Draw, Review


@rule
def booth_calls_it(game: Game, review: int, yards: int) -> bool:
    """Scores, turnovers, overtime and the last two minutes of a half need no challenge."""
    turnover = review == Review.FUMBLE or review == Review.FORWARD_SACK_FUMBLE
    touchdown = review != Review.DROP and (game.play.end <= 0 or game.play.end >= 100)
    catch_scores = review == Review.BIG_CATCH and yards >= game.play.spot
    late = game.now.quarter > 4 or half_ends_within(game, TWO_MINUTES)
    return turnover or touchdown or catch_scores or late


@procedure
def overturned(game: Game, review: int, wronged: int, yards: int) -> bool:
    """Whether a close call against the `wronged` unit, worth `yards`, is reviewed and reversed."""
    if not game.era.replay:
        return False
    side = side_of(game, wronged)
    team, automatic = game.team[side], booth_calls_it(game, review, yards)
    if not automatic:
        worth_it = int(yards >= game.charts.coach.challenge_yards)
        may_challenge = team.challenges > 0 and team.timeouts > 0
        if not (may_challenge and decision(game, Question.CHALLENGE, side, worth_it)):
            return False
        team.challenges -= 1
    announce(game, Event.BOOTH_REVIEW if automatic else Event.CHALLENGE, side, review)
    draw(game, Draw.REPLAY)
    ruling = game.charts.replay.ruling[review, left(game).d20]
    announce(game, Event.RULING, side, ruling)
    if ruling != Ruling.OVERTURNED and not automatic:
        charge_timeout(game, side)
    return ruling == Ruling.OVERTURNED
