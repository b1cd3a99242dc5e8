"""Real files with parts withheld or scrambled."""

import numpy as np

from ratings.nflverse.sources import Sources

SEASON = 2024
BASIC = {"games", "stats", "snaps", "roster"}
NAMES_A_ROW = {"season", "week", "play_id"}
LINES = ["spread_line", "total_line", "away_moneyline", "home_moneyline"]


class Altered(Sources):
    """The real files with some kinds withheld, and `change(kind, table)` made to one season's."""

    def __init__(self, whole, kinds=None, change=None):
        super().__init__(whole.folder)
        self.whole, self.kinds, self.change = whole, kinds, change

    def _load(self, kind, season):
        if self.kinds and kind not in self.kinds:
            return None
        if (kind, season) not in self._tables:
            table = self.whole._load(kind, season)
            if table is not None and self.change and season == SEASON:
                table = self.change(kind, table.copy())
            self._tables[kind, season] = table
        return self._tables[kind, season]


def scrambled_from(week):
    """Shuffle every result, statistic and snap count from a week on, and every later roster
    and injury report.
    """
    random = np.random.default_rng(week)

    def shuffle(table, rows, columns):
        for column in table.columns.intersection(columns):
            order = random.permutation(int(rows.sum()))
            table.loc[rows, column] = table.loc[rows, column].iloc[order].array

    def change(kind, table):
        everywhere = table.index == table.index
        later, from_now = table["week"] > week, table["week"] >= week
        places = ["team", "status", "position", "depth_chart_position", "ngs_position"]
        if kind == "games":
            shuffle(table, from_now, ["away_score", "home_score", "result", "total", "overtime"])
            shuffle(table, later, ["away_qb_id", "home_qb_id", "away_coach", "home_coach"])
            unsettled = later & (table["game_type"] != "REG")
            shuffle(table, unsettled, ["away_team", "home_team"])
            shuffle(table, everywhere, LINES)
        elif kind == "roster":
            shuffle(table, everywhere, [*places, "jersey_number"])
        elif kind == "injuries":
            shuffle(table, later, ["team", "player_id", "report_status", "practice_status"])
        elif kind in ("weekly_rosters", "depth_charts"):
            shuffle(table, later, [*places, "rank", "jersey_number", "player_id"])
            if "status" in table:
                shuffle(table, from_now & table["status"].isin(["ACT", "INA"]), ["status"])
        else:
            shuffle(table, from_now, table.select_dtypes("number").columns.difference(NAMES_A_ROW))
            shuffle(table, later, ["team", "position", "player_id", "pfr_id"])
        return table

    return change
