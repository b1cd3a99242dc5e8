"""`snapsim season`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.terminal.console import note, progress, say

RUNS = Path("runs")
SinceOption = Annotated[
    Path | None,
    Option("--since", metavar="EARLIER_RUN", help="Show how the odds have moved since that run."),
]


def season(
    league: options.LeagueOption = None,
    sims: Annotated[
        int | None, Option(metavar="N", help="How many seasons to play; 1,000 by default.")
    ] = None,
    seed: options.SeedOption = None,
    out: Annotated[
        Path | None, Option(metavar="RUN", help="A new folder; by default the next runs/season-N.")
    ] = None,
    engine: Annotated[
        options.EngineName | None, Option(help="The card game (the default) or the board.")
    ] = None,
    schedule: options.ScheduleOption = None,
    through_week: Annotated[
        int | None,
        Option(metavar="W", help="The last week whose results count: by default all, with 0 none."),
    ] = None,
    force: Annotated[
        list[str] | None,
        Option(
            metavar="RESULT",
            help="Impose 'BUF wins out', 'KC beats DEN' or 'GB loses weeks 1-3'. Can be repeated.",
        ),
    ] = None,
    record: Annotated[
        list[str] | None,
        Option(metavar="TABLES", help="Also keep any of players,player-games,plays,teams."),
    ] = None,
    charts: options.ChartsOption = None,
    as_printed: options.AsPrintedOption = False,
    precision: Annotated[
        float | None,
        Option(
            metavar="SE",
            help="Play until no odds have a standard error above this, such as 0.005. "
            "--sims is then a limit.",
        ),
    ] = None,
    resume: options.ResumeOption = False,
    threads: options.ThreadsOption = None,
    cluster: options.ClusterOption = None,
    since: SinceOption = None,
) -> None:
    """Play a season many times and project the standings."""
    from ratings.folders.folder import load_league
    from sim.cli.terminal import odds as shown
    from sim.report import odds
    from sim.runs.describe import errors
    from sim.runs.season import simulate_season
    from sim.runs.store.folder import fresh_folder
    from sim.studies.odds.movement import check_comparable
    from sim.studies.projection import project

    earlier = project(since) if since else None
    if earlier and not resume:
        check_comparable(load_league(league).codes, earlier.run)
    fresh = None if out or resume else fresh_folder(RUNS, "season")
    try:
        with progress("Seasons") as report:
            run = simulate_season(
                league,
                sims=sims,
                seed=seed,
                out=out or fresh,
                engine=engine and engine.value,
                schedule=schedule,
                through_week=through_week,
                force=force or None,
                record=record or None,
                charts=charts,
                as_printed=as_printed or None,
                precision=precision,
                resume=resume,
                threads=threads,
                cluster=cluster,
                progress=report,
                notice=note,
            )
    finally:
        if fresh:
            with suppress(OSError):  # only folders that a refusal left empty
                fresh.rmdir()
                RUNS.rmdir()
    projection = project(run)
    shown.print_heading(projection)
    shown.print_standings(projection)
    shown.print_week(projection)
    shown.print_tables(odds.rounds(projection))
    shown.print_top_of_draft(projection)
    if earlier:
        shown.print_moves(projection, earlier)
    say()
    say(errors(run.summary))
    say(f"The tables are in {run.folder}. For a page with charts: snapsim report {run.folder}")
