"""Kickoffs, onside kicks, punts and field goals."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType, Result, Score
from sim.football.situation import award, first_and_ten
from sim.football.streams import below, uniform
from sim.multistop.board.film import note
from sim.multistop.board.geometry import NEVER, extent
from sim.multistop.board.physics import clear_board, put, step, steps_in
from sim.multistop.board.state import (
    DEFENSE,
    ELEVEN,
    END_ZONE,
    HASH,
    NO_ONE,
    OFFENSE,
    PASSER,
    RETURNER,
    SIDELINE,
    Board,
    Event,
    Role,
    clamp,
    side_of,
)
from sim.multistop.board.teams import Game, send_in
from sim.multistop.coaches.steering import go_for_ball, pivot_both_sides
from sim.multistop.downs.scrimmage import Call, play_out, sees_trouble, snap, take_off
from sim.multistop.rules.carrying import carry, judge_carrier, spot_at, take_ball
from sim.multistop.rules.formations import set_down
from sim.multistop.rules.passing import first_to_ball
from sim.multistop.rules.stoppages import has_room, is_free, look, open_pivots, stop

KICKOFF_LINE = 30
RECEIVERS_AWAY = 20  # from the kickers' line
KICKOFF_SECONDS = 3.0
KICKOFF_TOUCHBACK = 25
ONSIDE_YARDS = 11
ONSIDE_PIVOTS = 3
ONSIDE_SECONDS = 5.0
PUNT_BEYOND_GUNNER = 10
FIELD_GOAL_RANGE = 40
FIELD_GOAL_SNAP = 7
ACCURACY_YARDS = 40  # the length of kick that `kick_accuracy` is measured at
_LONGEST_HOLD = 7.0  # seconds that a punter waits for his gunners
_PIN_AT = 95


@rule
def lane(number: int, lanes: int) -> float:
    """The middle of one of so many equal lanes, counted from 0 on the kickers' left."""
    return SIDELINE * (1 - (2 * number + 1) / lanes)


@procedure
def set_for_kickoff(game: Game, onside: bool) -> None:
    """MS-04, MS-18, MS-21: light kickers and dark receivers, 20 yards apart."""
    board = game.board
    clear_board(board)
    line = board.down.line = 100 - game.now.spot
    send_in(game, RETURNER, Role.KICK_RETURNER)
    send_in(game, PASSER, Role.K)
    receivers = ELEVEN if onside else ELEVEN - 1
    for index in range(ELEVEN):
        if index != PASSER:
            send_in(game, index, Role.KICK_COVER)
        set_down(board, index, line, 0.0, lane(index, ELEVEN))
        if index < ELEVEN - 1:
            send_in(game, ELEVEN + index, Role.RETURN_BLOCKER)
        if index < receivers:
            set_down(board, ELEVEN + index, line + RECEIVERS_AWAY, 0.0, lane(index, receivers))
    board.play.kicker = board.figures[PASSER].place
    note(board, Event.SET, NO_ONE, NO_ONE)


@rule
def touchback(board: Board, yard_line: int) -> None:
    play = board.play
    play.result, play.lost, play.end, play.return_yards = Result.TOUCHBACK, True, yard_line, 0


@procedure
def kick_off(board: Board) -> None:
    """MS-18, MS-19."""
    board.play.flight = board.play.spot
    steps = steps_in(board, KICKOFF_SECONDS)
    reached = False
    for _ in range(steps):
        step(board, KICKOFF_SECONDS / steps)
        for index in range(ELEVEN):
            figure = board.figures[index]
            reached |= figure.on_board and figure.x + extent(figure, 1.0, 0.0) >= 100
    look(board)
    free, middle = 0, 0.0
    for index in range(ELEVEN):
        free += is_free(board.figures[index])
        middle += board.figures[index].y * is_free(board.figures[index])
    if reached or free >= board.coach.feared_cover:
        touchback(board, KICKOFF_TOUCHBACK)
        note(board, Event.TOUCHBACK, NO_ONE, 0)
        return
    # The kicking coach puts him as deep as he may, on the side of his own free figures.
    build = board.figures[RETURNER].build
    across = clamp(middle, build.half_width - HASH, HASH - build.half_width)
    return_kick(board, 100 + END_ZONE - 2 * build.radius - 0.1, across, KICKOFF_TOUCHBACK)


@procedure
def return_kick(board: Board, x: float, y: float, touchback_line: int) -> None:
    """Put the returner down at a spot, or at the first one behind it that is clear, and play on."""
    play, returner = board.play, board.figures[RETURNER]
    put(board, returner, x, y, -1.0)
    while not has_room(board, RETURNER):
        returner.x += 0.5
    board.down.contacts = 0
    take_ball(board, RETURNER)
    board.down.taken_at = int(100.5 + END_ZONE - x + returner.build.half_length) - END_ZONE
    play.result, play.returner = Result.RETURNED, returner.place
    play.flight = play.spot - board.down.taken_at
    note(board, Event.RETURN, RETURNER, 0)
    pivot_both_sides(board)
    play_out(board, judge_carrier(board))
    if play.lost and play.end <= 0 and not play.fumble:
        touchback(board, touchback_line)


@procedure
def lay_onside_kick(board: Board) -> None:
    """MS-21: two dice choose the lane, and each side pivots up to three figures."""
    down = board.down
    dice = below(board.shaking, 6) + below(board.shaking, 6) + 2
    down.ball_x, down.ball_y = down.line + ONSIDE_YARDS, lane(dice - 2, ELEVEN)
    board.play.result, board.play.flight = Result.ONSIDE, ONSIDE_YARDS
    open_pivots(board, ONSIDE_PIVOTS, ONSIDE_PIVOTS)
    go_for_ball(board, OFFENSE)
    go_for_ball(board, DEFENSE)
    note(board, Event.PIVOTS, NO_ONE, dice)


@procedure
def race_for_onside_kick(board: Board) -> None:
    """MS-22: the first to touch it has it; untouched, it is the receivers' where it lies."""
    play = board.play
    steps = steps_in(board, ONSIDE_SECONDS)
    for _ in range(steps):
        step(board, ONSIDE_SECONDS / steps)
        first = first_to_ball(board)
        if first != NO_ONE:
            take_ball(board, first)
            if side_of(first) == OFFENSE:
                play.recoverer = board.figures[first].place
            else:
                play.returner = board.figures[first].place
            note(board, Event.RECOVERY, first, 0)
            play_out(board, take_off(board))
            return
    play.lost, play.end = True, spot_at(board.down.ball_x)
    note(board, Event.WHISTLE, NO_ONE, 0)


@rule
def deepest_gunner(board: Board) -> tuple[float, float]:
    """The most downfield part of a gunner's base."""
    x, y = -NEVER, 0.0
    for index in range(PASSER + 1, ELEVEN):
        figure = board.figures[index]
        if figure.gunner and figure.x + extent(figure, 1.0, 0.0) > x:
            x, y = figure.x + extent(figure, 1.0, 0.0), figure.y
    return x, y


@procedure
def hold_and_punt(board: Board) -> None:
    """MS-32: a normal snap; the punter waits for his gunners until the rush is near."""
    board.play.kind = PlayType.RUN
    snap(board, Call.PUNT, False)
    event = judge_carrier(board)
    while event == Event.NONE:
        look(board)
        deep = deepest_gunner(board)[0] + PUNT_BEYOND_GUNNER >= _PIN_AT
        waited = board.down.time >= min(_LONGEST_HOLD, board.setting.play_seconds / 2)
        # A punter has only the rush to watch, so his coach gets two looks at it.
        if (deep or waited or sees_trouble(board) or sees_trouble(board)) and stop(board):
            punt(board)
            return
        event = carry(board, board.coach.glance)
    play_out(board, event)


@procedure
def punt(board: Board) -> None:
    """MS-33: it lands 10 yards past the deepest gunner; in the end zone it is a touchback."""
    play, build = board.play, board.figures[RETURNER].build
    x, y = deepest_gunner(board)
    x += PUNT_BEYOND_GUNNER
    play.kind, play.kicker = PlayType.PUNT, board.figures[PASSER].place
    board.down.carrier, board.down.behind_line = NO_ONE, False
    board.down.ball_x, board.down.ball_y = x, y
    note(board, Event.PUNT, PASSER, 0)
    if x >= 100:
        play.flight = play.spot
        touchback(board, board.setting.punt_touchback)
        note(board, Event.TOUCHBACK, NO_ONE, 0)
    else:
        inside = SIDELINE - 2 * build.radius
        x = max(x, 1.0) + build.half_length
        return_kick(board, x, clamp(y, -inside, inside), board.setting.punt_touchback)


@rule
def in_field_goal_range(spot: int) -> bool:
    """MS-35."""
    return spot <= FIELD_GOAL_RANGE


@procedure
def kick_field_goal(game: Game) -> None:
    """MS-35: flicked by hand from 7 yards back. The odds of a miss grow as the length cubed."""
    now, play, bench = game.now, game.board.play, game.benches[game.now.offense]
    play.kind, play.kicker = PlayType.FIELD_GOAL, bench.chart.places[Role.K, 0]
    play.flight = now.spot + FIELD_GOAL_SNAP + END_ZONE
    length = play.flight / ACCURACY_YARDS
    misses = (1 - bench.kick_accuracy) * length * length * length
    if uniform(game.board.shaking) * (bench.kick_accuracy + misses) < bench.kick_accuracy:
        play.result = Result.GOOD
        award(now, play, now.offense, Score.FIELD_GOAL, 3)
        return
    play.result, play.lost = Result.MISSED, True
    if game.board.setting.miss_at_spot_of_kick:
        play.end = max(now.spot + FIELD_GOAL_SNAP, 20)
    first_and_ten(now, 1 - now.offense, 100 - play.end)
