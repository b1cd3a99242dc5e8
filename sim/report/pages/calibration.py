"""The page of a calibration."""

from dataclasses import replace
from pathlib import Path

from sim.report.pages.page import Column, Page, Plot, Section, Table
from sim.report.plots.calibration import plot_fit, plot_moves, rating_moves
from sim.runs.store.folder import read_manifest
from sim.studies.calibration.result import FIT_NOT_FORECAST, figure_text, open_calibration

_ROWS = 40


def _numbers(*names: str) -> list[Column]:
    return [Column(name, name.replace("_", " ").capitalize(), figure_text) for name in names]


def page(folder: Path) -> Page:
    result, manifest = open_calibration(folder), read_manifest(folder)
    targets = result.targets.assign(who=result.subjects())
    statistic, who = Column("statistic", "Statistic"), Column("who", "Who")
    compared = _numbers("target", "before", "after")
    league = targets[targets["level"] == "league"]
    others = targets.drop(league.index)
    misses = targets.loc[result.misses().index].head(_ROWS)
    moves = rating_moves(result).head(_ROWS)
    fit = [
        Table(league, [statistic, *compared], "League"),
        Table(
            result.games, [statistic, *_numbers("real", "before", "after")], "Games (not fitted)"
        ),
        Table(others, [who, statistic, *compared, Column("status", "Status")], "Teams and players")
        if len(others) <= _ROWS
        else Table(
            result.summary(),
            [
                Column("level", "Of"),
                statistic,
                Column("targets", "Targets", optional=True),
                *_numbers("miss_before", "miss_after"),
            ],
            "Mean miss",
        ),
    ]
    missed = Table(
        misses,
        [
            who,
            statistic,
            *(replace(column, optional=column.name == "before") for column in compared),
            Column("status", "Status", optional=True),
            *_numbers("nearest"),
        ],
    )
    moved = [Column("team", "Team"), Column("player_name", "Player"), Column("rating", "Rating")]
    changes: list[Table | Plot] = [
        Plot(plot_moves(result), "The ratings that moved most."),
        Table(
            moves,
            [
                *moved,
                *_numbers("before", "after"),
                Column("change", "Change", "+.2f", optional=True),
            ],
            "Largest moves",
        ),
    ]
    sections = [
        Section(
            "Target, before and after",
            "On the diagonal, the simulated figure equals its target.",
            [
                Plot(plot_fit(result), "Simulated against target values."),
                *(t for t in fit if len(t.frame)),
            ],
        ),
        Section(
            "Targets not met",
            "The worst first. For an unreachable target, nearest is as far as legal cards go.",
            [missed] if len(misses) else [],
        ),
        Section(
            "Ratings moved", "calibration/moves.csv lists them all.", changes if len(moves) else []
        ),
    ]
    options = manifest.get("options", {})
    method = {
        "Targets": options.get("targets"),
        "Seasons before and after": options.get("sims"),
        "Locked": ", ".join(options.get("lock", [])),
    }
    title = f"Calibration of {result.league.settings.name}"
    return Page(title, result.headline(), [FIT_NOT_FORECAST], sections, manifest, method)
