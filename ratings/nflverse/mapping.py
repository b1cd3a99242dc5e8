"""Step three of three: ratings, as `typical` plus slopes times shrunk rates.

A slope is rating points per unit of the rate. One point is 5% of a test, so a rating that alone
decided a percentage would have a slope of 20; where several cards share the credit, as passer,
receiver and line do, each takes a part. Calibration corrects what the slopes get wrong.
The slopes on playing time and targets earned set the gap between a star and a reserve, and are
checked against what real teams lose without one (benchmarks/stars.py).
"""

import numpy as np
import pandas as pd

from ratings.model.cards import POSITIONS, RATINGS, typical_ratings
from ratings.model.settings import Settings
from ratings.nflverse.totals import BANDS

Slopes = dict[str, float]

_SHORT_THROW = {"completion": 14, "pass_depth": 0.15, "pass_value": 1.5, "playing_time": 1.5}
_LONG_THROW = {"yards_per_attempt": 1.5, "pass_value": 3, "bad_throws": -6, "playing_time": 1.8}
_MIDDLE_THROW: Slopes = {
    "completion": 7,
    "yards_per_attempt": 0.9,
    "pass_value": 2,
    "playing_time": 1.8,
}
_ROUTE: Slopes = {"catches": 8, "targets_earned": 36, "playing_time": 3}
_RUN_BLOCK: Slopes = {"unit_yards_per_carry": 1.2, "unit_points": 0.04, "playing_time": 1.5}
_PASS_BLOCK = {"unit_sacks": -45, "unit_points": 0.04, "playing_time": 1.5}
_COVER: Slopes = {
    "unit_yards_per_attempt": -2.5,
    "unit_points": -0.18,
    "breakups": 60,
    "yards_allowed": -0.5,
    "playing_time": 11,
}
_BREAKUP: Slopes = {
    "breakups": 250,
    "unit_yards_per_attempt": -0.8,
    "unit_completion": -10,
    "playing_time": 1.5,
}
_KICKING: Slopes = {f"accuracy_{yards}": 4 for yards in (30, 40, 50)}

SLOPES: dict[str, Slopes] = {
    # Carriers
    "no_gain": {"yards_per_carry": -0.6, "stuffed_runs": 10},
    "line_level": {"yards_per_carry": -1.5, "playing_time": -2},
    "backer_level": {"yards_per_carry": -1.3, "playing_time": -1},
    "breakaway": {"yards_per_carry": 0.25, "long_runs": 25, "playing_time": 0.5},
    "long_gain": {"yards_per_carry": 1, "long_runs": 50},
    "run_yac": {"yards_per_carry": 1, "yards_after_catch": 0.5, "broken_tackles": 20}
    | {"playing_time": 3},
    "fumble": {"fumbles": 150, "playing_time": -1},
    "goal_line": {"goal_line_runs": 100},
    "short_yardage": {"short_runs": 100},
    # Quarterbacks
    "qb_rating": {"pass_value": 6, "yards_per_attempt": 0.5, "playing_time": 2},
    "screen_hi": {"completion": 10},
    "screen_lo": {"completion": 10},
    **dict.fromkeys(["quick_hi", "quick_lo"], _SHORT_THROW),
    **dict.fromkeys(["intermediate_hi", "intermediate_lo"], _MIDDLE_THROW),
    **dict.fromkeys(["deep_hi", "deep_lo"], _LONG_THROW),
    **dict.fromkeys(["pressure_hi", "pressure_lo"], _MIDDLE_THROW),
    "interception_hi": {"interceptions_thrown": -45, "playing_time": 0.6},
    "interception_lo": {"interceptions_thrown": -110, "playing_time": 1},
    "pocket": {"sacks_taken": -70},
    "scramble": {"scrambles": 70},
    "lead": {"pass_yac": 2.5, "yards_per_attempt": 1.2},
    "play_action": {"yards_per_attempt": 1},
    "hot_read": {"sacks_taken": -50, "pass_depth": -0.4},
    "read_safety": {"pass_value": 5},
    "snap_fumble": {"fumbles": 40},
    # Backs and receivers
    "read_hole": {"yards_per_carry": 1, "first_down_runs": 15, "playing_time": 4},
    "break_through": {"yards_per_carry": 0.8},
    "pass_yac": {"yards_after_catch": 1.2, "playing_time": 2},
    "quick_route": {**_ROUTE, "target_depth": 0.1},
    "intermediate_route": {**_ROUTE, "yards_per_target": 0.6},
    "deep_route": {"yards_per_target": 0.9, "target_depth": 0.05, "targets_earned": 36}
    | {"playing_time": 3},
    "rac": {"yards_after_catch": 1.5, "yards_per_target": 0.8, "targets_earned": 30},
    "big_catch": {"catches": 10, "target_depth": 0.2},
    "drop": {"drops": 80, "catches": -6},
    "target_depth": {"target_depth": 1},
    "red_zone": {"red_zone_targets": 100},
    # Blockers: there is no statistic of one man's blocking, so his unit's results stand in
    "run_block": _RUN_BLOCK,
    "pass_block": _PASS_BLOCK,
    "screen_block": {"unit_sacks": -20, "unit_yards_per_carry": 0.6, "playing_time": 1.5},
    "power": _RUN_BLOCK,
    # Defenders
    "play_run": {"unit_yards_per_carry": -3.5, "unit_points": -0.15, "tackles_for_loss": 150}
    | {"playing_time": 5},
    "tackle": {"unit_yards_per_carry": -2, "unit_points": -0.15, "tackles": 60}
    | {"missed_tackles": -25, "playing_time": 3},
    "hit": {"forced_fumbles": 800, "tackles": 40},
    "force_fumble": {"forced_fumbles": 800},
    "pressure": {"sacks": 150, "quarterback_hits": 60, "pressures": 30, "unit_points": -0.04}
    | {"playing_time": 8},
    "sack": {"sacks": 250, "playing_time": 3.5},
    "qb_hit": {"quarterback_hits": 150},
    "strip": {"forced_fumbles": 1200},
    "quick_cover": _COVER | {"unit_completion": -15, "completion_allowed": -10},
    "intermediate_cover": _COVER | {"completion_allowed": -5},
    "deep_cover": _COVER,
    "breakup": _BREAKUP,
    "intercept": {"interceptions": 450, "playing_time": 0.5},
    "intercept_grade": {"interceptions": 500},
    "safety_help": {"breakups": 100, "unit_yards_per_attempt": -0.8},
    "recovery_return": {"recovery_returns": -0.3},
    "interception_return_1": {"interception_returns": -0.25},
    "interception_return_2": {"interception_returns": -0.25},
    # Kickers, punters and returners
    "kickoff": {"kickoffs_returned": -12},
    "squib": {"kickoffs_returned": -6},
    "length_40": {"long_tries": 3},
    "length_50": {"long_tries": 12},
    **{f"accuracy_{yards}": {f"accuracy_{yards}": 20} for yards in BANDS},
    "extra_point": {"extra_points": 70},
    "clutch": {"winning_kicks": 10} | _KICKING,
    "power_grade": {"long_tries": 40, "accuracy_50": 15},
    "accuracy_grade": dict.fromkeys(_KICKING, 30.0) | {"extra_points": 60},
    "coverage": {"kickoff_coverage": 1, "punt_coverage": 1},
    **{name: {"punt_length": 1.0} for name in ("punt_own", "directional", "punt_limit")},
    **{name: {"punt_length": 0.4} for name in ("punt_far", "sky")},
    "fair_catch": {"fair_catches": 20},
    "long_punt": {"punt_length": -0.2},
    "pin": {"punts_pinned": 25},
    "kick_return": {"kick_returns": 0.6},
    "kick_return_yards": {"kick_returns": 0.6},
    "kick_return_long": {"kick_returns": -0.2},
    "kick_return_grade": {"kick_returns": 0.6},
    "punt_return": {"punt_returns": 0.8},
    "punt_return_yards": {"punt_returns": 0.5},
    "punt_return_long": {"punt_returns": -0.25},
    "punt_return_grade": {"punt_returns": 0.7},
    # Everyone
    "penalty": {"penalties": 600},
    "pass_penalty": {"penalties": 600},
}
IN_ORDER = [
    ("line_level", "backer_level"),
    ("no_gain", "line_level"),
    ("sack", "pressure"),
    ("scramble", "pocket"),
    ("interception_lo", "interception_hi"),
]


def ratings_from(rates: pd.DataFrame, positions: pd.Series, settings: Settings) -> pd.DataFrame:
    """A legal value of every rating, NaN where the position has none. Roles are left blank."""
    columns = {}
    typical = pd.DataFrame({p: typical_ratings(settings, p) for p in POSITIONS}).T
    typical = typical.reindex(positions).set_axis(rates.index)
    for name, rating in RATINGS.items():
        value = typical[name].copy()
        for rate, slope in SLOPES.get(name, {}).items():
            value += slope * rates[rate]
        value = value.clip(rating.low, rating.high).round(0 if rating.whole else 2)
        columns[name] = value.where(positions.isin(rating.positions), np.nan)
    ratings = pd.DataFrame(columns)
    # A return grade of 0 is not a better one: it means that he is not listed.
    returns = ["recovery_return", "interception_return_1", "interception_return_2"]
    ratings[returns] = ratings[returns].clip(lower=1)
    for lower, upper in IN_ORDER:
        ratings[lower] = ratings[lower].clip(upper=ratings[upper])
    return ratings
