"""How tests/fixtures/first-release was made. It runs only under the first release (commit e3f56b3).

Install that commit, copy `tests` into an empty folder, and there run:

python -m tests.first_release.record
"""

import json
import sys
import zipfile
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from tests.first_release import results, surface, uses
from tests.first_release.given import RECORDED, write_inputs
from tests.first_release.made_up_data import SEASON

RUN = "season --league league --seed 7 --record players,plays,teams"
FOLDER_COMMANDS = {
    "run": f"{RUN} --sims 3",
    "board-run": f"{RUN} --sims 1 --engine multistop",
    "study": "whatif study.toml --sims 20 --seed 7",
    "calibration": "calibrate --league league --targets targets.csv --sims 40",
    "backtest": f"backtest --seasons {SEASON} --data data --sims 100",
}


def write(name, content):
    (RECORDED / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n", "utf-8")


def record_folders(given):
    for name, line in FOLDER_COMMANDS.items():
        with chdir(given):
            uses.run_command(f"{line} --out {name}")
        with zipfile.ZipFile(RECORDED / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted((given / name).rglob("[!.]*.*")):
                archive.write(file, file.relative_to(given / name))


def record_results(given):
    tables = {kind: results.stored_tables(kind, given / kind) for kind in FOLDER_COMMANDS}
    tables["calibrated league"] = results.seasons(given / "calibration")
    for league in results.BUILT_IN:
        tables |= {f"{league} {name}": play(league) for name, play in results.PLAYED.items()}
    write("results", {name: results.digests(each) for name, each in tables.items()})


def record_surface(given):
    returned, written = {}, {}
    for name in uses.CALLS:
        with chdir(mkdtemp(dir=given.parent)):
            returned[name] = surface.shape(uses.call(name))
    for name, lines in uses.COMMANDS.items():
        with chdir(mkdtemp(dir=given.parent)):
            for line in lines:
                uses.run_command(line)
            written[name] = surface.files(Path())
    declared = {"functions": surface.functions(), "commands": surface.commands()}
    write("surface", declared | {"returned": returned, "written": written})


if __name__ == "__main__":
    if not find_spec("sim.runs.cluster"):  # a module that has moved since
        sys.exit("This is not the first release, so nothing is recorded.")
    RECORDED.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        given = Path(scratch) / "given"
        write_inputs(given)
        record_folders(given)
        record_results(given)
        record_surface(given)
