"""Random streams. Each is a function of its address, so any game can be played again alone."""

import numpy as np

from ratings.records import Record
from sim.football.compiler.jit import Code, compiled_as, rule

_GOLDEN = 0x9E3779B97F4A7C15
_FIRST = 0xBF58476D1CE4E5B9
_SECOND = 0x94D049BB133111EB
_WORD = 2**64 - 1
_PART_BITS = 10
PART = 2**_PART_BITS


class Purpose(Code):
    """What a stream is for. Separate streams let a what-if disturb only what it touches."""

    DECK = 1
    SET_UP = 2
    COACH = 3
    TOSS = 4
    FORM = 5
    ABSENCES = 6
    TIEBREAK = 7
    SCHEDULE = 8
    BOARD = 9
    DOUBTS = 10
    PLAYER_FORM = 11


class Stream(Record):
    key: int
    drawn: int


def _splitmix(key: int, count: int) -> int:
    z = np.uint64(key) + np.uint64(count + 1) * np.uint64(_GOLDEN)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(_FIRST)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(_SECOND)
    return np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@compiled_as(_splitmix)
def random_bits(key: int, count: int) -> int:
    """63 random bits: the `count`-th number of the splitmix64 sequence that starts at `key`."""
    z = (int(key) + (int(count) + 1) * _GOLDEN) & _WORD
    z = ((z ^ (z >> 30)) * _FIRST) & _WORD
    z = ((z ^ (z >> 27)) * _SECOND) & _WORD
    return (z ^ (z >> 31)) >> 1


@rule
def stream_key(seed: int, sim: int, purpose: int, subject: int) -> int:
    """The key of one stream. `subject` tells apart the games or teams of one simulated season."""
    return random_bits(random_bits(random_bits(random_bits(seed, 0), sim), purpose), subject)


@rule
def open_stream(stream: Stream, key: int) -> None:
    stream.key = key
    stream.drawn = 0


@rule
def next_bits(stream: Stream) -> int:
    stream.drawn += 1
    return random_bits(stream.key, stream.drawn)


@rule
def scaled(bits: int, limit: int) -> int:
    """Turn 63 random bits into a whole number from 0 to `limit` - 1."""
    return ((bits >> 32) * limit) >> 31


@rule
def part_of(bits: int, which: int) -> int:
    """One of six independent numbers from 0 to PART - 1 in the same random bits."""
    return (bits >> (_PART_BITS * which)) % PART


@rule
def below(stream: Stream, limit: int) -> int:
    return scaled(next_bits(stream), limit)


@rule
def uniform(stream: Stream) -> float:
    return (next_bits(stream) >> 10) / 2.0**53


@rule
def bell(bits: int) -> float:
    """Nearly normal, mean 0 and SD 1: the sum of five 12-bit numbers, alike on every machine."""
    total = 0
    for part in range(5):
        total += (bits >> (12 * part)) & 4095
    return (total - 5 * 2047.5) / 2643.96
