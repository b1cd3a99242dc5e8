"""A user's own news of players, which wins over nflverse's files."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ratings.errors import close_matches
from ratings.nflverse.ids import plain_names
from ratings.nflverse.projection import absences
from ratings.notices import notify
from ratings.tables.table import Table, read_table
from ratings.teams import NFL_NAMES

MOST_ROWS = 2000
NEVER = np.inf
THIS_WEEK, FROM_NOW_ON = "this week", "from now on"
FORMS = (
    "plays, starts, starts this week, questionable, doubtful, 60%, out, out until week 12, "
    "out through week 11, out 3 weeks, out for the season"
)
_HEADERS = dict.fromkeys(["name", "player_name", "player_id", "full_name"], "player")
_HEADERS |= {"status": "news", "club": "team"}
_WHO = ["player_id", "player_name", "team", "position"]


class Item(NamedTuple):
    """`presence` is his chance of playing in the next game, and `back` the week he returns."""

    absence: str = ""
    presence: float = 1.0
    back: float = NEVER
    starts: str = ""


_WORDS = {
    "plays|playing|will play|active|healthy|fit|in": Item(),
    "starts|starter|starts from now on": Item(starts=FROM_NOW_ON),
    "starts this (week|game)": Item(starts=THIS_WEEK),
    "questionable": Item(absences.QUESTIONABLE, 0.72),
    "doubtful": Item(absences.DOUBTFUL, absences.PLAYS[absences.DOUBTFUL]),
    "out": Item(absences.OUT, 0.0),
    "out (for )?(the )?(rest of the )?(season|year)": Item(absences.NEWS, 0.0),
}


def open_news(source: str | Path | pd.DataFrame | None) -> Table:
    """The unchecked cells. None is no news."""
    given = pd.DataFrame(columns=["player", "news"]) if source is None else source
    table = read_table(given, ["player", "news"], ["team"], aliases=_HEADERS, max_bytes=2**20)
    if len(table) > MOST_ROWS:
        raise table.error(f"has {len(table):,} rows; news may have at most {MOST_ROWS:,}.")
    if unused := [column for column in table.columns if column not in ("player", "news", "team")]:
        notify(f"{table.file}: only player, team and news are read, not {', '.join(unused)}.")
    return table


def read_news(table: Table, people: pd.DataFrame, week: int) -> pd.DataFrame:
    """A row per player: player_id, player_name, team, position, and the fields of `Item`.

    `people` has the first four, and whether that is his team `now`; the likeliest rows come first.
    """
    items = (
        table.parse("news", lambda text: [_item(text, week)], dtype=object) if len(table) else []
    )
    news = pd.DataFrame([item for (item,) in items], table.cells.index, list(Item._fields))
    teams = table.teams("team", NFL_NAMES, blank="")
    people = people.drop_duplicates("player_id")
    if len(table):
        people = people.assign(name=_spelling(people["player_name"]))
    found = [_player(table, row, people, teams[row]) for row in table.cells.index]
    news = pd.DataFrame(found, table.cells.index, _WHO).join(news)
    name = news["player_name"]
    table.refuse(news["player_id"].duplicated(), lambda row: f"{name[row]} has news twice.")
    passers = news[(news["position"] == "QB") & (news["starts"] != "")]
    second = news.index.isin(passers.index[passers.duplicated(["team", "starts"])])
    table.refuse(second, lambda row: f"{news['team'][row]} already starts another quarterback.")
    return news.astype(dict.fromkeys(news, "str") | {"presence": float, "back": float})


def _item(text: str, week: int) -> Item:
    words = re.sub(r"[\s_-]+", " ", text.lower()).strip(" .!")
    for pattern, item in _WORDS.items():
        if re.fullmatch(pattern, words):
            return item
    if (found := re.fullmatch(r"([0-9]{1,3}) ?%", words)) and int(found[1]) <= 100:
        return Item(absences.QUESTIONABLE, int(found[1]) / 100)
    if found := re.fullmatch(r"(?:out until|back in|returns in) (?:week|wk) ?([0-9]{1,2})", words):
        back = int(found[1])
    elif found := re.fullmatch(r"out (?:through|thru) (?:week|wk) ?([0-9]{1,2})", words):
        back = int(found[1]) + 1
    elif found := re.fullmatch(r"out (?:for )?([0-9]{1,2}) weeks?", words):
        back = week + int(found[1])
    elif words == "out this week":
        back = week + 1
    else:
        raise ValueError(f"but it must be like one of these: {FORMS}.")
    return Item(absences.NEWS, 0.0, back) if back > week else Item()


def _spelling(names: pd.Series) -> pd.Series:
    return plain_names(names).str.replace(" ", "")


def _player(table: Table, row: int, people: pd.DataFrame, team: str) -> list[str]:
    """By id or name. A team that is not his moves him there."""
    text = table.text("player")[row]
    named = people[people["name"] == _spelling(pd.Series([text])).iloc[0]]
    found = by_id if len(by_id := people[people["player_id"] == text]) else named
    for narrower in (found["team"] == team, found["now"]):
        found = found[narrower.loc[found.index]] if narrower.loc[found.index].any() else found
    if found.empty:
        hint = close_matches(text, people["player_name"].dropna())
        raise table.error(
            f"no player of this season or the last is called {text[:60]!r}.{hint}", row
        )
    if len(found) > 1:
        men = ", ".join(
            f"{man.player_id} ({man.team} {man.position})" for man in found.itertuples()
        )
        raise table.error(f"{text} could be {men}. Give his team, or his id as the player.", row)
    man = found.iloc[0]
    if not team and not man["now"]:
        raise table.error(f"{man['player_name']} is on no roster, so give his team.", row)
    if team and (team != man["team"] or not man["now"]):
        notify(f"The news puts {man['player_name']} on {team}; he was last with {man['team']}.")
    return [man["player_id"], man["player_name"], team or man["team"], man["position"]]
