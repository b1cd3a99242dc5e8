"""Fits the estimate's settings to the margins and totals of any seasons, never to betting lines.

Each regular-season game is forecast from the games before it, and the squared errors are made
least. Wide priors hold a setting of which those seasons say little.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import least_squares

from ratings.errors import InputError
from ratings.nflverse.estimate.evidence import evidence
from ratings.nflverse.estimate.history import read_history
from ratings.nflverse.estimate.kalman import WEIGHED, Filter
from ratings.nflverse.estimate.model import Dynamics, Model
from ratings.nflverse.sources import Sources

FIRST_FITTED = 2006  # quarterbacks' and teams' levels have had the seasons since 1999 to settle
WARM_UP = 4  # seasons that the filter sees before the first one that is scored
STEPS = 4  # of the search, which is nearly flat by then
_GAME_SPREAD = 13.0
# Each of `Dynamics`: its prior mean and standard deviation, and the most that it may be.
_DYNAMICS = {
    "drift": (0.5, 0.25, 3),
    "fade": (0.01, 0.02, 0.2),
    "jump": (2.0, 1.0, 8),
    "lost": (0.4, 0.2, 1),
    "together": (0.1, 0.3, 0.9),
    "quarterback_spread": (2.5, 1.0, 8),
    "quarterback_drift": (0.1, 0.1, 2),
    "quarterback_lost": (0.1, 0.1, 1),
    "level_drift": (0.1, 0.1, 2),
    "shared_luck": (0.1, 0.2, 0.9),
}
# Each weight's prior mean and standard deviation. With no evidence, only points count.
_WEIGHTS = dict.fromkeys(WEIGHED, (0.0, 2.0)) | {
    "bare_points": (1.0, 0.5),
    "points": (1.0, 0.5),
    "first_downs": (0.0, 1.0),
    "won": (0.0, 1.0),
    "plays": (0.0, 0.1),
    "passing": (0.0, 0.5),
    "playmakers": (0.0, 0.5),
    "resting": (0.0, 10.0),
}


def fit_model(
    sources: Sources, seasons: Sequence[int], progress: Callable[[int, int], None] | None = None
) -> Model:
    """No file of a season after the last of `seasons` is read."""
    sources.require(["games"], max(seasons))
    read = range(min(seasons) - WARM_UP, max(seasons) + 1)
    rows = evidence(read_history(sources, read, read))
    games = rows.iloc[1::2]
    scored = (games["season"].isin(seasons) & (games["game_type"] == "REG")).to_numpy()
    if not scored.any():
        raise InputError(f"no game of {max(seasons)} has a result, so there is nothing to fit.")
    layout, scores = Filter(rows), rows["score"].to_numpy(float)
    prior, spread, most = np.array(list(_DYNAMICS.values())).T
    runs = iter(range(1, expected := (STEPS + 1) * (len(prior) + 1)))

    def fitted(shift: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """The best weights for margins and for totals, each with its errors."""
        if progress:
            progress(next(runs, expected), expected)
        belief = layout.run(Dynamics(*(prior + spread * shift)))
        both = np.column_stack([scores, belief.expected])
        return [_weights((both[1::2] + sign * both[::2])[scored]) for sign in (-1, 1)]

    shift = least_squares(
        lambda shift: np.concatenate([shift, *(errors for _, errors in fitted(shift))]),
        np.zeros(len(prior)),
        bounds=(-prior / spread, (most - prior) / spread),
        max_nfev=STEPS,
    ).x
    margins, totals = (
        dict(zip(WEIGHED, weights.round(3).tolist(), strict=True)) for weights, _ in fitted(shift)
    )
    dynamics = Dynamics(*(prior + spread * shift).round(3).tolist())
    return Model(sorted(set(games.loc[scored, "season"].tolist())), dynamics, margins, totals)


def _weights(games: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From columns of the result, the level and `WEIGHED`. Errors are in standard deviations."""
    prior, spread = np.array([_WEIGHTS[name] for name in WEIGHED]).T
    design = np.vstack([games[:, 2:] / _GAME_SPREAD, np.diag(1 / spread)])
    wanted = np.concatenate([(games[:, 0] - games[:, 1]) / _GAME_SPREAD, prior / spread])
    weights = np.linalg.solve(design.T @ design, design.T @ wanted)
    return weights, design @ weights - wanted
