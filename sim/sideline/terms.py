"""The rulebook's vocabulary. Chart files spell these names in lower case, with hyphens."""

from sim.football.compiler.jit import Code

ABSENT = -1  # no such man on the field


class Unit(Code):
    OFFENSE = 0  # also the kicking team
    DEFENSE = 1  # also the receiving team


class Position(Code):
    """In the order of `ratings.model.cards.POSITIONS`."""

    QB = 0
    RB = 1
    FB = 2
    WR = 3
    TE = 4
    T = 5
    G = 6
    C = 7
    DE = 8
    DT = 9
    OLB = 10
    ILB = 11
    CB = 12
    S = 13
    K = 14
    P = 15


class Slot(Code):
    """The offense's eleven, named as in Base. A substitute inherits the slot's matchups."""

    RB = 0
    FB = 1  # the left tight end in Ace, the third receiver in 3-Wide
    TE = 2  # the fourth receiver in 4-Wide
    LWR = 3
    RWR = 4
    LT = 5
    LG = 6
    C = 7
    RG = 8
    RT = 9
    QB = 10


class Post(Code):
    """The defense's eleven, named as in a four-man front."""

    RDE = 0
    RDT = 1
    LDT = 2
    LDE = 3
    WLB = 4
    MLB = 5
    SLB = 6
    RCB = 7
    LCB = 8
    FS = 9
    SS = 10
    # The same posts in a three-man front, whose weak-side linebacker is the fourth rusher.
    RUSH_LB = RDT
    NT = LDT
    RILB = WLB
    LILB = MLB
    # And in the sub packages.
    NICKEL = WLB
    DIME = SLB


class Role(Code):
    """The jobs on a team. The first eleven are the Posts; those from RB2 on go to reserves."""

    QB = 11
    RB = 12
    TE = 13
    LWR = 14
    RWR = 15
    LT = 16
    RT = 17
    LG = 18
    RG = 19
    C = 20
    K = 21
    P = 22
    RB2 = 23
    WR3 = 24
    TE2 = 25
    CB3 = 26
    CB4 = 27
    WR4 = 28
    FB = 29
    WR5 = 30
    EXTRA_LINEMAN = 31
    DB7 = 32
    DB8 = 33


class Front(Code):
    FOUR_MAN = 0
    THREE_MAN = 1


class Package(Code):
    BASE = 0
    ACE = 1
    THREE_WIDE = 2
    FOUR_WIDE = 3
    FULL_HOUSE = 4
    FIVE_WIDE = 5
    THREE_WIDE_TWO_BACKS = 6
    THREE_WIDE_TWO_ENDS = 7
    FOUR_WIDE_ONE_END = 8
    JUMBO = 9
    FULL_HOUSE_JUMBO = 10


class Personnel(Code):
    """The defense's package."""

    BASE = 0
    NICKEL = 1
    DIME = 2
    SEVEN_BACKS = 3
    EIGHT_BACKS = 4


class Call(Code):
    DIVE = 0
    SLAM = 1
    OFF_TACKLE = 2
    EDGE = 3
    SWEEP = 4
    DELAY = 5
    POWER_DIVE = 6
    POWER_SLAM = 7
    POWER_OFF_TACKLE = 8
    READ_OPTION = 9
    TRIPLE_OPTION = 10
    QUICK = 11
    INTERMEDIATE = 12
    DEEP = 13
    BOMB = 14
    MIDDLE_SCREEN = 15
    SWING = 16
    BUBBLE_SCREEN = 17
    SLIP_SCREEN = 18
    FLEA_FLICKER = 19
    NON_QB_PASS = 20
    HAIL_MARY = 21
    LATERALS = 22
    KNEEL = 23
    SPIKE = 24
    PUNT = 25
    DIRECTIONAL_PUNT = 26
    SKY_PUNT = 27
    FAKE_PUNT_RUN = 28
    FAKE_PUNT_PASS = 29
    PLACE_KICK = 30  # a field goal or an extra point
    FAKE_KICK_RUN = 31
    FAKE_KICK_PASS = 32
    KICKOFF = 33
    SQUIB = 34
    ONSIDE = 35


class Defense(Code):
    MAN = 0
    ZONE = 1
    BOX = 2
    SPY = 3
    BLITZ_1 = 4
    BLITZ_2 = 5
    BLITZ_3 = 6
    BLITZ_4 = 7


class Key(Code):
    """House rule: the kinds of call that an opponent keeps count of; offense's, then defense's."""

    RUN = 0
    OPTION = 1
    SCREEN = 2
    QUICK = 3
    DOWNFIELD = 4
    TRICK = 5
    MAN = 6
    ZONE = 7
    BOX = 8
    SPY = 9
    BLITZ = 10


class KickDefense(Code):
    RETURN = 0
    MAX_RUSH = 1
    EXPECT_TRICK = 2  # a fake, or an onside kick
    REVERSE = 3
    LATERALS = 4


class Side(Code):
    """As the offense sees it."""

    LEFT = 0
    RIGHT = 1


class Direction(Code):
    INSIDE = 0
    SEAM = 1
    OUTSIDE = 2


class Depth(Code):
    SCREEN = 0
    QUICK = 1
    INTERMEDIATE = 2
    DEEP = 3
    BOMB = 4


class Level(Code):
    NG = 0
    DL = 1
    LB = 2
    DS = 3


class DownRating(Code):
    RUN = 0
    FULL = 1
    PASS = 2


class Mindset(Code):
    CONSERVATIVE = 0
    NORMAL = 1
    AGGRESSIVE = 2


class Action(Code):
    """Individual player actions: the defense's, then matchups, then the offense's."""

    TACKLE = 0
    TACKLE_SOLID_HIT = 1
    TACKLE_BIG_HIT = 2
    TACKLE_HUGE_HIT = 3
    STUFF_RUN = 4
    PURSUE = 5
    SUPPORT = 6
    DEFENDER_REACTS = 7
    PASS_RUSH = 8
    SACK_PRESSURE = 9
    SACK_THROW_AWAY = 10
    SACK_ESCAPE = 11
    COVERAGE = 12
    BLOW_UP = 13
    BLOW_UP_RUSH = 14

    BLOCKING_MATCHUP = 15
    QB_MATCHUP = 16
    RECEIVER_MATCHUP = 17
    YAC_MATCHUP = 18

    BLOCK = 19
    BLOCK_RUSH = 20
    READ_HOLE = 21
    QB_REACTS = 22
    MOVE_OUT = 23
    STEP_UP = 24
    SLIDE = 25
    QB_READ = 26
    GET_OPEN = 27
    OPTION_ROUTE = 28
    CLEARING_ROUTE = 29
    PICK_PLAY = 30
    LOWER_SHOULDER = 31
    SPIN = 32
    STIFF_ARM = 33
    JUKE = 34
    QUICK_STEP = 35
    BREAK_THROUGH = 36


class Draw(Code):
    """What a card is drawn for; a trace shows it."""

    COORDINATOR = 0
    CALL = 1
    SNAP = 2
    FORMATION = 3
    SPY = 4
    OPTION = 5
    PUSH_THE_PILE = 6
    RUN = 7
    POWER_RUN = 8
    AFTER_CATCH = 9
    COVERAGE = 10
    PASS_LENGTH = 11
    INTERCEPTOR = 12
    POCKET = 13
    THROW_AWAY = 14
    SACK = 15
    SCRAMBLE = 16
    PROTECTION = 17
    SCREEN_BLOCK = 18
    PURSUIT = 19
    SPRINT_OUT = 20
    BATTED_PASS = 21
    BALL_IN_AIR = 22
    TIPPED_BALL = 23
    THROW = 24
    TRICK_PASS = 25
    FLEA_FLICKER = 26
    JUMP_BALL = 27
    HAIL_MARY = 28
    LAST_MAN = 29
    LATERALS = 30
    OPEN_FIELD = 31
    LONG_GAIN = 32
    REPLAY = 33
    BALL_HAWK = 34
    RETURN = 35
    BOUNCE = 36
    FUMBLE = 37
    FAKE_RUN = 38
    BAD_SNAP = 39
    KICK = 40
    KICKOFF = 41
    CLUTCH = 42
    ICING = 43
    BLOCKED_PUNT = 44
    PUNT = 45
    PUNTS_FALL = 46
    REVERSE = 47
    INJURY = 48
    PENALTY_CHART = 49


class SnapEvent(Code):
    SNAP = 0
    FALSE_START = 1
    ILLEGAL_SNAP = 2
    OFFSIDES = 3
    HARD_COUNT = 4
    END_DRAWS_FALSE_START = 5
    FORMATION = 6
    FUMBLE_SNAP = 7
    FUMBLE_EXCHANGE = 8
    INJURY = 9
    BURNED_TIME_OUT = 10
    POST_PLAY = 11


class InAir(Code):
    NONE = 0
    DEF = 1
    PBU = 2
    TIP_I = 3
    TIP_C = 4
    IN_DRP = 5
    HIT = 6
    B_HIT = 7
    H_HIT = 8


class Bat(Code):
    KNOCKED_OUT = 0
    BATTED_DOWN = 1
    TIPPED = 2
    TIPPED_CATCHABLE = 3


class Hit(Code):
    NONE = 0
    HIT = 1
    B_HIT = 2
    H_HIT = 3


class Assignment(Code):
    LINEMAN = 0
    BLITZER = 1
    PICKUP = 2


class Checkdown(Code):
    NONE = 0
    CDR = 1
    CDF = 2


class StarRole(Code):
    NONE = 0
    P_D = 1
    P_R = 2


class Foul(Code):
    NONE = 0
    FALSE_START = 1
    ILLEGAL_SNAP = 2
    OFFSIDE = 3
    DELAY_OF_GAME = 4
    ILLEGAL_FORMATION = 5
    ILLEGAL_SHIFT = 6
    TOO_MANY_MEN = 7
    OFFENSIVE_HOLDING = 8
    DEFENSIVE_HOLDING = 9
    ILLEGAL_USE_OF_HANDS = 10
    ILLEGAL_BLOCK_IN_THE_BACK = 11
    CHOP_BLOCK = 12
    INELIGIBLE_DOWNFIELD = 13
    OFFENSIVE_PASS_INTERFERENCE = 14
    DEFENSIVE_PASS_INTERFERENCE = 15
    ILLEGAL_CONTACT = 16
    INTENTIONAL_GROUNDING = 17
    FACE_MASK = 18
    HORSE_COLLAR = 19
    UNNECESSARY_ROUGHNESS = 20
    ROUGHING_THE_PASSER = 21
    RUNNING_INTO_THE_KICKER = 22
    ROUGHING_THE_KICKER = 23
    UNSPORTSMANLIKE_CONDUCT = 24
    TAUNTING = 25


class FoulSection(Code):
    """The sections of the penalty chart, each for one side."""

    RUN_OFFENSE = 0
    RUN_DEFENSE = 1
    RUN_BLOCK_OFFENSE = 2
    RUN_BLOCK_DEFENSE = 3
    YAC_OFFENSE = 4
    TACKLE_DEFENSE = 5
    HITS = 6
    PASS_OFFENSE = 7
    PASS_BLOCK_OFFENSE = 8
    PASS_RUSH_DEFENSE = 9
    ROUTE_OFFENSE = 10
    COVERAGE_DEFENSE = 11
    POCKET_OFFENSE = 12
    PRESSURE_DEFENSE = 13
    SCREEN_OFFENSE = 14
    SCREEN_DEFENSE = 15
    FORMATION = 16
    KICKING = 17
    KICK_RUSH = 18
    MAX_RUSH = 19
    RETURN = 20
    RETURN_COVERAGE = 21
    TRICK_OFFENSE = 22
    TRICK_DEFENSE = 23


class Review(Code):
    """What the replay booth looks at."""

    BIG_CATCH = 0
    DROP = 1
    FUMBLE = 2
    FORWARD_SACK_FUMBLE = 3
    EXTRA_YARDS = 4
    LONG_RETURN = 5
