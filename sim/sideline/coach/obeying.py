"""The coach under orders: a call is made for him, and he fills in the rest."""

from ratings.records import clear_record
from sim.football.compiler.jit import procedure, rule
from sim.football.streams import next_bits
from sim.sideline.call_kinds import (
    from_kicking_formation,
    from_punt_formation,
    is_kickoff,
    is_last_throw,
    is_pass,
    is_run_or_pass,
    is_wide_screen,
)
from sim.sideline.coach.calls import call_scrimmage
from sim.sideline.coach.handlers import named_carrier, named_target
from sim.sideline.coach.kicking import expects_onside, style_of_kick
from sim.sideline.coach.reading import stance_of
from sim.sideline.passing.screens import has_three_receivers
from sim.sideline.table.deck import right
from sim.sideline.table.lineups import MAIN_PACKAGE
from sim.sideline.table.state import Game, is_back, offense
from sim.sideline.table.usage import by_ranges
from sim.sideline.terms import Call, Defense, KickDefense, Package, Role, Side, Slot


@rule
def is_among(call: int, calls: int) -> bool:
    """`calls` is a set, with a bit for each Call."""
    return calls >> call & 1 == 1


@rule
def usual_player(game: Game) -> int:
    """Whom the call draw names for the play now called."""
    calls, team, color = game.calls, offense(game), right(game).color
    if is_wide_screen(calls.play):
        on_the_right = calls.side == Side.RIGHT and MAIN_PACKAGE[calls.package] == Package.FOUR_WIDE
        inner = Slot.TE if on_the_right else Slot.FB
        slot = Slot.LWR + on_the_right if calls.play == Call.BUBBLE_SCREEN else inner
        return team.offenses[calls.package].men[slot]
    if calls.play in (Call.MIDDLE_SCREEN, Call.SWING):
        return team.passing_backs[color]
    if is_pass(calls.play) and calls.play != Call.NON_QB_PASS:
        return named_target(game) if by_ranges(game) else team.targets[color]
    runner = named_carrier(game) if by_ranges(game) else team.workload[color]
    return runner if is_back(team, runner) else team.role[Role.RB]


@rule
def order_run_or_pass(game: Game) -> None:
    """The package and the defense are those that the coaches choose for this down."""
    calls, order = game.calls, game.order
    if not is_run_or_pass(calls.play) or is_last_throw(calls.play):
        clear_record(calls)
        call_scrimmage(game, stance_of(game))
    if is_among(calls.play, order.will_do):
        return
    calls.play = order.call
    calls.play_action = calls.sprint_out = calls.wildcat = calls.doubles_rusher = False
    if is_last_throw(calls.play):
        calls.package, calls.defense = Package.FOUR_WIDE, Defense.ZONE
    elif is_wide_screen(calls.play) and not has_three_receivers(calls.package):
        calls.package = Package.THREE_WIDE
    calls.player, calls.back = usual_player(game), 0


@rule
def order_kickoff(game: Game) -> None:
    calls = game.calls
    if game.order.call == Call.ONSIDE and expects_onside(game):
        calls.kick_defense = KickDefense.EXPECT_TRICK
    elif calls.play == Call.ONSIDE:
        calls.kick_defense = KickDefense.RETURN
    calls.play = game.order.call


@rule
def order_special_play(game: Game) -> None:
    """A kick from scrimmage, a fake, a kneel-down or a spike."""
    calls, order = game.calls, game.order
    clear_record(calls)
    calls.play, calls.player = order.call, offense(game).role[Role.RB]
    if from_kicking_formation(order.call):
        kick = Call.PUNT if from_punt_formation(order.call) else Call.PLACE_KICK
        style = style_of_kick(game, kick, stance_of(game), next_bits(game.coach))
        calls.play = style if is_among(style, order.will_do) else order.call


@procedure
def obey(game: Game) -> None:
    """Make `game.calls` fit `game.order`. A call that fits already is left as it is."""
    if is_among(game.calls.play, game.order.will_do):
        return
    if is_run_or_pass(game.order.call):
        order_run_or_pass(game)
    elif is_kickoff(game.order.call):
        order_kickoff(game)
    else:
        order_special_play(game)
