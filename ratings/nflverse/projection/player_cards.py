"""Each player's Projection card: his recent games, shrunk, as ratings and shares."""

import pandas as pd

from ratings.model.cards import RATINGS
from ratings.model.league import IDENTITY, MAT_COLUMNS
from ratings.model.settings import Settings
from ratings.nflverse import roles
from ratings.nflverse.estimate.history import clock
from ratings.nflverse.mapping import ratings_from
from ratings.nflverse.projection.benching import benching
from ratings.nflverse.projection.known import Known
from ratings.nflverse.projection.squads import by_card
from ratings.nflverse.projection.usage import SHARES, expected_shares
from ratings.nflverse.rates import PEERS, RATES, shrunk_rates
from ratings.nflverse.totals import add_up

SKILL_HALF_LIFE = 24  # weeks
USAGE_HALF_LIFE = 6
USAGE_PRIOR_GAMES = 1.5
NEWCOMER_GAMES = 2  # after this many, his own playing time counts as much as his draft slot
RETURNERS_LISTED = 3
DOUBT = 3.3  # how many times more to shrink than for a replay
# The chances at which a rate keeps half of its difference, where `DOUBT` would not do: efficiency
# repeats still less, and a role nearly as well as in a replay.
HALFWAY = {"yards_per_attempt": 810, "yards_per_carry": 640, "sacks_taken": 900}
HALFWAY |= {"target_depth": 15, "short_runs": 20, "goal_line_runs": 40, "scrambles": 80}
HALFWAY |= {"yards_after_catch": 60, "sacks": 300}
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
        chances = totals[RATES[name].chances.split(" + ")].sum(axis=1)
        rates[name] *= (chances + DOUBT * RATES[name].prior) / (chances + halfway)
    # With no record he would be rated as an average starter, so his draft slot stands in.
    starters = (squad["time"] ** 2).groupby(positions.replace(PEERS)).transform("sum")
    starters /= squad["time"].groupby(positions.replace(PEERS)).transform("sum")
    unproven = NEWCOMER_GAMES / (NEWCOMER_GAMES + totals["games"])
    is_specialist = positions.isin(["K", "P"])
    rates["playing_time"] += (unproven * (squad["pedigree"] - starters)).mask(is_specialist, 0)

    cards = squad[IDENTITY].join(ratings_from(rates, positions, settings))
    for name, uses in roles.USES.items():
        if name in SHARES:
            weights = expected_shares(known, squad, weeks, name)
        else:
            weights = _usage(known, squad, lately, usual[uses], name)
        cards[name] = roles.as_shares(cards, name, weights)
    cards = roles.with_roles(cards, totals)
    cards["benching"] = benching(cards, known.sources.identities, known.season)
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
    """His recent returns or takeaways a game, drawn toward the `usual` ones for his depth."""
    role = pd.MultiIndex.from_frame(squad[["position", "fit_depth"]])
    usual = usual.reindex(role, fill_value=0.0).set_axis(squad.index)
    expected = (lately[roles.USES[share]] + USAGE_PRIOR_GAMES * usual) / (
        lately["games"] + USAGE_PRIOR_GAMES
    )
    if share not in _RETURN_SLOTS:
        return expected + 0.03 * squad["time"]  # anyone on the field may come up with the ball
    charts = known.charts
    first = charts[charts["slot"].isin(_RETURN_SLOTS[share]) & (charts["string"] == 1)]
    expected += 2 * squad["player_id"].isin(first["player_id"])
    able = squad["position"].isin(RATINGS[share].positions) & ~squad["out"]
    place = expected.where(able).groupby(squad["team"]).rank(ascending=False, method="first")
    return expected.where(place <= RETURNERS_LISTED, 0)
