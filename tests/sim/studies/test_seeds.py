"""Every study takes the seeds that a run takes, and no others."""

from functools import partial

import pytest

import sim
from tests.sim.runs.small import small_league

STUDIES = {
    "simulate_season": partial(sim.simulate_season, small_league()),
    "whatif": partial(sim.whatif, {}),
    "calibrate": partial(sim.calibrate, small_league(), targets="unread.csv"),
    "rating_values": sim.rating_values,
    "backtest": partial(sim.backtest, 2024, data="unread"),
}


@pytest.mark.parametrize("seed", [-1, 2**63, 1.5])
@pytest.mark.parametrize("study", STUDIES)
def test_a_bad_seed_is_refused(study, seed):
    with pytest.raises(sim.InputError, match="the seed must be a whole number from 0 to"):
        STUDIES[study](seed=seed)


def test_the_largest_seed_gives_the_rating_values_that_it_always_did():
    values = partial(sim.rating_values, ratings="pocket", games=10_000)
    assert values(seed=2**63 - 1).equals(values(seed=2**62 - 1))
