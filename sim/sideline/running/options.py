"""The option game (OPT)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.situation import gain
from sim.sideline.any_play.contact import fumble_check, tackles
from sim.sideline.any_play.modifiers import modified_run, run_modifier
from sim.sideline.running.runs import Mark, begin_run, hand_off, level_yards, run, run_level
from sim.sideline.table.deck import draw, is_odd, left, next_action, right
from sim.sideline.table.state import Game, defender, defense, passer
from sim.sideline.terms import Action, Call, Defense, Draw, Post, Slot


@rule
def spy_meets_keeper(game: Game, level: int) -> None:
    begin_run(game)
    draw(game, Draw.SPY)
    fumble_check(game, passer(game), game.down.fumble_mark, False)
    if tackles(game, Post.MLB, Action.TACKLE):
        yards = level_yards(game, level - 1, Mark.MINUS)
    else:
        yards = level_yards(game, level, Mark.ZERO)
    gain(game.play, modified_run(yards, run_modifier(game)))


@rule
def keeper(game: Game, level_roll: int) -> None:
    """The read man crashed down, and the quarterback is on the edge, a level up."""
    game.down.slot = Slot.QB
    level, center = run_level(passer(game), level_roll) + 1, game.charts.game_center
    if game.calls.defense == Defense.SPY:
        spy_meets_keeper(game, level)
    elif game.calls.play == Call.READ_OPTION:
        run(game, Call.EDGE, level, next_action(game, center.read_option), False)
    else:
        run(game, Call.EDGE, level, next_action(game, center.triple_option), False)
    game.play.out_of_bounds = game.charts.rulings.keeper_steps_out != 0 and is_odd(level_roll)


@procedure
def option(game: Game) -> None:
    triple, level_roll = game.calls.play == Call.TRIPLE_OPTION, left(game).d20
    call = Call.DIVE
    if not (triple and is_odd(right(game).d10)):
        front = defense(game).club.front
        read_man = game.charts.lanes.option_read[game.calls.side, front, left(game).option_read]
        draw(game, Draw.OPTION)
        if left(game).d20 > defender(game, read_man).play_run:
            keeper(game, level_roll)
            return
        call = Call.EDGE if triple else Call.DIVE
    hand_off(game, call, level_roll)
