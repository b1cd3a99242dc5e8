"""Games tables: a league's schedule.csv, nflverse's games.csv, or any other list of results."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.model.league import MAX_GAMES, SCHEDULE, League
from ratings.tables.table import YES_OR_NO, Table, read_table
from ratings.teams import team_code

GAME_TYPES = ("REG", "WC", "DIV", "CON", "SB")
LAST_WEEK = 120
MOST_POINTS = 9999

SCORES = ["away_score", "home_score"]
_TOUCHDOWNS = ["away_tds", "home_tds"]
_OPTIONAL = [*SCHEDULE, *_TOUCHDOWNS, "season", "sim", "location", "result"]
_HEADERS = {
    "away": "away_team",
    "visitor": "away_team",
    "home": "home_team",
    "away_points": "away_score",
    "home_points": "home_score",
    "away_touchdowns": "away_tds",
    "home_touchdowns": "home_tds",
    "away_td": "away_tds",
    "home_td": "home_tds",
    "year": "season",
    "ot": "overtime",
}
_TYPE_NAMES = {name: name for name in GAME_TYPES} | {
    "regular": "REG",
    "regular season": "REG",
    "wild card": "WC",
    "divisional": "DIV",
    "conference": "CON",
    "Super Bowl": "SB",
    "final": "SB",
    "PRE": "PRE",
}


def game_id(season: int, week: int, away: str, home: str) -> str:
    """A game's name in nflverse's form, such as 2025_01_DAL_PHI."""
    return f"{season}_{week:02}_{away}_{home}"


def read_schedule(
    source: str | Path | pd.DataFrame, codes: Collection[str], season: int
) -> pd.DataFrame:
    """A checked `League.schedule` from a file or a DataFrame with a week and two teams a row.

    Of several seasons, `season` is taken. A game with scores counts as played.
    """
    table = open_games(source)
    if "sim" in table and table.numbers("sim", whole=True).nunique() > 1:
        raise table.error("holds several simulated seasons; a schedule is one of them.")
    table = of_season(table, season)
    games = read_games(table, codes)
    table = table.where(table.cells.index.isin(games.index))
    keys = games[["week", "away_team", "home_team"]].itertuples(index=False)
    usual = pd.Series([game_id(season, *key) for key in keys], games.index, "str")
    given = table.text("game_id", blank="")
    games["game_id"] = ids = given.where(given != "", usual)
    table.refuse(ids.duplicated(), lambda row: f"the game_id {ids[row]} is used twice.")

    regular = games[games["game_type"] == "REG"]
    counts = pd.concat([regular["away_team"], regular["home_team"]]).value_counts()
    if idle := [code for code in codes if code not in counts]:
        raise table.error(f"has no regular-season game for {', '.join(idle)}.")
    if counts.iloc[0] > MAX_GAMES:
        raise table.error(
            f"gives {counts.index[0]} {counts.iloc[0]} regular-season games; "
            f"the limit is {MAX_GAMES}."
        )
    return games[SCHEDULE].sort_values("week", kind="stable", ignore_index=True)


def open_games(source: str | Path | pd.DataFrame, *also: str) -> Table:
    """The unchecked cells of a games table that has the columns in `also`."""
    required = ["week", "away_team", "home_team", *also]
    table = read_table(source, required, _OPTIONAL, aliases=_HEADERS, only_known=True)
    if not len(table):
        raise table.error("has no games.")
    return table


def of_season(table: Table, season: int) -> Table:
    """The rows of one season, if the table says which season its rows belong to."""
    if "season" not in table:
        return table
    seasons = table.numbers("season", whole=True)
    if not (seasons == season).any():
        first, last = seasons.min(), seasons.max()
        held = f"{first}" if first == last else f"{first} to {last}"
        raise table.error(f"has no games of the {season} season, only of {held}.")
    return table.where(seasons == season)


def read_games(table: Table, codes: Collection[str]) -> pd.DataFrame:
    """The checked games, indexed by file row, less any preseason.

    The columns are a schedule's but `game_id`; also season, sim and touchdowns if there are any.
    """
    kinds = table.choices("game_type", _TYPE_NAMES, blank="REG")
    table = table.where(kinds != "PRE")
    seasons = [column for column in ("season", "sim") if column in table]
    games = pd.DataFrame(
        {column: table.numbers(column, low=0, high=2**31 - 1, whole=True) for column in seasons}
        | {
            "game_type": kinds[kinds != "PRE"].astype("str"),
            "week": table.numbers("week", low=1, high=LAST_WEEK, whole=True),
            "away_team": table.teams("away_team", codes),
            "home_team": table.teams("home_team", codes),
            "neutral": table.flags("neutral")
            | table.parse("location", lambda text: text.casefold() == "neutral", blank=False),
            "overtime": table.choices("overtime", YES_OR_NO | {"OT": True}, blank=False),
        }
    ).astype({"neutral": bool, "overtime": bool})
    for column in SCORES + (_TOUCHDOWNS if all(name in table for name in _TOUCHDOWNS) else []):
        games[column] = table.numbers(column, low=0, high=MOST_POINTS, whole=True, blank=np.nan)
    season = games.groupby(seasons).ngroup() if seasons else pd.Series(0, games.index)
    _check_pairings(table, games, season)
    _check_results(table, games)
    _check_playoffs(table, games, season)
    return games


def _name(games: pd.DataFrame, row: int) -> str:
    game = games.loc[row]
    return f"{game.away_team} at {game.home_team} in week {game.week}"


def _check_pairings(table: Table, games: pd.DataFrame, season: pd.Series) -> None:
    away, home = games["away_team"], games["home_team"]
    table.refuse(away == home, lambda row: f"{home[row]} plays itself.")
    numbers, names = pd.factorize(pd.concat([away, home]))
    teams = numbers.reshape(2, -1).T
    dates = (season * (LAST_WEEK + 1) + games["week"]).to_numpy()
    outings = (dates[:, None] * len(names) + teams).ravel()
    again = pd.Series(outings).duplicated().to_numpy()
    if again.any():
        second = again.argmax()
        first = (outings == outings[second]).argmax() // 2
        row, earlier = games.index[second // 2], games.index[first]
        if set(teams[first]) == set(teams[second // 2]):
            cause = f"{_name(games, row)} is listed twice; the same game is in row {earlier}."
        else:
            team = names[teams.ravel()[second]]
            cause = f"{team} plays twice in week {games['week'][row]}; see also row {earlier}."
        raise table.error(cause, row)


def _check_results(table: Table, games: pd.DataFrame) -> None:
    away, home = games["away_score"], games["home_score"]
    table.refuse(
        away.isna() != home.isna(),
        lambda row: f"{_name(games, row)} has only one score. Give both or neither.",
    )
    result = table.numbers("result", blank=np.nan)
    table.refuse(
        result.notna() & home.isna(),
        lambda row: f"{_name(games, row)} has a result but no scores.",
    )
    table.refuse(
        result.notna() & (result != home - away),
        lambda row: (
            f"the result, {result[row]:g}, contradicts the scores of {_name(games, row)}: "
            f"home_score less away_score is {home[row] - away[row]:g}."
        ),
    )


def _check_playoffs(table: Table, games: pd.DataFrame, season: pd.Series) -> None:
    playoff = games["game_type"] != "REG"
    margin = games["home_score"] - games["away_score"]
    table.refuse(
        playoff & (margin == 0),
        lambda row: f"the playoff game {_name(games, row)} is tied, but it needs a winner.",
    )
    last_regular = games["week"].where(~playoff).groupby(season).transform("max")
    table.refuse(
        playoff & (games["week"] <= last_regular),
        lambda row: (
            f"the playoff game {_name(games, row)} must come after the regular season, "
            f"which ends in week {last_regular[row]:g}."
        ),
    )
    rounds = games[playoff].assign(season=season, margin=margin)
    losers = rounds["away_team"].where(rounds["margin"] > 0, rounds["home_team"])
    exits = rounds.assign(team=losers).dropna(subset="margin").groupby(["season", "team"])["week"]
    for side in ("away_team", "home_team"):
        lost_in = exits.min().reindex(pd.MultiIndex.from_frame(rounds[["season", side]]))
        for row in rounds.index[lost_in.to_numpy() < rounds["week"].to_numpy()]:
            cause = f"{rounds[side][row]} lost a playoff game before {_name(games, row)}."
            raise table.error(cause, row)


def with_result(
    schedule: pd.DataFrame,
    away: str,
    home: str,
    away_score: int,
    home_score: int,
    *,
    week: int | None = None,
    overtime: bool = False,
) -> pd.DataFrame:
    """A copy of the schedule with a result entered in the teams' next open game, or `week`'s.

    A result that is already there is never replaced. `sim.season.results.enter_result` does the
    same for a league, whose schedule may have to be generated first.
    """
    row = open_game(schedule, away, home, week=week)
    game = schedule.loc[row]
    if not all(0 <= score <= MOST_POINTS and not score % 1 for score in (away_score, home_score)):
        raise InputError(f"Scores must be whole numbers from 0 to {MOST_POINTS}.")
    if game.game_type != "REG" and away_score == home_score:
        raise InputError(f"The playoff game {game.game_id} cannot end in a tie.")
    entered = schedule.copy()
    entered.loc[row, SCORES] = float(away_score), float(home_score)
    entered.loc[row, "overtime"] = bool(overtime)
    return entered


def open_game(schedule: pd.DataFrame, away: str, home: str, *, week: int | None = None) -> int:
    """The row of the first game of `away` at `home` without a result, in `week` if given."""
    codes = sorted({*schedule["away_team"], *schedule["home_team"]})
    away, home = team_code(away, codes), team_code(home, codes)
    games, when = schedule.sort_values("week", kind="stable"), ""
    if week is not None:
        games, when = games[games["week"] == week], f" in week {week}"
    meetings = games[(games["away_team"] == away) & (games["home_team"] == home)]
    if meetings.empty:
        turned = ((games["away_team"] == home) & (games["home_team"] == away)).any()
        hint = f" It has {home} at {away}." if turned else ""
        raise InputError(f"The schedule has no game of {away} at {home}{when}.{hint}")
    if meetings["home_score"].notna().all():
        raise InputError(f"{meetings['game_id'].iloc[-1]} already has a result, which is kept.")
    return int(meetings.index[meetings["home_score"].isna()][0])


def with_schedule(league: League, source: str | Path | pd.DataFrame) -> League:
    """The league with the schedule of its season from a file or a DataFrame."""
    return league.changed(schedule=read_schedule(source, league.codes, league.settings.season))
