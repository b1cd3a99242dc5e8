"""Leagues without cards, and a stand-in for an engine."""

import numpy as np
import pandas as pd

from ratings.model.league import League
from ratings.model.settings import Settings
from ratings.teams import DIVISION_OF
from sim.season.standings import plain_frame


def league_of(divisions, last_rank=None, **settings):
    """`divisions` maps each team to a division, whose first word is the conference."""
    rows = [
        (team, division.split()[0], division, (last_rank or {}).get(team, 0))
        for team, division in sorted(divisions.items())
    ]
    teams = pd.DataFrame(rows, columns=["team", "conf", "division", "last_rank"])
    return League(Settings.model_validate({"season": 2025} | settings), teams, pd.DataFrame())


def nfl(**settings):
    return league_of(DIVISION_OF, **settings)


def random_scores(fixtures):
    """Scores that depend on the game's address alone, low enough for many ties."""
    key = fixtures["sim"] * np.int64(2**20) + fixtures["week"] * np.int64(2**12)
    key = (key + fixtures["team"] @ [64, 1]).astype(np.uint64)
    for _ in range(3):
        key = (key ^ (key >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    for side in (0, 1):
        fixtures["touchdowns"][:, side] = (key >> np.uint64(20 + 10 * side)) % np.uint64(5)
        kicks = (key >> np.uint64(40 + 10 * side)) % np.uint64(3)
        fixtures["score"][:, side] = 7 * fixtures["touchdowns"][:, side] + 3 * kicks.astype(int)
    level = fixtures["score"][:, 0] == fixtures["score"][:, 1]
    fixtures["score"][level & fixtures["playoff"], 1] += 3


def played(plan, sims=20, seed=0, play=random_scores):
    """The games and standings of the first `sims` seasons, or of a range of them."""
    sims = sims if isinstance(sims, range) else range(1, sims + 1)
    return tuple(plain_frame(table) for table in plan.play(play, seed, sims))
