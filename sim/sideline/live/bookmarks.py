"""A hand-played game taken a down at a time, so that it can be left and set out again."""

from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel, ConfigDict

from ratings.compiled.roster import Roster
from ratings.records import Rows, as_array, copy_record
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS, Play
from sim.sideline.downs.periods import start_game
from sim.sideline.downs.sequence import play_down
from sim.sideline.games import lay_out
from sim.sideline.live.hand_play import HumanCoach, Notes
from sim.sideline.live.named_state import Named, by_name, set_by_name
from sim.sideline.midgame import Start, take_up
from sim.sideline.table.lineups import field_team
from sim.sideline.table.listener import listening
from sim.sideline.table.state import Game


class Bookmark(BaseModel):
    """A game as it stood before a down."""

    model_config = ConfigDict(extra="forbid")

    state: Named  # of the `Game` record
    plays: Named  # the `Play` records so far
    notes: Notes


@dataclass(frozen=True)
class Snapshot:
    """The same as raw records, which is quick enough to take before every down."""

    state: np.ndarray
    plays: np.ndarray
    notes: Notes

    def bookmark(self) -> Bookmark:
        state, plays = by_name(Game, self.state.reshape(())), by_name(Play, self.plays)
        return Bookmark(state=state, plays=plays, notes=self.notes)


class LiveGame:
    """The steps of `sim.sideline.games.play_games` for one game, in Python."""

    def __init__(
        self, table: Game, rosters: Rows[Roster], seed: int, fixture: Fixture, coach: HumanCoach
    ) -> None:
        self.game, self.coach = table, coach
        self._log, self._logged = Rows(Play, MAX_PLAYS), 0
        lay_out(table, rosters, seed, fixture)
        coach.begin(table, fixture)

    @property
    def plays(self) -> Rows[Play]:
        return Rows(Play, self._log.array[: self._logged])

    def toss(self) -> None:
        with listening(self.coach):
            start_game(self.game)

    def take_up(self, start: Start) -> None:
        take_up(self.game, start)

    def play_down(self) -> None:
        with listening(self.coach):
            play_down(self.game)
        copy_record(self._log[self._logged], self.game.play)
        self._logged += 1

    def snapshot(self) -> Snapshot:
        return Snapshot(as_array(self.game).copy(), self.plays.array, self.coach.notes())

    def go_to(self, bookmark: Bookmark) -> list[str]:
        """Take the place of the toss and the downs so far; returns and raises as `set_by_name`.

        A field that is newer than the bookmark has the value that it has at the opening kickoff.
        """
        start_game(self.game)
        self._logged = len(bookmark.notes.lines)
        gone = set_by_name(Game, as_array(self.game).reshape(()), bookmark.state)
        gone += set_by_name(Play, self.plays.array, bookmark.plays)
        for side in range(2):
            field_team(self.game, self.game.team[side])
        self.coach.recall(bookmark.notes)
        return gone
