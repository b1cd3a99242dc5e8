"""Small leagues near the end of a season, and every way in which it can end."""

from itertools import product

import numpy as np
import pandas as pd

from ratings.model.settings import Playoffs
from sim.season.clinching.race import LOSS, TIE, WIN, Race

SHAPES = [[[4]], [[2, 2]], [[3, 3]], [[2, 2, 2], [2]], [[3, 2, 2], [3]], [[4, 4], [2]], [[1, 3, 4]]]


def teams_of(shape):
    """`shape` has the sizes of each conference's divisions. The teams are A, B, C and so on."""
    places = [
        (f"C{conf}", f"D{division}")
        for conf, sizes in enumerate(shape)
        for division, size in enumerate(sizes)
        for _ in range(size)
    ]
    teams = pd.DataFrame(places, columns=["conf", "division"])
    return teams.assign(team=[chr(ord("A") + number) for number in teams.index])


def games_of(rows):
    """Each row has a week, the away and home teams, and their scores."""
    columns = ["week", "away_team", "home_team", "away_score", "home_score"]
    games = pd.DataFrame(rows, columns=columns).astype({"away_score": float, "home_score": float})
    return games.assign(game_type="REG", neutral=False, overtime=False)


def random_race(seed, open_games):
    """Any pairings, some byes and ties, and any playoff format."""
    dice = np.random.default_rng(seed)
    teams = teams_of(SHAPES[seed % len(SHAPES)])
    rows = []
    for week in range(1, dice.integers(6, 13)):
        order = dice.permutation(teams["team"].tolist()).tolist()
        pairs = list(zip(order[::2], order[1::2], strict=False))
        for pair in pairs[int(week > 1 and dice.random() < 0.1) :]:
            away, home = dice.choice(40, 2, replace=False)
            rows.append((week, *pair, away, away if dice.random() < 0.04 else home))
    games = games_of(rows)
    games.loc[games.index[-open_games:], ["away_score", "home_score"]] = np.nan
    rules = Playoffs(
        teams_per_conference=int(dice.integers(1, 6)), division_winners_first=dice.random() < 0.8
    )
    return Race(teams, rules, games)


def every_ending(race):
    """The endings, each with a few scores, and for each who reaches which goal."""
    endings = np.array(list(product([LOSS, TIE, WIN], repeat=len(race.home))) * 4, np.int8)
    return endings, race.reached(race.scores(endings, np.random.default_rng(1)))
