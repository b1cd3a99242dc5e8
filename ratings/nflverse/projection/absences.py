"""Each player's chance of playing in the coming game, and of being back in those after it.

The rates are those of 2021-2025 among men with half of the snaps in their last four games.
"""

import numpy as np
import pandas as pd

from ratings.model.league import AVAILABILITY
from ratings.nflverse.games import by_side

# Why a player may not play. A fit player has none, and `NEWS` is an absence that the user dated.
OUT, DOUBTFUL, QUESTIONABLE, UNEXPLAINED = "Out", "Doubtful", "Questionable", "unexplained"
NEWLY_RESERVE, RESERVE = "newly on reserve", "on reserve"
ONE_GAME, NEWS = "one game", "news"
REPORTED = (OUT, DOUBTFUL, QUESTIONABLE)

LIKELY = 0.5  # a man with less chance of playing is not counted on
PLAYS = {OUT: 0.0, DOUBTFUL: 0.01}
# When Questionable, by his last practice: if he played the last game, and if he missed it.
PLAYS_IF_QUESTIONABLE = {"did": (0.57, 0.41), "lim": (0.81, 0.65), "ful": (0.93, 0.85)}
# One who missed the last game, and has no status now.
BACK_IF_PRACTISING = 0.96
BACK_IF_UNLISTED = 0.6  # on the roster, and not on his team's report: often benched
BACK_IF_ACTIVE = 0.45  # on the roster, with no report to go by
BACK_IF_UNKNOWN = 0.35  # no roster says whether he is still active

# Of those who miss the coming game, the share who have played again within so many more games.
_SOON = {1: 0.6, 2: 0.84, 4: 0.93, 8: 1.0}
RETURNS = {
    OUT: {1: 0.38, 2: 0.65, 4: 0.85, 8: 0.94, 12: 1.0},
    DOUBTFUL: _SOON,
    QUESTIONABLE: _SOON,
    UNEXPLAINED: _SOON,
    ONE_GAME: {1: 1.0},
    NEWLY_RESERVE: {3: 0.0, 4: 0.19, 8: 0.45, 12: 0.55},
    RESERVE: {1: 0.05, 2: 0.11, 4: 0.25, 8: 0.42, 12: 0.52},
}
_CERTAIN = 0.985


def chance_by_report(status: pd.Series, practice: pd.Series, missed_last: pd.Series) -> pd.Series:
    """For players on the week's injury report."""
    effort = practice.astype(object).fillna("").str.strip().str[:3].str.lower()
    effort = effort.where(effort.isin(list(PLAYS_IF_QUESTIONABLE)), "lim")
    doubt = [PLAYS_IF_QUESTIONABLE[e][m] for e, m in zip(effort, missed_last.tolist(), strict=True)]
    chance = pd.Series(np.where(missed_last, BACK_IF_PRACTISING, 1.0), status.index)
    chance = chance.mask(status == QUESTIONABLE, np.array(doubt))
    return status.map(PLAYS).astype(float).fillna(chance)


def availability(squad: pd.DataFrame, schedule: pd.DataFrame, week: int) -> pd.DataFrame:
    """`League.availability` for the games from `week` on.

    `squad` has each card's usual `depth` and `fit_depth`, his `absence`, his
    `presence` in the next game, and for `NEWS` the week in which he is `back`.
    """
    games = by_side(schedule)
    games = games[games["week"] >= week]
    games = games.assign(later=games.groupby("team").cumcount())[["team", "game", "week", "later"]]
    rows = squad[squad["absence"] != ""].merge(games, on="team")
    back = (rows["week"] >= rows["back"]).astype(float)
    for absence, shares in RETURNS.items():
        curve = np.interp(rows["later"], [0, *shares], [0, *shares.values()])
        back = back.mask(rows["absence"] == absence, curve)
    chance = (rows["presence"] + (1 - rows["presence"]) * back).round(2)
    chance = chance.mask(chance > _CERTAIN, 1.0)
    depth = rows["fit_depth"].where(chance > 0, 0)
    changed = rows.assign(depth=depth, plays_prob=chance.where(depth > 0, 1.0))
    is_usual = (depth == rows["depth"]) & (changed["plays_prob"] == 1)
    return changed.loc[~is_usual, [*AVAILABILITY, "plays_prob"]]
