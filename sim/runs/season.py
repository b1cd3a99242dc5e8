"""Play many seasons, and store their tables chunk by chunk."""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ratings.errors import InputError
from ratings.folders.folder import LeagueSource
from ratings.notices import Notice, gives_notices, print_notice
from sim.runs.inputs import read_inputs, saved_choices
from sim.runs.resuming import Work, open_batch
from sim.runs.run import KIND, TABLES, Run, check_manifest
from sim.runs.simulator import SeasonSimulator
from sim.runs.stored import SUMMARY
from sim.runs.summary import Tally
from sim.runs.workers.jobs import Job, Progress
from sim.season.schedule import describe_schedule


@gives_notices
def simulate_season(
    league: LeagueSource = None,
    *,
    sims: int | None = None,
    seed: int | None = None,
    out: str | Path | None = None,
    engine: str | None = None,
    schedule: str | Path | pd.DataFrame | None = None,
    through_week: int | None = None,
    force: str | Iterable[str] | None = None,
    record: str | Iterable[str] | None = None,
    charts: str | Path | None = None,
    as_printed: bool | None = None,
    precision: float | None = None,
    resume: bool = False,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> Run:
    """Play a league's season many times, snap by snap.

    league: a built-in name, a league folder or a `League`; by default the newest built-in one.
    sims: how many seasons; 1,000 by default.
    seed: the same seed gives the same tables; by default a new one, kept as `run.seed`.
    out: a new folder for the tables; without it they stay in memory.
    engine: "sideline" (the default) or "multistop".
    schedule: a games table such as nflverse's games.csv, in place of the league's schedule.
    through_week: the last week whose results count as played; by default all, and with 0 none.
    force: results to impose, such as "BUF wins out" or "KC beats DEN".
    record: any of "players", "player-games", "plays" and "teams".
    charts: a folder of chart files that replace the card game's own.
    as_printed: turn off every house rule except the automatic coach.
    precision: play until no odds have a larger standard error; `sims` is then an upper limit.
    resume: finish or extend the run in `out`. What is not given is taken from it.
    threads: by default one for each core; with cluster="local", the worker processes.
    cluster: "local" or the address of a Dask scheduler.
    progress: called with the seasons done and the seasons expected.
    notice: called with each notice, such as a wait for the compile; by default they are printed.

    Returns a `Run`, whose `summary` has each team's mean record and odds.

    Example:
        run = sim.simulate_season("nfl-2025", sims=1000, seed=1, out="my-run")
        run.summary[["team", "wins", "playoff", "playoff_se"]]
    """
    choices = {"league": league, "schedule": schedule, "charts": charts, "engine": engine}
    choices |= {"as_printed": as_printed, "through_week": through_week}
    choices |= {"force": force, "record": record}
    given: dict[str, Any] = {name: value for name, value in choices.items() if value is not None}
    with open_batch(
        KIND, check_manifest, out=out, resume=resume, seed=seed, sims=sims, precision=precision
    ) as batch:
        folder, earlier = batch.folder.path, batch.folder.manifest
        if folder and earlier:
            saved = saved_choices(folder, earlier)
            if engine not in (None, saved["engine"]):
                del saved["charts"]  # so that the refusal names the engine
            given = saved | given
        elif resume and not given and (sims, seed, precision) == (None, None, None):
            raise InputError("there is no run here to resume.", out)
        inputs = read_inputs(**given)
        job = Job(SeasonSimulator, inputs, batch.seed)
        work = Work(
            job,
            tables=[*TABLES, *inputs.record],
            options=inputs.options,
            save_inputs=inputs.save,
            notes={
                "league": inputs.league.settings.name,
                "schedule": earlier.get("schedule") or describe_schedule(inputs.league, schedule),
                "played_games": job.simulator.plan.played_games,
            },
            count=Tally,
            summaries={SUMMARY: Tally.table},
            how_to_resume=f"To carry on: snapsim season --resume --out {shlex.quote(str(folder))}",
        )
        parts, _ = batch.play(work, threads, cluster, progress)
        return Run(batch.folder.manifest, parts, folder, inputs)
