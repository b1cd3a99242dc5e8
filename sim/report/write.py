"""One HTML page for any folder of results."""

from importlib import import_module
from pathlib import Path

from ratings.errors import InputError
from ratings.notices import gives_notices
from sim.runs.run import Run
from sim.runs.store.folder import read_manifest
from sim.studies.whatif.study import Study

REPORT = "report.html"
# Each kind has a module in pages/ with a function `page`.
KINDS = ("run", "study", "calibration", "backtest")
_OUR_MARK = b'<meta name="generator" content="snapsim report">'


@gives_notices
def write_report(results: Run | Study | str | Path, *, out: str | Path | None = None) -> Path:
    """Write a self-contained HTML page for a run, a study, a calibration or a backtest.

    results: a `Run`, a `Study`, or the folder of any of the four.
    out: the file to write; by default report.html in the results' folder. One that exists is
        replaced only if it is an earlier report.

    Returns the page's path.

    Example:
        sim.write_report("my-run", out="season.html")
    """
    source = results if isinstance(results, Run | Study) else Path(results).expanduser()
    folder = source if isinstance(source, Path) else source.folder
    kind = (read_manifest(source) if isinstance(source, Path) else source.manifest).get("kind")
    if kind not in KINDS:
        raise InputError(f"there is no report for results of the kind {kind!r}.", folder)
    if out is not None:
        file = Path(out).expanduser()
    elif folder is not None:
        file = folder
    else:
        raise InputError("results in memory have no folder; say where the report goes, with `out`.")
    file = file / REPORT if file.is_dir() else file
    if file.exists() and not _is_report(file):
        raise InputError("already exists and is not a report, so it is left alone.", file)
    html = import_module(f"sim.report.pages.{kind}").page(source).html()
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
