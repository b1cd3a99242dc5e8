"""What happened on one down, in terms that both games and the box score share."""

from typing import Annotated

from ratings.records import Grid, Record
from sim.football.compiler.jit import Code

MAX_PLAYS = 8192  # more than any one game can log
NOBODY = 0  # players are numbered by their place on the roster, from 1


class PlayType(Code):
    """In lower case, nflfastR's `play_type`."""

    NO_PLAY = 0
    RUN = 1
    PASS = 2
    PUNT = 3
    FIELD_GOAL = 4
    KICKOFF = 5
    EXTRA_POINT = 6
    QB_KNEEL = 7
    QB_SPIKE = 8


class Result(Code):
    NONE = 0
    CARRIED = 1
    COMPLETE = 2
    INCOMPLETE = 3
    INTERCEPTED = 4
    SACKED = 5
    GOOD = 6
    MISSED = 7
    BLOCKED = 8
    TOUCHBACK = 9
    FAIR_CATCH = 10
    DOWNED = 11
    OUT_OF_BOUNDS = 12
    RETURNED = 13
    ONSIDE = 14
    BAD_SNAP = 15


class Score(Code):
    NONE = 0
    TOUCHDOWN = 1
    FIELD_GOAL = 2
    SAFETY = 3
    EXTRA_POINT = 4
    TWO_POINTS = 5


class Play(Record):
    """One down. The offense is the side that snaps or kicks; spots are yards from the goal it
    attacks, so 0 or less is the defense's end zone and 100 or more its own."""

    fixture: Annotated[int, "i4"]  # position among the fixtures being played

    # Before the snap
    quarter: Annotated[int, "i1"]
    seconds: Annotated[int, "i2"]  # left in the quarter
    offense: Annotated[int, "i1"]
    down: Annotated[int, "i1"]  # 0 on kickoffs and tries
    to_go: Annotated[int, "i1"]
    spot: Annotated[int, "i1"]
    lead: Annotated[int, "i2"]  # the offense's
    timeouts: Annotated[Grid[int], "i1", 2]  # left to AWAY and HOME; the board has none

    # The action
    call: Annotated[int, "i1"]  # the game's own code for what the offense called
    kind: Annotated[int, "i1"]  # PlayType
    result: Annotated[int, "i1"]  # Result
    is_try: bool
    yards: Annotated[int, "i2"]  # gained by the run or pass
    uncut_yards: Annotated[int, "i2"]  # the same, had there been no goal line
    flight: Annotated[int, "i2"]  # length of a kick or of an intercepted pass
    air_yards: Annotated[int, "i1"]  # of a pass; 0 for a screen in the card game
    scramble: bool
    return_yards: Annotated[int, "i2"]
    end: Annotated[int, "i2"]  # where the ball is dead
    lost: bool  # the defense has the ball at the end
    new_series: bool  # first down for whoever has it, whatever the yardage
    out_of_bounds: bool
    fumble: bool
    fumble_lost: bool

    # Who did it: the offense's players, then the defense's
    passer: Annotated[int, "i1"]
    carrier: Annotated[int, "i1"]  # the runner, or the target of a pass
    kicker: Annotated[int, "i1"]
    returner: Annotated[int, "i1"]  # of a kick or an interception
    tackler: Annotated[int, "i1"]  # or the man who made the sack
    assist: Annotated[int, "i1"]  # shares a split sack
    defender: Annotated[int, "i1"]  # broke up the pass
    recoverer: Annotated[int, "i1"]  # of a fumble, for the side that has the ball at the end

    # The foul that was enforced, if any
    foul: Annotated[int, "i1"]  # the game's own code; 0 for none
    foul_side: Annotated[int, "i1"]
    foul_player: Annotated[int, "i1"]
    foul_yards: Annotated[int, "i1"]

    # After the down
    first_down: bool
    scored: Annotated[int, "i1"]  # Score
    scorer: Annotated[int, "i1"]  # AWAY or HOME
    score: Annotated[Grid[int], "i2", 2]
