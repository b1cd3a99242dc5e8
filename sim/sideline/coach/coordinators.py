"""The coordinators' sheets, which call plays from the deck (CALL-04 to CALL-06)."""

from sim.football.compiler.jit import rule, table
from sim.football.situation import Phase, goal_to_go
from sim.sideline.call_kinds import is_pass
from sim.sideline.charts.layout import Column
from sim.sideline.table.deck import d100, draw, is_odd, left, right
from sim.sideline.table.state import Game, SortedSheet, defense, offense
from sim.sideline.terms import DownRating, Draw, Side

# By goal to go or not, and the down's rating.
COLUMN = table(
    [
        [Column.FULL, Column.FULL, Column.PASS],
        [Column.GOAL_RUN, Column.GOAL_FULL, Column.GOAL_PASS],
    ]
)


@rule
def rate_down(game: Game) -> int:
    now = game.now
    rating = game.charts.tendencies.rating[int(goal_to_go(now)), now.down, now.to_go]
    return DownRating.PASS if now.phase == Phase.TRY else rating


@rule
def offensive_coordinator(game: Game, mindset: int, rating: int) -> SortedSheet:
    """One draw gives the package, the play, its fake and its direction. Returns the column read."""
    calls, sheets = game.calls, game.charts.offensive_coordinators
    who = offense(game).club.offensive_coordinator
    column = COLUMN[int(goal_to_go(game.now)), rating]
    draw(game, Draw.COORDINATOR)
    calls.package = sheets.package[who, mindset, column, left(game).d20]
    calls.play_action = sheets.play_action[who, mindset, column, right(game).d20] != 0
    calls.play = sheets.play[who, mindset, column, d100(game)]
    calls.side = Side.RIGHT - is_odd(right(game).d10)
    calls.direction = right(game).direction
    return game.sheets[who, mindset, column]


@rule
def call_draw(game: Game, rating: int) -> None:
    """The next draw's color names the carrier or target, and its D100 the defense."""
    calls, team = game.calls, offense(game)
    draw(game, Draw.CALL)
    color = right(game).color
    calls.player = team.targets[color] if is_pass(calls.play) else team.workload[color]
    who = defense(game).club.defensive_coordinator
    sheets = game.charts.defensive_coordinators
    calls.defense = sheets.call[who, team.club.offense_type, rating, d100(game)]
