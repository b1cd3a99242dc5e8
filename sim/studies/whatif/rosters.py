"""Finding players, and the edits that bench, start and move them. Each returns a new league."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from ratings.errors import InputError, close_matches
from ratings.folders.card_views import _spelling
from ratings.model import cards as schema
from ratings.model.cards import POSITIONS, RATINGS
from ratings.model.league import (
    AVAILABILITY,
    MAT_COLUMNS,
    MAX_ROSTER,
    League,
    no_absences,
    with_chances,
)
from ratings.teams import team_code

OFFENSE = schema.CARRIERS + schema.LINEMEN
UNITS = {
    "offense": OFFENSE,
    "defense": schema.DEFENDERS,
    "special teams": schema.KICKER + schema.PUNTER,
    "quarterbacks": schema.QB,
    "backs": schema.BACKS,
    "receivers": schema.RECEIVERS,
    "offensive line": schema.LINEMEN,
    "defensive line": schema.RUSHERS,
    "linebackers": schema.LINEBACKERS,
    "secondary": schema.SECONDARY,
} | {position: (position,) for position in POSITIONS}

_DEPTH_CHART_PLACE = re.compile(rf"({'|'.join(POSITIONS)}) ?([1-9]\d?)", re.IGNORECASE)
_ONCE_A_TEAM = ("stopper", "star")


def find_player(league: League, player: str, team: str | None) -> pd.Series:
    """One card, by player_id, full name, or with a team a place on its depth chart such as QB1."""
    code = None if team is None else team_code(team, league.codes)
    cards = league.cards if code is None else league.cards[league.cards["team"] == code]
    found = _named(cards, player)
    if found.empty and (place := _DEPTH_CHART_PLACE.fullmatch(player.strip())):
        if code is None:
            raise InputError(f"{player!r} needs a team.")
        listed = cards[(cards["position"] == place[1].upper()) & (cards["depth"] > 0)]
        found = listed.sort_values("depth", kind="stable").iloc[int(place[2]) - 1 :][:1]
    if found.empty:
        elsewhere = _named(league.cards, player)["team"]
        hint = f" He is on {' and '.join(elsewhere)}." if len(elsewhere) else ""
        hint = hint or close_matches(player, cards["player_name"])
        raise InputError(f"{code or league.settings.name} has no player {player!r}.{hint}")
    if found["player_id"].nunique() == 1 and (found["depth"] > 0).sum() == 1:
        found = found[found["depth"] > 0]  # he changed teams, and this is where he is now
    if len(found) > 1:
        each = (f"{card.team} {card.position}, id {card.player_id}" for card in found.itertuples())
        raise InputError(
            f"{player!r} fits {len(found)} cards ({'; '.join(each)}). "
            "Give the team, or the id as the player."
        )
    return found.iloc[0]


def _named(cards: pd.DataFrame, player: str) -> pd.DataFrame:
    by_id = cards["player_id"] == player
    return cards[by_id if by_id.any() else cards["player_name"].map(_spelling) == _spelling(player)]


def _is(table: pd.DataFrame, card: pd.Series) -> pd.Series:
    return (table["team"] == card["team"]) & (table["player_id"] == card["player_id"])


def bench(league: League, card: pd.Series, games: Collection[int] | None) -> League:
    """Keep a player out of some of his team's games, or with None of all, playoffs included."""
    availability, his = league.availability, _is(league.availability, card)
    if games is None:
        depth = league.cards["depth"].mask(_is(league.cards, card), 0)
        return league.changed(
            cards=league.cards.assign(depth=depth), availability=availability[~his]
        )
    rows = [(card["team"], card["player_id"], game, 0) for game in games]
    added = pd.DataFrame(rows, columns=AVAILABILITY).astype(no_absences().dtypes)
    kept = availability[~(his & availability["game"].isin(games))]
    return league.changed(availability=with_chances(pd.concat([kept, added], ignore_index=True)))


def start(league: League, card: pd.Series, depth: int) -> League:
    """Make a player available for every game, at this depth; others at his position move down."""
    cards, availability = league.cards, league.availability[~_is(league.availability, card)]
    rivals = (cards["team"] == card["team"]) & (cards["position"] == card["position"])
    rivals &= ~_is(cards, card)
    listed = (availability["team"] == card["team"]) & availability["player_id"].isin(
        cards["player_id"][rivals]
    )

    def moved_down(depths: pd.Series, affected: pd.Series) -> pd.Series:
        return (depths + (affected & (depths >= depth))).clip(upper=MAX_ROSTER)

    safe = cards["benching"].mask(_is(cards, card) & cards["benching"].notna(), 0)
    cards = cards.assign(benching=safe)
    return league.changed(
        cards=cards.assign(depth=moved_down(cards["depth"], rivals).mask(_is(cards, card), depth)),
        availability=availability.assign(depth=moved_down(availability["depth"], listed)),
    )


def release(league: League, card: pd.Series) -> League:
    """Take a player out of every game, free his marks, and pass his mats to the next man.

    His card stays, so that a team which loses its only kicker still has a legal roster.
    """
    cards, his = league.cards.copy(deep=False), _is(league.cards, card)
    mates = cards[~his & (cards["team"] == card["team"]) & (cards["position"] == card["position"])]
    mates = mates[mates["depth"] > 0].sort_values("depth", kind="stable")
    heirs = pd.concat([mates[mates["depth"] >= card["depth"]], mates[::-1]]).index[:1]
    for column in MAT_COLUMNS:
        mats = cards[column].mask(his, "")
        mats[heirs] = (mats[heirs] + " " + card[column]).str.strip()
        cards[column] = mats
    for column in _ONCE_A_TEAM:
        cards[column] = cards[column].mask(his & (cards[column] > 0), 0)
    return bench(league.changed(cards=cards), card, None)


def sign(league: League, card: pd.Series, team: str, depth: int) -> League:
    """Add a player to a team. He brings his mats; a mark of his that is taken becomes a free one.

    If none is free, its holder gives it up.
    """
    card = card.copy()
    card["team"] = team
    cards = league.cards[~_is(league.cards, card)].copy(deep=False)
    mates = cards["team"] == team
    for column in MAT_COLUMNS:
        brought = set(card[column].split())
        kept = [
            " ".join(color for color in mats.split() if color not in brought)
            for mats in cards[column][mates]
        ]
        cards.loc[mates, column] = kept
    for column in _ONCE_A_TEAM:
        taken = set(cards[column][mates])
        if card[column] > 0 and card[column] in taken:
            free = [mark for mark in range(1, RATINGS[column].high + 1) if mark not in taken]
            card[column] = float(free[0]) if free else card[column]
            cards[column] = cards[column].mask(mates & (cards[column] == card[column]), 0)
    # Last on his team, so that no team-mate's place on the roster changes.
    ratings = pd.DataFrame(card[list(RATINGS)].to_numpy(float)[np.newaxis], columns=list(RATINGS))
    row = pd.DataFrame([card.drop(list(RATINGS))]).reset_index(drop=True).join(ratings)
    return start(league.changed(cards=pd.concat([cards, row], ignore_index=True)), card, depth)
