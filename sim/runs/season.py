"""Play many seasons, and keep their tables as they come."""

import shlex
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import pandas as pd

from ratings.errors import InputError
from ratings.folders.folder import LeagueSource
from ratings.model.league import League
from ratings.notices import Notice, gives_notices, notify, print_notice
from sim.runs.goal import Goal, play_missing
from sim.runs.inputs import choose_seed, read_inputs, saved_choices
from sim.runs.run import KIND, SUMMARY, TABLES, Run, check_manifest
from sim.runs.simulator import SeasonSimulator
from sim.runs.store.folder import WorkFolder, claim_folder, program_fields
from sim.runs.store.parts import FolderParts, MemoryParts, Parts
from sim.runs.summary import COLUMNS, Tally
from sim.runs.workers.jobs import Job, Progress, Workers
from sim.runs.workers.pool import open_workers
from sim.season.schedule import describe_schedule

_SUMMARY_SECONDS = 5.0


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
    record: any of "players", "plays" and "teams".
    charts: a folder of chart files that replace the card game's own.
    as_printed: turn off every house rule except the automatic coach.
    precision: play until no odds have a larger standard error; `sims` is then an upper limit.
    resume: finish or extend the run in `out`. What is not given is taken from it.
    threads: by default one for each core; with cluster="local", the worker processes.
    cluster: "local" or the address of a Dask scheduler.
    progress: called with the seasons done and the seasons expected.
    notice: called with a sentence when there is a wait to explain.
    """
    choices = {"league": league, "schedule": schedule, "charts": charts, "engine": engine}
    choices |= {"as_printed": as_printed, "through_week": through_week}
    choices |= {"force": force, "record": record}
    given: dict[str, Any] = {name: value for name, value in choices.items() if value is not None}
    goal = Goal.of(sims, precision)
    if resume and out is None:
        raise InputError("resuming needs the run's folder, as --out.")

    with ExitStack() as stack:
        folder = None
        if out is not None:
            folder = stack.enter_context(claim_folder(Path(out).expanduser(), KIND, resume=resume))
        earlier = folder.manifest if folder else {}
        if folder and earlier:
            check_manifest(earlier, folder.path)
            saved = saved_choices(folder.path, earlier)
            if engine not in (None, saved["engine"]):
                del saved["charts"]  # so that the refusal names the engine
            given = saved | given
            seed = earlier["seed"] if seed is None else seed
            if sims is None and precision is None:
                goal = Goal.of(earlier["sims"], earlier["precision"])
        elif resume and not given and (sims, seed, precision) == (None, None, None):
            raise InputError("there is no run here to resume.", out)
        elif resume:
            notify(f"There is nothing to resume in {out}, so the run starts from the beginning.")

        inputs, seed = read_inputs(**given), choose_seed(seed)
        job = Job(SeasonSimulator, inputs, seed)
        notes = {
            "sims": goal.sims,
            "precision": goal.precision,
            "complete": False,
            "league": inputs.league.settings.name,
            "schedule": earlier.get("schedule") or _schedule_in_words(inputs.league, schedule),
            "played_games": job.simulator.plan.played_games,
        }
        tables = [*TABLES, *inputs.record]
        parts = FolderParts(folder.path, tables) if folder else MemoryParts(tables)
        if parts.sims > goal.sims and sims is not None:
            raise InputError(
                f"the run already has {parts.sims:,} seasons, more than {sims:,}.", out
            )
        workers = stack.enter_context(open_workers(threads=threads, cluster=cluster))
        if folder:
            folder.begin(seed=seed, options=inputs.options, save_inputs=inputs.save, **notes)
        _play(job, workers, goal, parts, folder, progress)

    if folder:
        return Run(folder.manifest, parts, folder.path, inputs)
    manifest = program_fields(KIND) | {"seed": seed, "options": inputs.options}
    return Run(manifest | notes | {"complete": True}, parts, None, inputs)


def _schedule_in_words(league: League, given: str | Path | pd.DataFrame | None) -> str:
    if given is None:
        return describe_schedule(league)
    if isinstance(given, pd.DataFrame):
        return "the schedule given"
    return f"the schedule in {Path(given).name}"


def _play(
    job: Job[SeasonSimulator],
    workers: Workers,
    goal: Goal,
    parts: Parts,
    folder: WorkFolder | None,
    progress: Progress | None,
) -> None:
    """Play the seasons that `parts` lacks, and keep the folder's summary close behind."""
    tally, due = Tally(), 0.0

    def write_summary() -> None:
        nonlocal due
        if folder and tally.sims:
            folder.write_table(SUMMARY, tally.table())
            due = time.monotonic() + _SUMMARY_SECONDS

    def after_chunk(done: int, expected: int) -> None:
        if time.monotonic() > due:
            write_summary()
        if progress:
            progress(done, expected)

    try:
        parts.tidy()
        tally = Tally(parts.stream("standings", COLUMNS))
        play_missing(job, workers, goal, parts, tally, after_chunk)
        write_summary()
    except BaseException as stop:
        if folder:
            with suppress(OSError):
                parts.tidy()
                write_summary()
            stop.add_note(
                f"{parts.sims:,} seasons are saved. To carry on: "
                f"snapsim season --resume --out {shlex.quote(str(folder.path))}"
            )
        raise
    if folder:
        folder.update(complete=True)
