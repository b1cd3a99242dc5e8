"""Pictures for the plays that the board settles with no set-up, such as a field goal.

They show what the play's line says and decide nothing. As in a filmed frame, the side with the ball
attacks toward x = 100.
"""

from typing import Any

import numpy as np
import pandas as pd

from ratings.model.figures import DEFENSE, OFFENSIVE_LINE

Spots = list[tuple[float, float]]  # yards beyond the line, and from the middle

_KICK_DEPTH = 7
_SET, _FLIGHT = 0.2, 1.4  # seconds
_POSTS, _WIDE = 111.5, 6.0  # where a kick comes down, and how far to the side if it misses
_LINE: Spots = [(-1.2, 1.7 * place) for place in (0, -1, 1, -2, 2, -3, 3)]
_WINGS: Spots = [(-2.8, -6.6), (-2.8, 6.6)]
_FRONT: Spots = [(1.2, 1.7 * place) for place in range(-4, 5)] + [(5.0, -4.0), (5.0, 4.0)]
_SPREAD = [4.8 * place for place in range(-5, 6) if place]


def staged_frames(
    play: dict[str, Any], scored: bool, kickers: pd.DataFrame, others: pd.DataFrame
) -> list[dict[str, Any]]:
    """The teams lined up and, for a kick, the ball where it starts and where it comes down."""
    line, kind = play["line"], play["type"]
    if kind == "kickoff":
        spots = [(-3.0, 0.0), *((-1.2, y) for y in _SPREAD)]
        facing = [*((21.2, y) for y in _SPREAD), (102.0 - line, 3.0)]
        sides = _eleven(kickers, ("K",), DEFENSE), _eleven(others, OFFENSIVE_LINE, ("TE", "WR"))
        path = [(line, 0.0), (107.0, 0.0)]
    elif kind in ("field_goal", "extra_point"):
        spots, facing = [(-_KICK_DEPTH - 2.4, 0.8), (-_KICK_DEPTH, -2.0), *_LINE, *_WINGS], _FRONT
        sides = _eleven(kickers, ("K",), ("P",), OFFENSIVE_LINE, ("TE",)), _eleven(others, DEFENSE)
        path = [(line - _KICK_DEPTH, 0.0), (_POSTS, 0.0 if scored else _WIDE)]
    else:
        spots, facing = [(-3.6, 0.0), *_LINE, *_WINGS, (-7.0, 0.0)], _FRONT
        sides = _eleven(kickers, ("QB",), OFFENSIVE_LINE, ("TE", "RB")), _eleven(others, DEFENSE)
        path = [(line, 0.0)] * 2
    pose = [(line + x, y, 0) for x, y in spots] + [(line + x, y, np.pi) for x, y in facing]
    still = {"pose": np.rint(100 * np.ravel(pose)).astype(int).tolist(), "carrier": -1}
    still |= {"marks": "0" * len(pose), "places": [*sides[0], *sides[1]]}
    return [
        still | {"time": time, "ball": ball}
        for time, ball in zip((0, _SET, _SET + _FLIGHT), (path[0], *path), strict=True)
    ]


def _eleven(squad: pd.DataFrame, *wanted: tuple[str, ...]) -> list[int]:
    """Eleven places. A lone position gives one figure; then come the groups, and then anyone."""
    places: list[int] = []
    for positions in wanted:
        found = squad.index[squad["position"].isin(positions)]
        places += list(found[:1] if len(positions) == 1 else found)
    return [int(place) for place in dict.fromkeys([*places, *squad.index])][:11]
