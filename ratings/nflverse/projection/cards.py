"""Projection cards before tuning: every player's recent games, shrunk, as ratings and roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import pandas as pd

from ratings.model.league import League, no_absences, with_chances
from ratings.model.settings import Settings
from ratings.nflverse.coaches import last_ranks
from ratings.nflverse.estimate.evidence import evidence
from ratings.nflverse.estimate.model import Model, shipped_model
from ratings.nflverse.estimate.strength import Strength, estimate_strength
from ratings.nflverse.games import by_side, real_playoffs, real_schedule, team_weeks
from ratings.nflverse.projection import absences
from ratings.nflverse.projection.clubs import club_cards
from ratings.nflverse.projection.cutoff import SourcesBefore
from ratings.nflverse.projection.known import Known, gather
from ratings.nflverse.projection.members import members
from ratings.nflverse.projection.news import THIS_WEEK
from ratings.nflverse.projection.player_cards import player_cards, recent_totals
from ratings.nflverse.projection.squads import by_card, quarterback_lineups, squads
from ratings.nflverse.sources import Sources, regular_season
from ratings.nflverse.totals import player_weeks
from ratings.nflverse.two_way import SplitJobs
from ratings.tables.table import Table

_RESTED = ["QB", "RB", "WR", "TE", "T", "DE", "DT", "ILB", "CB", "S"]
_CARD = ["team", "player_id"]


@dataclass(frozen=True)
class Untuned:
    """A league of untuned cards, and the strengths that they are to be tuned to.

    Those are for each team's next game, whose absences are the availability rows in `next_game`,
    quarterbacks left out. `returning` has by player_id the points that a starting quarterback on
    reserve would add. `doubts` are sentences on listings that were not believed.
    """

    league: League
    strength: Strength
    next_game: pd.DataFrame = field(default_factory=no_absences)
    returning: Mapping[str, float] = field(default_factory=dict)
    doubts: Sequence[str] = ()


@dataclass(frozen=True)
class Gathered:
    """What cards are made from. `weeks` and `games` are the players' and teams' recent games."""

    known: Known
    weeks: pd.DataFrame
    games: pd.DataFrame
    totals: pd.DataFrame  # by card
    members: pd.DataFrame
    squad: pd.DataFrame
    starters: pd.DataFrame


def gather_squads(sources: Sources, season: int, week: int, news: Table | None = None) -> Gathered:
    known = gather(SourcesBefore(sources, season, week), news)
    weeks, games = _last_season(sources, season - 1)
    if week > 1:
        weeks = pd.concat([weeks, player_weeks(known.jobs, season)], ignore_index=True)
        games = pd.concat([games, team_weeks(known.sources, season).assign(season=season)])
    totals, on_teams = recent_totals(known, weeks), members(known)
    squad, starters = squads(known, on_teams, weeks, totals)
    return Gathered(known, weeks, games, by_card(totals, squad), on_teams, squad, starters)


def untuned_league(
    sources: Sources, season: int, week: int, model: Model | None = None, news: Table | None = None
) -> Untuned:
    """Cards from only what was known before `week`, and the schedule with the results so far."""
    gathered = gather_squads(sources, season, week, news)
    known, weeks, games, totals, on_teams, squad, starters = vars(gathered).values()
    given = {"name": f"nfl-{season}" + (f"-week-{week}" if week > 1 else ""), "season": season}
    given |= {"cards": "projection", "as_of_week": week, "data_through": known.data_through}
    settings = Settings.model_validate(given)
    cards = player_cards(known, squad, weeks, totals, settings)
    rows = coming_evidence(known, on_teams, quarterback_lineups(squad, starters))
    strength, returning = _without_returning(estimate_strength(rows, model or shipped_model()))

    schedule = real_schedule(known.sources, season)
    teams = club_cards(games, weeks, cards, totals)
    last_season = regular_season(known.sources.table("games", season - 1))
    teams["last_rank"] = teams["team"].map(last_ranks(schedule, last_season))
    changes = _availability(squad, strength.lineups, schedule, week)
    playoffs = real_playoffs(known.sources, season)
    whole = pd.concat([schedule, playoffs], ignore_index=True) if len(playoffs) else schedule
    next_games = by_side(schedule).query("week >= @week").groupby("team")["game"].min()
    others = squad[squad["position"] != "QB"]
    next_game = absences.availability(others, schedule, week).merge(next_games.reset_index())
    league = League(settings, teams, cards, changes, whole)
    return Untuned(league, strength, next_game, returning, [d for d in starters["doubt"] if d])


def coming_evidence(known: Known, on_teams: pd.DataFrame, lineups: pd.DataFrame) -> pd.DataFrame:
    when = {"season": known.season, "week": known.week}
    coming = lineups.assign(**when, coach=lineups["team"].map(known.listed["coach"]))
    return evidence(known.history, coming, on_teams.assign(**when))


def _without_returning(strength: Strength) -> tuple[Strength, dict[str, float]]:
    """Each team's first two lineups, and by how much a third one's margin is above the usual."""
    lineups = strength.lineups
    margin, is_third = (
        lineups["scores"] - lineups["allows"],
        lineups.groupby("team").cumcount() == 2,
    )
    gain = margin - margin.where(lineups["usual"]).groupby(lineups["team"]).transform("first")
    returning = gain[is_third].set_axis(lineups["qb"][is_third]).to_dict()
    return replace(strength, lineups=lineups[~is_third]), returning


@lru_cache(maxsize=2)
def _last_season(sources: Sources, season: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A backtest asks for the same finished season every week."""
    return player_weeks(SplitJobs(sources), season), team_weeks(sources, season).assign(
        season=season
    )


def stand_in_changes(cards: pd.DataFrame, lineups: pd.DataFrame) -> pd.DataFrame:
    """Who is out (team, player_id, depth 0) when the stand-ins among `lineups` start."""
    stand_ins = lineups[~lineups["usual"]]
    resting = cards["team"].isin(stand_ins.loc[stand_ins["resting"], "team"])
    has_cover = cards.groupby(["team", "position"])["depth"].transform("max") > 1
    benched = (cards["position"] == "QB") | (resting & cards["position"].isin(_RESTED) & has_cover)
    benched &= (cards["depth"] == 1) & cards["team"].isin(stand_ins["team"])
    return cards.loc[benched, ["team", "player_id"]].assign(depth=0)


def _availability(
    squad: pd.DataFrame, lineups: pd.DataFrame, schedule: pd.DataFrame, week: int
) -> pd.DataFrame:
    """Injuries and returns, under the next game's resting starters and the user's own choices."""
    games = by_side(schedule).query("week >= @week").drop_duplicates("team")[["team", "game"]]
    chosen = squad.loc[(squad["starts"] == THIS_WEEK) & (squad["depth"] > 1), _CARD].assign(depth=1)
    resting = stand_in_changes(squad, lineups[lineups["next"] & lineups["resting"]])
    changes = pd.concat(
        [chosen.merge(games), resting.merge(games), absences.availability(squad, schedule, week)]
    )
    changes = changes.drop_duplicates([*_CARD, "game"]).sort_values([*_CARD, "game"])
    return with_chances(changes.reset_index(drop=True))
