"""`snapsim play`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli import options, situation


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
    week: situation.Week = None,
    ball: situation.Ball = None,
    score: situation.Score = None,
    clock: situation.Clock = None,
    down: situation.Down = None,
    to_go: situation.ToGo = None,
    spot: situation.Spot = None,
    timeouts: situation.Timeouts = None,
    before: situation.Before = None,
    receives: situation.Receives = None,
    sudden_death: situation.SuddenDeath = False,
) -> None:
    """Call the plays yourself, against the coach or a friend."""
    state = situation.state_of(locals())
    import sim
    from sim.cli.terminal.seat import Terminal

    sim.play_by_hand(
        away,
        home,
        answers=Terminal(),
        human=human.value if human else None,
        league=league,
        seed=seed,
        charts=charts,
        as_printed=as_printed,
        cards=cards,
        save=save,
        resume=resume,
        enter_result=enter_result,
        week=week,
        state=state,
    )
