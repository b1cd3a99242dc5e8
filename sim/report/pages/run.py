"""The page of a run."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from sim.report import odds
from sim.report import players as forecast
from sim.report.pages.explorer.data import explorer_data
from sim.report.pages.page import Column, Page, Plot, Section, Table, Widget
from sim.report.plots.season import plot_wins
from sim.runs import describe
from sim.runs.describe import percent
from sim.runs.run import Run
from sim.runs.workers.jobs import Progress
from sim.studies.players import has_fantasy_points, player_forecasts
from sim.studies.projection import Projection, project

_LEADERS = 10
_FORECASTS = 24
_GAMES = 15
# Each list of leaders: its title, the statistic it is ranked by, and the columns beside it.
_LISTS = {
    "Passing": {"passing_yards": "Yards", "passing_tds": "TD", "passing_interceptions": "Int"},
    "Rushing": {"rushing_yards": "Yards", "carries": "Carries", "rushing_tds": "TD"},
    "Receiving": {"receiving_yards": "Yards", "receptions": "Catches", "receiving_tds": "TD"},
    "Sacks": {"def_sacks": "Sacks"},
    "Interceptions": {"def_interceptions": "Int"},
    "Field goals": {"fg_made": "Made", "fg_att": "Tried"},
}


def page(
    source: Run | Path, since: Run | str | Path | None = None, progress: Progress | None = None
) -> Page:
    projection = project(source)
    run = projection.run
    moves = [] if since is None else [_moves(projection, project(since))]
    projection.rooting(progress=progress)  # the slow part, which two sections use
    sections = [_standings(projection), *moves, *(section(projection) for section in SECTIONS)]
    subtitle = f"{describe.count(run.sims, 'season')}, simulated snap by snap"
    title = f"{run.league.settings.name}: projected standings"
    remarks = [" ".join([*projection.so_far.in_words(), *describe.circumstances(run)])]
    return Page(title, subtitle, remarks, sections, run.manifest, _method(run))


def _standings(projection: Projection) -> Section:
    teams = odds.standings(projection).sort_values("wins", ascending=False, kind="stable")
    teams["range"] = [f"{t.wins_p10:g}\N{EN DASH}{t.wins_p90:g}" for t in teams.itertuples()]
    teams["margin"] = teams["pf"] - teams["pa"]
    named, divided = teams["name"].any(), teams["division"].nunique() > 1
    wins = [Column("wins", "Wins", ".1f"), Column("range", "Range", optional=True)]
    columns = [
        Column("team", "Team", aside="mark", note="name" if named else ""),
        *([Column("name", "Name", optional=True)] if named else []),
        *([Column("division", "Division", optional=True)] if divided else []),
        *([Column("record", "Record")] if len(projection.so_far.played) else []),
        *(wins if len(projection.so_far.open) else []),
        Column("margin", "Net points", "+z.0f", optional=True),
        Column("playoff", "Playoffs", percent, shaded=True),
        Column("div1", "Win division", percent, shaded=True),
        Column("seed1", "Top seed", percent, shaded=True),
        Column("won_conf", "Win conf.", percent, shaded=True, optional=True),
        Column("won_sb", "Title", percent, shaded=True),
        Column("draft1", "First pick", percent, shaded=True, optional=True),
    ]
    return Section(
        "Standings",
        "Mean wins, with the range of the middle 80% of seasons; a tie is half a win. "
        * (len(projection.so_far.open) > 0)
        + f"Select a heading to sort. {odds.key_to_marks(teams)} "
        + describe.errors(projection.run.summary),
        [Table(rows, columns, conf) for conf, rows in teams.groupby("conf")],
    )


def _moves(projection: Projection, earlier: Projection) -> Section:
    error = odds.error_of_moves(projection, earlier)
    return Section("How the odds moved", error, odds.moves(projection, earlier))


def _week(projection: Projection) -> Section:
    text = "The spread is the mean margin and the total the mean of both teams' points."
    if bracket := odds.bracket(projection):
        return Section("Bracket", f"Seeds are in parentheses. {text}", bracket)
    return Section("This week", f"{text} A tie counts as half a win.", odds.slate(projection))


def _explorer(projection: Projection) -> Section:
    return Section(
        "Explore",
        "Choose a team, and pick winners. The odds are then those of the seasons that had your "
        "results, so they also reflect that a winner tends to be in better form. The small figures "
        "beside them are changes in percentage points.",
        [Widget("explorer", explorer_data(projection))],
    )


def _games_that_matter(projection: Projection) -> Section:
    return Section(
        "Games that matter",
        f"{odds.rooting_basis(projection)} For one team's rooting guide, choose it under Explore.",
        odds.games_that_matter(projection, _GAMES),
    )


def _rounds(projection: Projection) -> Section:
    return Section("Rounds", "A bye counts as getting through a round.", odds.rounds(projection))


def _seeds(projection: Projection) -> Section:
    text = "How often each team took each playoff seed. Teams that are eliminated are left out."
    return Section("Seeds", text, odds.seeds(projection))


def _wins(projection: Projection) -> Section:
    text = "How often each team finished with each number of wins."
    if projection.so_far.open.empty:
        return Section("Wins", text, [])
    plot = Plot(plot_wins(projection), "The win totals of the teams in a conference")
    return Section("Wins", text, [plot])


def _draft(projection: Projection) -> Section:
    text = "The chance of each slot, before any trade of picks. A blank came up in no season."
    return Section("Draft", text, odds.draft(projection))


def _leaders(projection: Projection) -> Section:
    return Section(
        "Leaders",
        "Mean totals over the simulated games of a regular season; ± is a standard error.",
        _leader_tables(projection) if "players" in projection.run.tables else [],
    )


def _players(projection: Projection) -> Section:
    run, tables = projection.run, []
    if "players" in run.tables and has_fantasy_points(run):
        tables = forecast.forecast_tables(player_forecasts(run), forecast.FANTASY, _FORECASTS)
    return Section("Players", forecast.basis(None, "ppr"), tables)


def _players_this_week(projection: Projection) -> Section:
    run, week, tables = projection.run, projection.so_far.coming_week, []
    if "player_games" in run.tables and week:
        forecasts = player_forecasts(run, week=week)
        tables = forecast.forecast_tables(forecasts, forecast.FANTASY, _FORECASTS)
    return Section("Players this week", forecast.basis(week, "ppr"), tables)


# What follows the standings. A section without parts is left out.
SECTIONS: tuple[Callable[[Projection], Section], ...] = (
    _week,
    _explorer,
    _games_that_matter,
    _rounds,
    _seeds,
    _wins,
    _draft,
)
SECTIONS += (_players, _players_this_week, _leaders)


def _leader_tables(projection: Projection) -> list[Table]:
    players, tables = projection.players, []
    for title, headings in _LISTS.items() if len(players) else ():
        first = next(iter(headings))
        best = players[players[first] > 0].nlargest(_LEADERS, first)
        columns = [Column("player_name", "Player"), Column("team", "Team")]
        for name, heading in headings.items():
            spec = ",.0f" if best[name].max() >= 100 else ".1f"
            columns.append(Column(name, heading, spec, aside="error" * (name == first)))
        best = best.assign(error=_errors(best[f"{first}_se"], str(columns[2].show)))
        tables += [Table(best, columns, title)] if len(best) else []
    return tables


def _errors(errors: pd.Series, spec: str) -> list[str]:
    return ["" if pd.isna(error) else f"±{error:{spec}}" for error in errors]


def _method(run: Run) -> dict[str, object]:
    settings, options = run.league.settings, run.manifest["options"]
    house = settings.house_rules
    rules = (
        f"home field {house.home_field:g}, form {house.form:g} with weekly drift "
        f"{house.form_drift:g} (all in rating points); absences: {house.absences}"
    )
    return {
        "League": f"{settings.name}, {settings.cards} cards, {settings.season} rules",
        "Engine": options["engine"],
        "House rules": "only the automatic coach" if options["as_printed"] else rules,
        "Schedule": run.manifest["schedule"],
        "Seasons": f"{run.sims:,}",
        "Precision": run.manifest["precision"],
    }
