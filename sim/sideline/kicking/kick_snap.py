"""What punts and place kicks share: bad snaps, blocks and fakes (KICK-03 to KICK-06, TRICK-02)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType, Result
from sim.football.situation import gain
from sim.sideline.any_play.flags import throw_flag, watch_trick, watch_unit
from sim.sideline.any_play.modifiers import trick_is_expected
from sim.sideline.any_play.turnovers import fumble
from sim.sideline.passing.pocket import sack
from sim.sideline.passing.routes import Step
from sim.sideline.passing.trick_passes import trick_pass
from sim.sideline.table.deck import d100, draw, left, right
from sim.sideline.table.state import Game, offense
from sim.sideline.terms import ABSENT, Depth, Draw, FoulSection, KickDefense, Role, SnapEvent, Unit

PUNTER_DEPTH, HOLDER_DEPTH = 15, 7
MAX_RUSH_FOULS = 35
LOW_KICK_BLOCK = 41
BOBBLED_RUN, BOBBLED_PASS, OVER_HIS_HEAD = 1, 2, 3


@rule
def holder(game: Game) -> int:
    """The punter also holds for place kicks."""
    return offense(game).role[Role.P]


@procedure
def fake_run(game: Game, expected: bool) -> None:
    play, chart = game.play, game.charts.tricks
    play.kind, play.result, play.carrier = PlayType.RUN, Result.CARRIED, holder(game)
    draw(game, Draw.FAKE_RUN)
    watch_trick(game)
    fooled = chart.run_fake[int(expected), left(game).d20] * (not trick_is_expected(game))
    gain(play, chart.run_yards[fooled, right(game).d20] + right(game).d10)
    game.down.loose_ball = chart.run_fumble[d100(game)] != 0


@procedure
def fake_pass(game: Game) -> None:
    game.down.sacker = ABSENT
    if trick_pass(game, holder(game)) == Step.SACK:
        sack(game, Depth.DEEP)


@procedure
def bad_snap(game: Game, depth: int) -> None:
    number = right(game).d10
    if number == BOBBLED_RUN:
        fake_run(game, True)
    elif number == BOBBLED_PASS:
        fake_pass(game)
    else:
        draw(game, Draw.BAD_SNAP)
        game.play.result = Result.BAD_SNAP
        game.play.end = game.play.spot + depth + right(game).d20
        if game.play.end < 110:
            fumble(game, Unit.OFFENSE)


@rule
def snap_for_kick(game: Game, kind: int, kicker: int, depth: int) -> bool:
    """Make the kick's draw. False if a bad snap means that there is no kick."""
    game.play.kind, game.play.kicker = kind, offense(game).role[kicker]
    draw(game, Draw.KICK)
    game.down.event = left(game).snap
    if (left(game).snap == SnapEvent.FUMBLE_SNAP) & (right(game).d10 <= OVER_HIS_HEAD):
        bad_snap(game, depth)
        return False
    watch_unit(game, FoulSection.KICKING, Unit.OFFENSE)
    watch_unit(game, FoulSection.KICK_RUSH, Unit.DEFENSE)
    return True


@rule
def is_blocked(game: Game, first: int, last: int, low_kick: bool) -> bool:
    """By the D100 of the kick's draw and the rushing team's range; 41 needs a low kick."""
    number, plan = d100(game), game.calls.kick_defense
    if plan == KickDefense.MAX_RUSH:
        if number <= MAX_RUSH_FOULS:
            throw_flag(game, FoulSection.MAX_RUSH, Unit.DEFENSE, 0)
        return MAX_RUSH_FOULS < number <= LOW_KICK_BLOCK
    rushing = (plan != KickDefense.EXPECT_TRICK) & (not game.projection)
    return rushing & (first <= number) & (number <= last) & (low_kick | (number != LOW_KICK_BLOCK))


@procedure
def blocked_backward(game: Game, yards: int) -> None:
    """Anyone may recover it, but it is nobody's fumble."""
    game.play.end = game.play.spot + yards
    if game.play.end < 110:
        fumble(game, Unit.OFFENSE)
        game.play.fumble = game.play.fumble_lost = False
