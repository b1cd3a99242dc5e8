"""`snapsim play`"""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.terminal.console import say


class Human(StrEnum):
    AWAY = "away"
    HOME = "home"
    BOTH = "both"


def play(
    away: Annotated[str | None, Argument(metavar="AWAY", help="The visiting team's code.")] = None,
    home: Annotated[str | None, Argument(metavar="HOME", help="The home team's code.")] = None,
    league: options.LeagueOption = None,
    human: Annotated[
        Human | None,
        Option(help="Whose plays you call; both is head to head.", show_default="home"),
    ] = None,
    seed: options.SeedOption = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Where to save the game if you leave it.")
    ] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Continue a saved game.")] = None,
    enter_result: Annotated[
        bool,
        Option("--enter-result", help="Play the teams' next scheduled game and record its score."),
    ] = False,
    cards: options.CardsOption = False,
    charts: options.ChartsOption = None,
    as_printed: options.AsPrintedOption = False,
) -> None:
    """Call the plays yourself, against the coach or a friend."""
    from ratings.errors import InputError
    from sim.cli.terminal.seat import HOW_TO, LeftTheTable, TerminalSeat, check_new_file
    from sim.cli.terminal.story import final_score, print_box_score
    from sim.runs.hand_game import HandGame, SavedGame, league_reference
    from sim.runs.inputs import choose_seed

    if resume:
        if away or league or charts or human or as_printed or seed is not None:
            raise InputError(
                "--resume takes the teams, league, seed and rules from the saved game."
            )
        saved = SavedGame.read(resume)
        if enter_result and not saved.scheduled:
            raise InputError("was not begun with --enter-result, so is no scheduled game.", resume)
    elif away and home:
        saved = SavedGame(
            away=away,
            home=home,
            league=league_reference(league),
            human=(human or Human.HOME).value,
            seed=choose_seed(seed),
            charts=str(charts.resolve()) if charts else None,
            as_printed=as_printed,
            scheduled=enter_result,
        )
    else:
        raise InputError("name the AWAY and HOME teams, or --resume a saved game.")
    file = check_new_file(save) if save and save != resume else resume
    game = HandGame(saved)
    seat = TerminalSeat(game, file, resume)

    def how_to_continue() -> str:
        return f"Saved. Continue with: snapsim play --resume {shlex.quote(str(seat.save()))}"

    say(f"{game.title}, seed {saved.seed}", "bold")
    say(HOW_TO, "dim")
    try:
        story = game.play(seat, cards)
    except (LeftTheTable, KeyboardInterrupt):
        if seat.repeating:  # the file still holds more than has been played
            raise
        say()
        say(how_to_continue())
        return
    seat.catch_up()
    print_box_score(story)
    say()
    say(final_score(story), "bold")
    if saved.scheduled:
        try:
            say(f"Entered the result in {game.enter_result(story)}.")
        except (InputError, OSError, KeyboardInterrupt) as error:
            error.add_note(f"The result is not entered. {how_to_continue()}")
            raise
