"""Which quarterbacks are in danger of losing the job."""

import numpy as np
import pandas as pd
import pytest

from ratings.nflverse.projection.benching import benching, fit_benching


def test_a_weak_starter_with_a_new_high_pick_behind_him_is_least_safe():
    cards = pd.DataFrame(
        {
            "team": ["A", "A", "B", "B", "C", "C"],
            "player_id": ["star", "old pick", "weak", "journeyman", "bridge", "rookie"],
            "position": "QB",
            "depth": [1, 2] * 3,
            "qb_rating": [13, 10, 10, 9, 10, 10],
        }
    )
    drafted = {"draft_number": [1, 3], "rookie_year": [2030, 2040]}
    identities = pd.DataFrame(drafted, index=["old pick", "rookie"])
    chance = benching(cards, identities, 2040).set_axis(cards["player_id"])
    assert chance["star"] < chance["weak"] < chance["bridge"] / 5
    assert chance["rookie"] == chance["weak"]


def test_the_fit_finds_each_groups_chance_a_start():
    terms = pd.DataFrame({"any": 1.0, "weak": [0.0] * 10 + [1.0] * 10})
    benched = pd.Series([1] + [0] * 9 + [1] * 5 + [0] * 5)
    slopes = fit_benching(terms, pd.Series([10] * 20), benched)
    assert np.exp([slopes["any"], slopes["weak"]]) == pytest.approx([0.01, 5], rel=0.06)
