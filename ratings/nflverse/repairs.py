"""Faults of nflverse's weekly files that can be put right, each with a notice."""

import pandas as pd

from ratings.notices import notify

COPIED = "copied"  # marks the rows that `with_every_game` adds
_GAME = ["week", "team"]
_NAMED = 4


def without_copies(table: pd.DataFrame, key: list[str], file: str) -> pd.DataFrame:
    """One row for each `key`. Of rows that differ the last is kept, as a correction would be."""
    if not key or not set(key) <= set(table):
        return table
    copies = table.duplicated(key, keep="last")
    if (keyless := table[key].isna().any(axis=1) & table.duplicated(key, keep=False)).any():
        copies[keyless] = table[keyless].astype(str).duplicated(keep="last")
    if copies.any():
        notify(f"{file} has {copies.sum():,} row(s) twice over; the last of each is used.")
    return table[~copies]


def games_without(table: pd.DataFrame, played: pd.DataFrame) -> pd.DataFrame:
    """The weeks and teams of `played` for which `table` has no row."""
    found = played[_GAME].dropna().drop_duplicates()
    found = found.merge(table[_GAME].drop_duplicates(), how="left", indicator=True)
    return found.loc[found["_merge"] == "left_only", _GAME].sort_values(_GAME)


def name_games(games: pd.DataFrame) -> str:
    names = [f"{team} in week {week:.0f}" for week, team in games[_GAME].to_numpy()]
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more


def with_every_game(snaps: pd.DataFrame, stats: pd.DataFrame, file: str) -> pd.DataFrame:
    """Snap counts come out game by game. A team's game that lacks them gets those of its last."""
    lacking = games_without(snaps, stats[stats["week"] <= snaps["week"].max()])
    copies = []
    for week, team in lacking.to_numpy():
        earlier = snaps[(snaps["team"] == team) & (snaps["week"] < week)]
        game = stats[(stats["team"] == team) & (stats["week"] == week)].iloc[0]
        known = game.reindex(["week", "game_id", "game_type", "opponent"]).to_dict()
        copies.append(earlier[earlier["week"] == earlier["week"].max()].assign(**known))
    if not (copies := [copy for copy in copies if len(copy)]):
        return snaps
    filled = pd.concat(copies).assign(**{COPIED: True})
    notify(
        f"{file} has no rows for {name_games(filled[_GAME].drop_duplicates())}, so each of those "
        "teams' last full week stands in."
    )
    return pd.concat([snaps.assign(**{COPIED: False}), filled], ignore_index=True)
