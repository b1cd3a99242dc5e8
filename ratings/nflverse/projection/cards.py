"""Projection cards before tuning: every player's recent games, shrunk, as ratings and roles."""

from dataclasses import dataclass
from functools import lru_cache

import pandas as pd

from ratings.model.league import AVAILABILITY, League, no_absences
from ratings.model.settings import Settings
from ratings.nflverse.coaches import last_ranks
from ratings.nflverse.games import by_side, real_schedule, team_weeks
from ratings.nflverse.projection.clubs import club_cards
from ratings.nflverse.projection.cutoff import SourcesBefore
from ratings.nflverse.projection.known import gather
from ratings.nflverse.projection.members import members
from ratings.nflverse.projection.player_cards import player_cards, recent_totals
from ratings.nflverse.projection.squads import by_card, quarterback_lineups, squads
from ratings.nflverse.projection.strength import Strength, estimate_strength
from ratings.nflverse.sources import Sources, regular_season
from ratings.nflverse.totals import player_weeks

_RESTED = ["QB", "RB", "WR", "TE", "T", "DE", "DT", "ILB", "CB", "S"]


@dataclass(frozen=True)
class Untuned:
    """A league of untuned cards, and the strengths that they are to be tuned to."""

    league: League
    strength: Strength


def untuned_league(sources: Sources, season: int, week: int) -> Untuned:
    """Cards from only what was known before `week`, and the schedule with the results so far."""
    known = gather(SourcesBefore(sources, season, week))
    weeks, games = _last_season(sources, season - 1)
    if week > 1:
        weeks = pd.concat([weeks, player_weeks(known.sources, season)], ignore_index=True)
        games = pd.concat([games, team_weeks(known.sources, season).assign(season=season)])
    totals = recent_totals(known, weeks)
    on_teams = members(known)
    squad = squads(known, on_teams, weeks, totals)
    totals = by_card(totals, squad)
    given = {"name": f"nfl-{season}" + (f"-week-{week}" if week > 1 else ""), "season": season}
    given |= {"cards": "projection", "as_of_week": week, "data_through": known.data_through}
    settings = Settings.model_validate(given)
    cards = player_cards(known, squad, weeks, totals, settings)
    strength = estimate_strength(known, on_teams, quarterback_lineups(known, squad))

    schedule = real_schedule(known.sources, season)
    teams = club_cards(games, weeks, cards, totals)
    last_season = regular_season(known.sources.table("games", season - 1))
    teams["last_rank"] = teams["team"].map(last_ranks(schedule, last_season))
    league = League(
        settings,
        teams,
        cards,
        _next_game_changes(cards, strength.lineups, schedule, week),
        schedule,
    )
    return Untuned(league, strength)


@lru_cache(maxsize=2)
def _last_season(sources: Sources, season: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A backtest asks for the same finished season every week."""
    return player_weeks(sources, season), team_weeks(sources, season).assign(season=season)


def stand_in_changes(cards: pd.DataFrame, lineups: pd.DataFrame) -> pd.DataFrame:
    """Who is out (team, player_id, depth 0) when the stand-ins among `lineups` start."""
    stand_ins = lineups[~lineups["usual"]]
    resting = cards["team"].isin(stand_ins.loc[stand_ins["resting"], "team"])
    has_cover = cards.groupby(["team", "position"])["depth"].transform("max") > 1
    benched = (cards["position"] == "QB") | (resting & cards["position"].isin(_RESTED) & has_cover)
    benched &= (cards["depth"] == 1) & cards["team"].isin(stand_ins["team"])
    return cards.loc[benched, ["team", "player_id"]].assign(depth=0)


def _next_game_changes(
    cards: pd.DataFrame, lineups: pd.DataFrame, schedule: pd.DataFrame, week: int
) -> pd.DataFrame:
    games = by_side(schedule).query("week == @week")[["team", "game"]]
    changes = stand_in_changes(cards, lineups[lineups["next"]]).merge(games)
    return changes[AVAILABILITY].astype(no_absences().dtypes.to_dict())
