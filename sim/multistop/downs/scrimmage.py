"""A down from scrimmage, from the snap to the whistle, as the automatic coaches play it."""

from sim.football.compiler.jit import Code, procedure, rule
from sim.football.play import PlayType
from sim.football.streams import uniform
from sim.multistop.board.film import note
from sim.multistop.board.geometry import NEVER
from sim.multistop.board.physics import vibrate
from sim.multistop.board.state import (
    DEFENSE,
    ELEVEN,
    NO_ONE,
    OFFENSE,
    PASSER,
    Board,
    Event,
    forward,
    is_back,
    side_of,
    standing,
)
from sim.multistop.coaches.steering import (
    follow_all_plans,
    follow_plan,
    go_for_ball,
    pivot_both_sides,
    plan,
    plan_blocks,
    plan_defense,
    plan_route,
    pursue,
    turn_carrier,
)
from sim.multistop.coaches.vision import best_lane, best_pass, seconds_to_trouble
from sim.multistop.rules.carrying import blow_dead, carry, judge_carrier, leading_edge, lose_fumble
from sim.multistop.rules.passing import is_eligible, race_to_ball, throw
from sim.multistop.rules.stoppages import (
    PASSING_STOPPAGES,
    answer,
    look,
    may_pitch,
    may_stop,
    open_pivots,
    pitch,
    stop,
)

SNAP_SECONDS = 1.0
_GIVE_UP_YARDS = 3  # lost by a carrier who can no longer be turned
_STALL_YARDS = 10  # that he had time to run, without gaining one
_KEEPER_YARDS = 4  # that a quarterback's lane must beat a back's by
_BETTER_LANE_YARDS = 1


class Call(Code):
    RUN = 0
    PASS = 1
    PUNT = 2


@procedure
def snap(board: Board, call: int, expects_pass: bool) -> None:
    """MS-26: a second of the board, pivots by both sides at once, then the carrier is named."""
    down = board.down
    vibrate(board, SNAP_SECONDS)
    open_pivots(board, ELEVEN, ELEVEN)
    note(board, Event.SNAP, NO_ONE, 0)
    down.behind_line = True
    down.wanted_yards = 2 * board.coach.wanted_yards * uniform(board.whims)
    plan_defense(board, expects_pass)
    runs = call == Call.RUN or (call == Call.PASS and board.figures[PASSER].fallen)
    carrier = choose_runner(board) if runs else PASSER
    for index in range(PASSER + 1, ELEVEN):
        figure = board.figures[index]
        if index == carrier:
            continue
        if figure.gunner:
            plan(figure, figure.x + 40, figure.y * 0.6)
        elif call == Call.PASS:
            plan_route(board, figure)
        elif call == Call.RUN and is_back(figure) and figure.x < board.figures[carrier].x:
            leader = board.figures[carrier]  # trail him for a pitch
            plan(figure, figure.x + leader.plan_x - leader.x, figure.y + leader.plan_y - leader.y)
    plan_blocks(board, carrier, ELEVEN, call != Call.PASS)
    follow_all_plans(board)
    down.carrier = carrier
    note(board, Event.CARRY, carrier, 0)


@rule
def choose_runner(board: Board) -> int:
    choice, best = PASSER, -NEVER
    for index in range(PASSER, ELEVEN):
        figure = board.figures[index]
        if standing(figure) and (index == PASSER or is_back(figure)):
            reach = best_lane(board, index) - _KEEPER_YARDS * (index == PASSER)
            reach -= NEVER / 2 * figure.engaged
            if reach > best:
                choice, best = index, reach
    board.figures[choice].planned = True
    return choice


@rule
def sees_trouble(board: Board) -> bool:
    soon = seconds_to_trouble(board) < board.coach.danger_seconds
    return soon and uniform(board.whims) < board.coach.alertness


@procedure
def work_backfield(board: Board, call: int) -> int:
    """The offense has the switch. Returns the `Event` that ends this, or NONE to run on."""
    down = board.down
    event = judge_carrier(board)
    while event == Event.NONE and may_stop(board):
        event = carry(board, board.coach.glance)
        if event != Event.NONE:
            break
        look(board)
        trouble = sees_trouble(board)
        if call == Call.PASS and down.stoppages < PASSING_STOPPAGES and down.carrier == PASSER:
            if look_to_pass(board, trouble):
                return Event.THROW
        elif trouble or board.figures[down.carrier].stationary:
            stop(board)
            redirect(board)
    return event


@procedure
def look_to_pass(board: Board, trouble: bool) -> bool:
    """Throw if the pass is good enough, for a coach who grows less choosy. Otherwise escape the
    rush, or stop the board to send receivers a new way."""
    down, coach = board.down, board.coach
    waited = (down.time - SNAP_SECONDS) / coach.patience
    receiver, worth = best_pass(board)
    wanted = 0.0 if trouble else down.wanted_yards * (1 - waited)
    if receiver != NO_ONE and worth > wanted:
        stop(board)
        figure = board.figures[receiver]
        return throw(board, receiver, figure.plan_x, figure.plan_y)
    if trouble:
        stop(board)
        redirect(board)
    elif waited > (down.stoppages + 1) / 2:
        stop(board)
        for index in range(PASSER + 1, ELEVEN):
            if is_eligible(board.figures[index]) and down.pivots_used[OFFENSE] < 2:
                plan_route(board, board.figures[index])
                follow_plan(board, index)
        defend(board)
    return False


@procedure
def redirect(board: Board) -> None:
    """A stoppage spent on the run: pitch to a back with a better lane, and turn the carrier."""
    choice = NO_ONE
    best = best_lane(board, board.down.carrier) + _BETTER_LANE_YARDS
    for index in range(PASSER + 1, ELEVEN):
        if may_pitch(board, index) and not board.figures[index].engaged:
            reach = best_lane(board, index)
            if reach > best:
                choice, best = index, reach
    if choice != NO_ONE:
        pitch(board, choice)
    turn_carrier(board, board.coach.blockers)
    defend(board)


@procedure
def defend(board: Board) -> None:
    answer(board)
    pursue(board)
    note(board, Event.PIVOTS, NO_ONE, 0)


@procedure
def cross_line(board: Board) -> None:
    """MS-27: the board is cut, which is the offense's last stoppage; the defense has the switch."""
    stopped = board.setting.pivots_at_the_line and stop(board)
    board.down.behind_line = False
    note(board, Event.CROSSED, board.down.carrier, 0)
    if stopped:
        turn_carrier(board, board.coach.blockers)
        defend(board)


@procedure
def play_out(board: Board, event: int) -> None:
    """Deal with `event`, and run the board until the ball is dead."""
    down = board.down
    farthest, reached_at = -NEVER, 0.0
    while event == Event.NONE or event == Event.CROSSED or event == Event.FUMBLE:
        if event == Event.CROSSED:
            cross_line(board)
        elif event == Event.FUMBLE:
            lose_fumble(board)
            event, farthest = take_off(board), -NEVER
            continue
        progress = forward(side_of(down.carrier)) * leading_edge(board)
        if progress > farthest + 1:
            farthest, reached_at = progress, down.time
        # MS-11: he gets no forward progress, so his coach does not let him lose more.
        stalled = (down.time - reached_at) * board.figures[down.carrier].build.speed > _STALL_YARDS
        hopeless = stalled or progress < farthest - _GIVE_UP_YARDS
        event = Event.WHISTLE if hopeless else carry(board, board.coach.glance)
    blow_dead(board, event)


@procedure
def take_off(board: Board) -> int:
    """A new carrier has the ball. Unless that ends the down, both sides pivot."""
    event = judge_carrier(board)
    if event != Event.NONE:
        return event
    own_end_zone = (leading_edge(board) - 50) * forward(side_of(board.down.carrier)) <= -50
    if own_end_zone and board.down.changes > 0:
        return Event.TOUCHBACK
    pivot_both_sides(board)
    return Event.NONE


@procedure
def finish_pass(board: Board) -> None:
    go_for_ball(board, DEFENSE)
    note(board, Event.PIVOTS, NO_ONE, 0)
    event = race_to_ball(board)
    if event == Event.CATCH or event == Event.INTERCEPTION:
        play_out(board, take_off(board))


@procedure
def run_or_pass(board: Board, call: int, expects_pass: bool) -> None:
    """Play a down from the set formations, and write it into `board.play`."""
    board.play.kind = PlayType.PASS if call == Call.PASS else PlayType.RUN
    snap(board, call, expects_pass)
    event = work_backfield(board, call)
    if event == Event.THROW:
        finish_pass(board)
    else:
        play_out(board, event)
