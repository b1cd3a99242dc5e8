"""Where a narrator or a person joins an interpreted game. In a compiled game these cost nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sim.football.compiler.jit import Code, compiled_as
from sim.sideline.table.state import Game


class Event(Code):
    DRAW = 0  # value: the Draw
    ACTION = 1  # value: the Action
    TOSS = 2  # side: who receives
    TIMEOUT = 3
    TWO_MINUTE_WARNING = 4
    INJURY = 5  # value: the player
    CHALLENGE = 6  # value: the Review
    BOOTH_REVIEW = 7  # value: the Review
    RULING = 8  # value: the Ruling
    DECLINED = 9  # side: the offender; value: the Foul
    OFFSETTING = 10  # once for each side; value: the Foul
    STATUS = 11  # value: the Status of an injured player on his return
    PLAY_OVER = 12


class Question(Code):
    """Decisions between the calls. All but TEMPO are answered 1 for yes or 0 for no."""

    RECEIVE = 0
    TEMPO = 1
    TIMEOUT = 2
    TIMEOUT_FOR_DELAY = 3
    ACCEPT_PENALTY = 4
    CHALLENGE = 5
    BRING_OUT = 6
    LET_BOUNCE = 7


class Listener:
    """Hears nothing and leaves every decision to the coach; subclasses do more."""

    def hear(self, game: Game, event: int, side: int, value: int) -> None:
        pass

    def decide(self, game: Game, question: int, side: int, advice: int) -> int:
        return advice

    def amend_calls(self, game: Game) -> None:
        pass


_SILENCE = Listener()
_listener = ContextVar("listener", default=_SILENCE)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@compiled_as(lambda game, event, side, value: None)
def announce(game: Game, event: int, side: int, value: int) -> None:
    _listener.get().hear(game, event, side, value)


@compiled_as(lambda game, question, side, advice: advice)
def decision(game: Game, question: int, side: int, advice: int) -> int:
    """What `side` decides, given the automatic coach's `advice`."""
    return _listener.get().decide(game, question, side, advice)


@compiled_as(lambda game: None)
def amend_calls(game: Game) -> None:
    """The coach has filled in `game.calls`; a person may now change them."""
    _listener.get().amend_calls(game)
