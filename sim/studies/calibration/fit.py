"""The calibration loop."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.errors import InputError
from ratings.folders.folder import LeagueSource, load_league, refuse_existing
from ratings.model.league import League
from ratings.nflverse.sources import Sources
from ratings.notices import Notice, gives_notices, notify, print_notice
from sim.runs.inputs import check_seed
from sim.runs.workers.jobs import Progress
from sim.runs.workers.pool import open_workers
from sim.season.plan import SeasonPlan
from sim.sideline.charts.files import load_charts
from sim.studies.calibration.dials import Sheet
from sim.studies.calibration.real_season import real_season
from sim.studies.calibration.replay import Gauge, Replay, Stage, game_figures
from sim.studies.calibration.response import TRIALS, measure_response
from sim.studies.calibration.result import Calibration, moves_between, save_calibration
from sim.studies.calibration.solver import Solver, noise_floor
from sim.studies.calibration.targets import read_targets, with_locks

# Each round's share of `sims`, and of the step that it calls for. Early rounds play few seasons
# and take large steps; late ones take small steps, which averages out their simulation noise.
ROUNDS = [(1, 0.7), *[(0.25, 0.7)] * 5, (0.5, 0.7), (0.5, 0.6), (1, 0.6), (1, 0.4), (1, 0.3)]
MET = 0.5  # of a season's luck
MIN_SIMS, MAX_SIMS = 20, 20_000
_LIMITS_TRIED = 12  # of the worst misses


@gives_notices
def calibrate(
    league: LeagueSource,
    *,
    data: str | Path | None = None,
    targets: str | Path | pd.DataFrame | None = None,
    out: str | Path | None = None,
    lock: Iterable[str] = (),
    sims: int = 300,
    seed: int = 1,
    threads: int | None = None,
    charts: str | Path | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> Calibration:
    """Adjust a league's cards until replays of its season give the target statistics.

    league: a built-in name, a league folder or a `League`. It is never changed.
    data: a folder of nflverse files, for targets from the league's real season. With neither `data`
        nor `targets`, the files are downloaded and cached.
    targets: a file or DataFrame of your own targets, in place of the real season.
    out: a new folder for the fitted league and the tables; without it they stay in memory.
    lock: ratings to leave unchanged: "pocket", "KC", "QB", "Josh Allen" or "Josh Allen:pocket".
    sims: seasons played before the fit, after it, and in each of its longest rounds.
    seed: the same seed gives the same cards.
    threads: by default one for each core. The result does not depend on it.
    charts: a folder of chart files that replace the card game's own.
    progress: called with the steps done and the steps in all.
    notice: called with each notice, such as a wait for the compile; by default they are printed.

    Returns a `Calibration`, with the fitted `league` and the DataFrames `targets`, `moves` and
    `games`.

    Example:
        fit = sim.calibrate("nfl-2025", lock=["Josh Allen"], out="my-calibration")
        fit.misses()
    """
    if data is not None and targets is not None:
        raise InputError("Give real data or a table of targets, not both.")
    if not MIN_SIMS <= sims <= MAX_SIMS:
        raise InputError(f"sims must be from {MIN_SIMS} to {MAX_SIMS:,}, not {sims:,}.")
    seed = check_seed(seed)
    if out is not None:
        refuse_existing(out)
    start, locks = load_league(league), [lock] if isinstance(lock, str) else list(lock)
    sheet = with_locks(Sheet.of(start), locks)
    chart_set = load_charts(charts, start.settings.edition)
    real_games: dict[str, float] = {}
    if targets is None:
        sources = Sources(data)
        real = real_season(start, sources)
        wanted, schedule, real_games = real.targets, real.schedule, real.games
        if real.knows_choices:
            sheet = with_locks(sheet, ["pass_lean", "aggressiveness"])
        if sources.lacked:
            notify(
                "\n  ".join(["Calibrating without these optional files:", *sorted(sources.lacked)])
            )
    else:
        wanted, schedule = read_targets(targets, start), start.schedule
    with open_workers(threads=threads) as workers:
        stage = Stage(season_fixtures(start.changed(schedule=schedule)), chart_set, workers)
        result = _Fit(sheet, wanted, stage, sims, seed, progress).run(real_games)
    if out is not None:
        source = "real season" if targets is None else "table"
        options = {"league": start.settings.name, "targets": source, "sims": sims, "lock": locks}
        save_calibration(result, out, seed, options)
    return result


def season_fixtures(league: League) -> np.ndarray:
    return SeasonPlan(league, through_week=0).regular


class _Fit:
    def __init__(
        self,
        sheet: Sheet,
        targets: pd.DataFrame,
        stage: Stage,
        sims: int,
        seed: int,
        progress: Progress | None,
    ) -> None:
        self.sheet, self.targets, self.stage, self.sims = sheet, targets, stage, sims
        self.gauge = Gauge(sheet.start, targets)
        self._seeds = np.random.default_rng(seed)
        self._progress, self._done = progress, count(1)

    def run(self, real_games: dict[str, float]) -> Calibration:
        start = self.sheet.start
        trial_sims = int(np.clip(self.sims // 12, 4, 60))
        response = measure_response(
            start.settings, self.stage, trial_sims, self._seed(), self._tick
        )
        solver = Solver(self.sheet, self.targets, self.gauge, response, self.stage.fixtures)
        before = None
        for share, gain in ROUNDS:
            replay = self._replay(self.sheet, share)
            before = before or replay
            self.sheet = solver.step(self.sheet, replay, gain)
            self._tick()
        assert before is not None
        after = self._replay(self.sheet, 1)  # on seasons that no step was fitted to
        self._tick()
        table = self.targets.assign(
            before=before.values, after=after.values, after_se=after.errors, luck=after.luck
        )
        table = table.join(self._verdicts(solver, after))
        self._tick()
        games = pd.DataFrame(
            {"real": pd.Series(real_games, dtype=float)}
            | {
                name: game_figures(r.margins, r.overtime)
                for name, r in (("before", before), ("after", after))
            }
        )
        fitted = self.sheet.league()
        games = games.rename_axis("statistic").reset_index()
        return Calibration(fitted, table, moves_between(start, fitted), games)

    def _verdicts(self, solver: Solver, after: Replay) -> pd.DataFrame:
        """Whether each target was met; the worst misses are tried with their dials at the limit."""
        wanted = self.targets["target"].to_numpy()
        misses = np.abs(wanted - after.values) / noise_floor(self.gauge, after)
        met = misses <= MET + 2 / np.sqrt(after.sims)
        status = np.where(met, "met", np.where(np.isnan(misses), "no chances", "missed")).astype(
            object
        )
        nearest = np.full(len(wanted), np.nan)
        missed = np.flatnonzero(status == "missed")
        for row in missed[np.argsort(-misses[missed])][:_LIMITS_TRIED]:
            utmost = self._replay(solver.utmost(self.sheet, after, row), 0.2)
            way = np.sign(wanted[row] - after.values[row])
            best = way * np.fmax(way * utmost.values[row], way * after.values[row])
            if way * (wanted[row] - best) > 2 * np.nan_to_num(utmost.errors[row]):
                status[row], nearest[row] = "unreachable", best
        return pd.DataFrame({"status": status, "nearest": nearest})

    def _replay(self, sheet: Sheet, share: float) -> Replay:
        sims = max(round(share * self.sims), MIN_SIMS)
        return self.stage.replay(sheet.league(), self.gauge, sims, self._seed())

    def _seed(self) -> int:
        return int(self._seeds.integers(2**62))

    def _tick(self) -> None:
        done = next(self._done)
        if self._progress:
            self._progress(done, TRIALS + len(ROUNDS) + 2)
