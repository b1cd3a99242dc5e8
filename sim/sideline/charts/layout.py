"""The charts: a record for each file in data/, and a field for each of its sections."""

from typing import Annotated, get_args

from ratings.model.cards import A_TO_H, E_TO_A_PLUS
from ratings.model.team_card import (
    BallSecurity,
    DefensiveCoordinator,
    OffenseType,
    OffensiveCoordinator,
    Takeaways,
)
from ratings.records import Grid, Record
from sim.football.compiler.jit import Code
from sim.sideline.charts.coach_layout import CoachChart
from sim.sideline.charts.faces import DECK_SIZE, LeftFace, RightFace
from sim.sideline.charts.house_layout import DrawnAbsences, Keys, Roles, Rulings, Situations
from sim.sideline.charts.kick_layout import FieldGoals, Kicks, Returns, Tricks
from sim.sideline.charts.sections import (
    D100,
    DOWN,
    L10,
    L20,
    R10,
    R20,
    R100,
    TO_GO,
    YES_NO,
    Die,
    Section,
    bands,
    entry,
    grades,
    listed,
    number,
    one_of,
    span,
)
from sim.sideline.terms import (
    ABSENT,
    Action,
    Call,
    Defense,
    Depth,
    Direction,
    DownRating,
    Foul,
    FoulSection,
    Front,
    Level,
    Mindset,
    Package,
    Post,
    Review,
    Role,
    Side,
    Slot,
    Unit,
)

FAR_FORWARD, FAR_BACK = 99, -99  # +F and -F for a fumble's bounce
NO_ADVANCE = -99
NO_TOUCHDOWN = 9  # above every TD grade

_POST, _FRONT, _SIDE = one_of(Post), one_of(Front), one_of(Side)
_LEVELS = one_of(span(Level, Level.DL, Level.DS))
_TACKLES = "TACKLE TACKLE_SOLID_HIT TACKLE_BIG_HIT TACKLE_HUGE_HIT"


def _actions(meaning: str, names: str) -> Section:
    return bands(D100, one_of([Action[name] for name in names.split()]), meaning)


class PlayKind(Code):
    """For post-play fouls."""

    NORMAL = 0
    SCORE = 1
    TURNOVER = 2
    BIG_HIT = 3


_RUN = (
    "STUFF_RUN PURSUE SUPPORT BLOCK BLOCKING_MATCHUP READ_HOLE LOWER_SHOULDER SPIN STIFF_ARM JUKE"
)
_POCKET = "SACK_PRESSURE SACK_THROW_AWAY SACK_ESCAPE MOVE_OUT STEP_UP SLIDE"
_COVER = (
    "COVERAGE QB_MATCHUP RECEIVER_MATCHUP QB_READ GET_OPEN OPTION_ROUTE CLEARING_ROUTE PICK_PLAY"
)
_SCREEN = "BLOCK BLOCK_RUSH BLOCKING_MATCHUP BLOW_UP BLOW_UP_RUSH"
_KIND = one_of(PlayKind)


class GameCenter(Record):
    run: Annotated[Grid[int], _actions("Running plays", f"{_RUN} {_TACKLES}")]
    short_yardage: Annotated[Grid[int], _actions("Power runs", "BLOCK STUFF_RUN PURSUE READ_HOLE")]
    read_option: Annotated[Grid[int], _actions("The QB keeps", "DEFENDER_REACTS QB_REACTS")]
    triple_option: Annotated[Grid[int], _actions("The QB keeps", "DEFENDER_REACTS QB_REACTS")]
    pass_block: Annotated[Grid[int], _actions("Protection", "BLOCK PASS_RUSH BLOCKING_MATCHUP")]
    pocket: Annotated[Grid[int], _actions("Pocket and pressure", _POCKET)]
    cover: Annotated[Grid[int], _actions("Read defense, cover receiver", _COVER)]
    after_catch: Annotated[Grid[int], _actions("RAC", f"SPIN JUKE QUICK_STEP SUPPORT {_TACKLES}")]
    screen_block: Annotated[Grid[int], _actions("Screen blocking", _SCREEN)]
    pursuit: Annotated[Grid[int], _actions("Screens", f"BREAK_THROUGH YAC_MATCHUP {_TACKLES}")]
    breakaway: Annotated[Grid[int], _actions("Long gains", f"JUKE BLOCK SUPPORT {_TACKLES}")]
    interception_grade: Annotated[Grid[int], bands(D100, grades(E_TO_A_PLUS), "(P) Grade needed")]
    post_play_foul: Annotated[Grid[int], bands(R20, one_of(Foul), "Post-play foul", _KIND)]
    post_play_unit: Annotated[Grid[int], bands(R20, one_of(Unit), "Who commits it", _KIND)]


_ZONE = listed(["open-field", "goal-to-go"])


class Tendencies(Record):
    rating: Annotated[Grid[int], bands(TO_GO, one_of(DownRating), "By zone and down", _ZONE, DOWN)]


_DEFENSES = (listed(get_args(DefensiveCoordinator)), listed(get_args(OffenseType)))


class DefensiveCoordinators(Record):
    call: Annotated[
        Grid[int], bands(D100, one_of(Defense), "The defense", *_DEFENSES, one_of(DownRating))
    ]


class Column(Code):
    """Of an offensive coordinator's sheet. Only goal to go has one for RUN downs."""

    FULL = 0
    PASS = 1
    GOAL_RUN = 2
    GOAL_FULL = 3
    GOAL_PASS = 4


_SHEET = (listed(get_args(OffensiveCoordinator)), one_of(Mindset), one_of(Column))
_PLAYS = one_of(span(Call, Call.DIVE, Call.SLIP_SCREEN))
_SIX_PACKAGES = one_of(span(Package, Package.BASE, Package.FIVE_WIDE))


class OffensiveCoordinators(Record):
    package: Annotated[Grid[int], bands(L20, _SIX_PACKAGES, "The package", *_SHEET)]
    play_action: Annotated[Grid[int], bands(R20, YES_NO, "Whether a pass has a fake", *_SHEET)]
    play: Annotated[Grid[int], bands(D100, _PLAYS, "The play", *_SHEET)]


_LANE = (one_of(span(Call, Call.DIVE, Call.SWEEP)), _SIDE)
_BLOCKERS = one_of(span(Slot, Slot.RB, Slot.RT))


class Lanes(Record):
    blocker: Annotated[Grid[int], entry(_BLOCKERS, "Blocks in the lane", *_LANE)]
    defender: Annotated[Grid[int], entry(_POST, "Defends it, by level", *_LANE, _FRONT, _LEVELS)]
    option_read: Annotated[
        Grid[int], entry(_POST, "Read on an option", _SIDE, _FRONT, one_of([Level.DL, Level.LB]))
    ]


_MAIN = one_of(span(Package, Package.BASE, Package.FOUR_WIDE))
_ELIGIBLE = one_of(span(Slot, Slot.RB, Slot.RWR))
_BLITZES = one_of(span(Defense, Defense.BLITZ_1, Defense.BLITZ_4))
_COVER_MAN = one_of(Post, nobody=ABSENT)
_ROUTES = one_of(span(Depth, Depth.QUICK, Depth.BOMB))


class Packages(Record):
    cover_man: Annotated[
        Grid[int],
        entry(_COVER_MAN, "Over each receiver", _MAIN, _FRONT, one_of(Defense), _ELIGIBLE),
    ]
    zone: Annotated[Grid[int], entry(_POST, "Short zones", _MAIN, _FRONT, _SIDE, one_of(Direction))]
    blitzer: Annotated[Grid[int], entry(_POST, "B-1 to B-4", _MAIN, _FRONT, number(1, 4))]
    throw_bonus: Annotated[Grid[int], entry(number(0, 10), "A blitz held off", _MAIN, _BLITZES)]
    route_adjustment: Annotated[Grid[int], entry(number(-10, 10), "To Pass Block", _ROUTES)]


_BREAK = grades(A_TO_H)


class LongGains(Record):
    first_break: Annotated[Grid[int], bands(L20, _BREAK, "Draw 1: the level reached")]
    bump: Annotated[Grid[int], bands(R20, number(0, 7), "Draw 1: levels for an offensive win")]
    blocker: Annotated[Grid[int], bands(R10, _BLOCKERS, "Draw 1: the downfield blocker")]
    defense_level: Annotated[Grid[int], bands(R10, _LEVELS, "Draw 1: where the defender is from")]
    defender: Annotated[Grid[int], bands(R100, _POST, "Draw 1: who he is", _LEVELS)]
    second_break: Annotated[Grid[int], bands(R20, number(0, 7), "Draw 2: further levels")]
    grade_needed: Annotated[Grid[int], bands(L10, _BREAK, "Draw 2: BRK letter for those")]
    yards: Annotated[Grid[int], entry(number(0, 99), "Of each level, before R10", _BREAK)]


_TURNOVER = listed(["fumble", "interception"])
_TD_GRADE = grades({g: v for g, v in A_TO_H.items() if g != "H"}, never=NO_TOUCHDOWN)
_BOUNCE = number(-20, 20, far_forward=FAR_FORWARD, far_back=FAR_BACK)
_RETURN = number(0, 99)


class Turnovers(Record):
    bounce: Annotated[Grid[int], bands(R20, _BOUNCE, "Where a fumble goes; forward is positive")]
    far_bounce: Annotated[Grid[int], bands(R20, number(0, 40), "Extra draw: yards of a far one")]
    advance: Annotated[
        Grid[int], bands(L20, number(-10, 20, none=NO_ADVANCE), "The offense runs on, plus R10")
    ]
    offense_recoverer: Annotated[Grid[int], bands(R100, one_of(Slot), "Who falls on it")]
    touchdown_grade: Annotated[Grid[int], bands(D100, _TD_GRADE, "(H) TD grade needed", _TURNOVER)]
    second_column: Annotated[Grid[int], bands(L20, YES_NO, "(H) A pick is returned by 2#")]
    return_yards: Annotated[Grid[int], bands(R20, _RETURN, "(H) By return grade", number(1, 10))]
    security: Annotated[
        Grid[int], entry(number(1, 20), "(P) Keeps a fumble", listed(get_args(BallSecurity)))
    ]
    takeaways: Annotated[
        Grid[int], bands(L10, number(-10, 10), "(P) Added to that", listed(get_args(Takeaways)))
    ]
    defender: Annotated[Grid[int], bands(R100, _POST, "(P) Who takes the ball", _TURNOVER)]
    projection_return: Annotated[Grid[int], bands(D100, _RETURN, "(P) Return yards", _TURNOVER)]


class Enforcement(Code):
    PREVIOUS_SPOT = 0
    END_OF_PLAY = 1
    SPOT_OF_PASS = 2
    LOSS_OF_DOWN = 3


_FOULS = one_of(span(Foul, 1, len(Foul)))
_UNIT_SECTIONS = one_of(
    [s for s in span(FoulSection, FoulSection.KICKING, 99) if s != FoulSection.MAX_RUSH]
)


UNNAMED, SPECIAL_TEAMS = 0, 2
# A Post or a Role, plus one.
_MEMBERS = grades({job.name: job + 1 for job in (*Post, *Role)}, nobody=UNNAMED)
_UNITS = one_of(Unit, special_teams=SPECIAL_TEAMS)


class Penalties(Record):
    foul: Annotated[Grid[int], bands(L20, one_of(Foul), "The foul", one_of(FoulSection))]
    yards: Annotated[Grid[int], entry(number(0, 25), "Its yardage", _FOULS)]
    offense_extra: Annotated[Grid[int], entry(number(0, 25), "More, against the offense", _FOULS)]
    first_down: Annotated[Grid[int], entry(YES_NO, "Automatic, against the defense", _FOULS)]
    enforcement: Annotated[Grid[int], entry(one_of(Enforcement), "Where it is enforced", _FOULS)]
    unit_range: Annotated[Grid[int], entry(number(0, 20), "A unit's penalty range", _UNIT_SECTIONS)]
    unit_member: Annotated[Grid[int], bands(R100, _MEMBERS, "Who fouls for a unit", _UNITS)]
    pocket_depth: Annotated[int, entry(number(0, 10), "Yards behind the line of a foul there")]


class Status(Code):
    PROBABLE = 0
    QUESTIONABLE = 1
    DOUBTFUL = 2


_WEEKS = number(0, 30)
_MISSED = listed(["none", "few", "several", "many"])
_SEVERITY = listed(["a", "b", "c"])
_KICKING_MEN = listed(["kicker", "returner", "reserve-back", "reserve-linebacker"])


class Injuries(Record):
    unit: Annotated[Grid[int], bands(L20, one_of(Unit), "Whose player is hurt")]
    offense: Annotated[Grid[int], bands(R100, one_of(Slot), "Who, from scrimmage")]
    defense: Annotated[Grid[int], bands(R100, _POST, "Who, from scrimmage")]
    kicking: Annotated[Grid[int], bands(R100, _KICKING_MEN, "Who, on a kick")]
    column: Annotated[Grid[int], bands(Die("games missed", 0, 20), _MISSED, "(H) The column")]
    weeks: Annotated[Grid[int], bands(D100, _WEEKS, "(H) Weeks hurt", _MISSED)]
    severity: Annotated[Grid[int], bands(L20, _SEVERITY, "(P) The column")]
    projection_weeks: Annotated[Grid[int], bands(D100, _WEEKS, "(P) Weeks out", _SEVERITY)]
    status: Annotated[Grid[int], bands(L20, one_of(Status), "On coming back")]
    sits_out: Annotated[Grid[int], bands(R20, YES_NO, "He misses one more week", one_of(Status))]
    snaps_a_team: Annotated[int, entry(number(0, 120), "Snaps a week that risk a drawn absence")]


class Ruling(Code):
    CONFIRMED = 0
    STANDS = 1
    OVERTURNED = 2


class ReplayBooth(Record):
    ruling: Annotated[Grid[int], bands(L20, one_of(Ruling), "The booth's ruling", one_of(Review))]


class ChartBook(Record):
    """Everything in data/: each field is the file of its name."""

    deck_left: Annotated[Grid[LeftFace], DECK_SIZE]
    deck_right: Annotated[Grid[RightFace], DECK_SIZE]
    game_center: GameCenter
    tendencies: Tendencies
    lanes: Lanes
    packages: Packages
    coach: CoachChart
    offensive_coordinators: OffensiveCoordinators
    defensive_coordinators: DefensiveCoordinators
    long_gains: LongGains
    turnovers: Turnovers
    kicks: Kicks
    returns: Returns
    field_goals: FieldGoals
    penalties: Penalties
    injuries: Injuries
    tricks: Tricks
    replay: ReplayBooth
    situations: Situations
    keys: Keys
    roles: Roles
    absences: DrawnAbsences
    rulings: Rulings
