"""Each player's expected share of his team's carries and targets.

A share is a weight among those who play, so the model is a multinomial logit: the logarithm of a
man's weight is a sum of terms, whose slopes are fitted to who really got the ball.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from ratings.model.cards import BACKS, CARRIERS, CATCHERS
from ratings.nflverse.estimate.history import clock
from ratings.nflverse.projection.known import Known

SLOPES_FILE = Path(__file__).with_name("usage.json")
# Each share, what it divides, and the positions that the model divides it among.
SHARES = {"carry_share": ("called_runs", BACKS), "target_share": ("targets", CATCHERS)}
HALF_LIVES = {"lately": 2.5, "long run": 14}  # in a player's own games
FADING = 40  # weeks: the half-life of a game for being long ago
PRIOR_GAMES, PASSERS_PRIOR_GAMES = 1.0, 2.5
VETERAN = 7  # seasons
_LEAST = 0.01  # added to a share before its logarithm is taken
_LARGE = {"carry_share": 0.5, "target_share": 0.18}  # shares above these hold less well
_STRAYING = 3.0  # the cost of a slope, in squares, for each game that one row of terms foretells
_GAME = ["season", "week", "team"]


def stage(week: int) -> str:
    """Before the season the slopes are those that foretell all of it; later, the next game."""
    return "preseason" if week == 1 else "in season"


@cache
def shipped_slopes() -> dict[str, dict[str, dict[str, float]]]:
    """By share, `stage` and term."""
    return json.loads(SLOPES_FILE.read_text("utf-8"))["slopes"]


def expected_shares(
    known: Known, squad: pd.DataFrame, weeks: pd.DataFrame, share: str
) -> pd.Series:
    """Weights for the `squad`, from `player_weeks` of this season and the last."""
    terms = usage_terms(known, squad, weeks, share)
    slopes = pd.Series(shipped_slopes()[share][stage(known.week)])
    weights = np.exp(terms[slopes.index] @ slopes).where(squad["position"].isin(SHARES[share][1]))
    # Passers' and receivers' runs are a habit of their own, and the backs divide the rest.
    own = (np.exp(terms["long run"]) - _LEAST).where(weights.isna(), 0) * (share == "carry_share")
    own = own.where(squad["position"].isin(CARRIERS), 0)
    usual = squad["depth"].between(1, np.where(squad["position"] == "QB", 1, np.inf))
    rest = (1 - own.where(usual).groupby(squad["team"]).transform("sum")).clip(lower=0.4)
    total = weights.where(usual).groupby(squad["team"]).transform("sum").clip(lower=1e-9)
    return (rest * weights / total).fillna(own)


def usage_terms(known: Known, squad: pd.DataFrame, weeks: pd.DataFrame, share: str) -> pd.DataFrame:
    """A row of the model's terms for each card."""
    position = squad["position"]
    uses = weeks[SHARES[share][0]]
    games = weeks[[*_GAME, "player_id", "played"]].assign(
        share=uses / uses.groupby([weeks[key] for key in _GAME]).transform("sum").clip(lower=1)
    )
    games = games.merge(squad[["player_id", "position"]]).sort_values(["season", "week"])
    games = games[games["position"].isin(CARRIERS)]
    usual = _usual_shares(games, squad)
    # A quarterback's games count by how much of them he played.
    games["games"] = games["played"].where(games["position"] == "QB", 1.0)
    games_ago = games.groupby("player_id").cumcount(ascending=False)
    weeks_ago = clock(known.season, known.week) - clock(games["season"], games["week"])

    def by_card(values: pd.DataFrame) -> pd.DataFrame:
        return values.reindex(squad["player_id"]).set_axis(squad.index)

    prior = np.where(position == "QB", PASSERS_PRIOR_GAMES, PRIOR_GAMES)
    terms = {"usual": np.log(usual + _LEAST)}
    for name, half_life in HALF_LIVES.items():
        weight = 0.5 ** (games_ago / half_life + weeks_ago / FADING)
        counts = games[["share", "played", "games"]].mul(weight, axis=0)
        sums = by_card(counts.groupby(games["player_id"]).sum()).fillna(0)
        shrunk = (sums["share"] + prior * usual) / (sums["games"] + prior)
        terms[name] = np.log(shrunk + _LEAST)
    rate = games.groupby("position")["share"].sum() / games.groupby("position")["played"].sum()
    a_snap = (sums["share"] + 2 * position.map(rate)) / (sums["played"] + 2)
    last = by_card(games.groupby("player_id")[["team", "played"]].last())
    unproven = 2 / (2 + sums["games"])
    seasons = known.season - squad["player_id"].map(known.sources.identities["rookie_year"])
    terms |= {
        "a snap": np.log(a_snap + _LEAST),
        "playing time": np.log(squad["time"] + 0.05),
        "last game": np.log(last["played"].fillna(squad["time"]) + 0.15),
        "new team": (last["team"] != squad["team"]) * (terms["long run"] - terms["usual"]),
        "very large": (terms["long run"] - np.log(_LARGE[share])).clip(lower=0),
        "tight end's run": (position == "TE") * terms["long run"],
        "unproven": unproven,
        "draft slot": unproven * squad["pedigree"],
        "second season": seasons == 1,
        "veteran": seasons >= VETERAN,
        "first string": squad["string"] == 1,
        "in doubt": squad["presence"] < 0.95,
    }
    terms |= {name: position == name for name in ("RB", "FB", "TE")}
    return pd.DataFrame(terms).astype(float).fillna(0)


def _usual_shares(games: pd.DataFrame, squad: pd.DataFrame) -> pd.Series:
    """The mean share of the man who plays most at a position, the second most, and so on."""
    depth = games.groupby([*_GAME, "position"])["played"].rank("first", ascending=False)
    means = games["share"].groupby([games["position"], depth]).mean()
    his = [squad["position"], squad["fit_depth"].mask(squad["position"] == "QB", 1)]
    return means.reindex(pd.MultiIndex.from_arrays(his), fill_value=0.0).set_axis(squad.index)


def fit_slopes(
    terms: pd.DataFrame, uses: pd.Series, game: pd.Series, games_each: int = 1
) -> Mapping[str, float]:
    """From a row for each man who was there in each team's game."""
    values, counts, games = terms.to_numpy(), uses.to_numpy(float), pd.factorize(game)[0]
    in_game = np.bincount(games, counts)

    straying = _STRAYING * games_each

    def misfit(slopes: np.ndarray) -> tuple[float, np.ndarray]:
        weights = np.exp(values @ slopes)
        shares = weights / np.bincount(games, weights)[games]
        cost = straying * slopes @ slopes - counts @ np.log(shares)
        return cost, 2 * straying * slopes + (in_game[games] * shares - counts) @ values

    slopes = minimize(misfit, np.zeros(terms.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(terms.columns, slopes.round(3).tolist(), strict=True))
