"""Real against simulated: the points a game that a team loses without its leading player.

    python -m benchmarks.stars --data DIR

Real: a team's leader at a position is chosen by his work per game, and its points (or those it
allows) are regressed on which leaders missed the game. Each offense and defense of each season has
a level of its own, so a team is compared with itself. Games without the usual quarterback and each
season's last week are left out. Simulated: every team plays with and without its leader.
The exit status is 1 if the two differ by more than the real figure's 95% error.
"""

import argparse
import sys

import numpy as np
import pandas as pd

from ratings import League, load_league
from ratings.nflverse.games import team_weeks
from ratings.nflverse.positions import people
from ratings.nflverse.sources import Sources
from ratings.nflverse.totals import player_weeks
from sim.football.fixture import AWAY, HOME
from sim.runs.engines import make_engine
from sim.studies.calibration.fit import season_fixtures
from sim.studies.calibration.replay import seasons_of

SEASONS = range(2019, 2026)
FEWEST_GAMES = 4
# The positions that he may be listed at, his work in the statistics, and on the cards.
LEADERS = {
    "receiver": (["WR"], "targets", "target_share"),
    "back": (["RB"], "carries", "carry_share"),
    "tackle": (["T"], "played", "pass_block"),
    "rusher": (["DE", "DT", "LB"], "def_qb_hits", "sack"),
    "corner": (["CB"], "played", "deep_cover"),
    "quarterback": (["QB"], "attempts", "qb_rating"),
}
OFFENSE, DEFENSE = ["receiver", "back", "tackle"], ["rusher", "corner"]


def real_games(sources: Sources, season: int) -> pd.DataFrame:
    """A row for each side of each game, with whether each of its leaders was out."""
    games = team_weeks(sources, season)[["team", "opponent", "week", "site", "points"]].copy()
    weeks = player_weeks(sources, season).query("played > 0")
    listed = weeks["player_id"].map(people(sources, season)["listed"])
    for leader, (positions, work, _) in LEADERS.items():
        his = weeks[listed.isin(positions)]
        rates = his.groupby(["team", "player_id"])[work].agg(["mean", "size"])
        best = rates.loc[rates["size"] >= FEWEST_GAMES, "mean"].groupby("team").idxmax()
        there = his[pd.MultiIndex.from_frame(his[["team", "player_id"]]).isin(best)]
        there = there[there["played"] > 0.5] if leader == "quarterback" else there
        played = pd.MultiIndex.from_frame(there[["team", "week"]])
        games[leader] = ~pd.MultiIndex.from_frame(games[["team", "week"]]).isin(played)
    theirs = games.set_index(["team", "week"])[DEFENSE]
    games = games.drop(columns=DEFENSE).join(theirs, on=["opponent", "week"])
    kept = ~games["quarterback"] & (games["week"] < games["week"].max())
    return games[kept].assign(season=str(season))


def real_costs(sources: Sources) -> pd.DataFrame:
    games = pd.concat([real_games(sources, season) for season in SEASONS], ignore_index=True)
    levels = [pd.get_dummies(games["season"] + games[side]) for side in ("team", "opponent")]
    terms = pd.concat([games[[*OFFENSE, *DEFENSE, "site"]], *levels], axis=1).to_numpy(float)
    inverse, points = np.linalg.pinv(terms, rcond=1e-10), games["points"].to_numpy(float)
    effects = inverse @ points
    spare = len(terms) - np.linalg.matrix_rank(terms)
    noise = np.sqrt(((points - terms @ effects) ** 2).sum() / spare)
    count = len(OFFENSE + DEFENSE)
    costs = effects[:count] * np.where(np.arange(count) < len(OFFENSE), -1, 1)
    errors = noise * np.linalg.norm(inverse[:count], axis=1)
    missed = games[OFFENSE + DEFENSE].sum()
    return pd.DataFrame({"games out": missed, "real": costs, "se": errors})


def mean_points(league: League, sims: int) -> np.ndarray:
    """Each team's points scored and allowed a game."""
    games = seasons_of(season_fixtures(league), range(1, sims + 1))
    make_engine("sideline", league, None).block(1, range(1, sims + 1)).play(games)
    teams, scores = games["team"].ravel(), games["score"]
    sums = [np.bincount(teams, scores[:, sides].ravel()) for sides in ([AWAY, HOME], [HOME, AWAY])]
    return np.array(sums) / np.bincount(teams)


def simulated_costs(league: League, sims: int) -> pd.Series:
    """All leaders of one kind are out at once, so the cost is the change in scoring."""
    house = league.settings.house_rules.model_copy(update={"absences": "none"})
    league = league.changed(
        settings=league.settings.model_copy(update={"house_rules": house}),
        availability=league.availability[:0],
    )
    cards, usual, costs = league.cards, mean_points(league, sims).mean(), {}
    for leader in OFFENSE + DEFENSE:
        positions, _, rating = LEADERS[leader]
        starters = cards[cards["position"].isin(positions) & cards["depth"].between(1, 2)]
        best = starters.groupby("team")[rating].idxmax()
        without = cards.assign(depth=cards["depth"].mask(cards.index.isin(best), 0))
        change = mean_points(league.changed(cards=without), sims).mean() - usual
        costs[leader] = -change if leader in OFFENSE else change
    return pd.Series(costs)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--data", help="a folder of nflverse files")
    parser.add_argument("--league", action="append", help="by default nfl-2025 and nfl-2026")
    parser.add_argument("--sims", type=int, default=150)
    asked = parser.parse_args()
    table, kept = real_costs(Sources(asked.data)), True
    for name in asked.league or ["nfl-2025", "nfl-2026"]:
        table[name] = simulated_costs(load_league(name), asked.sims)
        kept &= ((table[name] - table["real"]).abs() <= 1.96 * table["se"]).all()
    print(table.round(2).to_string())
    return 0 if kept else 1


if __name__ == "__main__":
    sys.exit(main())
