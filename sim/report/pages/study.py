"""The page of a what-if study."""

from pathlib import Path

import pandas as pd

from sim.report.pages.page import Column, Page, Plot, Section, Table
from sim.report.plots.study import MOST_ROWS, main_effects, plot_effects
from sim.runs.describe import SIMULATION_ERROR, count, percent
from sim.studies.odds.certainty import hedged
from sim.studies.whatif.headlines import HEADLINED, is_clear
from sim.studies.whatif.study import Study, open_study

_MOST_TABLES = 64  # of every team in a scenario
_MEASURES = {"wins": "Wins", "playoff": "Playoffs", "won_sb": "Title"}
_PLOTTED = {"wins": "wins", "playoff": "playoff odds", "won_sb": "title odds"}


def page(source: Study | Path) -> Page:
    study = open_study(source)
    manifest, effects = study.manifest, main_effects(study)
    sizes = {name: effects[f"{name}_delta"].abs().max() / unit for name, unit in HEADLINED.items()}
    moved = sorted(filter(sizes.get, sizes), key=lambda name: -sizes[name]) or ["wins"]
    plots = [
        Plot(plot_effects(study, measure=name), f"The change in {_PLOTTED[name]} in each scenario")
        for name in moved
    ]
    still = [_PLOTTED[name] for name in sizes if not study.deltas[f"{name}_delta"].any()]
    unmoved = f" No scenario changes any team's {' or '.join(still)}." if still else ""
    some = f" The {MOST_ROWS} largest are shown." if len(effects) > MOST_ROWS else ""
    order = ["playoff_delta", "wins_delta", "won_sb_delta"]
    everyone = study.deltas.sort_values(order, key=abs, ascending=False, kind="stable")
    by_scenario = dict(iter(everyone.groupby("scenario")))
    names = list(study.scenarios["scenario"])
    left_out = dict(zip(effects["scenario"], effects["left_out"], strict=True))
    changes = study.scenarios.assign(
        description=[words or ["Nothing"] for words in study.scenarios["description"]]
    ).explode("description", ignore_index=True)
    changes["number"] = changes.groupby("scenario").cumcount() + 1
    omitted = pd.DataFrame(
        [pair for pair in left_out.items() if pair[1]], columns=["scenario", "teams"]
    )
    sections = [
        Section(
            "Effects",
            "What each scenario does to the teams that it changes and to those that move most. "
            + "Other teams are left out here, and listed under Every team. " * bool(len(omitted))
            + f"A hollow point cannot be told from zero.{some}{unmoved}",
            plots,
        ),
        Section(
            "In figures",
            "Changes from the baseline, with odds in percentage points. ± is a standard error, "
            f"and ~ marks a change whose 95% interval includes zero. {SIMULATION_ERROR}",
            [_table(effects, [Column("scenario", "Scenario"), Column("team", "Team")])]
            + [
                Table(
                    omitted,
                    [Column("scenario", "Scenario"), Column("teams", "Not shown above")],
                    wide=True,
                )
            ]
            * bool(len(omitted)),
        ),
        Section(
            "Every team",
            "Open a scenario to see the whole league."
            + f" Those after the first {_MOST_TABLES} are in deltas.parquet."
            * (len(names) > _MOST_TABLES),
            [
                _table(by_scenario[name], [Column("team", "Team")], name)
                for name in names[:_MOST_TABLES]
            ],
        ),
        Section(
            "Scenarios",
            "What was changed, in order.",
            [
                Table(
                    changes,
                    [
                        Column("scenario", "Scenario"),
                        Column("number", "No."),
                        Column("description", "Change"),
                    ],
                    wide=True,
                )
            ],
        ),
    ]
    remarks = [f"Played on {manifest['schedule']}."]
    if manifest["played_games"]:
        remarks.append(f"The results of {count(manifest['played_games'], 'game')} are kept.")
    if not manifest.get("complete"):
        remarks.append("The study is unfinished; these are its seasons so far.")
    method = {
        "League": manifest["league"],
        "Engine": manifest["options"]["engine"],
        "Seasons": f"{study.sims:,} for the baseline and for each scenario",
        "Pairing": "Each season of a scenario uses the random streams of the same season of the "
        "baseline, and the differences are taken season by season.",
        "Precision": manifest["precision"],
    }
    subtitle = f"{count(len(names), 'scenario')}, {count(study.sims, 'season')} each"
    return Page(f"{manifest['league']}: what if", subtitle, remarks, sections, manifest, method)


def _table(deltas: pd.DataFrame, names: list[Column], folded_as: str = "") -> Table:
    shown, columns = deltas.copy(), list(names)
    for name, heading in _MEASURES.items():
        scale, digits = (1, 2) if name == "wins" else (100, 1)
        errors = zip(scale * deltas[f"{name}_delta_se"], deltas[f"{name}_delta_clear"], strict=True)
        shown["change " + name] = scale * deltas[f"{name}_delta"]
        shown["error " + name] = [
            f"±{error:.{digits}f}" * (error >= 0) + " ~" * (not clear) for error, clear in errors
        ]
        level = ".1f" if name == "wins" else percent
        if name != "wins":
            shown[f"{name}_baseline"] = hedged(deltas[f"{name}_baseline"], proved=False)
        columns += [
            Column(f"{name}_baseline", f"{heading} before", level, optional=True),
            Column("change " + name, f"{heading} change", f"+z.{digits}f", aside="error " + name),
        ]
    shown["unclear"] = ~is_clear(deltas)
    return Table(shown, columns, folded_as, faint="unclear", folded=bool(folded_as))
