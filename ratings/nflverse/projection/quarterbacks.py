"""Who starts at quarterback: the games file's listing, weighed against everything else."""

from typing import Any, NamedTuple

import pandas as pd

from ratings.nflverse.projection import absences
from ratings.nflverse.projection.known import Known
from ratings.nflverse.projection.news import FROM_NOW_ON, THIS_WEEK

_POSSIBLE = 0.25  # a man with less chance of playing is not expected to start
_HURT = [*absences.REPORTED, absences.NEWS]


class Starters(NamedTuple):
    """A team's `usual` quarterback, who starts the `next` game, and who is `returning` from a
    reserve list to take the job back, if anyone. `doubt` says why a listing was not believed.
    """

    usual: str
    next: str
    returning: str
    doubt: str


def choose_starters(known: Known, passers: pd.DataFrame) -> pd.DataFrame:
    """`Starters` by team, from the quarterbacks' rows of a squad, those with most claim first."""
    starts = known.starts
    chosen = {
        team: _Room(
            known, team, his.set_index("player_id"), starts[starts["team"] == team]
        ).choose()
        for team, his in passers.groupby("team")
    }
    return pd.DataFrame(chosen.values(), list(chosen), list(Starters._fields))


class _Room:
    """One team's quarterbacks, and its starts so far this season."""

    def __init__(self, known: Known, team: Any, men: pd.DataFrame, starts: pd.DataFrame) -> None:
        self.known, self.team, self.men, self.starts = known, team, men, starts
        # Who started the last week of all says little about the playoffs.
        self.started = starts.loc[starts["week"] != known.last_week, "qb"].tolist()
        self.last = self.started[-1] if self.started else ""
        self.able = men.index[~men["out"] & (men["presence"] >= _POSSIBLE)].tolist()
        self.charted = men.index[men["string"] == 1].tolist()

    def choose(self) -> Starters:
        listed, fault = self.known.listed["qb_id"].get(self.team), ""
        if pd.notna(listed) and (fault := self._fault(listed)):
            self.charted = [man for man in self.charted if man != listed]  # charts lag as well
            name, listed = self.known.listed["qb_name"].fillna("a man")[self.team], None
        expected = listed if pd.notna(listed) else self._unlisted()
        told = {when: man for man, when in self.men["starts"].items()}
        starter = told.get(THIS_WEEK, told.get(FROM_NOW_ON, expected))
        usual = told.get(FROM_NOW_ON) or self._usual(expected)
        if self.known.week > self.known.last_week:  # the playoffs are played by the usual men
            usual = starter
        doubt = ""
        if fault and not told.keys() - {""}:
            doubt = (
                f"The games file lists {name} as {self.team}'s quarterback, but {fault}. "
                f"{self.men['player_name'][starter]} starts."
            )
        away = [man for man in self.men.index[self.men["out"]] if self._outranks(man, usual)]
        return Starters(usual, starter, away[0] if away and FROM_NOW_ON not in told else "", doubt)

    def _fault(self, listed: str) -> str:
        if listed not in self.men.index:
            return "he is with another team"
        his = self.men.loc[listed]
        if his["out"] or listed not in self.able:
            reasons = {absences.NEWS: "out, by the news", absences.NEWLY_RESERVE: absences.RESERVE}
            return f"he is {reasons.get(his['absence'], his['absence'])}"
        for game in self.starts.tail(1).to_dict("records"):
            was_wrong = game["listed"] == listed != game["qb"] and game["qb"] in self.able
            is_back = self._opened(listed) or self._was_ruled_out(listed, game["week"])
            if was_wrong and not is_back:
                return "it also did so for the last game, in which he did not play"
        return ""

    def _was_ruled_out(self, man: str, week: int) -> bool:
        reports = self.known.reports
        his = reports[(reports["player_id"] == man) & (reports["week"] == week)]
        return bool(his["report_status"].isin([absences.OUT, absences.DOUBTFUL]).any())

    def _unlisted(self) -> str:
        """The last to start, unless the depth chart names one with a better claim."""
        charted = [man for man in self.charted if man in self.able]
        if charted and (self.last not in self.able or self._outranks(charted[0], self.last)):
            return charted[0]
        return self.last if self.last in self.able else self.able[0]

    def _usual(self, starter: str) -> str:
        """He only stands in if a better established man is hurt, or may be for all we know."""
        fit = self.men[~self.men["out"]]
        hurt = fit.index[fit["absence"].isin(_HURT)].tolist()
        has_report = self.team in self.known.reporting and self.known.week != self.known.last_week
        if not has_report and self.last in fit.index and starter not in self.charted:
            hurt.append(self.last)
        return next((man for man in hurt if self._outranks(man, starter)), starter)

    def _opened(self, man: str) -> bool:
        return self.started[:1] == [man]

    def _outranks(self, man: str, other: Any) -> bool:
        """He opened the season or has started more of it. Before it, he has the better claim."""
        if not self.started:
            standing = self.men["time"] + self.men.index.isin(self.charted)
            return bool(standing[man] > standing[other])
        mine, his = self.started.count(man), self.started.count(other)
        return not self._opened(other) and (self._opened(man) or mine > his)
