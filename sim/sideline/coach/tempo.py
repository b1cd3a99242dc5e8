"""The coach and the clock: pace, spikes, time-outs and kneel-downs."""

from sim.football.compiler.jit import procedure, rule
from sim.football.situation import lead
from sim.football.streams import below
from sim.sideline.charts.coach_layout import Stance
from sim.sideline.coach.reading import (
    BEST_POSSESSION,
    FIELD_GOAL,
    in_kicking_range,
    last_kick_would_do,
    out_of_reach,
    stance_of,
)
from sim.sideline.passing.trick_passes import HAIL_MARY_FROM
from sim.sideline.table.clock import (
    FIVE_MINUTES,
    IN_BOUNDS,
    PLAY_TIME,
    TICK,
    TWO_MINUTES,
    Tempo,
    half_ends_within,
)
from sim.sideline.table.state import Game, defense, offense


@rule
def is_a_rout(game: Game) -> bool:
    """The defense is too far behind to spend time-outs, and the offense does not pile it on."""
    return game.now.quarter == 4 and lead(game.now) > 2 * BEST_POSSESSION


@rule
def can_kneel_it_out(game: Game) -> bool:
    """Whether kneel-downs use up the half, whatever the defense does with its time-outs."""
    waits = 4 - game.now.down
    stoppages = 0 if is_a_rout(game) else min(defense(game).timeouts, waits)
    burned = (waits - stoppages) * IN_BOUNDS + stoppages * TICK + TICK
    return half_ends_within(game, min(burned, TWO_MINUTES))


@rule
def stop_the_clock(game: Game) -> int:
    if offense(game).timeouts > 0:
        return Tempo.TIMEOUT
    return Tempo.SPIKE if game.now.down < 4 else Tempo.HURRY_UP


@rule
def leave_time_for_last_snap(game: Game) -> int:
    """Use as much of the clock as still leaves a snap."""
    for tempo in range(Tempo.HUDDLE, Tempo.HURRY_UP + 1):
        if game.now.seconds >= PLAY_TIME[tempo]:
            return tempo
    return stop_the_clock(game)


@procedure
def end_of_half_tempo(game: Game, stance: int) -> int:
    now, chart, timeouts = game.now, game.charts.coach, offense(game).timeouts
    kick_ahead = last_kick_would_do(game) and in_kicking_range(game, chart.desperate_range)
    if stance != Stance.HURRY:
        return leave_time_for_last_snap(game) if kick_ahead else Tempo.HUDDLE
    content = now.quarter == 2 or (now.quarter == 4 and lead(now) == 0)
    if now.down == 4 and (content or kick_ahead):
        worth_a_snap = kick_ahead or now.spot <= HAIL_MARY_FROM
        return leave_time_for_last_snap(game) if worth_a_snap else Tempo.HUDDLE
    if out_of_reach(game, -lead(now)):
        return Tempo.HURRY_UP
    one_score_will_do = now.quarter == 2 or lead(now) >= -BEST_POSSESSION
    if one_score_will_do and now.seconds > chart.ample_time[now.spot]:
        return Tempo.QUICK_PACE
    if timeouts > 0 and now.seconds <= chart.offense_timeout[min(timeouts, 3)]:
        return Tempo.TIMEOUT
    # A spike on second down leaves one throw, which is too few unless the clock allows no more.
    down_to_spare = now.down == 1 or now.seconds <= (4 - now.down) * TICK
    return stop_the_clock(game) if now.seconds <= chart.spike and down_to_spare else Tempo.HURRY_UP


@rule
def choose_tempo(game: Game) -> int:
    chart, stance = game.charts.coach, stance_of(game)
    if half_ends_within(game, TWO_MINUTES):
        return end_of_half_tempo(game, stance)
    own_pace = offense(game).pace * (stance >= Stance.PROTECT)
    quick = below(game.coach, 1000) < chart.quick_pace[stance] + own_pace
    return Tempo.HURRY_UP if stance == Stance.HURRY else Tempo.HUDDLE + quick


@procedure
def stops_clock_on_defense(game: Game) -> bool:
    now, chart, behind_by = game.now, game.charts.coach, lead(game.now)
    if now.seconds > chart.defense_timeout[min(defense(game).timeouts, 3)]:
        return False
    time_to_answer = IN_BOUNDS <= now.seconds <= TWO_MINUTES
    if now.quarter == 2:
        return time_to_answer and now.down == 4
    if behind_by > 0:
        return not (is_a_rout(game) or can_kneel_it_out(game) or out_of_reach(game, behind_by))
    facing_last_kick = behind_by > -FIELD_GOAL and in_kicking_range(game, 0)
    return time_to_answer and (facing_last_kick or (now.down == 4 and behind_by == 0))


@rule
def defense_wants_timeout(game: Game) -> bool:
    """To get the ball back with time to use it."""
    return half_ends_within(game, FIVE_MINUTES) and stops_clock_on_defense(game)
