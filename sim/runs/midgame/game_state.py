"""A moment of a game as a person says it, such as "Q4 2:00" and "BUF 45"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import cast

from ratings.errors import InputError
from ratings.model.league import League
from ratings.tables.cells import DASHES
from ratings.teams import find_team, team_code
from sim.football.fixture import Fixture
from sim.football.situation import Phase
from sim.runs.midgame.moment import Moment
from sim.sideline.midgame import TOSS_UP

Pair = str | tuple[int, int]

_PHASES = {"snap": Phase.SCRIMMAGE, "try": Phase.TRY, "kickoff": Phase.KICKOFF}
_CLOCK = re.compile(
    r"(?:q ?(?P<q>[0-9])|(?P<nth>[1-4])(?:q|st|nd|rd|th)(?: quarter)?|ot(?P<ot>[0-9]{0,2}))"
    r"[ ,]+(?P<minutes>[0-9]{0,2}):(?P<seconds>[0-5][0-9])"
)
_SPOT = re.compile(r"(?P<half>.*?) ?(?P<line>[0-9]{1,3})")


@dataclass(frozen=True)
class GameState:
    """A moment of a game to start from, just before a snap or a kick, with the clock stopped.

    ball: the team that snaps or kicks.
    score: "17-21" or (17, 21), the away team first.
    clock: such as "Q4 2:00", "OT 7:30" or, in a playoff game, "OT2 15:00".
    down, to_go: by default first down, and 10 yards or to the goal.
    spot: such as "BUF 45", "own 20", "opp 35" or "50". A kickoff needs none, and a try takes none.
    timeouts: "1-3" or (1, 3), the away team first. By default all of the half's.
    before: "snap", "kickoff", or "try" once the touchdown's six points are in the score.
    receives: the team that receives the second half's kickoff. By default a coin decides.
    sudden_death: overtime is level and the other team has had the ball, so any score wins.

    Example:
        state = sim.GameState("KC", "17-21", "Q4 2:00", down=4, to_go=2, spot="BUF 45")
        sim.situation("KC", "BUF", state).options
    """

    ball: str
    score: Pair = "0-0"
    clock: str = "Q1 15:00"
    down: int | None = None
    to_go: int | None = None
    spot: str | None = None
    timeouts: Pair | None = None
    before: str = "snap"
    receives: str | None = None
    sudden_death: bool = False


def read_state(state: GameState, league: League, fixture: Fixture) -> Moment:
    """The state in numbers, once it is known to be possible in this game."""
    if not isinstance(state, GameState):
        raise InputError(f"a state must be a sim.GameState, not {state!r:.60}.")
    teams = [league.codes[team] for team in fixture.team.array]
    side, phase = _side_of(state.ball, teams), _PHASES.get(str(state.before).lower())
    if phase is None:
        raise InputError(f"before must be snap, kickoff or try, not {state.before!r:.40}.")
    spot = 0 if state.spot is None else _read_spot(str(state.spot), teams, side)
    down = to_go = 0
    if phase == Phase.SCRIMMAGE:
        if state.spot is None:
            raise InputError(f'say where the ball is, with a spot such as "{teams[side]} 25".')
        if state.to_go is None and state.down not in (None, 1):
            raise InputError("after first down, say how many yards there are to go.")
        down = _whole("the down", 1 if state.down is None else state.down)
        to_go = _whole("the yards to go", min(10, spot) if state.to_go is None else state.to_go)
    elif state.down is not None or state.to_go is not None:
        raise InputError(f"a {state.before} has no down or distance.")
    elif phase == Phase.TRY and spot:
        raise InputError("a try is taken from the spot that the league's rules give.")
    moment = Moment(
        side,
        phase,
        *_read_clock(str(state.clock)),
        _read_pair("the score", state.score, "17-21"),
        (None, None) if state.timeouts is None else _read_pair("time-outs", state.timeouts, "1-3"),
        down,
        to_go,
        spot,
        TOSS_UP if state.receives is None else _side_of(state.receives, teams),
        bool(state.sudden_death),
    )
    if phase == Phase.TRY and moment.score[side] < 6:
        raise InputError(f"before a try, the score includes {teams[side]}'s six points.")
    if moment.sudden_death and moment.quarter <= 4:
        raise InputError('sudden death needs a clock in overtime, such as "OT 7:30".')
    moment.check(league.settings.era, fixture.playoff)
    return moment


def _side_of(team: str, teams: Sequence[str]) -> int:
    if code := find_team(str(team), teams):
        return teams.index(code)
    playing = " and ".join(teams)
    raise InputError(f"{team_code(str(team)):.40} is not playing: the teams are {playing}.")


def _whole(name: str, value: object) -> int:
    if not isinstance(value, Real) or value % 1 != 0:
        raise InputError(f"{name} must be a whole number, not {value!r:.40}.")
    return int(cast(int, value))


def _read_pair(name: str, given: Pair, example: str) -> tuple[int, int]:
    if isinstance(given, tuple | list) and len(given) == 2:
        return _whole(name, given[0]), _whole(name, given[1])
    found = re.fullmatch(r" *([0-9]{1,4}) *[-:] *([0-9]{1,4}) *", str(given).translate(DASHES))
    if not found:
        raise InputError(f"cannot read {given!r:.40} as {name}. Write {example}, away team first.")
    return int(found[1]), int(found[2])


def _read_clock(text: str) -> tuple[int, int]:
    found = _CLOCK.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise InputError(f'cannot read {text!r:.40} as a clock. Write "Q4 2:00" or "OT 7:30".')
    quarter = found["q"] or found["nth"] or 4 + max(int(found["ot"] or 1), 1)
    return int(quarter), 60 * int(found["minutes"] or 0) + int(found["seconds"])


def _read_spot(text: str, teams: Sequence[str], side: int) -> int:
    """Yards to the goal that `side` attacks."""
    words = " ".join(text.lower().split())
    found = _SPOT.fullmatch("50" if words == "midfield" else words[:60])
    if not found or not (found["half"].strip("+-") or found["line"] == "50"):
        examples = f'"{teams[0]} 25", "{teams[1]} 40" or "50"'
        raise InputError(f"cannot read {text!r:.40} as a spot. Write {examples}.")
    half, line = found["half"], int(found["line"])
    if not 1 <= line <= 50:
        raise InputError(f"a spot's yard line must be from 1 to 50, not {line}.")
    if half in ("own", "opp", "") and not find_team(half, teams):
        return 100 - line if half == "own" else line
    return 100 - line if _side_of(half, teams) == side else line
