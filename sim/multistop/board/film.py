"""Frames of the board, taken only when a game is told. Filming changes nothing in the game."""

from sim.football.compiler.jit import procedure, rule
from sim.multistop.board.state import FIGURES, FILM_FRAMES, Board

FRAME_SECONDS = 0.125


@rule
def note(board: Board, event: int, actor: int, detail: int) -> None:
    if board.filming:
        shoot(board, event, actor, detail)


@procedure
def shoot(board: Board, event: int, actor: int, detail: int) -> None:
    down = board.down
    down.frames = min(down.frames + 1, FILM_FRAMES)
    down.next_frame = down.time + FRAME_SECONDS * 0.99
    frame = board.film[down.frames - 1]
    frame.time, frame.event, frame.actor, frame.detail = down.time, event, actor, detail
    frame.carrier, frame.ball_x, frame.ball_y = down.carrier, down.ball_x, down.ball_y
    for index in range(FIGURES):
        figure = board.figures[index]
        frame.pose[index, 0], frame.pose[index, 1] = figure.x, figure.y
        frame.pose[index, 2], frame.pose[index, 3] = figure.facing_x, figure.facing_y
        frame.place[index] = figure.place if figure.on_board else 0
        frame.marks[index] = (
            figure.fallen + 2 * figure.stationary + 4 * figure.engaged + 8 * figure.pivoted
        )
