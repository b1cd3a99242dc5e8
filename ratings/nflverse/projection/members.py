"""Who is on each team before a week, and how likely each man is to play in it."""

import numpy as np
import pandas as pd

from ratings.nflverse.projection import absences
from ratings.nflverse.projection.known import Known
from ratings.nflverse.projection.news import NEVER

ACTIVE = "ACT"
RESERVE_LISTS = ("RES", "PUP", "SUS", "EXE", "NWT", "RSN")
ABSENT_AFTER = 2  # games missed in a row; with no roster, he is then taken to be on reserve

_WHO = ["team", "player_id", "player_name", "position"]
_COLUMNS = [*_WHO, "missed", "absence", "presence"]


def members(known: Known) -> pd.DataFrame:
    """A row per player: team, name, listed position, and the fields of `news.Item`.

    He is `out` if he has no place in the usual lineup. Each team is taken from the best source
    that has it: its newest roster, this season's snap counts, or the end of last season.
    """
    played = _games_missed(known.snaps, known.season)
    if known.week == known.last_week + 1:  # whoever sat out the last week may only have rested
        played["missed"] = (played["missed"] - 1).clip(lower=0)
    last_week = played.groupby("team")["team_week"].max()
    rosters = known.sources.table("roster", known.season)
    rosters = rosters[rosters["week"] >= last_week.reindex(rosters["team"], fill_value=0).values]
    openers = known.starts.drop_duplicates("team")["qb"].tolist()
    rostered = _from_rosters(rosters, played)
    sources = [
        rostered,
        _from_snaps(played, openers),
        _from_snaps(_games_missed(known.snaps, known.season - 1), []),
    ]
    covered: set[str] = set()
    parts = []
    for source in sources:
        parts.append(source.loc[~source["team"].isin(covered), _COLUMNS])
        covered.update(source["team"])
    # A listing outweighs a guess from snap counts and a stale roster, but not a reserve list.
    reserves = rostered[(rostered["presence"] == 0) & (rostered["week"] == known.week)]
    listed = _listed_quarterbacks(known)
    listed = listed[~listed["player_id"].isin(reserves["player_id"])]
    found = pd.concat([listed, *parts], ignore_index=True)
    found = found[found["team"].isin(known.teams)].drop_duplicates("player_id")
    found = _with_report(found.astype({"presence": float, "missed": float}), known, rostered)
    found = pd.concat([known.news, found.assign(back=NEVER, starts="")]).drop_duplicates(
        "player_id"
    )

    on_reserve = found["absence"].isin([absences.RESERVE, absences.NEWLY_RESERVE])
    dated = found["absence"] == absences.NEWS
    found["out"] = on_reserve | (dated & (found["back"] > known.last_week + 1))
    if known.week > known.last_week:  # playoff games have no lineups of their own
        found["out"] = found["presence"] < absences.LIKELY
    return found.drop(columns="missed").sort_values(["team", "player_id"], ignore_index=True)


def _with_report(found: pd.DataFrame, known: Known, rostered: pd.DataFrame) -> pd.DataFrame:
    """The week's injury report replaces guesses, for all but those on a reserve list."""
    report = known.reports[(known.reports["week"] == known.week)].drop(columns="week")
    report = report[report["team"].isin(known.reporting)].assign(is_listed=True)
    rows = found.merge(report.astype({"team": "str", "player_id": "str"}), how="left")
    on_reserve = rows["player_id"].isin(rostered.loc[rostered["presence"] == 0, "player_id"])
    on_report = rows["is_listed"].notna() & ~(on_reserve & (rows["presence"] == 0))
    status, missed = rows["report_status"], (rows["missed"] > 0) & (rows["position"] != "QB")
    unlisted = rows["team"].isin(known.reporting) & (rows["presence"] == absences.BACK_IF_ACTIVE)
    presence = rows["presence"].mask(unlisted, absences.BACK_IF_UNLISTED)
    presence = presence.mask(
        on_report, absences.chance_by_report(status, rows["practice_status"], missed)
    )
    absence = status.where(status.isin(absences.REPORTED), absences.UNEXPLAINED)
    absence = absence.where(on_report, rows["absence"]).where(presence < 1, "")
    return rows.assign(presence=presence, absence=absence)[_COLUMNS]


def _games_missed(snaps: pd.DataFrame, season: int) -> pd.DataFrame:
    """Each player's latest game of a season, with how many his team has played since."""
    rows = snaps.loc[snaps["season"] == season, [*_WHO, "week"]]
    weeks = rows.groupby("team")["week"]
    rows = rows.assign(
        missed=weeks.rank(method="dense", ascending=False) - 1, team_week=weeks.transform("max")
    )
    return rows.sort_values("week", kind="stable").drop_duplicates("player_id", keep="last")


def _from_rosters(rosters: pd.DataFrame, played: pd.DataFrame) -> pd.DataFrame:
    rows = rosters[rosters["status"].isin([ACTIVE, *RESERVE_LISTS])]
    rows = rows.merge(played[["player_id", "missed"]], how="left")
    out = rows["status"] != ACTIVE
    missed = rows["missed"].fillna(rows["team"].isin(played["team"]) * ABSENT_AFTER)
    # A healthy reserve quarterback takes no snaps for weeks.
    is_fit = (missed == 0) | (rows["position"] == "QB")
    reserve = np.where(missed == 0, absences.NEWLY_RESERVE, absences.RESERVE)
    rows = rows.assign(
        out=out,
        missed=missed,
        absence=np.where(out, reserve, np.where(is_fit, "", absences.UNEXPLAINED)),
        presence=np.where(out, 0, np.where(is_fit, 1, absences.BACK_IF_ACTIVE)),
    )
    # A team on its bye has last week's roster, on which a player since traded may remain.
    return rows.sort_values(["week", "out", "team"], ascending=[False, True, True])


def _from_snaps(played: pd.DataFrame, openers: list[str]) -> pd.DataFrame:
    is_reserve = (played["position"] == "QB") & ~played["player_id"].isin(openers)
    cases = [is_reserve | (played["missed"] == 0), played["missed"] < ABSENT_AFTER]
    return played.assign(
        absence=np.select(cases, ["", absences.UNEXPLAINED], absences.RESERVE),
        presence=np.select(cases, [1.0, absences.BACK_IF_UNKNOWN], 0.0),
    )


def _listed_quarterbacks(known: Known) -> pd.DataFrame:
    listed = known.listed.dropna(subset="qb_id").reset_index()
    renamed = listed.rename(columns={"qb_id": "player_id", "qb_name": "player_name"})
    return renamed.assign(position="QB", missed=0, absence="", presence=1.0)[_COLUMNS]
