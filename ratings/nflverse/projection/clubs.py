"""Team cards for a forecast: the habits of a team's latest games, and its (P) turnover grades."""

from typing import get_args

import pandas as pd

from ratings.model.team_card import BallSecurity, Takeaways
from ratings.nflverse.coaches import team_cards
from ratings.nflverse.totals import add_up

HABIT_GAMES = 17
FEWEST_STARTS = 4  # a quarterback's habits are spread over at least this many games
_GRADE_SHARES = [0, 0.2, 0.8, 1]


def club_cards(
    games: pd.DataFrame, weeks: pd.DataFrame, cards: pd.DataFrame, totals: pd.DataFrame
) -> pd.DataFrame:
    """`League.teams`, from rows of `team_weeks` and `player_weeks`, and `totals` by card.

    Whether the quarterback runs is judged by the man who starts now, wherever he played.
    """
    games = games.sort_values(["season", "week"]).groupby("team").tail(HABIT_GAMES)
    past = add_up(weeks.merge(games[["season", "week", "team"]]))
    who = past.index.to_frame(index=False).merge(cards[["player_id", "position"]], how="left")
    past = past.reset_index(drop=True)
    who["position"] = who["position"].fillna(_position_by_deeds(past))
    others = who["position"] != "QB"
    starts = (cards["position"] == "QB") & (cards["depth"] == 1)
    scale = HABIT_GAMES / totals["played"].clip(lower=FEWEST_STARTS)
    starters = totals.mul(scale, axis=0).assign(played=HABIT_GAMES)[starts]
    teams = team_cards(
        games,
        pd.concat([who[others], cards.loc[starts, list(who)]], ignore_index=True),
        pd.concat([past[others], starters], ignore_index=True),
    )
    fumbles = games.reindex(columns=["scrimmage_fumbles_lost", "scrimmage_fumbles_lost_allowed"])
    lost, won = (column.fillna(0).groupby(games["team"]).mean() for _, column in fumbles.items())
    return teams.assign(
        ball_security=teams["team"].map(_graded(-lost, get_args(BallSecurity))),
        takeaways=teams["team"].map(_graded(won, get_args(Takeaways))),
    )


def _position_by_deeds(totals: pd.DataFrame) -> pd.Series:
    """Enough of a position for a team's habits, for those who have no card any more."""
    deeds = {"QB": "attempts", "RB": "carries", "WR": "targets", "DE": "defense_snaps"}
    return totals[list(deeds.values())].set_axis(list(deeds), axis=1).assign(G=0.5).idxmax(axis=1)


def _graded(merit: pd.Series, worst_to_best: tuple[str, ...]) -> pd.Series:
    """A fifth of the league at each extreme."""
    grade = pd.cut(merit.rank(pct=True), _GRADE_SHARES, labels=False)
    return grade.map(dict(enumerate(worst_to_best)))
