"""The finished games that an estimate learns from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ratings.nflverse.sources import FIRST_SEASON, Sources, regular_season

SIDES = ("away", "home")
WEEKS_A_SEASON = 20  # the clock that recency runs on: an off-season counts as about two weeks
_GAME = ["season", "week", "team"]
_COLUMNS = ["game_id", "season", "game_type", "week", "gameday", "location"]
_COLUMNS += [f"{side}_{c}" for side in SIDES for c in ("team", "score", "qb_id", "coach")]


@dataclass(frozen=True)
class History:
    """Finished `games` in order, with their real starting quarterbacks and no betting lines.

    `stats` and `snaps` are of those seasons that have them. `last_weeks` ends each regular season.
    """

    games: pd.DataFrame
    stats: pd.DataFrame
    snaps: pd.DataFrame
    last_weeks: pd.Series


def clock(season: pd.Series | int, week: pd.Series | int) -> np.ndarray:
    return np.asarray(season * WEEKS_A_SEASON + np.minimum(week, WEEKS_A_SEASON - 1), dtype=float)


def read_history(sources: Sources, of_scores: range, of_players: range) -> History:
    """Those of the seasons that the files have; `sources.lacked` names missing players' files."""
    games = _stacked({season: sources._load("games", season) for season in of_scores})
    seasons = [season for season in of_players if season >= FIRST_SEASON]
    stats, snaps = (
        _stacked({season: sources.optional(kind, season) for season in seasons})
        for kind in ("stats", "snaps")
    )
    stats = stats.reindex(
        columns=stats.columns.union([*_GAME, "player_id", "attempts"], sort=False)
    )
    finished = games.reindex(columns=_COLUMNS).dropna(subset=["away_score", "home_score"])
    finished = finished.sort_values(["season", "week", "game_id"], ignore_index=True)
    last_weeks = regular_season(games).groupby("season")["week"].max()
    return History(_with_real_starters(finished, stats, snaps), stats, snaps, last_weeks)


def _stacked(seasons: dict[int, pd.DataFrame | None]) -> pd.DataFrame:
    found = [table.assign(season=year) for year, table in seasons.items() if table is not None]
    return pd.concat(found, ignore_index=True) if found else pd.DataFrame()


def _with_real_starters(
    games: pd.DataFrame, stats: pd.DataFrame, snaps: pd.DataFrame
) -> pd.DataFrame:
    """Where the listed quarterback did not play, the man who threw most. `..._listed` keeps him."""
    passers = stats.loc[stats["attempts"] > 0, [*_GAME, "player_id", "attempts"]].dropna()
    busiest = passers.sort_values(["attempts", "player_id"]).groupby(_GAME)["player_id"].last()
    played = set(passers[[*_GAME, "player_id"]].itertuples(index=False, name=None))
    if len(snaps):
        took_snaps = snaps[(snaps["position"] == "QB") & (snaps["offense_snaps"] > 0)]
        played |= set(took_snaps[[*_GAME, "player_id"]].itertuples(index=False, name=None))
    real, starters = busiest.to_dict(), {}
    for side in SIDES:
        listed = games[["season", "week", f"{side}_team", f"{side}_qb_id"]]
        starters[f"{side}_listed"] = games[f"{side}_qb_id"]
        starters[f"{side}_qb_id"] = [
            row[3] if row in played else real.get(row[:3], row[3])
            for row in listed.itertuples(index=False, name=None)
        ]
    return games.assign(**starters)
