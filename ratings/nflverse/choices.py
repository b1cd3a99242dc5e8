"""What each coach chose, against what the usual coach of 2021-2025 chose in the same spots."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

NEEDED_COLUMNS = {"game_seconds_remaining", "score_differential", "yardline_100", "qb_scramble"}
# Log-odds of calling a pass, and of going for it on fourth down: `fit_usual_coach` of 2021-2025.
USUAL_COACH = {
    "pass": {
        "first": -2.1, "second": -1.59, "late": -0.88, "first distance": 0.85,
        "second distance": 1.06, "late distance": 1.84, "lead": -1.05,
    },
    "go": {
        "red zone": 1.67, "in range": 1.69, "midfield": 2.25, "own half": -0.31,
        "deep": -1.32, "distance": -2.37, "lead": -4.0,
    },
}  # fmt: skip


def _choices(plays: pd.DataFrame) -> dict[str, tuple[pd.DataFrame, pd.Series]]:
    """For each decision, the terms that describe its spots and what was chosen there.

    The last minutes of a half are left out, as the clock makes those choices.
    """
    seconds = plays["game_seconds_remaining"]
    plays = plays[(seconds > 300) & ~seconds.between(1800, 1920)]
    plays = plays[plays["play_type"].isin(["run", "pass", "punt", "field_goal"])]
    plays = plays.dropna(subset=["down", *NEEDED_COLUMNS - {"qb_scramble"}])
    down, spot = plays["down"], plays["yardline_100"]
    distance = np.log(plays["ydstogo"].clip(1, 20))
    urgency = plays["score_differential"].clip(-21, 21) / np.sqrt(plays["game_seconds_remaining"])
    passing = {"first": down == 1, "second": down == 2, "late": down >= 3}
    passing |= {f"{name} distance": rows * distance for name, rows in passing.items()}
    going = {"red zone": spot <= 10, "in range": spot.between(11, 35)}
    going |= {"midfield": spot.between(36, 55), "own half": spot.between(56, 70), "deep": spot > 70}
    snap = plays["play_type"].isin(["run", "pass"])
    called_pass = (plays["play_type"] == "pass") | (plays["qb_scramble"] == 1)
    return {
        "pass": (pd.DataFrame(passing | {"lead": urgency})[snap].astype(float), called_pass[snap]),
        "go": (
            pd.DataFrame(going | {"distance": distance, "lead": urgency})[down == 4].astype(float),
            snap[down == 4],
        ),
    }


def fit_usual_coach(plays: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Logistic regressions of the two decisions, in the form of `USUAL_COACH`."""

    def loss(weights: np.ndarray, terms: np.ndarray, chose: np.ndarray) -> tuple[float, np.ndarray]:
        odds = terms @ weights
        return (np.logaddexp(0, odds) - chose * odds).sum(), (expit(odds) - chose) @ terms

    fitted = {}
    for name, (terms, chose) in _choices(plays).items():
        data = (terms.to_numpy(), chose.to_numpy(float))
        weights = minimize(loss, np.zeros(terms.shape[1]), data, jac=True).x
        fitted[name] = dict(zip(terms, weights.round(2).tolist(), strict=True))
    return fitted


def choices_by_game(plays: pd.DataFrame) -> pd.DataFrame:
    """By team and week, for "pass" and "go": the `_choices` made, the `_excess` over the usual
    coach's, and the `_variance` of that excess."""
    columns = {}
    for name, (terms, chose) in _choices(plays).items():
        usual = expit(terms @ pd.Series(USUAL_COACH[name]))
        columns[f"{name}_choices"] = pd.Series(1, usual.index)
        columns[f"{name}_excess"] = chose - usual
        columns[f"{name}_variance"] = usual * (1 - usual)
    return pd.DataFrame(columns).groupby([plays["posteam"].rename("team"), plays["week"]]).sum()
