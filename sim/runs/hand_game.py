"""A game played by hand: its set-up, its saved form, and its place in the league's schedule.

A saved game is its address and the answers given so far; continuing it plays them again.
"""

import hashlib
import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field

from ratings.errors import InputError
from ratings.folders.folder import BUILT_IN, league_folder, load_league, table_files
from ratings.model.schedule import open_game
from ratings.records import Rows
from ratings.tables.table import table_text, write_table
from ratings.tables.text_files import check_format_version, read_text, validated
from sim.football.engine import GameStory
from sim.football.fixture import AWAY, HOME, Fixture
from sim.runs.game import MatchupSimulator
from sim.runs.inputs import MAX_SEED, read_inputs
from sim.season.plan import SeasonPlan
from sim.season.results import enter_result, schedule_so_far
from sim.sideline.engine import SidelineEngine
from sim.sideline.live.hand_play import HandPlayer, Seat

FORMAT_VERSION = 1
MAX_SAVE_BYTES = 2**20
_PEOPLE = {"away": (AWAY,), "home": (HOME,), "both": (AWAY, HOME)}


class SavedGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format_version: int = FORMAT_VERSION
    away: str
    home: str
    league: str
    human: Literal["away", "home", "both"] = "home"
    seed: int = Field(ge=0, le=MAX_SEED)
    charts: str | None = None
    as_printed: bool = False
    scheduled: bool = False  # its result goes into the league's schedule
    week: int | None = None  # of that scheduled game
    answers: list[str] = []
    plays: int = Field(default=0, ge=0)  # played when it was saved
    checksum: str = ""  # of those plays

    @classmethod
    def read(cls, file: Path) -> "SavedGame":
        try:
            values = json.loads(read_text(file, MAX_SAVE_BYTES))
        except (json.JSONDecodeError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise InputError("is not a saved game.", file)
        check_format_version(values.get("format_version"), file, FORMAT_VERSION)
        return validated(cls, values, file)

    def write(self, file: Path) -> None:
        with _replacing(file) as draft:
            draft.write_text(self.model_dump_json(indent=1), encoding="utf-8")


@contextmanager
def _replacing(file: Path) -> Iterator[Path]:
    """A draft that takes the file's place only once it is whole."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        yield draft
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def league_reference(league: str | None) -> str:
    """How a saved game names its league: a built-in one's name, or a folder's full path."""
    folder = league_folder(league).resolve()
    return folder.name if folder.parent == BUILT_IN.resolve() else str(folder)


class HandGame:
    """Checks everything that could stop the game or its result before the first snap."""

    def __init__(self, saved: SavedGame) -> None:
        inputs = read_inputs(saved.league, charts=saved.charts, as_printed=saved.as_printed)
        match = MatchupSimulator(inputs, saved.seed, saved.away, saved.home, neutral=False)
        assert isinstance(match.engine, SidelineEngine)
        self.saved, self.engine = saved, match.engine
        self.fixture = match.first_game().fixture
        self.title = f"{match.away} at {match.home}, {inputs.league.settings.name}"
        self._course: list[tuple[int, ...]] = []
        if saved.scheduled:
            if not Path(saved.league).is_absolute():
                raise InputError(
                    f"{saved.league} is built in, so results cannot be entered in it. Copy it "
                    "first with `snapsim cards export`."
                )
            schedule = schedule_so_far(inputs.league)
            row = open_game(schedule, match.away, match.home, week=saved.week)
            due = schedule.loc[[row]].assign(sim=1)
            saved.week = int(due["week"].iloc[0])
            self.title += f", week {saved.week}"
            self.fixture = Rows(Fixture, SeasonPlan(inputs.league).fixtures(due))[0]

    def play(self, seat: Seat, cards: bool = False) -> GameStory:
        engine = self.engine
        people = HandPlayer(engine.roster, engine.league, seat, _PEOPLE[self.saved.human], cards)
        self._course = people.course
        return engine.narrate(self.saved.seed, self.fixture, people)

    def _checksum(self, plays: int) -> str:
        course = json.dumps(self._course[:plays], default=int)
        return hashlib.sha256(course.encode()).hexdigest()[:16]

    def went_as_saved(self) -> bool:
        """Whether a continued game has repeated the saved one."""
        return not self.saved.plays or self._checksum(self.saved.plays) == self.saved.checksum

    def save(self, file: Path) -> None:
        self.saved.plays = len(self._course)
        self.saved.checksum = self._checksum(self.saved.plays)
        self.saved.write(file)

    def enter_result(self, story: GameStory) -> Path:
        """Write the final score into the league folder's schedule, and return that file.

        A schedule that holds more than this program would write is first set aside, whole.
        """
        folder, result = Path(self.saved.league), story.fixture
        (away, home), score = story.teams["team"], result.score
        before = load_league(folder)
        game = (away, home, score[AWAY], score[HOME])
        league = enter_result(before, *game, week=self.saved.week, overtime=result.overtime)
        old, file = table_files(folder).get("schedule"), folder / "schedule.csv"
        file = old if old and old.name.lower() == file.name else file
        with _replacing(file) as draft:
            write_table(league.schedule, draft)
            if old and (old != file or not _is_plain(old, before.schedule)):
                spare = (folder / f"original-{n}-{old.name}" for n in count(1))
                old.rename(next(name for name in spare if not name.exists()))
        return file


def _is_plain(file: Path, schedule: pd.DataFrame) -> bool:
    return file.read_bytes().removeprefix(BOM_UTF8) == table_text(schedule).encode()
