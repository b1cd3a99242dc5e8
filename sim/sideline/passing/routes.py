"""Who covers a route, and which number decides the throw (COVER-01, RED-01, RED-02)."""

from ratings.model.cards import Card
from sim.football.compiler.jit import Code, either, procedure, rule, table
from sim.sideline.table.deck import right
from sim.sideline.table.lineups import bring_in, find_slot, main_package
from sim.sideline.table.state import Game, defense, is_back, offense, passer
from sim.sideline.table.usage import by_ranges, named_man, pass_use
from sim.sideline.terms import Defense, Depth, Position, Post, Role, Side, Slot

RED_ZONE = 20
DEEP_ROUTES_FROM = 15
COVERED_BOMB = 5  # off the quarterback's lower Deep number, or off a receiver's Deep rating
YARDS_A_PLAY_ACTION_LEVEL = 25
TOP_PLAY_ACTION_LEVEL = 6

DEEP_SAFETIES = table([2, 2, 1, 2, 1, 0, 0, 0])  # by Defense
_FAKE_WITHIN = table([0, 10, 8, 4, 0])  # yards to go, by down


class Step(Code):
    """Where a pass play goes next."""

    COVER = 0
    POCKET = 1
    THROW = 2
    SACK = 3
    SCRAMBLE = 4
    OVER = 5


@rule
def play_action_down(game: Game) -> bool:
    return game.now.to_go <= _FAKE_WITHIN[game.now.down]


@rule
def deep_safeties(game: Game) -> int:
    return DEEP_SAFETIES[game.calls.defense] - game.calls.doubled_count


@rule
def safety_on(side: int) -> int:
    return Post.FS + side


@rule
def by_depth(depth: int, quick: int, intermediate: int, deep: int) -> int:
    return either(
        depth >= Depth.DEEP, deep, either(depth == Depth.INTERMEDIATE, intermediate, quick)
    )


@rule
def route_rating(receiver: Card, depth: int) -> int:
    return by_depth(depth, receiver.quick_route, receiver.intermediate_route, receiver.deep_route)


@rule
def cover_rating(back: Card, depth: int) -> int:
    return by_depth(depth, back.quick_cover, back.intermediate_cover, back.deep_cover)


@rule
def with_room(game: Game, depth: int) -> int:
    """Inside the 15 there is no room for a Deep route or a Bomb."""
    return min(depth, Depth.INTERMEDIATE if game.now.spot < DEEP_ROUTES_FROM else Depth.BOMB)


@rule
def deeper(game: Game, depth: int) -> int:
    return with_room(game, depth + 1)


@rule
def side_of_slot(game: Game, slot: int) -> int:
    on_the_right = (slot == Slot.TE) | (slot == Slot.RWR)
    return either(slot == Slot.RB, game.calls.side, Side.LEFT + on_the_right)


@rule
def man_over(game: Game, slot: int) -> int:
    """The defender over a receiver, or ABSENT if a blitz has left him uncovered."""
    front = defense(game).club.front
    return game.charts.packages.cover_man[main_package(game), front, game.calls.defense, slot]


@rule
def aim(game: Game, slot: int, depth: int, direction: int) -> None:
    """Send the pass toward a receiver, and find who covers him there."""
    throw, side = game.down.throw, side_of_slot(game, slot)
    game.down.slot = slot
    throw.depth, throw.direction, throw.side = depth, direction, side
    short = game.charts.packages.zone[main_package(game), defense(game).club.front, side, direction]
    zone_man = either(depth >= Depth.DEEP, safety_on(side), short)
    in_zone = (game.calls.defense == Defense.ZONE) & (depth != Depth.SCREEN)
    throw.cover_man = either(in_zone, zone_man, man_over(game, slot))


@rule
def slot_of_color(game: Game) -> int:
    """The target whose mat the Right face names; if he is off, the receiver on his side."""
    team = offense(game)
    place = team.targets[right(game).color]
    on_the_left = (place == team.role[Role.TE2]) | (place == team.role[Role.WR3])
    inner = Slot.FB if on_the_left else Slot.TE
    man = game.attackers.men[inner]
    if is_back(team, man) | (team.position[man] > Position.TE) | (place == team.role[Role.LWR]):
        inner = Slot.LWR if inner == Slot.FB or place == team.role[Role.LWR] else Slot.RWR
    return find_slot(game, place, inner)


@procedure
def slot_by_ranges(game: Game, depth: int) -> int:
    """The man whom the ranges name is taken to have been in the huddle."""
    return bring_in(game, named_man(game, pass_use(game), depth, game.attackers.men[Slot.LWR]))


@rule
def retarget(game: Game, depth: int) -> None:
    """The routes have broken down: the Right face names the target and the direction."""
    slot = slot_by_ranges(game, depth) if by_ranges(game) else slot_of_color(game)
    aim(game, slot, depth, right(game).direction)


@rule
def set_throw(game: Game, complete_on: int, is_open: bool) -> None:
    quarterback, throw = passer(game), game.down.throw
    throw.range = complete_on
    throw.interception = either(is_open, quarterback.interception_hi, quarterback.interception_lo)


@rule
def quarterback_range(game: Game, is_open: bool) -> int:
    """His higher or lower number for the route. He has none for a Bomb: it is Deep, a step down."""
    card, depth = passer(game), game.down.throw.depth
    depth += (depth == Depth.INTERMEDIATE) & (game.now.spot < DEEP_ROUTES_FROM)
    higher = by_depth(depth, card.quick_hi, card.intermediate_hi, card.deep_hi)
    lower = by_depth(depth, card.quick_lo, card.intermediate_lo, card.deep_lo)
    higher, lower = (lower, lower - COVERED_BOMB) if depth == Depth.BOMB else (higher, lower)
    return higher if is_open else lower


@rule
def range_on_route(game: Game, is_open: bool) -> int:
    """The quarterback's range for the called route, with what a fake or a beaten blitz adds."""
    throw = game.down.throw
    earned = max(offense(game).rushing_yards, 0) // YARDS_A_PLAY_ACTION_LEVEL
    fake = min(earned, TOP_PLAY_ACTION_LEVEL) * (throw.faked & is_open)
    return quarterback_range(game, is_open) + throw.bonus + fake


@rule
def throw_on_route(game: Game, is_open: bool) -> None:
    set_throw(game, range_on_route(game, is_open), is_open)
