"""A finished or unfinished study, in its folder or in memory."""

from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from ratings.errors import InputError
from ratings.notices import gives_notices
from sim.runs.store.folder import MANIFEST, read_manifest
from sim.runs.store.parts import FolderParts, Parts, decode
from sim.runs.summary import COLUMNS
from sim.studies.whatif.differences import Differences
from sim.studies.whatif.simulator import STANDINGS

KIND = "study"
DELTAS = "deltas.parquet"
SUMMARY = "summary.parquet"


class Study:
    """A study's tables as DataFrames. `folder` is None in memory.

    `deltas` has a row per scenario and team. `summary` and `standings` are a run's tables with a
    `scenario` column, which is "baseline" for the unchanged league. `scenarios` says what each did.
    """

    def __init__(
        self,
        manifest: dict[str, Any],
        parts: Parts,
        folder: Path | None = None,
        tally: Differences | None = None,
    ) -> None:
        self.manifest, self.folder = manifest, folder
        self._parts, self._tally = parts, tally
        self._chunks = parts.finished()

    def __repr__(self) -> str:
        place = f"in {self.folder}" if self.folder else "in memory"
        size = f"{len(self.scenarios):,} scenarios, {self.sims:,} seasons each"
        return f"<Study of {size}, seed {self.seed}, {place}>"

    @property
    def sims(self) -> int:
        return sum(map(len, self._chunks))

    @property
    def seed(self) -> int:
        return self.manifest["seed"]

    @cached_property
    def scenarios(self) -> pd.DataFrame:
        return pd.DataFrame(self.manifest["scenarios"]).rename(columns={"name": "scenario"})

    @cached_property
    def deltas(self) -> pd.DataFrame:
        saved = self._saved(DELTAS)
        return self._counted().table() if saved is None else saved

    @cached_property
    def summary(self) -> pd.DataFrame:
        saved = self._saved(SUMMARY)
        return self._counted().summary() if saved is None else saved

    @cached_property
    def standings(self) -> pd.DataFrame:
        table = self._parts.read(STANDINGS, chunks=self._chunks)
        order = pd.factorize(table["scenario"])[0].argsort(kind="stable")
        return table.iloc[order].reset_index(drop=True)

    def _saved(self, name: str) -> pd.DataFrame | None:
        if self._tally or not self.folder or not (self.folder / name).is_file():
            return None
        table = decode(self.folder / name)
        return table if table["sims"].iloc[0] == self.sims else None

    def _counted(self) -> Differences:
        if self._tally is None:
            chunks = (self._parts.chunk(STANDINGS, sims, COLUMNS) for sims in self._chunks)
            self._tally = Differences(can_differ(self.manifest["scenarios"]), chunks)
        return self._tally


def can_differ(scenarios: list[dict[str, Any]]) -> dict[str, bool]:
    return {scenario["name"]: scenario["can_differ"] for scenario in scenarios}


@gives_notices
def open_study(study: Study | str | Path) -> Study:
    """Open a study's folder, finished or not. A `Study` is returned as it is."""
    if isinstance(study, Study):
        return study
    folder = Path(study).expanduser()
    manifest = read_manifest(folder, KIND)
    check_manifest(manifest, folder)
    opened = Study(manifest, FolderParts(folder, [STANDINGS]), folder)
    if not opened.sims:
        raise InputError("the study has no finished seasons. Add --resume to its command.", folder)
    return opened


def check_manifest(manifest: dict[str, Any], folder: Path) -> None:
    try:
        whole = can_differ(manifest["scenarios"]) and {"seed", "sims", "precision"} <= set(manifest)
    except (KeyError, TypeError):
        whole = False
    if not whole:
        raise InputError("is damaged: it lacks its scenarios, seed or size.", folder / MANIFEST)
