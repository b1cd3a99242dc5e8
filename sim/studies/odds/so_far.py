"""How far a run's season had come: the games that were kept, and those left to play."""

from functools import cached_property

import numpy as np
import pandas as pd

from sim.runs.describe import count
from sim.runs.run import Run
from sim.season.playoffs import Bracket, rounds_for

GAME = ["game_id", "game_type", "week", "away_team", "home_team"]
ROUND_NAMES = {"WC": "Wild card", "DIV": "Divisional", "CON": "Conference", "SB": "Final"}


class SoFar:
    """Read from one simulated season, since kept results are the same in all.

    `games` is that season's table. In every season, a regular-season game has the same place in it.
    """

    def __init__(self, run: Run) -> None:
        first = next(run.stream("games"))
        self.games = first[first["sim"] == first["sim"].iloc[0]].reset_index(drop=True)
        self.teams = list(run.summary["team"])
        regular, simulated = self.games["game_type"] == "REG", self.games["simulated"]
        self.regular = self.games[regular]
        self.played = self.games[~simulated]
        self.open = self.games[regular & simulated]

    @cached_property
    def schedule(self) -> pd.DataFrame:
        """The regular season, with the scores of the played games alone."""
        scores = self.regular[["away_score", "home_score"]].mask(self.regular["simulated"], axis=0)
        return self.regular[[*GAME, "neutral", "overtime"]].join(scores)

    @cached_property
    def coming_week(self) -> int | None:
        """The first week with a game to play. None when the season is over."""
        weeks = self.games.loc[self.games["simulated"], "week"]
        return int(weeks.min()) if len(weeks) else None

    @property
    def week(self) -> int:
        """The last week through which every game is played."""
        weeks = self.played["week"]
        return int(weeks[weeks < (self.coming_week or np.inf)].to_numpy().max(initial=0))

    @cached_property
    def records(self) -> pd.DataFrame:
        """A row per team, with its regular-season record so far."""
        games = self.played[self.played["game_type"] == "REG"]
        sides = pd.concat([games["home_team"], games["away_team"]]).to_numpy()
        margins = np.concatenate([games["result"], -games["result"]])
        table = pd.DataFrame({"team": self.teams})
        for name, rows in (("wins", margins > 0), ("losses", margins < 0), ("ties", margins == 0)):
            table[f"{name}_so_far"] = [int((sides[rows] == team).sum()) for team in self.teams]
        lines = table.drop(columns="team").to_numpy()
        table.insert(1, "record", [f"{w}-{lost}" + f"-{t}" * int(t > 0) for w, lost, t in lines])
        return table

    def in_words(self) -> list[str]:
        """The week reached; nothing before the first game."""
        if self.played.empty:
            return []
        if self.coming_week is None:
            return ["The season is over."]
        later = count(int((self.played["week"] > self.week).sum()), "later game")
        if not self.week:
            return [f"Week {self.coming_week} is not finished."]
        also = f", and {later}" if self.played["week"].max() > self.week else ""
        if self.open.empty:
            due = self.games.loc[self.games["week"] == self.coming_week, "game_type"].iloc[0]
            stage = "final" if due == "SB" else f"{ROUND_NAMES[due].lower()} round"
            return [f"Through week {self.week}{also}: the playoffs are at the {stage}."]
        return [f"Through week {self.week}{also}, with {count(len(self.open), 'game')} to play."]


def byes_of(bracket: Bracket, teams: int) -> np.ndarray:
    """By team: how many seeds of its conference sit out the first round."""
    byes = np.zeros(teams, int)
    for members, field in zip(bracket.conferences, bracket.fields, strict=True):
        byes[members] = min(2 ** rounds_for(max(bracket.fields)) - field, field)
    return byes
