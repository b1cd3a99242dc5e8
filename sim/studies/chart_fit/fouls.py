"""Which fouls each section of the penalty chart calls, and how many of its flags stand."""

from collections.abc import Mapping

import numpy as np

from sim.sideline.charts.faces import DECK_SIZE
from sim.sideline.terms import Foul, FoulSection, Post, Slot, SnapEvent
from sim.studies.chart_fit.bands import counts, lay_bands

FLAG_MARKS = 50
# For each dial, its sections and the mix of their fouls: those that the man who acts could commit.
_MIXES = {
    "carriers' flags": {
        "run-offense": "face-mask 1 unnecessary-roughness 1 illegal-shift 2",
        "yac-offense": "face-mask 1 unnecessary-roughness 1",
    },
    "blockers' flags": {
        "run-block-offense": "offensive-holding 17 illegal-block-in-the-back 1 "
        "illegal-use-of-hands 1 chop-block 1",
        "pass-block-offense": "offensive-holding 15 ineligible-downfield 3 illegal-use-of-hands 1 "
        "face-mask 1",
        "screen-offense": "offensive-holding 10 ineligible-downfield 5 illegal-block-in-the-back 3",
    },
    "receivers' flags": {"route-offense": "offensive-pass-interference 3 illegal-shift 2"},
    "rushers' flags": {
        "pass-rush-defense": "offside 5 illegal-use-of-hands 4 roughing-the-passer 5",
        "pressure-defense": "roughing-the-passer 9 face-mask 1",
        "screen-defense": "defensive-holding 2 roughing-the-passer 1",
        "run-block-defense": "defensive-holding 2 illegal-use-of-hands 1 face-mask 1",
    },
    "tacklers' flags": {
        "run-defense": "defensive-holding 2 face-mask 2 too-many-men 2",
        "tackle-defense": "face-mask 4 unnecessary-roughness 4 horse-collar 1",
        "hits": "unnecessary-roughness 9 face-mask 1",
    },
}
_COVERAGE = "coverage flags"
_BESIDES_INTERFERENCE = "defensive-holding 6 illegal-contact 3 illegal-use-of-hands 1"
FLAGS_THAT_STAND = {
    "carriers' flags": 0.1,
    "blockers' flags": 0.9,
    "receivers' flags": 0.55,
    "rushers' flags": 0.25,
    "tacklers' flags": 0.3,
    _COVERAGE: 0.8,
}
# Cards with each snap event but a false start, and who may start early or be offside.
_SNAP_EVENTS = {SnapEvent.OFFSIDES: 3, SnapEvent.FORMATION: 3}
_EARLY = {Slot.LT: 22, Slot.RT: 22, Slot.LG: 11, Slot.RG: 11, Slot.C: 6, Slot.TE: 14}
_EARLY |= {Slot.LWR: 7, Slot.RWR: 7}
_OFFSIDE = [Post.RDE, Post.LDE, Post.LDT]


def _named(name: str) -> str:
    return name.upper().replace("-", "_")


def _shares(mix: str, total: float) -> dict[Foul, float]:
    names, weights = mix.split()[::2], np.array(mix.split()[1::2], float)
    shares = total * weights / weights.sum()
    return {Foul[_named(name)]: share for name, share in zip(names, shares, strict=True)}


def write_fouls(book: np.void, settings: Mapping[str, float]) -> None:
    """The deck's marks are left in order, to be dealt."""
    chart = book["penalties"]["foul"]
    for dial, sections in _MIXES.items():
        for section, mix in sections.items():
            fouls = _shares(mix, settings[dial]) | {Foul.NONE: 1 - settings[dial]}
            lay_bands(chart[FoulSection[_named(section)]], fouls)
    stand, interference = settings[_COVERAGE], settings["interference"]
    fouls = {Foul.DEFENSIVE_PASS_INTERFERENCE: stand * interference}
    fouls |= _shares(_BESIDES_INTERFERENCE, stand * (1 - interference)) | {Foul.NONE: 1 - stand}
    lay_bands(chart[FoulSection.COVERAGE_DEFENSE], fouls)

    right, marks = book["deck_right"], round(settings["grounding marks"])
    right["flag"] = np.arange(DECK_SIZE) < FLAG_MARKS
    right["grounding"] = np.pad(np.linspace(20, 8, marks).round(), (0, DECK_SIZE - marks))
    _write_snap_events(book["deck_left"], round(settings["false starts"]))


def _write_snap_events(left: np.ndarray, false_starts: int) -> None:
    cards = dict.fromkeys(SnapEvent, 1) | _SNAP_EVENTS | {SnapEvent.FALSE_START: false_starts}
    cards[SnapEvent.SNAP] += DECK_SIZE - sum(cards.values())
    events = left["snap"] = np.repeat(list(cards), list(cards.values()))
    left["snap_offense"], left["snap_defense"] = Slot.C, Post.RDE
    early = np.repeat(list(_EARLY), counts(list(_EARLY.values()), false_starts))
    left["snap_offense"][events == SnapEvent.FALSE_START] = early
    left["snap_offense"][events == SnapEvent.END_DRAWS_FALSE_START] = Slot.LT
    left["snap_defense"][events == SnapEvent.OFFSIDES] = _OFFSIDE
    left["snap_defense"][events == SnapEvent.HARD_COUNT] = Post.LDE
