"""Who is on the field: depth chart, packages, mats and marked defenders (PKG, CARD-02)."""

from ratings.compiled.roster import REPLACEMENT
from ratings.model.cards import MATS, RATINGS
from ratings.records import Grid, copy_record, field_at
from sim.football.compiler.jit import Code, procedure, rule, table
from sim.football.fixture import note_appearance
from sim.football.play import NOBODY
from sim.football.streams import PART, part_of
from sim.sideline.table.state import (
    MAT_COUNT,
    POSITION_COUNT,
    Game,
    Lineup,
    Ranges,
    Team,
    defense,
    is_rusher,
    offense,
    star_bit,
)
from sim.sideline.table.usage import by_ranges, lay_ranges
from sim.sideline.terms import ABSENT, Front, Package, Personnel, Position, Post, Role, Slot


def _positions(names: str) -> list[int]:
    return [Position[name] for name in names.split()]


def _roles(names: str) -> list[int]:
    return [Role[name] for name in names.split()]


ROLE_COUNT = Role.DB8 + 1
_OTHERS = "QB RB TE WR WR T T G G C K P RB WR TE CB CB WR FB WR T S CB"
ROLE_POSITION = table(
    [
        _positions(f"DE DT DT DE OLB ILB OLB CB CB S S {_OTHERS}"),
        _positions(f"DE OLB DT DE ILB ILB OLB CB CB S S {_OTHERS}"),
    ]
)
# The best linebackers go to the posts that stay on the field in Nickel and Dime.
_FIRST_POSTS = [Post.RDE, Post.RDT, Post.LDT, Post.LDE, Post.MLB, Post.SLB, Post.WLB]
FILLING_ORDER = table([*_FIRST_POSTS, *range(Post.RCB, ROLE_COUNT)])
_STAND_INS = (
    "QB QB QB|RB FB WR|FB TE RB|WR TE RB|TE FB WR|T G C|G C T|C G T|"
    "DE DT OLB|DT DE OLB|OLB ILB DE|ILB OLB S|CB S S|S CB CB|K P P|P K K"
)
_CHOICES = 3
STAND_INS = table([_positions(chain) for chain in _STAND_INS.split("|")])

_PACKAGES = {  # the RB, FB, TE, LWR and RWR slots
    Package.BASE: "RB FB TE LWR RWR",
    Package.ACE: "RB TE2 TE LWR RWR",
    Package.THREE_WIDE: "RB WR3 TE LWR RWR",
    Package.FOUR_WIDE: "RB WR3 WR4 LWR RWR",
    Package.FULL_HOUSE: "RB FB TE LWR RB2",
    Package.FIVE_WIDE: "WR5 WR3 WR4 LWR RWR",
    Package.THREE_WIDE_TWO_BACKS: "RB WR3 RB2 LWR RWR",
    Package.THREE_WIDE_TWO_ENDS: "TE2 WR3 TE LWR RWR",
    Package.FOUR_WIDE_ONE_END: "TE WR3 WR4 LWR RWR",
    Package.JUMBO: "RB EXTRA_LINEMAN TE LWR RWR",
    Package.FULL_HOUSE_JUMBO: "RB FB TE LWR EXTRA_LINEMAN",
}
PACKAGE_COUNT = len(Package)
PACKAGE_ROLES = table([_roles(f"{_PACKAGES[package]} LT LG C RG RT QB") for package in Package])
# Which of the four package charts each is read from, and the defense that it draws.
_MAIN = "BASE ACE THREE_WIDE FOUR_WIDE BASE FOUR_WIDE THREE_WIDE THREE_WIDE FOUR_WIDE BASE BASE"
MAIN_PACKAGE = table([Package[name] for name in _MAIN.split()])
MEETS = table([Personnel.BASE, Personnel.BASE, Personnel.NICKEL, Personnel.DIME])


def _gives_way(package: Package, position: Position) -> Slot:
    """The slot that a named carrier or target takes when the package does not include him."""
    if position == Position.QB:
        return Slot.QB
    roles = _PACKAGES[package].split()
    if position == Position.TE:
        return Slot(roles.index("TE2")) if "TE2" in roles else Slot.TE
    if position == Position.WR:
        return Slot(next(roles.index(r) for r in ("WR4", "WR3", "RWR", "LWR") if r in roles))
    return Slot.RB


GIVES_WAY = table([[_gives_way(package, position) for position in Position] for package in Package])

MAT_WIDTH = table(list(MATS.values()))
CARRY_SHARE, TARGET_SHARE, RUSH_SHARE, KICK_RETURN_SHARE, PUNT_RETURN_SHARE = (
    list(RATINGS).index(f"{name}_share")
    for name in ("carry", "target", "rush", "kick_return", "punt_return")
)
RECOVERY_SHARE = list(RATINGS).index("recovery_share")
INTERCEPTION_SHARE = list(RATINGS).index("interception_share")


class Luck(Code):
    """What each part of `Team.luck` decides for one game: three sets of mats, and the line."""

    WORKLOAD = 0
    TARGETS = 1
    PASSING_BACKS = 2
    ENDS = 3
    TACKLES = 4


MIDDLE_OF_EACH_MAT = sum(PART // 2 * PART**part for part in Luck)  # as a team's luck


@rule
def luck_for(team: Team, part: int) -> int:
    """A position along a mat, from 0 to PART - 1."""
    return part_of(team.luck, part)


@rule
def clear_ranges(ranges: Ranges) -> None:
    ranges.count = ranges.total = 0


@procedure
def add_ranges(ranges: Ranges, team: Team, start: int, stop: int, share: int) -> None:
    """Give a range to each player from `start` to `stop` in `team.dressed` who has a share."""
    count, total = ranges.count, ranges.total
    for index in range(start, stop):
        place = team.dressed[index]
        width = field_at(team.cards[place], share)
        total += width
        ranges.men[count], ranges.tops[count] = place, total
        count += width > 0
    ranges.count, ranges.total = count, total


@rule
def list_ranges(ranges: Ranges, team: Team, first: int, last: int, share: int) -> None:
    """Ranges for the players of the positions from `first` to `last`."""
    clear_ranges(ranges)
    add_ranges(ranges, team, team.first[first], team.first[last + 1], share)


@rule
def in_range(ranges: Ranges, point: int, scale: int, otherwise: int) -> int:
    """Whose range holds `point` when all of them together run from 0 to `scale` - 1."""
    passed = 0
    for index in range(ranges.count):
        passed += ranges.tops[index] * scale <= point * ranges.total
    return ranges.men[passed] if ranges.count else otherwise


@procedure
def lay_mats(mats: Grid[int], ranges: Ranges, luck: int, otherwise: int) -> None:
    """Lay the mats end to end along the ranges; each goes to the man under one point of it.

    With `luck` random, every player's expected part of the deck is exactly his share.
    """
    start = 0
    for color in range(MAT_COUNT):
        point = start * PART + MAT_WIDTH[color] * luck
        mats[color] = in_range(ranges, point, 100 * PART, otherwise)
        start += MAT_WIDTH[color]


@rule
def keep_printed_mats(team: Team, mats: Grid[int], printed: Grid[int]) -> None:
    """A printed mat stays under its owner, if he is playing."""
    for index in range(team.dressed_count):
        place = team.dressed[index]
        benched = team.position[place] == Position.QB and place != team.role[Role.QB]
        for color in range(MAT_COUNT):
            if printed[color] == place and not benched:
                mats[color] = place


@rule
def lay_all_mats(game: Game, team: Team) -> None:
    ranges = game.ranges
    list_ranges(ranges, team, Position.RB, Position.TE, CARRY_SHARE)
    add_ranges(ranges, team, 0, min(1, team.first[Position.RB]), CARRY_SHARE)
    lay_mats(team.workload, ranges, luck_for(team, Luck.WORKLOAD), team.role[Role.RB])
    list_ranges(ranges, team, Position.WR, Position.TE, TARGET_SHARE)
    lay_mats(team.targets, ranges, luck_for(team, Luck.TARGETS), team.role[Role.LWR])
    receivers = ranges.total
    list_ranges(ranges, team, Position.RB, Position.FB, TARGET_SHARE)
    lay_mats(team.passing_backs, ranges, luck_for(team, Luck.PASSING_BACKS), team.role[Role.RB])
    to_backs = game.charts.coach.throws_to_backs * ranges.total
    team.throws_to_backs = to_backs // max(receivers + ranges.total, 1)
    if not game.house.fresh_mats:
        keep_printed_mats(team, team.workload, team.printed_workload)
        keep_printed_mats(team, team.targets, team.printed_targets)


@rule
def next_man(game: Game, team: Team, position: int) -> int:
    """The best player of a position who has no role yet, or NOBODY."""
    index = game.next_up[position]
    left_over = index < team.first[position + 1]
    game.next_up[position] = index + left_over
    return team.dressed[index] * left_over


@rule
def assign_roles(game: Game, team: Team) -> None:
    """Starters come from their own positions; then gaps and reserves' roles take who is left."""
    for position in range(POSITION_COUNT):
        game.next_up[position] = team.first[position]
    for turn in range(ROLE_COUNT):
        role = FILLING_ORDER[turn]
        position = ROLE_POSITION[team.club.front, role]
        team.role[role] = next_man(game, team, position) if role < Role.RB2 else NOBODY
    for turn in range(ROLE_COUNT):
        role = FILLING_ORDER[turn]
        position, choice = ROLE_POSITION[team.club.front, role], 0
        while team.role[role] == NOBODY:
            last_resort = choice == _CHOICES
            team.role[role] = (
                REPLACEMENT if last_resort else next_man(game, team, STAND_INS[position, choice])
            )
            choice += 1


@procedure
def rotate_line(game: Game, team: Team, position: int, first: int, second: int, luck: int) -> None:
    """House rule: one or two posts of the Nickel line go to rushers by their share of snaps."""
    nickel = team.defenses[Personnel.NICKEL]
    list_ranges(game.ranges, team, position, position, RUSH_SHARE)
    posts = 1 + (first != second)
    one = in_range(game.ranges, luck, posts * PART, nickel.men[first])
    two = in_range(game.ranges, (posts - 1) * PART + luck, posts * PART, one)
    if one == two:
        two = nickel.men[first] if one == nickel.men[second] else nickel.men[second]
    nickel.men[second] = two
    nickel.men[first] = one


@procedure
def find_marks(team: Team, lineup: Lineup) -> None:
    """A stopper's or star's mark does nothing while he is off the field."""
    for color in range(4):
        lineup.stopper[color] = ABSENT
    stars = rushing_stars = 0
    for post in range(11):
        card = team.cards[lineup.men[post]]
        lineup.stopper[card.stopper] = post
        lineup.star[card.star] = post
        stars |= star_bit(card.star)
        rushing_stars |= star_bit(card.star) * is_rusher(post)
    lineup.stopper[0] = lineup.star[0] = ABSENT
    lineup.stars, lineup.rushing_stars = stars, rushing_stars


@rule
def substitute(team: Team, personnel: int, post: int, role: int) -> None:
    """Each defensive package is the one before it with one more back."""
    lineup = team.defenses[personnel]
    copy_record(lineup, team.defenses[personnel - 1])
    lineup.men[post] = team.role[role]


@rule
def form_defenses(game: Game, team: Team) -> None:
    for post in range(11):
        team.defenses[Personnel.BASE].men[post] = team.role[post]
    substitute(team, Personnel.NICKEL, Post.NICKEL, Role.CB3)
    rotate_line(game, team, Position.DE, Post.RDE, Post.LDE, luck_for(team, Luck.ENDS))
    first_tackle = Post.RDT if team.club.front == Front.FOUR_MAN else Post.NT
    rotate_line(game, team, Position.DT, first_tackle, Post.LDT, luck_for(team, Luck.TACKLES))
    substitute(team, Personnel.DIME, Post.DIME, Role.CB4)
    substitute(team, Personnel.SEVEN_BACKS, Post.MLB, Role.DB7)
    substitute(team, Personnel.EIGHT_BACKS, Post.RUSH_LB, Role.DB8)
    for personnel in range(Personnel.EIGHT_BACKS + 1):
        find_marks(team, team.defenses[personnel])


@rule
def list_returners(ranges: Ranges, team: Team, share: int) -> None:
    list_ranges(ranges, team, Position.RB, Position.TE, share)
    add_ranges(ranges, team, team.first[Position.CB], team.first[Position.K], share)


@rule
def note_appearances(team: Team) -> None:
    """Everyone who dresses is taken to play, on special teams at least, but a reserve passer."""
    note_appearance(team.appeared, team.role[Role.QB])
    for index in range(team.first[Position.RB], team.dressed_count):
        note_appearance(team.appeared, team.dressed[index])


@procedure
def field_team(game: Game, team: Team) -> None:
    """Work out every lineup from the players who are dressed."""
    for position in range(POSITION_COUNT + 1):
        team.first[position] = 0
    for index in range(team.dressed_count):
        team.first[team.position[team.dressed[index]] + 1] = index + 1
    for position in range(POSITION_COUNT):
        team.first[position + 1] = max(team.first[position + 1], team.first[position])
    assign_roles(game, team)
    note_appearances(team)
    for package in range(PACKAGE_COUNT):
        for slot in range(11):
            team.offenses[package].men[slot] = team.role[PACKAGE_ROLES[package, slot]]
    form_defenses(game, team)
    lay_all_mats(game, team)
    if by_ranges(game):
        lay_ranges(game, team)
    list_returners(team.kick_returners, team, KICK_RETURN_SHARE)
    list_returners(team.punt_returners, team, PUNT_RETURN_SHARE)


@rule
def main_package(game: Game) -> int:
    return MAIN_PACKAGE[game.calls.package]


@rule
def find_slot(game: Game, place: int, otherwise: int) -> int:
    """Where an eligible player is lined up."""
    slot = otherwise
    for eligible in range(Slot.RWR + 1):
        slot = eligible if game.attackers.men[eligible] == place else slot
    return slot


@rule
def bring_in(game: Game, place: int) -> int:
    """Put a named player into the huddle if he is not there, and return his slot."""
    slot = find_slot(game, place, GIVES_WAY[game.calls.package, offense(game).position[place]])
    game.attackers.men[slot] = place
    return slot


@rule
def line_up(game: Game) -> None:
    """Send out the called package and the defense that meets it."""
    calls = game.calls
    copy_record(game.attackers, offense(game).offenses[calls.package])
    if calls.back != NOBODY:
        bring_in(game, calls.back)
    game.down.slot = bring_in(game, calls.player)
    personnel = MEETS[main_package(game)]
    most_extra = 1 + (defense(game).club.front == Front.THREE_MAN)
    if calls.extra_backs and personnel == Personnel.DIME:
        personnel += min(calls.extra_backs, most_extra)
    game.down.personnel = personnel
    copy_record(game.defenders, defense(game).defenses[personnel])
