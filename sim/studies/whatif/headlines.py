"""Which teams stand for a scenario where there is no room for all of them."""

from typing import Any

import pandas as pd

from sim.runs.describe import count

MOST_TEAMS = 4  # for a scenario
# The measures shown, and how much of each is as much news as one win.
HEADLINED = {"wins": 1.0, "playoff": 0.15, "won_sb": 0.05}


def leading(scenario: dict[str, Any], deltas: pd.DataFrame, most: int = MOST_TEAMS) -> pd.DataFrame:
    """Of its `deltas`: the teams that a scenario changes, then those it clearly moves most."""
    sizes = pd.DataFrame(
        {name: deltas[f"{name}_delta"].abs() / unit for name, unit in HEADLINED.items()}
    )
    keys = pd.DataFrame(
        {
            "own": deltas["team"].isin(scenario["teams"]),
            "clear": (sizes * _clear(deltas).to_numpy()).max(axis=1),
            "size": sizes.max(axis=1),
        }
    )
    keys = keys.sort_values(list(keys), ascending=False, kind="stable")
    worth_showing = (keys["own"] | (keys["clear"] > 0)).sum()
    return deltas.loc[keys.index[: min(max(worth_showing, 1), most)]]


def is_clear(deltas: pd.DataFrame) -> pd.Series:
    """Whether any of the measures shown can be told from zero."""
    return _clear(deltas).any(axis=1)


def left_out(deltas: pd.DataFrame, shown: pd.DataFrame) -> str:
    """Such as "28 teams, 9 with a clear change"; nothing if all are shown."""
    others = deltas.drop(shown.index)
    clear = int(is_clear(others).sum())
    return (
        f"{count(len(others), 'team')}, {clear or 'none'} with a clear change"
        if len(others)
        else ""
    )


def _clear(deltas: pd.DataFrame) -> pd.DataFrame:
    return deltas[[f"{name}_delta_clear" for name in HEADLINED]]
