"""A user's table of targets, and the ratings that are locked."""

import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.errors import InputError, close_matches
from ratings.model.cards import POSITIONS
from ratings.model.league import League
from ratings.tables.cells import loose
from ratings.tables.table import REQUIRED, Table, read_table
from ratings.teams import find_team
from sim.studies.calibration.dials import COLUMNS, Sheet
from sim.studies.calibration.statistics import STATISTICS

TARGET_COLUMNS = ["level", "team", "player_id", "player_name", "statistic", "target", "weight"]
MAX_TARGETS = 100_000
_LARGEST = 1e7
_ALL = list(dict.fromkeys(name for known in STATISTICS.values() for name in known))
_OWN = ["team", "player", "player_id", "statistic", "target", "weight"]
_ALIASES = dict.fromkeys(["player_name", "name"], "player") | {
    "stat": "statistic",
    "value": "target",
}
# Columns of the `players` table and of a calibration's own targets.csv that are not needed.
_IGNORED = [
    "position",
    "season",
    "level",
    "before",
    "after",
    "after_se",
    "luck",
    "status",
    "nearest",
]


def read_targets(source: str | Path | pd.DataFrame, league: League) -> pd.DataFrame:
    """`TARGET_COLUMNS`, from a table with `statistic` and `target` or with a column per statistic.

    A row with a player is about him, one with only a team about it, and one with neither about
    the whole league.
    """
    table = read_table(source, optional=[*_OWN, *_ALL], aliases=_ALIASES)
    is_long = "statistic" in table or "target" in table
    named = [] if is_long else [column for column in table.columns if column in _ALL]
    table.refuse_other_columns([*_OWN, *_IGNORED, *([] if is_long else _ALL)])
    if (
        table.cells[["target"] if "target" in table else named].notna().to_numpy().sum()
        > MAX_TARGETS
    ):
        raise table.error(f"has more than the limit of {MAX_TARGETS:,} targets.")
    who = _subjects(table, league).assign(
        weight=table.numbers("weight", low=0.001, high=1000, blank=1.0)
    )

    def numbers(column: str, blank: object = math.nan) -> pd.Series:
        return table.numbers(column, low=-_LARGEST, high=_LARGEST, blank=blank)

    if is_long:
        table.require("statistic", "target")
        parts = [
            who.assign(
                statistic=table.choices("statistic", _ALL), target=numbers("target", REQUIRED)
            )
        ]
    else:
        parts = [who.assign(statistic=name, target=numbers(name)) for name in named]
    targets = (
        pd.concat(parts).dropna(subset="target").sort_index(kind="stable") if parts else who[:0]
    )
    if targets.empty:
        raise table.error("has no targets. Give columns such as player, statistic and target.")
    for row, target in zip(targets.index, targets.itertuples(), strict=True):
        if target.statistic not in (known := STATISTICS[target.level]):
            hint = close_matches(target.statistic, known)
            raise table.error(
                f"{target.statistic} is not a statistic of a {target.level}.{hint}", row
            )
    again = targets[targets.duplicated(["team", "player_id", "statistic"])]
    for row, target in zip(again.index, again.itertuples(), strict=True):
        subject = target.player_name or target.team or "the league"
        raise table.error(f"{subject} already has a target for {target.statistic}.", row)
    return targets[TARGET_COLUMNS].reset_index(drop=True)


def _subjects(table: Table, league: League) -> pd.DataFrame:
    texts = table.text("team", blank="")
    whole_league = texts.map(loose).isin(["league", "all", "nfl"]) & ~texts.isin(league.codes)
    teams = table.where(~whole_league).teams("team", league.codes, blank="")
    ids, names = table.text("player_id", blank=""), table.text("player", blank="")
    finder, rows = PlayerFinder(league), []
    for row, team, player in zip(
        texts.index,
        teams.reindex(texts.index, fill_value=""),
        ids.where(ids != "", names),
        strict=True,
    ):
        if not player:
            rows.append(("team" if team else "league", team, "", ""))
            continue
        try:
            found = finder.cards(player, team)
        except InputError as error:
            raise table.error(str(error), row) from None
        if len(found) > 1:
            each = ", ".join(f"{card.team} {card.position} {card.player_id}" for card in found)
            raise table.error(
                f"{player} has several cards ({each}). Give his team or player_id.", row
            )
        rows.append(("player", found[0].team, found[0].player_id, found[0].player_name))
    return pd.DataFrame(rows, texts.index, TARGET_COLUMNS[:4])


class PlayerFinder:
    """Finds cards by id or by name, whatever its case and punctuation."""

    def __init__(self, league: League) -> None:
        self._all = list(
            league.cards[["team", "player_id", "player_name", "position"]].itertuples()
        )
        self._by_key: dict[str, list] = {}
        for card in self._all:
            for key in {loose(card.player_id), loose(card.player_name)}:
                self._by_key.setdefault(key, []).append(card)

    def cards(self, player: str, team: str = "", also_known: Iterable[str] = ()) -> list:
        anywhere = self._by_key.get(loose(player), [])
        if found := [card for card in anywhere if team in ("", card.team)]:
            return found
        if anywhere:
            teams = " and ".join(card.team for card in anywhere)
            raise InputError(f"{player} has no card with {team}; he plays for {teams}.")
        names = [card.player_name for card in self._all if team in ("", card.team)]
        hint = close_matches(player, [*names, *also_known])
        raise InputError(f"{player!r} is not in {team or 'the league'}.{hint}")


def with_locks(sheet: Sheet, locks: Iterable[str]) -> Sheet:
    """Each lock is RATING, WHO or WHO:RATING, where WHO is a team, a position or a player."""
    free, finder = sheet.free.copy(), PlayerFinder(sheet.start)
    columns = {loose(name): place for place, name in enumerate(COLUMNS)}
    for lock in locks:
        who, colon, rating = (part.strip() for part in lock.rpartition(":"))
        if not colon and loose(rating) not in columns:
            who, rating = rating, ""
        if (colon or not who) and loose(rating) not in columns:
            raise InputError(
                f"Cannot lock {lock!r}: no rating has that name.{close_matches(rating, COLUMNS)}"
            )
        rows = np.zeros(len(free), bool)
        if not who:
            rows[:] = True
        elif team := find_team(who, sheet.start.codes):
            rows[sheet.rows["team"] == team] = True
        elif who.upper() in POSITIONS:
            rows[sheet.rows["position"] == who.upper()] = True
        else:
            try:
                cards = finder.cards(who, also_known=[*COLUMNS, *sheet.start.codes])
            except InputError as error:
                raise InputError(f"Cannot lock {lock!r}: {error}") from None
            rows[[card.Index for card in cards]] = True
        chosen = [columns[loose(rating)]] if rating else slice(None)
        if np.isnan(sheet.values[rows][:, chosen]).all():
            raise InputError(f"Cannot lock {lock!r}: {who} has no such rating.")
        free[:, chosen] &= ~rows[:, None]
    # Home field is one number for the league, so only a lock that names it holds it.
    home = COLUMNS.index("home_field")
    is_named = any(loose(lock.rpartition(":")[2]) == loose("home_field") for lock in locks)
    free[:, home] = sheet.free[:, home] & (not is_named)
    return replace(sheet, free=free)
