"""Step 3 of a pass: reading the defense and covering the receiver (COVER, RED-03)."""

from sim.football.compiler.jit import either, procedure, rule, table
from sim.sideline.any_play.contact import star_among
from sim.sideline.any_play.flags import route_range, watch_duel
from sim.sideline.passing.pocket import evade_rush
from sim.sideline.passing.protection import blitzer_count, listed_blitzer, rusher_wins
from sim.sideline.passing.routes import (
    COVERED_BOMB,
    RED_ZONE,
    Step,
    aim,
    cover_rating,
    deep_safeties,
    deeper,
    range_on_route,
    route_rating,
    set_throw,
    throw_on_route,
)
from sim.sideline.table.deck import draw, next_action, offense_wins, right
from sim.sideline.table.lineups import main_package
from sim.sideline.table.state import Game, attacker, carrier, defender, has_star, star_bit
from sim.sideline.terms import (
    ABSENT,
    Action,
    Defense,
    Depth,
    Direction,
    Draw,
    FoulSection,
    Package,
    Slot,
    StarRole,
)

DOUBLE_COVERAGE = 5

# By slot: the other receiver on that side. In Base the FB slot is in the backfield.
_BASE = [ABSENT, ABSENT, Slot.RWR, ABSENT, Slot.TE]
_SPREAD = [ABSENT, Slot.LWR, Slot.RWR, Slot.FB, Slot.TE]
TANDEM = table([_BASE, _SPREAD])


@rule
def coverage(game: Game) -> int:
    throw = game.down.throw
    rating = cover_rating(defender(game, throw.cover_man), throw.depth)
    return rating + DOUBLE_COVERAGE * game.calls.doubled[game.down.slot]


@rule
def receivers_range(game: Game) -> int:
    """When he is open by his own doing, his own rating decides the catch."""
    throw = game.down.throw
    rating = route_rating(carrier(game), throw.depth) - COVERED_BOMB * (throw.depth == Depth.BOMB)
    return rating + throw.bonus


@rule
def adjust_route(game: Game) -> None:
    """An option route goes one depth further: outside one deep safety, inside of none."""
    throw, safeties = game.down.throw, deep_safeties(game)
    away = Direction.OUTSIDE if safeties == 1 else Direction.INSIDE
    direction = throw.direction if safeties == 2 else away
    aim(game, game.down.slot, deeper(game, throw.depth), direction)
    throw.no_help = throw.no_breakup = True


@rule
def playable_action(game: Game, action: int, partner: int) -> int:
    """Clearing and pick routes need a partner, and a pick needs man coverage."""
    clearing = action == Action.CLEARING_ROUTE
    pick = (action == Action.PICK_PLAY) | (clearing & (game.now.spot <= RED_ZONE))
    alone = (clearing | pick) & (partner == ABSENT)
    useless = alone | (pick & (game.calls.defense == Defense.ZONE))
    return either(useless, Action.GET_OPEN, either(pick, Action.PICK_PLAY, action))


@rule
def gets_open(game: Game, action: int, partner: int) -> bool:
    """The test of the passer, the target, his tandem partner or his cover man."""
    throw = game.down.throw
    by_passer = (action == Action.QB_READ) | (action == Action.QB_MATCHUP)
    runner = either(action >= Action.CLEARING_ROUTE, partner, game.down.slot)
    actor = either(by_passer, Slot.QB, runner)
    card = attacker(game, actor)
    one_up = (action == Action.OPTION_ROUTE) | (action == Action.CLEARING_ROUTE)
    route = route_rating(card, either(one_up, deeper(game, throw.depth), throw.depth))
    section = either(action == Action.QB_READ, FoulSection.PASS_OFFENSE, FoulSection.ROUTE_OFFENSE)
    # In the passer's matchup the foul on the chart is still a receiver's.
    for_receiver = (action == Action.QB_MATCHUP) & (game.charts.rulings.own_penalty_ranges != 0)
    watched = either(for_receiver, game.down.slot, actor)
    fouls = either(by_passer & (not for_receiver), card.penalty, route_range(game, watched))
    watch_duel(
        game, action, watched, fouls, throw.cover_man, (section, FoulSection.COVERAGE_DEFENSE)
    )
    won = offense_wins(game, action, either(by_passer, card.qb_rating, route), coverage(game))
    throw.no_help |= won & (action >= Action.CLEARING_ROUTE)
    throw.no_breakup = won & (action == Action.PICK_PLAY)
    return won


@procedure
def stars_rushing(game: Game) -> int:
    """A bit for each star who rushes on this down, blitzers included."""
    stars = game.defenders.rushing_stars
    for which in range(1, blitzer_count(game) + 1):
        stars |= star_bit(defender(game, listed_blitzer(game, which)).star)
    return stars


@rule
def star_who_steps_in(game: Game, rushing: int) -> int:
    """P-D prefers a star in coverage and P-R a rusher; otherwise it is the lowest number."""
    marks, role = right(game).stars & game.defenders.stars, right(game).star_role
    rushers = marks & rushing
    preferred = rushers if role == StarRole.P_R else (marks - rushers) * (role == StarRole.P_D)
    return star_among(game, preferred if preferred else marks)


@procedure
def star_rushes(game: Game, star: int) -> int:
    if rusher_wins(game, star):
        return Step.POCKET
    throw_on_route(game, True)
    return Step.THROW


@rule
def read_and_cover(game: Game) -> int:
    throw = game.down.throw
    if throw.cover_man == ABSENT:
        throw_on_route(game, True)
        return Step.THROW
    partner = TANDEM[int(main_package(game) != Package.BASE), game.down.slot]
    action = playable_action(game, next_action(game, game.charts.game_center.cover), partner)
    if (action >= Action.QB_READ) & (right(game).stars & game.defenders.stars != 0):
        rushing = stars_rushing(game)
        star = star_who_steps_in(game, rushing)
        if has_star(rushing, defender(game, star).star):
            return star_rushes(game, star)
        action, throw.cover_man = Action.COVERAGE, star

    draw(game, Draw.COVERAGE)
    won = gets_open(game, action, partner)
    if (not won) & (right(game).pocket != 0):
        return evade_rush(game, action >= Action.QB_READ)
    if won & (action == Action.OPTION_ROUTE):
        adjust_route(game)
    own_route = (action == Action.GET_OPEN) | (action == Action.OPTION_ROUTE)
    by_himself = won & (own_route | (action == Action.RECEIVER_MATCHUP))
    set_throw(game, either(by_himself, receivers_range(game), range_on_route(game, won)), won)
    return Step.THROW
