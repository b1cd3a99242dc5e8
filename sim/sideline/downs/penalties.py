"""Naming and enforcing fouls (PEN). A down is played out, then judged, and only then committed."""

from ratings.compiled.roster import REPLACEMENT
from ratings.records import copy_record
from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, PlayType, Result, Score
from sim.football.situation import (
    TOUCHBACK_SPOT,
    Phase,
    award,
    first_and_ten,
    gain,
    next_down,
    walked_off,
)
from sim.sideline.any_play.flags import may_foul
from sim.sideline.call_kinds import from_kicking_formation
from sim.sideline.charts.layout import SPECIAL_TEAMS, UNNAMED, Enforcement
from sim.sideline.coach.judgement import accepts_penalty
from sim.sideline.downs.outcome import conclude, open_play
from sim.sideline.table.deck import draw, left, right
from sim.sideline.table.listener import Event, Question, announce, decision
from sim.sideline.table.state import Flag, Game, side_of
from sim.sideline.terms import ABSENT, Draw, Foul, FoulSection, Unit

# After this many downs in a row that take no time, nothing more is called until the clock moves,
# so that no deck can stall a game.
MOST_STALLED = 4


@rule
def note_foul(game: Game, foul: int, side: int, player: int, yards: int) -> None:
    play = game.play
    play.foul, play.foul_side, play.foul_player, play.foul_yards = foul, side, player, yards


@procedure
def walk_off(game: Game, foul: int, side: int, player: int, spot: int, down: int) -> None:
    """Enforce a foul from `spot`, for an offense that will then face `down`."""
    now, chart = game.now, game.charts.penalties
    by_offense = side == now.offense
    yards = walked_off(
        chart.yards[foul] + chart.offense_extra[foul] * by_offense,
        100 - spot if by_offense else spot,
    )
    if chart.enforcement[foul] == Enforcement.SPOT_OF_PASS and not by_offense:
        yards = min(max(game.as_played.flight, 1), spot - 1)
    note_foul(game, foul, side, player, yards)
    spot += yards if by_offense else -yards
    if now.phase == Phase.TRY:
        now.spot, game.retry = spot, game.calls.play + 1
    elif chart.first_down[foul] and not by_offense:
        first_and_ten(now, now.offense, spot)
        game.play.first_down = True
    else:
        next_down(now, game.play, spot, down)


@rule
def enforce_on_kickoff(game: Game, foul: int, side: int, player: int) -> None:
    yards = game.charts.penalties.yards[foul]
    game.kickoff_shift += -yards if side == game.now.offense else yards
    note_foul(game, foul, side, player, yards)


@procedure
def dead_ball_foul(game: Game, foul: int, side: int, player: int) -> None:
    """A foul between downs, logged as a play of its own."""
    game.as_played.flight = 0
    walk_off(game, foul, side, player, game.now.spot, game.now.down)


@procedure
def enforce_post_play(game: Game) -> None:
    foul, side, now = game.post_play_foul, game.post_play_side, game.now
    game.post_play_foul = Foul.NONE
    player = game.post_play_player
    if now.phase != Phase.SCRIMMAGE:
        enforce_on_kickoff(game, foul, side, player)
        return
    new_series = now.down == 1 and now.to_go == min(10, now.spot) and foul != Foul.DELAY_OF_GAME
    dead_ball_foul(game, foul, side, player)
    if new_series:  # the chains are set after the walk-off
        first_and_ten(now, now.offense, now.spot)


@rule
def wipe_out(game: Game) -> None:
    open_play(game)
    game.play.call = game.calls.play


@rule
def in_own_end_zone(game: Game, flag: Flag) -> bool:
    in_pocket = flag.section == FoulSection.PASS_BLOCK_OFFENSE or (
        flag.section == FoulSection.POCKET_OFFENSE
    )
    downfield = flag.foul in (Foul.INELIGIBLE_DOWNFIELD, Foul.OFFENSIVE_PASS_INTERFERENCE)
    in_pocket = in_pocket and flag.foul >= Foul.OFFENSIVE_HOLDING and not downfield
    return in_pocket and game.now.spot + game.charts.penalties.pocket_depth >= 100


@rule
def accept_against_offense(game: Game, flag: Flag) -> None:
    now, play, side = game.now, game.play, game.now.offense
    loses_down = game.charts.penalties.enforcement[flag.foul] == Enforcement.LOSS_OF_DOWN
    if flag.downfield and 0 < flag.gained < play.spot and not (play.is_try or play.lost):
        gain(play, flag.gained)
        play.fumble, play.recoverer = False, NOBODY
    elif play.is_try or not (loses_down and play.result == Result.INCOMPLETE):
        wipe_out(game)
    if in_own_end_zone(game, flag) and not play.is_try:
        note_foul(game, flag.foul, side, flag.player, 0)
        award(now, play, 1 - side, Score.SAFETY, 2)
    else:
        walk_off(game, flag.foul, side, flag.player, play.end, now.down + loses_down)


@rule
def accept_against_defense(game: Game, flag: Flag) -> None:
    now, play, side = game.now, game.play, 1 - game.now.offense
    added_on = game.charts.penalties.enforcement[flag.foul] == Enforcement.END_OF_PLAY
    if not (added_on and play.yards > 0 and play.end < play.spot) or play.lost or play.is_try:
        wipe_out(game)
    if play.end <= 0:
        conclude(game)
        enforce_on_kickoff(game, flag.foul, side, flag.player)
    else:
        walk_off(game, flag.foul, side, flag.player, play.end, now.down)


@rule
def enforce_on_return(game: Game, flag: Flag) -> None:
    """The returners keep the ball: back from their foul, or on from the return's end."""
    play, yards = game.play, game.charts.penalties.yards[flag.foul]
    by_returners, offender = flag.unit == Unit.DEFENSE, side_of(game, flag.unit)
    if by_returners:
        kept = min(flag.gained, play.return_yards)
        play.end, play.return_yards = min(play.end - play.return_yards + kept, 99), kept
    if play.end < 100:
        play.end = play.end if play.end > 0 else 100 - TOUCHBACK_SPOT
        yards = walked_off(yards, play.end if by_returners else 100 - play.end)
        play.end += -yards if by_returners else yards
        note_foul(game, flag.foul, offender, flag.player, yards)
    conclude(game)
    if play.scored == Score.TOUCHDOWN:
        enforce_on_kickoff(game, flag.foul, offender, flag.player)


@rule
def accept_or_decline(game: Game, flag: Flag) -> None:
    """Work out both outcomes, and let the offended side choose."""
    offender, retry, shift = side_of(game, flag.unit), game.retry, game.kickoff_shift
    copy_record(game.before_snap, game.now)
    conclude(game)
    copy_record(game.declined, game.now)
    copy_record(game.declined_play, game.play)
    copy_record(game.now, game.before_snap)
    copy_record(game.play, game.as_played)
    game.retry = retry
    if flag.unit == Unit.OFFENSE:
        accept_against_offense(game, flag)
    else:
        accept_against_defense(game, flag)
    advice = int(accepts_penalty(game, 1 - offender))
    if not decision(game, Question.ACCEPT_PENALTY, 1 - offender, advice):
        copy_record(game.now, game.declined)
        copy_record(game.play, game.declined_play)
        game.retry, game.kickoff_shift = 0, shift
        announce(game, Event.DECLINED, offender, flag.foul)


@rule
def unit_member(game: Game, foul: int, unit: int) -> int:
    """Who is charged with a unit's foul, by the R100 showing. Some fouls are the whole team's."""
    on_a_kick = from_kicking_formation(game.calls.play)
    job = game.charts.penalties.unit_member[SPECIAL_TEAMS if on_a_kick else unit, right(game).d100]
    if job == UNNAMED or foul == Foul.DELAY_OF_GAME or foul == Foul.TOO_MANY_MEN:
        return NOBODY
    team = game.team[game.play.offense ^ unit]
    place = team.role[job - 1]
    return place if place != REPLACEMENT and may_foul(game, team.cards[place]) else NOBODY


@rule
def name_foul(game: Game, flag: Flag) -> None:
    """With no pass in the air, what would be interference is holding."""
    draw(game, Draw.PENALTY_CHART)
    flag.foul = game.charts.penalties.foul[flag.section, left(game).d20]
    thrown = Result.COMPLETE <= game.play.result <= Result.INTERCEPTED
    if flag.foul == Foul.DEFENSIVE_PASS_INTERFERENCE and not thrown:
        flag.foul = Foul.DEFENSIVE_HOLDING
    if flag.player == NOBODY:
        flag.player = unit_member(game, flag.foul, flag.unit)


@procedure
def worst_flag(game: Game, unit: int) -> int:
    """Name each of a unit's fouls, and find the one that costs most: the ball, or else yards."""
    chart, worst, most = game.charts.penalties, ABSENT, -1
    for index in range(game.down.flag_count):
        flag = game.flags[index]
        if flag.unit == unit:
            if flag.foul == Foul.NONE:
                name_foul(game, flag)
            opponents_ball = flag.after_kick_or_turnover == (unit == Unit.OFFENSE)
            cost = 100 * opponents_ball + 2 * chart.yards[flag.foul] + chart.first_down[flag.foul]
            cost += 2 * chart.offense_extra[flag.foul] * (unit == Unit.OFFENSE)
            if cost > most and flag.foul != Foul.NONE:
                worst, most = index, cost
    return worst


@procedure
def judge_flags(game: Game) -> None:
    """Conclude a down on which flags were thrown."""
    play = game.play
    copy_record(game.as_played, play)
    on_offense, on_defense = worst_flag(game, Unit.OFFENSE), worst_flag(game, Unit.DEFENSE)
    if on_offense == ABSENT and on_defense == ABSENT:  # the chart picked up every flag
        conclude(game)
        return
    flag = game.flags[max(on_offense, on_defense)]
    kicked_away = play.kind == PlayType.KICKOFF or (
        play.kind == PlayType.PUNT and flag.section == FoulSection.KICKING
    )
    if on_offense != ABSENT and on_defense != ABSENT:
        announce(game, Event.OFFSETTING, play.offense, game.flags[on_offense].foul)
        announce(game, Event.OFFSETTING, 1 - play.offense, game.flags[on_defense].foul)
        wipe_out(game)
        game.retry = (game.calls.play + 1) * play.is_try
        game.down.offsetting = True
    elif play.lost and (flag.after_kick_or_turnover or kicked_away):
        enforce_on_return(game, flag)
    elif play.kind == PlayType.KICKOFF and flag.unit == Unit.OFFENSE:  # and they recovered it
        wipe_out(game)
        enforce_on_kickoff(game, flag.foul, play.offense, flag.player)
    elif play.kind == PlayType.KICKOFF or flag.after_kick_or_turnover:
        announce(game, Event.DECLINED, side_of(game, flag.unit), flag.foul)
        conclude(game)
    else:
        accept_or_decline(game, flag)
