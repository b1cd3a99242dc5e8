"""The compiled entry point: whole games, one after another."""

from ratings.compiled.roster import Roster
from ratings.records import Rows, clear_record, copy_record
from sim.football.compiler.jit import rule
from sim.football.compiler.kernels import Kernel
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS, Play
from sim.sideline.downs.periods import start_game
from sim.sideline.downs.sequence import play_down
from sim.sideline.midgame import Start, after_down, take_up
from sim.sideline.setup import set_up
from sim.sideline.table.state import Game, Medical


@rule
def lay_out(game: Game, rosters: Rows[Roster], seed: int, fixture: Fixture) -> None:
    set_up(game, rosters, seed, fixture)
    clear_record(game.order)
    for side in range(2):
        game.clubs[side] = fixture.team[side]


@rule
def enter_result(game: Game, fixture: Fixture) -> None:
    fixture.overtime = game.now.quarter > 4
    for side in range(2):
        fixture.score[side] = game.now.score[side]
        fixture.touchdowns[side] = game.now.touchdowns[side]
        copy_record(fixture.appeared[side], game.team[side].appeared)


@Kernel
def play_games(
    game: Game,
    rosters: Rows[Roster],
    injuries: Rows[Medical],
    seed: int,
    first_sim: int,
    fixtures: Rows[Fixture],
    start: int,
    log: Rows[Play],
    starts: Rows[Start],
) -> tuple[int, int]:
    """Play fixtures from `start` on, as `sim.football.recorder.PlayFixtures` describes.

    `injuries` is empty, or carries each sim's and team's injuries from game to game.
    `starts` is empty, or says where each fixture is taken up, and is told what followed.
    """
    logged = 0
    for index in range(start, len(fixtures)):
        if 0 < len(log) < logged + MAX_PLAYS:
            return index, logged
        fixture = fixtures[index]
        season = (fixture.sim - first_sim) * len(rosters)
        sides_carried = 2 if len(injuries) else 0
        for side in range(2 if len(starts) else 0):
            clear_record(game.team[side].medical)
        for side in range(sides_carried):
            copy_record(game.team[side].medical, injuries[season + fixture.team[side]])
        lay_out(game, rosters, seed, fixture)
        if len(starts):
            take_up(game, starts[index])
        else:
            start_game(game)
        while not game.over:
            play_down(game)
            if len(starts):
                after_down(game, starts[index])
            if len(log):
                game.play.fixture = index
                copy_record(log[logged], game.play)
                logged += 1
        enter_result(game, fixture)
        for side in range(sides_carried):
            copy_record(injuries[season + fixture.team[side]], game.team[side].medical)
    return len(fixtures), logged
