"""Taking a game up after its kickoff, and noting what comes of the first down played."""

from typing import Annotated

from ratings.records import Grid, Record, clear_record, copy_record
from sim.football.compiler.jit import procedure, rule
from sim.football.play import PlayType, Score
from sim.football.situation import Phase, Situation
from sim.football.streams import below, next_bits, open_stream, random_bits, stream_key
from sim.sideline.charts.faces import DECK_SIZE
from sim.sideline.table.deck import shuffle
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


class Step(Record):
    """Where a game is among its drives, which name its shuffles."""

    key: int
    half: Annotated[int, "i1"]
    turn: Annotated[int, "i1"]  # the side with the ball, plus 2 at a kickoff
    plays: Annotated[int, "i2"]  # of this turn
    drives: Annotated[Grid[int], "i2", 2]  # of this half


class Start(Record):
    """Where one game is taken up. Pairs are indexed AWAY, HOME."""

    now: Situation
    timeouts: Annotated[Grid[int], "i1", 2]
    receives_second_half: Annotated[int, "i1"]
    had_its_turn: Annotated[Grid[bool], "?", 2]  # in overtime
    kickoff_shift: Annotated[int, "i1"]
    order: Order
    in_step: bool  # with the games of other orders; see `keep_in_step`
    step: Step
    sequel: Sequel


@rule
def half_of(quarter: int) -> int:
    return (quarter - 1) // 2


@rule
def turn_of(now: Situation) -> int:
    return now.offense + 2 * (now.phase >= Phase.KICKOFF)


@procedure
def take_up(game: Game, start: Start) -> None:
    """In the place of `start_game`. The clock is stopped until the first snap."""
    copy_record(game.now, start.now)
    copy_record(game.order, start.order)
    clear_record(start.sequel)
    clear_record(start.step)
    step, now = start.step, start.now
    step.key, step.half, step.turn = next_bits(game.toss), half_of(now.quarter), turn_of(now)
    game.kickoff_shift, game.receives_second_half = start.kickoff_shift, start.receives_second_half
    if start.receives_second_half == TOSS_UP:
        game.receives_second_half = below(game.toss, 2)
    if start.now.quarter > 4:
        game.extra.format = game.era.playoff_overtime if game.playoff else game.era.overtime
    for side in range(2):
        game.team[side].timeouts = start.timeouts[side]
        game.extra.had_its_turn[side] = start.had_its_turn[side]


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


@rule
def keep_in_step(game: Game, step: Step) -> None:
    """Shuffle for each drive by its number, so that it has the same cards whatever was ordered.

    Games that merely share a deck drift apart on their first down. This halves the variance of the
    difference between two orders.
    """
    now, half, turn = game.now, half_of(game.now.quarter), turn_of(game.now)
    if half != step.half:
        step.drives[0] = step.drives[1] = 0
    new_turn = half != step.half or turn != step.turn
    step.drives[now.offense] += new_turn and now.phase < Phase.KICKOFF
    step.half, step.turn, step.plays = half, turn, 0 if new_turn else step.plays + 1
    key = stream_key(step.key, half, turn, step.drives[now.offense])
    open_stream(game.coach, random_bits(key, step.plays + 1))
    if new_turn:
        open_stream(game.deck.stream, random_bits(key, 0))
        for card in range(DECK_SIZE):
            game.deck.order[card] = card
        shuffle(game.deck)


@procedure
def after_down(game: Game, start: Start) -> None:
    """For a game that was taken up."""
    if start.in_step:
        keep_in_step(game, start.step)
    if not start.sequel.down_over:
        note_first_down(game, start)
    if not start.sequel.scoring_over:
        note_next_score(game, start)
