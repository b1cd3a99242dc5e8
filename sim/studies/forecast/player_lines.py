"""Means and ranges of players' simulated lines, added up a chunk of seasons at a time."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ratings.model.played import COUNTS

WHO = ["team", "player_id", "player_name", "position"]
SCORINGS = {"ppr": 1.0, "half": 0.5, "standard": 0.0}  # points for a catch
RANGED = ["points", "passing_yards", "rushing_yards", "receiving_yards"]
ENDS = {"p10": 0.1, "p90": 0.9}
_SPAN = 2**22  # tenths: values are counted from minus half of this


class LineTally:
    """`points` are fantasy points with `a_catch` for each reception."""

    def __init__(self, a_catch: float = SCORINGS["ppr"]) -> None:
        self._a_catch = a_catch
        self._who = pd.DataFrame(columns=WHO, dtype="str")
        self._sums = pd.DataFrame()
        # For each ranged column: its distinct pairs of player and value, and how often each came.
        self._seen: dict[str, tuple[np.ndarray, np.ndarray]] = dict.fromkeys(
            RANGED, (np.zeros(0, np.int64), np.zeros(0))
        )

    def add(self, lines: pd.DataFrame) -> None:
        """Rows of a run's `players` or `player_games`."""
        self._who = pd.concat([self._who, lines[WHO].drop_duplicates()]).drop_duplicates(WHO[:2])
        keys = [pd.Index(rows["team"] + " " + rows["player_id"]) for rows in (self._who, lines)]
        player = keys[0].get_indexer(keys[1])
        values = lines.reindex(columns=["games", *COUNTS], fill_value=1).astype(float)
        values["points"] = lines["fantasy_points"] + self._a_catch * lines["receptions"]
        sums = values.assign(lines=1, squares=values["points"] ** 2).groupby(player).sum()
        self._sums = sums.add(self._sums, fill_value=0) if len(self._sums) else sums
        for name, (pairs, counts) in self._seen.items():
            new = player * _SPAN + np.rint(10 * values[name]).to_numpy(np.int64) + _SPAN // 2
            pairs, places = np.unique(np.concatenate([pairs, new]), return_inverse=True)
            self._seen[name] = pairs, np.bincount(places, np.append(counts, np.ones(len(new))))

    def table(self, sims: int, given_he_plays: bool) -> pd.DataFrame:
        """A row per player. Unless it is `given_he_plays`, a sim without his line counts as 0."""
        lines = self._sums["lines"].to_numpy()
        chances = lines if given_he_plays else np.full(len(lines), sims)
        means = self._sums.drop(columns="lines").div(chances, axis=0)
        spread = (means.pop("squares") - means["points"] ** 2).clip(lower=0)
        added = {"points_se": np.sqrt(spread / np.where(chances > 1, chances - 1, np.nan))}
        for name in RANGED:
            ends = self._quantiles(name, chances - lines, list(ENDS.values()))
            added |= {f"{name}_{end}": values for end, values in zip(ENDS, ends, strict=True)}
        who = self._who.reset_index(drop=True)
        return pd.concat([who, means, pd.DataFrame(added | {"plays_prob": lines / sims})], axis=1)

    def _quantiles(self, name: str, zeros: np.ndarray, shares: Sequence[float]) -> list[np.ndarray]:
        pairs, counts = self._seen[name]
        pairs = np.concatenate([pairs, np.arange(len(zeros)) * _SPAN + _SPAN // 2])
        order = np.argsort(pairs, kind="stable")
        pairs, counts = pairs[order], np.concatenate([counts, zeros])[order]
        totals = np.bincount(pairs // _SPAN, counts)
        before, running = totals.cumsum() - totals, counts.cumsum()
        found = [pairs[np.searchsorted(running, before + share * totals)] for share in shares]
        return [(each % _SPAN - _SPAN // 2) / 10 for each in found]
