"""House rules: what the situation, and the calls that each side keeps making, add to a play.

Their charts are in hundredths. With a house rule off, its chart is all zero.
"""

from ratings.records import Grid
from sim.football.compiler.jit import either, rule
from sim.sideline.table.deck import right
from sim.sideline.table.keys import defense_cost, offense_cost
from sim.sideline.table.state import Game


@rule
def whole(game: Game, hundredths: int) -> int:
    """The R100 showing rounds a fraction: 130 is 2 on the top 30 numbers, and otherwise 1."""
    return (hundredths + right(game).d100 - 1) // 100


@rule
def by_down(game: Game, section: Grid[int]) -> int:
    return section[game.now.down, game.now.to_go]


@rule
def by_keys(game: Game, section: Grid[int]) -> int:
    return offense_cost(game, section) + defense_cost(game, section)


@rule
def run_modifier(game: Game) -> int:
    chart = game.charts.situations
    by_the_down = either(
        game.play.scramble, by_down(game, chart.scramble_by_down), by_down(game, chart.run_by_down)
    )
    situation = by_the_down + chart.run_by_spot[game.now.spot]
    return whole(game, situation + by_keys(game, game.charts.keys.run))


@rule
def modified_run(yards: int, modifier: int) -> int:
    """A modifier can stop a run at the line, but never makes or deepens a loss."""
    return max(yards + modifier, min(yards, 0))


@rule
def catch_modifier(game: Game) -> int:
    chart = game.charts.situations
    return whole(game, by_down(game, chart.catch_by_down) + chart.catch_by_spot[game.now.spot])


@rule
def throw_modifier(game: Game, covered: int) -> int:
    chart, depth = game.charts.situations, game.down.throw.depth
    situation = by_down(game, chart.throw_by_down) + chart.throw_by_spot[depth, game.now.spot]
    return whole(game, situation + covered + by_keys(game, game.charts.keys.throw))


@rule
def interception_modifier(game: Game) -> int:
    return whole(game, game.charts.situations.interception[game.down.throw.depth])


@rule
def sack_modifier(game: Game) -> int:
    chart = game.charts.situations
    situation = by_down(game, chart.sack_by_down) + chart.sack_by_spot[game.now.spot]
    return whole(game, situation + by_keys(game, game.charts.keys.sack))


@rule
def sack_loss_modifier(game: Game) -> int:
    return whole(game, game.charts.situations.sack_loss[game.now.spot])


@rule
def breakaway_modifier(game: Game) -> int:
    return whole(game, game.charts.situations.breakaway[game.down.throw.depth])


@rule
def long_gain_start(game: Game) -> int:
    """A receiver's long gain may be counted from where he caught the ball."""
    return game.play.air_yards * game.charts.situations.long_gain_from_catch


@rule
def measure(game: Game) -> None:
    """A gain of just what a first down or a score needs may be inches short, marked as a yard."""
    play = game.play
    just_enough = (play.uncut_yards == play.to_go) | (play.uncut_yards == play.spot)
    close = just_enough & (play.yards > 0) & (not play.fumble)
    short = close & (right(game).d100 <= game.charts.situations.spotted_short)
    play.yards -= short
    play.end += short


@rule
def trick_is_expected(game: Game) -> bool:
    """A trick play's fake fails when its marker is high enough to cost a throw anything."""
    return offense_cost(game, game.charts.keys.throw) < 0
