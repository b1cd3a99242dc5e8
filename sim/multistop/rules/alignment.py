"""The referee's check of a formation. Each fault names the figure and the rule that it breaks."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

SIDELINE = 80 / 3  # yards from the middle of the field
LARGEST_BASE = 3.3  # yards; up to this, every accepted formation fits at every spot
BACKFIELD_DEPTH = 20
GUNNER_LANE = 20  # ours: gunners stand at least this far from the middle
_SLACK = 1e-6


class Base(NamedTuple):
    """A figure set square, in yards. `depth` runs from the line to the front of the base."""

    name: str
    role: str
    across: float
    depth: float
    length: float = 0
    width: float = 0
    gunner: bool = False


def offense_faults(bases: Sequence[Base], punt: bool = False, room: float = 60) -> list[str]:
    """`room` is the distance from the line to the side's own end line."""
    line = sorted((b for b in bases if b.role in ("C", "G", "T")), key=lambda base: base.across)
    passers = [base for base in bases if base.role in ("QB", "P")]
    if len(bases) != 11:
        return [f"there are {len(bases)} figures, not 11 (MS-23)"]
    if [base.role for base in line] != ["T", "G", "C", "G", "T"]:
        return ["the interior line must be tackle, guard, center, guard, tackle (MS-23)"]
    if [base.role for base in passers] != ["P" if punt else "QB"]:
        return [f"there must be one {'punter (MS-32)' if punt else 'quarterback (MS-24)'}"]
    return [
        *_line_faults(bases, line),
        *_backfield_faults(bases, line, passers[0]),
        *_gunner_faults(bases, punt),
        *_placement_faults(bases, room),
    ]


def defense_faults(bases: Sequence[Base], punt: bool = False, room: float = 60) -> list[str]:
    if len(bases) != 11 - punt:
        wanted = "10 with the returner off the field (MS-33)" if punt else "11 (MS-25)"
        return [f"there are {len(bases)} figures, not {wanted}"]
    return [*_crowding(combinations(bases, 2), "MS-25"), *_placement_faults(bases, room)]


def _line_faults(bases: Sequence[Base], line: list[Base]) -> Iterator[str]:
    if abs(line[2].across) > _SLACK:
        yield f"{line[2].name} must be midway between the hashes (MS-23)"
    for base in line:
        if base.depth > _SLACK:
            yield f"{base.name} must be on the line (MS-23)"
    for one, other in pairwise(line):
        if _gap(one, other) < 1 - _SLACK:
            yield f"{one.name} is less than a yard from {other.name} (MS-23)"
    if (on_line := sum(base.depth <= _SLACK for base in bases)) < 7:
        yield f"only {on_line} figures are on the line, not 7 (MS-23)"
    for base in (base for base in bases if base.role in ("WR", "TE")):
        if base.depth > _SLACK and not 1 - _SLACK <= base.depth <= 5 + _SLACK:
            yield f"{base.name} must be on the line or 1 to 5 yards off it (MS-23)"
        if line[0].across < base.across < line[-1].across:
            yield f"{base.name} is a receiver inside the tackles (MS-23)"
        for other in bases:
            if other is not base and _gap(base, other) <= 0:
                yield f"{base.name} touches {other.name} (MS-23)"


def _backfield_faults(bases: Sequence[Base], line: list[Base], passer: Base) -> Iterator[str]:
    backs = [passer, *(base for base in bases if base.role in ("RB", "FB"))]
    if len(backs) > 4:
        yield f"{backs[4].name} is a fifth figure in the backfield (MS-24)"
    if abs(passer.across) > _SLACK:
        yield f"{passer.name} must be directly behind the center (MS-24)"
    right, left = line[0].across - line[0].width / 2, line[-1].across + line[-1].width / 2
    for base in backs:
        if not right + base.width / 2 - _SLACK <= base.across <= left - base.width / 2 + _SLACK:
            yield f"{base.name} must be inside the tackles (MS-24)"
        if base.depth + base.length > BACKFIELD_DEPTH + _SLACK:
            yield f"{base.name} is more than 20 yards behind the line (MS-24)"
        if base.depth < max(other.length for other in line) + base.length - _SLACK:
            yield f"{base.name} is less than a base length behind the line (MS-24)"
        if base.depth < passer.depth and _in_file(base, passer):
            yield f"{base.name} is between the center and {passer.name} (MS-24)"
    yield from _crowding(combinations(backs, 2), "MS-24")


def _gunner_faults(bases: Sequence[Base], punt: bool) -> Iterator[str]:
    gunners = [base for base in bases if base.gunner]
    if len(gunners) not in ((1, 2) if punt else (0,)):
        yield f"there are {len(gunners)} gunners; only a punt has them, one or two (MS-33)"
    for base in gunners:
        if base.role != "WR" or base.depth > _SLACK:
            yield f"{base.name} is a gunner, so must be a wide receiver on the line (MS-33)"


def _placement_faults(bases: Sequence[Base], room: float) -> Iterator[str]:
    for base in bases:
        wide = abs(base.across) + base.width / 2 > SIDELINE + _SLACK
        if wide or base.depth + base.length > room + _SLACK:
            yield f"{base.name} is out of bounds (MS-14)"
        if base.depth < -_SLACK:
            yield f"{base.name} is offside (MS-16)"
    yield from _crowding((pair for pair in combinations(bases, 2) if _in_file(*pair)), "MS-14")


def _crowding(pairs: Iterator[tuple[Base, Base]], rule: str) -> Iterator[str]:
    for one, other in pairs:
        if _gap(one, other) < max(one.length, other.length) - _SLACK:
            yield f"{one.name} is less than a base length from {other.name} ({rule})"


def _in_file(one: Base, other: Base) -> bool:
    return abs(one.across - other.across) < (one.width + other.width) / 2


def _gap(one: Base, other: Base) -> float:
    across = abs(one.across - other.across) - (one.width + other.width) / 2
    along = max(one.depth - other.depth - other.length, other.depth - one.depth - one.length)
    return math.hypot(max(across, 0), max(along, 0))
