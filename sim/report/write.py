"""One HTML page for any folder of results."""

from importlib import import_module
from pathlib import Path

from ratings.errors import InputError
from ratings.notices import gives_notices
from sim.report.places import file_named
from sim.runs.run import Run
from sim.runs.store.folder import read_manifest
from sim.runs.workers.jobs import Progress
from sim.studies.whatif.study import Study

REPORT = "report.html"
# Each kind has a module in pages/ with a function `page`.
KINDS = ("run", "study", "calibration", "backtest")
_OUR_MARK = b'<meta name="generator" content="snapsim report">'


@gives_notices
def write_report(
    results: Run | Study | str | Path,
    *,
    out: str | Path | None = None,
    since: Run | str | Path | None = None,
    progress: Progress | None = None,
) -> Path:
    """Write a self-contained HTML page for a run, a study, a calibration or a backtest.

    results: a `Run`, a `Study`, or the folder of any of the four.
    out: the file to write, or a folder for report.html, which ends in a slash if it is new; by
        default the results' folder. A file that exists is replaced only if it is an earlier report.
    since: an earlier run, to show how a run's odds have moved.
    progress: called with the seasons done and the seasons to do, for a run's rooting guide.

    Returns the page's path.

    Example:
        sim.write_report("my-run", out="season.html")
    """
    source = results if isinstance(results, Run | Study) else Path(results).expanduser()
    folder = source if isinstance(source, Path) else source.folder
    kind = (read_manifest(source) if isinstance(source, Path) else source.manifest).get("kind")
    if kind not in KINDS:
        raise InputError(f"there is no report for results of the kind {kind!r}.", folder)
    if since is not None and kind != "run":
        raise InputError(f"is a {kind}, and only a run's odds move since an earlier run.", folder)
    if out is not None:
        file = file_named(out, REPORT)
    elif folder is not None:
        file = folder / REPORT
    else:
        raise InputError("results in memory have no folder; say where the report goes, with `out`.")
    if file.exists() and not _is_report(file):
        raise InputError("already exists and is not a report, so it is left alone.", file)
    options = {"since": since, "progress": progress} if kind == "run" else {}
    html = import_module(f"sim.report.pages.{kind}").page(source, **options).html()
    file.parent.mkdir(parents=True, exist_ok=True)
    staged = file.with_name(f".{file.name}.partial")
    try:
        staged.write_text(html, encoding="utf-8", errors="replace")
        staged.replace(file)
    finally:
        staged.unlink(missing_ok=True)
    return file


def _is_report(file: Path) -> bool:
    """Whether it is a page of ours, or an empty file such as `mktemp` makes."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        start = opened.read(1024)
    return not start or _OUR_MARK in start
