"""The layout of coach.csv, which holds every number the automatic coach decides by."""

from typing import Annotated

from ratings.model.cards import E_TO_A_PLUS
from ratings.records import Grid, Record
from sim.football.compiler.jit import Code
from sim.sideline.charts.house_layout import MARKER
from sim.sideline.charts.sections import (
    DOWN,
    SPOT,
    TO_GO,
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
from sim.sideline.terms import Call, Defense, Key, KickDefense

MOST_POINTS = 32  # larger leads count as this
MOST_SCORES = 4


class Stage(Code):
    FIRST_HALF = 0
    BEFORE_HALF_TIME = 1
    THIRD_QUARTER = 2
    FOURTH_QUARTER = 3
    LATE = 4
    CLOSING = 5
    LAST_MINUTES = 6


class Stance(Code):
    KILL_CLOCK = 0
    PROTECT = 1
    NORMAL = 2
    CHASE = 3
    HURRY = 4


class Choice(Code):
    """The kinds of play that the coach weighs against each other."""

    RUN = 0
    SCREEN = 1
    QUICK = 2
    INTERMEDIATE = 3
    DEEP = 4
    BOMB = 5


class Wrinkle(Code):
    """What the offense's coach adds to his coordinator's call, if it suits the play."""

    NONE = 0
    FLEA_FLICKER = 1
    NON_QB_PASS = 2
    WILDCAT = 3
    SPRINT_OUT = 4
    DOUBLE_RUSHER = 5
    EXTRA_PACKAGE = 6
    SECOND_EXTRA_PACKAGE = 7


class DefenseWrinkle(Code):
    NONE = 0
    DOUBLE_ONE = 1
    DOUBLE_TWO = 2
    SEVEN_BACKS = 3
    EIGHT_BACKS = 4


ROLL = Die("the coach's roll", 1, 1000)
_TICKS = Die("10-second ticks left", 0, 90)
_POINTS = Die("points", 0, MOST_POINTS)
_STAGE, _STANCE = one_of(Stage), one_of(Stance)
_MARGIN = listed(["ahead", "behind"])
_CHANCE = number(0, 1000)
_PERCENT = number(-99, 999)
_CHOICE = one_of(Choice)
_OFFENSE_KEYS = one_of(span(Key, Key.RUN, Key.TRICK))
_DEFENSE_KEYS = one_of(span(Key, Key.MAN, Key.BLITZ))
_SECONDS = number(0, 900)
_SCORES = number(1, MOST_SCORES)
_PUNTS = one_of(span(Call, Call.PUNT, Call.FAKE_PUNT_PASS))
_PLACE_KICKS = one_of(span(Call, Call.PLACE_KICK, Call.FAKE_KICK_PASS))
_KICKOFFS = one_of(span(Call, Call.KICKOFF, Call.ONSIDE))
_KICK_DEFENSES = one_of(span(KickDefense, KickDefense.RETURN, KickDefense.REVERSE))
_KICKS = listed(["kickoff", "punt", "place-kick"])
_FORMAT = listed(["classic", "landing-zone"])


class CoachChart(Record):
    """Chances are in thousandths."""

    stage: Annotated[Grid[int], bands(_TICKS, _STAGE, "By quarter", number(1, 4))]
    stance: Annotated[Grid[int], bands(_POINTS, _STANCE, "Level counts as ahead", _STAGE, _MARGIN)]
    quick_pace: Annotated[Grid[int], entry(_CHANCE, "Of playing at a quick pace", _STANCE)]
    pace_range: Annotated[int, entry(_CHANCE, "What a team's pace of 1 adds to that")]
    plays_by_down: Annotated[
        Grid[int], bands(TO_GO, _PERCENT, "Percent added to a play's odds", _CHOICE, DOWN)
    ]
    plays_by_spot: Annotated[
        Grid[int], bands(SPOT, _PERCENT, "Percent added to a play's odds", _CHOICE)
    ]
    runs_by_score: Annotated[
        Grid[int], bands(_POINTS, _PERCENT, "Percent added to a run's odds", _STAGE, _MARGIN)
    ]
    marker_rise: Annotated[Grid[int], entry(number(0, 40), "When it is called", one_of(Key))]
    marker_fall: Annotated[Grid[int], entry(number(0, 40), "When another is", one_of(Key))]
    answers: Annotated[Grid[int], bands(MARKER, _CHANCE, "Of answering the highest marker")]
    defense_answer: Annotated[Grid[int], entry(one_of(Defense), "The answer to", _OFFENSE_KEYS)]
    offense_answer: Annotated[
        Grid[int], entry(_PERCENT, "Percent added to a play's odds", _DEFENSE_KEYS, _CHOICE)
    ]
    keeps_on_ground: Annotated[Grid[int], entry(_CHANCE, "Of running when sent a pass", _STANCE)]
    goes_to_air: Annotated[Grid[int], entry(_CHANCE, "Of passing when sent a run", _STANCE)]
    runs_before_half: Annotated[int, entry(YES_NO, "In a hurry, while he has a time-out")]
    sideline_route: Annotated[int, entry(_CHANCE, "Of throwing outside, in a hurry")]
    to_the_sticks: Annotated[Grid[int], entry(_CHANCE, "Of lengthening a short call", DOWN)]
    long_yardage: Annotated[int, entry(number(1, 99), "Yards to go that a Quick pass seldom gains")]
    power_run: Annotated[Grid[int], bands(TO_GO, _CHANCE, "Of going to power")]
    sneak: Annotated[int, entry(_CHANCE, "That the quarterback carries a Power Dive")]
    throws_to_backs: Annotated[int, entry(number(0, 5000), "Quick passes, per share of targets")]
    wrinkle: Annotated[Grid[int], bands(ROLL, one_of(Wrinkle), "On offense")]
    defense_wrinkle: Annotated[Grid[int], bands(ROLL, one_of(DefenseWrinkle), "On defense")]

    go_for_it: Annotated[
        Grid[int], bands(SPOT, number(0, 990), "Tenths of a yard to go that he tries", _STANCE)
    ]
    nerve_by_score: Annotated[
        Grid[int], bands(_POINTS, _PERCENT, "Percent added to that distance", _STAGE, _MARGIN)
    ]
    nerve_by_distance: Annotated[
        Grid[int], bands(TO_GO, _PERCENT, "Percent added to that distance")
    ]
    mood: Annotated[Grid[int], bands(ROLL, _PERCENT, "Percent added to that distance")]
    fourth_down_whim: Annotated[int, entry(number(0, 100), "Tenths by which that varies")]
    last_chance: Annotated[Grid[int], entry(_SECONDS, "Never punts after, scores behind", _SCORES)]
    least_kick_chance: Annotated[int, entry(_CHANCE, "(H) That he will send a kicker out on")]
    kick_range: Annotated[Grid[int], entry(number(20, 75), "(P) By POWER", grades(E_TO_A_PLUS))]
    desperate_range: Annotated[int, entry(number(0, 20), "Yards added when time is up")]
    safe_range: Annotated[int, entry(number(0, 30), "Yards inside range to sit on the ball")]
    hail_mary_from: Annotated[int, entry(number(1, 55), "Yards to goal, at least")]
    two_points: Annotated[
        Grid[int], bands(_POINTS, YES_NO, "In the fourth quarter, after the six", _MARGIN)
    ]
    two_point_whim: Annotated[int, entry(_CHANCE, "Of going for two regardless")]

    punt: Annotated[Grid[int], bands(ROLL, _PUNTS, "The kind", listed(["own-half", "far-half"]))]
    place_kick: Annotated[Grid[int], bands(ROLL, _PLACE_KICKS, "The kind")]
    fake_within: Annotated[int, entry(number(0, 99), "Yards to go for a fake, at most")]
    kickoff: Annotated[Grid[int], bands(ROLL, _KICKOFFS, "The kind", _FORMAT)]
    onside_after: Annotated[Grid[int], entry(_SECONDS, "Seconds left, scores behind", _SCORES)]
    kick_defense: Annotated[Grid[int], bands(ROLL, _KICK_DEFENSES, "The receivers' call", _KICKS)]
    brings_out: Annotated[
        Grid[int], entry(number(-1, 9), "From this deep in the end zone", _FORMAT)
    ]
    lets_bounce: Annotated[int, entry(number(0, 9), "A punt that lands this near his goal")]
    ices: Annotated[int, entry(_CHANCE, "Of icing a kicker")]

    offense_timeout: Annotated[
        Grid[int], entry(_SECONDS, "Seconds left, by time-outs", number(1, 3))
    ]
    defense_timeout: Annotated[
        Grid[int], entry(_SECONDS, "Seconds left, by time-outs", number(1, 3))
    ]
    spike: Annotated[int, entry(_SECONDS, "Seconds left, with no time-outs")]
    sits_out_half: Annotated[Grid[int], bands(SPOT, _SECONDS, "Seconds left, too few to try")]
    ample_time: Annotated[Grid[int], bands(SPOT, _SECONDS, "Seconds left, enough not to hurry")]
    challenge_yards: Annotated[int, entry(number(0, 99), "At stake, for a challenge")]
    defers: Annotated[int, entry(_CHANCE, "Of kicking off after winning the toss")]

    # Judging a penalty
    ball_worth: Annotated[Grid[int], bands(SPOT, number(-300, 700), "Hundredths of a point")]
    down_cost: Annotated[Grid[int], entry(number(0, 700), "Hundredths of a point", DOWN)]
    yard_cost: Annotated[int, entry(number(0, 100), "Hundredths of a point, a yard to go")]
