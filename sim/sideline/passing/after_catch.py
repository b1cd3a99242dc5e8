"""Step 5 of a pass: the run after the catch (RAC, POCKET-12)."""

from sim.football.compiler.jit import either, procedure, rule
from sim.football.situation import gain
from sim.sideline.any_play.contact import fumble_check, makes_move, receiving_yac, tackles
from sim.sideline.any_play.modifiers import breakaway_modifier
from sim.sideline.passing.routes import deep_safeties, safety_on
from sim.sideline.passing.throwing import PASSER_HIT
from sim.sideline.table.deck import draw, is_defensive, is_odd, left, next_action, right
from sim.sideline.table.state import Game, carrier, carrier_is_back, defender, passer
from sim.sideline.terms import ABSENT, Action, Depth, Draw, Post

BACKS_RAC_FROM = 10  # a back's RAC is what his YAC has over this


@rule
def room_to_run(game: Game) -> bool:
    """The throw's L10 selects LEAD or RAC, and its L20 is tested again."""
    receiver, throw = carrier(game), game.down.throw
    rac = either(carrier_is_back(game), receiver.pass_yac - BACKS_RAC_FROM, receiver.rac)
    rating = either(is_odd(left(game).d10), passer(game).lead, rac + throw.extra_rac)
    return left(game).d20 + PASSER_HIT * throw.passer_hit <= rating


@rule
def support_safety(game: Game) -> int:
    safeties = deep_safeties(game)
    return safety_on(game.down.throw.side) if safeties == 2 else Post.FS if safeties else ABSENT


@procedure
def run_after_catch(game: Game) -> None:
    play, throw = game.play, game.down.throw
    action = next_action(game, game.charts.game_center.after_catch)
    next_depth = right(game).black[min(throw.depth + 1, Depth.BOMB)]
    draw(game, Draw.AFTER_CATCH)
    further = play.yards + left(game).plus
    if is_defensive(action):
        post = support_safety(game) if action == Action.SUPPORT else throw.cover_man
        if post == ABSENT or not tackles(game, post, action):
            gain(play, further)
    elif makes_move(game, receiving_yac(game)):
        game.down.breakaway = left(game).d20 <= carrier(game).breakaway + breakaway_modifier(game)
        game.down.undisputed_yards = play.yards
        goes_up = is_odd(left(game).d20) & (throw.depth < Depth.BOMB)
        gain(play, max(next_depth, play.yards) if goes_up else further)


@rule
def tackle_checkdown(game: Game) -> None:
    """The back's cover man holds him to the red number on the throw's R20."""
    post, roll = game.down.throw.cover_man, right(game).d20
    if post != ABSENT and roll <= defender(game, post).tackle:
        tackler = defender(game, post)
        gain(game.play, right(game).red[Depth.SCREEN])
        fumble_check(game, carrier(game), roll <= tackler.force_fumble, roll <= tackler.hit)


@rule
def finish_catch(game: Game) -> None:
    throw = game.down.throw
    if throw.cover_man != ABSENT:
        game.play.tackler = game.defenders.men[throw.cover_man]
    if throw.checkdown:
        tackle_checkdown(game)
    if room_to_run(game) & (game.play.end > 0) & (not game.down.loose_ball):
        run_after_catch(game)
