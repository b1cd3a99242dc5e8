"""Refit the built-in charts and leagues of a checkout, in order, and stamp them."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ratings.errors import InputError
from sim.studies.refit.steps import CHARTS, COMMAND, STEPS, refit

ROOT = Path(__file__).parents[3]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, metavar="DIR", help="a folder of nflverse files; else downloaded")
    add("--from", dest="first", choices=list(STEPS), default=CHARTS, help="the first step to run")
    add("--threads", type=int, metavar="N", help="by default one for each core")
    given = parser.parse_args(arguments)
    if not (ROOT / "pyproject.toml").is_file():
        sys.exit(f"Error: {ROOT} is not a checkout, and an installed snapsim is left as it is.")
    try:
        refit(given.data, given.first, given.threads)
    except (InputError, OSError, KeyboardInterrupt) as stop:
        cause = "Interrupted." if isinstance(stop, KeyboardInterrupt) else f"Error: {stop}"
        sys.exit(" ".join([cause, *getattr(stop, "__notes__", [])]))
    print("Now renew the pins: python -m tests.pins.renew")


if __name__ == "__main__":
    main()
