"""Figures made from player cards, so that any league can play on the board.

A grade is the mean of some ratings, in points above an average starter's. Each figure depends on
its own card alone. docs/figures.md gives the mapping.
"""

import numpy as np
import pandas as pd

from ratings.model.cards import RATINGS, typical_ratings
from ratings.model.figures import (
    BANNED,
    COLUMNS,
    MAX_FIGURES,
    MEASURES,
    jersey_of,
    legal_numbers,
)
from ratings.model.league import League
from ratings.notices import gives_notices

# What one rating point does. Home field, form and team offsets use the same steps.
SPEED_PER_POINT = 0.03
PUSH_PER_POINT = 0.1
STRAIGHTNESS_PER_POINT = 0.12
WEIGHT_PER_POINT = 0.02
AIM_PER_POINT = 0.4
FALLS_PER_POINT = 0.15

CURVE_DEG = 3.0

# Position: places in the squad, then an average starter's grams, length, width and speed.
_BUILDS = {
    "QB": (3, 3.0, 24, 15, 56), "RB": (3, 3.1, 24, 15, 68), "FB": (1, 3.4, 25, 17, 60),
    "WR": (6, 2.8, 24, 15, 68), "TE": (3, 3.4, 25, 17, 60),
    "T": (4, 3.7, 26, 20, 46), "G": (3, 3.7, 26, 20, 46), "C": (2, 3.7, 26, 20, 46),
    "DE": (4, 3.5, 26, 19, 52), "DT": (4, 3.7, 26, 20, 46),
    "OLB": (3, 3.3, 25, 17, 58), "ILB": (3, 3.4, 25, 17, 56),
    "CB": (5, 2.8, 24, 15, 64), "S": (4, 3.0, 24, 15, 62),
    "K": (1, 2.8, 24, 15, 54), "P": (1, 2.8, 24, 15, 50),
}  # fmt: skip

_ROUTES = ["quick_route", "intermediate_route", "deep_route"]
_COVER = ["quick_cover", "intermediate_cover", "deep_cover"]
_RUNNING = ["run_yac", "read_hole", "line_level", "backer_level"]
_BLOCKING = ["run_block", "pass_block", "power"]
_STOPPING = ["play_run", "tackle"]
_PASSING = ["qb_rating", "interception_lo"] + [
    f"{kind}_{cover}" for kind in ("quick", "intermediate", "deep") for cover in ("hi", "lo")
]

# Positions: the ratings behind speed and straightness, then those behind weight and push.
_GRADES = {
    ("QB",): (["pocket", "scramble", "run_yac"], ["pocket"]),
    ("RB", "FB"): (_RUNNING, _BLOCKING),
    ("WR", "TE"): (_ROUTES, _BLOCKING),
    ("T", "G", "C"): (["pass_block", "screen_block"], _BLOCKING),
    ("DE", "DT"): (["pressure", "sack"], [*_STOPPING, "pressure"]),
    ("OLB", "ILB"): ([*_STOPPING, "pressure", "quick_cover"], _STOPPING),
    ("CB", "S"): ([*_COVER, "tackle"], _STOPPING),
}


def figures_of(league: League) -> pd.DataFrame:
    """The figures that the league plays with: its own, and derived ones for a team without any."""
    if league.figures is None or league.figures.empty:
        return derive_figures(league)
    if set(league.codes) <= set(league.figures["team"]):
        return league.figures
    derived = derive_figures(league)
    others = derived[~derived["team"].isin(league.figures["team"])]
    return pd.concat([league.figures, others], ignore_index=True)


@gives_notices
def derive_figures(league: League) -> pd.DataFrame:
    """Make electric-football figures from the cards of the players who play most.

    league: a `League`.

    Returns a DataFrame with a row per figure and its measurements: a legal squad of at most 50 for
    each team.

    Example:
        figures = ratings.derive_figures(ratings.load_league("nfl-2025"))
    """
    cards = _squads(league)
    _, weight, length, width, speed = np.array([_BUILDS[p] for p in cards["position"]]).T
    quick, strong = np.zeros(len(cards)), np.zeros(len(cards))
    for positions, (speed_ratings, strength_ratings) in _GRADES.items():
        these = cards["position"].isin(positions).to_numpy()
        quick[these] = _grade(league, cards[these], speed_ratings)
        strong[these] = _grade(league, cards[these], strength_ratings)
    crooked = (1 + STRAIGHTNESS_PER_POINT) ** -quick
    left_or_right = cards["depth"].to_numpy() % 2 * 2 - 1
    kicking = cards[["accuracy_30", "accuracy_40"]].where(lambda tried: tried >= 0).mean(axis=1)
    usual = {name: measure.usual for name, measure in MEASURES.items()}
    measured = usual | {
        "weight_g": weight * (1 + WEIGHT_PER_POINT) ** strong,
        "length_mm": length,
        "width_mm": width,
        "speed_mm_s": speed * (1 + SPEED_PER_POINT) ** quick,
        "push": (1 + PUSH_PER_POINT) ** strong,
        "curve_deg": CURVE_DEG * crooked * left_or_right,
        "wobble_deg": usual["wobble_deg"] * crooked,
        "falls": (1 + FALLS_PER_POINT) ** -_grade(league, cards, ["fumble"]),
        "aim_deg": usual["aim_deg"] * (1 + AIM_PER_POINT) ** -_grade(league, cards, _PASSING),
        "kick_accuracy": (0.9 * kicking / 20).fillna(usual["kick_accuracy"]),
    }
    figures = cards[["team", "player_id", "position", "depth"]].assign(
        number=_renumbered(cards),
        name=cards["player_name"],
        jersey=cards["position"].map(jersey_of),
        base=np.where(cards["position"].isin(["QB", "P"]), "stationary", "running"),
        **dict.fromkeys(BANNED, False),
    )
    for name, measure in MEASURES.items():
        legal = np.clip(measured[name], measure.low, min(measure.high, measure.limit))
        figures[name] = np.round(legal, 3).astype(float)
    return figures[COLUMNS]


def _grade(league: League, cards: pd.DataFrame, names: list[str]) -> np.ndarray:
    usual = typical_ratings(league.settings)
    typical, better = np.array([(usual[name], RATINGS[name].better) for name in names]).T
    return ((cards[names] - typical) * better).mean(axis=1).fillna(0).to_numpy()


def _squads(league: League) -> pd.DataFrame:
    """Each position's places go to those highest on the depth chart over the season."""
    cards = league.cards.reset_index(drop=True).copy()
    key = ["team", "player_id"]
    changes = league.availability.merge(cards[[*key, "depth"]], on=key, suffixes=("", "_usual"))
    games = np.max(changes["game"].to_numpy(), initial=17)  # a short absence is no whole season

    def standing(depth: pd.Series) -> pd.Series:
        return (1 / depth.where(depth > 0) ** 2).fillna(0)

    changes["change"] = standing(changes["depth"]) - standing(changes["depth_usual"])
    change = cards.join(changes.groupby(key)["change"].sum(), on=key)["change"].fillna(0)
    cards = cards.assign(standing=standing(cards["depth"]) + change / games)
    cards = cards.sort_values("standing", ascending=False, kind="stable")
    places = cards["position"].map(lambda position: _BUILDS[position][0])
    cards["spare"] = cards.groupby(["team", "position"]).cumcount() >= places
    squads = cards.sort_values("spare", kind="stable").groupby("team").head(MAX_FIGURES)
    return squads.sort_index().reset_index(drop=True)


def _renumbered(cards: pd.DataFrame) -> list[str]:
    """MS-03: a player keeps his number if he may; the offense, with fewer to choose, goes first."""
    numbers = [""] * len(cards)
    worn, positions = list(cards["number"]), list(cards["position"])
    legal = {position: legal_numbers(position) for position in set(positions)}
    for squad in cards.groupby("team").indices.values():
        taken: set[str] = set()
        for jersey in ("dark", "light"):
            unit = [row for row in squad if jersey_of(positions[row]) == jersey]
            for keeping in (True, False):
                for row in unit:
                    free = (n for n in legal[positions[row]] if n not in taken)
                    if not numbers[row]:
                        numbers[row] = next((n for n in free if n == worn[row] or not keeping), "")
                        taken.add(numbers[row])
    return numbers
