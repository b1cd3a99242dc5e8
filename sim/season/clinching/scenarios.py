"""Which results of the coming week would clinch a goal for a team, or put it out of reach."""

from collections.abc import Sequence

import numpy as np

from sim.season.clinching.program import Budget, GaveUp
from sim.season.clinching.race import GOALS, LOSS, TIE, WIN, Race
from sim.season.clinching.search import Search

MOST_GAMES = 11  # that scenarios may name

_WORK = 200_000  # see `Budget`
_MOST_RANKED = 500  # slates that one ending is tried on with the full tiebreaks
_ANY = (LOSS, WIN)

Scenario = tuple[tuple[int, int], ...]  # the lowest and highest outcome of each of `games`


class Scenarios:
    """The results after which no ending has reaching the goal as `wanted`.

    `games` are the week's open games of the team and of the rivals that may finish level with it.
    A slate gives each an outcome. Slates are taken in turn: one that leaves such an ending rules
    out all that the same ending fits, and one that leaves none is widened into a scenario.

    `found` holds the scenarios, each proved. They are `complete` if every slate was settled.
    """

    def __init__(self, race: Race, team: int, goal: str, wanted: bool, effort: float = 1) -> None:
        self._race, self._team, self._goal, self._wanted = race, team, goal, wanted
        self._budget, self._dice = Budget(_WORK * effort), np.random.default_rng(team)
        self._searches: dict[bytes, Search] = {}
        self._rivals = self._close_rivals()
        weeks = race.open_games["week"].to_numpy()
        games = [
            game
            for club in [team, *self._rivals]
            for game in np.flatnonzero(race.plays_in(club) & (weeks == weeks.min())).tolist()
        ]
        games = list(dict.fromkeys(games))
        self.games, self.complete = games[:MOST_GAMES], True
        count = len(self.games)
        self._slates = np.indices((WIN + 1,) * count, np.int8).reshape(count, (WIN + 1) ** count).T
        self._proved, self._refuted = np.zeros((2, len(self._slates)), bool)
        self.found: list[Scenario] = []
        if not self._holds((_ANY,) * count):  # or else it is settled already
            self._settle_slates()
        self.complete &= len(games) <= MOST_GAMES or not self.found
        self._drop_needless()

    def in_words(self) -> list[str]:
        """The simplest first, and last those that need another game to be tied."""
        phrases = []
        for scenario in map(self._without_overlap, self.found):
            named = [
                (g, ends) for g, ends in zip(self.games, scenario, strict=True) if ends != _ANY
            ]
            ties = sum(ends == (TIE, TIE) and not self._is_own(game) for game, ends in named)
            phrases.append((ties, len(named), _listed([self._phrase(*result) for result in named])))
        return [words for *_, words in sorted(phrases, key=lambda phrase: phrase[:2])]

    def _close_rivals(self) -> list[int]:
        """Those whose record may come on either side of the team's or equal it, nearest first."""
        race, team = self._race, self._team
        least = race.half_wins.sum(axis=1)
        left = np.bincount([*race.away, *race.home], minlength=len(least))
        worst, best = least / race.games, (least + WIN * left) / race.games
        # After this week the team is taken to win out, or to lose out.
        ours = least[team] + WIN * max(left[team] - 1, 0) * self._wanted
        low, high = ours / race.games[team], (ours + WIN) / race.games[team]
        rivals = self._search(*race.any_outcomes()).rivals
        close = [club for club in rivals if worst[club] <= high and low <= best[club]]
        reach = worst if self._wanted else best
        return sorted(close, key=lambda club: abs(reach[club] - (low + high) / 2))

    def _settle_slates(self) -> None:
        order = np.argsort(self._promise(), kind="stable")
        while len(order := order[~(self._proved | self._refuted)[order]]):
            slate, order = order[0], order[1:]
            scenario = tuple((outcome, outcome) for outcome in self._slates[slate].tolist())
            if self._holds(scenario):
                self.found.append(self._widened(scenario))
                self._proved[self._slates_in(self.found[-1])] = True
            elif self._budget.left <= 0:
                self.complete = False
                break

    def _promise(self) -> np.ndarray:
        """Lowest for the slates most likely to settle the goal, whose endings rule out the most."""
        weight = np.zeros(len(self._race.codes), int)
        weight[self._rivals], weight[self._team] = 1, -len(weight)
        edge = weight[self._race.home[self.games]] - weight[self._race.away[self.games]]
        ties = (self._slates == TIE).sum(axis=1)
        return self._slates @ edge * (-1 if self._wanted else 1) + ties / (MOST_GAMES + 1)

    def _widened(self, scenario: Scenario) -> Scenario:
        """Ask as little as will do of each game, beginning with the least important."""
        for place in reversed(range(len(scenario))):
            low, high = scenario[place]
            for ends in (_ANY, (max(low - 1, LOSS), high), (low, min(high + 1, WIN))):
                wider = _with(scenario, place, ends)
                if ends != (low, high) and self._holds(wider):
                    scenario = wider
                    break
        return scenario

    def _holds(self, scenario: Scenario) -> bool:
        slates = self._slates_in(scenario)
        if self._refuted[slates].any():
            return False
        if self._proved[slates].all():
            return True
        low, high = self._race.any_outcomes()
        low[self.games], high[self.games] = np.array(scenario).reshape(-1, 2).T
        search = self._search(low, high)
        try:
            scores = search.find(self._budget, (low, high))
        except GaveUp:
            self.complete = False
            return False
        if scores is not None:
            self._refute_with(scores, search)
        return scores is None

    def _search(self, low: np.ndarray, high: np.ndarray) -> Search:
        """One for each result of the team's own game, so that what it learns is used again."""
        race, own = self._race, self._race.plays_in(self._team)
        result = np.clip(race.outcomes_for(self._team, WIN if self._wanted else LOSS), low, high)
        if (key := result[own].tobytes()) not in self._searches:
            ends = np.where(own, result, LOSS), np.where(own, result, WIN)
            self._searches[key] = Search(race, self._team, self._goal, self._wanted, *ends)
        return self._searches[key]

    def _refute_with(self, scores: np.ndarray, search: Search) -> None:
        """Try the other games of this ending on the slates that are still open."""
        race, ending = self._race, TIE + np.sign(scores[:, 1] - scores[:, 0])
        slates = np.flatnonzero(~self._proved & ~self._refuted)
        changes = self._slates[slates] - ending[self.games].astype(np.int8)
        half_wins = race.half_wins_after(ending) + changes @ race.home_or_away[self.games]
        surely, maybe = search.by_records(half_wins)
        self._refuted[slates[surely]] = True
        level = np.flatnonzero(maybe & ~surely)
        level = level[np.argsort(abs(changes[level]).sum(axis=1), kind="stable")[:_MOST_RANKED]]
        endings = np.tile(ending, (len(level), 1))
        endings[:, self.games] = self._slates[slates[level]]
        tried = np.where((endings == ending)[..., None], scores, race.scores(endings, self._dice))
        reached = race.reached(tried)[:, self._team, GOALS.index(self._goal)]
        self._refuted[slates[level[reached == self._wanted]]] = True

    def _slates_in(self, scenario: Scenario) -> np.ndarray:
        numbers = np.zeros(1, int)
        for low, high in scenario:
            numbers = (numbers[:, None] * (WIN + 1) + np.arange(low, high + 1)).ravel()
        return numbers

    def _drop_needless(self) -> None:
        """Remove the narrowest scenarios that the others cover."""
        slates = {scenario: self._slates_in(scenario) for scenario in self.found}
        covers = np.zeros(len(self._slates), int)
        for numbers in slates.values():
            covers[numbers] += 1
        for scenario in sorted(slates, key=lambda scenario: len(slates[scenario])):
            if (covers[slates[scenario]] > 1).all():
                covers[slates[scenario]] -= 1
                self.found.remove(scenario)

    def _without_overlap(self, scenario: Scenario) -> Scenario:
        """Beside "a win", say "a tie and a loss by them" and not "a win or tie and ..."."""
        if not self.games or not self._is_own(self.games[0]) or np.ptp(scenario[0]) != 1:
            return scenario
        decisive = sum(scenario[0]) - TIE
        part = self._slates_in(_with(scenario, 0, (decisive, decisive)))
        others = (other for other in self.found if other[0] == (decisive, decisive))
        if any(np.isin(part, self._slates_in(other)).all() for other in others):
            return _with(scenario, 0, (TIE, TIE))
        return scenario

    def _is_own(self, game: int) -> bool:
        return self._race.plays_in(self._team)[game]

    def _phrase(self, game: int, ends: tuple[int, int]) -> str:
        race = self._race
        away, home = race.away[game], race.home[game]
        if ends == (TIE, TIE):
            return _a("tie" if self._is_own(game) else f"{race.codes[away]}-{race.codes[home]} tie")
        winner, loser = (home, away) if ends[1] == WIN else (away, home)
        # A team is put out by its rivals' wins, and helped by their losses.
        named = [self._team, *(c for c in (loser, winner) if c in self._rivals)]
        named[1:] = named[:0:-1] if self._wanted else named[1:]
        club = next(club for club in named if club in (away, home))
        result = ("win" if club == winner else "loss") + " or tie" * (TIE in ends)
        return _a(result if club == self._team else f"{race.codes[club]} {result}")


def _with(scenario: Scenario, place: int, ends: tuple[int, int]) -> Scenario:
    return (*scenario[:place], ends, *scenario[place + 1 :])


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIO' else 'a'} {noun}"


def _listed(results: Sequence[str]) -> str:
    if len(results) == 1:
        return results[0]
    comma = "," * any(" or " in result for result in results[:-1])
    return f"{', '.join(results[:-1])}{comma} and {results[-1]}"
