"""`snapsim standings`"""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sim.cli.terminal.console import console, note, say, table

if TYPE_CHECKING:
    import pandas as pd

_HEADERS = ["Team", "Record", "PF", "PA", "Conf", "Exit", "Pick", "Tie broken by"]


def standings(
    file: Annotated[
        Path, Argument(metavar="FILE", help="Games with week, teams and scores: CSV or Parquet.")
    ],
    league: Annotated[
        str | None,
        Option(
            "--league", metavar="LEAGUE", help="Whose divisions and playoffs; by default the NFL's."
        ),
    ] = None,
    season: Annotated[
        int | None, Option("--season", metavar="Y", help="Rank only this season of the file.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", metavar="FILE.csv", help="Write every row to a new file.")
    ] = None,
    seed: Annotated[int, Option("--seed", metavar="S", help="Settles coin tosses.")] = 0,
) -> None:
    """Rank a table of results by the NFL's tiebreaks, with seeds and draft order."""
    from ratings.errors import InputError
    from ratings.tables.table import write_table
    from sim.season.standings import SeasonsLeftOut
    from sim.season.standings import standings as rank

    if out is not None and out.exists():
        raise InputError("already exists, and is not overwritten.", out)
    if out is not None and out.suffix.lower() in (".parquet", ".xlsx", ".xls"):
        raise InputError("--out writes CSV; give a name that ends in .csv.", out)
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", SeasonsLeftOut)
        ranked = rank(file, league=league, season=season, seed=seed)
    for notice in notices:
        note(notice.message)
    if out is not None:
        write_table(ranked, out)
        say(f"Wrote {len(ranked):,} rows to {out}.")
        return
    keys = [column for column in ("season", "sim") if column in ranked]
    seasons = ranked[keys].drop_duplicates()
    if keys:
        shown = seasons.iloc[-1 if "season" in keys else 0]
        ranked = ranked[(ranked[keys] == shown).all(axis=1)]
        say(", ".join(f"{key.title()} {value}" for key, value in shown.items()), "bold")
    _print_season(ranked)
    if keys and len(seasons) > 1:
        note(f"This is one of {len(seasons):,} seasons in the file; --out FILE.csv writes all.")


def _print_season(ranked: "pd.DataFrame") -> None:
    rows: list[list[object]] = []
    shown = ranked.astype(object).where(ranked.notna(), "")
    for (conf, division), clubs in shown.groupby(["conf", "division"], sort=False):
        rows += [[""]] if rows else []
        rows.append([division if division.startswith(conf) else f"{conf} {division}"])
        for club in clubs.itertuples():
            record = f"{club.true_wins}-{club.losses}" + (f"-{club.ties}" if club.ties else "")
            step = club.div_tie_broken_by or club.conf_tie_broken_by
            ranks = [club.conf_rank, club.exit, club.draft_rank, step.replace("_", " ")]
            rows.append([f"  {club.team}", record, club.pf, club.pa, *ranks])
    made = table(_HEADERS, rows)
    made.columns[-1].justify = "left"
    console().print(made)
