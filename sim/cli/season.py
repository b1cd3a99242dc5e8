"""`snapsim season`"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sim.cli import options
from sim.cli.terminal.console import console, note, progress, say, table

if TYPE_CHECKING:
    from sim.runs.run import Run

RUNS = Path("runs")
_ODDS = {"playoff": "Playoffs", "div1": "Division", "seed1": "Top seed", "won_sb": "Title"}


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
) -> None:
    """Play a season many times and project the standings."""
    from sim.runs.season import simulate_season
    from sim.runs.store.folder import fresh_folder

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
    print_standings(run)
    say(f"The tables are in {run.folder}. For a page with charts: snapsim report {run.folder}")


def print_heading(run: "Run") -> None:
    from sim.runs.describe import circumstances, headline

    say(headline(run), "bold")
    for sentence in circumstances(run):
        say(sentence)


def print_standings(run: "Run") -> None:
    from sim.runs.describe import errors, percent

    names = dict(zip(run.league.codes, run.league.teams["name"], strict=True))
    summary = run.summary.sort_values(["wins", "div1"], ascending=False, kind="stable")
    summary = summary.assign(label=[f"{team:<3} {names[team]}".strip() for team in summary["team"]])
    print_heading(run)
    for (conf, division), teams in summary.groupby(["conf", "division"]):
        rows = [
            [team["label"], f"{team['wins']:.1f}", f"{team['wins_p10']:g}-{team['wins_p90']:g}"]
            + [percent(team[odds]) for odds in _ODDS]
            for team in teams.to_dict("records")
        ]
        title = division if conf in division or conf == "League" else f"{conf} {division}"
        made = table([title, "Wins", "80% range", *_ODDS.values()], rows)
        made.columns[0].min_width = min(int(summary["label"].str.len().max()), 26)
        made.columns[-1].min_width = len(">99.9%")
        say()
        console().print(made)
    say()
    say(errors(run.summary))
