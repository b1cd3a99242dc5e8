"""Whom the coach gives the ball to: by the mats, or by the ranges of the house rule `roles`."""

from ratings.model.cards import SHORT_YARDAGE
from sim.football.compiler.jit import either, rule
from sim.football.play import NOBODY
from sim.sideline.call_kinds import (
    is_option,
    is_plain_run,
    is_power_run,
    is_route,
    is_screen,
    is_wide_screen,
    route_depth,
)
from sim.sideline.charts.coach_layout import Stance
from sim.sideline.coach.reading import roll
from sim.sideline.passing.screens import has_three_receivers
from sim.sideline.table.lineups import MAIN_PACKAGE
from sim.sideline.table.state import Game, is_back, offense
from sim.sideline.table.usage import named_man, pass_use, run_use
from sim.sideline.terms import Call, Depth, Package, Position, Role, Side, Slot


@rule
def choose_carrier(game: Game, stance: int, dice: int) -> None:
    """The mats name him, but receivers run only sweeps and only backs take an option."""
    calls, team = game.calls, offense(game)
    if calls.play == Call.POWER_DIVE and roll(dice, 3) <= game.charts.coach.sneak:
        calls.player = team.role[Role.QB]
    elif not is_back(team, calls.player):
        if not is_plain_run(calls.play) or stance == Stance.KILL_CLOCK:
            calls.player = team.role[Role.RB]
        elif team.position[calls.player] != Position.QB:
            calls.play = Call.SWEEP


@rule
def choose_target(game: Game, back: int, dice: int) -> None:
    """Screens and some Quick passes go to a back, who has no target mat."""
    calls, team = game.calls, offense(game)
    calls.back = back * (calls.package != Package.FIVE_WIDE)
    if is_wide_screen(calls.play):
        if has_three_receivers(calls.package):
            spread_right = (
                MAIN_PACKAGE[calls.package] == Package.FOUR_WIDE and calls.side == Side.RIGHT
            )
            inner = Slot.TE if spread_right else Slot.FB
            slot = Slot.LWR + spread_right if calls.play == Call.BUBBLE_SCREEN else inner
            calls.player = team.offenses[calls.package].men[slot]
            return
        calls.play = Call.SWING
    to_back = (calls.play == Call.QUICK) & (roll(dice, 3) <= team.throws_to_backs)
    calls.player = either(to_back | is_screen(calls.play), back, calls.player)


@rule
def named_carrier(game: Game) -> int:
    return named_man(game, run_use(game), Depth.SCREEN, offense(game).role[Role.RB])


@rule
def named_target(game: Game) -> int:
    call = game.calls.play
    depth: int = either(is_screen(call), Depth.SCREEN, Depth.BOMB)
    depth = route_depth(call) if is_route(call) else depth
    return named_man(game, pass_use(game), depth, offense(game).role[Role.LWR])


@rule
def carrier_by_ranges(game: Game, dice: int) -> None:
    """The run is changed to suit the man: a sneak, a sweep, or no option for a pocket passer."""
    calls, team = game.calls, offense(game)
    calls.player = named_carrier(game)
    position = team.position[calls.player]
    if is_back(team, calls.player):
        if calls.play == Call.READ_OPTION and roll(dice, 3) > team.usage.options_run:
            calls.play = Call.DIVE
    elif position == Position.WR:
        calls.play = Call.SWEEP
    elif game.now.to_go <= SHORT_YARDAGE:
        calls.play = Call.POWER_DIVE
    elif position == Position.TE:
        calls.play = Call.SWEEP
    elif is_option(calls.play) or is_power_run(calls.play):
        calls.play = Call.OFF_TACKLE


@rule
def target_by_ranges(game: Game) -> None:
    """A screen is changed to the kind that suits the man."""
    calls, team = game.calls, offense(game)
    calls.player, calls.back = named_target(game), NOBODY
    if not is_screen(calls.play):
        return
    if team.position[calls.player] == Position.WR:
        outside = (calls.player == team.role[Role.LWR]) | (calls.player == team.role[Role.RWR])
        calls.play = either(outside, Call.BUBBLE_SCREEN, Call.SLIP_SCREEN)
        calls.package = calls.package if has_three_receivers(calls.package) else Package.THREE_WIDE
    elif is_wide_screen(calls.play):
        calls.play = Call.SWING
