"""Kickoff and punt returns (RET, TRICK-04, REPLAY-05)."""

from ratings.model.cards import A_TO_D
from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, Result
from sim.sideline.any_play.flags import watch_return
from sim.sideline.any_play.replay import overturned
from sim.sideline.any_play.turnovers import fumble, short_of_goal
from sim.sideline.charts.kick_layout import REVERSE_FUMBLED, Doubles, Kick
from sim.sideline.table.deck import d100, draw, left, right
from sim.sideline.table.lineups import in_range
from sim.sideline.table.state import Game, defense, offense
from sim.sideline.terms import Draw, KickDefense, Review, Role, Unit

BOBBLE = 7
UNLISTED_GRADE, UNLISTED_LONG = A_TO_D["D"], 20


@rule
def pick_returner(game: Game, kind: int) -> None:
    """By the R100 of the kick's draw. A team that lists nobody sends out a reserve."""
    team = defense(game)
    listed = team.kick_returners if kind == Kick.KICKOFF else team.punt_returners
    game.play.returner = in_range(listed, right(game).d100 - 1, 100, team.role[Role.WR3])


@rule
def bring_back(game: Game, yards: int) -> None:
    """A returner who runs gets at least to his own 1."""
    play = game.play
    play.result, play.return_yards = Result.RETURNED, min(max(yards, 1 - play.end), 100 - play.end)
    play.end += play.return_yards


@rule
def long_return(game: Game, kind: int, before_break: int, has_scored: bool) -> int:
    yards = max(game.charts.returns.long_return[kind, d100(game)] + right(game).d10, before_break)
    if game.options.limit_return_touchdowns and not (has_scored or game.projection):
        return short_of_goal(yards, 100 - game.play.end)
    return yards


@procedure
def reverse(game: Game, kind: int, base_yards: int) -> None:
    draw(game, Draw.REVERSE)
    if game.projection:
        base_yards = game.charts.returns.base_yards[kind, left(game).d10]
    added = game.charts.tricks.reverse[left(game).d20]
    bring_back(game, 0 if added == REVERSE_FUMBLED else base_yards + added)
    if added == REVERSE_FUMBLED:
        fumble(game, Unit.DEFENSE)
    else:
        watch_return(game, game.play.return_yards - left(game).d10)


@procedure
def return_kick(game: Game, kind: int, handicap: int, whole_number: bool) -> None:
    """Run back a kick caught at `play.end`, with `handicap` added to the returner's grade.

    Without `whole_number`, an R20 over 10 adds ten yards less.
    """
    play, chart = game.play, game.charts.returns
    card, punt = defense(game).cards[play.returner], kind == Kick.PUNT
    grade = card.punt_return if punt else card.kick_return
    base = card.punt_return_yards if punt else card.kick_return_yards
    long_from = card.punt_return_long if punt else card.kick_return_long
    if game.calls.kick_defense == KickDefense.REVERSE:
        reverse(game, kind, base)
        return

    draw(game, Draw.RETURN)
    roll, number = left(game).d20, right(game).d20
    if game.projection:
        listed = (card.punt_return_share if punt else card.kick_return_share) > 0
        letter = card.punt_return_grade if punt else card.kick_return_grade
        grade = chart.grade[letter if listed else UNLISTED_GRADE]
        base = chart.base_yards[kind, left(game).d10]
        long_from = long_from if listed else UNLISTED_LONG
    mishap = chart.doubles[kind, d100(game)] * (roll == number)
    grade += offense(game).cards[play.kicker].coverage + handicap
    won = roll <= grade - BOBBLE * (mishap == Doubles.BOBBLE)
    open_field = base + (number if whole_number or number <= 10 else number - 10)
    yards = open_field if won else chart.coverage_win[kind, number] + base * (not punt)

    if mishap == Doubles.FUMBLE:
        bring_back(game, yards)
        game.down.reviewable_fumble = True
        if play.end < 100:
            fumble(game, Unit.DEFENSE)
    elif won and number >= long_from:
        watch_return(game, yards)
        scorer = (card.punt_return_td if punt else card.kick_return_td) != 0
        bring_back(game, long_return(game, kind, yards, scorer))
        at_stake = play.return_yards - yards
        if roll == number and overturned(game, Review.LONG_RETURN, Unit.OFFENSE, at_stake):
            draw(game, Draw.RETURN)
            play.end -= play.return_yards
            bring_back(game, min(yards + right(game).d20, play.return_yards, 99 - play.end))
    else:
        bring_back(game, yards)
        watch_return(game, play.return_yards - left(game).d10)


@rule
def touchback(game: Game, yard_line: int) -> None:
    game.play.result, game.play.returner, game.play.end = Result.TOUCHBACK, NOBODY, yard_line
