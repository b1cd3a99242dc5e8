"""One matchup: told play by play, or played many times for its odds."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.model.league import League
from ratings.notices import Notice, gives_notices, print_notice
from ratings.records import as_array
from sim.football.engine import Engine, GameStory
from sim.football.fixture import AWAY, HOME, Fixture
from sim.runs.calendar import Calendar
from sim.runs.inputs import Inputs, check_count, choose_seed, read_inputs
from sim.runs.midgame.game_state import GameState, read_state
from sim.runs.summary import standard_error
from sim.runs.workers.jobs import Job, Progress, split
from sim.runs.workers.pool import open_workers
from sim.sideline.engine import card_game
from sim.sideline.midgame import Start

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
        self,
        inputs: Inputs,
        seed: int,
        away: str,
        home: str,
        neutral: bool = False,
        week: int | None = None,
        state: GameState | None = None,
    ) -> None:
        league = inputs.league
        self.seed, self.fixture = seed, Calendar(league).fixture(away, home, week, neutral)
        self.away, self.home = (league.codes[team] for team in self.fixture.team.array)
        self.start: Start | None = None
        if state is not None:
            if inputs.engine != "sideline":
                raise InputError("only the sideline engine can start from a situation.")
            moment = read_state(state, league, self.fixture)
            self.start = moment.start(league.settings.era, self.fixture.playoff)
        self.engine = inputs.make_engine()
        self.chunk_size = _GAMES_IN_A_CHUNK[inputs.engine]

    def first_game(self) -> GameAddress:
        return GameAddress(self.engine, self.seed, self.fixture)

    def tell(self, cards: bool) -> GameStory:
        if self.start is None:
            return self.first_game().tell(cards)
        return card_game(self.engine).tell_from(self.seed, self.fixture, self.start, cards)

    def __call__(self, sims: range) -> dict[tuple[int, int], int]:
        fixtures = as_array(self.fixture).repeat(len(sims))
        fixtures["sim"] = np.arange(sims.start, sims.stop)
        if self.start is None:
            self.engine.block(self.seed, sims).play(fixtures)
        else:
            engine, starts = card_game(self.engine), as_array(self.start).repeat(len(sims))
            engine.play_on(engine.table(), self.seed, fixtures, starts)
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
    week: int | None = None,
    state: GameState | None = None,
) -> GameStory:
    """Play one game. The card game compiles nothing for it.

    away, home: the teams' codes.
    league: a built-in league's name, a league folder or a `League`. By default the newest built-in
        one.
    seed: the same seed gives the same game. By default a new one is drawn.
    engine: "sideline" for the card game, or "multistop" for the vibrating board.
    charts: a folder with your own deck and charts for the card game.
    as_printed: turn off every house rule except the automatic coach.
    neutral: neither team is at home.
    cards: add the column `cards` to `plays`: each draw, and the rating that it was tested against.
    week: play with that week's lineups, and in a playoff week to a winner. By default the week that
        Projection cards were built for; other cards have their usual lineups.
    state: a `GameState` to start from, in the place of the toss; for the card game.

    Returns a story with three DataFrames: `plays` has a row per play, told in `desc`; `teams` has
    two rows of totals, away first; `players` has a row for each player with a statistic.

    Example:
        story = sim.play_game("KC", "BUF", seed=1)
        story.teams[["team", "points"]]
        story.plays["desc"].head()
    """
    inputs = read_inputs(league, engine=engine, charts=charts, as_printed=as_printed)
    return MatchupSimulator(inputs, choose_seed(seed), away, home, neutral, week, state).tell(cards)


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
    week: int | None = None,
    state: GameState | None = None,
) -> Matchup:
    """Play a matchup many times. The first game is the one that `play_game` tells.

    away, home, league, seed, engine, charts, as_printed, neutral, week, state: as for `play_game`.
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
    job = Job(MatchupSimulator, inputs, choose_seed(seed), away, home, neutral, week, state)
    sims = range(1, check_count("games", games) + 1)
    counts: Counter[tuple[int, int]] = Counter()
    with open_workers(threads=threads) as workers:
        for chunk, scores in workers.map(job, split(sims, job.simulator.chunk_size)):
            counts.update(scores)
            if progress:
                progress(chunk[-1], games)
    scores = score_table(counts)
    teams = {"away_team": job.simulator.away, "home_team": job.simulator.home}
    summary = teams | {"games": games, "seed": job.simulator.seed} | score_means(scores)
    return Matchup(pd.DataFrame([summary]), scores)


def score_table(counts: Counter[tuple[int, int]]) -> pd.DataFrame:
    rows = [(*score, count) for score, count in sorted(counts.items())]
    return pd.DataFrame(rows, columns=["away_score", "home_score", "games"])


def score_means(scores: pd.DataFrame) -> dict[str, float]:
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
