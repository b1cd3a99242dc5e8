"""The tables that a forecast works from, gathered from the files as they stood before the week."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ratings.nflverse.estimate.history import SIDES, History, read_history
from ratings.nflverse.projection.absences import REPORTED
from ratings.nflverse.projection.cutoff import WHO, SourcesBefore
from ratings.nflverse.projection.news import open_news, read_news
from ratings.nflverse.sources import regular_season
from ratings.nflverse.two_way import SplitJobs
from ratings.tables.table import Table

SEASONS_OF_SCORES = 8
SEASONS_OF_PLAYERS = 2
GONE = ("CUT", "RET", "TRD", "TRC", "TRT", "UFA")


@dataclass(frozen=True)
class Known:
    """What was known before `week` of `season`.

    - `history`: finished games, statistics and snap counts of this season and several before.
    - `schedule`: this regular season, with scores before the week only.
    - `listed`: by team, the quarterback and coach listed for the week's game.
    - `charts`: each team's newest depth chart, as player_id, team, slot and `string` (1 starts).
    - `reports`: this season's injury reports, up to the week's.
    - `news`: the user's, as `read_news` gives it.
    """

    sources: SourcesBefore
    season: int
    week: int
    history: History
    schedule: pd.DataFrame
    listed: pd.DataFrame
    charts: pd.DataFrame
    reports: pd.DataFrame
    news: pd.DataFrame
    data_through: str

    @property
    def snaps(self) -> pd.DataFrame:
        return self.history.snaps

    @cached_property
    def jobs(self) -> SplitJobs:
        return SplitJobs(self.sources)

    @cached_property
    def reporting(self) -> set[str]:
        """Teams whose report for the week is final: early in a week it has only practices."""
        rows = self.reports[self.reports["week"] == self.week]
        return set(rows.loc[rows["report_status"].isin(REPORTED), "team"])

    @property
    def teams(self) -> list[str]:
        return sorted({*self.schedule["away_team"], *self.schedule["home_team"]})

    @property
    def last_week(self) -> int:
        return int(self.schedule["week"].max())

    @cached_property
    def starts(self) -> pd.DataFrame:
        """This season's starting quarterbacks in order: week, team, qb and who was `listed`."""
        games = self.history.games[self.history.games["season"] == self.season]
        sides = [games[["week", f"{s}_team", f"{s}_qb_id", f"{s}_listed"]] for s in SIDES]
        starts = pd.concat(s.set_axis(["week", "team", "qb", "listed"], axis=1) for s in sides)
        return starts.sort_values("week", kind="stable", ignore_index=True)


def gather(sources: SourcesBefore, news: Table | None = None) -> Known:
    season, week = sources.season, sources.week
    of_scores, of_players = (
        range(season - earlier, season + 1) for earlier in (SEASONS_OF_SCORES, SEASONS_OF_PLAYERS)
    )
    history = read_history(sources, of_scores, of_players)
    games = sources.table("games", season)
    charts = _charts(sources.optional("depth_charts", season))
    dates = [*history.games["gameday"].dropna().astype(str), *charts.pop("dt").dropna()]
    return Known(
        sources=sources,
        season=season,
        week=week,
        history=history,
        schedule=regular_season(games),
        listed=_listed(games[games["week"] == week]),
        charts=charts,
        reports=_reports(sources.optional("injuries", season)),
        news=read_news(open_news(None) if news is None else news, _people(sources, history), week),
        data_through=max(dates, default="")[:10],
    )


def _people(sources: SourcesBefore, history: History) -> pd.DataFrame:
    """Everyone whom news may name, with his latest team first."""
    rosters = sources.table("roster", sources.season).sort_values("week", ascending=False)
    rosters = rosters.assign(now=~rosters["status"].isin(GONE))
    snaps = history.snaps[history.snaps["season"] >= sources.season - 1]
    snaps = snaps.sort_values(["season", "week"], ascending=False).drop_duplicates("player_id")
    snaps = snaps.assign(now=~snaps["team"].isin(rosters["team"].unique()))
    people = pd.concat([rosters[rosters["now"]], snaps, rosters], ignore_index=True)
    return people[[*WHO, "now"]].astype({"now": bool})


def _reports(table: pd.DataFrame | None) -> pd.DataFrame:
    columns = ["player_id", "team", "week", "report_status", "practice_status"]
    rows = (pd.DataFrame() if table is None else table).reindex(columns=columns)
    rows = rows.dropna(subset="player_id").drop_duplicates(columns[:3], keep="last")
    rows = rows.astype(dict.fromkeys(columns, object) | {"week": float})
    return rows.assign(
        report_status=rows["report_status"].fillna("").astype("str").str.strip().str.title()
    )


def _listed(coming: pd.DataFrame) -> pd.DataFrame:
    columns = ["team", "qb_id", "qb_name", "coach"]
    sides = [coming[[f"{side}_{c}" for c in columns]].set_axis(columns, axis=1) for side in SIDES]
    return pd.concat(sides).astype(object).drop_duplicates("team").set_index("team")


def _charts(table: pd.DataFrame | None) -> pd.DataFrame:
    columns = ["player_id", "team", "slot", "string", "dt"]
    if table is None:
        return pd.DataFrame(columns=columns).astype("str").astype({"string": float})
    string = table["rank"]
    if "pos_slot" in table:  # the dated layout counts on through a position's several slots
        string = table.groupby(["team", "slot", "pos_slot"])["rank"].rank(method="first")
    rows = table.assign(string=string).reindex(columns=columns)
    return rows.dropna(subset=["player_id", "slot", "string"])
