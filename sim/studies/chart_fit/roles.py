"""The chart of roles: how real runs and targets fall among the kinds of down and the depths."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax

from ratings.model.cards import GOAL_LINE, RATINGS, RED_ZONE, SHORT_YARDAGE
from sim.sideline.charts.files import Charts
from sim.sideline.charts.house_layout import TARGET_DEPTH, Use
from sim.sideline.terms import Depth
from sim.studies.chart_fit.downs import LONGEST_THROWS, Downs

FEWEST_TARGETS = 25  # in a season, for a receiver's depths to count
LARGEST_SHARES = (100, 31)  # of carries and of targets: hardly anyone gets more
COVER_A_POINT = 45  # hundredths of the range: a star corner allows 9% less than a reserve
PICKS_A_POINT = 150  # hundredths: each point of INT adds half of the usual chance


def write_roles(charts: Charts, downs: Downs, plays: pd.DataFrame) -> None:
    chart = charts.array[0]["roles"]
    targets = plays.dropna(subset=["down", "receiver_player_id", "air_yards"])
    depth = np.searchsorted(LONGEST_THROWS, targets["air_yards"])
    red_zone = (targets["yardline_100"] <= RED_ZONE).to_numpy()
    short = (downs.to_go <= SHORT_YARDAGE)[downs.called_run]
    at_goal = (downs.spot <= GOAL_LINE)[downs.called_run] & ~short
    kinds = [~(at_goal | short), short, at_goal, ~red_zone, red_zone]
    chart["downs"] = [round(1000 * kind.mean()) for kind in kinds]
    for use, thrown in ((Use.OPEN_PASS, ~red_zone), (Use.RED_ZONE_PASS, red_zone)):
        chart["routes"][use] = np.rint(1000 * _parts(depth[thrown]))

    his = targets.groupby(["season", "receiver_player_id"])["air_yards"]
    known = (his.transform("size") >= FEWEST_TARGETS).to_numpy()
    if known.any():
        mixes = _mix_by_target_depth(his.transform("mean").to_numpy()[known], depth[known])
        factors = 100 * mixes / _parts(depth).clip(1e-3)
        chart["his_routes"] = np.rint(factors.T).clip(0, 3000)
    points = np.arange(RATINGS["intercept"].high + 1) - RATINGS["intercept"].typical
    chart["picks"] = (PICKS_A_POINT * points).clip(max=700)
    points = np.arange(RATINGS["quick_cover"].high + 1) - RATINGS["quick_cover"].typical
    chart["cover"] = -COVER_A_POINT * points
    chart["most_carries"], chart["most_targets"] = LARGEST_SHARES
    chart["keeps"] = round(100 - 5 * RATINGS["play_run"].typical)
    chart["by_ranges"] = chart["blitzer_gets_sack"] = 1


def _parts(depth: np.ndarray) -> np.ndarray:
    return np.bincount(depth, minlength=len(Depth)) / len(depth)


def _mix_by_target_depth(means: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """A multinomial logit of a target's depth on its receiver's mean, for each whole mean."""
    whole = np.arange(TARGET_DEPTH.high + 1)
    counts = np.zeros((len(whole), len(Depth)))
    np.add.at(counts, (np.rint(means).astype(int).clip(0, whole[-1]), depth), 1)
    terms = np.column_stack([np.ones(len(whole)), whole / 10, np.log1p(whole / 5)])

    def logs(slopes: np.ndarray) -> np.ndarray:
        return log_softmax(terms @ slopes.reshape(-1, len(Depth)), axis=1)

    def misfit(slopes: np.ndarray) -> float:
        return -(counts * logs(slopes)).sum() + 0.01 * slopes @ slopes

    return np.exp(logs(minimize(misfit, np.zeros(terms.shape[1] * len(Depth))).x))
