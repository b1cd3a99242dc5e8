"""Regenerates the built-in league nfl-2025 in a checkout: builds it, calibrates it, replaces it.

python -m sim.studies.calibration.rebuild --data DIR
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from ratings.errors import InputError
from ratings.folders.folder import BUILT_IN, save_league
from ratings.nflverse.build import build_league
from ratings.notices import print_notice
from sim.studies.calibration.fit import calibrate

SEASON = 2025


def rebuild(data: Path | None) -> Path:
    def progress(done: int, total: int) -> None:
        print_notice(f"Calibrating: {done} of {total}")

    built = build_league(SEASON, data=data, note=print_notice)
    league = calibrate(built, data=data, progress=progress).league
    with tempfile.TemporaryDirectory() as scratch:
        # A built-in league holds no rows of nflverse's, so it generates its schedule.
        draft = save_league(league.changed(schedule=None), Path(scratch) / "league")
        return Path(shutil.copytree(draft, BUILT_IN / league.settings.name, dirs_exist_ok=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder of nflverse files; else downloaded")
    try:
        print(f"Wrote {rebuild(parser.parse_args().data)}")
    except InputError as error:
        sys.exit(str(error))
