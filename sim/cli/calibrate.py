"""`snapsim calibrate`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sim.cli import options
from sim.cli.terminal.console import note, print_frame, progress, say

if TYPE_CHECKING:
    import pandas as pd

    from sim.studies.calibration.result import Calibration

_ROWS = 20


def calibrate(
    league: Annotated[
        str, Option("--league", metavar="LEAGUE", help="The cards to start from; left unchanged.")
    ],
    out: Annotated[Path, Option("--out", metavar="LEAGUE", help="A new league folder.")],
    data: options.DataOption = None,
    targets: Annotated[
        Path | None,
        Option(metavar="FILE", help="Your own table of targets, instead of the real season."),
    ] = None,
    lock: Annotated[
        list[str] | None,
        Option(
            metavar="WHAT",
            help="A rating, team, position, player or 'Josh Allen:pocket'. Can be repeated.",
        ),
    ] = None,
    sims: Annotated[
        int, Option(metavar="N", help="Seasons played in each of the finest rounds.")
    ] = 300,
    seed: options.SeedOption = None,
    charts: options.ChartsOption = None,
    threads: options.ThreadsOption = None,
) -> None:
    """Adjust cards until a replayed season reproduces real statistics, or your own targets."""
    from sim.report.plots.calibration import save_plots
    from sim.studies.calibration import fit
    from sim.studies.calibration.result import SUBFOLDER

    with progress("Calibrating") as report:
        result = fit.calibrate(
            league,
            data=data,
            targets=targets,
            out=out,
            lock=lock or (),
            sims=sims,
            seed=1 if seed is None else seed,
            threads=threads,
            charts=charts,
            progress=report,
            notice=note,
        )
    save_plots(result, out.expanduser())
    print_calibration(result)
    say(f"The new league is in {out}, with its tables and plots in {out / SUBFOLDER}.")
    say(f"For a page with both: snapsim report {out}")


def print_calibration(result: "Calibration") -> None:
    from sim.studies.calibration.result import FIT_NOT_FORECAST, figure_text

    def show(frame: "pd.DataFrame", title: str) -> None:
        frame = frame.dropna(axis="columns", how="all")
        if len(frame):
            print_frame(
                frame, title=title, formats=dict.fromkeys(frame.select_dtypes(float), figure_text)
            )
            say()

    targets = result.targets.assign(who=result.subjects())
    compared = ["statistic", "target", "before", "after", "after_se"]
    verdicts = ["who", *compared, "status", "nearest"]
    if len(targets) <= _ROWS:
        show(targets[verdicts], "Targets")
    else:
        show(targets.loc[targets["level"] == "league", compared], "League")
        show(result.games, "Games (not fitted)")
        show(result.summary(), "Teams and players: the mean miss")
        show(targets.loc[result.misses().index[: _ROWS // 2], verdicts], "Worst misses")
    for target in targets[targets["status"] == "unreachable"].itertuples():
        say(
            f"{target.who}: {target.statistic} of {figure_text(target.target)} is unreachable; the "
            f"nearest that legal, unlocked ratings reach is {figure_text(target.nearest)}."
        )
    say(f"{result.headline()} {FIT_NOT_FORECAST}")
