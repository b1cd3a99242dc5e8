"""Setting the figures for a down.

A formation is written for ordinary figures in the open field. MS-16 has an illegal alignment
corrected, so each figure goes to the legal spot nearest to its own. A base length is that of the
side's longest base.
"""

from sim.football.compiler.jit import procedure, rule
from sim.football.streams import uniform
from sim.multistop.board.film import note
from sim.multistop.board.physics import clear_board, put, set_base
from sim.multistop.board.state import (
    DEFENSE,
    ELEVEN,
    END_ZONE,
    FIGURES,
    NO_ONE,
    OFFENSE,
    PASSER,
    RETURNER,
    SIDELINE,
    Board,
    Event,
    Role,
    clamp,
    forward,
    side_of,
)
from sim.multistop.board.teams import Game, Layout, Unit, send_in
from sim.multistop.rules.alignment import BACKFIELD_DEPTH, GUNNER_LANE, LARGEST_BASE

_DAYLIGHT = 0.1
_NEUTRAL_ZONE = 0.25
_LEFT_TACKLE = 3
_HAND = 0.8  # yards within which a defender is set down


@procedure
def line_up(game: Game, punt: bool, passing: bool, expects_pass: bool) -> None:
    """MS-25: the offense sets, and the defense after seeing it."""
    board = game.board
    clear_board(board)
    board.down.line = 100 - game.now.spot
    offense = choose_layout(game, Unit.PUNT if punt else Unit.OFFENSE, passing)
    set_offense(game, game.layouts[offense])
    set_base(board.figures[PASSER], passing or punt)  # MS-13, MS-32
    defense = choose_layout(game, Unit.PUNT_RETURN if punt else Unit.DEFENSE, expects_pass)
    set_defense(game, game.layouts[defense])
    note(board, Event.SET, offense, defense)


@procedure
def choose_layout(game: Game, unit: int, passing: bool) -> int:
    """Draw a formation by its weight, from those that there is room for."""
    room = min(game.board.down.line + END_ZONE - _DAYLIGHT, BACKFIELD_DEPTH)
    longest = game.benches[game.now.offense].longest
    choice, total = 0, 0.0
    for index in range(game.layout_count):
        layout = game.layouts[index]
        fits = unit >= Unit.DEFENSE or (2 * layout.deepest_file + 1) * longest <= room
        if layout.unit == unit and fits:
            weight = (layout.passes if passing else layout.runs) + 1e-9
            total += weight
            if uniform(game.board.whims) * total <= weight:
                choice = index
    return choice


@procedure
def largest(board: Board, side: int) -> tuple[float, float]:
    """The length of a side's longest base and the width of its widest."""
    length = width = 0.0
    for index in range(ELEVEN * side, ELEVEN * (side + 1)):
        build = board.figures[index].build
        length, width = max(length, 2 * build.half_length), max(width, 2 * build.half_width)
    return length, width


@procedure
def set_down(board: Board, index: int, line: float, depth: float, across: float) -> None:
    """Stand a figure square, with the front of its base `depth` yards on its own side of a line."""
    figure, sign = board.figures[index], float(forward(side_of(index)))
    put(board, figure, line - sign * (depth + figure.build.half_length), across, sign)


@procedure
def set_offense(game: Game, layout: Layout) -> None:
    """MS-14, MS-23, MS-24."""
    board, line = game.board, game.board.down.line
    for index in range(ELEVEN):
        send_in(game, index, layout.posts[index].role)
    length, width = largest(board, OFFENSE)
    split = min(layout.posts[_LEFT_TACKLE].across / 2, LARGEST_BASE + 1)
    split = max(split, width + 1, (1.5 * width + length) / 2)
    deepest = min(line + END_ZONE - _DAYLIGHT, BACKFIELD_DEPTH) - length
    for turn in range(ELEVEN):
        index = layout.order[turn]
        post, figure = layout.posts[index], board.figures[index]
        inner = board.figures[post.after]
        depth, wide = post.depth, abs(post.across)
        if post.role <= Role.T:
            wide = split * ((index + 1) // 2)
        elif post.role >= Role.WR:
            outermost = SIDELINE - _DAYLIGHT - width / 2 - post.more * (width + _DAYLIGHT)
            wide = clamp(wide, abs(inner.y) + width + _DAYLIGHT, outermost)
        else:
            ahead = line - inner.x - inner.build.half_length
            depth = clamp(depth, ahead + 2 * length, deepest - post.more * 2 * length)
            wide = clamp(wide, width + length, 2 * split - width / 2) if wide else 0.0
        set_down(board, index, line, depth, wide if post.across > 0 else -wide)
        figure.gunner = post.gunner


@procedure
def set_defense(game: Game, layout: Layout) -> None:
    """MS-14, MS-25; on a punt the returner waits off the field and gunners go unopposed (MS-33)."""
    board, line = game.board, game.board.down.line
    punt = layout.unit == Unit.PUNT_RETURN
    if punt:
        send_in(game, RETURNER, Role.PUNT_RETURNER)
    count = ELEVEN - punt
    for index in range(count):
        post = layout.posts[index]
        send_in(game, ELEVEN + index, post.role)
        wanted = over_receiver(board, post.covers) if post.covers else post.across
        board.figures[ELEVEN + index].plan_y = wanted + _HAND * (uniform(board.whims) - 0.5)
    length, width = largest(board, DEFENSE)
    edge = GUNNER_LANE - largest(board, OFFENSE)[1] / 2 if punt else SIDELINE
    deepest = 100 + END_ZONE - _DAYLIGHT - line - length
    rows = layout.deepest_file
    if _NEUTRAL_ZONE + (rows - 1) * 2 * length > deepest:
        rows -= 1  # at the goal line the last two rows become one
    shallowest = _NEUTRAL_ZONE
    for row in range(rows):
        depth, left = 0.0, 0
        for index in range(count - 1, -1, -1):
            here = min(layout.posts[index].row, rows - 1) == row
            board.figures[ELEVEN + index].planned = here
            left += here
            depth = layout.posts[index].depth if layout.posts[index].row == row else depth
        depth = clamp(depth, shallowest, deepest - (rows - 1 - row) * 2 * length)
        set_row(board, left, depth, edge - _DAYLIGHT - width / 2, width + length)
        shallowest = depth + 2 * length


@rule
def set_row(board: Board, count: int, depth: float, limit: float, spacing: float) -> None:
    """Set the defenders who are `planned`, from right to left, each near his `plan_y`."""
    nearest = -limit
    for more in range(count - 1, -1, -1):
        choice = NO_ONE
        for index in range(ELEVEN, FIGURES):
            figure = board.figures[index]
            if figure.planned and (choice < 0 or figure.plan_y < board.figures[choice].plan_y):
                choice = index
        board.figures[choice].planned = False
        across = clamp(board.figures[choice].plan_y, nearest, limit - more * spacing)
        set_down(board, choice, board.down.line, depth, across)
        nearest = across + spacing


@rule
def over_receiver(board: Board, nth: int) -> float:
    """How far across the offense's nth widest back or receiver stands."""
    for index in range(PASSER + 1, ELEVEN):
        wide, wider = abs(board.figures[index].y), 0
        for other in range(PASSER + 1, ELEVEN):
            rival = abs(board.figures[other].y)
            wider += rival > wide or (rival == wide and other < index)
        if wider == nth - 1:
            return board.figures[index].y
    return 0.0
