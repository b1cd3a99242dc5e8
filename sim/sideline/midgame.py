"""Taking a game up after its kickoff, and noting what comes of the first down played."""

from typing import Annotated

from ratings.records import Grid, Record, clear_record, copy_record
from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType, Score
from sim.football.situation import Phase, Situation
from sim.football.streams import below
from sim.sideline.table.state import Game, Order

TOSS_UP = -1  # for `receives_second_half`


class Sequel(Record):
    """What followed a `Start`, for the side that had the ball."""

    calls: int  # a bit for each Call made from the starting spot; a foul can mean several
    down_over: bool
    converted: bool  # a first down, a touchdown, two points or a kickoff recovered
    kick_good: bool
    next_score: Annotated[int, "i2"]  # of the half, with its try; negative if the other side's
    scoring_over: bool


class Start(Record):
    """Where one game is taken up. Pairs are indexed AWAY, HOME."""

    now: Situation
    timeouts: Annotated[Grid[int], "i1", 2]
    receives_second_half: Annotated[int, "i1"]
    had_its_turn: Annotated[Grid[bool], "?", 2]  # in overtime
    kickoff_shift: Annotated[int, "i1"]
    order: Order
    sequel: Sequel


@procedure
def take_up(game: Game, start: Start) -> None:
    """In the place of `start_game`. The clock is stopped until the first snap."""
    copy_record(game.now, start.now)
    copy_record(game.order, start.order)
    clear_record(start.sequel)
    game.kickoff_shift, game.receives_second_half = start.kickoff_shift, start.receives_second_half
    if start.receives_second_half == TOSS_UP:
        game.receives_second_half = below(game.toss, 2)
    if start.now.quarter > 4:
        game.extra.format = game.era.playoff_overtime if game.playoff else game.era.overtime
    for side in range(2):
        game.team[side].timeouts = start.timeouts[side]
        game.extra.had_its_turn[side] = start.had_its_turn[side]


@rule
def half_of(quarter: int) -> int:
    return (quarter - 1) // 2


@rule
def note_first_down(game: Game, start: Start) -> None:
    """An order holds until the ball moves. A down that a foul moves is the coach's to call."""
    was, now, play, sequel = start.now, game.now, game.play, start.sequel
    if play.spot == was.spot or sequel.calls == 0:
        sequel.calls |= 1 << play.call
    same_turn = now.offense == was.offense and half_of(now.quarter) == half_of(was.quarter)
    again = same_turn and now.phase == was.phase and not play.first_down
    sequel.down_over = not (again and play.kind == PlayType.NO_PLAY)
    if sequel.down_over or was.phase != Phase.SCRIMMAGE or now.spot != was.spot:
        clear_record(game.order)
    gained = now.score[was.offense] - was.score[was.offense]
    kicked = play.scored == Score.FIELD_GOAL or play.scored == Score.EXTRA_POINT
    new_series = same_turn and now.phase == Phase.SCRIMMAGE and (play.first_down or play.new_series)
    sequel.kick_good = kicked and gained > 0
    sequel.converted = new_series or (gained > 0 and not kicked)


@rule
def note_next_score(game: Game, start: Start) -> None:
    was, now, sequel = start.now, game.now, start.sequel
    own, other = was.offense, 1 - was.offense
    sequel.next_score = now.score[own] - was.score[own] - now.score[other] + was.score[other]
    scored = sequel.next_score != 0 or was.phase == Phase.TRY
    new_half = half_of(now.quarter) != half_of(was.quarter)
    sequel.scoring_over = (scored and now.phase != Phase.TRY) or new_half


@procedure
def note_sequel(game: Game, start: Start) -> None:
    """After each down of a game that was taken up."""
    if not start.sequel.down_over:
        note_first_down(game, start)
    if not start.sequel.scoring_over:
        note_next_score(game, start)
