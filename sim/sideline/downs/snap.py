"""Snapping the ball, and what the snap's card may bring with it (SNAP)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, PlayType, Result, Score
from sim.sideline.any_play.flags import in_high_range, may_foul, throw_flag
from sim.sideline.call_kinds import is_pass, is_run
from sim.sideline.charts.layout import PlayKind
from sim.sideline.downs.penalties import MOST_STALLED, dead_ball_foul, unit_member
from sim.sideline.table.clock import charge_timeout
from sim.sideline.table.deck import draw, is_odd, left, right
from sim.sideline.table.listener import Question, decision
from sim.sideline.table.state import Game, attacker, defender, passer, side_of
from sim.sideline.terms import Draw, Foul, FoulSection, Slot, SnapEvent, Unit

HARD_COUNT_FREE_PLAY = 5
OFFSIDES_FREE_PLAY = 20


@rule
def whistled(game: Game, foul: int, unit: int, player: int) -> bool:
    """A foul before the snap: no play."""
    dead_ball_foul(game, foul, side_of(game, unit), player)
    return False


@rule
def offside(game: Game, free_play: bool) -> bool:
    player = game.defenders.men[left(game).snap_defense]
    if not free_play:
        return whistled(game, Foul.OFFSIDE, Unit.DEFENSE, player)
    throw_flag(game, FoulSection.RUN_DEFENSE, Unit.DEFENSE, player).foul = Foul.OFFSIDE
    return True


@rule
def fumbled_snap(game: Game) -> bool:
    play = game.play
    play.kind, play.result, play.carrier = PlayType.RUN, Result.CARRIED, game.attackers.men[Slot.QB]
    game.down.snapped = game.down.botched = game.down.loose_ball = True
    return False


@rule
def burn_timeout(game: Game) -> None:
    unit = Unit.DEFENSE if is_odd(right(game).d20) else Unit.OFFENSE
    if game.team[side_of(game, unit)].timeouts == 0:
        game.down.stranded = unit + 1
    else:
        charge_timeout(game, side_of(game, unit))
        game.down.burned_timeout = True


@procedure
def snap_event(game: Game, event: int) -> bool:
    """Settle the event on the snap's Left face. True if the called play goes ahead."""
    face, number, call = left(game), right(game).d20, game.calls.play
    lineman = game.attackers.men[face.snap_offense]
    if event == SnapEvent.FALSE_START:
        return whistled(game, Foul.FALSE_START, Unit.OFFENSE, lineman)
    if event == SnapEvent.ILLEGAL_SNAP and number <= passer(game).penalty:
        return whistled(game, Foul.ILLEGAL_SNAP, Unit.OFFENSE, game.attackers.men[Slot.QB])
    named = defender(game, face.snap_defense)
    if event == SnapEvent.OFFSIDES:
        return offside(game, number == OFFSIDES_FREE_PLAY)
    if event == SnapEvent.HARD_COUNT and number <= passer(game).qb_rating and may_foul(game, named):
        return offside(game, number <= HARD_COUNT_FREE_PLAY)
    drawn = event == SnapEvent.END_DRAWS_FALSE_START and is_pass(call) and number <= named.pressure
    if drawn and may_foul(game, attacker(game, face.snap_offense)):
        return whistled(game, Foul.FALSE_START, Unit.OFFENSE, lineman)
    handed_off = is_run(call) and game.down.slot != Slot.QB and not game.calls.wildcat
    at_risk = event == SnapEvent.FUMBLE_SNAP or (event == SnapEvent.FUMBLE_EXCHANGE and handed_off)
    if at_risk and right(game).d10 <= passer(game).snap_fumble:
        return fumbled_snap(game)
    if event == SnapEvent.BURNED_TIME_OUT and not game.play.is_try:
        burn_timeout(game)
    return True


@rule
def happens(game: Game, event: int) -> bool:
    """A false start or offsides needs an R20 in the named player's penalty range."""
    face, number = left(game), right(game).d20
    false_start, offsides = event == SnapEvent.FALSE_START, event == SnapEvent.OFFSIDES
    early = false_start & (number <= attacker(game, face.snap_offense).penalty)
    across = offsides & in_high_range(number, defender(game, face.snap_defense).penalty)
    return early | across | ((event != SnapEvent.SNAP) & (not (false_start | offsides)))


@rule
def snap(game: Game) -> bool:
    """Draw for the snap. True if the called play goes ahead."""
    draw(game, Draw.SNAP)
    event = left(game).snap * (game.clock.stalled < MOST_STALLED)
    game.down.event, game.down.fumble_mark = event, right(game).fumble != 0
    if happens(game, event) and not snap_event(game, event):
        return False
    game.down.snapped = True
    return True


@procedure
def check_formation(game: Game) -> None:
    draw(game, Draw.FORMATION)
    if right(game).d20 <= passer(game).penalty:
        throw_flag(game, FoulSection.FORMATION, Unit.OFFENSE, NOBODY)


@procedure
def post_play(game: Game) -> None:
    """A foul after the whistle, by the last R20. It is enforced before the next snap."""
    play, center, number = game.play, game.charts.game_center, right(game).d20
    kind = PlayKind.BIG_HIT if game.down.big_hit else PlayKind.NORMAL
    kind = PlayKind.TURNOVER if play.lost else kind
    kind = PlayKind.SCORE if play.scored != Score.NONE else kind
    foul, side = (
        center.post_play_foul[kind, number],
        play.offense ^ center.post_play_unit[kind, number],
    )
    if foul == Foul.DELAY_OF_GAME:
        side, game.clock.delay = game.now.offense, True
        early_timeout = int(game.now.down >= 3)
        if game.team[side].timeouts and decision(
            game, Question.TIMEOUT_FOR_DELAY, side, early_timeout
        ):
            charge_timeout(game, side)
            game.down.timeout_for_delay = True
            return
    game.post_play_foul, game.post_play_side = foul, side
    game.post_play_player = unit_member(game, foul, side ^ play.offense)
