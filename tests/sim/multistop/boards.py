"""Boards set by hand. Rules run interpreted here, with every index checked."""

import math
from functools import cache

import numpy as np

from ratings.make.generic import generic_league
from ratings.records import Rows
from sim.football.fixture import Fixture
from sim.football.situation import Phase, begin_play, first_and_ten
from sim.multistop.board.physics import clear_board, put
from sim.multistop.board.state import ELEVEN, PASSER, Event, Role
from sim.multistop.engine import MultiStopEngine
from sim.multistop.game import take_seats
from sim.multistop.rules.clock import start_period

QB, BACK, END, FLANKER = PASSER, 6, 7, 8
TACKLER, SAFETY, CORNER = 11, 12, 13
_ROLES = {QB: Role.QB, BACK: Role.RB, END: Role.WR, FLANKER: Role.WR}


@cache
def engine(**settings):
    return MultiStopEngine(generic_league(multistop=settings))


def fixtures(count=1, **fields):
    rows = Rows(Fixture, count)
    rows.array["sim"], rows.array["week"] = np.arange(1, count + 1), 1
    rows.array["team"], rows.array["neutral"] = (0, 1), True
    for name, value in fields.items():
        rows.array[name] = value
    return rows


def game_at(spot=60, **settings):
    """The away team's first down on an empty board, whose figures never fall by themselves."""
    made = engine(**{"running_falls": 0, "contact_falls": 0, "slow_play": 0} | settings)
    game = made.new_game()
    take_seats(game, made.teams, 1, fixtures()[0])
    start_period(game, 1)
    first_and_ten(game.now, 0, spot)
    clear_board(game.board)
    game.board.down.line = 100 - spot
    begin_play(game.board.play, game.now)
    return game


def stand(board, index, x, y=0.0, facing=None, role=None, length=2.0, width=1.2, **build):
    """A figure that runs dead straight at 5 yards a second. `facing` is in degrees from upfield."""
    figure = board.figures[index]
    usual = {"half_length": length / 2, "half_width": width / 2, "weight": 3, "speed": 5, "push": 1}
    for name, value in (usual | {"radius": math.hypot(length, width) / 2} | build).items():
        setattr(figure.build, name, value)
    board.down.fastest = max(board.down.fastest, figure.build.speed)
    board.down.narrowest = min(board.down.narrowest, length, width)
    put(board, figure, x, y, 1.0)
    angle = math.radians(180 * (index >= ELEVEN) if facing is None else facing)
    figure.facing_x, figure.facing_y = round(math.cos(angle), 15), round(math.sin(angle), 15)
    figure.place = index + 1
    figure.role = role or _ROLES.get(index, Role.LB if index >= ELEVEN else Role.G)
    return figure


def carrying(board, index, behind_line=False):
    board.down.carrier, board.down.behind_line = index, behind_line


def pose(figure):
    return figure.x, figure.y, figure.facing_x, figure.facing_y


def frames(board, event):
    return [board.film[n] for n in range(board.down.frames) if board.film[n].event == event]


def events(board):
    """What the board was stopped for, in order, while `board.filming`."""
    filmed = (Event(board.film[n].event) for n in range(board.down.frames))
    return [event.name for event in filmed if event != Event.NONE]


def next_up(game):
    """Who has the ball, the down, the yards to go and the yards to the goal line."""
    now = game.now
    assert now.phase == Phase.SCRIMMAGE
    return now.offense, now.down, now.to_go, now.spot
