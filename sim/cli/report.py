"""`snapsim report`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli.terminal.console import say


def report(
    results: Annotated[
        Path,
        Argument(metavar="RUN|DIR", help="The folder of a run, study, calibration or backtest."),
    ],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="By default report.html in that folder.")
    ] = None,
) -> None:
    """Write one self-contained HTML page of results."""
    from sim.report.write import write_report

    say(f"Wrote {write_report(results, out=out)}")
