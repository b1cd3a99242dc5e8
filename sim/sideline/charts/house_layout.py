"""The layout of the house rules' charts, and of our rulings. All zero, they change nothing."""

from typing import Annotated

from ratings.model.cards import RATINGS
from ratings.records import Grid, Record
from sim.football.compiler.jit import Code
from sim.sideline.charts.sections import (
    D100,
    DOWN,
    SPOT,
    TO_GO,
    YES_NO,
    Die,
    bands,
    entry,
    number,
    one_of,
)
from sim.sideline.terms import Depth, Key, Position

TOP_MARKER = 40
MARKER = Die("the marker", 0, TOP_MARKER)
_HUNDREDTHS = number(-999, 999)
_RUN = "Hundredths of a yard added to a run"
_SCRAMBLE = "For a scramble, in place of run_by_down"
_LOSS = "Hundredths of a yard added to a sack's loss"
_CATCH = "Hundredths of a yard added to a catch"
_THROW = "Hundredths added to the throw's range"
_SACK = "Hundredths added to SACK and taken from PKT"
_DEPTH, _KEY = one_of(Depth), one_of(Key)


class Situations(Record):
    """The number for the down and distance is added to the number for the spot."""

    run_by_down: Annotated[Grid[int], bands(TO_GO, _HUNDREDTHS, _RUN, DOWN)]
    run_by_spot: Annotated[Grid[int], bands(SPOT, _HUNDREDTHS, _RUN)]
    scramble_by_down: Annotated[Grid[int], bands(TO_GO, _HUNDREDTHS, _SCRAMBLE, DOWN)]
    catch_by_down: Annotated[Grid[int], bands(TO_GO, _HUNDREDTHS, _CATCH, DOWN)]
    catch_by_spot: Annotated[Grid[int], bands(SPOT, _HUNDREDTHS, _CATCH)]
    throw_by_down: Annotated[Grid[int], bands(TO_GO, _HUNDREDTHS, _THROW, DOWN)]
    throw_by_spot: Annotated[Grid[int], bands(SPOT, _HUNDREDTHS, _THROW, _DEPTH)]
    sack_by_down: Annotated[Grid[int], bands(TO_GO, _HUNDREDTHS, _SACK, DOWN)]
    sack_by_spot: Annotated[Grid[int], bands(SPOT, _HUNDREDTHS, _SACK)]
    spotted_short: Annotated[int, entry(number(0, 100), "R100 on which just enough is a yard less")]
    punt_pulled_short: Annotated[
        int, entry(number(0, 100), "R100 on which a punt to the end zone is downed at R10 + 2")
    ]
    sack_loss: Annotated[Grid[int], bands(SPOT, _HUNDREDTHS, _LOSS)]
    breakaway: Annotated[
        Grid[int], entry(_HUNDREDTHS, "Hundredths added to BRK after a catch", _DEPTH)
    ]
    long_gain_from_catch: Annotated[int, entry(YES_NO, "A long gain is added to the air yards")]
    interception: Annotated[
        Grid[int], entry(_HUNDREDTHS, "Hundredths taken from the INT line", _DEPTH)
    ]


class Keys(Record):
    """The number for the offense's call is added to the number for the defense's."""

    run: Annotated[Grid[int], bands(MARKER, _HUNDREDTHS, _RUN, _KEY)]
    throw: Annotated[Grid[int], bands(MARKER, _HUNDREDTHS, _THROW, _KEY)]
    sack: Annotated[Grid[int], bands(MARKER, _HUNDREDTHS, _SACK, _KEY)]


class Use(Code):
    """The kinds of down for which a team has ranges of its own."""

    OPEN_RUN = 0
    SHORT_RUN = 1
    GOAL_LINE_RUN = 2
    OPEN_PASS = 3
    RED_ZONE_PASS = 4


TARGET_DEPTH = Die("target depth", 0, RATINGS["target_depth"].high)
_PASSES = one_of([Use.OPEN_PASS, Use.RED_ZONE_PASS])


class Roles(Record):
    by_ranges: Annotated[int, entry(YES_NO, "Ranges, not mats, name the carrier and the target")]
    downs: Annotated[
        Grid[int], entry(number(0, 1000), "Thousandths of runs, or of targets", one_of(Use))
    ]
    routes: Annotated[
        Grid[int], entry(number(0, 1000), "Thousandths of those targets", _PASSES, _DEPTH)
    ]
    his_routes: Annotated[
        Grid[int], bands(TARGET_DEPTH, number(0, 3000), "Percent of the usual part", _DEPTH)
    ]
    end_allowance: Annotated[
        int, entry(number(0, 100), "Percent added to a tight end's range, as he may stay in")
    ]
    thrown_away: Annotated[
        int, entry(number(0, 100), "R100 on which a miss under pressure is nobody's target")
    ]
    most_carries: Annotated[
        int, entry(number(0, 100), "The share at which form no longer moves it")
    ]
    most_targets: Annotated[int, entry(number(0, 100), "The same for a share of targets")]
    keeps: Annotated[int, entry(number(0, 100), "Percent of read options that are kept")]
    cover: Annotated[Grid[int], bands(Die("the cover man's rating", 0, 20), _HUNDREDTHS, _THROW)]
    picks: Annotated[
        Grid[int],
        bands(Die("INT", 0, 10), _HUNDREDTHS, "Hundredths added to the R10 that picks a bad pass"),
    ]
    blitzer_gets_sack: Annotated[int, entry(YES_NO, "A sack under a blitz is the blitzer's")]


class DrawnAbsences(Record):
    """For Projection cards. With nobody at risk, absences are drawn from the injury chart."""

    at_risk: Annotated[
        Grid[int], entry(number(0, 6), "Players who play enough to be hurt", one_of(Position))
    ]
    chance: Annotated[
        Grid[int], entry(number(0, 1000), "Thousandths: he misses the next game", one_of(Position))
    ]
    weeks: Annotated[Grid[int], bands(D100, number(0, 30), "Weeks out", one_of(Position))]


class Rulings(Record):
    """Passages of the rulebook that stored games may have been played without."""

    screen_breaks_to_black: Annotated[
        int, entry(YES_NO, "SCREEN-09: a blown-up screen that breaks through a blitz gains black")
    ]
    own_penalty_ranges: Annotated[
        int, entry(YES_NO, "PEN-01: a man is flagged only in the range printed for what he did")
    ]
    end_stays_in_for_blitz: Annotated[
        int, entry(YES_NO, "RUSH-06: a tight end who picks up a blitz gives up his route")
    ]
    keeper_steps_out: Annotated[
        int, entry(YES_NO, "TIME-02: an option keeper goes out of bounds as on an Edge run")
    ]
    lead_block_prevents_foul: Annotated[
        int, entry(YES_NO, "SHORT-03: a defender who is lead-blocked is not checked for a foul")
    ]
