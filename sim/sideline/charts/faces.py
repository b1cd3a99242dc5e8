"""What is printed on the two faces of a Play Result Card."""

from typing import Annotated

from ratings.model.cards import A_TO_D, MATS
from ratings.records import Grid, Record
from sim.sideline.charts.sections import YES_NO, Words, entry, grades, listed, number, one_of, span
from sim.sideline.terms import (
    Assignment,
    Bat,
    Checkdown,
    Depth,
    Direction,
    Front,
    Hit,
    InAir,
    Level,
    Post,
    Slot,
    SnapEvent,
    StarRole,
)

DECK_SIZE = 100
DELAY = Level.NG  # the NG level has no yardage of its own, so Delay runs take its place
STOPPER_MARK = 11  # a pursuer from this number up is a stopper: the mark plus his color
NEVER_READ = 5  # a dash for READ SAFETY: above every grade
BLITZING_BACKER = 11  # W/B-LB as the man who bats a pass

_DIGIT, _D10, _D20 = number(0, 9), number(1, 10), number(1, 20)
_RUN_LEVELS = listed(["delay", "dl", "lb", "ds"])
_PURSUIT_LEVELS = one_of(span(Level, Level.DL, Level.DS))
_LINE = span(Post, Post.RDE, Post.LDE)
_COLORS = {"red": STOPPER_MARK + 1, "blue": STOPPER_MARK + 2, "yellow": STOPPER_MARK + 3}
_RUSHERS = one_of(_LINE, NT=Post.NT, WLB=Post.RUSH_LB)
_STARS = Words(
    symbols={
        " ".join(str(star + 1) for star in range(5) if mask >> star & 1) or "none": mask
        for mask in range(32)
    }
)


class LeftFace(Record):
    tens: Annotated[int, entry(_DIGIT, "First digit of D100")]
    d20: Annotated[int, entry(_D20, "L20")]
    d10: Annotated[int, entry(_D10, "L10")]
    snap: Annotated[int, entry(one_of(SnapEvent), "What happens at the snap")]
    snap_offense: Annotated[int, entry(one_of(Slot), "Who may start early")]
    snap_defense: Annotated[int, entry(one_of(Post), "Who may be offside, or draw a false start")]

    stopper: Annotated[int, entry(listed(["none", "red", "blue", "yellow"]), "STOPPER")]
    lead_blocker: Annotated[int, entry(number(11, 20, none=0), "LEAD BLOCKER number")]
    push_the_pile: Annotated[int, entry(YES_NO, "PUSH THE PILE")]
    red: Annotated[Grid[int], entry(number(-10, 30), "Run yardage, stopped", _RUN_LEVELS)]
    black: Annotated[Grid[int], entry(number(-10, 30), "Run yardage", _RUN_LEVELS)]
    small_loss: Annotated[int, entry(number(-20, 0), "Upper LOSS")]
    big_loss: Annotated[int, entry(number(-20, 0), "Lower LOSS")]
    power_gain: Annotated[int, entry(number(0, 20), "Upper POWER")]
    power_loss: Annotated[int, entry(number(-20, 0), "Lower POWER")]
    plus: Annotated[int, entry(number(0, 30), "L+")]
    option_read: Annotated[int, entry(one_of([Level.DL, Level.LB]), "READ OPTION")]

    blocker: Annotated[int, entry(one_of(span(Slot, 0, 2) + span(Slot, 5, 9)), "PASS BLOCK")]
    rusher: Annotated[Grid[int], entry(_RUSHERS, "PASS RUSH", one_of(Front))]
    blitzer: Annotated[Grid[int], entry(number(1, 4), "B-1 to B-4, by blitzers", number(2, 4))]
    split_sack: Annotated[int, entry(YES_NO, "SPLIT SACK, or else FULL")]
    downfield: Annotated[int, entry(one_of(span(Depth, 2, 4), none=0), "Depth out of pressure")]
    star_receiver: Annotated[int, entry(YES_NO, "STAR RECEIVER")]
    bat: Annotated[int, entry(one_of(Bat), "BATTED PASS")]
    batter: Annotated[int, entry(one_of(_LINE, BLITZING_LB=BLITZING_BACKER), "Who bats it")]
    read_safety: Annotated[int, entry(grades(A_TO_D, never=NEVER_READ), "READ SAFETY")]
    in_air: Annotated[int, entry(one_of(InAir), "The defender's play on the ball")]
    pursuer: Annotated[Grid[int], entry(one_of(Post, **_COLORS), "By level", _PURSUIT_LEVELS)]
    sprint_out: Annotated[int, entry(number(1, 5), "SPRINT OUT")]


class RightFace(Record):
    units: Annotated[int, entry(_DIGIT, "Second digit of D100")]
    d20: Annotated[int, entry(_D20, "R20")]
    d10: Annotated[int, entry(_D10, "R10")]
    d100: Annotated[int, entry(number(1, 100), "R100")]
    color: Annotated[int, entry(listed(MATS), "TARGET")]
    direction: Annotated[int, entry(one_of(Direction), "Of a pass or scramble")]
    plus: Annotated[int, entry(number(0, 30), "R+")]
    stars: Annotated[int, entry(_STARS, "STAR DEFENDER numbers")]
    star_role: Annotated[int, entry(one_of(StarRole), "P-D or P-R")]
    fumble: Annotated[int, entry(YES_NO, "FUMBLE")]
    flag: Annotated[int, entry(YES_NO, "FLAG")]
    pocket: Annotated[int, entry(YES_NO, "POCKET")]
    checkdown: Annotated[int, entry(one_of(Checkdown), "CDr or CDf")]
    qb_hit: Annotated[int, entry(one_of(Hit), "QB-HIT")]
    qb_hit_number: Annotated[int, entry(_D20, "Tested against QBH")]
    pressure_number: Annotated[int, entry(_D20, "Tested to throw downfield")]
    grounding: Annotated[int, entry(number(1, 20, none=0), "INT GROUNDING number")]
    safety_help: Annotated[int, entry(_D10, "HELP")]
    play_action: Annotated[int, entry(_D10, "PLAY ACTION")]
    hot_read: Annotated[int, entry(_D10, "H-R")]
    assignment: Annotated[int, entry(one_of(Assignment), "BLITZ ASSIGNMENT")]
    assignment_number: Annotated[int, entry(number(1, 32), "Its number")]
    red: Annotated[Grid[int], entry(number(-10, 55), "Short passes, and sacks", one_of(Depth))]
    black: Annotated[Grid[int], entry(number(-10, 70), "Pass yardage", one_of(Depth))]
