"""Results that a what-if dictates."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ratings.errors import InputError, close_matches

FIELD_GOAL = 3
ANY_ROUND = "playoffs"
_WEEK_IN_ID = re.compile(r"\d+_(\d{1,3})_")


@dataclass(frozen=True)
class Forced:
    """A team wins or loses the games that fit all that is given.

    With nothing given it wins or loses out: every regular-season game that has not been played,
    or once those are over, every playoff game.
    """

    team: str
    wins: bool = True
    weeks: tuple[int, int] | None = None  # first and last
    opponent: str | None = None
    game_id: str | None = None
    round: str | None = None  # a playoff `game_type`, or `ANY_ROUND`


def is_for_playoffs(result: Forced, games: pd.DataFrame) -> bool:
    """`games` are the regular season's."""
    if result.round is not None:
        return True
    if result.weeks is not None:
        return bool(result.weeks[0] > games["week"].max())
    if result.game_id is None:
        return bool(games["home_score"].notna().all())
    week = _WEEK_IN_ID.match(result.game_id)
    is_later = week is not None and int(week[1]) > games["week"].max()
    return bool(is_later and result.game_id not in set(games["game_id"]))


def forced_margins(games: pd.DataFrame, forced: Iterable[Forced]) -> np.ndarray:
    """For each regular-season game: 1 if the home team must win, -1 if it must lose, else 0."""
    signs = np.zeros(len(games), np.int8)
    margins = (games["home_score"] - games["away_score"]).to_numpy(float)
    played = ~np.isnan(margins)
    for result in forced:
        if is_for_playoffs(result, games):
            continue
        chosen = _games_of(games, result, played)
        wanted = np.where((games["home_team"] == result.team) == result.wins, 1, -1)
        verb = f"{result.team} cannot be made to {'win' if result.wins else 'lose'}"
        for index in np.flatnonzero(chosen & played & (np.sign(margins) != wanted)):
            game = games.iloc[index]
            raise InputError(
                f"{verb} {game.game_id}: it was played, {game.away_team} {game.away_score:.0f}, "
                f"{game.home_team} {game.home_score:.0f}. Start earlier with through_week."
            )
        for index in np.flatnonzero(chosen & (signs == -wanted)):
            raise InputError(f"{verb} {games['game_id'].iloc[index]}: it is forced the other way.")
        signs = np.where(chosen & ~played, wanted, signs)
    return signs


def _games_of(games: pd.DataFrame, result: Forced, played: np.ndarray) -> np.ndarray:
    def involving(team: str) -> np.ndarray:
        return ((games["home_team"] == team) | (games["away_team"] == team)).to_numpy()

    chosen, wanted = involving(result.team), "regular-season game"
    if result.opponent is not None:
        chosen = chosen & involving(result.opponent) & (result.opponent != result.team)
        wanted += f" against {result.opponent}"
    if result.weeks is not None:
        first, last = result.weeks
        chosen = chosen & games["week"].between(first, last).to_numpy()
        wanted += f" in week {first}" if first == last else f" in weeks {first} to {last}"
    hint = ""
    if result.game_id is not None:
        hint = close_matches(result.game_id, games["game_id"][chosen])
        chosen = chosen & (games["game_id"] == result.game_id).to_numpy()
        wanted += f" {result.game_id}"
    if result.weeks is None and result.game_id is None:
        chosen = chosen & ~played
        wanted += " left to play"
        if result.opponent is not None:
            hint = ' For a playoff game, add "in the playoffs".'
    if not chosen.any():
        raise InputError(f"{result.team} has no {wanted}.{hint}")
    return chosen


def impose(games: np.ndarray, signs: np.ndarray) -> None:
    """Turn played `Fixture`s, by season and game, that went the wrong way.

    The teams exchange scores. A tie goes to the chosen team by a field goal.
    """
    signs = np.broadcast_to(signs, games.shape)
    margins = (games["score"][..., 1] - games["score"][..., 0]) * signs
    wrong = margins < 0
    for field in ("score", "touchdowns"):
        games[field][wrong] = games[field][wrong][:, ::-1]
    seasons, level = np.nonzero((margins == 0) & (signs != 0))
    games["score"][seasons, level, (signs[seasons, level] > 0).astype(int)] += FIELD_GOAL
