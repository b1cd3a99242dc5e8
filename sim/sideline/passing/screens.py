"""The screen game (SCREEN)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.situation import gain
from sim.sideline.any_play.contact import breaks_away, is_blitz, makes_move, receiving_yac, tackles
from sim.sideline.any_play.flags import (
    blocking_range,
    watch_attacker,
    watch_defender,
    watch_offense,
)
from sim.sideline.any_play.modifiers import catch_modifier, modified_run
from sim.sideline.passing.pocket import sacked_by
from sim.sideline.passing.protection import blitz_gets_home, listed_rusher
from sim.sideline.passing.routes import Step, man_over, set_throw
from sim.sideline.passing.throwing import pursuer
from sim.sideline.table.deck import draw, is_defensive, left, matchup, next_action, right
from sim.sideline.table.lineups import MAIN_PACKAGE
from sim.sideline.table.state import Game, attacker, defender, passer
from sim.sideline.terms import (
    ABSENT,
    Action,
    Call,
    Defense,
    Depth,
    Draw,
    FoulSection,
    Level,
    Package,
    Post,
    Side,
    Slot,
)

LINE_PURSUES, BACKER_PURSUES = 6, 14  # on this R20 or less


@rule
def has_three_receivers(package: int) -> bool:
    """Bubble and Slip screens need them."""
    return MAIN_PACKAGE[package] >= Package.THREE_WIDE


@rule
def screen_blocker(game: Game) -> int:
    """Who blocks for a swing pass or a receiver's screen."""
    on_the_left = game.down.throw.side == Side.LEFT
    if game.calls.play == Call.BUBBLE_SCREEN:
        return Slot.FB if on_the_left else Slot.TE
    full_house = game.calls.package == Package.FULL_HOUSE
    no_wide_man = full_house or game.calls.package == Package.FULL_HOUSE_JUMBO
    return Slot.LWR if on_the_left or no_wide_man else Slot.RWR


@rule
def block_the_screen(game: Game) -> int:
    """Sets whether the screen is blown up; the passer may be sacked instead."""
    throw, action = game.down.throw, next_action(game, game.charts.game_center.screen_block)
    blocker, rusher = left(game).blocker, listed_rusher(game)
    opponent = rusher
    if game.calls.play != Call.MIDDLE_SCREEN:
        blocker = screen_blocker(game)
        opponent = rusher if man_over(game, blocker) == ABSENT else man_over(game, blocker)
    card, against = attacker(game, blocker), defender(game, opponent)
    limit = card.screen_block if blocker >= Slot.LT else card.pass_block
    limit = matchup(limit, against.pressure) if action == Action.BLOCKING_MATCHUP else limit

    draw(game, Draw.SCREEN_BLOCK)
    roll = left(game).d20
    if action <= Action.BLOCKING_MATCHUP:
        watch_defender(game, opponent, FoulSection.SCREEN_DEFENSE)
    if not is_defensive(action):
        watch_offense(game, blocker, blocking_range(game, blocker), FoulSection.SCREEN_OFFENSE)
    throw.blown_up = roll <= against.pressure if is_defensive(action) else roll > limit
    if throw.blown_up and action == Action.BLOW_UP_RUSH and roll <= against.sack:
        return sacked_by(game, opponent)
    if throw.blown_up and action == Action.BLOCK_RUSH:
        draw(game, Draw.SCREEN_BLOCK)
        if left(game).d20 <= defender(game, rusher).sack:
            game.down.sacker = rusher
            return Step.SACK
    return Step.THROW


@procedure
def set_up_screen(game: Game) -> int:
    step: int = Step.THROW
    if is_blitz(game):
        game.down.throw.blown_up = blitz_gets_home(game)
    else:
        step = block_the_screen(game)
    blown_up = game.down.throw.blown_up
    set_throw(game, passer(game).screen_lo if blown_up else passer(game).screen_hi, not blown_up)
    return step


@rule
def breaks_through(game: Game, action: int, post: int) -> bool:
    """Draw for the pursuit."""
    draw(game, Draw.PURSUIT)
    game.play.tackler = game.defenders.men[post]
    if is_defensive(action):
        return not tackles(game, post, action)
    if action != Action.YAC_MATCHUP:
        return makes_move(game, receiving_yac(game))
    won = left(game).d20 <= matchup(receiving_yac(game), defender(game, post).tackle)
    breaks_away(game, won)
    watch_attacker(game, game.down.slot, FoulSection.YAC_OFFENSE)
    watch_defender(game, post, FoulSection.TACKLE_DEFENSE)
    return won


@procedure
def pursue_screen(game: Game) -> None:
    """After the catch: the throw's draw picks the pursuer and his action."""
    action, number = next_action(game, game.charts.game_center.pursuit), right(game).d20
    post = pursuer(game, Level.DL + (number > LINE_PURSUES) + (number > BACKER_PURSUES))
    if game.calls.defense == Defense.BOX:
        post, action = Post.SS, Action.TACKLE if action == Action.BREAK_THROUGH else action
    red, black = right(game).red[Depth.SCREEN], right(game).black[Depth.SCREEN]
    won = breaks_through(game, action, post)
    face, blown_up = left(game), game.down.throw.blown_up
    if is_blitz(game):
        held = face.big_loss if blown_up else black + face.plus
        lifted = black if game.charts.rulings.screen_breaks_to_black else face.small_loss
        free = lifted if blown_up else held + right(game).plus
    else:
        held, free = (red, black) if blown_up else (black, black + face.plus)
    modifier = catch_modifier(game)
    game.down.undisputed_yards = modified_run(held, modifier)
    gain(game.play, modified_run(free if won else held, modifier))
