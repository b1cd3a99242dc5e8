"""`fourth_down_chart`: one team's best call by spot and distance.

Neighbouring spots share what their games show: the odds after a success, a failure and a punt are
each fitted by a cubic in the spot. The chance of success is each cell's own.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.folders.folder import LeagueSource
from ratings.model.team_card import FOURTH_DOWN_BAND, FOURTH_DOWN_BANDS
from ratings.notices import Notice, gives_notices, print_notice
from ratings.records import as_array
from ratings.teams import team_code
from sim.football.fixture import AWAY
from sim.football.situation import Phase
from sim.runs.calendar import Calendar
from sim.runs.inputs import Inputs, check_count, choose_seed, read_inputs
from sim.runs.midgame.moment import Moment
from sim.runs.workers.jobs import Job, Progress
from sim.studies.situation.options import FIELD_GOAL, GO, PUNT, Option
from sim.studies.situation.playouts import Playouts, Trial, play_out

GAMES_A_CELL = 2_000
MOST_TO_GO = 10
_LEVEL_GAME = Moment(AWAY, Phase.SCRIMMAGE, quarter=3, seconds=600, score=(0, 0), down=4)
_FEWEST, _MOST = 100, 200_000  # games a cell
_BATCHES = 10  # the error comes from leaving out one at a time
_KICK_WEIGHT = 5  # a kick has one cell for all distances, so it gets more games
_KICK_TO_GO = 5
_LONGEST_FIELD_GOAL, _SHORTEST_PUNT = 48, 28  # yards to the goal
_SPOTS = [FOURTH_DOWN_BAND * band + 3 for band in range(FOURTH_DOWN_BANDS)]


@gives_notices
def fourth_down_chart(
    team: str,
    *,
    games: int = GAMES_A_CELL,
    league: LeagueSource = None,
    week: int | None = None,
    seed: int | None = None,
    charts: str | Path | None = None,
    as_printed: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> pd.DataFrame:
    """Find a team's best fourth-down calls, in a level third quarter against the whole league.

    team: its code.
    games: how often going for it is played out from each spot and distance.
    league, week, seed, charts, as_printed: as for `play_game`.
    threads: by default one for each core. The results do not depend on it.
    progress: called with the number of batches done and the total.
    notice: told of a wait, such as the one-time compile.

    Returns a row for each five yards of the field and each distance to 10: `team`, `yardline_100`,
    `ydstogo`, `first_down_prob`, `go_wp`, `punt_wp`, `fg_wp`, `go_boost`, `go_boost_se` and the
    `best` of go, punt and field-goal. A kick that nobody would try has no odds.

    Example:
        chart = sim.fourth_down_chart("BUF", seed=1)
        chart.pivot(index="ydstogo", columns="yardline_100", values="best")
    """
    inputs = read_inputs(league, charts=charts, as_printed=as_printed)
    return make_chart(inputs, team, games, choose_seed(seed), week, threads, progress)


def make_chart(
    inputs: Inputs,
    team: str,
    games: int,
    seed: int,
    week: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    team, calendar = team_code(team, inputs.league.codes), Calendar(inputs.league)
    size = check_count("games", games, least=_FEWEST, most=_MOST) // _BATCHES
    others = [other for other in inputs.league.codes if other != team]
    fixtures = np.concatenate([as_array(calendar.fixture(team, o, week, True)) for o in others])
    cells, trials, first = _cells(), [], 1
    for option, spot, to_go in cells:
        moment = replace(_LEVEL_GAME, to_go=to_go, spot=spot)
        for _ in range(_BATCHES):
            sims = range(first, first + size * (1 if option == GO else _KICK_WEIGHT))
            trials.append(Trial(moment, fixtures, (option,), sims))
            first = sims.stop
    played = play_out(Job(Playouts, inputs, seed), trials, threads, progress)
    sums = np.array([[s.games, *s.successes, *s.wins, *s.wins_after_success] for s in played])
    sums = sums.reshape(len(cells), _BATCHES, -1)
    places = pd.DataFrame(cells, columns=["option", "spot", "to_go"])
    chart = _fitted(places, sums.sum(axis=1))
    without = [_fitted(places, sums.sum(axis=1) - sums[:, batch]) for batch in range(_BATCHES)]
    spread = np.std([part["go_boost"] for part in without], axis=0)
    odds = chart[["go_wp", "punt_wp", "fg_wp"]].set_axis(
        [GO.name, PUNT.name, FIELD_GOAL.name], axis=1
    )
    chart.insert(0, "team", team)
    return chart.assign(go_boost_se=spread * (_BATCHES - 1) ** 0.5, best=odds.idxmax(axis=1))


def chart_words(chart: pd.DataFrame) -> str:
    """The chart as a team card's `fourth_downs`. He goes as far as that gains the most in all."""
    words = []
    for _, band in chart.groupby((chart["yardline_100"] - 1) // FOURTH_DOWN_BAND):
        boosts = band.sort_values("ydstogo").set_index("ydstogo")["go_boost"]
        gains = pd.concat([pd.Series([0.0]), boosts.cumsum()])
        punt, kick = band[["punt_wp", "fg_wp"]].fillna(-1).iloc[0]
        words.append(f"{gains.idxmax()}{'k' if kick > punt else 'p'}")
    return " ".join(words)


def _cells() -> list[tuple[Option, int, int]]:
    """Each option with its yards to the goal and to go."""
    cells = [
        (GO, spot, to_go)
        for middle in _SPOTS
        for to_go in range(1, MOST_TO_GO + 1)
        # The line to gain lies between the team's own 11 and the goal line.
        if abs((spot := min(max(middle, to_go), 89 + to_go)) - middle) <= FOURTH_DOWN_BAND // 2
    ]
    cells += [(PUNT, spot, _KICK_TO_GO) for spot in _SPOTS if spot >= _SHORTEST_PUNT]
    kicks = [spot for spot in _SPOTS if spot <= _LONGEST_FIELD_GOAL]
    return cells + [(FIELD_GOAL, spot, min(_KICK_TO_GO, spot)) for spot in kicks]


def _fitted(cells: pd.DataFrame, sums: np.ndarray) -> pd.DataFrame:
    """`sums` has each cell's games, successes, wins, and wins after a success."""
    games, made, wins, won_after = sums.T
    spot, to_go = cells["spot"].to_numpy(), cells["to_go"].to_numpy()
    go, punt, kick = ((cells["option"] == option).to_numpy() for option in (GO, PUNT, FIELD_GOAL))
    cubic = np.vander(spot / 100, 4)
    by_line_to_gain = np.column_stack([np.vander((spot - to_go) / 100, 4), spot == to_go, to_go])

    def mixed(rows: np.ndarray, after_success: np.ndarray, after_failure: np.ndarray) -> np.ndarray:
        success = _smooth(after_success[rows], won_after[rows], made[rows])
        failure = _smooth(after_failure[rows], (wins - won_after)[rows], (games - made)[rows])
        return failure + (success - failure) * (made / games)[rows]

    band = (spot - 1) // FOURTH_DOWN_BAND
    # A made kick is worth the same from anywhere, and too few short ones miss to fit a curve.
    kicks = pd.Series(mixed(kick, cubic[:, -1:], cubic[:, -2:]), band[kick])
    punts = pd.Series(_smooth(cubic[punt], wins[punt], games[punt]), band[punt])
    chart = pd.DataFrame(
        {
            "yardline_100": spot[go],
            "ydstogo": to_go[go],
            "first_down_prob": (made / games)[go],
            "go_wp": mixed(go, by_line_to_gain, cubic),
            "punt_wp": punts.reindex(band[go]).to_numpy(),
            "fg_wp": kicks.reindex(band[go]).to_numpy(),
        }
    )
    return chart.assign(go_boost=100 * (chart["go_wp"] - chart[["punt_wp", "fg_wp"]].max(axis=1)))


def _smooth(terms: np.ndarray, wins: np.ndarray, games: np.ndarray) -> np.ndarray:
    """Each cell's share of wins, by least squares with a weight for each game."""
    root = np.sqrt(games)
    weights = np.linalg.lstsq(terms * root[:, None], wins / np.maximum(root, 1), rcond=None)[0]
    return (terms @ weights).clip(0, 1)
