"""Regenerates the built-in preseason league in a checkout.

python -m sim.studies.forecast.preseason --data DIR
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from ratings.errors import InputError
from ratings.folders.folder import BUILT_IN, save_league
from sim.studies.forecast.tuning import projection_cards


def rebuild(season: int = 2026, data: Path | None = None) -> None:
    """Build a season's preseason cards, and put them among the built-in leagues."""
    try:
        league = projection_cards(season, data=data).changed(schedule=None)
    except InputError as error:
        raise SystemExit(f"Error: {error}") from None
    with TemporaryDirectory() as scratch:
        saved = save_league(league, Path(scratch) / "league")
        print("Wrote", shutil.copytree(saved, BUILT_IN / league.settings.name, dirs_exist_ok=True))


if __name__ == "__main__":
    typer.run(rebuild)
