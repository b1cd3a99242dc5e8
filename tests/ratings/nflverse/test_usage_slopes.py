"""The multinomial logit behind projected shares."""

import numpy as np
import pandas as pd
import pytest

from ratings.nflverse.projection.usage import fit_slopes


def test_the_fit_recovers_slopes_whoever_is_missing():
    random = np.random.default_rng(1)
    terms = pd.DataFrame(random.normal(size=(3000, 2)), columns=["helps", "hurts"])
    game = pd.Series(random.integers(400, size=len(terms)))
    weights = np.exp(0.8 * terms["helps"] - 0.3 * terms["hurts"])
    uses = pd.Series(random.poisson(30 * weights / weights.groupby(game).transform("sum")))
    assert fit_slopes(terms, uses, game) == pytest.approx({"helps": 0.8, "hurts": -0.3}, abs=0.04)
