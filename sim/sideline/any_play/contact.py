"""Tackles, moves, stars and fumble checks, which runs, passes and long gains all share."""

from ratings.model.cards import Card
from sim.football.compiler.jit import either, rule, table
from sim.sideline.any_play.flags import watch_attacker, watch_defender
from sim.sideline.table.deck import is_hit, is_odd, left, right
from sim.sideline.table.state import Game, carrier, carrier_is_back, defender
from sim.sideline.terms import Action, Defense, FoulSection

FIRST_STAR = table([(marks & -marks).bit_length() for marks in range(32)])


@rule
def is_blitz(game: Game) -> bool:
    return game.calls.defense >= Defense.BLITZ_1


@rule
def star_among(game: Game, marks: int) -> int:
    """The post of the lowest-numbered star among `marks` who is on the field, or ABSENT."""
    return game.defenders.star[FIRST_STAR[marks & game.defenders.stars]]


@rule
def fumble_check(game: Game, holder: Card, forced: bool, hit: bool) -> None:
    """TURN-02 and TURN-03, if `forced`. A hit waives the need for equal parity."""
    number = right(game).d10
    same_parity = is_odd(number) == is_odd(left(game).d20)
    if forced & (number <= holder.fumble) & (hit | same_parity):
        game.down.loose_ball = True
        game.down.reviewable_fumble = number == 1


@rule
def tackles(game: Game, post: int, action: int) -> bool:
    """A defender's Tackle test. Its number also tests his HIT and FUM."""
    tackler, roll = defender(game, post), left(game).d20
    made = roll <= tackler.tackle
    hit = made & is_hit(action) & (roll <= tackler.hit)
    game.down.big_hit |= hit & (action >= Action.TACKLE_BIG_HIT)
    fumble_check(game, carrier(game), made & (roll <= tackler.force_fumble), hit)
    watch_defender(game, post, FoulSection.HITS if hit else FoulSection.TACKLE_DEFENSE)
    game.play.tackler = game.defenders.men[post]
    return made


@rule
def receiving_yac(game: Game) -> int:
    return either(carrier_is_back(game), carrier(game).pass_yac, carrier(game).run_yac)


@rule
def breaks_away(game: Game, won: bool) -> None:
    """A win on a number within the carrier's BRK is a long gain."""
    game.down.breakaway = won & (left(game).d20 <= carrier(game).breakaway)


@rule
def makes_move(game: Game, yac: int) -> bool:
    """The carrier's test for extra yards. Winning on exactly his rating invites a review."""
    roll = left(game).d20
    breaks_away(game, roll <= yac)
    game.down.disputed = roll == yac
    watch_attacker(game, game.down.slot, FoulSection.YAC_OFFENSE)
    return roll <= yac
