"""`snapsim odds`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sim.cli.season import print_heading
from sim.cli.terminal.console import console, say, table

if TYPE_CHECKING:
    import pandas as pd

    from sim.studies.projection import Projection

_GAMES_SHOWN = 10


def odds(
    run: Annotated[Path, Argument(metavar="RUN", help="A run folder.")],
    team: Annotated[
        str | None,
        Option("--team", metavar="TEAM", help="One team's wins, odds by record, and games."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="A new folder for wins.csv, seeds.csv and games.csv."),
    ] = None,
) -> None:
    """Show a run's seeds, win totals and the games that matter."""
    from ratings.folders.folder import refuse_existing
    from ratings.tables.table import write_table
    from ratings.teams import team_code
    from sim.runs.describe import SIMULATION_ERROR
    from sim.studies.projection import project

    if out:
        refuse_existing(out)
    projection = project(run)
    summary = projection.run.summary
    code = team_code(team, list(summary["team"])) if team is not None else None
    print_heading(projection.run)
    games = projection.games
    biggest = projection.clear_swings()
    if code:
        _print_wins(projection, code)
        _print_seeds(projection, summary[summary["team"] == code], "Seed")
        own = (games["away_team"] == code) | (games["home_team"] == code)
        _print_games(games[own & (games["team"] == code)], f"{code}'s remaining games")
        others = biggest[~own[biggest.index] & (biggest["team"] == code)]
        _print_games(others.head(_GAMES_SHOWN), f"Other games that clearly matter to {code}")
    else:
        for conf, teams in summary.groupby("conf"):
            _print_seeds(projection, teams, f"{conf} seed")
        _print_games(biggest.head(_GAMES_SHOWN), "The games that move playoff odds most")
    say()
    say(f"± is a standard error. {SIMULATION_ERROR}")
    if out:
        for name in ("wins", "seeds", "games"):
            write_table(getattr(projection, name), out / f"{name}.csv")
        say(f"The full tables are in {out}.")


def _print(headers: list[str], rows: list[list[str]], title: str = "", left: int = 1) -> None:
    if rows:
        say()
        if title:
            say(title, "bold")
        console().print(table(headers, rows, left=left))


def _print_wins(projection: "Projection", team: str) -> None:
    from sim.runs.describe import percent

    shares = ["probability", "playoff", "div1", "seed1", "won_sb"]
    totals = projection.wins[projection.wins["team"] == team].sort_values("wins", ascending=False)
    rows = [
        [f"{total['wins']:g}", f"{total['sims']:,}", *(percent(total[name]) for name in shares)]
        for total in totals.to_dict("records")
    ]
    headers = ["Wins", "Seasons", "Chance", "Playoffs", "Division", "Top seed", "Title"]
    _print(headers, rows, f"{team}'s final record, and its odds given that record", left=0)


def _print_seeds(projection: "Projection", teams: "pd.DataFrame", heading: str) -> None:
    from sim.runs.describe import percent

    seeds = projection.seeds[projection.seeds["playoff"]]
    if seeds.empty:
        return
    shares = seeds.pivot_table("probability", "team", "seed")
    teams = teams.sort_values(["playoff", "wins"], ascending=False)
    shares = shares.reindex(teams["team"]).fillna(0).assign(Out=1 - teams["playoff"].to_numpy())
    rows = [[team, *map(percent, row)] for team, row in shares.iterrows()]
    _print([heading, *map(str, shares.columns)], rows)


def _print_games(games: "pd.DataFrame", title: str) -> None:
    from sim.runs.describe import percent

    rows = [
        [
            game.team,
            f"{game.away_team} at {game.home_team}",
            str(game.week),
            percent(game.playoff_if_away_wins),
            percent(game.playoff_if_home_wins),
            f"{abs(game.swing):.1%} ± {game.swing_se:.1%}" if game.swing_se >= 0 else "",
        ]
        for game in games.itertuples()
    ]
    _print(["Odds of", "Game", "Week", "If away wins", "If home wins", "Swing"], rows, title, 2)
