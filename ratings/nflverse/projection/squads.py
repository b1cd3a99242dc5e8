"""Each member's card position, the part he is expected to play, and the order of depth."""

import numpy as np
import pandas as pd

from ratings.model.league import MAX_ROSTER
from ratings.model.validate import NEEDED
from ratings.nflverse import lineups
from ratings.nflverse.positions import card_positions, duties, people
from ratings.nflverse.projection.evidence import clock
from ratings.nflverse.projection.known import Known

UNDRAFTED = 300
ROLE_HALF_LIFE = 3  # in a player's own games
ROLE_PRIOR_GAMES = 0.5
STRING_BONUS = {1: 2.0, 2: 1.0}  # a depth chart outweighs any share of snaps
_SPECIAL_TEAMS = ["KR", "KOR", "PR", "H", "LS", "KO"]
_SLOTS = {"LT": "T", "RT": "T", "LG": "G", "RG": "G", "C": "C", "FB": "FB", "SS": "S", "FS": "S"}
_SLOTS |= {"LCB": "CB", "RCB": "CB", "NB": "CB", "NCB": "CB"}
_FEWEST = NEEDED | {("QB",): 2, ("WR",): 3}


def rookie_share(draft_number: pd.Series) -> pd.Series:
    """The share of snaps that rookies from a draft slot played in 2019-2021, when they played."""
    return (1.41 - 0.214 * np.log(draft_number.fillna(UNDRAFTED).clip(1) + 10)).clip(upper=0.78)


def squads(
    known: Known, members: pd.DataFrame, weeks: pd.DataFrame, totals: pd.DataFrame
) -> pd.DataFrame:
    """`IDENTITY`, with `time` (his expected share of snaps) and `pedigree` (that of a newcomer).

    `weeks` are `player_weeks` of this season and the last, and `totals` their sums by player_id.
    """
    squad = _described(known, members)
    is_listed = squad["player_id"].isin(known.listed["qb_id"])
    squad["position"] = duties(squad, by_card(totals, squad)).mask(is_listed, "QB")
    squad = _with_reserves(squad[squad["position"] != "LS"], known.teams)
    squad["time"] = _expected_time(known, squad, weeks)
    claim = squad["time"] + squad["string"].map(STRING_BONUS).fillna(0) - 9 * squad["out"]
    for _, team in squad.groupby("team"):
        placed = card_positions(team["position"], claim[team.index], team["weight"])
        squad.loc[team.index, "position"] = placed
    claim += 5 * squad["player_id"].isin(_usual_starters(known, squad, claim))
    claim += 3 * squad["player_id"].isin(known.listed["qb_id"])
    place = claim.groupby([squad["team"], squad["position"]]).rank(ascending=False, method="first")
    squad["depth"] = place.where(~squad["out"], 0).astype("int64")

    # Of those who are out, the regulars keep their cards, so that a user can bring them back.
    room = squad["position"].map(lineups.SQUAD) + squad["position"].isin(["RB", "TE", "S"])
    kept = squad[(place <= room).where(~squad["out"], squad["time"] >= 0.4)]
    kept = kept.sort_values(["team", "out"], kind="stable").groupby("team").head(MAX_ROSTER)
    return kept.sort_values(["team", "position", "out", "depth"], ignore_index=True)


def quarterback_lineups(known: Known, squad: pd.DataFrame) -> pd.DataFrame:
    """Two rows a team: its `usual` starter and his stand-in. One of them starts the `next` game."""
    rows = squad[(squad["position"] == "QB") & squad["depth"].isin([1, 2])]
    usual = rows["depth"] == 1
    listed = rows["player_id"] == rows["team"].map(known.listed["qb_id"])
    starts = listed.where(listed.groupby(rows["team"]).transform("any"), usual)
    found = {"team": rows["team"], "qb": rows["player_id"], "usual": usual, "next": starts}
    return pd.DataFrame(found).reset_index(drop=True)


def by_card(totals: pd.DataFrame, squad: pd.DataFrame) -> pd.DataFrame:
    return totals.reindex(squad["player_id"], fill_value=0.0).set_axis(squad.index)


def _described(known: Known, members: pd.DataFrame) -> pd.DataFrame:
    """The members with what `duties` needs, their draft slots, and their places on the chart."""
    sources = known.sources
    seen = people(sources, known.season).combine_first(people(sources, known.season - 1))
    squad = members.join(seen[["number", "listed", "tracked", "weight"]], on="player_id")
    fixed = sources.identities.reindex(squad["player_id"]).set_axis(squad.index)
    charts = known.charts[~known.charts["slot"].isin(_SPECIAL_TEAMS)]
    best = charts.sort_values(["string", "slot"]).drop_duplicates(["team", "player_id"])
    squad = squad.merge(best, how="left", on=["team", "player_id"]).set_axis(squad.index)
    on_chart = squad["slot"].map(_SLOTS)
    is_quarterback = squad["player_id"].isin(known.listed["qb_id"])
    is_rookie = fixed["rookie_year"] >= known.season
    return squad.assign(
        player_name=fixed["player_name"].fillna(squad["player_name"]).fillna(squad["player_id"]),
        number=squad["number"].fillna(""),
        listed=on_chart.fillna(squad["listed"]).mask(is_quarterback, "QB"),
        tracked=squad["tracked"].where(on_chart.isna()),
        weight=squad["weight"].fillna(fixed["weight"]),
        # A high pick who has not played by his second season is no better a bet than others.
        pedigree=rookie_share(fixed["draft_number"].where(is_rookie)),
    ).dropna(subset="listed")


def _with_reserves(squad: pd.DataFrame, teams: list[str]) -> pd.DataFrame:
    """Nameless players make up the groups that the files leave short."""
    counts = squad[~squad["out"]].value_counts(["team", "position"]).to_dict()
    reserves = []
    for team in teams:
        for group, fewest in _FEWEST.items():
            duty = "LB" if "ILB" in group else group[0]
            listed = sum(counts.get((team, position), 0) for position in {*group, duty})
            listed += counts.get((team, "OL"), 0) if "G" in group else 0
            reserves += [
                {"team": team, "player_id": f"{team}-reserve-{duty}{n}", "position": duty}
                | {"player_name": f"Reserve {duty} {n}", "number": "", "out": False}
                for n in range(1, fewest - listed + 1)
            ]
    squad = pd.concat([squad, pd.DataFrame(reserves)], ignore_index=True)
    return squad.fillna({"pedigree": 0.0}).astype({"out": bool})


def _expected_time(known: Known, squad: pd.DataFrame, weeks: pd.DataFrame) -> pd.Series:
    """His latest shares of snaps, or of kicks; a newcomer's follows from his draft slot."""
    his = weeks.merge(squad[["player_id", "position"]]).sort_values(["season", "week"])
    time = lineups.playing_time(his, his["position"]).clip(upper=1)
    games_ago = his.groupby("player_id").cumcount(ascending=False)
    weeks_ago = clock(known.season, known.week) - clock(his["season"], his["week"])
    weight = 0.5 ** (games_ago / ROLE_HALF_LIFE + weeks_ago / 20)
    sums = pd.DataFrame({"time": time * weight, "games": weight}).groupby(his["player_id"]).sum()
    sums = by_card(sums, squad)
    return (sums["time"] + ROLE_PRIOR_GAMES * squad["pedigree"]) / (
        sums["games"] + ROLE_PRIOR_GAMES
    )


def _usual_starters(known: Known, squad: pd.DataFrame, claim: pd.Series) -> list[str]:
    """The listed quarterback, unless he only stands in for last week's, who is still active.

    With nobody listed, it is the depth chart's first man or else the last to start.
    """
    # Who started the last week of all says little about the playoffs.
    starts = known.starts.query(f"week < {known.last_week}")
    latest, count = starts.groupby("team")["qb"].last(), starts["qb"].value_counts()
    able = squad[(squad["position"] == "QB") & ~squad["out"]].assign(claim=claim)
    usual = []
    for team, his in able.sort_values("claim", ascending=False, kind="stable").groupby("team"):
        ids, charted = his["player_id"].tolist(), his.loc[his["string"] == 1, "player_id"].tolist()
        listed, last = known.listed["qb_id"].get(team), latest.get(team)
        if listed not in ids:
            usual.append(charted[0] if charted else last if last in ids else ids[0])
        elif last in ids and listed not in charted and _is_established(last, listed, starts, count):
            usual.append(last)
        else:
            usual.append(listed)
    return usual


def _is_established(last: str, listed: str, starts: pd.DataFrame, count: pd.Series) -> bool:
    """A starter back from injury takes his place again: he opened the season or started more."""
    opened = listed in starts.drop_duplicates("team")["qb"].tolist()
    return not opened and count.get(last, 0) > count.get(listed, 0)
