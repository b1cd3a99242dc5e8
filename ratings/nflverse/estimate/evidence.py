"""What each past game showed of a team, and what else bore on its points, then and next week.

Every term for a game is made from earlier games only, so past and coming games are alike.
"""

import numpy as np
import pandas as pd

from ratings.nflverse.estimate.history import SIDES, History, clock

STARTS_HALF_LIFE = 16  # weeks
PASSING_HALF_LIFE = 20
PLAYER_HALF_LIFE = 12
PASSING_PRIOR_PLAYS = 300
USUAL_EPA = 0.04  # a quarterback's, per play
QUARTERBACK_PLAYS = 35
PLAYER_PRIOR_GAMES = 2
OTHER_CLUBS = 0.5  # how much a player's snaps for them count
FIRST_DOWNS_A_PLAY = 0.29
RESTING_RECORD = 4  # wins over losses
LOST_RECORD = -5
LATE_WEEK = 13
DEFENSIVE_PLAYS = {
    "def_sacks": 0.5,
    "def_qb_hits": 0.4,
    "def_interceptions": 0.4,
    "def_pass_defended": 0.3,
    "def_tackles_for_loss": 0.3,
}

# What a side's game showed, each beyond the week's average. `bare_points` has no statistics.
SIGNS = ["bare_points", "points", "won", "first_downs", "plays", "interceptions"]
QUARTERBACK_TERMS = ["recent_starts", "passing"]
OFFENSE_TERMS = [*QUARTERBACK_TERMS, "opener", "new_coach", "resting", "out_of_it", "offense_men"]
DEFENSE_TERMS = ["defense_men", "playmakers"]
TERMS = [*OFFENSE_TERMS, *DEFENSE_TERMS]
_LINEUP = ["offense_men", "defense_men", "playmakers"]
_WHEN = ["season", "week"]
_GAME = [*_WHEN, "team"]


def evidence(
    history: History, coming: pd.DataFrame | None = None, members: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Two rows for every past game, away side first, and then the `coming` rows, with no `score`.

    Those have season, week, team, qb, coach, and whether he is the `usual` starter or starts the
    `next` game. `members` has the season, week, team, player_id, position and `presence` of their
    players. The added columns are `SIGNS`, `TERMS` and the week's `level` of scoring.
    """
    past = _sides(history.games)
    past = past.join(_signs(past, history.stats))
    rows = pd.concat([past.assign(usual=True, next=True), coming], ignore_index=True)
    rows["time"] = clock(rows["season"], rows["week"])
    weeks_left = rows["season"].map(history.last_weeks) - rows["week"]
    rows = rows.assign(**_team_terms(rows, weeks_left), **_quarterback_terms(rows, history.stats))
    if history.snaps.empty:
        return rows.assign(**dict.fromkeys(_LINEUP, 0.0))
    weeks = rows[_WHEN].drop_duplicates()
    rows = rows.join(_lineups(history, members, weeks.assign(count=range(len(weeks)))), on=_GAME)
    return rows.fillna(dict.fromkeys(_LINEUP, 0.0))


def _sides(games: pd.DataFrame) -> pd.DataFrame:
    hosted = games["location"] != "Neutral"
    sides = [
        games[[*_WHEN, "game_type"]].assign(
            team=games[f"{side}_team"],
            opponent=games[f"{other}_team"],
            qb=games[f"{side}_qb_id"].astype(object).fillna(games[f"{side}_team"]),
            coach=games[f"{side}_coach"],
            score=games[f"{side}_score"],
            outcome=np.sign(games[f"{side}_score"] - games[f"{other}_score"]),
            home=hosted * (0.5 if side == "home" else -0.5),
        )
        for side, other in (SIDES, SIDES[::-1])
    ]
    return pd.concat(sides).sort_index(kind="stable", ignore_index=True)


def _signs(sides: pd.DataFrame, stats: pd.DataFrame) -> pd.DataFrame:
    """First downs are those beyond what so many plays usually bring: steadier than points."""
    counts = {
        "first_downs": _total(stats, "passing_first_downs", "rushing_first_downs"),
        "plays": _total(stats, "attempts", "carries", "sacks_suffered"),
        "interceptions": _total(stats, "passing_interceptions"),
    }
    lines = pd.DataFrame(counts).groupby([stats[column] for column in _GAME]).sum()
    lines = lines[lines["first_downs"] > 0].reindex(pd.MultiIndex.from_frame(sides[_GAME]))
    signs = lines.set_axis(sides.index).assign(points=sides["score"], won=sides["outcome"])
    signs["first_downs"] -= FIRST_DOWNS_A_PLAY * signs["plays"]
    average = _weekly_means(signs, sides)
    signs -= average
    has_statistics = signs["plays"].notna()
    return signs.fillna(0.0).assign(
        level=average["points"],
        bare_points=signs["points"].mask(has_statistics, 0.0),
        points=signs["points"].where(has_statistics, 0.0),
    )


def _weekly_means(values: pd.DataFrame, sides: pd.DataFrame) -> pd.DataFrame:
    """The few teams of a playoff round are measured against the last full week."""
    weeks = values.groupby([sides[column] for column in _WHEN])
    is_full = weeks[values.columns[0]].transform("size") > sides["team"].nunique() / 2
    means = weeks.transform("mean")
    return means.where(is_full, axis=0).groupby(sides["season"]).ffill().fillna(means)


def _team_terms(rows: pd.DataFrame, weeks_left: pd.Series) -> dict[str, pd.Series]:
    """Whether the quarterback opened the season, the coach is new, and there is little to win."""
    team_season = [rows["team"], rows["season"]]
    opener = rows["qb"].where(rows["usual"]).groupby(team_season).transform("first") == rows["qb"]
    starter = rows["qb"].where(rows["score"].notna())
    previous = starter.groupby(team_season).shift().groupby(team_season).ffill()
    outcome = rows["outcome"].fillna(0)
    record = outcome.groupby(team_season).cumsum() - outcome
    coaches = rows.groupby(["team", "season"])["coach"].agg(["first", "last"])
    before = coaches.groupby("team")["last"].shift()
    changed = (coaches["first"] != before) & before.notna() & coaches["first"].notna()
    can_rest = rows["next"] & (weeks_left == 0) & (record >= RESTING_RECORD)
    return {
        "opener": opener,
        "new_coach": rows.join(changed.rename("new"), on=["team", "season"])["new"],
        "resting": can_rest & (previous != rows["qb"]) & ~opener,
        "out_of_it": (rows["week"] >= LATE_WEEK) & (weeks_left >= 0) & (record <= LOST_RECORD),
    }


def _quarterback_terms(rows: pd.DataFrame, stats: pd.DataFrame) -> dict[str, np.ndarray]:
    """His share of recent weeks as a starter, and his shrunk expected points added a game."""
    starts = rows.loc[rows["score"].notna(), ["qb", "time"]].assign(starts=1.0)
    share = _decayed_sums(rows, starts, STARTS_HALF_LIFE)[:, 0] / _all_weeks(STARTS_HALF_LIFE)
    his = stats[stats["player_id"].isin(rows["qb"].unique())]
    plays = _total(his, "attempts", "carries", "sacks_suffered")
    added = _total(his, "passing_epa", "rushing_epa") - USUAL_EPA * plays
    passing = pd.DataFrame(
        {"qb": his["player_id"], "time": clock(his["season"], his["week"])}
    ).assign(added=added if "passing_epa" in his else 0.0, plays=plays)
    added_sum, plays_sum = _decayed_sums(rows, passing, PASSING_HALF_LIFE).T
    epa = QUARTERBACK_PLAYS * added_sum / (plays_sum + PASSING_PRIOR_PLAYS)
    return {"recent_starts": share, "passing": epa}


def _all_weeks(half_life: float) -> float:
    return 1 / (1 - 0.5 ** (1 / half_life))


def _decayed_sums(rows: pd.DataFrame, events: pd.DataFrame, half_life: float) -> np.ndarray:
    """For each row, the sums of its quarterback's earlier events, weighted by recency."""
    values = events.drop(columns=["qb", "time"]).to_numpy(float)
    sums = np.zeros((len(rows), values.shape[1]))
    asked, times, when = rows.groupby("qb").indices, rows["time"].values, events["time"].values
    for quarterback, his in events.groupby("qb").indices.items():
        ago = times[asked[quarterback], None] - when[his]
        sums[asked[quarterback]] = np.where(ago > 0, 0.5 ** (ago / half_life), 0) @ values[his]
    return sums


def _total(table: pd.DataFrame, *columns: str) -> pd.Series:
    return table.reindex(columns=list(columns)).astype(float).sum(axis=1)


def _lineups(history: History, members: pd.DataFrame | None, weeks: pd.DataFrame) -> pd.DataFrame:
    """How many settled regulars and how much play-making took the field, against the league.

    A past game counts who played; the coming one counts each member by his chance of playing. A
    man who took every snap of every recent week is one regular, and with half of them a quarter.
    """
    stats, snaps = history.stats, history.snaps
    made = stats.reindex(columns=list(DEFENSIVE_PLAYS)).fillna(0) @ pd.Series(DEFENSIVE_PLAYS)
    made = made.groupby([stats[c] for c in (*_WHEN, "player_id")]).sum().rename("made")
    who = [*_GAME, "player_id", "position"]
    past = snaps[who].join(_snap_shares(snaps)).assign(presence=1.0, games=1.0)
    coming = None if members is None else members[[*who, "presence"]]
    rows = pd.concat([past, coming], ignore_index=True).merge(weeks)
    rows = rows[rows["position"] != "QB"].join(made, on=[*_WHEN, "player_id"])
    rows = rows.sort_values("count", kind="stable")

    growth = 2 ** (rows["count"] / PLAYER_HALF_LIFE)
    grown = (
        rows[["offense", "defense", "made", "games"]].astype(float).fillna(0).mul(growth, axis=0)
    )
    anywhere, here = (
        (grown.groupby(keys).cumsum() - grown).div(growth, axis=0)
        for keys in ([rows["player_id"]], [rows["player_id"], rows["team"]])
    )
    settled = (here + OTHER_CLUBS * (anywhere - here)) / _all_weeks(PLAYER_HALF_LIFE)
    worth = {
        "offense_men": settled["offense"] ** 2,
        "defense_men": settled["defense"] ** 2,
        "playmakers": anywhere["made"] / (anywhere["games"] + PLAYER_PRIOR_GAMES),
    }
    present = pd.DataFrame(worth).mul(rows["presence"], axis=0)
    lineups = present.groupby([rows[column] for column in _GAME]).sum()
    sides = lineups.index.to_frame(index=False)
    return lineups - _weekly_means(lineups.reset_index(drop=True), sides).to_numpy()


def _snap_shares(snaps: pd.DataFrame) -> pd.DataFrame:
    """The share of each side's snaps that a player took in a game."""
    counts = snaps[["offense_snaps", "defense_snaps"]].astype(float).fillna(0)
    most = counts.groupby([snaps[column] for column in _GAME]).transform("max")
    return (counts / most.clip(lower=1)).set_axis(["offense", "defense"], axis=1)
