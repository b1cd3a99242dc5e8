"""The proofs against trying every ending."""

from collections import Counter
from itertools import product

import numpy as np

from sim.season.clinching.program import Budget, GaveUp
from sim.season.clinching.race import GOALS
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
