"""How forecasts are scored, and the three other forecasts that they are compared with."""

from collections import defaultdict

import numpy as np
import pandas as pd
from scipy.special import ndtr

# Each forecast, and its column in the table of games.
FORECASTS = {
    "snapsim": "home_win_prob",
    "closing line": "line_prob",
    "Elo": "elo_prob",
    "constant": "constant_prob",
}
TOTALS = {"snapsim": "total", "closing line": "total_line", "recency": "recent_total"}
RECENCY_HALF_LIFE = 12  # games
ELO_STEP = 20
ELO_HOME_FIELD = 55
ELO_KEPT = 2 / 3  # of a rating, from one season to the next
MARGIN_SPREAD = 13.0  # turns a point spread into odds, where there is no money line
USUAL_HOME_WINS = 0.56  # stands in where there is no earlier season
_NEVER_CERTAIN = 1e-4


def home_won(result: pd.Series) -> pd.Series:
    """1 for a home win, 0 for a loss, a half for a tie."""
    return (np.sign(result) + 1) / 2


def yardsticks(games: pd.DataFrame) -> pd.DataFrame:
    """The other forecasts' odds and totals for finished rows of nflverse's games, by game_id."""
    games = games.dropna(subset=["away_score", "home_score"]).sort_values(["season", "week"])
    games = games.assign(result=games["home_score"] - games["away_score"])
    by_season = home_won(games["result"]).groupby(games["season"]).agg(["sum", "size"])
    earlier = by_season.cumsum().shift()
    constant = games["season"].map(earlier["sum"] / earlier["size"]).fillna(USUAL_HOME_WINS)
    odds = {"line_prob": _closing_line(games), "elo_prob": _elo(games), "constant_prob": constant}
    line = pd.to_numeric(games.reindex(columns=["total_line"])["total_line"], errors="coerce")
    totals = {"total_line": line, "recent_total": _recent_total(games)}
    return pd.DataFrame(odds | totals).set_axis(games["game_id"])


def _recent_total(games: pd.DataFrame) -> pd.Series:
    """The mean of the two teams' earlier totals, in which their latest games count most."""
    teams = games[["away_team", "home_team"]].stack()
    totals = (games["away_score"] + games["home_score"]).repeat(2).set_axis(teams.index)
    means = totals.groupby(teams).transform(
        lambda its: its.ewm(halflife=RECENCY_HALF_LIFE).mean().shift()
    )
    return means.groupby(level=0).mean()


def _closing_line(games: pd.DataFrame) -> pd.Series:
    """The money lines without the bookmaker's margin."""
    columns = ["away_moneyline", "home_moneyline", "spread_line"]
    lines = games.reindex(columns=columns).apply(pd.to_numeric, errors="coerce")
    away, home = (
        (-line).where(line < 0, 100) / (line.abs() + 100) for _, line in lines[columns[:2]].items()
    )
    return (home / (away + home)).fillna(ndtr(lines["spread_line"] / MARGIN_SPREAD))


def _elo(games: pd.DataFrame) -> pd.Series:
    """Ratings move by the result less its expectation, scaled by the logarithm of the margin."""
    ratings: defaultdict[str, float] = defaultdict(float)
    hosted = games.reindex(columns=["location"])["location"] != "Neutral"
    odds, season = [], None
    for game in games.assign(hosted=hosted).itertuples():
        if game.season != season:
            season = game.season
            ratings.update({team: ELO_KEPT * rating for team, rating in ratings.items()})
        edge = ratings[game.home_team] - ratings[game.away_team] + ELO_HOME_FIELD * game.hosted
        odds.append(1 / (1 + 10 ** (-edge / 400)))
        winner = np.sign(game.result)
        weight = np.log(max(abs(game.result), 1) + 1) * 2.2 / (2.2 + winner * edge / 1000)
        change = ELO_STEP * weight * ((winner + 1) / 2 - odds[-1])
        ratings[game.home_team] += change
        ratings[game.away_team] -= change
    return pd.Series(odds, games.index)


def game_scores(games: pd.DataFrame) -> pd.DataFrame:
    """A row per forecast: Brier score, log loss, and the share of games it called rightly.

    `brier_gap` is its Brier score less snapsim's on the same games. `brier_gap_se` is the error
    that comes from having only these games to judge by.
    """
    won = home_won(games["result"])
    ours = (games[FORECASTS["snapsim"]] - won) ** 2
    rows = []
    for name, column in FORECASTS.items():
        odds = games[column].clip(_NEVER_CERTAIN, 1 - _NEVER_CERTAIN)
        squared = (games[column] - won) ** 2
        rows.append(
            {
                "forecast": name,
                "games": int(odds.count()),
                "brier": squared.mean(),
                "log_loss": -(won * np.log(odds) + (1 - won) * np.log(1 - odds)).mean(),
                "accuracy": (0.5 + np.sign(odds - 0.5) * (won - 0.5)).mean(),
                "brier_gap": (squared - ours).mean(),
                "brier_gap_se": (squared - ours).sem(),
            }
        )
    return pd.DataFrame(rows)


def total_scores(games: pd.DataFrame) -> pd.DataFrame:
    """A row per forecast of total points: its root mean square error, and its mean error."""
    found = games.reindex(columns=[*TOTALS.values(), "real_total"])
    errors = found[list(TOTALS.values())].sub(found["real_total"], axis=0)
    scores = {"games": errors.count(), "rmse": (errors**2).mean() ** 0.5, "bias": errors.mean()}
    table = pd.DataFrame(scores).set_axis(pd.Index(TOTALS, name="forecast")).reset_index()
    return table[table["games"] > 0].reset_index(drop=True)


def season_scores(games: pd.DataFrame, preseason: pd.DataFrame) -> pd.DataFrame:
    """A row per season and one for "all": each forecast's Brier score, and the preseason's errors.

    `coverage` is the share of teams whose wins fell in their 80% interval, both ends included.
    """
    seasons = {str(season): [season] for season in sorted(set(games["season"]))}
    rows = []
    for name, chosen in (seasons | {"all": list(set(games["season"]))}).items():
        scores = game_scores(games[games["season"].isin(chosen)])
        teams = preseason[preseason["season"].isin(chosen)]
        real = teams["real_wins"]
        briers = zip(
            ["brier", "line_brier", "elo_brier", "constant_brier"], scores["brier"], strict=True
        )
        rows.append(
            {"season": name, "games": scores["games"].iloc[0], **dict(briers)}
            | {"wins_mae": (teams["wins"] - real).abs().mean()}
            | {"coverage": real.between(teams["wins_p10"], teams["wins_p90"]).mean()}
        )
    return pd.DataFrame(rows)


def reliability(games: pd.DataFrame, forecast: str = "snapsim") -> pd.DataFrame:
    """Games in tenths by their odds: the mean odds, how often the home team won, and its error."""
    odds, won = games[FORECASTS[forecast]], home_won(games["result"])
    tenth = np.ceil(10 * odds.rank(pct=True, method="first"))
    table = pd.DataFrame({"odds": odds, "won": won}).groupby(tenth)
    summed = table.agg(odds=("odds", "mean"), won=("won", "mean"), games=("won", "size"))
    return summed.assign(won_se=table["won"].sem()).reset_index(drop=True)
