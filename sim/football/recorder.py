"""Turns an engine's log of plays into the `players`, `teams` and `plays` tables."""

from collections.abc import Callable, Collection

import numpy as np
import pandas as pd

from ratings.records import Rows, dtype_of
from sim.football.box import PlayerLine, TeamLine, credit_players, credit_teams
from sim.football.engine import GameStory, Played
from sim.football.fixture import AWAY, HOME, Fixture
from sim.football.play import MAX_PLAYS, NOBODY, Play, PlayType, Result, Score

QUARTER_SECONDS = 900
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
        games = Rows(Fixture, fixtures)
        teams = Rows(TeamLine, 2 * len(games) if "teams" in self._record else 0)
        kept = [self._log.array[:0]]
        start = 0
        while start < len(games):
            start, logged = self._play_fixtures(games, start, self._log)
            plays = Rows(Play, self._log.array[:logged])
            if "teams" in self._record:
                credit_teams(plays, teams)
            if "players" in self._record:
                layout = (self._sims.start, len(self._codes), self._places)
                credit_players(plays, games, self._lines, *layout)
            if "plays" in self._record or "log" in self._record:
                kept.append(plays.array.copy())
        log = np.concatenate(kept)
        return Played(
            team_table(teams, fixtures, self._codes) if "teams" in self._record else None,
            play_table(log, fixtures, self._codes) if "plays" in self._record else None,
            log if "log" in self._record else None,
        )

    def players(self) -> pd.DataFrame:
        return player_table(self._lines, self._sims, self._codes, self._roster)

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


def player_table(
    lines: Rows[PlayerLine], sims: range, codes: list[str], roster: pd.DataFrame
) -> pd.DataFrame:
    """A row for each player with anything to his name."""
    names = list(dtype_of(PlayerLine).names or ())
    counts = lines.array.view(np.int64).reshape(len(sims), len(codes), -1, len(names))
    roster = roster[roster["place"] != NOBODY]
    team = pd.Index(codes).get_indexer(roster["team"])
    listed = counts[:, team, roster["place"].to_numpy()]
    sim, player = np.nonzero(listed.any(axis=2))
    who = roster[["team", "player_id", "player_name", "position"]].iloc[player]
    totals = pd.DataFrame(listed[sim, player].astype(np.int32), columns=names)
    totals["def_half_sacks"] = totals["def_half_sacks"] / 2
    totals = totals.rename(columns={"def_half_sacks": "def_sacks"})
    sim_column = pd.Series((sim + sims.start).astype(np.int32), name="sim")
    return pd.concat([sim_column, who.reset_index(drop=True), totals], axis=1)


def team_table(lines: Rows[TeamLine], fixtures: np.ndarray, codes: list[str]) -> pd.DataFrame:
    names = np.array(codes, dtype=object)
    sides = {
        "fixture": np.arange(len(lines)) // 2,
        "team": names[fixtures["team"].ravel()],
        "opponent": names[fixtures["team"][:, ::-1].ravel()],
    }
    return pd.concat([pd.DataFrame(sides), pd.DataFrame(lines.array)], axis=1)


def play_table(plays: np.ndarray, fixtures: np.ndarray, codes: list[str]) -> pd.DataFrame:
    """Plays under nflfastR's names; as there, a kickoff belongs to the receiving team."""
    kickoff = plays["kind"] == PlayType.KICKOFF
    counted = plays["kind"] != PlayType.NO_PLAY
    side = plays["offense"] ^ kickoff
    teams = fixtures["team"][plays["fixture"]]
    rows = np.arange(len(plays))
    quarters_left = np.maximum(4 - plays["quarter"].astype(np.int16), 0)
    play_types = [kind.name.lower() for kind in PlayType]

    def named(values: np.ndarray, names: list[str]) -> pd.Series:
        return pd.Series(pd.array(names, dtype="str").take(values))

    def flag(happened: np.ndarray) -> np.ndarray:
        return (happened & counted).astype(np.int8)

    return pd.DataFrame(
        {
            "fixture": plays["fixture"],
            "play_id": (rows - np.searchsorted(plays["fixture"], plays["fixture"]) + 1).astype(
                "i2"
            ),
            "qtr": plays["quarter"],
            "game_seconds_remaining": plays["seconds"] + quarters_left * QUARTER_SECONDS,
            "posteam": named(teams[rows, side], codes),
            "defteam": named(teams[rows, 1 - side], codes),
            "down": pd.arrays.IntegerArray(plays["down"].copy(), plays["down"] == 0),
            "ydstogo": plays["to_go"],
            "yardline_100": np.where(kickoff, 100 - plays["spot"], plays["spot"]),
            "play_type": named(plays["kind"], play_types),
            "yards_gained": plays["yards"] * counted,
            "two_point_attempt": flag(plays["is_try"] & (plays["kind"] != PlayType.EXTRA_POINT)),
            "complete_pass": flag(plays["result"] == Result.COMPLETE),
            "sack": flag(plays["result"] == Result.SACKED),
            "interception": flag(plays["result"] == Result.INTERCEPTED),
            "fumble_lost": flag(plays["fumble_lost"]),
            "touchback": flag(plays["result"] == Result.TOUCHBACK),
            "kick_distance": plays["flight"] * flag(plays["result"] >= Result.GOOD),
            "return_yards": plays["return_yards"] * counted,
            "first_down": plays["first_down"].astype(np.int8),
            "touchdown": (plays["scored"] == Score.TOUCHDOWN).astype(np.int8),
            "safety": (plays["scored"] == Score.SAFETY).astype(np.int8),
            "penalty": (plays["foul"] != 0).astype(np.int8),
            "penalty_yards": plays["foul_yards"],
            "total_home_score": plays["score"][:, HOME],
            "total_away_score": plays["score"][:, AWAY],
        }
    )


def game_story(
    played: np.ndarray, plays: Rows[Play], codes: list[str], roster: pd.DataFrame, **text: list[str]
) -> GameStory:
    """The tables of one fixture, without compiling anything. `text` adds columns to its plays."""
    sim = int(played["sim"][0])
    places = int(roster["place"].max()) + 1
    teams, players = Rows(TeamLine, 2), Rows(PlayerLine, len(codes) * places)
    as_regular = played.copy()
    as_regular["playoff"] = False
    credit_teams.interpreted(plays, teams)
    credit_players.interpreted(plays, Rows(Fixture, as_regular), players, sim, len(codes), places)
    return GameStory(
        Rows(Fixture, played)[0],
        play_table(plays.array, played, codes).drop(columns="fixture").assign(**text),
        team_table(teams, played, codes).drop(columns="fixture"),
        player_table(players, range(sim, sim + 1), codes, roster).drop(columns="sim"),
    )
