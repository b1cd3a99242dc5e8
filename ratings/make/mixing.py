"""New leagues: fictional teams of average starters, and teams borrowed from other leagues."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import pandas as pd

from ratings.errors import InputError
from ratings.folders.folder import load_league
from ratings.make.generic import generic_league
from ratings.model.cards import POSITIONS, RATINGS, typical_ratings
from ratings.model.league import MAX_TEAMS, League
from ratings.model.settings import Settings
from ratings.notices import gives_notices
from ratings.tables.text_files import validated
from ratings.teams import new_code, team_code


@dataclass(frozen=True)
class _Entry:
    code: str  # in the new league
    source: League
    team: str  # in its source
    borrowed: bool


@gives_notices
def new_league(teams: Sequence[str], *, name: str = "league", season: int | None = None) -> League:
    """Make a league in one division, from average teams and teams of other leagues.

    teams: each is `CODE` for a team of average starters, `LEAGUE:TEAM` for a team of another
        league, or `CODE=LEAGUE:TEAM` to give that team a new code. A club that comes twice gets its
        seasons added to its code (BUF21, BUF25).
    name: the league's name.
    season: the year whose rules apply; by default the latest among the teams.

    Returns a `League` with a generated schedule. Its kind of cards, edition and house rules are
    the first borrowed team's.

    Example:
        league = ratings.new_league(["nfl-2025:BUF", "nfl-2025:KC", "ELM", "OAK"], name="mixed")
    """
    if isinstance(teams, str) or not 2 <= len(teams) <= MAX_TEAMS:
        raise InputError(f"A league needs a list of 2 to {MAX_TEAMS} teams.")
    entries = _entries(teams)
    sources = [e.source.settings for e in entries if e.borrowed] or [entries[0].source.settings]
    # Up to half of the teams reach the playoffs, in a bracket without byes.
    places = max(2, 1 << (len(entries) // 2).bit_length() - 1)
    kept = {"cards", "edition", "optional_rules", "house_rules"}
    given = sources[0].model_dump(include=kept) | {
        "name": name,
        "season": max(source.season for source in sources) if season is None else season,
        "playoffs": {"teams_per_conference": places},
    }
    settings = validated(Settings, given)
    several_seasons = len({source.season for source in sources}) > 1

    def rows(entry: _Entry, table: str) -> pd.DataFrame:
        frame = getattr(entry.source, table)
        frame = frame[frame["team"] == entry.team].assign(team=entry.code)
        if table == "teams" and entry.borrowed and several_seasons:
            frame["name"] = f"{entry.source.settings.season} " + frame["name"]
        return rated_for(settings, frame, entry.source.settings) if table == "cards" else frame

    def gathered(table: str) -> pd.DataFrame:
        having = [entry for entry in entries if getattr(entry.source, table) is not None]
        parts = [rows(entry, table) for entry in sorted(having, key=lambda entry: entry.code)]
        return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()

    figures = gathered("figures")
    return load_league(
        League(
            settings,
            gathered("teams").assign(conf="League", division="League", last_rank=0),
            gathered("cards"),
            gathered("availability"),
            figures=figures if len(figures) else None,
        )
    )


def rated_for(settings: Settings, cards: pd.DataFrame, source: Settings) -> pd.DataFrame:
    """Cards of another kind or edition, made as far from typical here as they were there."""
    gaps = pd.DataFrame(
        {
            position: pd.Series(typical_ratings(settings, position))
            - pd.Series(typical_ratings(source, position))
            for position in POSITIONS
        }
    ).T
    gaps = gaps.loc[cards["position"], gaps.any()].set_axis(cards.index)
    moved = {
        name: (cards[name] + gap).clip(RATINGS[name].low, RATINGS[name].high).round(2)
        for name, gap in gaps.items()
    }
    return cards.assign(**moved)


def _entries(teams: Sequence[str]) -> list[_Entry]:
    load = cache(load_league)
    entries = []
    for text in teams:
        start, colon, team = text.rpartition(":")
        if colon:
            code, _, league = start.partition("=") if "=" in start else ("", "", start)
            source = load(league)
            team = team_code(team, source.codes)
            entries.append(_Entry(_code(code) if code else team, source, team, True))
        else:
            entries.append(_Entry(_code(text), generic_league([_code(text)]), _code(text), False))
    uses = Counter(entry.code for entry in entries)
    entries = [
        replace(entry, code=f"{entry.code[:6]}{entry.source.settings.season % 100:02}")
        if uses[entry.code] > 1 and entry.borrowed and "=" not in text
        else entry
        for entry, text in zip(entries, teams, strict=True)
    ]
    code, times = Counter(entry.code for entry in entries).most_common(1)[0]
    if times > 1:
        raise InputError(f"Two teams would have the code {code}. Rename one: CODE=LEAGUE:TEAM.")
    return entries


def _code(text: str) -> str:
    try:
        return new_code(text)
    except ValueError as error:
        raise InputError(f"A team is called {text!r}, {error}") from None
