"""`snapsim cards new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli.terminal.console import say

_TEAMS = (
    "CODE for a team of average starters, LEAGUE:TEAM for a team of another league "
    "(nfl-2025:BUF), or CODE=LEAGUE:TEAM to give it a new code."
)


def new(
    teams: Annotated[list[str], Argument(metavar="TEAM...", help=_TEAMS)],
    out: Annotated[Path, Option("--out", metavar="DIR", help="A new folder.")],
    season: Annotated[
        int | None, Option("--season", metavar="Y", help="Play by this season's rules.")
    ] = None,
) -> None:
    """Start a fictional league, or one that mixes teams from different seasons."""
    from ratings.folders.folder import save_league
    from ratings.make.mixing import new_league

    league = new_league(teams, name=out.resolve().name, season=season)
    save_league(league, out)
    say(f"Wrote {', '.join(league.codes)} to {out}, under {league.settings.season} rules.")
    say("Names and divisions are in teams.csv; rules and playoffs are in league.toml.")
