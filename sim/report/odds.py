"""A run's odds as the tables that both the terminal and the report show."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from sim.report.table import Column, Table
from sim.runs.describe import count, percent
from sim.runs.summary import ODDS
from sim.season.clinching.marks import ELIMINATED, LETTERS
from sim.studies.odds.certainty import hedged
from sim.studies.odds.so_far import ROUND_NAMES
from sim.studies.projection import GIVEN_RECORD, Projection

HEADINGS = {"playoff": "Playoffs", "div1": "Division", "seed1": "Top seed", "won_sb": "Title"}
GOAL_NAMES = {
    "playoff": "a playoff berth",
    "div1": "the division",
    "bye": "a bye",
    "draft1": "the first pick",
    "pick": "a better draft pick",
}
ROOTING_QUESTION = (
    "Each figure is what the result alone is worth: the same seasons are ranked with the game won "
    "by either team, as --force would have it. Effects too small to tell from chance are left out."
)
UNPROVED = "0% and 100% are proved; <0.1% and >99.9% are not, even if no season went the other way."
MARK_WORDS = {mark: words for mark, (*_, words) in LETTERS.items()}
_FEWEST_GIVEN = 20  # seasons with a record, for the odds given it to be shown
_SIDE_BY_SIDE = 8  # the most seeds or picks in one table, so that it fits a phone and a printer
_OWN_GAMES, _OTHERS = 2, 6  # in a rooting table
_TEAM = Column("team", "Team")


def standings(projection: Projection) -> pd.DataFrame:
    """`Projection.teams` with each team's `name` and `mark`, and with unproved odds hedged."""
    teams = projection.teams.merge(projection.run.league.teams[["team", "name"]], on="team")
    for name in ODDS:
        teams[name] = _hedged(projection, teams, name, name)
    earned = [projection.marks[goal] == mark for goal, mark, _ in LETTERS.values()]
    has_race = teams["playoff"].any() and len(projection.so_far.played)
    return teams.assign(mark=np.select(earned, list(LETTERS), "") if has_race else "")


def key_to_marks(teams: pd.DataFrame) -> str:
    """What the marks in a `standings` table mean."""
    used = [f"{mark} {words}" for mark, words in MARK_WORDS.items() if mark in {*teams["mark"]}]
    return f"{', '.join(used)}. {UNPROVED}" if used else UNPROVED


def slate(projection: Projection, team: str | None = None) -> list[Table]:
    """The coming week of the regular season."""
    games = projection.slate.query("game_type == 'REG'")
    games = _involving(games, team) if team else games
    records = projection.teams.set_index("team")["record"]
    columns = []
    for side in ("away", "home"):
        games = games.assign(**{side: games[f"{side}_team"].map(records)})
        aside = side if len(projection.so_far.played) else ""
        columns.append(Column(f"{side}_team", side.title(), aside=aside))
    title = f"Week {projection.so_far.coming_week}"
    return [Table(_with_lines(projection, games), columns + _LINES, title)] if len(games) else []


def bracket(projection: Projection) -> list[Table]:
    """A table for each playoff round whose games are known."""
    tables = []
    for _, games in projection.bracket.groupby("week"):
        for side in ("away", "home"):
            seeds = [f"({seed}) " if pd.notna(seed) else "" for seed in games[f"{side}_seed"]]
            games[side] = pd.Series(seeds, games.index) + games[f"{side}_team"]
        games["score"] = games["away_score"].astype(str) + "-" + games["home_score"].astype(str)
        played = games["home_score"].notna()
        games["score"] = games["score"].where(played)
        columns = [Column("away", "Away"), Column("home", "Home")]
        columns += [Column("score", "Score")] * int(played.any()) + _LINES * int(not played.all())
        title = ROUND_NAMES[games["game_type"].iloc[0]]
        tables.append(
            Table(
                _with_lines(projection, games), columns, title + _byes(projection, games), half=True
            )
        )
    return tables


def rounds(projection: Projection, team: str | None = None) -> list[Table]:
    """For each conference, how far the teams that can make the playoffs get."""
    names = list(projection.rounds["round"].unique())
    if not names:
        return []
    shares = projection.rounds.pivot(index="team", columns="round", values="probability")
    teams = _in_race(projection, team).join(shares, on="team")
    teams = teams.sort_values(names[::-1], ascending=False, kind="stable")
    for name in names:
        teams[name] = _hedged(projection, teams, name, name)
    columns = [_TEAM, *(_odds(name, heading) for name, heading in round_headings(names).items())]
    return [
        Table(rows, columns, f"{conf}: the chance of reaching each round", half=True)
        for conf, rows in teams.groupby("conf")
    ]


def round_headings(names: list[str]) -> dict[str, str]:
    """The first round is the playoffs themselves, whatever its name."""
    headings = ROUND_NAMES | dict.fromkeys(names[:1], "Playoffs") | {"SB_WIN": "Title"}
    return {name: headings[name] for name in names}


def seeds(projection: Projection, team: str | None = None) -> list[Table]:
    """Each team's chance of each seed, until the bracket shows them."""
    if projection.so_far.open.empty and len(projection.bracket):
        return []
    tables = []
    qualified = projection.seeds[projection.seeds["playoff"]]
    for conf, teams in _in_race(projection, team).groupby("conf"):
        in_conference = projection.teams.loc[projection.teams["conf"] == conf, "team"]
        shares = _spread(qualified[qualified["team"].isin(in_conference)], "seed").fillna(0)
        places = shares.columns
        shares["mean"] = shares @ places.astype(int) / shares.sum(axis=1)
        teams = teams.join(shares, on="team").fillna(dict.fromkeys(places, 0))
        teams = teams.sort_values(["playoff", "mean"], ascending=[False, True], kind="stable")
        for seed in places:
            teams[seed] = _hedged(projection, teams, seed, int(seed))
        teams["out"] = 1 - _hedged(projection, teams, "playoff", "playoff")
        for block in _blocks(places):
            out = [Column("out", "Out", percent)] * (block[-1] == places[-1])
            columns = [_TEAM, *(_odds(seed, seed) for seed in block), *out]
            tables.append(
                Table(teams, columns, "Seeds" if team else f"{conf} seeds", half=True, grid=True)
            )
    return tables


def draft(projection: Projection, team: str | None = None) -> list[Table]:
    """The picks that are settled, and the rest in blocks, each with the teams that had one."""
    shares = _spread(projection.draft, "pick")
    picks = shares.columns
    shares["mean"] = shares.fillna(0) @ picks.astype(int)
    teams = projection.teams[["team", "record"]].join(shares, on="team")
    teams = teams[teams["team"] == team] if team else teams.sort_values("mean", kind="stable")
    known = teams["team"].map(projection.settled["pick"]) & (teams[picks] == 1).any(axis=1)
    order = [Column("mean", "Pick", ".0f"), _TEAM, Column("record", "Record")]
    tables = [Table(teams[known], order, "Draft order")] if known.any() else []
    teams = teams[~known].dropna(axis="columns", how="all")
    picks = picks[picks.isin(teams.columns)]
    teams = teams.assign(**{pick: hedged(teams[pick], False) for pick in picks})
    record = [Column("record", "Record", optional=True)] * (len(projection.so_far.played) > 0)
    first = [_TEAM, *record, Column("mean", "Mean", ".1f", optional=True)]
    for number, block in enumerate(_blocks(picks)):
        rows = teams.dropna(subset=block, how="all")
        columns = [*first, *(_odds(pick, pick) for pick in block)]
        title = f"Draft picks {block[0]} to {block[-1]}" if block[1:] else f"Draft pick {block[0]}"
        tables.append(Table(rows, columns, title, folded=number > 0, wide=True, grid=True))
    return tables


def win_totals(projection: Projection, team: str) -> list[Table]:
    totals = projection.wins[projection.wins["team"] == team].sort_values("wins", ascending=False)
    enough = totals["sims"] >= min(_FEWEST_GIVEN, projection.run.sims // 10)
    for name in GIVEN_RECORD:
        totals[name] = _hedged(projection, totals, name, name)
        totals[name] = totals[name].where(enough)
    totals["probability"] = hedged(totals["probability"], projection.so_far.open.empty)
    columns = [Column("wins", "Wins", "g"), Column("sims", "Seasons", ",")]
    columns += [_odds("probability", "Chance"), *map(_odds, HEADINGS, HEADINGS.values())]
    return [Table(totals, columns, f"{team}'s final record, and its odds given that record")]


def moves(projection: Projection, earlier: Projection, team: str | None = None) -> list[Table]:
    """The teams whose odds moved, by the change in their playoff odds."""
    teams = projection.since(earlier)
    changes = [f"{name}_change" for name in HEADINGS]
    shown = teams["team"] == team if team else teams[changes].any(axis=1)
    teams = teams[shown].sort_values(changes, ascending=False)
    columns = [_TEAM, Column("record_before", "Was", optional=True), Column("record", "Now")]
    columns.append(Column("wins_change", "Wins", "+z.1f", optional=True))
    for name, heading in HEADINGS.items():
        teams[name] = _hedged(projection, teams, name, name)
        teams[f"{name} points"] = [_points(change) for change in teams[f"{name}_change"]]
        columns.append(Column(name, heading, percent, shaded=True, aside=f"{name} points"))
    then = f"week {earlier.week}" if earlier.week else "the start of the season"
    title = f"Since {then}: the odds now, and their change in points"
    return [Table(teams, columns, title)] if len(teams) else []


def error_of_moves(projection: Projection, earlier: Projection) -> str:
    moved = projection.since(earlier)
    if not moved[[f"{name}_change" for name in HEADINGS]].any(axis=None):
        return "No odds have moved since the earlier run."
    errors = moved[[f"{name}_change_se" for name in HEADINGS]]
    if errors.isna().any(axis=None):
        return "One season gives no measure of error."
    return f"A change has a standard error of at most {100 * errors.max(axis=None):.1f} points."


def games_that_matter(projection: Projection, most: int) -> list[Table]:
    """The largest effects on any team's playoff odds."""
    guide = projection.rooting().query("clear and goal == 'playoff'")
    columns = [Column("team", "Odds of"), *_rooting_columns("playoff")]
    rows = _sized(projection, guide.loc[guide["swing"].abs().nlargest(most).index])
    return [Table(rows, columns, "The games that move playoff odds most")] if len(rows) else []


def own_games(projection: Projection, team: str) -> list[Table]:
    guide = _involving(projection.rooting(team).query("goal == 'playoff'"), team)
    columns = [column for column in _rooting_columns("playoff") if column.name != "root_for"]
    title = f"{team}'s remaining games, and its playoff odds"
    return [Table(_sized(projection, guide), columns, title)] if guide["swing"].any() else []


def rooting(projection: Projection, team: str) -> list[Table]:
    """For each goal, the games that matter most to a team: a few of its own, and then others."""
    guide = projection.rooting(team).query("clear").sort_values("swing", key=abs, ascending=False)
    own = _involving(guide, team)
    others = guide.drop(own.index)
    guide = pd.concat([own.groupby("goal").head(_OWN_GAMES), others.groupby("goal").head(_OTHERS)])
    return [
        Table(_sized(projection, rows), _rooting_columns(goal), f"{team} rooting for {words}")
        for goal, words in GOAL_NAMES.items()
        if len(rows := guide[guide["goal"] == goal])
    ]


def rooting_basis(projection: Projection) -> str:
    """The question that the rooting figures answer, and the seasons that they rest on."""
    sims = projection.rooting()["sims"].max()
    some = f" They rest on the first {count(sims, 'season')}." if sims < projection.run.sims else ""
    return ROOTING_QUESTION + some


def _odds(name: str, heading: str) -> Column:
    return Column(name, heading, percent, shaded=True)


_LINES = [
    _odds("away_win_prob", "Away wins"),
    _odds("home_win_prob", "Home wins"),
    Column("line", "Spread"),
    Column("total", "Total", ".1f"),
]


def _with_lines(projection: Projection, games: pd.DataFrame) -> pd.DataFrame:
    home_wins = hedged(games["home_win_prob"], bool(projection.run.manifest["options"]["force"]))
    favorites = games["home_team"].where(games["spread"] >= 0, games["away_team"])
    lines = favorites + games["spread"].abs().map(" by {:.1f}".format)
    return games.assign(
        home_win_prob=home_wins,
        away_win_prob=1 - home_wins,
        line=lines.where(games["spread"].notna()),
    )


def _byes(projection: Projection, games: pd.DataFrame) -> str:
    """Who sits out a round, if it is the first and all its games are known."""
    so_far, week = projection.so_far, games["week"].iloc[0]
    if week > so_far.regular["week"].max() + 1 or (so_far.games["week"] == week).sum() > len(games):
        return ""
    qualified = projection.teams.loc[projection.teams["playoff"] == 1, "team"]
    resting = qualified[~qualified.isin([*games["away_team"], *games["home_team"]])]
    return f" (byes: {', '.join(resting)})" if len(resting) else ""


def _involving(games: pd.DataFrame, team: str) -> pd.DataFrame:
    return games[(games["away_team"] == team) | (games["home_team"] == team)]


def _hedged(projection: Projection, rows: pd.DataFrame, name: str, figure: Hashable) -> pd.Series:
    return hedged(rows[name], projection.settled.loc[rows["team"], figure].to_numpy(bool))


def _in_race(projection: Projection, team: str | None) -> pd.DataFrame:
    """The teams, or the one, not proved out of the playoffs; none in a league without any."""
    teams = projection.teams[["team", "conf", "playoff"]]
    teams = teams[(projection.marks["playoff"] != ELIMINATED) & teams["playoff"].any()]
    return teams[teams["team"] == team] if team else teams


def _spread(shares: pd.DataFrame, place: str) -> pd.DataFrame:
    """A row per team and a column per seed or pick, named as text."""
    return shares.pivot(index="team", columns=place, values="probability").rename(columns=str)


def _blocks(places: pd.Index) -> list[list[str]]:
    return [list(places[at : at + _SIDE_BY_SIDE]) for at in range(0, len(places), _SIDE_BY_SIDE)]


def _points(change: float) -> str:
    return f"{100 * change:+z.1f}"


def _sized(projection: Projection, guide: pd.DataFrame) -> pd.DataFrame:
    """Some rows of a rooting guide that share a goal, with each swing's size and error to show."""
    rows = guide.assign(size=guide["swing"].abs())
    is_pick = (rows["goal"] == "pick").any()
    scale, digits = (1, 2) if is_pick else (100, 1)
    if not is_pick:
        # What one more result would settle is not proved here, only what is settled now.
        proved = projection.settled.loc[rows["team"], "playoff"].to_numpy(bool)
        proved = proved & (rows["goal"] == "playoff").to_numpy()
        for side in ("if_away_wins", "if_home_wins"):
            rows[side] = hedged(rows[side], proved)
    return rows.assign(
        game=rows["away_team"] + " at " + rows["home_team"],
        size=scale * rows["size"],
        error=["" if pd.isna(se) else f"±{scale * se:.{digits}f}" for se in rows["swing_se"]],
    )


def _rooting_columns(goal: str) -> list[Column]:
    sides = {"if_away_wins": "If away wins", "if_home_wins": "If home wins"}
    first = [Column("game", "Game"), Column("week", "Week"), Column("root_for", "Root for")]
    if goal == "pick":
        means = [Column(name, heading, ".2f") for name, heading in sides.items()]
        return [*first, *means, Column("size", "Picks", ".2f", aside="error")]
    return [
        *first,
        *map(_odds, sides, sides.values()),
        Column("size", "Points", ".1f", aside="error"),
    ]
