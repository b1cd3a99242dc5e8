"""Fumbles, and the return of any turnover (TURN)."""

from ratings.model.cards import A_TO_H, Card
from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, Result
from sim.sideline.any_play.flags import watch_return
from sim.sideline.any_play.replay import overturned
from sim.sideline.charts.layout import FAR_BACK, FAR_FORWARD, NO_ADVANCE
from sim.sideline.table.deck import d100, draw, left, right
from sim.sideline.table.lineups import INTERCEPTION_SHARE, RECOVERY_SHARE, in_range, list_ranges
from sim.sideline.table.state import Game, Lineup, Team, offense, side_of
from sim.sideline.terms import Draw, Personnel, Position, Review, Unit

FUMBLE, INTERCEPTION = 0, 1
NO_TOUCHDOWNS = A_TO_H["H"]
MOST_REDRAWS = 8
END_ZONE = 10
LONG_RETURN = 20  # a foul on a longer turnover return is spotted from half of it


@rule
def short_of_goal(yards: int, to_goal: int) -> int:
    """Cut a return by tens until it no longer scores."""
    return yards if yards < to_goal else max(yards - 10 * ((yards - to_goal) // 10 + 1), 0)


@rule
def on_the_field(lineup: Lineup, place: int) -> bool:
    found = False
    for post in range(11):
        found |= lineup.men[post] == place
    return found


@procedure
def ball_hawk(game: Game, team: Team, lineup: Lineup, kind: int) -> int:
    """Who takes the ball, by the R100 showing: from the team's card, or else from the chart."""
    by_chart = lineup.men[game.charts.turnovers.defender[kind, right(game).d100]]
    if game.projection:
        return by_chart
    share = INTERCEPTION_SHARE if kind == INTERCEPTION else RECOVERY_SHARE
    list_ranges(game.ranges, team, Position.DE, Position.S, share)
    for _ in range(MOST_REDRAWS):
        place = in_range(game.ranges, right(game).d100 - 1, 100, by_chart)
        if on_the_field(lineup, place):
            return place
        draw(game, Draw.BALL_HAWK)
    return by_chart


@rule
def return_grade(game: Game, returner: Card, kind: int) -> int:
    if kind == FUMBLE:
        return returner.recovery_return
    first, second = returner.interception_return_1, returner.interception_return_2
    by_second = first == 0 or game.charts.turnovers.second_column[left(game).d20] != 0
    return second if by_second and second else first


@rule
def turnover_return(game: Game, returner: Card, kind: int, to_goal: int) -> int:
    """Draw for the yards of a return that starts `to_goal` yards from a touchdown."""
    chart = game.charts.turnovers
    draw(game, Draw.RETURN)
    if game.projection:
        return min(chart.projection_return[kind, d100(game)], to_goal)
    grade = return_grade(game, returner, kind)
    yards = chart.return_yards[grade if grade else 10, right(game).d20]
    if game.options.automatic_return_touchdowns:
        scores = returner.interception_td if kind == INTERCEPTION else returner.recovery_td
        if chart.touchdown_grade[kind, d100(game)] <= scores:
            return to_goal
        if scores == NO_TOUCHDOWNS:
            return short_of_goal(yards, to_goal)
    return min(yards, to_goal)


@procedure
def run_it_back(game: Game, place: int, kind: int) -> None:
    """The defense has taken the ball at `play.end`. In its own end zone it may just kneel."""
    play = game.play
    play.lost, play.out_of_bounds = True, False
    if play.end >= 100 or play.is_try:
        return
    yards = turnover_return(game, game.team[1 - play.offense].cards[place], kind, 100 - play.end)
    if play.end + yards <= 0:
        return
    play.return_yards = yards
    play.end += yards
    watch_return(game, (yards // 2 if yards > LONG_RETURN else yards) - left(game).d10)


@rule
def keeps_fumble(game: Game, fumblers: Team, opponents: Team) -> bool:
    chart = game.charts.turnovers
    limit = fumblers.club.offense_recovery + opponents.club.defense_recovery
    if game.projection:
        hawks = chart.takeaways[opponents.club.takeaways, left(game).d10]
        limit = chart.security[fumblers.club.ball_security] + hawks
    return left(game).d20 <= limit


@rule
def bounce(game: Game) -> int:
    """Yards that a fumble travels forward."""
    chart = game.charts.turnovers
    yards = chart.bounce[right(game).d20]
    if yards != FAR_FORWARD and yards != FAR_BACK:
        return yards
    draw(game, Draw.BOUNCE)
    return chart.far_bounce[right(game).d20] * (1 if yards == FAR_FORWARD else -1)


@rule
def fumble_reversed(game: Game, unit: int, forward: int) -> bool:
    """A lost fumble may be ruled down by contact or, on a sack, an incomplete pass."""
    play = game.play
    if play.result == Result.SACKED and forward > 0:
        if overturned(game, Review.FORWARD_SACK_FUMBLE, unit, 0):
            play.result, play.yards, play.end = Result.INCOMPLETE, 0, play.spot
            play.tackler = play.assist = play.carrier = NOBODY
            return True
        return False
    return game.down.reviewable_fumble and overturned(game, Review.FUMBLE, unit, 0)


@rule
def recover_from_scrimmage(game: Game, forward: int, runs_on: int) -> None:
    """Over an end line nobody recovers it: that is a safety, or a touchback."""
    play = game.play
    play.end -= forward
    if not -END_ZONE < play.end < 100 + END_ZONE:
        play.lost = play.fumble_lost = play.end < 0
        play.recoverer = NOBODY
    elif play.fumble_lost:
        run_it_back(game, play.recoverer, FUMBLE)
    elif play.end > 0:
        play.end -= runs_on


@rule
def recover_on_return(game: Game, forward: int, runs_on: int) -> None:
    """The ball stays in bounds. The kickers may advance a fumble, but not a muffed kick."""
    play = game.play
    play.end = min(max(play.end + forward, 1 - END_ZONE), 99)
    if not play.fumble_lost:
        play.end = max(play.end + runs_on, 1)
        return
    play.lost, play.new_series = False, True
    if play.end > 0 and play.return_yards > 0:
        play.end -= turnover_return(game, offense(game).cards[play.recoverer], FUMBLE, play.end)


@procedure
def fumble(game: Game, unit: int) -> None:
    """The ball is loose at `play.end`, dropped by the offense or by a kick's receivers."""
    play, chart = game.play, game.charts.turnovers
    fumblers, opponents = game.team[side_of(game, unit)], game.team[side_of(game, 1 - unit)]
    draw(game, Draw.FUMBLE)
    kept, advance = keeps_fumble(game, fumblers, opponents), chart.advance[left(game).d20]
    forward = bounce(game)
    runs_on = 0 if advance == NO_ADVANCE else advance + right(game).d10
    recoverer = NOBODY
    if not kept:
        chasers = game.defenders if unit == Unit.OFFENSE else opponents.defenses[Personnel.BASE]
        recoverer = ball_hawk(game, opponents, chasers, FUMBLE)
        if fumble_reversed(game, unit, forward):
            return
    elif unit == Unit.OFFENSE:
        recoverer = game.attackers.men[chart.offense_recoverer[right(game).d100]]

    play.fumble, play.fumble_lost, play.recoverer = True, not kept, recoverer
    play.out_of_bounds = False
    if unit == Unit.OFFENSE:
        recover_from_scrimmage(game, forward, runs_on)
    else:
        recover_on_return(game, forward, runs_on)
