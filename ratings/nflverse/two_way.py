"""A card has one position, so a man who plays on both sides of the ball gets a second id."""

from collections.abc import Iterable

import pandas as pd

from ratings.nflverse.positions import OFFENSE, job_across_the_ball
from ratings.nflverse.sources import Sources

SECOND_JOB = "-2"  # ends the player_id of his second card
FEWEST_SNAPS = 60  # on each side
LEAST_SHARE = 0.2  # of his snaps, on each side
_SIDES = ["offense_snaps", "defense_snaps"]
_DEFENSIVE = r"def_.*|fumble_recovery_(opp|yards_opp|tds)"
_OFFENSIVE = (
    r"(passing|rushing|receiving|sacks?)_.*|attempts|completions|carries|targets|receptions"
)


class SplitJobs(Sources):
    """`Sources` in which what a two-way player did in his second job is under his second id."""

    def __init__(self, whole: Sources) -> None:
        super().__init__(whole.folder)
        self._whole, self.lacked = whole, whole.lacked

    def require(self, kinds: Iterable[str], season: int) -> None:
        self._whole.require(kinds, season)

    def _load(self, kind: str, season: int) -> pd.DataFrame | None:
        if (kind, season) not in self._tables:
            self._tables[kind, season] = split_jobs(self._whole, kind, season)
        return self._tables[kind, season]


def split_jobs(sources: Sources, kind: str, season: int) -> pd.DataFrame | None:
    table = sources._load(kind, season)
    if table is None or kind not in ("snaps", "stats", "advanced_defense"):
        return table
    snaps = sources._load("snaps", season)
    if snaps is None or (jobs := _second_jobs(snaps, sources._load("roster", season))).empty:
        return table
    table, added = table.copy(), []
    numbers = table.select_dtypes("number").columns.difference(["season", "week"])
    for player, position in jobs.items():
        side = _SIDES[position not in OFFENSE]
        pattern = f"{side}|{_OFFENSIVE if position in OFFENSE else _DEFENSIVE}"
        moved = numbers[numbers.str.fullmatch(pattern)]
        weeks = snaps.loc[(snaps["player_id"] == player) & (snaps[side] > 0), "week"]
        his = (table["player_id"] == player) & table["week"].isin(weeks)
        second = table[his].assign(player_id=f"{player}{SECOND_JOB}", position=position)
        second[numbers.difference(moved)] = 0
        table.loc[his, moved] = 0
        added.append(second)
    return pd.concat([table, *added], ignore_index=True)


def _second_jobs(snaps: pd.DataFrame, roster: pd.DataFrame | None) -> pd.Series:
    """By player_id, his position on the side of the ball where he is not listed."""
    counts = snaps.groupby("player_id")[_SIDES].sum()
    lesser = counts.min(axis=1)
    both = counts.index[(lesser >= FEWEST_SNAPS) & (lesser >= LEAST_SHARE * counts.sum(axis=1))]
    listed = snaps[snaps["player_id"].isin(both)].groupby("player_id")["position"].first()
    weights = pd.Series(float("nan"), listed.index)
    if roster is not None and "weight" in roster:
        known = pd.to_numeric(roster["weight"], errors="coerce").groupby(roster["player_id"])
        weights = known.first().reindex(listed.index)
    return job_across_the_ball(listed.isin(OFFENSE), weights)
