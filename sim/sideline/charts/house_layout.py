"""The layout of the house rules' charts, and of our rulings. All zero, they change nothing."""

from typing import Annotated

from ratings.records import Grid, Record
from sim.sideline.charts.sections import (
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
from sim.sideline.terms import Depth, Key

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
