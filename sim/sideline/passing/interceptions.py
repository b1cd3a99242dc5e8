"""Who intercepts a pass, and where (INT-03 to INT-05, SCREEN-05)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, Result
from sim.sideline.any_play.turnovers import INTERCEPTION, ball_hawk, run_it_back
from sim.sideline.table.deck import d100, draw, left, right
from sim.sideline.table.state import Game, defense
from sim.sideline.terms import Depth, Draw

END_LINE = -9  # the deepest spot in bounds


@rule
def holds_on(game: Game, place: int) -> bool:
    """Projection cards: his letter must meet the grade that the D100 asks for."""
    needed = game.charts.game_center.interception_grade[d100(game)]
    return not game.projection or needed <= defense(game).cards[place].intercept_grade


@rule
def pass_length(game: Game) -> int:
    draw(game, Draw.PASS_LENGTH)
    face, depth = right(game), game.down.throw.depth
    if game.down.tipped:
        depth = Depth.QUICK if face.d20 <= 10 else Depth.INTERMEDIATE
        return face.red[depth] if (face.d20 - 1) % 10 < 5 else face.black[depth]
    if face.d20 <= 6:
        return face.red[depth]
    return face.black[depth] + left(game).plus * (face.d20 >= 15)


@procedure
def pick_off(game: Game, place: int, length: int) -> None:
    play = game.play
    play.result, play.returner, play.defender = Result.INTERCEPTED, place, place
    play.end = min(max(play.spot - length, END_LINE), 100)
    play.flight = play.spot - play.end
    run_it_back(game, place, INTERCEPTION)


@rule
def draw_interceptor(game: Game) -> int:
    draw(game, Draw.INTERCEPTOR)
    return ball_hawk(game, defense(game), game.defenders, INTERCEPTION)


@procedure
def intercept(game: Game, place: int) -> None:
    """An interception by the given player, or with NOBODY by whoever the next draws name."""
    length = pass_length(game)
    pick_off(game, draw_interceptor(game) if place == NOBODY else place, length)


@rule
def catches_bad_pass(game: Game, place: int) -> bool:
    if game.options.grade_bad_passes and not holds_on(game, place):
        game.play.defender = place
        return False
    return True


@procedure
def bad_pass(game: Game, place: int) -> None:
    """It goes to the given player, or with NOBODY to whoever the next draws name."""
    length = pass_length(game)
    place = draw_interceptor(game) if place == NOBODY else place
    if catches_bad_pass(game, place):
        pick_off(game, place, length)


@procedure
def screen_intercepted(game: Game) -> None:
    behind = right(game).red[Depth.QUICK] + right(game).red[Depth.INTERMEDIATE]
    place = draw_interceptor(game)
    if catches_bad_pass(game, place):
        pick_off(game, place, -behind)
