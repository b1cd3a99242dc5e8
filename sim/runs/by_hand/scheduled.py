"""A hand-played game's place in a league folder's schedule, and its result there."""

from codecs import BOM_UTF8
from itertools import count
from pathlib import Path

import pandas as pd

from ratings.errors import InputError
from ratings.folders.folder import BUILT_IN, LeagueSource, league_folder, load_league, table_files
from ratings.model.league import League
from ratings.model.schedule import open_game
from ratings.notices import notify
from ratings.records import Rows
from ratings.tables.table import table_text, write_table
from sim.football.engine import GameStory
from sim.football.fixture import AWAY, HOME, Fixture
from sim.runs.by_hand.saves import SavedGame, replacing
from sim.season.plan import SeasonPlan
from sim.season.results import enter_result, schedule_so_far


def results_folder(league: LeagueSource) -> Path:
    """The full path of a league folder that may be written to."""
    if isinstance(league, League):
        raise InputError("a result is entered in a league folder. Write one with `save_league`.")
    folder = league_folder(league).resolve()
    if folder.parent == BUILT_IN.resolve():
        raise InputError(
            f"{folder.name} is built in, so results cannot be entered in it. Copy it "
            "first with `snapsim cards export`."
        )
    return folder


def scheduled_fixture(league: League, away: str, home: str, week: int | None = None) -> Fixture:
    """The first game of `away` at `home` without a result, in `week` if given."""
    schedule = schedule_so_far(league)
    due = schedule.loc[[open_game(schedule, away, home, week=week)]].assign(sim=1)
    return Rows(Fixture, SeasonPlan(league).fixtures(due))[0]


def check_still_open(saved: SavedGame, folder: Path) -> None:
    """Refuse a game that has a result. One that the folder no longer holds can still be played."""
    (away, home), week, entered = saved.teams, saved.fixture.week, False
    try:
        games = schedule_so_far(load_league(folder))
        meetings = games[(games["away_team"] == away) & (games["home_team"] == home)]
        entered = bool((meetings["week"] == week).any())
        open_game(games, away, home, week=week)
    except (InputError, OSError) as error:
        if entered:
            raise
        notify(f"The game goes on, but as things stand its result cannot be entered: {error}")


def write_result(folder: Path, story: GameStory) -> Path:
    """Write the final score into the league folder's schedule, and return that file.

    A schedule that holds more than this program would write is first set aside, whole.
    """
    (away, home), result = story.teams["team"], story.fixture
    before = load_league(folder)
    game = (away, home, result.score[AWAY], result.score[HOME])
    league = enter_result(before, *game, week=result.week, overtime=result.overtime)
    old, file = table_files(folder).get("schedule"), folder / "schedule.csv"
    file = old if old and old.name.lower() == file.name else file
    with replacing(file) as partial:
        write_table(league.schedule, partial)
        if old and (old != file or not _is_plain(old, before.schedule)):
            spare = (folder / f"original-{n}-{old.name}" for n in count(1))
            old.rename(next(name for name in spare if not name.exists()))
    return file


def _is_plain(file: Path, schedule: pd.DataFrame) -> bool:
    return file.read_bytes().removeprefix(BOM_UTF8) == table_text(schedule).encode()
