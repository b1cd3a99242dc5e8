"""The one gate between nflverse's files and a forecast: the files as they stood before a week.

What passes from the week itself or later is listed in docs/forecasts.md.
"""

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.nflverse.historical import NEEDED_FILES
from ratings.nflverse.ids import UNLINKED, link_ids
from ratings.nflverse.repairs import COPIED, games_without, name_games
from ratings.nflverse.sources import FIRST_SEASON, Sources, file_stem, regular_season
from ratings.notices import notify

WHO = ["player_id", "player_name", "team", "position"]
ON_ROSTER = [*WHO, "week", "status", "depth_chart_position", "jersey_number", "weight"]
FIXTURE = ["game_id", "season", "game_type", "week", "gameday", "location"]
FIXTURE += ["away_team", "home_team"]
RESULT = ["away_score", "home_score", "overtime"]
LISTED = ["away_qb_id", "home_qb_id", "away_qb_name", "home_qb_name", "away_coach", "home_coach"]
_GAME_DAY_STATUS = {"INA": "ACT"}  # inactives are named 90 minutes before kickoff
_UNSIGNED_PICK = "R09"  # on a reserve list only until he signs
PLAYOFF_ROUNDS = 4
_IDS = ["pfr_id", "player_id"]


def check_week(sources: Sources, season: int, week: int) -> None:
    """Refuse a week that the files cannot support, and say what is missing."""
    if season <= FIRST_SEASON:
        raise InputError(
            f"Projection cards need snap counts from the season before, and those begin in "
            f"{FIRST_SEASON}; choose {FIRST_SEASON + 1} or later."
        )
    _renew_short_files(sources, season, week)
    if sources.optional("games", season) is None and sources.optional("games", season - 1) is None:
        sources.require(["games"], season)
    if sources.optional("games", season) is None:
        raise InputError(f"the games file has no schedule for {season}.", sources.folder)
    try:
        sources.require([*NEEDED_FILES, "games"], season - 1)
    except InputError as missing:
        raise InputError(f"a forecast of {season} starts from {season - 1}. {missing}") from None
    games = sources.table("games", season)
    last = int(regular_season(games)["week"].max())
    if not 1 <= week <= last + PLAYOFF_ROUNDS:
        raise InputError(
            f"there is no week {week} in {season}: choose 1 to {last}, or {last + 1} to "
            f"{last + PLAYOFF_ROUNDS} for a round of the playoffs."
        )
    unplayed = games[(games["week"] < week) & games["home_score"].isna()].sort_values("week")
    if len(unplayed):
        first = unplayed.iloc[0]
        raise InputError(
            f"week {week} of {season} is beyond the data: the games file has no result for "
            f"{first['game_id']}. The latest week to build for is {int(first['week'])}."
        )
    if (reach := int(games["week"].max())) < week - 1:
        raise InputError(
            f"week {week} of {season} is beyond the data: the games file ends with week {reach}. "
            f"The latest week to build for is {reach + 1}."
        )
    sources.require(NEEDED_FILES if week > 1 else ["roster"], season)
    for kind in ("stats", "snaps") if week > 1 else ():
        if (reach := int(sources.table(kind, season)["week"].max())) < week - 1:
            raise InputError(
                f"week {week} of {season} is beyond the data: {file_stem(kind, season)} ends "
                f"with week {reach}. The latest week to build for is {reach + 1}."
            )
        lacking = games_without(sources.table(kind, season), _played_before(games, week))
        if kind == "snaps" and (lacking["week"] == 1).any():
            raise InputError(
                f"week {week} of {season} is beyond the data: {file_stem(kind, season)} has no "
                f"rows for {name_games(lacking)}. The latest week to build for is 1."
            )
        if len(lacking):
            notify(
                f"{file_stem(kind, season)} has no rows for {name_games(lacking)}, so only the "
                "scores of those games are used."
            )


def _played_before(games: pd.DataFrame, week: int) -> pd.DataFrame:
    earlier = games[games["week"] < week]
    return earlier.melt("week", ["away_team", "home_team"], value_name="team")[["week", "team"]]


def _renew_short_files(sources: Sources, season: int, week: int) -> None:
    """The cache may hold a download from before the week's files were complete."""
    if sources.folder is not None:
        return
    games = sources._load("games", season)
    if games is None or games["week"].max() < week or _awaits_results(games, week):
        sources.fetch_again("games", season)
    if (games := sources._load("games", season)) is None:
        return
    needed = dict.fromkeys(["stats", "snaps"], week) if week > 1 else {}
    for kind, before in (needed | dict.fromkeys(["injuries", "weekly_rosters"], week + 1)).items():
        if (table := sources._load(kind, season)) is None:
            continue
        if kind == "injuries":
            table = table.dropna(subset="report_status")
        wanted = _played_before(games[games["week"] == before - 1], before)
        if len(games_without(table[~table.reindex(columns=[COPIED])[COPIED].eq(True)], wanted)):
            sources.fetch_again(kind, season)


def _awaits_results(games: pd.DataFrame, week: int) -> bool:
    return bool(games.loc[games["week"] < week, "home_score"].isna().any())


class SourcesBefore(Sources):
    """`Sources` that end before `week` of `season`, and hold no betting lines.

    For that season, "roster" is each team's newest roster and "depth_charts" its newest chart.
    A team that has no roster and has yet to play gets as its roster those who appear for it in
    the week. `identities` has by player_id what no trade or result changes.
    """

    def __init__(self, whole: Sources, season: int, week: int) -> None:
        check_week(whole, season, week)
        super().__init__(whole.folder)
        self._whole, self.season, self.week = whole, season, week
        self.lacked = whole.lacked
        self.identities = self._identities()
        snaps = whole._load("snaps", season)
        if snaps is None:
            snaps = whole.table("snaps", season - 1).iloc[:0]
        earlier = snaps[snaps["week"] < week]
        opening = snaps[(snaps["week"] == week) & ~snaps["team"].isin(earlier["team"].unique())]
        self._ids = self._link_again(pd.concat([earlier, opening]))
        self._appeared = self._linked(opening)[WHO].sort_values(WHO)

    def optional(self, kind: str, season: int) -> pd.DataFrame | None:
        if self._load(kind, season) is None:
            self._whole.optional(kind, season)  # which knows why
        return self._load(kind, season)

    def _load(self, kind: str, season: int) -> pd.DataFrame | None:
        if season > self.season:
            return None
        if (season, self.week) == (self.season, 1) and kind in ("stats", "snaps"):
            return self._whole.table(kind, season - 1).iloc[:0]  # rightly empty, so not lacking
        if (kind, season) not in self._tables:
            self._tables[kind, season] = self._cut(kind, season)
        return self._tables[kind, season]

    def _cut(self, kind: str, season: int) -> pd.DataFrame | None:
        table = self._whole._load(kind, season)
        if table is None:
            return None
        if kind == "games":
            return self._games(table, season)
        if season < self.season:
            return table
        if kind == "roster":
            return self._rosters(table)
        if kind == "depth_charts":
            return self._depth_charts(table)
        if kind == "injuries":
            return table[table["week"] <= self.week]
        earlier = table[table["week"] < self.week]
        return self._linked(earlier) if "pfr_id" in earlier else earlier

    def _games(self, table: pd.DataFrame, season: int) -> pd.DataFrame:
        games = table.reindex(columns=FIXTURE + RESULT + LISTED)
        if season < self.season:
            return games
        games = games.astype(dict.fromkeys(RESULT, float))
        games.loc[games["week"] >= self.week, RESULT] = np.nan
        games.loc[games["week"] > self.week, LISTED] = np.nan
        return games[(games["game_type"] == "REG") | (games["week"] <= self.week)]

    def _rosters(self, of_season: pd.DataFrame) -> pd.DataFrame:
        """Each team from the first source that has it."""
        sources = [self._appeared.assign(week=self.week, status="ACT")]
        if (weekly := self._whole.optional("weekly_rosters", self.season)) is not None:
            sources.insert(0, _newest(weekly[weekly["week"] <= self.week], "week"))
        # The season's own file shows its end, so it serves only if it was saved beforehand.
        dated = of_season.reindex(columns=["week"])["week"]
        unbegun = self._whole._load("snaps", self.season) is None and not (dated > 1).any()
        if self.week == 1 and (unbegun or (dated == 1).all()):
            sources.append(of_season.assign(week=1))
        columns = [*ON_ROSTER, "status_description_abbr"]
        rows = pd.concat(t.reindex(columns=columns).assign(source=n) for n, t in enumerate(sources))
        rows = rows[rows["source"] == rows.groupby("team")["source"].transform("min")]
        rows = rows.dropna(subset="player_id").sort_values(["team", "player_id"], kind="stable")
        status = rows["status"].fillna("ACT").replace(_GAME_DAY_STATUS)
        if self.week == 1:
            status = status.mask(rows["status_description_abbr"].isin([_UNSIGNED_PICK]), "ACT")
        kinds = dict.fromkeys([*WHO, "status", "depth_chart_position"], "str") | {"week": float}
        return rows.assign(status=status)[ON_ROSTER].astype(kinds).reset_index(drop=True)

    def _depth_charts(self, table: pd.DataFrame) -> pd.DataFrame:
        if "dt" not in table:
            return _newest(table[table["week"] <= self.week], "week")
        games = self.table("games", self.season)
        days = games.loc[games["week"] <= self.week].groupby("week")["gameday"].min().dropna()
        dated = table.assign(dt=table["dt"].astype(str))
        return _newest(dated[dated["dt"] < str(days.max() if len(days) else "")], "dt")

    def _identities(self) -> pd.DataFrame:
        numbers = ["draft_number", "rookie_year", "weight"]
        tables = [self._whole.table("roster", self.season - ago) for ago in (1, 0)]
        if (players := self._whole.optional("players", 0)) is not None:
            renamed = {"draft_pick": "draft_number", "rookie_season": "rookie_year"}
            tables.insert(0, players.rename(columns=renamed))
        people = pd.concat(t.reindex(columns=[*WHO[:2], *numbers]) for t in tables)
        people[numbers] = people[numbers].apply(pd.to_numeric, errors="coerce")
        return people.groupby("player_id").first()

    def _link_again(self, snaps: pd.DataFrame) -> dict[str, str]:
        """The whole season's files would match names by the teams that players join later."""
        whole = self._whole
        roster = whole.table("roster", self.season).sort_values(WHO[:2])
        before = whole.table("snaps", self.season - 1)
        before = before[~before["player_id"].str.startswith(UNLINKED)]
        tables = [before, whole.optional("players", 0), roster]
        links = pd.concat(t.reindex(columns=_IDS).astype("string") for t in tables if t is not None)
        lists = [roster.assign(team="", position=""), self._load("stats", self.season)]
        if (weekly := whole._load("weekly_rosters", self.season)) is not None:
            lists.append(weekly[weekly["week"] <= self.week])
        named = pd.concat(table[WHO] for table in lists if table is not None)
        named = named.dropna(subset="player_id").drop_duplicates().sort_values(WHO)
        wanted = snaps[["pfr_id", *WHO[1:]]].drop_duplicates()
        links = links.dropna().drop_duplicates("pfr_id").drop_duplicates("player_id")
        return dict(links.to_numpy()) | link_ids(wanted, links, named)

    def _linked(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(player_id=table["pfr_id"].map(self._ids).astype("str"))


def _newest(table: pd.DataFrame, when: str) -> pd.DataFrame:
    return table[table[when] == table.groupby("team")[when].transform("max")]
