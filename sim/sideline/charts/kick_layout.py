"""The layout of the special-teams and trick-play charts."""

from typing import Annotated

from ratings.model.cards import A_TO_D, E_TO_A_PLUS
from ratings.records import Grid, Record
from sim.football.compiler.jit import Code
from sim.sideline.charts.sections import (
    D100,
    L10,
    L20,
    R10,
    R20,
    R100,
    SPOT,
    YES_NO,
    Die,
    bands,
    entry,
    grades,
    listed,
    number,
    one_of,
    span,
)
from sim.sideline.terms import Call, Level, Post, Slot

NO_GRADE_SUFFICES = 7
CLUTCH_CHECK = 8
LONGEST_KICK = 119
REVERSE_FUMBLED = -99


class Kick(Code):
    KICKOFF = 0
    PUNT = 1


class Doubles(Code):
    NOTHING = 0
    BOBBLE = 1
    FUMBLE = 2


_KIND = one_of(Kick)
_BOUNCE = listed(["hard", "easy"])
_GRADE_CHANGE = number(-20, 20)
_STYLES = one_of(span(Call, Call.DIRECTIONAL_PUNT, Call.SKY_PUNT))


class Kicks(Record):
    kickoff_length: Annotated[Grid[int], bands(R20, number(-20, 20), "Trajectory 2-10: added")]
    bounce_yards: Annotated[Grid[int], bands(R10, number(-20, 20), "A punt's bounce", _BOUNCE)]
    bounce_grade: Annotated[Grid[int], entry(_GRADE_CHANGE, "To the returner's grade", _BOUNCE)]
    style_grade: Annotated[Grid[int], entry(_GRADE_CHANGE, "To the returner's grade", _STYLES)]
    blocked_punt: Annotated[Grid[int], bands(R20, number(-30, 60), "Yards it travels")]
    blocked_place_kick: Annotated[Grid[int], bands(R20, number(-30, 30), "Yards it travels")]


class Returns(Record):
    doubles: Annotated[Grid[int], bands(D100, one_of(Doubles), "When L20 equals R20", _KIND)]
    coverage_win: Annotated[
        Grid[int], bands(R20, number(-20, 30), "Kickoff: added to YDS. Punt: the return", _KIND)
    ]
    long_return: Annotated[Grid[int], bands(D100, number(0, 110), "Yards, plus R10", _KIND)]
    grade: Annotated[Grid[int], entry(number(0, 30), "(P) A letter's range", grades(A_TO_D))]
    base_yards: Annotated[Grid[int], bands(L10, number(0, 40), "(P) In place of YDS", _KIND)]


_TENS = listed(["10", "20", "30", "40", "50"])
_BAND = listed(
    ["chip-shot", "short", "medium", "longer", "long", "very-long", "extreme", "hopeless"]
)
_DISTANCE = Die("distance", 1, LONGEST_KICK)
_POWER = grades(E_TO_A_PLUS, never=NO_GRADE_SUFFICES)
_ACCURACY = grades(E_TO_A_PLUS, never=NO_GRADE_SUFFICES, clutch=CLUTCH_CHECK)


class FieldGoals(Record):
    untried: Annotated[Grid[int], entry(number(0, 20), "(H) Accuracy for a #", _TENS)]
    long_shot: Annotated[Grid[int], entry(number(0, 20), "(H) Accuracy for a blank", _TENS)]
    band: Annotated[Grid[int], bands(_DISTANCE, _BAND, "(P) The row for a distance")]
    power: Annotated[Grid[int], bands(L20, _POWER, "(P) POWER needed", _BAND)]
    accuracy: Annotated[Grid[int], bands(R20, _ACCURACY, "(P) ACCURACY needed", _BAND)]
    icing: Annotated[Grid[int], bands(L20, number(-10, 10), "To an iced kicker's accuracy")]


class Trouble(Code):
    NONE = 0
    SACK = 1
    STRIP_SACK = 2
    INTERCEPTION = 3


class OnsideBall(Code):
    RECEIVERS = 0
    KICKERS = 1
    OUT_OF_BOUNDS = 2


class Lateral(Code):
    GOES_ON = 0
    FUMBLE = 1
    TACKLE = 2


class LastMan(Code):
    CARRIER = 0
    BLOCKER = 1
    DEFENDER = 2


_AREA = listed(["own-half", "midfield", "red-zone"])
_FAKE = listed(["unsuccessful", "successful"])
_EXPECTED = listed(["unexpected", "expected"])
_CATCHERS = one_of(span(Slot, Slot.RB, Slot.RWR))
_BACKS = one_of(span(Post, Post.WLB, Post.SS))
_BASE_YARDS = number(-20, 80)


class Tricks(Record):
    area: Annotated[Grid[int], bands(SPOT, _AREA, "Non-QB pass: the part")]
    pass_fake: Annotated[Grid[int], bands(L20, _FAKE, "Draw 1: the fake", _AREA)]
    pass_trouble: Annotated[Grid[int], bands(R20, one_of(Trouble), "Draw 1", _FAKE)]
    pass_complete: Annotated[Grid[int], bands(L20, YES_NO, "Draw 2", _FAKE)]
    pass_yards: Annotated[Grid[int], bands(R20, _BASE_YARDS, "Draw 2, plus R10", _AREA, _FAKE)]

    run_fake: Annotated[Grid[int], bands(L20, _FAKE, "Fake-kick run: the fake", _EXPECTED)]
    run_fumble: Annotated[Grid[int], bands(D100, YES_NO, "It is fumbled")]
    run_yards: Annotated[Grid[int], bands(R20, _BASE_YARDS, "Its yards, plus R10", _FAKE)]

    onside: Annotated[Grid[int], bands(L20, one_of(OnsideBall), "Who gets it", _EXPECTED)]
    onside_length: Annotated[Grid[int], bands(R20, number(1, 25), "Yards it travels")]
    onside_return: Annotated[Grid[int], bands(D100, number(0, 60), "The receivers' return")]

    reverse: Annotated[
        Grid[int],
        bands(L20, number(-30, 99, fumble=REVERSE_FUMBLED), "Added to the returner's YDS"),
    ]

    flea_flicker_fake: Annotated[Grid[int], bands(L20, number(-10, 10), "Added to P-A")]
    flea_flicker_bonus: Annotated[Grid[int], bands(L20, number(0, 15), "Added to the throw")]

    hail_mary_time: Annotated[Grid[int], bands(L20, YES_NO, "Time to throw")]
    hail_mary_position: Annotated[Grid[int], bands(R20, YES_NO, "The receiver is in position")]
    hail_mary_room: Annotated[Grid[int], bands(L10, YES_NO, "He has room to jump")]
    hail_mary_defended: Annotated[Grid[int], bands(D100, YES_NO, "A defender plays the ball")]
    hail_mary_receiver: Annotated[Grid[int], bands(R10, _CATCHERS, "Who jumps")]
    hail_mary_defender: Annotated[Grid[int], bands(R10, _BACKS, "Who defends")]

    first_lateral: Annotated[Grid[int], bands(L20, one_of(Lateral), "Draw 1")]
    second_lateral: Annotated[Grid[int], bands(R20, one_of(Lateral), "Draw 1")]
    third_lateral: Annotated[Grid[int], bands(D100, one_of(Lateral), "Draw 1")]
    lateral_yards: Annotated[int, entry(number(0, 20), "Gained by each lateral that goes on")]
    last_man: Annotated[Grid[int], bands(R100, one_of(LastMan), "Draw 1: who settles it")]
    last_blocker: Annotated[Grid[int], bands(L10, _CATCHERS, "Draw 2")]
    last_level: Annotated[
        Grid[int], bands(R10, one_of(span(Level, 1, 3)), "Draw 2: the defender's")
    ]
