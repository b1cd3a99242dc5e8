"""The chart of drawn absences, from the games that real opening-day starters missed."""

import numpy as np
import pandas as pd
from scipy.optimize import brentq

from ratings.nflverse.projection.attendance import opening_starters
from ratings.nflverse.sources import Sources
from sim.sideline.charts.files import Charts
from sim.sideline.terms import Position
from sim.studies.chart_fit.bands import counts

LONGEST = 22  # weeks: out for the season and the playoffs
# By position: how many play enough to be hurt, and whose record they share.
AT_RISK = {
    "QB": (1, "QB"), "RB": (2, "RB"), "FB": (1, "TE"), "WR": (4, "WR"), "TE": (2, "TE"),
    "T": (2, "OL"), "G": (2, "OL"), "C": (1, "OL"), "DE": (3, "DL"), "DT": (3, "DL"),
    "OLB": (2, "LB"), "ILB": (2, "LB"), "CB": (3, "CB"), "S": (2, "S"),
}  # fmt: skip


def write_absences(charts: Charts, sources: Sources, years: list[int]) -> None:
    """Lengths are the real ones, and the weekly chance is that which gives the real games missed.

    A quarterback's games count only until he loses his job, which is a rating of his own.
    """
    games = pd.concat([opening_starters(sources, year) for year in years])
    games = games[~games["benched"]]
    chart = charts.array[0]["absences"]
    for position, (at_risk, unit) in AT_RISK.items():
        own = games[games["unit"] == unit]
        lengths, missed = _lengths(own), (~own["played"]).groupby(own["game"]).mean()
        if missed.sum() > 0:
            chart["at_risk"][Position[position]] = at_risk
            chart["chance"][Position[position]] = round(1000 * _chance(lengths, missed))
            weeks = np.repeat(np.arange(1, LONGEST + 1), counts(lengths, 100))
            chart["weeks"][Position[position], 1:] = weeks


def _lengths(games: pd.DataFrame) -> np.ndarray:
    """The chances of missing 1 to `LONGEST` games, by Kaplan-Meier: a season cuts many short."""
    player = [games[key] for key in ("season", "team", "player_id")]
    out = ~games["played"]
    spell = games["played"].groupby(player).cumsum()
    last = games["game"] == games["game"].groupby(player).transform("max")
    spells = last[out].groupby([key[out] for key in (*player, spell)]).agg(["size", "any"])
    still_out, lengths = 1.0, np.zeros(LONGEST)
    for length in range(1, LONGEST):
        back = ((spells["size"] == length) & ~spells["any"]).sum()
        lengths[length - 1] = still_out * back / max(back + (spells["size"] > length).sum(), 1)
        still_out -= lengths[length - 1]
    lengths[-1] = still_out
    return lengths


def _chance(lengths: np.ndarray, missed: pd.Series) -> float:
    lasting = np.append(lengths[::-1].cumsum()[::-1], np.zeros(len(missed)))

    def games_missed(chance: float) -> float:
        out = np.zeros(len(missed))
        for game in range(len(out) - 1):
            out[game + 1 :] += (1 - out[game]) * chance * lasting[: len(out) - game - 1]
        return out.sum()

    wanted = min(missed.sum(), 0.99 * games_missed(1))
    return brentq(lambda chance: games_missed(chance) - wanted, 0, 1)
