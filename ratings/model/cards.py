"""The card schema: every rating, who carries it, and its legal range.

`Card` is the record that rules read. The same annotations give the columns of the card files.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, get_type_hints

import numpy as np

from ratings.model.settings import FIRST_EDITION, Settings
from ratings.records import Record

QB = ("QB",)
BACKS = ("RB", "FB")
RECEIVERS = ("WR", "TE")
LINEMEN = ("T", "G", "C")
RUSHERS = ("DE", "DT")
LINEBACKERS = ("OLB", "ILB")
SECONDARY = ("CB", "S")
KICKER = ("K",)
PUNTER = ("P",)
CATCHERS = BACKS + RECEIVERS
CARRIERS = QB + CATCHERS
DEFENDERS = RUSHERS + LINEBACKERS + SECONDARY
RETURNERS = CATCHERS + SECONDARY
POSITIONS = CARRIERS + LINEMEN + DEFENDERS + KICKER + PUNTER

MATS = {"green": 30, "blue": 25, "yellow": 20, "red": 15, "white": 10}  # percent of the deck
STOPPERS = {"": 0, "red": 1, "blue": 2, "yellow": 3}
GOAL_LINE, RED_ZONE, SHORT_YARDAGE = 10, 20, 1  # yards, as the ratings of roles mean them
NO_INTERCEPTIONS = 21  # a dash on the INT line: a threshold that no 1-20 number reaches
UNTRIED = -1  # a # for a kicker's accuracy


def _grades(worst_to_best: str) -> dict[str, int]:
    return {grade: rank for rank, grade in enumerate(worst_to_best.split(), 1)}


A_TO_D = _grades("D C B A")
A_TO_H = _grades("H G F E D C B A")
E_TO_A_PLUS = _grades("E D C B A A+")
YES_NO = {"": 0, "yes": 1}


@dataclass(frozen=True)
class Rating:
    """One number on a card. Higher is better for its owner unless `better` is -1.

    A rating may lie between whole numbers, unless it is a grade or a mark (`whole`), which card
    files write with `symbols`. `form` ratings are those that form, home field and a team's offsets
    move. `typical` is an average starter's number, and stands in for a blank optional column.
    """

    positions: tuple[str, ...]
    low: int
    high: int
    typical: float
    meaning: str
    better: int = 1
    form: bool = False
    whole: bool = False
    symbols: Mapping[str, int] = field(default_factory=dict)

    @property
    def dtype(self) -> np.dtype:
        return np.dtype("i1")


def skill(positions: tuple[str, ...], typical: float, meaning: str) -> Rating:
    """A success range on the 1-20 number, which form moves."""
    return Rating(positions, 0, 20, typical, meaning, form=True)


def d20(positions: tuple[str, ...], typical: float, meaning: str, better: int = 1) -> Rating:
    return Rating(positions, 0, 20, typical, meaning, better)


def d10(positions: tuple[str, ...], typical: float, meaning: str, better: int = 1) -> Rating:
    return Rating(positions, 0, 10, typical, meaning, better)


def mark(positions: tuple[str, ...], symbols: dict[str, int], typical: str, meaning: str) -> Rating:
    low, high = min(symbols.values()), max(symbols.values())
    return Rating(positions, low, high, symbols[typical], meaning, whole=True, symbols=symbols)


def share(positions: tuple[str, ...], meaning: str) -> Rating:
    """A weight among team-mates who are available, so a team's need not add up to 100."""
    return Rating(positions, 0, 100, 0, meaning, better=0)


def role(positions: tuple[str, ...], typical: float, meaning: str) -> Rating:
    """Where a player's share of the work comes; it does not change the share."""
    return Rating(positions, 0, 100, typical, meaning, better=0)


def _threshold(typical: float, meaning: str) -> Rating:
    return Rating(QB, 10, NO_INTERCEPTIONS, typical, meaning, symbols={"-": NO_INTERCEPTIONS})


def _accuracy(typical: float, band: str) -> Rating:
    meaning = f"(H) Accuracy from {band} yards; # never tried, 0 missed them all"
    return Rating(KICKER, UNTRIED, 20, typical, meaning, symbols={"#": UNTRIED})


def _return_grade(typical: int, meaning: str) -> Rating:
    return Rating(DEFENDERS, 0, 10, typical, meaning, better=-1, whole=True)


def _long_return(typical: float, meaning: str) -> Rating:
    return Rating(RETURNERS, 1, 21, typical, meaning, better=-1, symbols={"-": 21})


class Card(Record):
    """One player's ratings in one game, as whole numbers."""

    # Anyone who carries the ball
    no_gain: Annotated[int, d20(CARRIERS, 2.2, "Top of the NG run level", -1)]
    line_level: Annotated[int, d20(CARRIERS, 8.5, "Top of the DL run level", -1)]
    backer_level: Annotated[int, d20(CARRIERS, 17.3, "Top of the LB run level", -1)]
    breakaway: Annotated[int, d20(CARRIERS, 0.8, "BRK: breaks away for a long gain")]
    long_gain: Annotated[int, mark(CARRIERS, A_TO_H, "D", "BRK letter: A longest, H shortest")]
    run_yac: Annotated[int, skill(CARRIERS, 10, "Run YAC; a QB's or receiver's Run and YAC")]
    fumble: Annotated[int, d10(CARRIERS, 3, "FUM", -1)]
    carry_share: Annotated[int, share(CARRIERS, "Share of called runs")]

    # Quarterbacks
    qb_rating: Annotated[int, skill(QB, 11, "Reads the defense")]
    screen_hi: Annotated[int, d20(QB, 17.5, "Screen pass, open")]
    screen_lo: Annotated[int, d20(QB, 15.5, "Screen pass, covered")]
    quick_hi: Annotated[int, skill(QB, 17.5, "Quick pass, open")]
    quick_lo: Annotated[int, skill(QB, 14.5, "Quick pass, covered")]
    intermediate_hi: Annotated[int, skill(QB, 14.5, "Intermediate pass, open")]
    intermediate_lo: Annotated[int, skill(QB, 10.5, "Intermediate pass, covered")]
    deep_hi: Annotated[int, skill(QB, 10.3, "Deep pass, open")]
    deep_lo: Annotated[int, skill(QB, 6.3, "Deep pass, covered")]
    pressure_hi: Annotated[int, skill(QB, 14, "PRS: pass under pressure")]
    pressure_lo: Annotated[int, skill(QB, 10, "PRS: hurried pass")]
    interception_hi: Annotated[int, _threshold(19.8, "INT, open: a bad pass from this number up")]
    interception_lo: Annotated[int, _threshold(18.3, "INT, covered")]
    pocket: Annotated[int, skill(QB, 16.5, "PKT: evades the rush")]
    scramble: Annotated[int, d20(QB, 4, "SCR: takes off and runs")]
    lead: Annotated[int, d20(QB, 7.5, "LEAD: leads the receiver into a run after the catch")]
    play_action: Annotated[int, d10(QB, 5, "P-A: sells the fake")]
    hot_read: Annotated[int, d10(QB, 4, "H-R: beats a blitz with a quick throw")]
    read_safety: Annotated[int, mark(QB, A_TO_D, "C", "Looks off the deep safety")]
    snap_fumble: Annotated[int, d10(QB, 3, "Lower FUM: snaps and exchanges", -1)]

    # Backs and receivers
    read_hole: Annotated[int, skill(BACKS, 11, "Finds the hole")]
    break_through: Annotated[int, d20(BACKS, 3, "BREAK: goes through the level")]
    pass_yac: Annotated[int, d20(BACKS, 15, "YAC after a catch; what is over 10 is his RAC")]
    quick_route: Annotated[int, skill(CATCHERS, 16, "Gets open and catches, Quick")]
    intermediate_route: Annotated[int, skill(CATCHERS, 12.5, "Gets open and catches, Intermediate")]
    deep_route: Annotated[int, skill(CATCHERS, 8.3, "Gets open and catches, Deep")]
    rac: Annotated[int, d20(RECEIVERS, 7.5, "RAC: chance of a run after the catch")]
    big_catch: Annotated[int, d10(CATCHERS, 3, "CTH")]
    drop: Annotated[int, d10(CATCHERS, 3, "DRP", -1)]
    star_receiver: Annotated[int, mark(RECEIVERS, YES_NO, "", "STAR RECEIVER")]
    work: Annotated[int, mark(CATCHERS, E_TO_A_PLUS, "C", "WORK: a guide to laying the mats")]
    target_share: Annotated[int, share(CATCHERS, "Share of passes")]

    # Blockers
    run_block: Annotated[int, skill(CATCHERS + LINEMEN, 11, "Run Block")]
    pass_block: Annotated[int, skill(CATCHERS + LINEMEN, 13, "Pass Block")]
    screen_block: Annotated[int, skill(LINEMEN, 12, "Screen Block")]
    power: Annotated[int, skill(LINEMEN, 15, "Short-yardage push")]

    # Defenders
    play_run: Annotated[int, skill(DEFENDERS, 9, "Play Run")]
    tackle: Annotated[int, skill(DEFENDERS, 10, "Tackle")]
    hit: Annotated[int, d20(DEFENDERS, 3, "HIT")]
    force_fumble: Annotated[int, d20(DEFENDERS, 2, "FUM: jars the ball loose")]
    pressure: Annotated[int, skill(DEFENDERS, 9, "Pressure")]
    sack: Annotated[int, d20(DEFENDERS, 4.2, "SACK")]
    qb_hit: Annotated[int, d20(DEFENDERS, 5, "QBH")]
    strip: Annotated[int, d20(DEFENDERS, 2.4, "QBF")]
    quick_cover: Annotated[int, skill(DEFENDERS, 10, "Covers Quick routes")]
    intermediate_cover: Annotated[int, skill(DEFENDERS, 10, "Covers Intermediate routes")]
    deep_cover: Annotated[int, skill(DEFENDERS, 10, "Covers Deep and Bomb routes")]
    breakup: Annotated[int, d20(DEFENDERS, 3, "PBU")]
    intercept: Annotated[int, d10(DEFENDERS, 1, "INT")]
    intercept_grade: Annotated[int, mark(DEFENDERS, E_TO_A_PLUS, "B", "(P) Holds on to a pick")]
    safety_help: Annotated[int, d10(DEFENDERS, 2, "HELP as a deep safety")]
    stopper: Annotated[int, mark(DEFENDERS, STOPPERS, "", "STOPPER color; each once a team")]
    star: Annotated[
        int, Rating(DEFENDERS, 0, 5, 0, "STAR number, each once a team; 0 none", 0, whole=True)
    ]
    rush_share: Annotated[int, share(RUSHERS, "Share of the line's nickel and dime snaps")]
    recovery_share: Annotated[int, share(DEFENDERS, "(H) Range on the FUM RECOVERIES card")]
    recovery_td: Annotated[int, mark(DEFENDERS, A_TO_H, "G", "(H) Fumble TD grade; H never")]
    recovery_return: Annotated[int, _return_grade(8, "(H) Fumble return 1#; 1 longest")]
    interception_share: Annotated[int, share(DEFENDERS, "(H) Range on the INTERCEPTIONS card")]
    interception_td: Annotated[int, mark(DEFENDERS, A_TO_H, "G", "(H) Pick TD grade; H never")]
    interception_return_1: Annotated[int, _return_grade(4, "(H) Pick return 1#; 0 not listed")]
    interception_return_2: Annotated[int, _return_grade(7, "(H) Pick return 2#; 0 not listed")]

    # Kickers
    kickoff: Annotated[int, Rating(KICKER, 30, 80, 61, "KICKOFF length in yards")]
    squib: Annotated[int, Rating(KICKER, 20, 70, 40, "SKY/SQ length in yards")]
    length_10: Annotated[int, d20(KICKER, 20, "(H) Length, to 19 yards")]
    length_20: Annotated[int, d20(KICKER, 20, "(H) Length, 20-29")]
    length_30: Annotated[int, d20(KICKER, 20, "(H) Length, 30-39")]
    length_40: Annotated[int, d20(KICKER, 19.5, "(H) Length, 40-49")]
    length_50: Annotated[int, d20(KICKER, 18.5, "(H) Length, 50 and more")]
    accuracy_10: Annotated[int, _accuracy(20, "up to 19")]
    accuracy_20: Annotated[int, _accuracy(19.8, "20-29")]
    accuracy_30: Annotated[int, _accuracy(19, "30-39")]
    accuracy_40: Annotated[int, _accuracy(16.6, "40-49")]
    accuracy_50: Annotated[int, _accuracy(15.6, "50 and more")]
    extra_point: Annotated[int, Rating(KICKER, 2, 40, 35, "(H) XP, on the two 1-20 numbers' sum")]
    clutch: Annotated[int, d10(KICKER, 0.2, "Clutch")]
    power_grade: Annotated[int, mark(KICKER, E_TO_A_PLUS, "B", "(P) POWER")]
    accuracy_grade: Annotated[int, mark(KICKER, E_TO_A_PLUS, "B", "(P) ACCURACY")]
    coverage: Annotated[int, Rating(KICKER + PUNTER, -10, 10, 0, "COVER; negative is good", -1)]

    # Punters
    punt_own: Annotated[int, Rating(PUNTER, 15, 55, 38.5, "Length from his own half")]
    punt_far: Annotated[int, Rating(PUNTER, 15, 55, 28, "Length from beyond the 50")]
    fair_catch: Annotated[int, Rating(PUNTER, 0, 8, 6, "FC")]
    long_punt: Annotated[int, Rating(PUNTER, 12, 21, 19, "LONG, from this number up", -1)]
    punt_limit: Annotated[int, Rating(PUNTER, 40, 99, 70, "LIMIT in yards")]
    pin: Annotated[int, d10(PUNTER, 5, "PIN")]
    directional: Annotated[int, Rating(PUNTER, 15, 55, 33, "DIRECT length")]
    sky: Annotated[int, Rating(PUNTER, 15, 55, 26, "SKY length")]

    # Returners
    kick_return_share: Annotated[int, share(RETURNERS, "Range on the KICK RETURNERS card")]
    kick_return: Annotated[int, Rating(RETURNERS, 0, 30, 10, "(H) RT on kickoffs")]
    kick_return_yards: Annotated[int, Rating(RETURNERS, 0, 40, 16.5, "(H) YDS on kickoffs")]
    kick_return_long: Annotated[int, _long_return(19, "LNG on kickoffs, from this number up")]
    kick_return_td: Annotated[int, mark(RETURNERS, YES_NO, "", "(H) Returned a kickoff to score")]
    kick_return_grade: Annotated[int, mark(RETURNERS, A_TO_D, "C", "(P) Grade on kickoffs")]
    punt_return_share: Annotated[int, share(RETURNERS, "Range on the PUNT RETURNERS card")]
    punt_return: Annotated[int, Rating(RETURNERS, 0, 30, 11, "(H) RT on punts")]
    punt_return_yards: Annotated[int, Rating(RETURNERS, 0, 25, 8.5, "(H) YDS on punts")]
    punt_return_long: Annotated[int, _long_return(17, "LNG on punts, from this number up")]
    punt_return_td: Annotated[int, mark(RETURNERS, YES_NO, "", "(H) Returned a punt to score")]
    punt_return_grade: Annotated[int, mark(RETURNERS, A_TO_D, "C", "(P) Grade on punts")]

    # Everyone. A penalty rating is the size of its range: up from 1, or down from 20 on defense.
    penalty: Annotated[
        int, Rating(POSITIONS, 0, 6, 2, "Penalty range; a receiver's or lineman's on runs", -1)
    ]
    pass_penalty: Annotated[
        int, Rating(RECEIVERS + LINEMEN, 0, 6, 2, "Penalty range on routes or pass blocks", -1)
    ]
    games_missed: Annotated[
        int, Rating(POSITIONS, 0, 20, 0, "(H) Games he really missed", -1, whole=True)
    ]

    # Later ratings go last: a rating's place decides how its fraction is dealt in stored games.
    short_yardage: Annotated[int, role(CARRIERS, 8.5, "Percent of his called runs with 1 to go")]
    goal_line: Annotated[int, role(CARRIERS, 6.5, "Percent inside the 10, with more to go")]
    target_depth: Annotated[int, Rating(CATCHERS, 0, 25, 10.7, "Mean air yards of his targets", 0)]
    red_zone: Annotated[int, role(CATCHERS, 12.7, "Percent of his targets inside the 20")]
    benching: Annotated[
        int, Rating(QB, 0, 100, 8, "(P) Chance in 1,000 of losing the job after a start", -1)
    ]


RATINGS: dict[str, Rating] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Card, include_extras=True).items()
}


def ratings_of(position: str) -> list[str]:
    """The ratings printed on a card of this position."""
    return [name for name, rating in RATINGS.items() if position in rating.positions]


# Where `Rating.typical` is not the number: for cards of the first edition, for Projection cards,
# on which Clutch replaces accuracy instead of adding to it, and for one position.
_FIRST_EDITION = {
    "intermediate_hi": 15, "intermediate_lo": 11, "deep_hi": 12.3, "deep_lo": 8.3,
    "screen_hi": 18, "screen_lo": 16, "quick_hi": 16.8, "quick_lo": 12.8,
    "pressure_hi": 12, "pressure_lo": 8, "quick_route": 14.6,
    "intermediate_route": 13, "deep_route": 10.3, "clutch": 7,
    "kick_return_long": 20, "punt_return_long": 20,
}  # fmt: skip
_PROJECTION = {"clutch": 9.4}
_BY_POSITION: dict[str, dict[str, float]] = {"CB": {"penalty": 4}, "S": {"penalty": 2.5}}
# At the same depth, tight ends catch more short passes than wide receivers, and backs fewer long.
_BY_POSITION |= {"TE": {"quick_route": 17.4, "intermediate_route": 13}, "WR": {"quick_route": 15}}
_BY_POSITION |= {"RB": {"quick_route": 17, "intermediate_route": 9}}
_ROLES: dict[str, dict[str, float]] = {
    "QB": {"short_yardage": 37, "goal_line": 8},
    "RB": {"target_depth": 0.3},
    "FB": {"short_yardage": 60, "goal_line": 8, "target_depth": 3.3},
    "WR": {"short_yardage": 6, "goal_line": 4.5},
    "TE": {"short_yardage": 31, "goal_line": 11, "target_depth": 6.6, "red_zone": 15.4},
}
# Ratings that came after the first release, so that a table of cards may lack them.
ADDED = ["goal_line", "short_yardage", "benching", "target_depth", "red_zone"]


def typical_ratings(settings: Settings, position: str = "") -> dict[str, float]:
    """An average starter's value of every rating, in a league with these settings."""
    typical = {name: rating.typical for name, rating in RATINGS.items()} | _ROLES.get(position, {})
    if settings.edition == FIRST_EDITION:
        typical |= _FIRST_EDITION
    else:
        typical |= _PROJECTION if settings.cards == "projection" else {}
        typical |= _BY_POSITION.get(position, {})
    return {name: float(value) for name, value in typical.items()}


def typical_card(settings: Settings, position: str) -> dict[str, float]:
    """The ratings printed on an average starter's card."""
    typical = typical_ratings(settings, position)
    return {name: typical[name] for name in ratings_of(position)}
