"""Turns an engine's log of plays into the tables that a run can record."""

from collections.abc import Callable, Collection

import numpy as np
import pandas as pd

from ratings.records import Rows
from sim.football.box import (
    FirstLines,
    PlayerLine,
    TeamLine,
    credit_games,
    credit_players,
    credit_teams,
)
from sim.football.engine import GameStory, Played
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS, Play
from sim.football.play_table import play_table, player_columns
from sim.football.player_tables import first_lines, game_table, season_table

_LOG_ROWS = 8 * MAX_PLAYS

# Plays fixtures from `start` on, logging into the rows unless there are none, until they are all
# played or fewer than MAX_PLAYS rows are free. Returns the next fixture and the rows filled.
PlayFixtures = Callable[[Rows[Fixture], int, Rows[Play]], tuple[int, int]]


class Recorder:
    """A `Block` for any engine that logs `Play` records.

    `roster` has a row per player: `team` (its code), `place` (as plays name him), `player_id`,
    `player_name` and `position`.
    """

    def __init__(
        self,
        play_fixtures: PlayFixtures,
        codes: list[str],
        roster: pd.DataFrame,
        sims: range,
        record: Collection[str],
    ) -> None:
        self._play_fixtures, self._codes, self._roster = play_fixtures, codes, roster
        self._sims, self._record = sims, record
        self._places = int(roster["place"].max()) + 1
        lines = len(sims) * len(codes) * self._places if "players" in record else 0
        self._lines = Rows(PlayerLine, lines)
        self._log = Rows(Play, _LOG_ROWS if record else 0)

    def play(self, fixtures: np.ndarray) -> Played:
        self._check(fixtures)
        games, record = Rows(Fixture, fixtures), self._record
        teams = Rows(TeamLine, 2 * len(games) if "teams" in record else 0)
        in_season = self._season_lines(fixtures if "players" in record else fixtures[:0])
        kept = [self._log.array[:0]]
        lines = [self._game_lines(fixtures, 0, 0, kept[0])] if "player_games" in record else []
        start = 0
        while start < len(games):
            first, (start, logged) = start, self._play_fixtures(games, start, self._log)
            plays = Rows(Play, self._log.array[:logged])
            if "teams" in record:
                credit_teams(plays, teams)
            if "players" in record:
                credit_players(plays, in_season, self._lines)
            if "player_games" in record:
                lines.append(self._game_lines(fixtures, first, start, plays.array))
            if "plays" in record or "log" in record:
                kept.append(plays.array.copy())
        if "players" in record:
            credit_games(games, in_season, self._lines, self._places)
        log = np.concatenate(kept)
        return Played(
            team_table(teams, fixtures, self._codes) if "teams" in record else None,
            named_plays(log, fixtures, self._codes, self._roster) if "plays" in record else None,
            log if "log" in record else None,
            pd.concat(lines[1:] or lines, ignore_index=True) if lines else None,
        )

    def players(self) -> pd.DataFrame:
        return season_table(self._lines, self._sims, self._codes, self._roster)

    def _season_lines(self, fixtures: np.ndarray) -> Rows[FirstLines]:
        seasons = (fixtures["sim"] - self._sims.start) * len(self._codes)
        teams = seasons[:, None] + fixtures["team"]
        return first_lines(np.where(fixtures["playoff"][:, None], -1, teams), self._places)

    def _game_lines(
        self, fixtures: np.ndarray, start: int, stop: int, log: np.ndarray
    ) -> pd.DataFrame:
        """The `player_games` rows of the fixtures from `start` to `stop`, which `log` holds."""
        sides = np.arange(-2 * start, 2 * (stop - start)).reshape(-1, 2)
        firsts, played = first_lines(sides, self._places), fixtures[start:stop]
        lines = Rows(PlayerLine, 2 * len(played) * self._places)
        credit_players(Rows(Play, log), firsts, lines)
        own = Rows(FirstLines, firsts.array[start:])
        credit_games(Rows(Fixture, played), own, lines, self._places)
        table = game_table(lines, played, self._codes, self._roster)
        return table.assign(fixture=table["fixture"] + start)

    def _check(self, fixtures: np.ndarray) -> None:
        """Compiled code has no bounds checks."""
        limits = {
            "sim": self._sims,
            "team": range(len(self._codes)),
            "game_number": range(64),
            "week": range(1, 2**15),
        }
        for name, legal in limits.items():
            if ((fixtures[name] < legal.start) | (fixtures[name] >= legal.stop)).any():
                raise ValueError(f"a fixture's {name} is outside {legal}")


def team_table(lines: Rows[TeamLine], fixtures: np.ndarray, codes: list[str]) -> pd.DataFrame:
    names = np.array(codes, dtype=object)
    sides = {
        "fixture": np.arange(len(lines)) // 2,
        "team": names[fixtures["team"].ravel()],
        "opponent": names[fixtures["team"][:, ::-1].ravel()],
    }
    return pd.concat([pd.DataFrame(sides), pd.DataFrame(lines.array)], axis=1)


def game_story(
    played: np.ndarray, plays: Rows[Play], codes: list[str], roster: pd.DataFrame, **text: list[str]
) -> GameStory:
    """The tables of one fixture, without compiling anything. `text` adds columns to its plays."""
    places = int(roster["place"].max()) + 1
    teams, players = Rows(TeamLine, 2), Rows(PlayerLine, len(codes) * places)
    credit_teams.interpreted(plays, teams)
    credit_players.interpreted(plays, first_lines(played["team"], places), players)
    return GameStory(
        Rows(Fixture, played)[0],
        named_plays(plays.array, played, codes, roster).drop(columns="fixture").assign(**text),
        team_table(teams, played, codes).drop(columns="fixture"),
        season_table(players, range(1), codes, roster).drop(columns=["sim", "games"]),
    )


def named_plays(
    plays: np.ndarray, fixtures: np.ndarray, codes: list[str], roster: pd.DataFrame
) -> pd.DataFrame:
    players = player_columns(plays, fixtures, codes, roster)
    return play_table(plays, fixtures, codes).assign(**players)
