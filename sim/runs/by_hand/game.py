"""A hand-played game under way: it puts questions to the people, and can be saved at any time."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from ratings.errors import InputError
from ratings.notices import notify
from ratings.records import Rows, as_array
from sim.football.engine import GameStory
from sim.football.fixture import AWAY, HOME, Fixture
from sim.football.recorder import game_story
from sim.runs.by_hand.saves import SavedGame, check_new_file, fitting, write_save
from sim.sideline.engine import card_game
from sim.sideline.games import enter_result
from sim.sideline.live.bookmarks import LiveGame, Snapshot
from sim.sideline.live.hand_play import HumanCoach
from sim.sideline.live.orders import Ask, Order
from sim.sideline.table.state import Game

SIDES = {"away": (AWAY,), "home": (HOME,), "both": (AWAY, HOME)}
_DOWN_CHANGED = "A rule has changed since the game was saved, so this down goes differently."


class LeftTheTable(Exception):
    """The game stops here, to be continued."""


class People(ABC):
    """Whoever answers. Only `answer` is needed; the other methods are for showing the game."""

    leave_on_interrupt = False  # whether Ctrl-C saves the game in place of raising

    @abstractmethod
    def answer(self, game: "HandGame", ask: Ask, team: str) -> str:
        """Words that `ask.read` accepts. Raising LeftTheTable leaves the game."""

    def show_start(self, game: "HandGame") -> None:
        return

    def show_field(self, game: Game, teams: list[str]) -> None:
        return

    def show(self, text: str) -> None:
        return

    def show_end(self, story: GameStory | None) -> None:
        """None if the game was left."""
        return

    def show_outcome(self, text: str) -> None:
        """Where the game was saved, or its result entered."""
        notify(text)


@dataclass(frozen=True)
class _Down:
    """Replaced whole as each down begins, so that a save after Ctrl-C is never half of two."""

    start: Snapshot | None  # None for the toss
    earlier: list[str]  # the answers of the downs before
    answered: list[tuple[str, str]]  # each question so far, with its answer


class HandGame:
    """The `Seat` of a game's `HumanCoach`. It first repeats the saved answers of the down."""

    def __init__(self, saved: SavedGame, people: People, cards: bool, file: Path | None) -> None:
        self._saved, self._people, self.file = saved, people, file
        self._engine = engine = card_game(saved.inputs.make_engine())
        coach = HumanCoach(engine.roster, engine.league, self, SIDES[saved.human], cards)
        self.live = LiveGame(engine.table(), engine.rosters, saved.seed, saved.fixture, coach)
        if saved.bookmark:
            with fitting(file):
                gone = self.live.go_to(saved.bookmark)
            if gone:
                notify(f"{file} holds {', '.join(gone)}, which the rules no longer use.")
        elif saved.start:
            self.live.take_up(saved.start)
        earlier = len(saved.answers) - len(saved.questions)
        self._down = _Down(
            self.live.snapshot() if saved.bookmark or saved.start else None,
            saved.answers[:earlier],
            list(zip(saved.questions, saved.answers[earlier:], strict=False)),
        )
        self._asked = 0  # in this down

    @property
    def title(self) -> str:
        saved = self._saved
        week = (
            f", week {saved.fixture.week}"
            if saved.results_folder or saved.fixture.game_number[AWAY]
            else ""
        )
        name = saved.inputs.league.settings.name
        return f"{' at '.join(saved.teams)}, {name}{week}, seed {saved.seed}"

    def play(self) -> GameStory:
        live, engine = self.live, self._engine
        for last_play in live.coach.lines[-1:]:
            self.show(last_play)
        if self._down.start is None:
            live.toss()
            self._begin_down()
        while not live.game.over:
            live.play_down()
            self._begin_down()
        played = Rows(Fixture, as_array(self._saved.fixture).copy())
        enter_result(live.game, played[0])
        text = live.coach.columns()
        story = game_story(played.array, live.plays, engine.league.codes, engine.roster, **text)
        return replace(story, starting_score=self._saved.starting_score)

    def _begin_down(self) -> None:
        self._drop_unasked()
        answers = self._down.earlier + [answer for _, answer in self._down.answered]
        self._down, self._asked = _Down(self.live.snapshot(), answers, []), 0

    def _drop_unasked(self) -> None:
        if self._asked < len(self._down.answered):
            del self._down.answered[self._asked :]
            notify(_DOWN_CHANGED)

    def show_field(self, game: Game, teams: list[str]) -> None:
        self._people.show_field(game, teams)

    def show(self, text: str) -> None:
        self._people.show(text)

    def ask(self, ask: Ask, team: str) -> Order:
        question, answered = f"{team}: {ask.text}", self._down.answered
        if self._asked == len(answered) or not _fits(ask, question, *answered[self._asked]):
            self._drop_unasked()
            answered.append((question, self._people.answer(self, ask, team)))
        self._asked += 1
        return ask.read(answered[self._asked - 1][1])

    def as_saved(self) -> SavedGame:
        down = self._down
        return replace(
            self._saved,
            bookmark=down.start.bookmark() if down.start else None,
            answers=down.earlier + [answer for _, answer in down.answered],
            questions=[question for question, _ in down.answered],
        )

    def save(self, file: Path | None = None) -> Path:
        """To a new file, or else the game's own, or else the first free saved-game-N.json."""
        names = (Path(f"saved-game-{number}.json") for number in count(1))
        if file and file != self.file:
            check_new_file(file)
        file = file or self.file or next(name for name in names if not name.exists())
        write_save(self.as_saved(), file)
        self.file = file
        return file


def _fits(ask: Ask, question: str, saved_question: str, saved_answer: str) -> bool:
    try:
        ask.read(saved_answer)
    except InputError:
        return False
    return question == saved_question
