"""One matchup: told play by play, or played many times for its odds."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.model.league import League
from ratings.notices import Notice, gives_notices, print_notice
from ratings.records import Rows
from ratings.teams import team_code
from sim.football.engine import Engine, GameStory
from sim.football.fixture import AWAY, HOME, Fixture
from sim.runs.inputs import Inputs, check_count, choose_seed, read_inputs
from sim.runs.summary import standard_error
from sim.runs.workers.jobs import Job, Progress, split
from sim.runs.workers.pool import open_workers

_GAMES_IN_A_CHUNK = {"sideline": 5_000, "multistop": 100}


@dataclass(frozen=True)
class GameAddress:
    """All that decides one game."""

    engine: Engine
    seed: int
    fixture: Fixture
    earlier: np.ndarray | None = None  # that season's simulated games before this one's week

    def tell(self, cards: bool = False) -> GameStory:
        return self.engine.tell(self.seed, self.fixture, self.earlier, cards)


@dataclass(frozen=True)
class Matchup:
    """Many games between two teams; `simulate_games` describes the tables."""

    summary: pd.DataFrame
    scores: pd.DataFrame


class MatchupSimulator:
    """Game k of a matchup is that of sim k, so each has its own form and shuffles."""

    def __init__(
        self, inputs: Inputs, seed: int, away: str, home: str, neutral: bool = False
    ) -> None:
        codes = inputs.league.codes
        self.away, self.home, self.seed = team_code(away, codes), team_code(home, codes), seed
        if self.away == self.home:
            raise InputError(f"{self.home} cannot play itself.")
        self.engine = inputs.make_engine()
        self.chunk_size = _GAMES_IN_A_CHUNK[inputs.engine]
        self._neutral = neutral

    def fixtures(self, sims: range) -> Rows[Fixture]:
        league = self.engine.league
        fixtures = Rows(Fixture, len(sims))
        fixtures.array["sim"] = np.arange(sims.start, sims.stop)
        fixtures.array["week"] = league.settings.as_of_week
        fixtures.array["team"] = league.codes.index(self.away), league.codes.index(self.home)
        fixtures.array["neutral"] = self._neutral
        return fixtures

    def first_game(self) -> GameAddress:
        return GameAddress(self.engine, self.seed, self.fixtures(range(1, 2))[0])

    def __call__(self, sims: range) -> dict[tuple[int, int], int]:
        fixtures = self.fixtures(sims).array
        self.engine.block(self.seed, sims).play(fixtures)
        scores = fixtures["score"]
        return Counter(zip(scores[:, AWAY].tolist(), scores[:, HOME].tolist(), strict=True))


@gives_notices
def play_game(
    away: str,
    home: str,
    *,
    league: str | Path | League | None = None,
    seed: int | None = None,
    engine: str = "sideline",
    charts: str | Path | None = None,
    as_printed: bool = False,
    neutral: bool = False,
    cards: bool = False,
) -> GameStory:
    """Play one game with the teams' usual lineups. The card game compiles nothing for it.

    away, home: the teams' codes.
    league: a built-in league's name, a league folder or a `League`. By default the newest built-in
        one.
    seed: the same seed gives the same game. By default a new one is drawn.
    engine: "sideline" for the card game, or "multistop" for the vibrating board.
    charts: a folder with your own deck and charts for the card game.
    as_printed: turn off every house rule except the automatic coach.
    neutral: neither team is at home.
    cards: add the column `cards` to `plays`: each draw, and the rating that it was tested against.

    Returns a story with three DataFrames: `plays` has a row per play, told in `desc`; `teams` has
    two rows of totals, away first; `players` has a row for each player with a statistic.

    Example:
        story = sim.play_game("KC", "BUF", seed=1)
        story.teams[["team", "points"]]
        story.plays["desc"].head()
    """
    inputs = read_inputs(league, engine=engine, charts=charts, as_printed=as_printed)
    return MatchupSimulator(inputs, choose_seed(seed), away, home, neutral).first_game().tell(cards)


@gives_notices
def simulate_games(
    away: str,
    home: str,
    *,
    games: int = 10_000,
    league: str | Path | League | None = None,
    seed: int | None = None,
    engine: str = "sideline",
    charts: str | Path | None = None,
    as_printed: bool = False,
    neutral: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> Matchup:
    """Play a matchup many times. The first game is the one that `play_game` tells.

    away, home, league, seed, engine, charts, as_printed, neutral: as for `play_game`.
    games: how many games to play.
    threads: by default one for each core. The results do not depend on it.
    progress: called with the number of games done and the total.
    notice: told of a wait, such as the one-time compile.

    Returns a `Matchup` with two DataFrames. `summary` has one row: `home_win_prob` (a tie is half),
    `tie_prob`, `spread` (the home team's mean margin), `total`, `away_score` and `home_score`, each
    with its `_se`. `scores` counts the `games` that ended in each final score.

    Example:
        matchup = sim.simulate_games("KC", "BUF", games=10_000, seed=1)
        matchup.summary[["home_win_prob", "home_win_prob_se", "spread", "total"]]
    """
    inputs = read_inputs(league, engine=engine, charts=charts, as_printed=as_printed)
    job = Job(MatchupSimulator, inputs, choose_seed(seed), away, home, neutral)
    sims = range(1, check_count("games", games) + 1)
    counts: Counter[tuple[int, int]] = Counter()
    with open_workers(threads=threads) as workers:
        for chunk, scores in workers.map(job, split(sims, job.simulator.chunk_size)):
            counts.update(scores)
            if progress:
                progress(chunk[-1], games)
    rows = [(*score, count) for score, count in sorted(counts.items())]
    scores = pd.DataFrame(rows, columns=["away_score", "home_score", "games"])
    teams = {"away_team": job.simulator.away, "home_team": job.simulator.home}
    summary = teams | {"games": games, "seed": job.simulator.seed} | _means(scores)
    return Matchup(pd.DataFrame([summary]), scores)


def _means(scores: pd.DataFrame) -> dict[str, float]:
    away, home, games = (scores[column].to_numpy(float) for column in scores)
    measures = {
        "home_win_prob": (1 + np.sign(home - away)) / 2,
        "tie_prob": (home == away).astype(float),
        "spread": home - away,
        "total": home + away,
        "away_score": away,
        "home_score": home,
    }
    means = {}
    for name, values in measures.items():
        means[name] = values @ games / games.sum()
        means[f"{name}_se"] = float(standard_error(values @ games, values**2 @ games, games.sum()))
    return means
