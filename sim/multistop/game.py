"""A whole game, and the engine's one compiled entry point."""

from ratings.records import Rows, clear_record, copy_record
from sim.football.compiler.jit import procedure, rule
from sim.football.compiler.kernels import Kernel
from sim.football.fixture import AWAY, HOME, Fixture, form, game_key, note_appearance
from sim.football.play import Play, PlayType, Result, Score
from sim.football.situation import Phase, award, begin_play, end_play
from sim.football.streams import Purpose, open_stream, random_bits
from sim.multistop.board.state import FIGURES, Foul, Frame, Role, side_of
from sim.multistop.board.teams import PLACES, Game, Team, improve
from sim.multistop.downs.sequence import play_down
from sim.multistop.rules.clock import start_period

LAST_PERIOD = 22  # of a playoff game between figures that cannot score


@procedure
def take_seats(game: Game, teams: Rows[Team], seed: int, fixture: Fixture) -> None:
    """Clear the score, and tune each team's figures for the day."""
    board, setting = game.board, game.board.setting
    clear_record(game.now)
    clear_record(board.play)
    game.delayed = False
    weeks_on = max(fixture.week - setting.as_of_week, 0)
    for side in range(2):
        team, bench = teams[fixture.team[side]], game.benches[side]
        points = form(
            seed, fixture.sim, fixture.team[side], weeks_on, setting.form, setting.form_drift
        )
        points += setting.home_field * (side == HOME and not fixture.neutral)
        copy_record(bench.chart, team.charts[fixture.game_number[side]])
        bench.kick_accuracy = team.kick_accuracy[bench.chart.places[Role.K, 0]]
        bench.pass_lean, bench.aggressiveness = team.pass_lean, team.aggressiveness
        bench.longest, bench.slow_set_ups = 0.0, 0
        for place in range(PLACES):
            build = bench.builds[place]
            copy_record(build, team.builds[place])
            offset = team.defense_offset if team.light[place] else team.offense_offset
            improve(board, build, points + offset)
            bench.longest = max(bench.longest, 2 * build.half_length)


@rule
def period_is_over(game: Game) -> bool:
    """A try is still played, and a period does not end on interference by the defense."""
    now, play = game.now, game.board.play
    if game.period > 2 and now.score[AWAY] != now.score[HOME]:
        return True
    untimed = play.foul == Foul.PASS_INTERFERENCE and play.first_down and game.extra_downs < 2
    if game.used < game.allowed or now.phase == Phase.TRY:
        return False
    game.extra_downs += untimed
    return not untimed


@rule
def game_is_over(game: Game, fixture: Fixture) -> bool:
    if game.period < 2:
        return False
    if game.now.score[AWAY] != game.now.score[HOME]:
        return True
    return not fixture.playoff and (game.period > 2 or not game.board.setting.sudden_death)


@procedure
def write_down(game: Game, number: int, log: Rows[Play], film: Rows[Frame]) -> None:
    """Log the down, and its frames for as long as there is film."""
    board = game.board
    if len(log):
        board.play.fixture = number
        copy_record(log[game.logged], board.play)
        game.logged += 1
    for index in range(board.down.frames):
        if game.filmed < len(film):
            board.film[index].play = game.logged - 1
            copy_record(film[game.filmed], board.film[index])
        game.filmed += 1


@rule
def note_appearances(game: Game, fixture: Fixture) -> None:
    board = game.board
    for index in range(FIGURES):
        side = board.play.offense ^ side_of(index)
        note_appearance(fixture.appeared[side], board.figures[index].place)


@rule
def award_game(game: Game, side: int) -> None:
    """The last resort of a playoff game: the winner of a toss is given a field goal."""
    now, play = game.now, game.board.play
    now.offense, game.board.down.frames = side, 0
    begin_play(play, now)
    play.kind, play.result = PlayType.FIELD_GOAL, Result.GOOD
    award(now, play, side, Score.FIELD_GOAL, 3)
    end_play(play, now)


@procedure
def play_game(
    game: Game, seed: int, fixture: Fixture, number: int, log: Rows[Play], film: Rows[Frame]
) -> None:
    now, board = game.now, game.board
    toss = game_key(seed, fixture, Purpose.TOSS)
    shaking = game_key(seed, fixture, Purpose.BOARD)
    whims = game_key(seed, fixture, Purpose.COACH)
    downs = 0
    for side in range(2):
        clear_record(fixture.appeared[side])
    for period in range(1, LAST_PERIOD + 1):
        start_period(game, period)
        if period <= 3:  # later periods play on from where the last one ended
            now.phase = Phase.KICKOFF
            now.offense = (random_bits(toss, period // 3) + period) & 1
        game.extra_downs = 0
        while not period_is_over(game):
            # Each down has streams of its own, so two nearly equal games stay alike for longer.
            downs += 1
            open_stream(board.shaking, random_bits(shaking, downs))
            open_stream(board.whims, random_bits(whims, downs))
            play_down(game)
            note_appearances(game, fixture)
            write_down(game, number, log, film)
        if game_is_over(game, fixture):
            break
    if not game_is_over(game, fixture):
        award_game(game, random_bits(toss, 2) & 1)
        write_down(game, number, log, film)
    fixture.overtime = game.period > 2
    for side in range(2):
        fixture.score[side], fixture.touchdowns[side] = now.score[side], now.touchdowns[side]


@Kernel
def play_games(
    game: Game,
    teams: Rows[Team],
    seed: int,
    fixtures: Rows[Fixture],
    start: int,
    log: Rows[Play],
    reserve: int,
    film: Rows[Frame],
) -> int:
    """Play fixtures from `start` until a log has fewer than `reserve` rows free. Returns the next.

    `game.logged` counts the plays, and `game.filmed` the frames, those with no room included.
    """
    game.logged = game.filmed = 0
    game.board.filming = len(film) > 0
    for number in range(start, len(fixtures)):
        if len(log) and len(log) - game.logged < reserve:
            return number
        take_seats(game, teams, seed, fixtures[number])
        play_game(game, seed, fixtures[number], number, log, film)
    return len(fixtures)
