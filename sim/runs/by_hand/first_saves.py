"""The first release's saved games (format 1): a seed, a league's name and every answer.

Playing the answers again gives the game in the form that a save of today holds.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ratings.errors import InputError
from ratings.folders.folder import first_release_league
from ratings.notices import notify
from ratings.tables.text_files import validated
from sim.runs.by_hand.game import HandGame, LeftTheTable, People
from sim.runs.by_hand.saves import Human, SavedGame, saved_inputs
from sim.runs.by_hand.scheduled import results_folder, scheduled_fixture
from sim.runs.calendar import Calendar
from sim.runs.inputs import MAX_SEED
from sim.sideline.live.orders import Ask
from sim.sideline.terms import Call

_BUILT_IN = ("nfl-2025", "nfl-2026")
# The checksum covers each play's call, by the number that the first release gave it.
_CALLS = (
    "DIVE SLAM OFF_TACKLE EDGE SWEEP DELAY POWER_DIVE POWER_SLAM POWER_OFF_TACKLE READ_OPTION "
    "TRIPLE_OPTION QUICK INTERMEDIATE DEEP BOMB MIDDLE_SCREEN SWING BUBBLE_SCREEN SLIP_SCREEN "
    "FLEA_FLICKER NON_QB_PASS HAIL_MARY LATERALS KNEEL SPIKE PUNT DIRECTIONAL_PUNT SKY_PUNT "
    "FAKE_PUNT_RUN FAKE_PUNT_PASS PLACE_KICK FAKE_KICK_RUN FAKE_KICK_PASS KICKOFF SQUIB ONSIDE"
)
_CALL_NUMBERS = {int(Call[name]): number for number, name in enumerate(_CALLS.split())}


class _Contents(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format_version: int
    away: str
    home: str
    league: str  # a built-in league's name, or a folder's full path
    human: Human = "home"
    seed: int = Field(ge=0, le=MAX_SEED)
    charts: str | None = None
    as_printed: bool = False
    scheduled: bool = False  # its result goes into the league's schedule
    week: int | None = None  # of that scheduled game
    answers: list[str] = []
    plays: int = Field(default=0, ge=0)  # played when it was saved
    checksum: str = ""  # of those plays


class _Repeating(People):
    """Leaves when the answers run out, or at one that cannot be played."""

    def __init__(self, answers: list[str]) -> None:
        self._answers, self.given = answers, 0

    def answer(self, game: HandGame, ask: Ask, team: str) -> str:
        try:
            ask.read(typed := self._answers[self.given])
        except (IndexError, InputError):
            raise LeftTheTable from None
        self.given += 1
        return typed


def read_first_save(values: Mapping[str, Any], file: Path, cards: bool) -> SavedGame:
    held = validated(_Contents, values, file)
    try:
        start = _start_of(held)
    except InputError as error:
        raise InputError(f"cannot be continued: {error}", file) from None
    people = _Repeating(held.answers)
    game = HandGame(start, people, cards, file)
    with suppress(LeftTheTable):
        game.play()
    same_plays = not held.plays or _checksum(game.live.coach.course[: held.plays]) == held.checksum
    if people.given < len(held.answers) or not same_plays:
        raise InputError(
            "cannot be continued: its answers no longer give the plays that were saved, so "
            "something must have changed. Only a corrected rule or an edited league"
            f"{' or charts folder' * bool(held.charts)} can cause that.",
            file,
        )
    notify(
        f"{file} was saved by the first release, so its answers were played again. "
        "Saving it now stores it in the new format, which outlasts any change of rules or league."
    )
    return game.as_saved()


def _start_of(held: _Contents) -> SavedGame:
    league = first_release_league(held.league) if held.league in _BUILT_IN else held.league
    inputs = saved_inputs(league, held.charts, held.as_printed)
    if not held.scheduled:
        fixture = Calendar(inputs.league).fixture(held.away, held.home)
        fixture.game_number.array[:], fixture.neutral = 0, False  # that release knew no weeks
        return SavedGame(inputs, held.seed, fixture, held.human)
    fixture = scheduled_fixture(inputs.league, held.away, held.home, held.week)
    return SavedGame(inputs, held.seed, fixture, held.human, results_folder(held.league))


def _checksum(course: list[tuple[int, ...]]) -> str:
    plays = [(_CALL_NUMBERS.get(call, -1), *rest) for call, *rest in course]
    return hashlib.sha256(json.dumps(plays, default=int).encode()).hexdigest()[:16]
