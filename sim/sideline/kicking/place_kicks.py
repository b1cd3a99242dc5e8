"""Field goals and extra points (FG)."""

from ratings.model.cards import RATINGS, UNTRIED, Card
from ratings.records import field_at
from sim.football.compiler.jit import procedure, rule
from sim.football.era import MissedFieldGoal
from sim.football.play import PlayType, Result
from sim.football.situation import TOUCHBACK_SPOT, lead
from sim.sideline.charts.kick_layout import CLUTCH_CHECK
from sim.sideline.kicking.kick_snap import HOLDER_DEPTH, blocked_backward, is_blocked, snap_for_kick
from sim.sideline.table.clock import TWO_MINUTES, charge_timeout
from sim.sideline.table.deck import draw, left, right
from sim.sideline.table.state import Game, defense, offense, side_of
from sim.sideline.terms import Draw, Role, Unit

VERY_LONG = 56
CLUTCH_DEFICIT = 3
LENGTH, ACCURACY = list(RATINGS).index("length_10"), list(RATINGS).index("accuracy_10")


@rule
def kick_distance(game: Game) -> int:
    return game.now.spot + HOLDER_DEPTH + game.era.goalpost_depth


@rule
def is_clutch(game: Game) -> bool:
    late = game.now.quarter >= 4 and game.now.seconds < TWO_MINUTES
    return late and -CLUTCH_DEFICIT <= lead(game.now) < 0 and not game.play.is_try


@rule
def ten_yard_band(distance: int) -> int:
    return min(max(distance // 10 - 1, 0), 4)


@rule
def length_range(kicker: Card, distance: int) -> int:
    return field_at(kicker, LENGTH + ten_yard_band(distance)) - max(distance - VERY_LONG, 0)


@rule
def accuracy_range(game: Game, kicker: Card, distance: int) -> int:
    """The chart stands in for a band that he never tried, or from which he always missed."""
    band, chart = ten_yard_band(distance), game.charts.field_goals
    accuracy = field_at(kicker, ACCURACY + band)
    if accuracy == UNTRIED:
        accuracy = chart.untried[band]
    elif accuracy == 0:
        accuracy = chart.long_shot[band] if game.options.long_shot_field_goals else -20
    return accuracy - max(distance - VERY_LONG, 0)


@rule
def historical_kick(game: Game, kicker: Card, nerves: int) -> bool:
    trajectory, number, distance = left(game).d20, right(game).d20, kick_distance(game)
    if game.play.is_try:
        return trajectory + number <= kicker.extra_point + nerves
    accuracy = accuracy_range(game, kicker, distance) + kicker.clutch * is_clutch(game) + nerves
    return trajectory <= length_range(kicker, distance) and number <= accuracy


@rule
def projection_kick(game: Game, kicker: Card, nerves: int) -> bool:
    chart, distance, clutch = game.charts.field_goals, kick_distance(game), is_clutch(game)
    band, number = chart.band[distance], min(max(right(game).d20 - nerves, 1), 20)
    needed = chart.accuracy[band, number]
    if needed == CLUTCH_CHECK:
        accurate = (number if clutch else right(game).d10) <= kicker.clutch
    elif clutch:
        accurate = right(game).d10 <= kicker.clutch + nerves
    else:
        accurate = needed <= kicker.accuracy_grade
    good = accurate and chart.power[band, left(game).d20] <= kicker.power_grade
    if good and distance >= VERY_LONG:
        draw(game, Draw.CLUTCH)
        return right(game).d20 <= kicker.clutch
    return good


@rule
def ice_the_kicker(game: Game) -> int:
    """What a time-out before the kick does to his accuracy."""
    if not game.calls.iced or defense(game).timeouts == 0:
        return 0
    charge_timeout(game, side_of(game, Unit.DEFENSE))
    draw(game, Draw.ICING)
    return game.charts.field_goals.icing[left(game).d20]


@rule
def kick_is_blocked(game: Game, kicker: Card) -> bool:
    rushers, trajectory = defense(game).club, left(game).d20
    if game.play.is_try:
        doubles = trajectory == right(game).d20
        return is_blocked(
            game, rushers.extra_point_block_low, rushers.extra_point_block_high, doubles
        )
    too_low = trajectory > length_range(kicker, kick_distance(game))
    return is_blocked(game, rushers.field_goal_block_low, rushers.field_goal_block_high, too_low)


@rule
def missed(game: Game) -> None:
    play, takes_over = game.play, game.era.missed_field_goal
    spot = play.spot + HOLDER_DEPTH * (takes_over == MissedFieldGoal.SPOT_OF_KICK)
    spot *= takes_over != MissedFieldGoal.TOUCHBACK
    play.lost, play.end = True, min(max(spot, 100 - TOUCHBACK_SPOT), 99)


@procedure
def place_kick(game: Game) -> None:
    play, nerves = game.play, ice_the_kicker(game)
    kind = PlayType.EXTRA_POINT if play.is_try else PlayType.FIELD_GOAL
    if not snap_for_kick(game, kind, Role.K, HOLDER_DEPTH):
        return
    kicker, play.flight = offense(game).cards[play.kicker], kick_distance(game)
    if kick_is_blocked(game, kicker):
        draw(game, Draw.KICK)
        travels = game.charts.kicks.blocked_place_kick[right(game).d20]
        play.result = Result.GOOD if travels >= play.flight else Result.BLOCKED
        if travels < 0 and not play.is_try:
            blocked_backward(game, -travels)
            return
    elif game.projection:
        play.result = Result.GOOD if projection_kick(game, kicker, nerves) else Result.MISSED
    else:
        play.result = Result.GOOD if historical_kick(game, kicker, nerves) else Result.MISSED
    if play.result != Result.GOOD:
        missed(game)
