"""The terminal as the table of a hand-played game."""

import getpass
import sys
import textwrap
from contextlib import suppress
from itertools import count
from pathlib import Path

from ratings.errors import InputError
from sim.cli.terminal.console import console, say
from sim.cli.terminal.story import period_name
from sim.football.fixture import AWAY
from sim.football.situation import Phase
from sim.runs.hand_game import HandGame
from sim.sideline.live.hand_play import down_and_place
from sim.sideline.live.orders import Ask, Order
from sim.sideline.table.state import Game

HOW_TO = (
    "Type a call in a few words, or press Enter to take the coach's, shown in [brackets].\n"
    "? lists the words. auto lets the coach finish. save [FILE] saves; quit saves and leaves."
)
_LINES_RECALLED = 2  # of the play before, when a game is continued


class LeftTheTable(Exception):
    """The game stops here, to be continued."""


def check_new_file(file: Path) -> Path:
    """Checked at once, so that saving cannot fail on its name in the fourth quarter."""
    if file.exists():
        raise InputError("already exists. Continue it with --resume, or choose a new name.", file)
    if not file.parent.is_dir():
        raise InputError("is in a folder that does not exist.", file)
    return file


def field_picture(game: Game, teams: list[str]) -> list[str]:
    """Two yards a character. The visitors attack to the right; | is the line to gain."""
    now, rightward = game.now, game.now.offense == AWAY
    strip = ["." if column % 5 else ":" for column in range(51)]
    for spot, mark in ((now.spot - now.to_go, "|"), (now.spot, ">" if rightward else "<")):
        strip[(100 - spot if rightward else spot) // 2] = mark
    margin = " " * (len(teams[0]) + 2)
    numbers = "".join(f"{min(yard, 100 - yard) or 'G':<5}" for yard in range(0, 101, 10))
    return [f"{teams[0]} [{''.join(strip)}] {teams[1]}", margin + numbers.rstrip()]


class TerminalSeat:
    """A `sim.sideline.live.hand_play.Seat`. It first gives the saved answers again, in silence."""

    def __init__(self, game: HandGame, file: Path | None, resumed: Path | None = None) -> None:
        self._game, self.file, self._resumed = game, file, resumed
        self._asked = 0
        self._to_repeat = len(game.saved.answers)
        self._unshown: list[tuple[str, str]] = []  # the latest lines of the silent part
        self._automatic = False
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives the prompt line editing and history)

    def save(self) -> Path:
        names = (Path(f"saved-game-{number}.json") for number in count(1))
        file = self.file or next(name for name in names if not name.exists())
        self._game.save(file)
        self.file = file
        return file

    @property
    def repeating(self) -> bool:
        return self._to_repeat > 0

    def show_field(self, game: Game, teams: list[str]) -> None:
        now = game.now
        score = f"{teams[0]} {now.score[0]}, {teams[1]} {now.score[1]}"
        clock = f"{period_name(now.quarter)} {now.seconds // 60}:{now.seconds % 60:02}"
        timeouts = f"time-outs {game.team[0].timeouts}-{game.team[1].timeouts}"
        if self._automatic:
            self._say(f"{clock} | {score} | {down_and_place(now, teams)}", "dim")
            return
        del self._unshown[:-_LINES_RECALLED]
        self._say("")
        self._say(f"{clock} | {score} | {timeouts} | {down_and_place(now, teams)}", "bold")
        if now.phase == Phase.SCRIMMAGE:
            for line in field_picture(game, teams):
                self._say(line, "green")

    def show(self, text: str) -> None:
        for line in text.splitlines():
            self._say(_wrapped(f"  {line}", 4))

    def _say(self, text: str, style: str = "") -> None:
        if self._to_repeat:
            self._unshown.append((text, style))
        else:
            say(text, style)

    def ask(self, ask: Ask, team: str) -> Order:
        answers = self._game.saved.answers
        self._asked += 1
        if self._asked <= self._to_repeat:
            try:
                return ask.read(answers[self._asked - 1])
            except InputError:
                raise self._changed() from None
        self.catch_up()
        while True:
            typed = "" if self._automatic else self._read(ask, team)
            try:
                order = ask.read(typed)
            except InputError as error:
                cause = "That is not a choice here." if ask.secret else error
                self.show(f"{cause} Type ? for help.")
                continue
            answers.append(typed)
            return order

    def _changed(self) -> InputError:
        cause = "cannot be continued: the cards, charts or program have changed since it was saved."
        return InputError(cause, self._resumed)

    def catch_up(self) -> None:
        """End the silent part, which must have gone as it did before."""
        if not self._to_repeat:
            return
        if self._asked < self._to_repeat or not self._game.went_as_saved():
            raise self._changed()
        self._to_repeat = 0
        for line in self._unshown:
            say(*line)

    def _read(self, ask: Ask, team: str) -> str:
        """A line that is not one of the commands."""
        while True:
            advice = "(typing is hidden)" if ask.secret else f"[{ask.advice}]"
            say(f"{team}: {ask.text} {advice}", "cyan")
            try:
                hide = ask.secret and sys.stdin.isatty()
                typed = (getpass.getpass("> ") if hide else input("> ")).strip()
            except UnicodeDecodeError:
                continue
            except EOFError:
                raise LeftTheTable from None
            if not sys.stdin.isatty():
                say("" if ask.secret else typed)
            command, _, name = typed.partition(" ")
            if typed.lower() == "auto":
                self._automatic = True
                return ""
            if typed.lower() in ("quit", "exit"):
                if self._try_to_save(""):
                    raise LeftTheTable
            elif command.lower() == "save":
                if self._try_to_save(name.strip()):
                    say(f"  Saved in {self.file}.")
            elif typed.lower() in ("?", "help"):
                _print_menu(ask)
            else:
                return typed

    def _try_to_save(self, name: str) -> bool:
        """A failure leaves the game on the table."""
        before = self.file
        try:
            if name and (chosen := Path(name).expanduser()) != before:
                self.file = check_new_file(chosen)
            self.save()
        except (InputError, OSError, RuntimeError, ValueError) as error:
            self.file = before
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            say(f"  Not saved: {cause} Type save FILE to choose another place.")
            return False
        return True


def _wrapped(line: str, indent: int) -> str:
    width = max(min(console().width, 120), 40)
    return textwrap.fill(line, width, subsequent_indent=" " * indent, break_on_hyphens=False)


def _print_menu(ask: Ask) -> None:
    for topic, choices in ask.menu.items():
        line = f"  {topic + ':':<14}{ask.shown_as.get(topic) or ' '.join(choices)}"
        say(_wrapped(line, 16))
    say(HOW_TO, "dim")
