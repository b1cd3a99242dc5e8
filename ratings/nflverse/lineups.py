"""The usual depth chart, and who was available and who started in each real game."""

import pandas as pd

from ratings.model.league import AVAILABILITY, no_absences
from ratings.model.validate import NEEDED

# Position: how many of its men the game puts on the field in common packages, and on a usual day.
STARTERS = {"QB": 1, "RB": 1, "FB": 1, "WR": 3, "TE": 1, "T": 2, "G": 2, "C": 1} | {
    "DE": 2, "DT": 2, "ILB": 1, "OLB": 1, "CB": 3, "S": 2, "K": 1, "P": 1,
}  # fmt: skip
SQUAD = {"QB": 3, "RB": 3, "FB": 1, "WR": 6, "TE": 3, "T": 4, "G": 4, "C": 2} | {
    "DE": 5, "DT": 5, "ILB": 3, "OLB": 3, "CB": 6, "S": 4, "K": 1, "P": 1,
}  # fmt: skip


def playing_time(counts: pd.DataFrame, positions: pd.Series) -> pd.Series:
    """In games, for weeks or totals alike: a kicker's kicks, and anyone else's share of snaps."""
    kicks = (counts["fg_att"] + counts["pat_att"]).where(positions == "K", counts["pt_att"])
    # Passes break the tie between quarterbacks, and stand in where snap counts are missing.
    touches = counts["attempts"] + counts["carries"] + counts["targets"]
    time = counts["played"] + touches / 200 + counts["st_snaps"] / 10_000
    return time.mask(positions.isin(["K", "P"]), kicks / 4 + counts["st_snaps"] / 10_000)


def usual_depth(cards: pd.DataFrame, time: pd.Series, left: pd.Series) -> pd.Series:
    """Order within the position by playing time; 0 for fill-ins and for those who `left`."""
    group = [cards["team"], cards["position"]]
    stayers = (~left).groupby(group).transform("sum")
    left = left & (stayers >= cards["position"].map(STARTERS))
    place = time.mask(left).groupby(group).rank(ascending=False, method="first")
    return place.where(place <= cards["position"].map(SQUAD), 0).astype("int64")


def availability(cards: pd.DataFrame, appearances: pd.DataFrame) -> pd.DataFrame:
    """`AVAILABILITY` rows, from `appearances`: team, player_id, game and `playing_time` as time.

    Whoever appeared is available. The usual order holds unless another man played a starter's
    share. A reserve quarterback leaves no trace, so those below the day's starter stand by.
    """
    who = ["team", "player_id"]
    grid = cards[[*who, "position", "depth"]].merge(appearances[["team", "game"]].drop_duplicates())
    grid = grid.merge(appearances, how="left", on=[*who, "game"])
    unit = [grid["team"], grid["game"], grid["position"]]
    usual = grid["depth"].where(grid["depth"] > 0, 999)
    present = grid["time"].notna()
    played_most = grid["time"].groupby(unit).rank(ascending=False, method="first")
    starts = played_most <= grid["position"].map(STARTERS)
    below_starter = usual > usual.where(starts).groupby(unit).transform("max")
    present |= (grid["position"] == "QB") & (grid["depth"] > 0) & below_starter
    present |= _stand_ins(grid, present, usual)

    # Those present keep their own numbers, dealt out again if the starters were others.
    order = (usual - 2000 * starts).where(present).groupby(unit).rank(method="first")
    last_usual = grid["depth"].groupby(unit).transform("max")
    fill_in = present & (grid["depth"] == 0)
    numbers = (
        grid["depth"].mask(fill_in, last_usual + fill_in.groupby(unit).cumsum()).where(present)
    )
    dealt = grid.assign(order=numbers.groupby(unit).rank(method="first"), today=numbers)
    keys = ["team", "game", "position", "order"]
    grid = grid.assign(order=order).merge(dealt.loc[present, [*keys, "today"]], how="left", on=keys)
    today = grid["today"].fillna(0)
    changed = grid.assign(depth=today)[today != grid["depth"]]
    changed = changed[AVAILABILITY].sort_values(["team", "game", "player_id"], ignore_index=True)
    return changed.astype(no_absences().dtypes.to_dict())


def _stand_ins(grid: pd.DataFrame, present: pd.Series, usual: pd.Series) -> pd.Series:
    """Usual players who make up a group that the files leave short in a game."""
    group_of = {position: group[0] for group in NEEDED for position in group}
    group = grid["position"].map(group_of)
    unit = [grid["team"], grid["game"], group]
    needed = group.map({positions[0]: number for positions, number in NEEDED.items()})
    short = needed - present.groupby(unit).transform("sum")
    return usual.mask(present).groupby(unit).rank(method="first") <= short
