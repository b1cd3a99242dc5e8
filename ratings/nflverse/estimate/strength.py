"""Every team's strength in the coming week, in points a game."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ratings.nflverse.estimate.evidence import DEFENSE_TERMS, OFFENSE_TERMS, QUARTERBACK_TERMS
from ratings.nflverse.estimate.kalman import HOME, LEVEL, Filter
from ratings.nflverse.estimate.model import Model


@dataclass(frozen=True)
class Strength:
    """What the filter expects of the coming week.

    `lineups` has the rows that were asked for, with the points that the team `scores` against an
    average defense and `allows` beyond the average, and whether it is `resting` its starters.
    `credit` is the part of its scoring that is the quarterback's own. `doubt` is the standard
    error of a team's strength.
    """

    lineups: pd.DataFrame
    home_field: float
    doubt: float


def estimate_strength(rows: pd.DataFrame, model: Model) -> Strength:
    """For the coming `rows` of `evidence`.

    One weighting of the evidence says how much better a team is than others. Another says how
    many points its games have, as that lasts less well.
    """
    layout = Filter(rows)
    belief = layout.run(model.dynamics)
    is_coming = rows["score"].isna().to_numpy()
    coming = rows[is_coming].reset_index(drop=True)
    usual = coming["usual"].to_numpy(bool)
    offense, defense, quarterback = (
        places[is_coming] for places in (layout.offense, layout.defense, layout.quarterback)
    )

    def added(weights: Mapping[str, float], terms: list[str]) -> np.ndarray:
        return coming[terms].to_numpy(float) @ [weights[term] for term in terms]

    def attack_and_guard(weights: Mapping[str, float]) -> tuple[np.ndarray, np.ndarray]:
        state = belief.weighed(weights)
        attack = state[offense] + state[quarterback] + added(weights, OFFENSE_TERMS)
        return attack, state[defense] + added(weights, DEFENSE_TERMS)

    edge, tempo = (
        np.add(*attack_and_guard(model.margins)),
        np.subtract(*attack_and_guard(model.totals)),
    )
    level = belief.weighed(model.totals)[LEVEL] + tempo[usual].mean()
    edge, tempo = edge - edge[usual].mean(), tempo - tempo[usual].mean()
    state = belief.weighed(model.margins)
    own = np.eye(len(state))[np.array([offense, defense, quarterback])[:, usual]].sum(axis=0)
    own -= own.mean(axis=0)
    lineups = coming[["team", "qb", "usual", "next", "resting"]].assign(
        scores=level + (tempo + edge) / 2,
        allows=(tempo - edge) / 2,
        credit=state[quarterback] + added(model.margins, QUARTERBACK_TERMS),
    )
    return Strength(
        lineups.astype({"usual": bool, "next": bool, "resting": bool}),
        home_field=float(state[HOME]),
        doubt=float(np.sqrt(((own @ belief.covariance) * own).sum(axis=1).mean())),
    )
