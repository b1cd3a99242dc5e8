"""The odds, spread and total of the games whose teams are known."""

import numpy as np
import pandas as pd

from sim.runs.run import Run
from sim.runs.summary import standard_error
from sim.studies.odds.so_far import GAME, SoFar

_LINES = ("home_win_prob", "spread", "total")


def count_slate(run: Run, so_far: SoFar) -> pd.DataFrame:
    """A row per unplayed game of the coming week. Its index is the game's place in a season."""
    games = so_far.games
    games = games.loc[games["simulated"] & (games["week"] == so_far.coming_week), GAME]
    ids = games["game_id"].to_numpy()
    sums, always = np.zeros((2, len(_LINES), len(games))), np.ones(len(games), bool)
    for part in run.stream("games", ["game_id", "away_score", "home_score"]) if len(games) else ():
        starts = np.arange(0, len(part), len(so_far.games))
        rows = part.iloc[(starts[:, None] + games.index.to_numpy()).ravel()]
        met, away, home = (rows[name].to_numpy().reshape(len(starts), -1) for name in rows)
        always &= (met == ids).all(axis=0)  # a coin toss for a seed can change a playoff game
        values = np.array([(np.sign(home - away) + 1) / 2, home - away, home + away])
        sums += [values.sum(axis=1), (values**2).sum(axis=1)]
    for name, total, squares in zip(_LINES, *sums, strict=True):
        errors = standard_error(total, squares, run.sims)
        games = games.assign(**{name: total / run.sims, f"{name}_se": errors})
    return games[always]


def set_bracket(so_far: SoFar, slate: pd.DataFrame, seeds: pd.DataFrame) -> pd.DataFrame:
    """The playoff games that were played, with scores, and those that are next, with odds."""
    played = so_far.played[[*GAME, "away_score", "home_score"]]
    games = played.join(slate.drop(columns=GAME), how="outer")
    games[GAME] = so_far.games.loc[games.index, GAME]
    games = games[games["game_type"] != "REG"].reset_index(drop=True)
    seed_of = seeds[seeds["probability"] == 1].set_index("team")["seed"]
    for side in ("away", "home"):
        games.insert(
            games.columns.get_loc(f"{side}_team"),
            f"{side}_seed",
            games[f"{side}_team"].map(seed_of),
        )
    whole = ["away_seed", "home_seed", "away_score", "home_score"]
    return games.astype(dict.fromkeys(whole, "Int64"))
