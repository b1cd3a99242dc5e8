"""`snapsim cards build`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.cli.options import DataOption, ThreadsOption


def build(
    season: Annotated[int, Option("--season", metavar="Y", help="2013 or later.")],
    out: Annotated[Path, Option("--out", metavar="LEAGUE", help="A new league folder.")],
    data: DataOption = None,
    as_of_week: Annotated[
        int | None,
        Option(
            "--as-of-week",
            metavar="W",
            help="Make Projection cards, from only what was known before this week.",
        ),
    ] = None,
    threads: ThreadsOption = None,
    news: Annotated[
        Path | None,
        Option(
            "--news",
            metavar="FILE",
            help="With --as-of-week: a table of player and news, such as 'out until week 12'.",
        ),
    ] = None,
) -> None:
    """Make all 32 NFL rosters' cards from a season's real statistics."""
    from ratings.errors import InputError
    from ratings.folders.folder import refuse_existing, save_league
    from ratings.nflverse.build import build_league
    from sim.cli.terminal.console import note, progress, say

    refuse_existing(out)
    if news is not None and as_of_week is None:
        raise InputError("--news is for Projection cards, so it needs --as-of-week.")
    note(f"{'Reading' if data else 'Downloading'} nflverse's files for {season}...")
    if as_of_week is None:
        league = build_league(season, data=data, note=note)
    else:
        from sim.studies.forecast.tuning import projection_cards

        with progress("Tuning") as report:
            league = projection_cards(
                season,
                as_of_week=as_of_week,
                data=data,
                threads=threads,
                progress=report,
                news=news,
            )
    save_league(league, out)
    say(f"Wrote {len(league.cards):,} cards for {len(league.teams)} teams to {out}")
