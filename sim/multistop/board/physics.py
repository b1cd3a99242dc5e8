"""The vibrating board: figures drive, veer, push one another and fall.

A figure has no momentum: it moves at its own speed while the board is on. Bases that overlap after
a step are pushed apart, each in inverse proportion to its weight and grip, and turned a little if
the push is off center. This is a model; it has not been fitted to a real board.
"""

import math

from ratings.records import clear_record, copy_record
from sim.football.compiler.jit import procedure, rule
from sim.football.compiler.kernels import Kernel
from sim.football.streams import next_bits, uniform
from sim.multistop.board.film import note
from sim.multistop.board.geometry import NEVER, extent, overlap, turned, way_out, within
from sim.multistop.board.state import (
    ELEVEN,
    END_ZONE,
    FIGURES,
    NO_ONE,
    SIDELINE,
    Board,
    Build,
    Event,
    Figure,
    clamp,
    side_of,
    standing,
)

TOUCHING = 0.08  # a gap that the eye cannot see
SETTLED = 0.06  # overlap that a step may leave
LONGEST_STRIDE = 0.5  # of the narrowest base, so that no base can step through another
APRON = 3  # from the boundary to the frame, where a figure stalls
STATIONARY_GRIP = 4

_SETTLING_PASSES = 60
_WEIGHED_PASSES = 12  # then a jammed pile gives way evenly, lest a light base be crushed
_LISTED_STEPS = 3
_SAME_CONTACT = 0.5  # seconds apart within which two figures have not met anew
_FALL_BITS = 2**31


@procedure
def clear_board(board: Board) -> None:
    """Take every figure off, to where it can touch nothing."""
    down = board.down
    clear_record(down)
    down.carrier = down.tackler = down.receiver = down.offender = NO_ONE
    down.narrowest = down.ball_x = NEVER
    for index in range(FIGURES):
        figure = board.figures[index]
        clear_record(figure)
        figure.x, figure.facing_x, figure.bumped_by = NEVER * (index + 1), 1.0, NO_ONE


@rule
def give_build(board: Board, figure: Figure, build: Build) -> None:
    copy_record(figure.build, build)
    board.down.fastest = max(board.down.fastest, build.speed)
    board.down.narrowest = min(board.down.narrowest, 2 * min(build.half_width, build.half_length))


@rule
def put(board: Board, figure: Figure, x: float, y: float, facing_x: float) -> None:
    """Stand a figure on its running base, facing straight up (1) or down (-1) the field."""
    figure.x, figure.y, figure.facing_x, figure.facing_y = x, y, facing_x, 0.0
    figure.on_board = True
    set_base(figure, False)
    board.down.steps_to_relist = 0


@rule
def set_base(figure: Figure, stationary: bool) -> None:
    build = figure.build
    figure.stationary = stationary
    figure.pace = 0.0 if stationary else build.speed
    # Weight counts twice: it is there to be moved, and it presses the prongs onto the board.
    hold = build.weight * build.weight * build.push
    figure.give = 1 / (hold * STATIONARY_GRIP if stationary else hold)


@rule
def fall(figure: Figure) -> None:
    """MS-09: part of the field until the down ends."""
    figure.fallen, figure.pace, figure.give = True, 0.0, 0.0


@rule
def engages(one: Figure, other: Figure) -> bool:
    """MS-10: the bases of two standing opponents touch."""
    near = within(one, other, TOUCHING) and standing(one) and standing(other)
    return near and overlap(one, other) > -TOUCHING


@procedure
def is_engaged(board: Board, index: int) -> bool:
    figure = board.figures[index]
    first = ELEVEN * (1 - side_of(index))
    for place in range(first, first + ELEVEN):  # noqa: SIM110  (kernels have no generators)
        if engages(figure, board.figures[place]):
            return True
    return False


@rule
def steps_in(board: Board, seconds: float) -> int:
    """How many equal steps a stretch of board time takes."""
    stride = LONGEST_STRIDE * board.down.narrowest / board.down.fastest
    return math.ceil(seconds / min(board.setting.time_step, stride) - 1e-9)


@procedure
def vibrate(board: Board, seconds: float) -> None:
    """Run the board with no ball in play."""
    steps = steps_in(board, seconds)
    for _ in range(steps):
        step(board, seconds / steps)


@procedure
def step(board: Board, seconds: float) -> None:
    """Move every figure on, and list the contacts between opponents."""
    down = board.down
    if down.steps_to_relist <= 0:
        list_pairs(board)
    down.steps_to_relist -= 1
    down.time += seconds
    down.contacts = 0
    board.steps += 1
    for index in range(FIGURES):
        drive(board, board.figures[index], seconds)
    push_apart(board)
    for index in range(down.contacts):
        if board.contacts[index].fresh:
            collide(board, index)
    if down.time >= down.next_frame:
        note(board, Event.NONE, NO_ONE, 0)


@rule
def list_pairs(board: Board) -> None:
    """Note the pairs that could touch within the next few steps."""
    down = board.down
    stride = min(down.fastest * board.setting.time_step, LONGEST_STRIDE * down.narrowest)
    margin = 2 * _LISTED_STEPS * stride
    pairs = 0
    for one in range(FIGURES):
        figure = board.figures[one]
        for other in range(one + 1, FIGURES):
            board.pairs[pairs, 0], board.pairs[pairs, 1] = one, other
            pairs += within(figure, board.figures[other], margin)
    down.pairs, down.steps_to_relist = pairs, _LISTED_STEPS


@rule
def drive(board: Board, figure: Figure, seconds: float) -> None:
    build = figure.build
    bits = next_bits(board.shaking)
    stride = 0.0 if at_the_frame(figure) else figure.pace * seconds
    chance = board.setting.running_falls * build.falls * seconds
    if bits & (_FALL_BITS - 1) < chance * _FALL_BITS and stride > 0:
        fall(figure)
        stride = 0.0
    jitter = (bits >> 32) / 2**31 - 0.5
    veer = build.curve * stride + build.wobble * jitter * math.sqrt(12 * stride)
    figure.facing_x, figure.facing_y = turned(figure.facing_x, figure.facing_y, veer)
    figure.from_x, figure.from_y = figure.x, figure.y
    figure.x += stride * figure.facing_x
    figure.y += stride * figure.facing_y


@rule
def at_the_frame(figure: Figure) -> bool:
    if abs(figure.y) > SIDELINE + APRON and figure.y * figure.facing_y > 0:
        return True
    return abs(figure.x - 50) > 50 + END_ZONE + APRON and (figure.x - 50) * figure.facing_x > 0


@rule
def list_close(board: Board) -> int:
    close = 0
    for pair in range(board.down.pairs):
        board.close[close] = pair
        one, other = board.pairs[pair, 0], board.pairs[pair, 1]
        close += within(board.figures[one], board.figures[other], 0.0)
    return close


@rule
def push_apart(board: Board) -> None:
    """Separate the bases that have met, and then any that this has pushed into others."""
    for settling in range(_SETTLING_PASSES):
        moved = False
        for index in range(list_close(board)):
            one, other = board.pairs[board.close[index], 0], board.pairs[board.close[index], 1]
            a, b = board.figures[one], board.figures[other]
            if overlap(a, b) > (SETTLED if settling else 0.0) and a.give + b.give > 0:
                depth, x, y = way_out(a, b)
                even = settling >= _WEIGHED_PASSES and a.give * b.give > 0
                separate(board, a, b, 0.5 if even else a.give / (a.give + b.give), depth, x, y)
                moved = True
                if not settling and one < ELEVEN <= other and not (a.fallen or b.fallen):
                    list_contact(board, one, other, x, y)
        if not moved:
            return


@rule
def separate(
    board: Board, a: Figure, b: Figure, share_a: float, depth: float, x: float, y: float
) -> None:
    """Push two bases apart along the normal (x, y), and hold back their sliding along it."""
    share_b = 1 - share_a
    slid_x, slid_y = (b.x - b.from_x) - (a.x - a.from_x), (b.y - b.from_y) - (a.y - a.from_y)
    grip = board.setting.friction * depth
    held = clamp(slid_y * x - slid_x * y, -grip, grip)

    # The push acts in the middle of the stretch that the two bases share.
    offset = (b.y - a.y) * x - (b.x - a.x) * y
    reach_a, reach_b = extent(a, -y, x), extent(b, -y, x)
    lever = (max(-reach_a, offset - reach_b) + min(reach_a, offset + reach_b)) / 2
    twist = 3 * board.setting.deflection * depth
    shove(a, -share_a, depth * x + held * y, depth * y - held * x, twist * lever)
    shove(b, share_b, depth * x + held * y, depth * y - held * x, twist * (lever - offset))


@rule
def shove(figure: Figure, share: float, x: float, y: float, twist: float) -> None:
    figure.x += share * x
    figure.y += share * y
    angle = -share * twist / (figure.build.radius * figure.build.radius)
    figure.facing_x, figure.facing_y = turned(figure.facing_x, figure.facing_y, angle)


@rule
def list_contact(board: Board, one: int, other: int, x: float, y: float) -> None:
    down = board.down
    contact = board.contacts[down.contacts]
    down.contacts += 1
    contact.one, contact.other, contact.normal_x, contact.normal_y = one, other, x, y
    contact.fresh = down.time > down.touched[one, other - ELEVEN]
    down.touched[one, other - ELEVEN] = down.time + _SAME_CONTACT


@rule
def charge(figure: Figure, x: float, y: float) -> float:
    """The figure's speed in a direction."""
    return figure.pace * (figure.facing_x * x + figure.facing_y * y)


@procedure
def collide(board: Board, index: int) -> None:
    """Either figure may fall as two meet: the likelier the harder the hit and the lighter it is."""
    contact = board.contacts[index]
    a, b = board.figures[contact.one], board.figures[contact.other]
    x, y = contact.normal_x, contact.normal_y
    force = (charge(a, x, y) - charge(b, x, y)) / (2 * board.setting.ordinary_speed)
    risk, heavier = board.setting.contact_falls * force, b.build.weight / a.build.weight
    if uniform(board.shaking) < risk * a.build.falls * (heavier * heavier):
        fall(a)
    if uniform(board.shaking) < risk * b.build.falls / (heavier * heavier):
        fall(b)


@Kernel
def run_bare(board: Board, seconds: float) -> None:
    """The physics alone, compiled: the yardstick of the benchmark."""
    vibrate(board, seconds)
