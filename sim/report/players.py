"""Tables of player forecasts, for the terminal and for a run's page."""

import pandas as pd

from ratings.model import cards as schema
from sim.report.table import Column, Table

_RUSHING = {"carries": "Carries", "rushing_yards": "Rush yds", "rushing_tds": "Rush TD"}
_CATCHING = {"receptions": "Catches", "receiving_yards": "Rec yds", "receiving_tds": "Rec TD"}
_PASSING = {"passing_yards": "Pass yds", "passing_tds": "Pass TD", "passing_interceptions": "Int"}
_DEFENSE = {"def_sacks": "Sacks", "def_interceptions": "Int", "def_pass_defended": "Defended"}
# Each table's positions and columns. The first four are ranked by fantasy points.
GROUPS = {
    "Quarterbacks": (schema.QB, _PASSING | {"rushing_yards": "Rush yds", "rushing_tds": "Rush TD"}),
    "Backs": (schema.BACKS, _RUSHING | {"receptions": "Catches", "receiving_yards": "Rec yds"}),
    "Wide receivers": (("WR",), {"targets": "Targets"} | _CATCHING),
    "Tight ends": (("TE",), {"targets": "Targets"} | _CATCHING),
    "Kickers": (schema.KICKER, {"fg_made": "Made", "fg_att": "Tried", "pat_made": "Extra points"}),
    "Front seven": (schema.RUSHERS + schema.LINEBACKERS, _DEFENSE),
    "Secondary": (schema.SECONDARY, {"def_interceptions": "Int"} | _DEFENSE),
    "Linemen and punters": (schema.LINEMEN + schema.PUNTER, {}),
}
FANTASY = list(GROUPS)[:4]
SCORING_NAMES = {"ppr": "PPR", "half": "half-PPR", "standard": "standard"}


def forecast_tables(players: pd.DataFrame, groups: list[str], most: int) -> list[Table]:
    """The leading rows of `sim.player_forecasts` in each of the `GROUPS` that has any."""
    weekly, tables = "plays_prob" in players, []
    presence = Column("plays_prob", "Plays", ".0%") if weekly else Column("games", "Games", ".1f")
    for title in groups:
        positions, headings = GROUPS[title]
        rows = players[players["position"].isin(positions)]
        merit = rows["points" if title in FANTASY else next(iter(headings), presence.name)]
        rows = rows.loc[(merit * rows.get("plays_prob", 1)).nlargest(most).index]
        digits = ".1f" if weekly else ".0f"
        columns = [Column("player_name", "Player"), Column("team", "Team"), presence]
        if title in FANTASY:
            ends = zip(rows["points_p10"], rows["points_p90"], strict=True)
            rows = rows.assign(range=[f"{low:z.0f} to {high:z.0f}" for low, high in ends])
            columns += [Column("points", "Points", digits), Column("range", "80% range")]
            if not weekly and players["points_so_far"].any():
                columns.append(Column("points_so_far", "So far", digits, optional=True))
        for name, heading in headings.items():
            spec = "z,.0f" if rows[name].max() >= 50 else "z.1f"
            columns.append(Column(name, heading, spec, optional=title in FANTASY))
        tables += [Table(rows, columns, title)] if len(rows) else []
    return tables


def basis(week: int | None, scoring: str) -> str:
    points = f"Points are {SCORING_NAMES[scoring.lower()]} fantasy points."
    if week is None:
        return f"Means for the whole regular season, missed games included. {points}"
    return f"Means for week {week}, given that he plays. {points}"
