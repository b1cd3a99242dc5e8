"""Step 1 of a pass: protection against four rushers or a blitz (RUSH, BLITZ)."""

from sim.football.compiler.jit import either, procedure, rule, table
from sim.sideline.any_play.flags import blocking_range, watch_defender, watch_duel
from sim.sideline.passing.routes import aim, play_action_down, retarget, throw_on_route
from sim.sideline.table.deck import draw, left, next_action, offense_wins, right
from sim.sideline.table.lineups import main_package
from sim.sideline.table.state import (
    STAR_COUNT,
    Game,
    attacker,
    defender,
    defense,
    has_star,
    offense,
    passer,
)
from sim.sideline.terms import (
    ABSENT,
    Action,
    Assignment,
    Defense,
    Depth,
    Draw,
    FoulSection,
    Position,
    Post,
    Slot,
)

DOUBLE_TEAM = 5
BONUS_A_BLITZER = 3

# By the rusher's Post: the lineman who blocks him, and the one who helps in a double team.
BLOCKS = table([Slot.LT, Slot.LG, Slot.RG, Slot.RT])
ASSISTS = table([Slot.LG, Slot.C, Slot.C, Slot.RG])
# From the offense's left to its right.
_BLOCKER_AT = {Slot.FB: -3, Slot.LT: -2, Slot.LG: -1, Slot.RG: 1, Slot.RT: 2, Slot.TE: 3}
_RUSHER_AT = {Post.RDE: -2, Post.RDT: -1, Post.LDT: 1, Post.LDE: 2}
GAP = table([[abs(_BLOCKER_AT.get(slot, 0) - at) for at in _RUSHER_AT.values()] for slot in Slot])


@rule
def listed_rusher(game: Game) -> int:
    return left(game).rusher[defense(game).club.front]


@rule
def blitzer_count(game: Game) -> int:
    return game.calls.defense - Defense.BLITZ_1 + 1


@rule
def listed_blitzer(game: Game, which: int) -> int:
    """The post of B-1 to B-4."""
    number = min(which, blitzer_count(game))
    return game.charts.packages.blitzer[main_package(game), defense(game).club.front, number]


@procedure
def nearest_star(game: Game, marks: int, blocker: int) -> int:
    """Of the rushing stars among `marks`, the one closest to the blocker."""
    nearest = ABSENT
    for number in range(1, STAR_COUNT + 1):
        post = game.defenders.star[number]
        shown = has_star(marks, number)
        if shown and (nearest == ABSENT or GAP[blocker, post] < GAP[blocker, nearest]):
            nearest = post
    return nearest


@rule
def pass_block(game: Game, blocker: int) -> int:
    rating = attacker(game, blocker).pass_block
    if game.calls.doubles_rusher:
        doubled = game.calls.doubled_rusher
        rating += DOUBLE_TEAM * (int(blocker == BLOCKS[doubled]) - (blocker == ASSISTS[doubled]))
    return rating + game.charts.packages.route_adjustment[game.down.throw.depth]


@rule
def pressure(game: Game, rusher: int) -> int:
    doubled = game.calls.doubles_rusher & (game.calls.doubled_rusher == rusher)
    return defender(game, rusher).pressure - DOUBLE_TEAM * doubled


@rule
def keep_end_in(game: Game, blocker: int) -> None:
    """A tight end who stays in to block hands his route to the receiver outside him."""
    is_end = offense(game).position[game.attackers.men[blocker]] == Position.TE
    if (blocker == game.down.slot) & is_end & (blocker != Slot.RB):
        outside = Slot.LWR if blocker == Slot.FB else Slot.RWR
        aim(game, outside, game.down.throw.depth, game.down.throw.direction)


@rule
def rusher_wins(game: Game, rusher: int) -> bool:
    """Draw for a rusher's Pressure test."""
    draw(game, Draw.PROTECTION)
    game.down.rusher = rusher
    watch_defender(game, rusher, FoulSection.PASS_RUSH_DEFENSE)
    return left(game).d20 <= pressure(game, rusher)


@rule
def protection_fails(game: Game) -> bool:
    action = next_action(game, game.charts.game_center.pass_block)
    stars = right(game).stars & game.defenders.rushing_stars
    blocker, rusher = left(game).blocker, listed_rusher(game)
    if stars:
        action, rusher = Action.PASS_RUSH, nearest_star(game, stars, blocker)
    elif action == Action.BLOCKING_MATCHUP:
        draw(game, Draw.PROTECTION)
        blocker = left(game).blocker
        draw(game, Draw.PROTECTION)
        rusher = listed_rusher(game)
    keep_end_in(game, blocker)

    draw(game, Draw.PROTECTION)
    game.down.rusher = rusher
    sections = (FoulSection.PASS_BLOCK_OFFENSE, FoulSection.PASS_RUSH_DEFENSE)
    watch_duel(game, action, blocker, blocking_range(game, blocker), rusher, sections)
    return not offense_wins(game, action, pass_block(game, blocker), pressure(game, rusher))


@rule
def hot_read(game: Game) -> bool:
    """Against a blitz the quarterback may get a Quick pass out before anyone arrives."""
    if not (play_action_down(game) & (right(game).hot_read <= passer(game).hot_read)):
        return False
    game.down.throw.hot_read = True
    retarget(game, Depth.QUICK)
    throw_on_route(game, True)
    return True


@rule
def blitz_gets_home(game: Game) -> bool:
    """The snap's BLITZ ASSIGNMENT takes the place of the protection step."""
    blitzers, assignment = blitzer_count(game), right(game).assignment
    blitzer = listed_blitzer(game, left(game).blitzer[max(blitzers, 2)])
    rusher = either(assignment == Assignment.LINEMAN, listed_rusher(game), blitzer)
    game.down.rusher = rusher
    number, bonus = right(game).assignment_number, BONUS_A_BLITZER * blitzers
    pickup = assignment == Assignment.PICKUP
    if pickup & (game.charts.rulings.end_stays_in_for_blitz != 0):
        keep_end_in(game, left(game).blocker)
    not_picked_up = pickup & (number + bonus > attacker(game, left(game).blocker).pass_block)
    return not_picked_up | ((not pickup) & (number <= pressure(game, rusher) + bonus))
