"""A season's real games, and what each team did and allowed in them."""

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.model.league import SCHEDULE
from ratings.nflverse.choices import NEEDED_COLUMNS, choices_by_game
from ratings.nflverse.sources import Sources, file_stem, regular_season
from ratings.teams import team_code

LONG_GAIN = 20

# A team's line, as sums of its players' weekly statistics. One the file lacks is left out.
_SAME_NAME = """attempts completions passing_yards passing_tds passing_interceptions sacks_suffered
    sack_yards_lost carries rushing_yards rushing_tds fg_att fg_made penalties penalty_yards
    kickoff_returns kickoff_return_yards punt_returns punt_return_yards"""
_SUMS = {name: name for name in _SAME_NAME.split()} | {
    "return_tds": "def_tds special_teams_tds fumble_recovery_tds",
    "plays": "attempts sacks_suffered carries",
    "scrimmage_fumbles_lost": "sack_fumbles_lost rushing_fumbles_lost receiving_fumbles_lost",
    "punts": "pt_att pt_blocked",
    "gains_of_20_or_more": "passing_20 rushing_20",
}
_POINTS = {
    6: "passing_tds rushing_tds def_tds special_teams_tds fumble_recovery_tds",
    3: "fg_made",
    2: "passing_2pt_conversions rushing_2pt_conversions def_safeties",
    1: "pat_made",
}


def real_schedule(sources: Sources, season: int) -> pd.DataFrame:
    """The regular season's `SCHEDULE` rows. Scores and neutral sites need the `games` file."""
    games = sources.optional("games", season)
    if games is None:
        games = _games_in_snap_counts(sources, season)
    return _as_schedule(regular_season(games))


def real_playoffs(sources: Sources, season: int) -> pd.DataFrame:
    """`SCHEDULE` rows of the playoff games that have a result."""
    games = sources.table("games", season)
    return _as_schedule(games[(games["game_type"] != "REG") & games["home_score"].notna()])


def _as_schedule(games: pd.DataFrame) -> pd.DataFrame:
    neutral = games.reindex(columns=["location"])["location"].astype("str").str.lower() == "neutral"
    games = games.assign(neutral=neutral).reindex(columns=SCHEDULE)
    games = games.astype({"week": "int64", "away_score": float, "home_score": float})
    games["overtime"] = games["overtime"] == 1
    return games.sort_values("week", kind="stable", ignore_index=True)


def _games_in_snap_counts(sources: Sources, season: int) -> pd.DataFrame:
    games = sources.table("snaps", season).drop_duplicates("game_id")
    sides = games["game_id"].str.extract(r"^\d{4}_\d+_([A-Za-z]+)_([A-Za-z]+)$")
    if len(odd := games["game_id"][sides[0].isna()]):
        cause = f"game_id {odd.iloc[0]!r} is not of the form season_week_away_home."
        raise InputError(cause, file_stem("snaps", season))
    return games.assign(away_team=sides[0].map(team_code), home_team=sides[1].map(team_code))


def by_side(schedule: pd.DataFrame) -> pd.DataFrame:
    """A row per team and game; `game` counts the team's games from 1, `site` is 1 at home."""
    sides = pd.concat(
        pd.DataFrame(
            {
                "team": schedule[f"{own}_team"],
                "week": schedule["week"],
                "opponent": schedule[f"{other}_team"],
                "site": np.where(schedule["neutral"], 0, site),
                "points": schedule[f"{own}_score"],
            }
        )
        for own, other, site in (("home", "away", 1), ("away", "home", -1))
    ).sort_values(["team", "week"], ignore_index=True)
    return sides.assign(game=sides.groupby("team").cumcount() + 1)


def team_weeks(sources: Sources, season: int) -> pd.DataFrame:
    """`by_side` for the games played, with each statistic and its twin `..._allowed`.

    Without `games`, points are added up from the players' scoring.
    """
    stats = regular_season(sources.table("stats", season))
    sums = stats.groupby(["team", "week"]).sum(numeric_only=True)
    lines = pd.DataFrame(
        {
            name: sums[parts.split()].sum(axis=1)
            for name, parts in _SUMS.items()
            if all(part in sums for part in parts.split())
        }
    )
    if (plays := sources.optional("plays", season)) is not None:
        counted = _counted_in_plays(regular_season(plays))
        if set(plays) >= NEEDED_COLUMNS:
            counted = counted.join(choices_by_game(regular_season(plays)))
        lines = lines.combine_first(counted.reindex(lines.index))
    weeks = by_side(real_schedule(sources, season)).join(lines, on=["team", "week"], how="inner")
    scored = sum(
        points * sums.reindex(columns=kinds.split()).sum(axis=1)
        for points, kinds in _POINTS.items()
    )
    weeks = weeks.set_index(["team", "week"]).fillna({"points": scored}).reset_index()
    allowed = weeks.set_index(["opponent", "week"])[["points", *lines]].add_suffix("_allowed")
    return weeks.join(allowed, on=["team", "week"])


def _counted_in_plays(plays: pd.DataFrame) -> pd.DataFrame:
    kind, down = plays["play_type"], plays["down"]
    scrimmage = kind.isin(["run", "pass"]) & down.notna()
    counts = {
        "punts": kind == "punt",
        "gains_of_20_or_more": scrimmage & (plays["yards_gained"] >= LONG_GAIN),
        "runs_for_no_gain_or_loss": scrimmage & (kind == "run") & (plays["yards_gained"] <= 0),
        "fourth_down_tries": scrimmage & (down == 4),
    }
    keys = [plays["posteam"].rename("team"), plays["week"]]
    return pd.DataFrame(counts).groupby(keys).sum()
