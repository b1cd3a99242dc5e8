"""The calls that are compared at one moment."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ratings.errors import InputError
from ratings.records import copy_record
from sim.football.situation import Phase
from sim.runs.midgame.moment import Moment
from sim.sideline.call_kinds import (
    is_fake,
    is_pass,
    is_punt,
    is_run,
    is_run_or_pass,
)
from sim.sideline.coach.calls import route_that_reaches
from sim.sideline.live import orders
from sim.sideline.midgame import Start
from sim.sideline.table.state import Game
from sim.sideline.terms import Call

FARTHEST_KICK = 53  # yards to the goal line, which makes a kick of 70


@dataclass(frozen=True)
class Option:
    """A name for an `Order`."""

    name: str
    will_do: int = 0
    call: int = 0

    @property
    def may_convert(self) -> bool:
        """Whether it is tried for a first down, a score or the ball, so can succeed or fail."""
        tried = self.call in (Call.PLACE_KICK, Call.ONSIDE) or is_fake(self.call)
        return self != COACH and bool(tried or is_run_or_pass(self.call))


def _any(name: str, kind: Callable[[int], bool], call: int) -> Option:
    return Option(name, sum(1 << each for each in Call if kind(each)), int(call))


def _only(name: str, call: int) -> Option:
    return Option(name, 1 << call, int(call))


COACH = Option("coach")
GO, PUNT = _any("go", is_run_or_pass, Call.SLAM), _any("punt", is_punt, Call.PUNT)
FIELD_GOAL, EXTRA_POINT = (_only(name, Call.PLACE_KICK) for name in ("field-goal", "extra-point"))


def choices(moment: Moment) -> tuple[Option, ...]:
    """The decision that this moment asks for, if any."""
    if moment.is_fourth_down:
        return GO, PUNT, FIELD_GOAL
    return (GO, EXTRA_POINT) if moment.phase == Phase.TRY else ()


def is_far_fetched(option: Option, moment: Moment) -> bool:
    """The charts give a kick from any distance some chance, but no one has made one this long."""
    return option == FIELD_GOAL and moment.spot > FARTHEST_KICK


def named_options(words: Iterable[str], table: Game, start: Start) -> list[Option]:
    """Calls in the words of play by hand. One that cannot be made from `start` is refused."""
    copy_record(table.now, start.now)
    calls = orders.plays(table)
    if table.now.phase <= Phase.TRY:
        calls |= {"run": orders.RUN, "pass": orders.PASS, "go": orders.GO}
    ask, names = orders.Ask(0, "", {"call": calls}, ""), {v: k for k, v in calls.items()}
    yards = min(table.now.to_go, table.now.spot)
    kinds = {
        orders.RUN: _any("run", is_run, Call.SLAM),
        orders.PASS: _any("pass", is_pass, route_that_reaches(yards)),
        orders.GO: GO,
        Call.PUNT: PUNT,
    }
    options = []
    for word in words:
        try:
            call = ask.read(str(word))["call"]
        except (InputError, KeyError) as error:
            cause = error if isinstance(error, InputError) else "A call is empty."
            raise InputError(f"{cause} The calls are {', '.join(calls)}.") from None
        options.append(kinds.get(call) or _only(names[call], call))
    return options
