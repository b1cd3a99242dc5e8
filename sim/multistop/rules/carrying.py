"""The ball carrier: tackles, boundaries, falls and fumbles, and where the ball is marked."""

import math

from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType, Result
from sim.football.situation import gain
from sim.multistop.board.film import note
from sim.multistop.board.geometry import distance, extent, out_of_bounds
from sim.multistop.board.physics import step, steps_in
from sim.multistop.board.state import (
    DEFENSE,
    ELEVEN,
    NO_ONE,
    PASSER,
    Board,
    Event,
    Figure,
    forward,
    side_of,
    standing,
)

FUMBLE_RADIUS = 10
_BACK_OF_BASE = -math.sqrt(0.5)  # a touch within 45 degrees of straight behind


@rule
def leading_edge(board: Board) -> float:
    """MS-11: x of the most downfield part of the carrier's base, as it stands now."""
    carrier = board.figures[board.down.carrier]
    return carrier.x + forward(side_of(board.down.carrier)) * extent(carrier, 1.0, 0.0)


@rule
def spot_at(x: float) -> int:
    """The nearest yard line, as yards from the goal that the offense attacks."""
    if x >= 100 or x <= 0:
        return 0 if x >= 100 else 100
    return max(1, min(99, int(100.5 - x)))


@rule
def tackles(defender: Figure, toward_x: float, toward_y: float) -> bool:
    """MS-06: with the front or a side of the base, and without falling."""
    ahead = defender.facing_x * toward_x + defender.facing_y * toward_y
    return ahead > _BACK_OF_BASE and not defender.fallen


@rule
def find_tackler(board: Board) -> int:
    carrier = board.down.carrier
    for index in range(board.down.contacts):
        contact = board.contacts[index]
        x, y = contact.normal_x, contact.normal_y
        if contact.one == carrier and tackles(board.figures[contact.other], -x, -y):
            return contact.other
        if contact.other == carrier and tackles(board.figures[contact.one], x, y):
            return contact.one
    return NO_ONE


@procedure
def judge_carrier(board: Board) -> int:
    """The `Event` that the carrier's position calls for, if any."""
    down = board.down
    carrier = board.figures[down.carrier]
    edge = leading_edge(board)
    if (edge - 50) * forward(side_of(down.carrier)) >= 50:
        return Event.TOUCHDOWN
    if out_of_bounds(carrier):
        return Event.OUT_OF_BOUNDS
    if carrier.fallen:
        return Event.FELL if nearest_opponent(board) == NO_ONE else Event.FUMBLE
    down.tackler = find_tackler(board)
    if down.tackler != NO_ONE:
        return Event.TACKLE
    if down.time >= board.setting.play_seconds:
        return Event.WHISTLE
    return Event.CROSSED if down.behind_line and edge > down.line else Event.NONE


@procedure
def carry(board: Board, seconds: float) -> int:
    """Run the board for a while, or until something happens to the carrier."""
    steps = steps_in(board, seconds)
    for _ in range(steps):
        step(board, seconds / steps)
        event = judge_carrier(board)
        if event != Event.NONE:
            return event
    return Event.NONE


@procedure
def nearest_opponent(board: Board) -> int:
    """MS-12: the carrier's nearest standing opponent, if he is within 10 yards."""
    carrier = board.figures[board.down.carrier]
    first = ELEVEN * (1 - side_of(board.down.carrier))
    nearest, least = NO_ONE, FUMBLE_RADIUS + 1e-9
    for index in range(first, first + ELEVEN):
        figure = board.figures[index]
        if standing(figure) and distance(carrier, figure) < least:
            nearest, least = index, distance(carrier, figure)
    return nearest


@rule
def nearest_defender(board: Board) -> int:
    """Who is credited with the sack of a passer who is down or out of bounds untouched."""
    passer, nearest = board.figures[PASSER], ELEVEN
    for index in range(ELEVEN, 2 * ELEVEN):
        if distance(passer, board.figures[index]) < distance(passer, board.figures[nearest]):
            nearest = index
    return nearest


@procedure
def take_ball(board: Board, index: int) -> None:
    """A change of possession, by a kick, an interception or a fumble."""
    down = board.down
    down.carrier, down.behind_line = index, False
    down.changes += 1
    if down.changes == 1:
        down.taken_at = spot_at(leading_edge(board))


@procedure
def lose_fumble(board: Board) -> None:
    """MS-12: the ball goes to the nearest opponent."""
    play, recoverer = board.play, nearest_opponent(board)
    mark(board)
    kicked = play.kind == PlayType.PUNT or play.kind == PlayType.KICKOFF
    play.fumble = True
    play.fumble_lost = play.fumble_lost or board.down.changes == kicked
    play.recoverer = board.figures[recoverer].place
    take_ball(board, recoverer)
    note(board, Event.FUMBLE, recoverer, 0)


@procedure
def mark(board: Board) -> None:
    """Write the carrier's run into the play."""
    down, play = board.down, board.play
    spot = spot_at(leading_edge(board))
    if down.changes > 0:
        play.end = spot
        play.lost = side_of(down.carrier) == DEFENSE
        play.new_series = not play.lost
        if down.changes == 1 and play.lost:
            play.return_yards = spot - down.taken_at
        return
    gain(play, play.spot - spot)
    play.carrier = board.figures[down.carrier].place
    if down.tackler != NO_ONE:
        play.tackler = board.figures[down.tackler].place
    if play.result == Result.COMPLETE:
        return
    if play.kind == PlayType.PASS and down.carrier == PASSER and down.behind_line:
        play.result, play.passer = Result.SACKED, play.carrier
        gain(play, min(play.yards, 0))
        if down.tackler == NO_ONE:
            play.tackler = board.figures[nearest_defender(board)].place
    else:
        play.kind, play.result = PlayType.RUN, Result.CARRIED


@procedure
def blow_dead(board: Board, event: int) -> None:
    down = board.down
    if event == Event.TOUCHDOWN or leading_edge(board) > down.line:
        down.behind_line = False
    mark(board)
    board.play.out_of_bounds = event == Event.OUT_OF_BOUNDS
    note(board, event, down.tackler if event == Event.TACKLE else down.carrier, 0)
