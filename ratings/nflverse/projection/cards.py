"""Projection cards before tuning: every player's recent games, shrunk, as ratings and roles."""

from dataclasses import dataclass
from functools import lru_cache

import pandas as pd

from ratings.model.cards import RATINGS
from ratings.model.league import AVAILABILITY, IDENTITY, MAT_COLUMNS, League, no_absences
from ratings.model.settings import Settings
from ratings.nflverse import roles
from ratings.nflverse.coaches import last_ranks
from ratings.nflverse.games import by_side, real_schedule, team_weeks
from ratings.nflverse.lineups import STARTERS
from ratings.nflverse.mapping import ratings_from
from ratings.nflverse.projection.clubs import club_cards
from ratings.nflverse.projection.cutoff import SourcesBefore
from ratings.nflverse.projection.evidence import clock
from ratings.nflverse.projection.known import Known, gather
from ratings.nflverse.projection.members import members
from ratings.nflverse.projection.squads import by_card, quarterback_lineups, squads
from ratings.nflverse.projection.strength import Strength, estimate_strength
from ratings.nflverse.rates import PEERS, RATES, shrunk_rates
from ratings.nflverse.sources import Sources, regular_season
from ratings.nflverse.totals import add_up, player_weeks

SKILL_HALF_LIFE = 24  # weeks
USAGE_HALF_LIFE = 6
USAGE_PRIOR_GAMES = 1.5
NEWCOMER_GAMES = 2  # after this many, his own playing time counts as much as his draft slot
RESERVE_LIMIT = 1.7  # times the usual use of a man so far down the depth chart
RETURNERS_LISTED = 3
DOUBT = 3.3  # how many times more to shrink than for a replay
HALFWAY = {"yards_per_attempt": 810, "yards_per_carry": 640}  # these repeat still less
_RETURN_SLOTS = {"kick_return_share": ["KR", "KOR"], "punt_return_share": ["PR"]}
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
    weeks_ago = pd.Series(clock(season, week) - clock(weeks["season"], weeks["week"]))
    totals, lately = (
        add_up(weeks, 0.5 ** (weeks_ago / half_life), by=["player_id"])
        for half_life in (SKILL_HALF_LIFE, USAGE_HALF_LIFE)
    )
    on_teams = members(known)
    squad = squads(known, on_teams, weeks, totals)
    totals, lately = by_card(totals, squad), by_card(lately, squad)
    given = {"name": f"nfl-{season}" + (f"-week-{week}" if week > 1 else ""), "season": season}
    given |= {"cards": "projection", "as_of_week": week, "data_through": known.data_through}
    settings = Settings.model_validate(given)
    cards = _cards(known, squad, totals, lately, _usage_by_depth(known, weeks), settings)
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


def _cards(
    known: Known,
    squad: pd.DataFrame,
    totals: pd.DataFrame,
    lately: pd.DataFrame,
    usual: pd.DataFrame,
    settings: Settings,
) -> pd.DataFrame:
    positions = squad["position"]
    rates = shrunk_rates(totals, positions, doubt=DOUBT)
    for name, halfway in HALFWAY.items():
        chances = totals[RATES[name].chances]
        rates[name] *= (chances + DOUBT * RATES[name].prior) / (chances + halfway)
    # With no record he would be rated as an average starter, so his draft slot stands in.
    starters = (squad["time"] ** 2).groupby(positions.replace(PEERS)).transform("sum")
    starters /= squad["time"].groupby(positions.replace(PEERS)).transform("sum")
    unproven = NEWCOMER_GAMES / (NEWCOMER_GAMES + totals["games"])
    is_specialist = positions.isin(["K", "P"])
    rates["playing_time"] += (unproven * (squad["pedigree"] - starters)).mask(is_specialist, 0)

    cards = squad[IDENTITY].join(ratings_from(rates, positions, settings))
    for name, uses in roles.USES.items():
        cards[name] = roles.as_shares(cards, name, _usage(known, squad, lately, usual[uses], name))
    cards = roles.with_roles(cards, totals)
    cards["rush_share"] = (100 * squad["time"]).round(1).where(cards["rush_share"].notna())
    return cards[[*IDENTITY, *MAT_COLUMNS, *RATINGS]]


def _usage_by_depth(known: Known, weeks: pd.DataFrame) -> pd.DataFrame:
    """Uses a game of each position's busiest man, its second busiest, and so on."""
    labels = known.snaps.groupby("player_id")["position"].last().replace({"HB": "RB"})
    game = ["season", "week", "team"]
    rows = weeks[[*game, "played", *roles.USES.values()]].assign(
        position=weeks["player_id"].map(labels)
    )
    rows["depth"] = rows.groupby([*game, "position"])["played"].rank("first", ascending=False)
    sums = rows.groupby(["position", "depth"])[list(roles.USES.values())].sum()
    return sums / len(rows[game].drop_duplicates())


def _usage(
    known: Known, squad: pd.DataFrame, lately: pd.DataFrame, usual: pd.Series, share: str
) -> pd.Series:
    """His recent uses a game, drawn toward the `usual` ones for his position and depth."""
    is_quarterback = squad["position"] == "QB"
    uses, games = lately[roles.USES[share]], lately["played"].where(is_quarterback, lately["games"])
    role = [squad["position"], squad["depth"].mask(is_quarterback | squad["out"], 1)]
    usual = usual.reindex(pd.MultiIndex.from_arrays(role), fill_value=0.0).set_axis(squad.index)
    expected = (uses + USAGE_PRIOR_GAMES * usual) / (games + USAGE_PRIOR_GAMES)
    if share in ("carry_share", "target_share"):
        # A reserve's figures come from the games in which he was needed.
        is_reserve = role[1] > squad["position"].map(STARTERS)
        return expected.clip(upper=(RESERVE_LIMIT * usual).where(is_reserve))
    if share not in _RETURN_SLOTS:
        return expected + 0.03 * squad["time"]  # anyone on the field may come up with the ball
    charts = known.charts
    first = charts[charts["slot"].isin(_RETURN_SLOTS[share]) & (charts["string"] == 1)]
    expected += 2 * squad["player_id"].isin(first["player_id"])
    able = squad["position"].isin(RATINGS[share].positions) & ~squad["out"]
    place = expected.where(able).groupby(squad["team"]).rank(ascending=False, method="first")
    return expected.where(place <= RETURNERS_LISTED, 0)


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
