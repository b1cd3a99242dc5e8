"""Each player's Projection card: his recent games, shrunk, as ratings and shares."""

import pandas as pd

from ratings.model.cards import RATINGS
from ratings.model.league import IDENTITY, MAT_COLUMNS
from ratings.model.settings import Settings
from ratings.nflverse import roles
from ratings.nflverse.estimate.history import clock
from ratings.nflverse.lineups import STARTERS
from ratings.nflverse.mapping import ratings_from
from ratings.nflverse.projection.known import Known
from ratings.nflverse.projection.squads import by_card
from ratings.nflverse.rates import PEERS, RATES, shrunk_rates
from ratings.nflverse.totals import add_up

SKILL_HALF_LIFE = 24  # weeks
USAGE_HALF_LIFE = 6
USAGE_PRIOR_GAMES = 1.5
NEWCOMER_GAMES = 2  # after this many, his own playing time counts as much as his draft slot
RESERVE_LIMIT = 1.7  # times the usual use of a man so far down the depth chart
RETURNERS_LISTED = 3
DOUBT = 3.3  # how many times more to shrink than for a replay
HALFWAY = {"yards_per_attempt": 810, "yards_per_carry": 640}  # these repeat still less
_RETURN_SLOTS = {"kick_return_share": ["KR", "KOR"], "punt_return_share": ["PR"]}


def recent_totals(
    known: Known, weeks: pd.DataFrame, half_life: float = SKILL_HALF_LIFE
) -> pd.DataFrame:
    """Rows of `player_weeks` added up by player_id, the latest counting most."""
    weeks_ago = pd.Series(clock(known.season, known.week) - clock(weeks["season"], weeks["week"]))
    return add_up(weeks, 0.5 ** (weeks_ago / half_life), by=["player_id"])


def player_cards(
    known: Known, squad: pd.DataFrame, weeks: pd.DataFrame, totals: pd.DataFrame, settings: Settings
) -> pd.DataFrame:
    """`League.cards` for the `squad`, from `player_weeks` and their `recent_totals` by card."""
    lately = by_card(recent_totals(known, weeks, USAGE_HALF_LIFE), squad)
    usual = _usage_by_depth(known, weeks)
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
