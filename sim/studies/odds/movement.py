"""How the odds moved between two runs of a league."""

import numpy as np
import pandas as pd

from ratings.errors import InputError
from sim.runs.run import Run
from sim.runs.summary import ODDS

MOVES = ("wins", *ODDS)


def check_comparable(teams: list[str], earlier: Run) -> None:
    """Refuse an earlier run of other teams."""
    if strangers := sorted(set(teams) ^ set(earlier.summary["team"])):
        raise InputError(
            f"is a run of other teams, so the odds cannot be compared: only one of the two has "
            f"{strangers[0]}.",
            earlier.folder,
        )


def movement(now: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """From two `Projection.teams` tables of the same teams. Errors count the runs as unrelated."""
    before = before.set_index("team").loc[now["team"]].reset_index()
    columns = {"record_before": before["record"], "record": now["record"]}
    for name in MOVES:
        columns |= {
            f"{name}_before": before[name],
            name: now[name],
            f"{name}_change": now[name] - before[name],
            f"{name}_change_se": np.hypot(now[f"{name}_se"], before[f"{name}_se"]),
        }
    return now[["team", "conf", "division"]].assign(**columns)
