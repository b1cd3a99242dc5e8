"""Each member's card position, the part he is expected to play, and the order of depth."""

import numpy as np
import pandas as pd

from ratings.model.league import MAX_ROSTER
from ratings.model.validate import NEEDED
from ratings.nflverse import lineups
from ratings.nflverse.estimate.history import clock
from ratings.nflverse.positions import OFFENSE, card_positions, duties, people
from ratings.nflverse.projection import absences
from ratings.nflverse.projection.known import Known
from ratings.nflverse.projection.news import FROM_NOW_ON, Item
from ratings.nflverse.projection.quarterbacks import choose_starters
from ratings.nflverse.two_way import SECOND_JOB

UNDRAFTED = 300
ROLE_HALF_LIFE = 3  # in a player's own games
ROLE_PRIOR_GAMES = 0.5
STRING_BONUS = {1: 2.0, 2: 1.0}  # a depth chart outweighs any share of snaps
REGULAR = 0.4  # share of snaps, from which a man who is out keeps his card
STARTER = 0.6  # and from which he starts again when he is back
SETTLING_GAMES = 4  # after these, a second job of last season is taken to be over
_SPECIAL_TEAMS = ["KR", "KOR", "PR", "H", "LS", "KO"]
_SLOTS = {"LT": "T", "RT": "T", "LG": "G", "RG": "G", "C": "C", "FB": "FB", "SS": "S", "FS": "S"}
_SLOTS |= {"LCB": "CB", "RCB": "CB", "NB": "CB", "NCB": "CB"}
_FEWEST = NEEDED | {("QB",): 2, ("WR",): 3}


def rookie_share(draft_number: pd.Series) -> pd.Series:
    """The share of snaps that rookies from a draft slot played in 2019-2021, when they played."""
    return (1.41 - 0.214 * np.log(draft_number.fillna(UNDRAFTED).clip(1) + 10)).clip(upper=0.78)


def squads(
    known: Known, members: pd.DataFrame, weeks: pd.DataFrame, totals: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row per card, and each team's `quarterbacks.Starters`.

    A card has `IDENTITY`, the columns of `members`, `time` (his expected share of snaps),
    `pedigree` (that of a newcomer) and `fit_depth` (his depth whenever he plays). `weeks` are
    `player_weeks` of this season and the last, and `totals` their sums by player_id.
    """
    squad = _described(known, _with_second_jobs(known, members, weeks))
    is_listed = squad["player_id"].isin(known.listed["qb_id"])
    squad["position"] = duties(squad, by_card(totals, squad)).mask(is_listed, "QB")
    squad = _with_reserves(squad[squad["position"] != "LS"], known.teams)
    squad["time"] = _expected_time(known, squad, weeks)
    # For a reserve, a game without a snap is no sign of an injury.
    idle = (squad["absence"] == absences.UNEXPLAINED) & (squad["time"] < REGULAR)
    squad.loc[idle, ["absence", "presence"]] = "", 1.0
    claim = squad["time"] + squad["string"].map(STRING_BONUS).fillna(0) - 9 * squad["out"]
    claim += 4 * (squad["starts"] == FROM_NOW_ON)
    for _, team in squad.groupby("team"):
        placed = card_positions(team["position"], claim[team.index], team["weight"])
        squad.loc[team.index, "position"] = placed
    is_passer = squad["position"] == "QB"
    by_claim = claim[is_passer].sort_values(ascending=False, kind="stable").index
    starters = choose_starters(known, squad.loc[by_claim])
    is_usual, is_next = (squad["player_id"].isin(starters[role]) for role in ("usual", "next"))
    claim += (
        40 * is_usual + 20 * is_next + 10 * (is_passer & (squad["presence"] >= absences.LIKELY))
    )
    squad = _with_depths(squad, claim - 20 * squad["out"], starters)
    return _standing_aside(squad, starters), starters


def _with_depths(squad: pd.DataFrame, claim: pd.Series, starters: pd.DataFrame) -> pd.DataFrame:
    """Only those who may be needed keep their cards, with more where some are in doubt."""
    unit, position, out = [squad["team"], squad["position"]], squad["position"], squad["out"]
    place = claim.groupby(unit).rank(ascending=False, method="first")
    # The chart has dropped a man on reserve, so his playing time says where he comes back.
    by_time = squad["time"].groupby(unit).rank(ascending=False, method="first")
    by_time = by_time.clip(upper=position.map(lineups.STARTERS).where(squad["time"] >= STARTER))
    is_returning = squad["player_id"].isin(starters["returning"])
    by_time = by_time.mask(position == "QB", 2).mask(is_returning, 1)
    squad = squad.assign(
        depth=place.where(~out, 0).astype("int64"),
        fit_depth=place.where(~out, by_time).astype("int64"),
    )
    room = position.map(lineups.SQUAD) + position.isin(["RB", "TE", "S"])
    in_doubt = ~out & (place <= room) & (squad["presence"] < absences.LIKELY)
    room += in_doubt.groupby(unit).transform("sum")
    in_news = (squad["starts"] != "") | (squad["absence"] == absences.NEWS)
    needed = (place <= room).where(~out, is_returning | (squad["time"] >= REGULAR)) | in_news
    kept = (
        squad[needed].sort_values(["team", "out"], kind="stable").groupby("team").head(MAX_ROSTER)
    )
    return kept.sort_values(["team", "position", "out", "depth"], ignore_index=True)


def _standing_aside(squad: pd.DataFrame, starters: pd.DataFrame) -> pd.DataFrame:
    """A usual quarterback misses the next game if another starts it, whatever the report says."""
    replaced = squad["player_id"].isin(starters.loc[starters["usual"] != starters["next"], "usual"])
    healthy = replaced & squad["absence"].isin(["", absences.UNEXPLAINED])
    starts = squad["player_id"].isin(starters["next"]) & (squad["absence"] == absences.UNEXPLAINED)
    return squad.assign(
        presence=squad["presence"].mask(replaced, 0.0).mask(starts, 1.0),
        absence=squad["absence"].mask(healthy, absences.ONE_GAME).mask(starts, ""),
    )


def quarterback_lineups(squad: pd.DataFrame, starters: pd.DataFrame) -> pd.DataFrame:
    """Two rows a team: its `usual` starter and his stand-in, one of whom starts the `next` game.

    After them come the starters who may return from a reserve list, who are neither.
    """
    passers = squad[squad["position"] == "QB"]
    returning = passers[passers["player_id"].isin(starters["returning"])]
    rows = pd.concat([passers[passers["depth"].isin([1, 2])], returning], ignore_index=True)
    found = {"team": rows["team"], "qb": rows["player_id"], "usual": rows["depth"] == 1}
    return pd.DataFrame(found).assign(next=rows["player_id"].isin(starters["next"]))


def by_card(totals: pd.DataFrame, squad: pd.DataFrame) -> pd.DataFrame:
    return totals.reindex(squad["player_id"], fill_value=0.0).set_axis(squad.index)


def _with_second_jobs(known: Known, members: pd.DataFrame, weeks: pd.DataFrame) -> pd.DataFrame:
    games = weeks.loc[weeks["season"] == known.season, "player_id"].value_counts()
    seconds = members.assign(player_id=members["player_id"] + SECOND_JOB, starts="")
    too_early = members["player_id"].map(games).fillna(0) < SETTLING_GAMES
    had_job = seconds["player_id"].isin(weeks["player_id"].unique())
    has_job = seconds["player_id"].isin(games.index) | (had_job & too_early)
    return pd.concat([members, seconds[has_job]], ignore_index=True)


def _charted(known: Known, squad: pd.DataFrame) -> pd.DataFrame:
    """Each player's best place on the chart. A man with two jobs has one on each side."""
    charts = known.charts[~known.charts["slot"].isin(_SPECIAL_TEAMS)]
    second = charts["player_id"] + SECOND_JOB
    job = second.map(squad.set_index("player_id")["listed"])
    is_second = job.notna() & (job.isin(OFFENSE) == charts["slot"].isin(OFFENSE))
    charts = charts.assign(player_id=charts["player_id"].mask(is_second, second))
    return charts.sort_values(["string", "slot"]).drop_duplicates(["team", "player_id"])


def _described(known: Known, members: pd.DataFrame) -> pd.DataFrame:
    """The members with what `duties` needs, their draft slots, and their places on the chart."""
    seen = people(known.jobs, known.season).combine_first(people(known.jobs, known.season - 1))
    squad = members.join(seen[["number", "listed", "tracked", "weight"]], on="player_id")
    himself = squad["player_id"].str.removesuffix(SECOND_JOB)
    fixed = known.sources.identities.reindex(himself).set_axis(squad.index)
    best = _charted(known, squad)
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
    counts = (
        squad[squad["presence"] >= absences.LIKELY].value_counts(["team", "position"]).to_dict()
    )
    reserves = []
    for team in teams:
        for group, fewest in _FEWEST.items():
            duty = "LB" if "ILB" in group else group[0]
            listed = sum(counts.get((team, position), 0) for position in {*group, duty})
            listed += counts.get((team, "OL"), 0) if "G" in group else 0
            reserves += [
                {"team": team, "player_id": f"{team}-reserve-{duty}{n}", "position": duty}
                | {"player_name": f"Reserve {duty} {n}", "number": "", "out": False}
                | Item()._asdict()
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
