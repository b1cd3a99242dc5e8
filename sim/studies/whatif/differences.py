"""Each scenario's differences from the baseline, season by season, with their errors."""

from collections.abc import Iterable, Mapping
from copy import copy

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from sim.runs.summary import ODDS, Tally, outcomes, standard_error
from sim.studies.whatif.study_file import BASELINE

MEASURES = ("wins", "pf", "pa", *ODDS)
CONFIDENCE = 0.95


class Differences(Tally):
    """A tally of a study's `standings`, whose chunks hold the baseline and then each scenario.

    `scenarios` says for each one whether it can differ from the baseline at all.
    """

    def __init__(self, scenarios: Mapping[str, bool], chunks: Iterable[pd.DataFrame] = ()) -> None:
        self._scenarios = scenarios
        self._names = [BASELINE, *scenarios]
        self._levels = Tally()  # with each team of each scenario as a team of its own
        self._totals: dict[str, np.ndarray] = {}
        super().__init__(chunks)

    def add(self, standings: pd.DataFrame) -> None:
        levels, totals = copy(self._levels), {}
        levels.add(standings.sort_values("sim", kind="stable"))
        sims = levels.sims - self.sims
        achieved = outcomes(standings)
        for name in MEASURES:
            column = np.asarray(achieved[name] if name in ODDS else standings[name], float)
            values = column.reshape(len(self._names), sims, -1)
            gaps = values[1:] - values[0]
            sums = np.stack([gaps.sum(axis=1), (gaps**2).sum(axis=1)]).reshape(2, -1)
            totals[name] = self._totals.get(name, 0) + sums
        # All at once, since the tables are still written after Ctrl-C.
        self._levels, self._totals, self.sims = levels, totals, levels.sims

    def _error(self, name: str) -> np.ndarray:
        total, squares = self._totals[name]
        error = standard_error(total, squares, self.sims)
        if name in ODDS:
            # As if one more season had differed: an outcome that changed in few seasons, or in
            # none so far, would otherwise look certain.
            error = np.hypot(error, 1 / self.sims)
        return np.where(self._can_differ(), error, 0.0)

    def _can_differ(self) -> np.ndarray:
        teams = self._totals["wins"].shape[1] // len(self._scenarios)
        return np.repeat(list(self._scenarios.values()), teams)

    def summary(self) -> pd.DataFrame:
        """A run's summary for the baseline and for each scenario."""
        table = self._levels.table().reset_index(drop=True)
        table.insert(0, "scenario", np.repeat(self._names, len(table) // len(self._names)))
        return table

    def table(self) -> pd.DataFrame:
        summary = self.summary()
        teams = len(summary) // len(self._names)
        baseline, scenarios = summary[:teams], summary[teams:].reset_index(drop=True)
        columns = {name: scenarios[name] for name in ("scenario", "team", "conf", "division")}
        reach = stdtrit(self.sims - 1, (1 + CONFIDENCE) / 2)
        for name in MEASURES:
            delta, error = self._totals[name][0] / self.sims, self._error(name)
            margin = np.where(error == 0, 0.0, reach * error)
            columns |= {
                f"{name}_baseline": np.tile(baseline[name], len(self._scenarios)),
                name: scenarios[name],
                f"{name}_delta": delta,
                f"{name}_delta_se": error,
                f"{name}_delta_low": delta - margin,
                f"{name}_delta_high": delta + margin,
                f"{name}_delta_clear": np.abs(delta) > margin,
            }
        return pd.DataFrame(columns | {"sims": self.sims})
