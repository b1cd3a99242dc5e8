"""Step 2 of a pass: the quarterback under pressure, sacks and scrambles (POCKET)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import Result
from sim.football.situation import gain
from sim.sideline.any_play.contact import breaks_away, fumble_check, is_blitz
from sim.sideline.any_play.flags import watch_attacker, watch_defender
from sim.sideline.any_play.modifiers import (
    modified_run,
    run_modifier,
    sack_loss_modifier,
    sack_modifier,
)
from sim.sideline.passing.protection import listed_rusher
from sim.sideline.passing.routes import (
    Step,
    aim,
    quarterback_range,
    retarget,
    set_throw,
    slot_by_ranges,
    with_room,
)
from sim.sideline.running.runs import Mark, begin_run, level_yards, run_level
from sim.sideline.table.deck import draw, is_defensive, is_odd, left, next_action, right
from sim.sideline.table.state import Game, carrier, defender, is_back, is_rusher, offense, passer
from sim.sideline.table.usage import by_ranges
from sim.sideline.terms import (
    ABSENT,
    Action,
    Checkdown,
    Depth,
    Direction,
    Draw,
    FoulSection,
    Hit,
    Mindset,
    Package,
    Slot,
)

STAR_RECEIVER = 3


@rule
def star_receiver_bonus(game: Game) -> int:
    return STAR_RECEIVER * (left(game).star_receiver & carrier(game).star_receiver)


@rule
def pressure_pass(game: Game, hurried: bool) -> int:
    quarterback, throw = passer(game), game.down.throw
    retarget(game, Depth.QUICK)
    complete_on = quarterback.pressure_lo if hurried else quarterback.pressure_hi
    set_throw(game, complete_on + star_receiver_bonus(game), not hurried)
    throw.under_pressure, throw.grounding = True, right(game).grounding
    return Step.THROW


@rule
def throw_downfield(game: Game, depth: int, is_open: bool) -> int:
    retarget(game, with_room(game, depth))
    set_throw(game, quarterback_range(game, is_open) + star_receiver_bonus(game), is_open)
    return Step.THROW


@rule
def check_down(game: Game) -> int:
    if game.calls.package == Package.FIVE_WIDE:
        return Step.SCRAMBLE
    mark = right(game).checkdown
    to_fullback = mark == Checkdown.CDF if mark else is_odd(right(game).d20)
    has_fullback = is_back(offense(game), game.attackers.men[Slot.FB])
    slot: int = Slot.FB if to_fullback & has_fullback else Slot.RB
    if by_ranges(game):
        slot = slot_by_ranges(game, Depth.SCREEN)
    aim(game, slot, Depth.QUICK, right(game).direction)  # a zone covers him as on a Quick route
    set_throw(game, passer(game).screen_hi, True)
    game.down.throw.depth, game.down.throw.checkdown = Depth.SCREEN, True
    return Step.THROW


@rule
def throw_by_mindset(game: Game) -> int:
    """The quarterback has escaped the rush, and looks for what his mindset allows."""
    mindset, depth = game.calls.mindset, left(game).downfield
    if mindset == Mindset.CONSERVATIVE:
        return check_down(game)
    chance = (depth != 0) & (right(game).pressure_number <= passer(game).qb_rating)
    if chance or mindset == Mindset.AGGRESSIVE:
        forced = Depth.DEEP if is_odd(right(game).d20) else Depth.INTERMEDIATE
        return throw_downfield(game, depth if chance else forced, chance)
    return check_down(game) if right(game).checkdown else pressure_pass(game, False)


@procedure
def evade_rush(game: Game, may_look_around: bool) -> int:
    """A pocket check: one number tests both PKT and SCR."""
    draw(game, Draw.POCKET)
    quarterback, roll = passer(game), left(game).d20
    watch_attacker(game, Slot.QB, FoulSection.POCKET_OFFENSE)
    if roll > quarterback.pocket - sack_modifier(game):
        return Step.SACK
    if roll <= quarterback.scramble:
        return Step.SCRAMBLE
    return throw_by_mindset(game) if may_look_around else pressure_pass(game, False)


@rule
def passer_hit(game: Game, rusher: int) -> int:
    """The kind of hit, if the Right face's QB-HIT number is within the rusher's QBH."""
    return right(game).qb_hit * (right(game).qb_hit_number <= defender(game, rusher).qb_hit)


@rule
def sacked_by(game: Game, rusher: int) -> int:
    """The number that made the sack also tests the rusher's QBF."""
    game.down.sacker = rusher
    game.down.big_hit = passer_hit(game, rusher) >= Hit.B_HIT
    strips = left(game).d20 <= defender(game, rusher).strip
    fumble_check(game, passer(game), strips, game.down.big_hit)
    return Step.SACK


@rule
def throws_it_away(game: Game) -> bool:
    draw(game, Draw.THROW_AWAY)
    quarterback = passer(game)
    return left(game).d20 <= quarterback.pocket and right(game).d20 <= quarterback.qb_rating


@procedure
def face_the_rush(game: Game) -> int:
    """The protection is beaten: the quarterback moves, or the rusher closes in."""
    action = next_action(game, game.charts.game_center.pocket)
    if not is_defensive(action):
        return evade_rush(game, True)
    draw(game, Draw.POCKET)
    rusher, roll = game.down.rusher, left(game).d20
    watch_defender(game, rusher, FoulSection.PRESSURE_DEFENSE)
    if roll > defender(game, rusher).sack + sack_modifier(game):
        hurried = roll <= defender(game, rusher).pressure
        game.down.throw.passer_hit = hurried & (passer_hit(game, rusher) != Hit.NONE)
        return pressure_pass(game, hurried)
    if action == Action.SACK_ESCAPE and roll <= passer(game).scramble:
        return Step.SCRAMBLE
    sacked_by(game, rusher)
    if action == Action.SACK_THROW_AWAY and throws_it_away(game):
        game.down.loose_ball = game.down.big_hit = False
        game.play.result = Result.INCOMPLETE
        return Step.OVER
    return Step.SACK


@procedure
def sack(game: Game, depth: int) -> None:
    """Mark the loss by the called route, then draw for whoever is owed credit."""
    play = game.play
    route = Depth.DEEP if depth == Depth.SCREEN else min(depth, Depth.DEEP)
    play.result = Result.SACKED
    game.down.slot = Slot.QB
    gain(play, -max(right(game).red[route] + sack_loss_modifier(game), 1))
    split = left(game).split_sack
    if game.down.sacker == ABSENT:
        draw(game, Draw.SACK)
        by_blitzer = is_blitz(game) & (not is_rusher(game.down.rusher))
        credited = by_blitzer & (game.charts.roles.blitzer_gets_sack != 0)
        game.down.sacker = game.down.rusher if credited else listed_rusher(game)
    play.tackler = game.defenders.men[game.down.sacker]
    if split:
        draw(game, Draw.SACK)
        partner = game.defenders.men[listed_rusher(game)]
        play.assist = partner * (partner != play.tackler)


@procedure
def scramble(game: Game) -> None:
    game.down.slot = Slot.QB
    begin_run(game)
    game.play.scramble = True
    draw(game, Draw.SCRAMBLE)
    yards = level_yards(game, run_level(passer(game), right(game).d20), Mark.ZERO)
    gain(game.play, modified_run(yards, run_modifier(game)))
    breaks_away(game, True)
    game.play.out_of_bounds = right(game).direction == Direction.OUTSIDE
