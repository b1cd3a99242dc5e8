"""The `players` and `player_games` tables: box-score lines with names and fantasy points."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ratings.records import Rows, dtype_of
from sim.football.box import FirstLines, PlayerLine
from sim.football.play import NOBODY

# nflverse's `fantasy_points`; `fantasy_points_ppr` adds one for a catch.
FANTASY_POINTS = {
    "passing_yards": 0.04, "passing_tds": 4, "passing_interceptions": -2,
    "rushing_yards": 0.1, "rushing_tds": 6, "receiving_yards": 0.1, "receiving_tds": 6,
    "special_teams_tds": 6,
    "passing_2pt_conversions": 2, "rushing_2pt_conversions": 2, "receiving_2pt_conversions": 2,
    "sack_fumbles_lost": -2, "rushing_fumbles_lost": -2, "receiving_fumbles_lost": -2,
}  # fmt: skip
_COUNTS = list(dtype_of(PlayerLine).names or ())
_WHO = ["team", "player_id", "player_name", "position"]


def first_lines(teams: np.ndarray, places: int) -> Rows[FirstLines]:
    """`teams` numbers the set of lines of each fixture and side, or is -1 for none."""
    firsts = Rows(FirstLines, len(teams))
    firsts.array["of_side"] = np.where(teams < 0, -1, teams.astype(np.int64) * places)
    return firsts


def fantasy_points(counts: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    points = np.round(sum(worth * counts[name] for name, worth in FANTASY_POINTS.items()), 2)
    return {"fantasy_points": points, "fantasy_points_ppr": points + counts["receptions"]}


def line_table(
    lines: Rows[PlayerLine],
    teams: np.ndarray,
    codes: list[str],
    roster: pd.DataFrame,
    together: int = 1,
) -> tuple[np.ndarray, pd.DataFrame]:
    """A row for each player who played, and which set of lines it is from.

    `teams` is the team of each set. Rows are in the order of the `roster` within each run of
    `together` sets.
    """
    places = int(roster["place"].max()) + 1
    row_of = np.full((len(codes), places), -1)
    row_of[pd.Index(codes).get_indexer(roster["team"]), roster["place"]] = range(len(roster))
    row_of[:, NOBODY] = -1
    counts = lines.array.view(np.int64).reshape(len(teams), places, len(_COUNTS))
    group, place = np.nonzero(counts.any(axis=2) & (row_of[teams] >= 0))
    rows = row_of[teams[group], place]
    order = np.lexsort((rows, group // together))
    group, place, rows = group[order], place[order], rows[order]
    columns = dict(zip(_COUNTS, counts[group, place].T.astype(np.int32, order="C"), strict=True))
    columns["def_half_sacks"] = columns["def_half_sacks"] / 2
    totals = pd.DataFrame(columns | fantasy_points(columns), copy=False)
    totals = totals.rename(columns={"def_half_sacks": "def_sacks"})
    return group, pd.concat([roster[_WHO].iloc[rows].reset_index(drop=True), totals], axis=1)


def season_table(
    lines: Rows[PlayerLine], sims: range, codes: list[str], roster: pd.DataFrame
) -> pd.DataFrame:
    """From lines laid out by sim, team and roster place."""
    teams = np.tile(np.arange(len(codes)), len(sims))
    group, table = line_table(lines, teams, codes, roster, len(codes))
    table.insert(0, "sim", (group // len(codes) + sims.start).astype(np.int32))
    return table


def game_table(
    lines: Rows[PlayerLine], fixtures: np.ndarray, codes: list[str], roster: pd.DataFrame
) -> pd.DataFrame:
    """From lines laid out by fixture, side and roster place."""
    group, table = line_table(lines, fixtures["team"].ravel(), codes, roster)
    opponents = pd.array(codes, dtype="str").take(fixtures["team"][:, ::-1].ravel()[group])
    table.insert(1, "opponent_team", opponents)
    table.insert(0, "week", fixtures["week"][group // 2])
    table.insert(0, "fixture", group // 2)
    return table.drop(columns="games")
