"""The figures that the fit compares, measured the same way on real and simulated games."""

import numpy as np
import pandas as pd

from ratings.model import cards as schema
from sim.sideline.terms import Depth
from sim.studies.chart_fit.downs import Downs

# The miss, as a share of the figure, that counts as one. The dials aim at no other figure.
TOLERANCE = pd.Series(
    {
        "points": 0.015,
        "plays": 0.004,
        "passing_yards": 0.015,
        "scrimmage_fumbles_lost": 0.04,
        "penalties": 0.02,
        "punts": 0.015,
        "touchdowns_from_beyond_40": 0.05,
        "snaps_from_the_1": 0.08,
        "runs_converted_pct": 0.015,
        "catches_converted_pct": 0.008,
        "a_yard_short_pct": 0.04,
        "safeties_in_100_games": 0.12,
        "scramble_pct": 0.05,
        "yards_per_scramble": 0.02,
        "yards_per_sack": 0.02,
        "yards_per_run": 0.007,
        "runs_for_loss_pct": 0.03,
        "runs_for_no_gain_or_loss_pct": 0.04,
        "runs_of_3_or_more_pct": 0.02,
        "runs_of_5_or_more_pct": 0.02,
        "runs_of_10_or_more_pct": 0.03,
        "runs_of_20_or_more_pct": 0.06,
        "runs_of_40_or_more_pct": 0.12,
        "short_runs_for_loss_pct": 0.1,
        "short_runs_of_3_or_more_pct": 0.1,
        "catches_under_5_pct": 0.03,
        "catches_of_10_or_more_pct": 0.025,
        "catches_of_20_or_more_pct": 0.025,
        "catches_of_40_or_more_pct": 0.04,
        "screen_yards_per_catch": 0.03,
        "quick_yards_per_catch": 0.015,
        "intermediate_yards_per_catch": 0.015,
        "deep_yards_per_catch": 0.02,
        "bomb_yards_per_catch": 0.03,
        "kicks_from_the_33_to_42_pct": 0.04,
        "net_yards_per_short_punt": 0.015,
        "passes_defended": 0.03,
        "passes_to_nobody": 0.08,
        "quarterbacks_penalties": 0.15,
        "backs_penalties": 0.25,
        "receivers_penalties": 0.08,
        "linemen_penalties": 0.04,
        "front_seven_penalties": 0.05,
        "secondary_penalties": 0.04,
        "linemen_yards_per_penalty": 0.02,
        "front_seven_yards_per_penalty": 0.05,
        "secondary_yards_per_penalty": 0.03,
    }
)
# Figures that the basic columns of the play-by-play cannot give.
NEED_DETAIL = "screen_|quick_|intermediate_|deep_|bomb_|scramble|safeties|field_goal"
TOTALS = [
    "points", "plays", "attempts", "completions", "passing_yards", "passing_tds",
    "passing_interceptions", "sacks_suffered", "carries", "rushing_yards", "rushing_tds",
    "return_tds", "scrimmage_fumbles_lost", "punts", "fg_att", "penalties",
]  # fmt: skip
PLAYER_COLUMNS = ["position", "penalties", "penalty_yards", "def_pass_defended", "targets"]
# With the cards' positions, the other labels of nflverse's statistics.
_UNITS = {
    "quarterbacks": schema.QB,
    "backs": (*schema.BACKS, "HB"),
    "receivers": schema.RECEIVERS,
    "linemen": (*schema.LINEMEN, "OT", "OG", "OL"),
    "front_seven": (*schema.RUSHERS, *schema.LINEBACKERS, "DL", "NT", "LB", "MLB"),
    "secondary": (*schema.SECONDARY, "DB", "FS", "SS", "SAF"),
}


def _percent(happened: np.ndarray, among: np.ndarray) -> float:
    return 100 * int(np.count_nonzero(happened & among)) / max(int(np.count_nonzero(among)), 1)


def _mean(yards: np.ndarray, among: np.ndarray) -> float:
    return float(yards[among].sum() / max(np.count_nonzero(among), 1))


def depth_figures(downs: Downs) -> dict[str, float]:
    """Throws by their air yards: to 0, 1-10, 11-20, 21-40 and more."""
    figures = {}
    for depth in Depth:
        name, thrown = depth.name.lower(), downs.throw & (downs.depth == depth)
        figures[f"{name}_throws_pct"] = _percent(thrown, downs.throw)
        figures[f"{name}_completion_pct"] = _percent(downs.complete, thrown)
        figures[f"{name}_yards_per_catch"] = _mean(downs.yards, thrown & downs.complete)
        figures[f"{name}_interception_pct"] = _percent(downs.intercepted, thrown)
    return figures


def shapes(downs: Downs, team_games: int) -> dict[str, float]:
    yards, run, catch, fourth = downs.yards, downs.run, downs.complete, downs.down == 4
    scores = downs.snap & (yards >= downs.spot)
    short_run = downs.called_run & (downs.to_go <= 2) & (downs.spot > 3)
    kick = (downs.punt | downs.field_goal) & (downs.spot >= 33) & (downs.spot <= 42)
    return {
        "gains_of_20_or_more": np.count_nonzero(yards >= 20) / team_games,
        "fourth_down_tries": np.count_nonzero(downs.snap & fourth) / team_games,
        "touchdowns_from_beyond_40": np.count_nonzero(scores & (downs.spot > 40)) / team_games,
        "snaps_from_the_1": np.count_nonzero(downs.snap & (downs.spot == 1)) / team_games,
        "safeties_in_100_games": 200 * np.count_nonzero(downs.safety) / team_games,
        "runs_converted_pct": _percent(downs.converted, run),
        "catches_converted_pct": _percent(downs.converted, catch),
        "a_yard_short_pct": _percent(yards == downs.to_go - 1, downs.snap & (downs.to_go > 1)),
        "first_down_pct": _percent(downs.converted, downs.snap & (downs.down == 1)),
        "second_down_pct": _percent(downs.converted, downs.snap & (downs.down == 2)),
        "third_down_pct": _percent(downs.converted, downs.snap & (downs.down == 3)),
        "fourth_down_pct": _percent(downs.converted, downs.snap & fourth),
        "touchdown_pct_inside_10": _percent(scores, downs.snap & (downs.spot <= 10)),
        "scramble_pct": _percent(downs.scramble, downs.called_pass),
        "yards_per_scramble": _mean(yards, downs.scramble),
        "yards_per_sack": -_mean(yards, downs.sack),
        "yards_per_run": _mean(yards, run),
        "runs_for_loss_pct": _percent(yards < 0, run),
        "runs_for_no_gain_or_loss_pct": _percent(yards <= 0, run),
        **{f"runs_of_{n}_or_more_pct": _percent(yards >= n, run) for n in (3, 5, 10, 20, 40)},
        "short_runs_for_loss_pct": _percent(yards < 0, short_run),
        "short_runs_of_3_or_more_pct": _percent(yards >= 3, short_run),
        "catches_under_5_pct": _percent(yards < 5, catch),
        **{f"catches_of_{n}_or_more_pct": _percent(yards >= n, catch) for n in (10, 20, 40)},
        **depth_figures(downs),
        "goes_with_1_to_go_pct": _percent(downs.snap, fourth & (downs.to_go == 1)),
        "goes_with_4_to_6_pct": _percent(downs.snap, fourth & (np.abs(downs.to_go - 5) <= 1)),
        "kicks_from_the_33_to_42_pct": _percent(downs.field_goal, kick),
        "net_yards_per_short_punt": _mean(
            downs.spot + downs.next_spot.astype(int) - 100, downs.punt & (downs.spot <= 55)
        ),
        "field_goal_pct": _percent(downs.good, downs.field_goal),
    }


def foul_figures(players: pd.DataFrame, team_games: int) -> dict[str, float]:
    """From rows with a `position`, `penalties` and `penalty_yards`. Counts are for 17 games."""
    figures = {}
    for unit, positions in _UNITS.items():
        own = players[players["position"].isin(positions)]
        flags = own["penalties"].sum()
        figures[f"{unit}_penalties"] = 17 * flags / team_games
        figures[f"{unit}_yards_per_penalty"] = own["penalty_yards"].sum() / max(flags, 1)
    return figures


def figures(teams: pd.DataFrame, downs: Downs, players: pd.DataFrame) -> pd.Series:
    """`teams` has a row for each side of each game, and `players` has `PLAYER_COLUMNS`."""
    totals = teams.reindex(columns=TOTALS).mean().to_dict()
    totals["passes_defended"] = players["def_pass_defended"].sum() / len(teams)
    totals["passes_to_nobody"] = totals["attempts"] - players["targets"].sum() / len(teams)
    return pd.Series(totals | shapes(downs, len(teams)) | foul_figures(players, len(teams)))
