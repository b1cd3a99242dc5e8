"""Run a what-if study."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ratings.notices import Notice, gives_notices, notify, print_notice
from sim.runs.resuming import Work, open_batch
from sim.runs.stored import SUMMARY
from sim.runs.workers.jobs import Job, Progress
from sim.studies.whatif.differences import Differences
from sim.studies.whatif.simulator import STANDINGS, StudySimulator
from sim.studies.whatif.study import DELTAS, KIND, Study, can_differ, check_manifest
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

    Returns a `Study`, whose `deltas` has each team's differences from the baseline, with errors.

    Example:
        bench = {"action": "bench", "player": "Josh Allen", "team": "BUF"}
        design = {"league": "nfl-2025", "scenario": [{"name": "No Allen", "changes": [bench]}]}
        study = sim.whatif(design, sims=200, seed=1, out="my-study")
        study.deltas[["team", "wins_delta", "wins_delta_se"]]
    """
    with open_batch(
        KIND,
        check_manifest,
        out=out,
        resume=resume,
        seed=seed,
        sims=sims,
        precision=precision,
        variance=_PAIRED_VARIANCE,
    ) as batch:
        design = read_study(study, engine or batch.folder.manifest.get("options", {}).get("engine"))
        job = Job(StudySimulator, design, batch.seed, reuse)
        notes = _notes(design, job.simulator)
        if not notes["open_games"]:
            notify(_ALL_PLAYED)
        work = Work(
            job,
            tables=[STANDINGS],
            options={
                k: v for k, v in design.inputs.options.items() if k not in ("force", "record")
            },
            save_inputs=design.save,
            notes=notes,
            count=partial(Differences, can_differ(notes["scenarios"])),
            summaries={DELTAS: Differences.table, SUMMARY: Differences.summary},
            how_to_resume="To carry on, add --resume.",
        )
        parts, tally = batch.play(work, threads, cluster, progress)
        return Study(batch.folder.manifest, parts, batch.folder.path, tally)


def _notes(design: Design, simulator: StudySimulator) -> dict[str, Any]:
    scenarios = [
        scenario.as_written()
        | {"description": variant.words, "teams": variant.teams, "can_differ": variant.matters}
        | {"replayed_games": simulator.replayed_games(variant)}
        for scenario, variant in zip(design.scenarios, simulator.variants, strict=True)
    ]
    return {
        "league": design.inputs.league.settings.name,
        "schedule": design.schedule,
        "played_games": simulator.plan.played_games,
        "open_games": len(simulator.plan.open_games),
        "scenarios": scenarios,
    }
