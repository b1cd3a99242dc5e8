"""Each team's mark for the playoffs, its division and the top seed."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pandas as pd

from ratings.model.league import League
from sim.season.clinching.program import Budget, GaveUp
from sim.season.clinching.race import GOALS, LOSS, WIN, Race
from sim.season.clinching.search import Search
from sim.season.schedule import schedule_of

CLINCHED, ELIMINATED, ALIVE, UNKNOWN = "clinched", "eliminated", "alive", "unknown"
# What a table of standings puts beside a team: the first that applies.
LETTERS = {
    "*": ("seed1", CLINCHED, "clinched the top seed"),
    "z": ("div1", CLINCHED, "clinched the division"),
    "x": ("playoff", CLINCHED, "clinched a berth"),
    "e": ("playoff", ELIMINATED, "eliminated"),
}

_ENDINGS_TRIED = 200  # at random, before any search
_WORK = 300_000  # for all the searches; see `Budget`
_FIRST_TURN = 1000  # a question's work in the first round; each later round doubles it

Progress = Callable[[int, int], None]
Question = tuple[int, str, bool]  # a team, a goal, and whether the goal is reached


def marks(
    league: League,
    games: pd.DataFrame | None = None,
    *,
    through_week: int | None = None,
    effort: float = 1,
) -> pd.DataFrame:
    """The columns team, playoff, div1 and seed1, in the league's order of teams.

    `games` is a checked schedule with its results, such as `SeasonPlan.schedule`; by default the
    league's. What is not settled by a fixed amount of work, times `effort`, is unknown.
    """
    games = results_through(schedule_of(league) if games is None else games, through_week)
    return Proofs(Race(league.teams, league.settings.playoffs, games), effort).table()


def results_through(games: pd.DataFrame, week: int | None) -> pd.DataFrame:
    games = games.copy()
    if week is not None:
        games.loc[games["week"] > week, ["away_score", "home_score"]] = np.nan
    return games


class Proofs:
    """Settles whether each team, or `only` one, can reach each goal, and whether it can miss it.

    `endings` holds, for each question answered yes, scores of the open games that show it.
    """

    def __init__(
        self,
        race: Race,
        effort: float = 1,
        progress: Progress | None = None,
        only: str | None = None,
    ) -> None:
        self.race = race
        self.endings: dict[Question, np.ndarray] = {}
        self.impossible: set[Question] = set()
        self._teams = [team for team, code in enumerate(race.codes) if only in (None, code)]
        self._questions = [
            (team, goal, wanted)
            for team in self._teams
            for goal in GOALS
            for wanted in (True, False)
        ]
        self._try_endings()
        if race.is_final():
            self.impossible.update(self._open())
        self._search(round(_WORK * effort), progress)

    def mark(self, team: int, goal: str) -> str:
        if (team, goal, False) in self.impossible:
            return CLINCHED
        if (team, goal, True) in self.impossible:
            return ELIMINATED
        shown = (team, goal, True) in self.endings and (team, goal, False) in self.endings
        return ALIVE if shown else UNKNOWN

    def table(self) -> pd.DataFrame:
        columns = {goal: [self.mark(team, goal) for team in self._teams] for goal in GOALS}
        return pd.DataFrame({"team": [self.race.codes[team] for team in self._teams]} | columns)

    def _open(self) -> list[Question]:
        return [q for q in self._questions if q not in self.endings and q not in self.impossible]

    def _try_endings(self) -> None:
        """Random endings, and then some in which a team with an open question wins or loses out."""
        race, dice = self.race, np.random.default_rng(0)
        self._enter(race.scores(race.random_endings(_ENDINGS_TRIED, dice), dice))
        for team, wanted in sorted({(team, wanted) for team, _, wanted in self._open()}):
            own = race.outcomes_for(team, WIN if wanted else LOSS)
            endings = np.where(race.plays_in(team), own, race.random_endings(_ENDINGS_TRIED, dice))
            self._enter(race.scores(endings, dice))

    def _enter(self, scores: np.ndarray) -> None:
        reached = self.race.reached(scores)
        for team, goal, wanted in self._open():
            shows = reached[:, team, GOALS.index(goal)] == wanted
            if shows.any():
                self.endings[team, goal, wanted] = scores[shows.argmax()].copy()

    def _search(self, limit: int, progress: Progress | None) -> None:
        """The questions take turns, so that a hard one cannot use up the work of the easy ones."""
        budget = Budget(limit)
        searches: dict[Question, Search] = {}
        turns = deque((question, _FIRST_TURN) for question in self._open())
        while turns:
            question, work = turns.popleft()
            if question in self.endings:
                continue
            turn, scores = Budget(allowed := min(work, budget.left)), None
            try:
                if question not in searches:
                    asked = (self.race, *question, *self.race.any_outcomes())
                    searches[question] = Search(*asked)
                    with suppress(GaveUp):
                        scores = Search(*asked, outright=True).find(turn)
                self._settle(question, searches[question].find(turn) if scores is None else scores)
            except GaveUp:
                if turn.left <= 0 < allowed:
                    turns.append((question, 2 * work))
            budget.left -= allowed - turn.left
            if progress:
                progress(limit - max(int(budget.left), 0), limit)

    def _settle(self, question: Question, scores: np.ndarray | None) -> None:
        if scores is None:
            self.impossible.add(question)
        else:
            self.endings[question] = scores
            self._enter(scores[None])
