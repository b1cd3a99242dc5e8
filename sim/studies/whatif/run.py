"""Run a what-if study."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ratings.errors import InputError
from ratings.notices import Notice, gives_notices, notify, print_notice
from sim.runs.goal import Goal, play_missing
from sim.runs.inputs import choose_seed
from sim.runs.store.folder import claim_folder, program_fields
from sim.runs.store.parts import FolderParts, MemoryParts
from sim.runs.summary import COLUMNS
from sim.runs.workers.jobs import Job, Progress
from sim.runs.workers.pool import open_workers
from sim.season.schedule import describe_schedule
from sim.studies.whatif.differences import Differences
from sim.studies.whatif.simulator import STANDINGS, StudySimulator
from sim.studies.whatif.study import DELTAS, KIND, SUMMARY, Study, can_differ, check_manifest
from sim.studies.whatif.study_file import Design, read_study

_PAIRED_VARIANCE = 4  # a difference of two odds can vary this many times more than either
_ALL_PLAYED = (
    "Every regular-season game has its result in the schedule, and keeps it. "
    "To play them again, put through_week = 0 in the study."
)


@gives_notices
def whatif(
    study: str | Path | Mapping[str, Any],
    *,
    sims: int | None = None,
    seed: int | None = None,
    out: str | Path | None = None,
    engine: str | None = None,
    precision: float | None = None,
    resume: bool = False,
    reuse: bool = True,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> Study:
    """Play a baseline and each scenario on the same random streams, and compare them.

    study: a study file, or a dictionary with the same keys; there `league` may be a `League`.
    sims: seasons for the baseline and for each scenario; 1,000 by default.
    seed: the same seed gives the same tables; by default a new one, kept as `study.seed`.
    out: a new folder for the tables; without it they stay in memory.
    engine: "sideline" or "multistop", in place of the study's own.
    precision: play until no difference in odds has a larger standard error; `sims` is then a limit.
    resume: finish or extend the same study in `out`.
    reuse: take unchanged games from the baseline. Without it the tables are the same, but slower.
    threads, cluster, progress, notice: as for `simulate_season`.
    """
    goal = Goal.of(sims, precision)
    if sims is None and precision is not None:
        goal = Goal(goal.sims * _PAIRED_VARIANCE, goal.precision)
    if resume and out is None:
        raise InputError("resuming needs the study's folder, as --out.")

    with ExitStack() as stack:
        folder = None
        if out is not None:
            folder = stack.enter_context(claim_folder(Path(out).expanduser(), KIND, resume=resume))
        if folder and (earlier := folder.manifest):
            check_manifest(earlier, folder.path)
            seed = earlier["seed"] if seed is None else seed
            engine = engine or earlier.get("options", {}).get("engine")
            if sims is None and precision is None:
                goal = Goal.of(earlier["sims"], earlier["precision"])

        design, seed = read_study(study, engine), choose_seed(seed)
        job = Job(StudySimulator, design, seed, reuse)
        notes = _notes(design, job.simulator, goal)
        parts = FolderParts(folder.path, [STANDINGS]) if folder else MemoryParts([STANDINGS])
        if parts.sims > goal.sims and sims is not None:
            raise InputError(f"it already has {parts.sims:,} seasons, more than {sims:,}.", out)
        workers = stack.enter_context(open_workers(threads=threads, cluster=cluster))
        options = {k: v for k, v in design.inputs.options.items() if k not in ("force", "record")}
        if folder:
            folder.begin(seed=seed, options=options, save_inputs=design.save, **notes)
        if not notes["open_games"]:
            notify(_ALL_PLAYED)
        parts.tidy()
        tally = Differences(can_differ(notes["scenarios"]), parts.stream(STANDINGS, COLUMNS))
        try:
            play_missing(job, workers, goal, parts, tally, progress or (lambda *_: None))
        except BaseException as stop:
            if folder:
                stop.add_note(f"{parts.sims:,} seasons are saved. To carry on, add --resume.")
            raise
        if folder:
            folder.write_table(DELTAS, tally.table())
            folder.write_table(SUMMARY, tally.summary())
            folder.update(complete=True)
            return Study(folder.manifest, parts, folder.path, tally)
    manifest = program_fields(KIND) | {"seed": seed, "options": options}
    return Study(manifest | notes | {"complete": True}, parts, None, tally)


def _notes(design: Design, simulator: StudySimulator, goal: Goal) -> dict[str, Any]:
    scenarios = [
        scenario.as_written()
        | {"description": variant.words, "teams": variant.teams, "can_differ": variant.matters}
        | {"replayed_games": simulator.replayed_games(variant)}
        for scenario, variant in zip(design.scenarios, simulator.variants, strict=True)
    ]
    return {
        "sims": goal.sims,
        "precision": goal.precision,
        "complete": False,
        "league": design.inputs.league.settings.name,
        "schedule": describe_schedule(design.inputs.league),
        "played_games": simulator.plan.played_games,
        "open_games": len(simulator.plan.open_games),
        "scenarios": scenarios,
    }
