"""Compiled games in which a person gives one team the same order on every down."""

from ratings.compiled.roster import Roster
from ratings.records import Record, Rows
from sim.football.compiler.jit import procedure, rule
from sim.football.compiler.kernels import Kernel
from sim.football.era import onside_allowed
from sim.football.fixture import Fixture
from sim.football.situation import Phase, end_play
from sim.football.streams import next_bits
from sim.sideline import call_kinds as kinds
from sim.sideline.coach.calls import call_down
from sim.sideline.coach.kicking import expects_onside, style_of_kick
from sim.sideline.coach.obeying import usual_player
from sim.sideline.coach.reading import stance_of
from sim.sideline.downs.periods import LAST_PERIOD, after_the_whistle, start_game
from sim.sideline.downs.sequence import between_downs, resolve_down
from sim.sideline.games import enter_result
from sim.sideline.passing.routes import DEEP_ROUTES_FROM
from sim.sideline.passing.screens import has_three_receivers
from sim.sideline.passing.trick_passes import HAIL_MARY_FROM
from sim.sideline.setup import set_up
from sim.sideline.table.state import Game, offense
from sim.sideline.terms import Call, Foul, KickDefense, Package, Role, Slot

NO_ORDER = -1


class Order(Record):
    """What a person says on every down."""

    team: int
    play: int
    defense: int
    kick_defense: int
    play_action: bool
    sprint_out: bool
    quarterback_runs: bool
    doubles: int
    extra_backs: int


@rule
def allowed_from_here(game: Game, call: int) -> int:
    spot = game.now.spot
    if kinds.is_long_route(call) and spot < DEEP_ROUTES_FROM:
        return Call.INTERMEDIATE
    needs_room = call == Call.FLEA_FLICKER or call == Call.HAIL_MARY
    too_far = call == Call.HAIL_MARY and spot > HAIL_MARY_FROM
    return game.calls.play if too_far or (needs_room and spot < DEEP_ROUTES_FROM) else call


@procedure
def order_offense(game: Game, order: Order) -> None:
    """He leaves it to the coach when to kick, but he fakes on every down."""
    calls, call = game.calls, order.play
    if kinds.is_kickoff(call):
        if kinds.is_kickoff(calls.play) and (
            call != Call.ONSIDE or onside_allowed(game.era, game.now)
        ):
            calls.play = call
            if call == Call.ONSIDE and expects_onside(game):
                calls.kick_defense = KickDefense.EXPECT_TRICK
    elif kinds.is_punt(call):
        calls.play = call if kinds.is_punt(calls.play) else calls.play
    elif kinds.is_fake(call):
        if game.now.phase == Phase.SCRIMMAGE:
            kick = Call.PUNT if kinds.from_punt_formation(call) else Call.PLACE_KICK
            style_of_kick(game, kick, stance_of(game), next_bits(game.coach))
            calls.play, calls.package, calls.back = call, Package.BASE, 0
            calls.player = offense(game).role[Role.RB]
    elif kinds.is_run_or_pass(calls.play):
        coachs, calls.play = calls.play, allowed_from_here(game, call)
        if kinds.is_wide_screen(call) and not has_three_receivers(calls.package):
            calls.package = Package.THREE_WIDE
        if calls.play != coachs:
            calls.player, calls.back = usual_player(game), 0
        if order.quarterback_runs:
            calls.player = offense(game).role[Role.QB]
        calls.play_action, calls.sprint_out = order.play_action, order.sprint_out
        calls.wildcat = calls.doubles_rusher = False


@procedure
def order_defense(game: Game, order: Order) -> None:
    calls, plan = game.calls, order.kick_defense
    if order.defense != NO_ORDER and kinds.is_run_or_pass(calls.play):
        calls.defense, calls.extra_backs = order.defense, order.extra_backs
        calls.doubled_count = order.doubles
        calls.doubled[Slot.LWR], calls.doubled[Slot.RWR] = order.doubles > 0, order.doubles > 1
    elif plan != NO_ORDER and kinds.from_kicking_formation(calls.play):
        most = (
            KickDefense.REVERSE
            if kinds.from_punt_formation(calls.play)
            else KickDefense.EXPECT_TRICK
        )
        if plan != KickDefense.MAX_RUSH if kinds.is_kickoff(calls.play) else plan <= most:
            calls.kick_defense = plan


@Kernel
def play_with_order(
    game: Game, rosters: Rows[Roster], fixtures: Rows[Fixture], order: Order
) -> None:
    for index in range(len(fixtures)):
        fixture = fixtures[index]
        set_up(game, rosters, 1, fixture)
        start_game(game)
        while not game.over:
            if game.post_play_foul != Foul.NONE or game.now.quarter > LAST_PERIOD:
                between_downs(game)
            else:
                call_down(game)
                if fixture.team[game.now.offense] != order.team:
                    order_defense(game, order)
                elif order.play != NO_ORDER:
                    order_offense(game, order)
                resolve_down(game)
            end_play(game.play, game.now)
            after_the_whistle(game)
        enter_result(game, fixture)
