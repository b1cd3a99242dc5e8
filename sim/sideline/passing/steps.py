"""A pass play from snap to catch: the order of its steps (RUSH-01, RUSH-08)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType, Result
from sim.sideline.any_play.contact import is_blitz
from sim.sideline.call_kinds import is_route, is_screen, is_trick_pass, route_depth
from sim.sideline.passing.after_catch import finish_catch
from sim.sideline.passing.coverage import read_and_cover
from sim.sideline.passing.pocket import evade_rush, face_the_rush, sack, scramble
from sim.sideline.passing.protection import blitz_gets_home, hot_read, protection_fails
from sim.sideline.passing.routes import Step, aim, play_action_down, throw_on_route, with_room
from sim.sideline.passing.screens import pursue_screen, set_up_screen
from sim.sideline.passing.throwing import check_grounding, throw_pass
from sim.sideline.passing.trick_passes import (
    flea_flicker,
    hail_mary,
    laterals_after_catch,
    non_qb_pass,
)
from sim.sideline.running.runs import hand_off
from sim.sideline.table.deck import draw, left, right
from sim.sideline.table.lineups import main_package
from sim.sideline.table.state import Game, passer
from sim.sideline.terms import ABSENT, Call, Depth, Direction, Draw, Slot


@procedure
def sprint_out(game: Game) -> int:
    """The quarterback rolls out: safer from the rush, but he throws on the move."""
    draw(game, Draw.SPRINT_OUT)
    quarterback, bonus = passer(game), left(game).sprint_out
    draw(game, Draw.SPRINT_OUT)
    roll = left(game).d20
    if roll <= quarterback.scramble + bonus:
        game.down.slot = Slot.QB
        hand_off(game, Call.EDGE, right(game).d20)
        return Step.OVER
    if roll > quarterback.pocket + bonus:
        return evade_rush(game, True)
    throw_on_route(game, False)
    return Step.THROW


@rule
def called_depth(game: Game) -> int:
    call = game.calls.play
    if is_route(call):
        return with_room(game, route_depth(call))
    if is_screen(call):
        return Depth.SCREEN
    return Depth.QUICK if call == Call.LATERALS else with_room(game, Depth.BOMB)


@rule
def drop_back(game: Game) -> int:
    """Everything up to the end of protection."""
    calls, throw = game.calls, game.down.throw
    if is_trick_pass(calls.play):
        if calls.play == Call.FLEA_FLICKER:
            return flea_flicker(game)
        if calls.play == Call.NON_QB_PASS:
            return non_qb_pass(game)
        if calls.play == Call.HAIL_MARY:
            return hail_mary(game)
        throw_on_route(game, True)
        return Step.THROW
    if calls.sprint_out:
        return sprint_out(game)
    if is_blitz(game) and hot_read(game):
        return Step.THROW
    if throw.depth == Depth.SCREEN:
        return set_up_screen(game)
    sold = right(game).play_action <= passer(game).play_action
    throw.faked = calls.play_action & play_action_down(game) & sold
    if not is_blitz(game):
        return Step.POCKET if protection_fails(game) else Step.COVER
    if blitz_gets_home(game):
        return Step.POCKET
    throw.bonus = game.charts.packages.throw_bonus[main_package(game), calls.defense]
    return Step.COVER


@rule
def pass_play(game: Game) -> None:
    play, throw, depth = game.play, game.down.throw, called_depth(game)
    play.kind, play.passer = PlayType.PASS, game.attackers.men[Slot.QB]
    game.down.sacker = ABSENT
    direction = game.calls.direction
    if depth == Depth.SCREEN:
        direction = Direction.INSIDE if game.calls.play == Call.MIDDLE_SCREEN else direction
    aim(game, game.down.slot, depth, direction)

    step = drop_back(game)
    if step == Step.COVER:
        step = read_and_cover(game)
    if step == Step.POCKET:
        step = face_the_rush(game)
    if step == Step.SACK:
        sack(game, depth)
    elif step == Step.SCRAMBLE:
        scramble(game)
    elif step == Step.THROW:
        caught_cleanly = throw_pass(game)
        if game.calls.play == Call.LATERALS and play.result == Result.COMPLETE:
            laterals_after_catch(game)
        elif not caught_cleanly:
            check_grounding(game)
        elif (throw.depth == Depth.SCREEN) & (not throw.checkdown):
            pursue_screen(game)
        else:
            finish_catch(game)
