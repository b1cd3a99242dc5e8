"""The running game (RUN, SHORT, RED-04)."""

from ratings.model.cards import Card
from sim.football.compiler.jit import Code, either, procedure, rule
from sim.football.play import PlayType, Result
from sim.football.situation import gain, goal_to_go
from sim.sideline.any_play.contact import (
    breaks_away,
    fumble_check,
    is_blitz,
    makes_move,
    star_among,
    tackles,
)
from sim.sideline.any_play.flags import watch_attacker, watch_defender
from sim.sideline.any_play.modifiers import modified_run, run_modifier
from sim.sideline.call_kinds import is_option
from sim.sideline.charts.faces import DELAY
from sim.sideline.table.deck import draw, is_defensive, is_odd, left, matchup, next_action, right
from sim.sideline.table.lineups import main_package
from sim.sideline.table.state import Game, attacker, carrier, carrier_is_back, defender, defense
from sim.sideline.terms import (
    ABSENT,
    Action,
    Call,
    Defense,
    Draw,
    FoulSection,
    Level,
    Package,
    Post,
    Side,
    Slot,
)

BIG_HOLE = 5  # a block won on this number or less


class Mark(Code):
    """The rulebook's [-], [0] and [+]."""

    MINUS = 0
    ZERO = 1
    PLUS = 2


@rule
def run_level(runner: Card, roll: int) -> int:
    return int(roll > runner.no_gain) + (roll > runner.line_level) + (roll > runner.backer_level)


@rule
def level_yards(game: Game, level: int, mark: int) -> int:
    """Yards at a level, which may have been shifted below NG or above DS."""
    face, plus = left(game), right(game).plus
    if level <= Level.NG:
        if level == Level.NG and mark != Mark.MINUS:
            return face.black[Level.DL] * (mark == Mark.PLUS)
        return face.small_loss if level - (mark == Mark.MINUS) == -1 else face.big_loss
    if (level >= Level.DS) & (mark == Mark.PLUS):
        return face.black[Level.LB] + face.black[Level.DS] + plus
    if level > Level.DS:
        return max(face.black[Level.LB] + face.black[Level.DL] + plus, face.black[Level.DS])
    black = face.black[level] + plus * (mark == Mark.PLUS)
    return either(mark == Mark.MINUS, face.red[level], black)


@rule
def delay_yards(game: Game, mark: int) -> int:
    """A Delay has no levels, so shifts move its mark: loss, red, black, black and R+."""
    face = left(game)
    if mark <= Mark.MINUS:
        return face.red[DELAY] if mark == Mark.MINUS else face.small_loss
    return face.black[DELAY] + right(game).plus * (mark >= Mark.PLUS)


@rule
def lane_defender(game: Game, lane: int, level: int) -> int:
    level = min(max(level, Level.DL), Level.DS)
    return game.charts.lanes.defender[lane, game.calls.side, defense(game).club.front, level]


@rule
def run_rating(game: Game) -> int:
    return either(carrier_is_back(game), carrier(game).read_hole, carrier(game).run_yac)


@rule
def lead_block_holds(game: Game) -> bool:
    """Whether a LEAD BLOCKER number shows, and the package has a man who makes that block."""
    number, package = left(game).lead_blocker, main_package(game)
    blocker = Slot.RB if game.down.slot == Slot.FB else Slot.FB
    right_end = Slot.RB if game.down.slot == Slot.TE else Slot.TE
    blocker = either((package == Package.ACE) & (game.calls.side == Side.RIGHT), right_end, blocker)
    return (number > 0) & (package <= Package.ACE) & (number <= attacker(game, blocker).run_block)


@rule
def defender_acts(game: Game, action: int, lane: int, level: int) -> bool:
    """A defensive action on a run; true if it wins."""
    if action <= Action.TACKLE_HUGE_HIT or action == Action.DEFENDER_REACTS:
        return tackles(game, lane_defender(game, lane, level), action)
    post = lane_defender(game, lane, Level.DL + action - Action.STUFF_RUN)
    at_the_line = action == Action.STUFF_RUN
    section = FoulSection.RUN_BLOCK_DEFENSE if at_the_line else FoulSection.RUN_DEFENSE
    watch_defender(game, post, section)
    return left(game).d20 <= defender(game, post).play_run


@rule
def blocker_acts(game: Game, action: int, lane: int, blocker: int) -> int:
    roll, limit = left(game).d20, attacker(game, blocker).run_block
    if action == Action.BLOCKING_MATCHUP:
        post = lane_defender(game, lane, Level.DL)
        limit = matchup(limit, defender(game, post).play_run)
        watch_defender(game, post, FoulSection.RUN_BLOCK_DEFENSE)
    watch_attacker(game, blocker, FoulSection.RUN_BLOCK_OFFENSE)
    breaks_away(game, (roll <= limit) & (roll == 1))
    return (roll <= limit) * (Mark.ZERO + (roll <= BIG_HOLE))


@rule
def carrier_acts(game: Game, action: int) -> int:
    if action >= Action.LOWER_SHOULDER:
        return Mark.ZERO + makes_move(game, carrier(game).run_yac)
    roll = left(game).d20
    won = roll <= run_rating(game)
    breaks_away(game, won)
    watch_attacker(game, game.down.slot, FoulSection.RUN_OFFENSE)
    return won * (Mark.ZERO + (carrier_is_back(game) & (roll <= carrier(game).break_through)))


@rule
def marked_man_stops(game: Game, post: int, roll: int) -> bool:
    """A stopper, star or spy tackles on `roll`, undoing the offense's win; R20 tests his FUM."""
    if post == ABSENT or roll > defender(game, post).tackle:
        return False
    fumble_check(game, carrier(game), right(game).d20 <= defender(game, post).force_fumble, False)
    game.down.breakaway = game.down.disputed = False
    game.play.tackler = game.defenders.men[post]
    return True


@rule
def level_shift(game: Game, mark: int, stopped: bool) -> int:
    """Levels lost or won to the Box safety, a blitz, or the crowd at the goal line."""
    box, blitz = game.calls.defense == Defense.BOX, is_blitz(game)
    if goal_to_go(game.now) & (mark == Mark.MINUS):
        return -1 - (box | blitz)
    box_helps = box & (left(game).d20 <= defender(game, Post.SS).play_run)
    return blitz * (1 - 2 * stopped) - box_helps


@rule
def push_the_pile(game: Game, post: int, mark: int) -> int:
    draw(game, Draw.PUSH_THE_PILE)
    won = left(game).d20 <= matchup(carrier(game).run_yac, defender(game, post).tackle)
    breaks_away(game, won)
    return Mark.PLUS if won else mark


@rule
def run_yards(game: Game, call: int, level: int, mark: int, shift: int) -> int:
    if call == Call.DELAY:
        return delay_yards(game, mark + shift)
    return level_yards(game, level + shift, mark)


@rule
def begin_run(game: Game) -> None:
    game.play.kind, game.play.result = PlayType.RUN, Result.CARRIED
    game.play.carrier = game.attackers.men[game.down.slot]


@procedure
def run(game: Game, call: int, level: int, action: int, spied: bool) -> None:
    """Draw for the result of a run at `level`. `spied`: a Spy acts as a stopper."""
    lane = Call.DIVE if call == Call.DELAY else call
    blocker = game.charts.lanes.blocker[lane, game.calls.side]
    if call == Call.DELAY:
        blocker = left(game).blocker if left(game).blocker >= Slot.LT else Slot.C
    begin_run(game)
    game.play.tackler = game.defenders.men[lane_defender(game, lane, level)]
    draw(game, Draw.RUN)
    fumble_check(game, carrier(game), game.down.fumble_mark, False)

    led = (call != Call.DELAY) & lead_block_holds(game)
    mark: int = Mark.ZERO
    stopped = False
    if is_defensive(action):
        stopped = not led and defender_acts(game, action, lane, level)
        mark = Mark.MINUS if stopped else Mark.ZERO
    elif action == Action.BLOCK or action == Action.BLOCKING_MATCHUP:
        mark = blocker_acts(game, action, lane, blocker)
    else:
        mark = carrier_acts(game, action)

    gang_tackle = stopped & (level == Level.NG)
    star = star_among(game, right(game).stars * (led | (not is_defensive(action))))
    by_stopper = marked_man_stops(game, game.defenders.stopper[left(game).stopper], right(game).d20)
    if spied & (not (led | by_stopper)):
        by_stopper = marked_man_stops(game, Post.MLB, right(game).d20)
    if by_stopper or marked_man_stops(game, star, left(game).d20):
        mark, stopped = Mark.MINUS, True

    shift = level_shift(game, mark, stopped) - (gang_tackle & by_stopper)
    modifier = run_modifier(game)
    yards = run_yards(game, call, level, mark, shift)
    if game.down.disputed:
        game.down.undisputed_yards = modified_run(
            run_yards(game, call, level, Mark.ZERO, shift), modifier
        )
    if left(game).push_the_pile and not (game.down.breakaway or game.down.loose_ball):
        pushed = run_yards(game, call, level, Mark.PLUS, shift)
        if push_the_pile(game, lane_defender(game, lane, level), mark) == Mark.PLUS:
            yards = max(yards, pushed)
    gain(game.play, modified_run(yards, modifier))


@rule
def hand_off(game: Game, call: int, level_roll: int) -> None:
    """An ordinary run, whose action is picked by the D100 now showing."""
    level = Level.LB if call == Call.DELAY else run_level(carrier(game), level_roll)
    spied = (game.calls.defense == Defense.SPY) & (not is_option(game.calls.play))
    run(game, call, level, next_action(game, game.charts.game_center.run), spied)
    game.play.out_of_bounds = ((call == Call.EDGE) | (call == Call.SWEEP)) & is_odd(level_roll)


@rule
def plugs_the_gap(game: Game, post: int, roll: int) -> bool:
    return post != ABSENT and roll <= defender(game, post).play_run


@procedure
def power_run(game: Game) -> None:
    """Short yardage: the upper POWER number if the offense wins, else the lower."""
    lane = game.calls.play - Call.POWER_DIVE
    action = next_action(game, game.charts.game_center.short_yardage)
    post = lane_defender(game, lane, Level.LB if action == Action.PURSUE else Level.DL)
    begin_run(game)
    game.play.tackler = game.defenders.men[post]
    draw(game, Draw.POWER_RUN)
    fumble_check(game, carrier(game), game.down.fumble_mark, False)
    roll, led = left(game).d20, False
    if is_defensive(action):
        led = lead_block_holds(game)
        won = led or not plugs_the_gap(game, post, roll)
        if not (led and game.charts.rulings.lead_block_prevents_foul):
            watch_defender(game, post, FoulSection.RUN_BLOCK_DEFENSE)
    elif action == Action.BLOCK:
        blocker = game.charts.lanes.blocker[lane, game.calls.side]
        won = roll <= attacker(game, blocker).power
        watch_attacker(game, blocker, FoulSection.RUN_BLOCK_OFFENSE)
    else:
        won = roll <= run_rating(game)
        breaks_away(game, won)
        watch_attacker(game, game.down.slot, FoulSection.RUN_BLOCK_OFFENSE)

    stopper, star = game.defenders.stopper[left(game).stopper], star_among(game, right(game).stars)
    by_stopper = plugs_the_gap(game, stopper, right(game).d20)
    by_star = plugs_the_gap(game, star, roll)
    if (by_star and led) or ((by_star or by_stopper) and not is_defensive(action)):
        won = game.down.breakaway = False
        game.play.tackler = game.defenders.men[star if by_star else stopper]
    yards = left(game).power_gain if won else left(game).power_loss
    gain(game.play, modified_run(yards, run_modifier(game)))
