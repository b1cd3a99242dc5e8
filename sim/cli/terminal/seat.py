"""The terminal as the table of a hand-played game."""

import getpass
import sys
import textwrap
from contextlib import suppress
from pathlib import Path

from ratings.errors import InputError
from sim.cli.terminal.console import console, say
from sim.cli.terminal.outlook import print_options
from sim.cli.terminal.story import final_score, period_name, print_box_score
from sim.football.engine import GameStory
from sim.football.fixture import AWAY
from sim.football.situation import Phase
from sim.runs.by_hand.game import HandGame, LeftTheTable, People
from sim.runs.describe import percent
from sim.runs.midgame.moment import moment_of
from sim.runs.workers.jobs import Job
from sim.sideline.live.hand_play import down_and_place
from sim.sideline.live.orders import Ask
from sim.sideline.table.state import Game
from sim.studies.situation.outlook import outlook
from sim.studies.situation.playouts import Playouts

HOW_TO = (
    "Type a call in a few words, or press Enter to take the coach's, shown in [brackets].\n"
    "? lists the words. auto lets the coach finish. save [FILE] saves; quit saves and leaves.\n"
    "advice [CALL] plays out the rest of the game, for the odds after each choice."
)


def field_picture(game: Game, teams: list[str]) -> list[str]:
    """Two yards a character. The visitors attack to the right; | is the line to gain."""
    now, rightward = game.now, game.now.offense == AWAY
    strip = ["." if column % 5 else ":" for column in range(51)]
    for spot, mark in ((now.spot - now.to_go, "|"), (now.spot, ">" if rightward else "<")):
        strip[(100 - spot if rightward else spot) // 2] = mark
    margin = " " * (len(teams[0]) + 2)
    numbers = "".join(f"{min(yard, 100 - yard) or 'G':<5}" for yard in range(0, 101, 10))
    return [f"{teams[0]} [{''.join(strip)}] {teams[1]}", margin + numbers.rstrip()]


class Terminal(People):
    leave_on_interrupt = True

    def __init__(self) -> None:
        self._automatic = False
        self._playouts: Job[Playouts] | None = None
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives the prompt line editing and history)

    def show_start(self, game: HandGame) -> None:
        say(game.title, "bold")
        say(HOW_TO, "dim")

    def show_field(self, game: Game, teams: list[str]) -> None:
        now = game.now
        score = f"{teams[0]} {now.score[0]}, {teams[1]} {now.score[1]}"
        clock = f"{period_name(now.quarter)} {now.seconds // 60}:{now.seconds % 60:02}"
        timeouts = f"time-outs {game.team[0].timeouts}-{game.team[1].timeouts}"
        if self._automatic:
            say(f"{clock} | {score} | {down_and_place(now, teams)}", "dim")
            return
        say()
        say(f"{clock} | {score} | {timeouts} | {down_and_place(now, teams)}", "bold")
        if now.phase == Phase.SCRIMMAGE:
            for line in field_picture(game, teams):
                say(line, "green")

    def show(self, text: str) -> None:
        for line in text.splitlines():
            say(_wrapped(f"  {line}", 4))

    def show_end(self, story: GameStory | None) -> None:
        if story:
            print_box_score(story)
        say()
        if story:
            say(final_score(story), "bold")

    def show_outcome(self, text: str) -> None:
        say(text)

    def answer(self, game: HandGame, ask: Ask, team: str) -> str:
        while True:
            typed = "" if self._automatic else self._read(game, ask, team)
            try:
                ask.read(typed)
            except InputError as error:
                cause = "That is not a choice here." if ask.secret else error
                self.show(f"{cause} Type ? for help.")
                continue
            return typed

    def _read(self, game: HandGame, ask: Ask, team: str) -> str:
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
                if _try_to_save(game, ""):
                    raise LeftTheTable
            elif command.lower() == "save":
                if _try_to_save(game, name.strip()):
                    say(f"  Saved in {game.file}.")
            elif command.lower() == "advice":
                self._advise(game, name)
            elif typed.lower() in ("?", "help"):
                _print_menu(ask)
            else:
                return typed

    def _advise(self, game: HandGame, calls: str) -> None:
        """Ctrl-C stops the advice, not the game."""
        if not game.live.coach.before_snap:
            say("  Advice is given before a snap or a kick.")
            return
        saved, moment = game.as_saved(), moment_of(game.live.game)
        self._playouts = self._playouts or Job(Playouts, saved.inputs, saved.seed)
        words = filter(str.strip, calls.split(","))
        try:
            found = outlook(self._playouts, saved.fixture, moment, words)
        except (InputError, KeyboardInterrupt) as error:
            self.show(str(error) or "Stopped.")
            return
        odds = found.summary.iloc[0]
        say(f"  {odds['posteam']} wins {percent(odds['wp'])}; expected points {odds['ep']:+.2f}.")
        if len(found.options) > 1:
            print_options(found)


def _try_to_save(game: HandGame, name: str) -> bool:
    """A failure leaves the game on the table."""
    try:
        game.save(Path(name).expanduser() if name else None)
    except (InputError, OSError, RuntimeError, ValueError) as error:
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
