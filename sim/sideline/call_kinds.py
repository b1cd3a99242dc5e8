"""The kinds of offensive call. Only these rules depend on the order of `Call`."""

from sim.football.compiler.jit import rule
from sim.sideline.terms import Call, Depth


@rule
def _between(call: int, first: int, last: int) -> bool:
    return (first <= call) & (call <= last)


@rule
def is_run(call: int) -> bool:
    return call <= Call.TRIPLE_OPTION


@rule
def is_lane_run(call: int) -> bool:
    """One of the five runs that have a lane of their own, from Dive to Sweep."""
    return call <= Call.SWEEP


@rule
def is_plain_run(call: int) -> bool:
    """A lane run or a Delay."""
    return call <= Call.DELAY


@rule
def is_power_run(call: int) -> bool:
    return _between(call, Call.POWER_DIVE, Call.POWER_OFF_TACKLE)


@rule
def is_option(call: int) -> bool:
    return _between(call, Call.READ_OPTION, Call.TRIPLE_OPTION)


@rule
def is_direct_run(call: int) -> bool:
    """A plain or power run, whose carrier is settled before the snap."""
    return call <= Call.POWER_OFF_TACKLE


@rule
def is_pass(call: int) -> bool:
    """A route, a screen or a trick pass; not a fake kick."""
    return _between(call, Call.QUICK, Call.LATERALS)


@rule
def is_route(call: int) -> bool:
    return _between(call, Call.QUICK, Call.BOMB)


@rule
def is_downfield_route(call: int) -> bool:
    return _between(call, Call.INTERMEDIATE, Call.BOMB)


@rule
def is_long_route(call: int) -> bool:
    return _between(call, Call.DEEP, Call.BOMB)


@rule
def route_depth(call: int) -> int:
    return Depth.QUICK + call - Call.QUICK


@rule
def is_screen(call: int) -> bool:
    return _between(call, Call.MIDDLE_SCREEN, Call.SLIP_SCREEN)


@rule
def is_wide_screen(call: int) -> bool:
    """A screen to a wide receiver."""
    return _between(call, Call.BUBBLE_SCREEN, Call.SLIP_SCREEN)


@rule
def is_trick_pass(call: int) -> bool:
    return _between(call, Call.FLEA_FLICKER, Call.LATERALS)


@rule
def is_last_throw(call: int) -> bool:
    """A Hail Mary, or a pass with laterals."""
    return _between(call, Call.HAIL_MARY, Call.LATERALS)


@rule
def is_run_or_pass(call: int) -> bool:
    """A call that has a snap draw: not a kick, a fake, a kneel-down or a spike."""
    return call <= Call.LATERALS


@rule
def from_kicking_formation(call: int) -> bool:
    """Any kick or fake."""
    return call >= Call.PUNT


@rule
def from_punt_formation(call: int) -> bool:
    return _between(call, Call.PUNT, Call.FAKE_PUNT_PASS)


@rule
def is_punt(call: int) -> bool:
    return _between(call, Call.PUNT, Call.SKY_PUNT)


@rule
def from_place_kick_formation(call: int) -> bool:
    return _between(call, Call.PLACE_KICK, Call.FAKE_KICK_PASS)


@rule
def is_fake(call: int) -> bool:
    fake_punt = _between(call, Call.FAKE_PUNT_RUN, Call.FAKE_PUNT_PASS)
    return fake_punt | _between(call, Call.FAKE_KICK_RUN, Call.FAKE_KICK_PASS)


@rule
def is_kickoff(call: int) -> bool:
    return call >= Call.KICKOFF
