"""Standings from any table of results."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

import ratings
from ratings.model.league import League
from ratings.model.schedule import GAME_TYPES, SCORES, of_season, open_games, read_games
from ratings.model.settings import Playoffs, Settings
from ratings.notices import gives_notices
from ratings.tables.table import Table
from ratings.teams import DIVISION_OF
from sim.season.alignment import Alignment
from sim.season.plan import fixtures_of
from sim.season.playoffs import EXITS
from sim.season.rotation import FIRST_SEASON
from sim.season.tiebreaks import Order

NFL_TEAMS = pd.DataFrame(
    [(team, division.split()[0], division) for team, division in sorted(DIVISION_OF.items())],
    columns=["team", "conf", "division"],
)
_TODAY = 2025  # whose playoff format a table without seasons gets


class SeasonsLeftOut(UserWarning):
    """Some seasons of a games table could not be ranked."""


@gives_notices
def standings(
    games: str | Path | pd.DataFrame,
    *,
    league: str | Path | League | None = None,
    season: int | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Rank a table of results by the NFL's tiebreaks. Games without scores are left out.

    games: a CSV or Parquet file or a DataFrame, with week, teams and scores.
    league: gives the divisions and the playoff format, which are otherwise the NFL's.
    season: the one season of the table to rank; by default all.
    seed: settles coin tosses.

    Returns a DataFrame with a row per team for each `season` or `sim` in the table: its record, its
    ranks in the division, the conference and the draft, and the tiebreaks that were used.

    Example:
        sim.standings(sim.open_run("my-run").season(1))
    """
    own = None if league is None else ratings.load_league(league)
    table = open_games(games, *SCORES)
    if season is not None:
        table = of_season(table, season)
    if own is None and "season" in table:
        table = since_realignment(table)
    teams = NFL_TEAMS if own is None else own.teams
    results = _with_results(table, read_games(table, list(teams["team"])))

    parts = []
    for year, rows in results.groupby("season") if "season" in results else [(season, results)]:
        part = plain_frame(_rank(teams, playoff_rules(own, year), rows, seed))
        if "season" in rows:
            part.insert(0, "season", year)
        parts.append(part if "sim" in rows else part.drop(columns="sim"))
    ranked = pd.concat(parts)
    order = [name for name in ("season", "sim", "conf", "division", "div_rank") if name in ranked]
    return ranked.sort_values(order, ignore_index=True).astype({"draft_rank": "Int64"})


def plain_frame(table: pa.Table) -> pd.DataFrame:
    """A season table as a DataFrame with ordinary text columns."""
    fields = [
        field.with_type(pa.string()) if pa.types.is_dictionary(field.type) else field
        for field in table.schema
    ]
    return table.cast(pa.schema(fields)).to_pandas()


def playoff_rules(league: League | None, season: int | None) -> Playoffs:
    """The league's format, or else the NFL's of that season."""
    year = int(np.clip(season or _TODAY, FIRST_SEASON, _TODAY))
    return (league.settings if league else Settings.model_validate({"season": year})).playoffs


def since_realignment(table: Table) -> Table:
    early = table.numbers("season", whole=True).between(1920, FIRST_SEASON - 1)
    cause = f"before {FIRST_SEASON} the NFL had other divisions; give a league that has them."
    if early.all():
        raise table.error(cause)
    if early.any():
        warnings.warn(f"Earlier seasons are left out: {cause}", SeasonsLeftOut, stacklevel=3)
    return table.where(~early)


def _with_results(table: Table, games: pd.DataFrame) -> pd.DataFrame:
    played = games[games["home_score"].notna()]
    if not (played["game_type"] == "REG").any():
        raise table.error("has no regular-season game with scores, so there is nothing to rank.")
    if "season" in games and (empty := sorted(set(games["season"]) - set(played["season"]))):
        note = f"Left out, with no results yet: {', '.join(map(str, empty))}."
        warnings.warn(note, SeasonsLeftOut, stacklevel=3)
    return played


def _rank(teams: pd.DataFrame, rules: Playoffs, games: pd.DataFrame, seed: int) -> pa.Table:
    """The standings of played games, which differ in `sim` if they are of several seasons."""
    alignment = Alignment(teams, rules)
    games = games.assign(sim=games.get("sim", 1)).sort_values("sim", kind="stable")
    sims, seasons = np.unique(games["sim"], return_inverse=True)
    fixtures = fixtures_of(games, alignment.codes)
    fixtures["sim"] = games["sim"]
    playoff = fixtures["playoff"]
    regular, clubs = fixtures[~playoff], alignment.clubs(sims)
    counted = "home_tds" in games and games[~playoff][["away_tds", "home_tds"]].notna().all(
        axis=None
    )
    alignment.rank(regular, clubs, [Order.DIVISION, Order.CONFERENCE], seed, counted)

    kinds = pd.Index(GAME_TYPES).get_indexer(games["game_type"])
    qualified = clubs["rank"][..., Order.CONFERENCE] <= rules.teams_per_conference
    exits, clubs["rounds"], undecided = _playoff_exits(
        fixtures[playoff], seasons[playoff], kinds[playoff], qualified, alignment
    )
    alignment.rank(regular, clubs, [Order.DRAFT], seed, counted)
    return alignment.table(clubs, exits, undecided)


def _playoff_exits(
    games: np.ndarray,
    seasons: np.ndarray,
    kinds: np.ndarray,
    qualified: np.ndarray,
    alignment: Alignment,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By season and team: the exit, how late it came, and whether the draft rank is still open."""
    home_won = games["score"][:, 1] > games["score"][:, 0]
    losers = np.where(home_won, *games["team"].T)
    winners = games["team"].sum(axis=1) - losers
    final = kinds == GAME_TYPES.index("SB")
    exits, lateness = np.zeros((2, *qualified.shape), np.int32)
    exits[seasons, losers] = kinds
    exits[seasons[final], winners[final]] = EXITS.index("SB_WIN")
    # Only a bracket with several rounds named WC needs the week to tell its rounds apart.
    by_week = alignment.bracket.rounds >= len(GAME_TYPES)
    lateness[seasons, losers] = games["week"] if by_week else kinds
    last = lateness.max(initial=0) + 1
    lateness[seasons[final], winners[final]] = last

    alive = qualified.copy()
    alive[seasons, winners] = True
    alive[seasons[final]] = False
    alive &= exits == 0
    if not alignment.bracket.rounds:  # a lone qualifier is the champion
        exits[alive], lateness[alive], alive[:] = EXITS.index("SB_WIN"), last, False
    lateness[alive] = last
    # While a round is unfinished, its losers do not know their picks either.
    left = alive.sum(axis=1, keepdims=True)
    latest = np.where(alive, 0, lateness).max(axis=1, keepdims=True)
    mid_round = ~np.isin(left, [0, *alignment.bracket.survivors])
    return exits, lateness, alive | (mid_round & (lateness == latest) & (lateness > 0))
