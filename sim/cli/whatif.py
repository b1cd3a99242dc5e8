"""`snapsim whatif`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sim.cli import options
from sim.cli.terminal.console import console, note, progress, say, table

if TYPE_CHECKING:
    import pandas as pd

    from sim.studies.whatif.study import Study

_HEADERS = {"wins": "Wins", "playoff": "Playoffs, points", "won_sb": "Title, points"}
_IN_DETAIL = 8  # a study of more scenarios gets one table
_UNCLEAR = "~"


def whatif(
    study: Annotated[Path, Argument(metavar="STUDY.toml", help="The league and the scenarios.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the tables.")],
    sims: Annotated[
        int | None, Option(metavar="N", help="Seasons for each scenario; 1,000 by default.")
    ] = None,
    seed: options.SeedOption = None,
    engine: Annotated[
        options.EngineName | None, Option(help="In place of the study's own engine.")
    ] = None,
    precision: Annotated[
        float | None,
        Option(
            metavar="SE",
            help="Play until no difference in odds has a standard error above this, such as "
            "0.005. --sims is then a limit.",
        ),
    ] = None,
    replay_all: Annotated[
        bool, Option("--replay-all", help="Play unchanged games again too; the tables are equal.")
    ] = False,
    resume: options.ResumeOption = False,
    threads: options.ThreadsOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """Compare scenarios with a baseline, season by season."""
    from sim.studies.whatif.run import whatif as run

    with progress("Seasons of every scenario") as report:
        done = run(
            study,
            sims=sims,
            seed=seed,
            out=out,
            engine=engine and engine.value,
            precision=precision,
            resume=resume,
            reuse=not replay_all,
            threads=threads,
            cluster=cluster,
            progress=report,
            notice=note,
        )
    print_study(done)
    say(f"Every team is in {out / 'deltas.parquet'}. For a page with charts: snapsim report {out}")


def print_study(study: "Study") -> None:
    from sim.runs.describe import SIMULATION_ERROR, count
    from sim.runs.summary import ODDS
    from sim.studies.whatif.headlines import leading

    manifest, scenarios = study.manifest, study.manifest["scenarios"]
    size = f"{count(len(scenarios), 'scenario')} of {count(study.sims, 'season')}"
    engine = manifest["options"]["engine"]
    say(f"{manifest['league']}: {size}, {engine} engine, seed {study.seed}", "bold")
    say(f"Played on {manifest['schedule']}.")
    if manifest["played_games"]:
        say(f"The results of {count(manifest['played_games'], 'game')} are kept.")
    largest = study.deltas[[f"{name}_delta_se" for name in ODDS]].max(axis=None)
    if manifest["precision"] and not largest <= manifest["precision"]:
        say(f"The limit on seasons came before a precision of {manifest['precision']}.")
    deltas = dict(list(study.deltas.groupby("scenario")))
    if len(scenarios) > _IN_DETAIL:
        rows = [
            [scenario["name"], *_cells(team)]
            for scenario in scenarios
            for team in leading(scenario, deltas[scenario["name"]], 1).to_dict("records")
        ]
        say()
        console().print(table(["Scenario", "Team", *_HEADERS.values()], rows, left=2))
        say("Each scenario shows one team that it changes or moves most; the rest are left out.")
    else:
        for scenario in scenarios:
            _print_scenario(scenario, deltas[scenario["name"]])
    say()
    say(
        f"Changes from the baseline +/- one standard error; {_UNCLEAR} marks those that cannot be "
        f"told from zero at 95%. {SIMULATION_ERROR}"
    )


def _print_scenario(scenario: dict[str, Any], deltas: "pd.DataFrame") -> None:
    from sim.studies.whatif.headlines import leading, left_out

    say()
    say(scenario["name"], "bold")
    for words in scenario["description"]:
        say(f"  {words}")
    if not scenario["can_differ"]:
        say("  No game that is still to be played changes, so every difference is zero.")
        return
    shown = leading(scenario, deltas)
    rows = [
        [*_cells(team), f"{team['wins']:.1f} wins, {_percent(team['playoff'])} playoffs"]
        for team in shown.to_dict("records")
    ]
    console().print(table(["Team", *_HEADERS.values(), "With the change"], rows))
    if others := left_out(deltas, shown):
        say(f"Not shown: {others}.")


def _percent(share: float) -> str:
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _cells(team: dict[str, Any]) -> list[str]:
    cells = [team["team"]]
    for name in _HEADERS:
        scale, form = (1, ".2f") if name == "wins" else (100, ".1f")
        delta, error = scale * team[f"{name}_delta"], scale * team[f"{name}_delta_se"]
        mark = "" if team[f"{name}_delta_clear"] else _UNCLEAR
        cells.append(f"{mark}{delta:+{form}}" + (f" +/-{error:{form}}" if error >= 0 else ""))
    return cells
