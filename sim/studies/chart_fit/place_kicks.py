"""The Projection field-goal chart, from the share of real kicks made at each distance."""

import numpy as np

from ratings.model.cards import E_TO_A_PLUS, typical_ratings
from ratings.model.settings import Settings
from sim.sideline.charts.files import Charts
from sim.sideline.charts.kick_layout import CLUTCH_CHECK, NO_GRADE_SUFFICES
from sim.sideline.kicking.kick_snap import HOLDER_DEPTH
from sim.sideline.kicking.place_kicks import VERY_LONG
from sim.studies.chart_fit.downs import Downs

E, D, C, B, A, A_PLUS = E_TO_A_PLUS.values()
_END_ZONE = 10
_FEWEST_KICKS = 30
# The top of the accuracy roll, by band; the rest needs only an E. One grade is one number.
_ACCURACY = [[D, CLUTCH_CHECK], [D, C, CLUTCH_CHECK, A_PLUS], [D, C, B, CLUTCH_CHECK, A, A_PLUS]]


def _top_of_roll(grades: list[int]) -> np.ndarray:
    return np.array([E] * 20 + grades)[-20:]


def write_field_goals(charts: Charts, downs: Downs) -> None:
    """A kicker graded B and B makes the real share of each band.

    POWER carries what distance costs, because a clutch kick skips the accuracy roll. From 56 yards
    the rule's own extra roll already leaves less than the real share, so those bands are kept.
    """
    chart = charts.array[0]["field_goals"]
    distance = downs.spot[downs.field_goal].astype(int) + HOLDER_DEPTH + _END_ZONE
    bands, good = chart["band"][distance], downs.good[downs.field_goal]
    clutch = typical_ratings(Settings.model_validate({"season": 2025, "cards": "projection"}))
    for band in range(chart["band"][VERY_LONG]):
        if (bands == band).sum() < _FEWEST_KICKS:
            continue
        accuracy = _top_of_roll(_ACCURACY[min(band, len(_ACCURACY) - 1)])
        accurate = np.where(accuracy == CLUTCH_CHECK, clutch["clutch"] / 10, accuracy <= B).mean()
        short = max(round(20 * (1 - good[bands == band].mean() / accurate)), 0)
        beyond_him = [A, A_PLUS, *[NO_GRADE_SUFFICES] * 20][:short]
        chart["accuracy"][band, 1:] = accuracy
        chart["power"][band, 1:] = _top_of_roll([D, C, B][: max(band - 1, 0) + 1] + beyond_him)
