"""A game to be played, its address, and the teams' form on the day."""

from typing import Annotated

from ratings.records import Grid, Record
from sim.football.compiler.jit import rule
from sim.football.streams import Purpose, bell, random_bits, stream_key

AWAY = 0
HOME = 1
_TEAM_BITS = 6
PLACES_A_WORD = 63


class Appearances(Record):
    """The roster places of one team's players who took part in a game, a bit for each."""

    words: Annotated[Grid[int], "i8", 2]


class Fixture(Record):
    """Pairs are indexed AWAY, HOME. A team is its position in `League.teams`."""

    sim: Annotated[int, "i4"]  # from 1
    week: Annotated[int, "i2"]  # from 1; playoff rounds follow the regular season's weeks
    team: Annotated[Grid[int], "i2", 2]
    game_number: Annotated[Grid[int], "i2", 2]  # which of the team's games; 0 for usual lineups
    neutral: bool
    playoff: bool  # cannot end in a tie, and is left out of season totals
    score: Annotated[Grid[int], "i2", 2]
    touchdowns: Annotated[Grid[int], "i2", 2]
    overtime: bool
    appeared: Annotated[Grid[Appearances], 2]


@rule
def note_appearance(appeared: Appearances, place: int) -> None:
    appeared.words[place // PLACES_A_WORD] |= 1 << place % PLACES_A_WORD


@rule
def has_appeared(appeared: Appearances, place: int) -> bool:
    return appeared.words[place // PLACES_A_WORD] & (1 << place % PLACES_A_WORD) != 0


@rule
def game_key(seed: int, fixture: Fixture, purpose: int) -> int:
    """The key of one of a game's streams: a function of seed, sim, week and the two teams."""
    pairing = (fixture.team[AWAY] << _TEAM_BITS) + fixture.team[HOME]
    return stream_key(seed, fixture.sim, purpose, (fixture.week << (2 * _TEAM_BITS)) + pairing)


@rule
def form(seed: int, sim: int, team: int, weeks_on: int, spread: float, drift: float) -> float:
    """House rule: how far above its cards a team really is, `weeks_on` after they were made.

    Each simulated season draws a level, which then takes a random step every week.
    """
    if spread == 0 and drift == 0:
        return 0.0
    key = stream_key(seed, sim, Purpose.FORM, team)
    level = spread * bell(random_bits(key, 0))
    for week in range(weeks_on):
        level += drift * bell(random_bits(key, week + 1))
    return level
