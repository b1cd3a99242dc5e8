"""The proofs against trying every ending."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from sim.season.clinching.marks import Proofs
from sim.season.clinching.program import Budget, GaveUp
from sim.season.clinching.race import GOALS
from sim.season.clinching.scenarios import Scenarios
from sim.season.clinching.search import Search
from tests.sim.season.clinching.small_races import every_ending, random_race


def test_the_search_alone_agrees_with_trying_every_ending():
    answers = Counter()
    for seed in range(21):
        race = random_race(seed, open_games=3 + seed % 4)
        _, reached = every_ending(race)
        for team, goal, wanted in product(range(len(race.codes)), GOALS, (True, False)):
            case, column = (seed, team, goal, wanted), GOALS.index(goal)
            happens = wanted in reached[:, team, column]
            try:
                scores = Search(race, team, goal, wanted, *race.any_outcomes()).find(Budget(1e6))
            except GaveUp:
                assert not happens, case
                answers["unknown"] += 1
                continue
            if scores is None:
                assert not happens, case
            else:  # it may need other scores, or another fall of the coin, than were tried
                assert wanted in race.reached(np.tile(scores, (64, 1, 1)))[:, team, column], case
            answers[scores is None] += 1
    assert min(answers[True], answers[False]) > 200
    assert answers["unknown"] <= 0.005 * answers.total()


@pytest.mark.parametrize("seed", range(100, 107))
def test_the_marks_are_those_of_every_ending(seed):
    race = random_race(seed, open_games=6)
    _, reached = every_ending(race)
    expected = np.select(
        [reached.all(axis=0), ~reached.any(axis=0)], ["clinched", "eliminated"], "alive"
    )
    assert Proofs(race).table()[list(GOALS)].to_numpy().tolist() == expected.tolist()


def test_scenarios_cover_just_the_results_that_settle_a_goal_in_every_ending():
    lists = 0
    for seed in range(200, 207):
        race = random_race(seed, open_games=6)
        endings, reached = every_ending(race)
        for team, goal, wanted in product(range(len(race.codes)), GOALS, (True, False)):
            happens = reached[:, team, GOALS.index(goal)] == wanted
            if happens.all() or not happens.any():
                continue
            scenarios = Scenarios(race, team, goal, wanted)
            slates = endings[:, scenarios.games]
            covered = np.zeros(len(endings), bool)
            for low, high in map(np.transpose, scenarios.found):
                covered |= ((low <= slates) & (slates <= high)).all(axis=1)
            numbers = slates @ 3 ** np.arange(len(scenarios.games))
            assert scenarios.complete
            assert (covered == ~np.isin(numbers, numbers[happens])).all(), (
                seed,
                team,
                goal,
                wanted,
            )
            lists += bool(scenarios.found)
    assert lists > 30


def test_too_little_work_leaves_marks_unknown_and_none_wrong():
    race = random_race(2, open_games=6)
    full, hasty = (Proofs(race, effort).table().to_numpy() for effort in (1, 1e-9))
    assert set(hasty[hasty != full]) == {"unknown"}
