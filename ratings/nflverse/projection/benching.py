"""A quarterback's chance of losing his job, by how he rates and who is behind him."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from ratings.model.cards import RATINGS

HIGH_PICK, HIGH_PICK_SEASONS = 40, 2
# Logarithm of the chance after each start: `fit_benching` of the opening starters of 2022-2025.
LOSES_JOB = {"any": -5.9, "weakness": 2.3, "high pick behind": 2.0}


def threats(cards: pd.DataFrame, identities: pd.DataFrame, season: int) -> pd.DataFrame:
    """The terms of `LOSES_JOB` for each quarterback among the cards.

    His weakness is the share of the league's starters who have a higher QB rating.
    """
    passers = cards[cards["position"] == "QB"]
    starters = passers.loc[passers["depth"] == 1, "qb_rating"].to_numpy()
    drafted = identities.reindex(passers["player_id"]).set_axis(passers.index)
    is_new = drafted["rookie_year"] > season - HIGH_PICK_SEASONS
    is_high = is_new & (drafted["draft_number"] <= HIGH_PICK) & (passers["depth"] > 0)
    picks = passers["depth"].where(is_high).groupby(passers["team"]).transform("max")
    terms = {
        "any": 1,
        "weakness": (starters > passers["qb_rating"].to_numpy()[:, None]).mean(axis=1),
        "high pick behind": picks > passers["depth"],
    }
    return pd.DataFrame(terms, passers.index, dtype=float)


def benching(cards: pd.DataFrame, identities: pd.DataFrame, season: int) -> pd.Series:
    """The rating, for each quarterback among the cards."""
    chance = np.exp(threats(cards, identities, season) @ pd.Series(LOSES_JOB))
    return (1000 * chance).clip(upper=RATINGS["benching"].high).round(1)


def fit_benching(terms: pd.DataFrame, starts: pd.Series, benched: pd.Series) -> dict[str, float]:
    """A Poisson regression, from each starter's `threats` and his starts until he was benched."""

    def misfit(slopes: np.ndarray) -> float:
        logs = terms.to_numpy() @ slopes
        return float((starts * np.exp(logs) - benched * logs).sum())

    slopes = minimize(misfit, np.zeros(terms.shape[1])).x
    return dict(zip(terms.columns, slopes.round(1).tolist(), strict=True))
