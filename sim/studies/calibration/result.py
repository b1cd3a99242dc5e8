"""What a calibration returns, and its place in the new league's folder."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ratings.folders.folder import load_league, save_league
from ratings.model.league import League
from ratings.notices import gives_notices
from ratings.tables.table import read_table, write_table
from sim.runs.store.folder import (
    new_manifest,
    read_manifest,
    write_manifest,
)
from sim.studies.calibration.dials import COLUMNS, Sheet

KIND = "calibration"
SUBFOLDER = "calibration"
FIT_NOT_FORECAST = "This is a fit to the targets, not a forecast."
_TABLES = ("targets", "moves", "games")
_TEXT = "level team player_id player_name position statistic status rating"


@dataclass(frozen=True, eq=False)
class Calibration:
    """The fitted league and how well it fits.

    - `targets`: a row per target, with its statistic `before` and `after`, the simulation error
      `after_se`, one season's `luck` (an SD), a `status` of met, missed or unreachable, and for
      the last the `nearest` value that legal cards reach.
    - `moves`: a row per rating that changed, with `before`, `after` and `change`.
    - `games`: margins, overtime and ties, `real` (if known), `before` and `after`.

    Example:
        fit = sim.open_calibration("my-calibration")
        sim.simulate_season(fit.league).summary
    """

    league: League
    targets: pd.DataFrame
    moves: pd.DataFrame
    games: pd.DataFrame

    def __repr__(self) -> str:
        return f"Calibration({self.league.settings.name!r}: {self.headline()})"

    def headline(self) -> str:
        met = (self.targets["status"] == "met").sum()
        return f"{met:,} of {len(self.targets):,} targets met; {len(self.moves):,} ratings moved."

    def subjects(self) -> pd.Series:
        """Whom each target is about, in words."""
        team, name = self.targets["team"], self.targets["player_name"]
        return (name + " (" + team + ")").where(name != "", team).replace("", "League")

    def misses(self) -> pd.DataFrame:
        """The targets not met: the unreachable first, then by the miss against a season's luck."""
        missed = self.targets[self.targets["status"] != "met"]
        size = ((missed["after"] - missed["target"]).abs() / missed["luck"]).fillna(0)
        return missed.iloc[np.lexsort((-size, missed["status"] != "unreachable"))]

    def summary(self) -> pd.DataFrame:
        """A row per team or player statistic: its mean absolute miss before and after."""
        fitted = self.targets[self.targets["level"] != "league"]
        misses = fitted[["before", "after"]].sub(fitted["target"], axis=0).abs()
        groups = misses.add_prefix("miss_").groupby(
            [fitted["level"], fitted["statistic"]], sort=False
        )
        return groups.size().rename("targets").to_frame().join(groups.mean()).reset_index()


def figure_text(value: float) -> str:
    """Three or four digits, whether of a season's yards or of a rate."""
    size = abs(value)
    return f"{value:.{0 if size >= 1000 else 1 if size >= 50 else 2 if size >= 1 else 3}f}"


def moves_between(start: League, fitted: League) -> pd.DataFrame:
    sheet, after = Sheet.of(start), Sheet.of(fitted).values
    moved = np.abs(after - sheet.values) > 0
    moved[:-1, COLUMNS.index("home_field")] = False  # every team's row holds the same number
    rows, columns = np.nonzero(moved)
    moves = sheet.rows.iloc[rows][["team", "player_id", "player_name", "position"]].assign(
        rating=np.array(COLUMNS)[columns], before=sheet.values[moved], after=after[moved]
    )
    moves.loc[moves["rating"] == "home_field", "team"] = ""
    return moves.assign(change=(moves["after"] - moves["before"]).round(6)).reset_index(drop=True)


def save_calibration(
    result: Calibration, out: str | Path, seed: int, options: Mapping[str, Any]
) -> None:
    folder = save_league(result.league, out)
    for name in _TABLES:
        write_table(getattr(result, name).round(4), folder / SUBFOLDER / f"{name}.csv")
    write_manifest(folder, new_manifest(KIND, seed, options, complete=True))


@gives_notices
def open_calibration(folder: Calibration | str | Path) -> Calibration:
    """Open a saved calibration.

    folder: the `out` of `calibrate`. A `Calibration` is returned as it is.

    Returns a `Calibration`, with the fitted `league` and the DataFrames `targets`, `moves` and
    `games`.

    Example:
        sim.open_calibration("my-calibration").moves
    """
    if isinstance(folder, Calibration):
        return folder
    read_manifest(folder, KIND)
    frames = []
    for name in _TABLES:
        table = read_table(Path(folder) / SUBFOLDER / f"{name}.csv", ["before", "after"])
        columns = {
            column: table.text(column, blank="")
            if column in _TEXT.split()
            else table.numbers(column, blank=math.nan)
            for column in table.columns
        }
        frames.append(pd.DataFrame(columns).reset_index(drop=True))
    return Calibration(load_league(folder), *frames)
