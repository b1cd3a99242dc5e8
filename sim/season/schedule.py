"""A league's schedule: its own, the NFL's by formula, or a round-robin."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.model.league import MAX_GAMES, SCHEDULE, League
from ratings.model.schedule import game_id
from ratings.teams import NFL_DIVISIONS
from sim.season.rotation import Round, nfl_rounds
from sim.season.weeks import into_weeks

USUAL_MOST_GAMES = 18


def schedule_of(league: League) -> pd.DataFrame:
    """The league's own schedule, or else a generated one, which is the same every time."""
    if league.schedule is not None:
        return league.schedule
    season = league.settings.season
    if follows_nfl_formula(league):
        ranks = zip(league.codes, league.teams["last_rank"], strict=True)
        weeks = _nfl_weeks(season, tuple(ranks))
    else:
        weeks = round_robin(league.codes, league.settings.round_robins)
    rows = [
        (game_id(season, week, away, home), "REG", week, away, home, False, np.nan, np.nan, False)
        for week, games in enumerate(weeks, 1)
        for away, home in games
    ]
    return pd.DataFrame(rows, columns=SCHEDULE)


def describe_schedule(league: League, given: str | Path | pd.DataFrame | None = None) -> str:
    """Where the schedule comes from, for a heading. `given` is one in place of the league's."""
    if isinstance(given, pd.DataFrame):
        return "the schedule given"
    if given is not None:
        return f"the schedule in {Path(given).name}"
    if league.schedule is not None:
        return "the league's own schedule"
    if follows_nfl_formula(league):
        return "a generated schedule: the NFL's opponents and hosts, in weeks of its own"
    return "a generated round-robin schedule"


def follows_nfl_formula(league: League) -> bool:
    """Whether these are the NFL's clubs in their divisions, with no round-robin asked for."""
    divisions: dict[tuple[str, str], set[str]] = {}
    for team, conf, division in league.teams[["team", "conf", "division"]].to_numpy():
        divisions.setdefault((conf, division), set()).add(team)
    same = sorted(map(sorted, divisions.values())) == sorted(map(sorted, NFL_DIVISIONS.values()))
    return same and not league.settings.round_robins


@lru_cache(maxsize=16)
def _nfl_weeks(season: int, last_rank: tuple[tuple[str, int], ...]) -> list[Round]:
    return into_weeks(nfl_rounds(season, dict(last_rank)), season)


def round_robin(codes: Sequence[str], times: int = 0) -> list[Round]:
    """Everyone meets everyone `times` over, hosts alternating; with odd numbers one team rests."""
    opponents = len(codes) - 1
    if opponents < 1:
        raise InputError("A season needs at least two teams.")
    times = times or max(USUAL_MOST_GAMES // opponents, 1)
    if times * opponents > MAX_GAMES:
        raise InputError(
            f"round_robins = {times} gives each team {times * opponents} games; "
            f"the limit is {MAX_GAMES}."
        )
    # The circle method: an odd ring turns, and the club left over meets the hub, if there is one.
    ring = len(codes) - 1 + len(codes) % 2
    weeks = []
    for lap in range(times):
        for turn in range(ring):
            pairs = [((turn + gap) % ring, (turn - gap) % ring) for gap in range(1, ring // 2 + 1)]
            games = [pair[:: -1 if gap % 2 else 1] for gap, pair in enumerate(pairs)]
            if ring < len(codes):
                games.append((turn, ring) if turn % 2 else (ring, turn))
            turned = (game[:: -1 if lap % 2 else 1] for game in games)
            weeks.append([(codes[away], codes[home]) for away, home in turned])
    return weeks
