"""Cards, deck and charts on one HTML sheet, to print for play at a table."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import jinja2

from ratings.errors import InputError
from ratings.folders.folder import LeagueSource, load_league
from ratings.notices import gives_notices
from ratings.teams import team_code
from sim.report.printing.cards import team_sheet
from sim.report.printing.charts import printed_charts, printed_deck
from sim.sideline.charts.files import load_charts

PARTS = ("cards", "deck", "charts")


@gives_notices
def card_sheet(
    teams: str | Sequence[str] = (),
    *,
    league: LeagueSource = None,
    charts: str | Path | None = None,
    parts: Sequence[str] = PARTS,
    as_printed: bool = False,
) -> str:
    """Lay out cards, the deck and the charts, to print for play at a table.

    teams: the teams whose cards to print. With teams, only their coordinators' sheets are printed.
    league: a built-in name, a league folder or a `League`; by default the newest built-in one.
    charts: a folder of chart files that replace the card game's own.
    parts: any of "cards", "deck" and "charts"; by default all three.
    as_printed: leave out the teams' offsets, which are otherwise added before ratings are rounded.

    Returns a self-contained HTML page, as text.

    Example:
        html = sim.card_sheet(["KC", "BUF"], league="nfl-2025", parts=["cards"])
    """
    loaded = load_league(league).as_printed() if as_printed else load_league(league)
    named = [teams] if isinstance(teams, str) else teams
    codes = list(dict.fromkeys(team_code(team, loaded.codes) for team in named))
    if not parts or not set(parts) <= set(PARTS):
        raise InputError(f"The parts of a sheet are {', '.join(PARTS)}.")
    if set(parts) == {"cards"} and not codes:
        raise InputError("Name a team whose cards to print.")
    book = load_charts(charts, loaded.settings.edition)
    chosen = loaded.teams[loaded.teams["team"].isin(codes)]
    coordinators = {*chosen["offensive_coordinator"], *chosen["defensive_coordinator"]}
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = (files("sim.report.printing") / "cardsheet.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        settings=loaded.settings,
        teams=[team_sheet(loaded, code) for code in codes] if "cards" in parts else [],
        deck=printed_deck(book) if "deck" in parts else [],
        charts=printed_charts(book, coordinators) if "charts" in parts else {},
        own_charts=charts is not None,
    )
