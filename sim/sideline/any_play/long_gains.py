"""Long gains (LONG, PEN-04)."""

from ratings.model.cards import A_TO_H
from sim.football.compiler.jit import procedure, rule
from sim.football.play import Result
from sim.football.situation import gain
from sim.sideline.any_play.contact import receiving_yac, tackles
from sim.sideline.any_play.flags import watch_attacker
from sim.sideline.any_play.modifiers import long_gain_start
from sim.sideline.table.deck import draw, is_defensive, is_odd, left, next_action, right
from sim.sideline.table.state import Game, attacker, carrier
from sim.sideline.terms import Action, Draw, FoulSection, Slot, Unit

TOP_LEVEL = A_TO_H["A"]


@rule
def downfield_blocker(game: Game) -> int:
    """A listed blocker who has the ball himself yields to his twin on the other side."""
    slot = game.charts.long_gains.blocker[right(game).d10]
    if slot != game.down.slot:
        return slot
    if slot >= Slot.LWR:
        return Slot.LWR + Slot.RWR - slot
    return Slot.TE if slot == Slot.FB else Slot.FB


@rule
def wins_in_the_open(game: Game, action: int, blocker: int, post: int) -> bool:
    draw(game, Draw.OPEN_FIELD)
    if is_defensive(action):
        return not tackles(game, post, action)
    actor = blocker if action == Action.BLOCK else game.down.slot
    watch_attacker(game, actor, FoulSection.YAC_OFFENSE)
    yac = receiving_yac(game) if game.play.result == Result.COMPLETE else carrier(game).run_yac
    return left(game).d20 <= (attacker(game, blocker).run_block if action == Action.BLOCK else yac)


@procedure
def long_gain(game: Game) -> None:
    play, chart = game.play, game.charts.long_gains
    flags_before, yards_before = game.down.flag_count, play.yards
    draw(game, Draw.LONG_GAIN)
    level, bump = chart.first_break[left(game).d20], chart.bump[right(game).d20]
    post = chart.defender[chart.defense_level[right(game).d10], right(game).d100]
    action = next_action(game, game.charts.game_center.breakaway)
    play.tackler = game.defenders.men[post]
    if wins_in_the_open(game, action, downfield_blocker(game), post):
        level += bump
        if chart.grade_needed[left(game).d10] <= carrier(game).long_gain:
            level += chart.second_break[right(game).d20]
    capped = game.options.cap_long_gains and not game.projection
    level = min(level, carrier(game).long_gain if capped else TOP_LEVEL)
    gain(play, max(long_gain_start(game) + chart.yards[level] + right(game).d10, yards_before))
    play.out_of_bounds = is_odd(left(game).d20)
    for index in range(flags_before, game.down.flag_count):
        flag = game.flags[index]
        flag.downfield, flag.gained = flag.unit == Unit.OFFENSE, yards_before
