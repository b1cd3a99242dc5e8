"""What makes a league legal. Compiled code checks no bounds, so this runs before it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ratings.errors import InputError, close_matches
from ratings.model import cards as schema
from ratings.model.cards import MATS, POSITIONS, RATINGS, STOPPERS
from ratings.model.figures import check_figures
from ratings.model.league import (
    AVAILABILITY,
    IDENTITY,
    MAT_COLUMNS,
    MAX_GAMES,
    MAX_ROSTER,
    MAX_TEAMS,
    PLAYS_PROB,
    SCHEDULE,
    League,
)
from ratings.model.schedule import read_schedule
from ratings.model.settings import Settings
from ratings.model.team_card import TeamCard
from ratings.notices import gives_notices
from ratings.tables.table import describe_range
from ratings.tables.text_files import validated

MAX_TEXT = 100  # characters in a name or an id
MAT_HOLDERS = {"workload_mats": schema.CARRIERS, "target_mats": schema.RECEIVERS}

# The engine fills an empty position from a related one, so a team needs only these groups.
NEEDED = {
    schema.QB: 1,
    schema.BACKS: 1,
    ("WR",): 1,
    ("TE",): 1,
    schema.LINEMEN: 5,
    schema.RUSHERS: 3,
    schema.LINEBACKERS: 3,
    schema.SECONDARY: 4,
    schema.KICKER: 1,
    schema.PUNTER: 1,
}

# Position by rating: is it printed on the card?
PRINTED = pd.DataFrame(
    [[position in rating.positions for rating in RATINGS.values()] for position in POSITIONS],
    POSITIONS,
    list(RATINGS),
)


@dataclass(frozen=True)
class Origin:
    """Where a table was read: the file and row of each of its rows, and a position's file."""

    rows: Sequence[tuple[str | Path, int]]
    file_of: Callable[[str], str | Path]


@dataclass(frozen=True)
class _Checked:
    """One of the league's tables, able to say where a fault is."""

    name: str
    frame: pd.DataFrame
    origin: Origin | None

    def place(self, at: int) -> tuple[str | Path, int | None]:
        if self.origin:
            return self.origin.rows[at]
        who = self.frame.iloc[at].get(["team", "player_id"], self.frame["team"].iloc[[at]])
        return f"league.{self.name} ({' '.join(map(str, who))})", None

    def error(self, cause: str, position: str = "") -> InputError:
        file = self.origin.file_of(position) if self.origin else f"league.{self.name}"
        return InputError(cause, file)

    def refuse(self, bad: Any, cause: Callable[[Any], str]) -> None:
        """Raise for the first bad row, which `cause` describes."""
        bad = np.asarray(bad, bool)
        if bad.any():
            at = int(bad.argmax())
            raise InputError(cause(self.frame.iloc[at]), *self.place(at))

    def require(self, columns: Sequence[str]) -> None:
        if not isinstance(self.frame, pd.DataFrame) or not self.frame.columns.is_unique:
            raise self.error("must be a DataFrame with no column twice.")
        if missing := [column for column in columns if column not in self.frame]:
            raise self.error(f"has no column {', '.join(missing)}.")

    def texts(self, column: str, may_be_empty: bool = False) -> list[str]:
        values = self.frame[column].tolist()
        least = 0 if may_be_empty else 1
        self.refuse(
            [not (isinstance(text, str) and least <= len(text) <= MAX_TEXT) for text in values],
            lambda row: (
                f"{column} is {row[column]!r:.60}, but it must be text of "
                f"{least} to {MAX_TEXT} characters."
            ),
        )
        return values

    def numbers(self, columns: Sequence[str]) -> np.ndarray:
        part = self.frame[list(columns)]
        for column, kind in part.dtypes.items():
            if len(part) and kind.kind not in "iuf":
                raise self.error(f"{column} must hold numbers, not {kind}.")
        return part.to_numpy(float, na_value=np.nan)

    def whole(self, column: str, low: int, high: int) -> None:
        values = self.numbers([column])[:, 0]
        wanted = describe_range(low, high, whole=True)
        self.refuse(
            ~((values >= low) & (values <= high) & (values == values.round())),
            lambda row: f"{column} is {row[column]}, but it must be {wanted}.",
        )


@gives_notices
def check_league(league: League, *, origins: Mapping[str, Origin] | None = None) -> None:
    """Check a league in memory by the same rules as a folder.

    league: a `League`.
    origins: for the reader of folders: where each table came from, so that messages name files and
        rows.

    Returns nothing, or raises `InputError` for the first thing that makes the league unplayable.

    Example:
        league = ratings.load_league("nfl-2025")
        ratings.check_league(league.changed(teams=league.teams.assign(offense_offset=1.0)))
    """
    validated(Settings, league.settings.model_dump(warnings=False), "league.settings")
    check_teams(league.teams, (origins or {}).get("teams"))
    cards, availability = (
        _Checked(name, getattr(league, name), (origins or {}).get(name))
        for name in ("cards", "availability")
    )
    players = _check_identities(cards, league.codes)
    _check_ratings(cards)
    _check_marks(cards)
    _check_rosters(cards, league.codes)
    _check_availability(availability, players)
    if league.schedule is not None:
        checked_schedule(league)
    if league.figures is not None:
        check_figures(league.figures, league.codes)


def checked_schedule(league: League) -> pd.DataFrame:
    """A schedule made in memory, as it would read back from its file."""
    _Checked("schedule", league.schedule, None).require(SCHEDULE)
    try:
        return read_schedule(league.schedule, league.codes, league.settings.season)
    except InputError as error:
        raise InputError(str(error).replace("the table", "league.schedule", 1)) from None


def check_teams(frame: pd.DataFrame, origin: Origin | None = None) -> None:
    teams = _Checked("teams", frame, origin)
    teams.require(list(TeamCard.model_fields))
    if not 2 <= len(teams.frame) <= MAX_TEAMS:
        raise teams.error(f"a league has 2 to {MAX_TEAMS} teams, not {len(teams.frame)}.")
    for at, values in enumerate(teams.frame[list(TeamCard.model_fields)].to_dict("records")):
        try:
            validated(TeamCard, values)
        except InputError as error:
            raise InputError(str(error), *teams.place(at)) from None
    teams.numbers([n for n, f in TeamCard.model_fields.items() if f.annotation in (int, float)])
    teams.texts("name", may_be_empty=True)
    teams.texts("conf")
    teams.texts("division")
    codes = teams.frame["team"]
    teams.refuse(codes.duplicated(), lambda row: f"{row.team} is listed twice.")
    if not codes.is_monotonic_increasing:
        raise teams.error("must be sorted by team.")


def _check_identities(cards: _Checked, codes: list[str]) -> set[tuple[str, str]]:
    cards.require([*IDENTITY, *MAT_COLUMNS, *RATINGS])
    frame = cards.frame
    cards.refuse(
        ~frame["team"].isin(codes),
        lambda row: (
            f"{row.team!r} is not a team of the league." + close_matches(str(row.team), codes)
        ),
    )
    cards.refuse(
        ~frame["position"].isin(POSITIONS),
        lambda row: f"position is {row.position!r}, but it must be one of {', '.join(POSITIONS)}.",
    )
    ids = cards.texts("player_id")
    cards.texts("player_name")
    cards.texts("number", may_be_empty=True)
    cards.whole("depth", 0, MAX_ROSTER)
    cards.refuse(
        frame.duplicated(["team", "player_id"]),
        lambda row: f"{row.team} already has a card with the player_id {row.player_id!r}.",
    )
    return set(zip(frame["team"].tolist(), ids, strict=True))


def _check_ratings(cards: _Checked) -> None:
    values = cards.numbers(list(RATINGS))
    low, high, whole = np.array([(r.low, r.high, r.whole) for r in RATINGS.values()]).T
    legal = (values >= low) & (values <= high) & ((whole == 0) | (values == values.round()))
    absent = np.isnan(values) & ~PRINTED.loc[cards.frame["position"]].to_numpy()
    bad = ~(legal | absent)
    if bad.any():
        name = list(RATINGS)[np.argwhere(bad)[0][1]]
        rating = RATINGS[name]
        wanted = describe_range(rating.low, rating.high, rating.whole)
        cards.refuse(
            bad.any(axis=1),
            lambda row: f"{row.player_name}'s {name} is {row[name]:g}, but it must be {wanted}.",
        )


def _check_marks(cards: _Checked) -> None:
    """Each mat, stopper color and star number belongs to at most one player of a team."""
    teams, names, positions = (cards.frame[c].tolist() for c in ("team", "player_name", "position"))
    holders: dict[tuple[str, str], str] = {}

    def give(at: int, mark: str) -> None:
        if holder := holders.get((teams[at], mark)):
            cause = f"{names[at]} has {mark}, which {teams[at]} already gave to {holder}."
            raise InputError(cause, *cards.place(at))
        holders[teams[at], mark] = names[at]

    for column, allowed in MAT_HOLDERS.items():
        kind = column.removesuffix("_mats")
        for at, mats in enumerate(cards.texts(column, may_be_empty=True)):
            for color in mats.split():
                if color not in MATS:
                    cause = f"{column} has {color!r}, but the colors are {', '.join(MATS)}."
                    raise InputError(cause, *cards.place(at))
                if positions[at] not in allowed:
                    cause = f"{kind} mats go on {', '.join(allowed)}, not on a {positions[at]}."
                    raise InputError(cause, *cards.place(at))
                give(at, f"the {color} {kind} mat")
    stoppers, stars = cards.numbers(["stopper", "star"]).T
    for at in np.flatnonzero(stoppers > 0).tolist():
        give(at, f"the {list(STOPPERS)[int(stoppers[at])]} stopper")
    for at in np.flatnonzero(stars > 0).tolist():
        give(at, f"star {stars[at]:g}")


def _check_rosters(cards: _Checked, codes: list[str]) -> None:
    counts = cards.frame.value_counts(["team", "position"]).to_dict()
    for team in codes:
        for group, needed in NEEDED.items():
            listed = sum(counts.get((team, position), 0) for position in group)
            if listed < needed:
                cause = f"{team} lists {listed} at {'/'.join(group)} and needs at least {needed}."
                raise cards.error(cause, group[0])
        roster = sum(counts.get((team, position), 0) for position in POSITIONS)
        if roster > MAX_ROSTER:
            raise cards.error(f"{team} has {roster} cards; the limit is {MAX_ROSTER} a team.")


def _check_availability(availability: _Checked, players: set[tuple[str, str]]) -> None:
    availability.require(AVAILABILITY)
    frame = availability.frame
    listed = zip(frame["team"].tolist(), frame["player_id"].tolist(), strict=True)
    availability.refuse(
        [player not in players for player in listed],
        lambda row: f"{row.team} has no card with the player_id {row.player_id!r}.",
    )
    availability.whole("game", 1, MAX_GAMES)
    availability.whole("depth", 0, MAX_ROSTER)
    if PLAYS_PROB in frame:
        chances = availability.numbers([PLAYS_PROB])[:, 0]
        availability.refuse(
            (chances < 0) | (chances > 1), lambda _: "plays_prob must be from 0 to 1."
        )
    availability.refuse(
        frame.duplicated(["team", "player_id", "game"]),
        lambda row: f"{row.player_id} is listed twice for {row.team}'s game {row.game}.",
    )
