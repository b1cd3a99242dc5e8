"""`snapsim replay`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.terminal.console import note, say


def replay(
    run: Annotated[Path, Argument(metavar="RUN", help="A run folder.")],
    game_id: Annotated[
        str, Option(metavar="ID", help="From the games table, such as 2025_01_DAL_PHI; or SB.")
    ],
    sim: Annotated[int, Option(metavar="K", help="Which simulated season, from 1.")] = 1,
    cards: options.CardsOption = False,
    animation: options.AnimationOption = None,
) -> None:
    """Tell any game of a run again, play by play."""
    from sim.cli.terminal.story import check_views, print_story
    from sim.runs.replay import check_replay, find_game
    from sim.runs.run import open_run

    opened = open_run(run)
    address = find_game(opened, sim, game_id)
    check_views(opened.manifest["options"]["engine"], cards, animation)
    story = address.tell(cards)
    remarks: list[str] = []
    check_replay(opened, sim, game_id, story, remarks.append)
    away, home = story.teams["team"]
    place = f"{away} {'v' if address.fixture.neutral else 'at'} {home}"
    say(f"{place}, week {address.fixture.week} of sim {sim} in {run}", "bold")
    print_story(story, animation)
    for remark in remarks:
        note(remark)
