"""Injuries, in a game and across a season (INJ)."""

from ratings.compiled.roster import REPLACEMENT, USUAL_DEPTH, Roster
from sim.football.compiler.jit import Code, procedure, rule, table
from sim.football.play import NOBODY, PlayType
from sim.football.streams import PART, part_of, random_bits, scaled
from sim.sideline.charts.faces import DECK_SIZE
from sim.sideline.table.deck import d100, draw, left, right
from sim.sideline.table.lineups import (
    FILLING_ORDER,
    PACKAGE_ROLES,
    ROLE_COUNT,
    ROLE_POSITION,
    field_team,
)
from sim.sideline.table.listener import Event, announce
from sim.sideline.table.state import Game, Team
from sim.sideline.terms import Draw, Front, Package, Role, Unit

KICKER, RETURNER, RESERVE_BACK = 0, 1, 2  # on the chart for kicks; the last is a linebacker
CHANCES_A_WEEK = 4  # the most absences that one week can bring a team


class Absences(Code):
    """As in `ratings.model.settings.HouseRules`."""

    NONE = 0
    DRAWN = 1
    CARRIED = 2


def _usual_depth(front: Front, role: int) -> int:
    order = FILLING_ORDER.array.tolist()
    ahead = order[: order.index(role)]
    depth = sum(ROLE_POSITION[front, other] == ROLE_POSITION[front, role] for other in ahead)
    return min(depth, USUAL_DEPTH - 1)


ROLE_DEPTH = table([[_usual_depth(front, role) for role in range(ROLE_COUNT)] for front in Front])


@rule
def weeks_hurt(game: Game, games_missed: int, column_roll: int, roll: int) -> int:
    """Historical cards pick the column by the games he really missed; Projection cards by L20."""
    chart = game.charts.injuries
    if game.projection:
        return chart.projection_weeks[chart.severity[column_roll], roll]
    return chart.weeks[chart.column[games_missed], roll]


@rule
def keep_out(game: Game, team: Team, place: int, week: int, weeks: int, games_missed: int) -> None:
    """A Historical player misses no more games than he really did, and plays hurt after that."""
    medical = team.medical
    if not game.projection:
        weeks = max(min(weeks, games_missed - medical.missed[place]), 0)
    medical.missed[place] = min(medical.missed[place] + weeks, 100)
    medical.out_through[place] = max(medical.out_through[place], week + weeks)


@rule
def is_cleared(game: Game, roster: Roster, number: int, place: int) -> bool:
    """One draw a season settles all of a doubtful player's games, so he comes back once."""
    doubt = roster.doubt[number, place]
    return doubt == 0 or scaled(random_bits(game.doubts, roster.identity[place]), 1000) >= doubt


@rule
def injured_player(game: Game, unit: int) -> int:
    play, chart, number = game.play, game.charts.injuries, right(game).d100
    if not PlayType.PUNT <= play.kind <= PlayType.EXTRA_POINT:
        if unit == Unit.OFFENSE:
            return game.attackers.men[chart.offense[number]]
        return game.defenders.men[chart.defense[number]]
    who, roles = chart.kicking[number], game.team[play.offense ^ unit].role
    if who == KICKER and unit == Unit.OFFENSE:
        return play.kicker
    if who == RETURNER and unit == Unit.DEFENSE and play.returner != NOBODY:
        return play.returner
    return roles[Role.RB2] if who == RESERVE_BACK else roles[Role.DB7]


@rule
def undress(team: Team, place: int) -> None:
    kept = 0
    for index in range(team.dressed_count):
        team.dressed[kept] = team.dressed[index]
        kept += team.dressed[kept] != place
    team.dressed_count = kept


@procedure
def injury(game: Game) -> None:
    """Draw for who is hurt and for how long. His game is over, and the next man comes in."""
    chart = game.charts.injuries
    draw(game, Draw.INJURY)
    unit = chart.unit[left(game).d20]
    side, place = game.play.offense ^ unit, injured_player(game, unit)
    team = game.team[side]
    if place <= REPLACEMENT:
        return
    draw(game, Draw.INJURY)
    games_missed = team.cards[place].games_missed
    weeks = weeks_hurt(game, games_missed, left(game).d20, d100(game))
    hurt = weeks
    if game.projection:
        column_roll = left(game).d20
        draw(game, Draw.INJURY)
        hurt = max(weeks, weeks_hurt(game, games_missed, column_roll, d100(game)))
    if game.options.returning_status and weeks > 0:
        draw(game, Draw.INJURY)
        status = chart.status[left(game).d20]
        weeks += chart.sits_out[status, right(game).d20]
        announce(game, Event.STATUS, side, status)
    keep_out(game, team, place, game.week, weeks, games_missed)
    game.down.weeks_hurt = max(hurt, weeks)
    undress(team, place)
    field_team(game, team)
    announce(game, Event.INJURY, side, place)


@rule
def die(bits: int, which: int, faces: int) -> int:
    """One of several dice thrown with the same random bits."""
    return part_of(bits, which) * faces // PART + 1


@procedure
def draw_absences(game: Game, team: Team, roster: Roster, key: int) -> None:
    """House rule: who is still out from earlier weeks, by the injury chart on a stream of its own.

    The stream belongs to the team and season, so no game's result changes another's lineups.
    """
    chart, front = game.charts.injuries, roster.club.front
    chance = game.injury_cards * chart.snaps_a_team * PART // (DECK_SIZE * CHANCES_A_WEEK)
    for count in range(game.first_week * CHANCES_A_WEEK, game.week * CHANCES_A_WEEK):
        bits = random_bits(key, count)
        if part_of(bits, 0) >= chance:
            continue
        role = chart.defense[die(bits, 1, 100)]
        if chart.unit[die(bits, 2, 20)] == Unit.OFFENSE:
            role = PACKAGE_ROLES[Package.THREE_WIDE, chart.offense[die(bits, 1, 100)]]
        place = roster.usual[ROLE_POSITION[front, role], ROLE_DEPTH[front, role]]
        games_missed = roster.games_missed[place]
        weeks = weeks_hurt(game, games_missed, die(bits, 3, 20), die(bits, 4, 100))
        if game.options.returning_status and weeks > 0:
            more = random_bits(bits, 0)
            weeks += chart.sits_out[chart.status[die(more, 0, 20)], die(more, 1, 20)]
        keep_out(game, team, place, count // CHANCES_A_WEEK, weeks, games_missed)
