"""Real and simulated downs in one form, so that the fit measures both in the same way."""

import numpy as np
import pandas as pd

from sim.football.play import PlayType, Result, Score
from sim.sideline.table.clock import QUARTER

# Of nflverse's play-by-play.
BASIC_COLUMNS = ["down", "ydstogo", "yardline_100", "yards_gained", "sack", "complete_pass"]
DETAIL_COLUMNS = [
    "game_seconds_remaining", "score_differential", "air_yards", "qb_scramble", "interception",
    "posteam_score", "posteam_score_post", "defteam_score", "defteam_score_post",
]  # fmt: skip
_KINDS = {
    "run": PlayType.RUN,
    "pass": PlayType.PASS,
    "punt": PlayType.PUNT,
    "field_goal": PlayType.FIELD_GOAL,
}
LONGEST_THROWS = [0, 10, 20, 40]  # air yards of each Depth but the last


class Downs:
    """Runs, passes, punts and field goals that have a down; each attribute is an array."""

    def __init__(
        self,
        *,
        kind: np.ndarray,
        down: np.ndarray,
        to_go: np.ndarray,
        spot: np.ndarray,
        seconds: np.ndarray,  # left in the game, or in overtime
        lead: np.ndarray,
        yards: np.ndarray,
        air_yards: np.ndarray,
        scramble: np.ndarray,
        sack: np.ndarray,
        complete: np.ndarray,
        intercepted: np.ndarray,
        good: np.ndarray,
        safety: np.ndarray,
        next_spot: np.ndarray,  # of the down after it, whoever has the ball
    ) -> None:
        self.down, self.to_go, self.spot = down, to_go.clip(1, 99), spot
        self.seconds, self.lead, self.yards = seconds, lead, yards
        self.scramble, self.sack, self.complete = scramble, sack, complete
        self.intercepted, self.good, self.safety = intercepted, good, safety
        self.next_spot = next_spot
        self.run, self.punt = kind == PlayType.RUN, kind == PlayType.PUNT
        self.field_goal = kind == PlayType.FIELD_GOAL
        self.snap = self.run | (kind == PlayType.PASS)
        self.called_run = self.run & ~scramble
        self.called_pass = self.snap & ~self.called_run
        self.throw = (kind == PlayType.PASS) & ~sack
        self.depth = sum((air_yards > longest).astype(np.int8) for longest in LONGEST_THROWS)
        self.converted = yards >= to_go


def real_downs(plays: pd.DataFrame) -> Downs:
    plays = plays[plays["play_type"].isin(_KINDS)].dropna(subset=["down", "yardline_100"])
    kind = plays["play_type"].map(_KINDS).to_numpy(int)
    numbers = plays.reindex(columns=BASIC_COLUMNS + DETAIL_COLUMNS).fillna(0)
    column = {name: values.to_numpy(int) for name, values in numbers.items()}
    return Downs(
        kind=kind,
        down=column["down"],
        to_go=column["ydstogo"],
        spot=column["yardline_100"],
        seconds=column["game_seconds_remaining"],
        lead=column["score_differential"],
        yards=column["yards_gained"],
        air_yards=column["air_yards"],
        scramble=column["qb_scramble"] == 1,
        sack=column["sack"] == 1,
        complete=column["complete_pass"] == 1,
        intercepted=column["interception"] == 1,
        good=column["posteam_score_post"] - column["posteam_score"] == 3,
        safety=column["defteam_score_post"] - column["defteam_score"] == 2,
        next_spot=np.roll(column["yardline_100"], -1),
    )


def simulated_downs(log: np.ndarray) -> Downs:
    """From whole games of `Play` records. A game opens with a kickoff, which has no down."""
    rows = np.flatnonzero(np.isin(log["kind"], list(_KINDS.values())) & (log["down"] > 0))

    def column(name: str) -> np.ndarray:
        return log[name][rows]

    before, offense, result = log["score"][rows - 1], column("offense"), column("result")
    return Downs(
        kind=column("kind"),
        down=column("down"),
        to_go=column("to_go"),
        spot=column("spot"),
        seconds=column("seconds") + QUARTER * (4 - column("quarter").astype(np.int16)).clip(0),
        lead=(before[:, 0] - before[:, 1]) * (1 - 2 * offense),
        yards=column("yards"),
        # A ball that is thrown away counts as a short pass.
        air_yards=np.where(column("carrier") == 0, 1, column("air_yards")),
        scramble=column("scramble"),
        sack=result == Result.SACKED,
        complete=result == Result.COMPLETE,
        intercepted=result == Result.INTERCEPTED,
        good=result == Result.GOOD,
        safety=column("scored") == Score.SAFETY,
        next_spot=np.roll(column("spot"), -1),
    )
