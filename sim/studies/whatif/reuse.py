"""Which games a scenario can take from the baseline.

A game is a function of its address, the rules, and its two teams as they line up for it. If none of
those changed, neither does its result.
"""

import numpy as np
import pandas as pd

from ratings.make.derived_figures import figures_of
from ratings.model.league import MAX_GAMES, League, chances_of_playing
from sim.season.plan import Play

_RESULT = ("score", "touchdowns", "overtime")


def changed_lineups(baseline: League, scenario: League, engine: str) -> np.ndarray:
    """By team and game number (0 for the playoffs): may the team play differently?"""
    changed = np.zeros((len(baseline.codes), MAX_GAMES + 1), bool)
    rules = [league.settings.model_dump(exclude={"playoffs"}) for league in (baseline, scenario)]
    if rules[0] != rules[1]:
        return ~changed
    teams = pd.Index(baseline.codes)
    tables = [(baseline.teams, scenario.teams), (baseline.cards, scenario.cards)]
    if engine == "multistop":
        tables.append((figures_of(baseline), figures_of(scenario)))
    for old, new in tables:
        changed[teams.get_indexer(_differences(old, new, ordered=True)["team"])] = True
    old, new = (
        league.availability.assign(plays_prob=chances_of_playing(league.availability))
        for league in (baseline, scenario)
    )
    rows = _differences(old, new, ordered=False)
    changed[teams.get_indexer(rows["team"]), rows["game"].to_numpy(int)] = True
    settings = scenario.settings
    if (settings.cards, settings.house_rules.absences, engine) == (
        "projection",
        "drawn",
        "sideline",
    ):
        # Whoever plays may be hurt, so other men are absent from then on.
        changed[:, 1:] = np.logical_or.accumulate(changed[:, 1:], axis=1)
        changed[:, 0] |= changed[:, -1]
    return changed


def _differences(old: pd.DataFrame, new: pd.DataFrame, ordered: bool) -> pd.DataFrame:
    """The rows that only one table has. If `ordered`, a row's place in its team counts too."""
    if old is new:
        return old[:0]
    tables = [old, new]
    if ordered:
        tables = [
            pd.concat([table, table.groupby("team").cumcount().rename("place")], axis=1)
            for table in tables
        ]
    both = pd.concat(tables, ignore_index=True)
    return both[~pd.util.hash_pandas_object(both, index=False).duplicated(keep=False)]


class Results:
    """The baseline's games of one chunk, found by their address."""

    def __init__(self) -> None:
        self._regular: np.ndarray | None = None
        self._playoffs: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def keep(self, played: np.ndarray) -> None:
        """Remember the regular season or a playoff round."""
        if played["playoff"][0]:
            order = np.argsort(_addresses(played))
            self._playoffs[played["week"][0]] = _addresses(played)[order], played[order]
        else:
            self._regular = played.copy()

    def play(self, fixtures: np.ndarray, may_differ: np.ndarray, play: Play) -> None:
        """Fill in the results, playing only what must be."""
        fresh = may_differ.copy()
        if not fixtures["playoff"][0]:
            assert self._regular is not None  # every scenario has the baseline's open games
            fixtures.view(np.uint8)[:] = self._regular.view(np.uint8)
        elif fixtures["week"][0] in self._playoffs:
            known, games = self._playoffs[fixtures["week"][0]]
            wanted = _addresses(fixtures)
            places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
            fresh |= known[places] != wanted
            for name in _RESULT:
                fixtures[name] = games[name][places]
        else:
            fresh[:] = True
        if fresh.any():
            replayed = fixtures[fresh]
            for name in _RESULT:
                replayed[name] = 0
            play(replayed)
            fixtures[fresh] = replayed


def _addresses(games: np.ndarray) -> np.ndarray:
    """Of games in one week."""
    parts = (games["sim"], *games["team"].T, games["neutral"])
    return np.ravel_multi_index(parts, (2**31, 2**8, 2**8, 2))
