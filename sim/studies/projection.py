"""A run's distributions of wins and seeds, and how each game changes the playoff odds."""

from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.model.league import MAX_GAMES, MAX_TEAMS
from ratings.notices import gives_notices
from sim.runs.run import Run, open_run
from sim.runs.summary import OUTCOME_COLUMNS, outcomes, standard_error

GIVEN_RECORD = ("playoff", "div1", "seed1", "won_sb")
_CLEAR = 3  # standard errors; among hundreds of games, two would let chance swings through
_HALVES = 2 * max(MAX_GAMES, MAX_TEAMS) + 1  # room for any win total or rank, in halves
_PLAYER = ["team", "player_id", "player_name", "position"]
_GAME = ["game_id", "week", "away_team", "home_team"]


@gives_notices
def project(run: "Projection | Run | str | Path") -> "Projection":
    """Count a run's distributions of wins and seeds, and its odds given each game's result.

    run: a `Run`, or its folder. A `Projection` is returned as it is.

    Returns a `Projection`, with the DataFrames `wins`, `seeds`, `games` and, if they were recorded,
    `players`.

    Example:
        sim.project("my-run").wins.query("team == 'BUF'")
    """
    return run if isinstance(run, Projection) else Projection(open_run(run))


class Projection:
    """What `project` returns. Each table is counted on first use, a chunk of the run at a time.

    Every `_se` is simulation error alone, and is missing where a figure rests on one season.

    Example:
        sim.project("my-run").clear_swings().head()
    """

    def __init__(self, run: Run) -> None:
        self.run = run

    @cached_property
    def wins(self) -> pd.DataFrame:
        """A row per team and final win total that occurred.

        `probability` is the chance of that total. `playoff`, `div1`, `seed1` and `won_sb` are the
        odds given it, from the `sims` seasons that had it.
        """
        counts = self._counts["wins"]
        table = counts[["sims"]].assign(**_share("probability", counts["sims"], self.run.sims))
        for name in GIVEN_RECORD:
            table = table.assign(**_share(name, counts[name], counts["sims"]))
        return table.reset_index()

    @cached_property
    def seeds(self) -> pd.DataFrame:
        """A row per team and conference rank that occurred; `playoff` says if that `seed` is in."""
        counts = self._counts["conf_rank"].rename_axis(["team", "seed"])
        shares = _share("probability", counts["sims"], self.run.sims)
        table = pd.DataFrame(shares | {"playoff": counts["playoff"] > 0})
        return table.reset_index().astype({"seed": int})

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row per remaining regular-season game and team: its playoff odds after either result.

        `swing` is the odds if the home team wins less the odds if the away team does. They are
        taken from the seasons that had that result, so they also reflect that a winner tends to be
        in better form. Ties count towards neither, and a result that never came up has no odds.
        """
        schedule, teams, seasons, made_it = self._count_results()
        table = schedule.loc[schedule.index.repeat(len(teams))].reset_index(drop=True)
        away_wins, home_wins = (np.repeat(count, len(teams)) for count in seasons)
        table["home_win_prob"] = (1 + (home_wins - away_wins) / self.run.sims) / 2
        table["team"] = np.tile(teams, len(schedule))
        table = table.assign(
            **_share("playoff_if_away_wins", made_it[0].ravel(), away_wins),
            **_share("playoff_if_home_wins", made_it[1].ravel(), home_wins),
        )
        return table.assign(
            swing=table["playoff_if_home_wins"] - table["playoff_if_away_wins"],
            swing_se=np.hypot(table["playoff_if_home_wins_se"], table["playoff_if_away_wins_se"]),
        )

    def clear_swings(self) -> pd.DataFrame:
        """The rows of `games` whose swing is beyond simulation error, largest first."""
        games = self.games
        # Odds of 0 and 1 from a handful of seasons have a measured error of 0, which is too low.
        rarer = np.minimum(games["home_win_prob"], 1 - games["home_win_prob"]) * self.run.sims
        clear = games[games["swing"].abs() > _CLEAR * np.maximum(games["swing_se"], 1 / rarer)]
        return clear.sort_values("swing", key=abs, ascending=False, kind="stable")

    @cached_property
    def players(self) -> pd.DataFrame:
        """Each player's mean regular-season totals, from the simulated games alone."""
        sums: list[pd.DataFrame] = []
        for players in self.run.stream("players"):
            lines = players.drop(columns="sim").set_index(_PLAYER).astype(float)
            powers = pd.concat({"totals": lines, "squares": lines**2}, axis="columns")
            sums = [pd.concat([*sums, powers]).groupby(level=_PLAYER).sum()]
        totals, squares = sums[0]["totals"], sums[0]["squares"]
        errors = standard_error(totals, squares, self.run.sims)
        return (totals / self.run.sims).join(errors.add_suffix("_se")).reset_index()

    @cached_property
    def _counts(self) -> dict[str, pd.DataFrame]:
        """Seasons, and those with each outcome, by team and wins and by team and rank."""
        teams = self.run.summary["team"]
        names = ["sims", *GIVEN_RECORD]
        totals = {
            key: np.zeros((len(names), len(teams) * _HALVES)) for key in ("wins", "conf_rank")
        }
        for standings in self.run.stream("standings", OUTCOME_COLUMNS):
            achieved = outcomes(standings) | {"sims": np.ones(len(standings))}
            team = np.arange(len(standings)) % len(teams)
            for key, total in totals.items():
                cells = team * _HALVES + (2 * standings[key].to_numpy()).astype(int)
                total += [np.bincount(cells, achieved[name], total.shape[1]) for name in names]
        counts = {}
        for key, total in totals.items():
            index = pd.MultiIndex.from_product([teams, np.arange(_HALVES) / 2], names=["team", key])
            counts[key] = pd.DataFrame(total.T.astype(int), index, names).query("sims > 0")
        return counts

    def _count_results(self) -> tuple[pd.DataFrame, np.ndarray, np.ndarray, np.ndarray]:
        """Open games, teams, seasons by winner and game, and playoff berths by those and team."""
        first = next(self.run.stream("games", [*_GAME, "sim", "game_type", "simulated"]))
        first = first[first["sim"] == first["sim"].iloc[0]]
        is_open = (first["simulated"] & (first["game_type"] == "REG")).to_numpy()
        teams = self.run.summary["team"].to_numpy()
        seasons = np.zeros((2, is_open.sum()))
        made_it = np.zeros((2, is_open.sum(), len(teams)))
        chunks = self.run.stream("games", ["result"]), self.run.stream("standings", ["exit"])
        for games, standings in zip(*chunks, strict=True):
            playoff = (standings["exit"] != "REG").to_numpy(float).reshape(-1, len(teams))
            results = games["result"].to_numpy().reshape(len(playoff), -1)[:, is_open].T
            won = np.stack([results < 0, results > 0]).astype(float)
            seasons += won.sum(axis=2)
            made_it += won @ playoff
        return first.loc[is_open, _GAME].reset_index(drop=True), teams, seasons, made_it


def _share(
    name: str, count: np.ndarray | pd.Series, of: np.ndarray | pd.Series | int
) -> dict[str, np.ndarray | pd.Series]:
    with np.errstate(invalid="ignore"):
        return {name: count / of, f"{name}_se": standard_error(count, count, of)}
