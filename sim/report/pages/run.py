"""The page of a run."""

from pathlib import Path

import pandas as pd

from sim.report.pages.page import Column, Page, Plot, Section, Table
from sim.report.plots.season import plot_seeds, plot_wins
from sim.runs import describe
from sim.runs.describe import percent
from sim.runs.run import Run
from sim.studies.projection import Projection, project

_LEADERS = 10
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


def page(source: Run | Path) -> Page:
    projection = project(source)
    run = projection.run
    has_playoffs = run.summary["playoff"].any()
    sections = [
        Section(
            "Standings",
            "Mean wins, with the range of the middle 80% of seasons; a tie is half a win. Select "
            f"a heading to sort. {describe.errors(run.summary)}",
            _standings(run),
        ),
        Section(
            "Wins",
            "How often each team finished with each number of wins.",
            [Plot(plot_wins(projection), "The win totals of the teams in a conference")],
        ),
        Section(
            "Seeds",
            "How often each team took each playoff seed, or missed the playoffs.",
            [Plot(plot_seeds(projection), "The seeds in a conference")] if has_playoffs else [],
        ),
        Section(
            "Games that matter",
            "The remaining games that move a team's playoff odds most, with the standard error.",
            _games(projection) if run.manifest["played_games"] else [],
        ),
        Section(
            "Leaders",
            "Mean totals over the simulated games of a regular season; ± is a standard error.",
            _leaders(projection) if "players" in run.tables else [],
        ),
    ]
    settings = run.league.settings
    subtitle = f"{describe.count(run.sims, 'season')}, simulated snap by snap"
    title = f"{settings.name}: projected standings"
    return Page(title, subtitle, describe.circumstances(run), sections, run.manifest, _method(run))


def _standings(run: Run) -> list[Table]:
    summary = run.summary.merge(run.league.teams[["team", "name"]], on="team")
    summary["range"] = [f"{t.wins_p10:g}\N{EN DASH}{t.wins_p90:g}" for t in summary.itertuples()]
    summary["margin"] = summary["pf"] - summary["pa"]
    summary = summary.sort_values("wins", ascending=False, kind="stable")
    divided = summary["division"].nunique() > 1
    columns = [
        Column("team", "Team"),
        *([Column("name", "Name", optional=True)] if summary["name"].any() else []),
        *([Column("division", "Division", optional=True)] if divided else []),
        Column("wins", "Wins", ".1f"),
        Column("range", "Range", optional=True),
        Column("margin", "Net points", "+z.0f", optional=True),
        Column("playoff", "Playoffs", percent, shaded=True),
        Column("div1", "Win division", percent, shaded=True),
        Column("seed1", "Top seed", percent, shaded=True),
        Column("won_conf", "Win conf.", percent, shaded=True, optional=True),
        Column("won_sb", "Title", percent, shaded=True),
        Column("draft1", "First pick", percent, shaded=True, optional=True),
    ]
    return [Table(teams, columns, conf) for conf, teams in summary.groupby("conf")]


def _games(projection: Projection) -> list[Table]:
    games = projection.clear_swings().head(_GAMES)
    games = games.assign(
        game=games["away_team"] + " at " + games["home_team"],
        size=games["swing"].abs(),
        error=_errors(games["swing_se"], ".1%"),
    )
    columns = [
        Column("team", "Odds of"),
        Column("game", "Game"),
        Column("week", "Week"),
        Column("playoff_if_away_wins", "If away wins", percent, shaded=True),
        Column("playoff_if_home_wins", "If home wins", percent, shaded=True),
        Column("size", "Swing", percent, aside="error"),
    ]
    return [Table(games, columns)] if len(games) else []


def _leaders(projection: Projection) -> list[Table]:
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
