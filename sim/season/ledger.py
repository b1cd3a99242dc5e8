"""One season's results, added up the ways that the tiebreaks ask for."""

from typing import Annotated

from ratings.records import Grid, Record
from sim.football.compiler.jit import procedure, rule
from sim.football.fixture import AWAY, HOME, Fixture

TEAMS = 64  # MAX_TEAMS; importing it would tie this kernel's cache to the settings
MOST_STEPS = 16


class Club(Record):
    """A team's line in one season's standings."""

    sim: Annotated[int, "i4"]
    games: Annotated[int, "i4"]
    half_wins: Annotated[int, "i4"]  # two for a win, one for a tie
    ties: Annotated[int, "i4"]
    points_for: Annotated[int, "i4"]
    points_against: Annotated[int, "i4"]
    net_touchdowns: Annotated[int, "i4"]
    rounds: Annotated[int, "i4"]  # the playoff round it lost in, from 1; the champion has one more
    victory_strength: float
    schedule_strength: float
    rank: Annotated[Grid[int], "i4", 3]  # by `Order`
    decided_by: Annotated[Grid[int], "i1", 3]  # by `Order`: the `Step` that broke its tie


class Series(Record):
    """One club's games against one other."""

    games: Annotated[int, "i2"]
    wins: Annotated[int, "i2"]
    half_wins: Annotated[int, "i2"]
    net_points: Annotated[int, "i4"]


class Ledger(Record):
    """The league's shape, one season's results, and the tie that is being broken."""

    teams: int
    conference: Annotated[Grid[int], "i1", TEAMS]
    division: Annotated[Grid[int], "i1", TEAMS]  # numbered through the league
    division_winners_first: bool
    steps: Annotated[Grid[int], "i1", (3, MOST_STEPS)]  # by `Order`; each list ends with the coin
    seed: int

    club: Annotated[Grid[Club], TEAMS]
    series: Annotated[Grid[Series], (TEAMS, TEAMS)]

    placed: Annotated[Grid[bool], "?", TEAMS]
    merit: Annotated[Grid[float], "f8", TEAMS]
    tied: Annotated[Grid[int], "i1", TEAMS]
    tied_count: int


@rule
def percentage(half_wins: int, games: int) -> float:
    """Equal fractions give equal floats, so these can be compared exactly."""
    return half_wins / (2 * games) if games else 0.0


@procedure
def enter_game(ledger: Ledger, game: Fixture) -> None:
    for side in range(AWAY, HOME + 1):
        club = ledger.club[game.team[side]]
        series = ledger.series[game.team[side], game.team[1 - side]]
        margin = game.score[side] - game.score[1 - side]
        half_wins = int(margin > 0) + int(margin >= 0)
        club.games += 1
        club.half_wins += half_wins
        club.ties += margin == 0
        club.points_for += game.score[side]
        club.points_against += game.score[1 - side]
        club.net_touchdowns += game.touchdowns[side] - game.touchdowns[1 - side]
        series.games += 1
        series.wins += margin > 0
        series.half_wins += half_wins
        series.net_points += margin


@procedure
def weigh_opponents(ledger: Ledger, team: int) -> None:
    """The combined records of the clubs it beat and of those it met, once for each game."""
    beaten_half_wins = beaten_games = met_half_wins = met_games = 0
    for other in range(ledger.teams):
        series, opponent = ledger.series[team, other], ledger.club[other]
        beaten_half_wins += series.wins * opponent.half_wins
        beaten_games += series.wins * opponent.games
        met_half_wins += series.games * opponent.half_wins
        met_games += series.games * opponent.games
    ledger.club[team].victory_strength = percentage(beaten_half_wins, beaten_games)
    ledger.club[team].schedule_strength = percentage(met_half_wins, met_games)
