"""Simulates a league and turns the dials and the tables until it plays like the NFL."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import lsq_linear

from ratings.errors import InputError
from ratings.model.league import League
from ratings.nflverse.games import team_weeks
from ratings.nflverse.historical import NEEDED_FILES
from ratings.nflverse.sources import Sources, file_stem, regular_season
from ratings.notices import Notice, gives_notices, notify, print_notice
from sim.runs.inputs import check_count
from sim.runs.workers.jobs import Job, Progress, Workers
from sim.runs.workers.pool import open_workers
from sim.sideline.charts.files import Charts, load_charts
from sim.studies.chart_fit.absences import write_absences
from sim.studies.chart_fit.dials import DIALS, turn_dials, write_moods
from sim.studies.chart_fit.downs import BASIC_COLUMNS, DETAIL_COLUMNS, Downs, real_downs
from sim.studies.chart_fit.measures import NEED_DETAIL, PLAYER_COLUMNS, TOLERANCE, figures
from sim.studies.chart_fit.place_kicks import write_field_goals
from sim.studies.chart_fit.returns import return_figures, write_returns
from sim.studies.chart_fit.roles import write_roles
from sim.studies.chart_fit.tables import Counts, count, neutral_values, stepped
from sim.studies.chart_fit.trials import Trial, TrialSimulator, endings, yardstick_league
from sim.studies.forecast.backtesting import read_seasons

SEASONS = range(2021, 2026)
# The share of each step that is taken. The tables settle first, so that the dials' slopes are
# measured near the end point. Small last steps average the simulation noise away.
SETTLING = [0.6] * 4
GAINS = [0.5] * 10 + [0.3] * 4 + [0.15] * 2
TRIALS_A_STEP = 4
STRAYING = 0.5  # the cost of one step away from a dial's start, as a miss


@dataclass(frozen=True)
class ChartFit:
    """`figures` has the real and simulated value of each measure; `dials` what was turned."""

    charts: Charts
    figures: pd.DataFrame
    dials: pd.DataFrame


@gives_notices
def fit_charts(
    seasons: int | str | Iterable[int] = SEASONS,
    *,
    data: str | Path | None = None,
    games: int = 6_000,
    threads: int | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> ChartFit:
    """Fit the deck, the charts and the coach to real seasons. The same data gives the same charts.

    seasons: a year, several, or text such as "2022-2025" or "2019,2021".
    data: a folder of nflverse files; without it they are downloaded and cached.
    games: how many are played for each trial.
    threads: by default one for each core.
    progress: called with the trials done and the trials in all.
    notice: called with a sentence on files that are lacking, or on a wait.

    Returns the fitted `charts`, which `charts.save(folder)` writes, and the DataFrames `figures`
    and `dials`. What is not fitted is kept from the built-in charts.

    Example:
        fit = sim.fit_charts("2023-2025")
        fit.charts.save("my-charts")
    """
    sources, years = Sources(data), read_seasons(seasons)
    games, template = check_count("games", games), load_charts()
    real, downs = real_figures(sources, years)
    cells = {}
    if downs:
        write_field_goals(template, downs)
        write_moods(template, _seasons(sources, "plays", years))
        if "receiver_player_id" in (plays := _seasons(sources, "plays", years)):
            write_roles(template, downs, plays)
        cells = count(downs, template.array[0]["coach"]["stage"])
    if all(sources.optional(kind, year) is not None for kind in NEEDED_FILES for year in years):
        write_absences(template, sources, years)
    else:
        notify("Some seasons lack snap counts or rosters, so the chart of absences is kept.")
    # Kickoff rules keep changing, so returns are not pooled across seasons.
    latest = regular_season(sources.table("plays", years[-1]))
    unaimed = {}
    if "return_yards" in latest:
        write_returns(template, latest)
        unaimed = return_figures(latest)
    else:
        notify(f"The plays of {years[-1]} have no return_yards, so the return charts are kept.")
    scores = _seasons(sources, "games", years).dropna(subset="home_score")
    margin = (scores["home_score"] - scores["away_score"]).to_numpy()
    unaimed |= endings(margin, scores["overtime"].to_numpy(float))

    league = yardstick_league(sources, years)
    with open_workers(threads=threads) as workers:
        search = _Search(league, template, real, cells, games, workers, progress)
        search.improve()
        simulated, _ = search.measure()
    compared = pd.DataFrame({"real": pd.concat([real, pd.Series(unaimed)]), "simulated": simulated})
    dials = search.dials[["start"]].assign(fitted=search.settings)
    return ChartFit(
        search.charts(search.settings),
        compared.loc[simulated.index].rename_axis("figure").reset_index(),
        dials.rename_axis("dial").reset_index(),
    )


def _seasons(sources: Sources, kind: str, years: list[int]) -> pd.DataFrame:
    return pd.concat([regular_season(sources.table(kind, year)) for year in years])


def real_figures(sources: Sources, years: list[int]) -> tuple[pd.Series, Downs | None]:
    """The figures of the regular seasons together, and their downs if they are told in detail."""
    teams = pd.concat([team_weeks(sources, year) for year in years])
    players = _seasons(sources, "stats", years)
    lines = players.reindex(columns=PLAYER_COLUMNS)
    downs = real_downs(_seasons(sources, "plays", years))
    real = figures(teams, downs, lines)
    for year in years:
        columns, file = sources.table("plays", year).columns, file_stem("plays", year)
        if missing := [name for name in BASIC_COLUMNS if name not in columns]:
            raise InputError(f"lacks the columns {', '.join(missing)}, which the fit needs.", file)
        if missing := [name for name in DETAIL_COLUMNS if name not in columns]:
            notify(
                f"{file} lacks {', '.join(missing)}, so the coach's choices, the situations "
                "and the field-goal chart are kept as they are."
            )
            return real.mask(real.index.str.contains(NEED_DETAIL)), None
    return real, downs


class _Search:
    """Each step moves the tables' cells, and the dials by damped Gauss-Newton within limits."""

    def __init__(
        self,
        league: League,
        template: Charts,
        real: pd.Series,
        cells: Counts,
        games: int,
        workers: Workers,
        progress: Progress | None,
    ) -> None:
        self._job, self._template = Job(TrialSimulator, league, games), template
        self._real = real[TOLERANCE.index][real > 0]  # older files lack some figures
        self._cells, self._workers, self._progress = cells, workers, progress
        self.dials = pd.DataFrame(map(vars, DIALS.values()), index=list(DIALS), dtype=float)
        self.settings, self._values = self.dials["start"].copy(), neutral_values() if cells else {}
        self._trials = 0

    def charts(self, settings: pd.Series) -> Charts:
        return turn_dials(self._template, settings.to_dict(), self._values)

    def improve(self) -> None:
        for gain in SETTLING:
            self._values = stepped(self._values, self._cells, self.measure()[1], gain)
        slopes, step = self._slopes(), self.dials["step"]
        system = np.vstack([slopes, STRAYING * np.eye(len(step))])
        for gain in GAINS:
            measured, cells = self.measure()
            strayed = (self.settings - self.dials["start"]) / step
            wanted = -np.concatenate([self._misses(measured), STRAYING * strayed])
            room = [(self.dials[end] - self.settings) / step for end in ("low", "high")]
            self.settings += gain * lsq_linear(system, wanted, room).x * step
            self._values = stepped(self._values, self._cells, cells, gain)

    def measure(self) -> tuple[pd.Series, Counts]:
        charts, seeds = (
            self.charts(self.settings),
            range(self._trials, self._trials + TRIALS_A_STEP),
        )
        measured, counts = zip(*self._play(Trial(charts, seed) for seed in seeds), strict=True)
        cells = {name: np.sum([each[name] for each in counts], axis=0) for name in counts[0]}
        return pd.concat(measured, axis=1).mean(axis=1), cells

    def _slopes(self) -> np.ndarray:
        """The change in each miss over one step of each dial."""
        dials, reach = self.dials, 2 * self.dials["step"]
        ends = [(self.settings + way * reach).clip(dials["low"], dials["high"]) for way in (-1, 1)]
        turned = (self.settings.mask(dials.index == n, end) for end in ends for n in dials.index)
        results = self._play(Trial(self.charts(each), 0, in_full=False) for each in turned)
        down, up = np.split(np.array([self._misses(measured) for measured, _ in results]), 2)
        return (up - down).T * (dials["step"] / (ends[1] - ends[0])).to_numpy()

    def _misses(self, measured: pd.Series) -> pd.Series:
        return (measured[self._real.index] / self._real - 1) / TOLERANCE[self._real.index]

    def _play(self, trials: Iterable[Trial]) -> list[tuple[pd.Series, Counts]]:
        results, steps = [], len(SETTLING) + len(GAINS) + 1
        for _, result in self._workers.map(self._job, trials):
            results.append(result)
            self._trials += 1
            if self._progress:
                self._progress(self._trials, 2 * len(DIALS) + steps * TRIALS_A_STEP)
        return results
