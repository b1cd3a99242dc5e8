"""Injuries, in a game and across a season (INJ)."""

from ratings.compiled.roster import REPLACEMENT
from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, PlayType
from sim.sideline.table.deck import d100, draw, left, right
from sim.sideline.table.lineups import (
    field_team,
)
from sim.sideline.table.listener import Event, announce
from sim.sideline.table.state import Game, Team
from sim.sideline.terms import Draw, Role, Unit

KICKER, RETURNER, RESERVE_BACK = 0, 1, 2  # on the chart for kicks; the last is a linebacker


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
