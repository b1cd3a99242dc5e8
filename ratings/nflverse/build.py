"""The way in to building a league from real statistics."""

import warnings
from collections.abc import Callable
from pathlib import Path

from ratings.folders.folder import load_league
from ratings.model.league import League
from ratings.nflverse.historical import historical_league
from ratings.nflverse.sources import Sources
from ratings.notices import gives_notices


@gives_notices
def build_league(
    season: int, *, data: str | Path | None = None, note: Callable[[str], None] = warnings.warn
) -> League:
    """Make all 32 clubs' Historical cards from a season's real statistics.

    season: the year in which it starts.
    data: a folder of nflverse files; without it they are downloaded and cached.
    note: called with the optional files that were lacking; by default that is a warning.

    Returns a `League` with the real schedule, none of it played. It is not yet calibrated.

    Example:
        ratings.save_league(ratings.build_league(2024), "nfl-2024")
    """
    sources = Sources(data)
    league = historical_league(sources, season)
    if sources.lacked:
        note("\n  ".join(["Built without these optional files:", *sorted(sources.lacked)]))
    return load_league(league)
