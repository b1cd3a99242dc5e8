"""Which games each opening-day starter played, and when a quarterback lost his job."""

import pandas as pd

from ratings.nflverse.positions import people
from ratings.nflverse.sources import Sources, regular_season

# Each unit's listed positions, and how many of its men start.
UNITS = {
    "QB": (["QB"], 1), "RB": (["RB"], 1), "WR": (["WR"], 3), "TE": (["TE"], 1),
    "OL": (["T", "G", "C", "OL"], 5), "DL": (["DE", "DT"], 4), "LB": (["LB"], 2),
    "CB": (["CB"], 2), "S": (["S"], 2),
}  # fmt: skip
_UNIT_OF = {position: unit for unit, (positions, _) in UNITS.items() for position in positions}
_GAME = ["team", "week"]


def opening_starters(sources: Sources, season: int) -> pd.DataFrame:
    """A row per starter and game of his team: his `unit`, and whether he `played` or was `benched`.

    A quarterback is benched from the first game, short of the last, for which he was active and
    another did most of the work. That takes the weekly rosters; without them nobody is.
    """
    snaps = regular_season(sources.table("snaps", season)).dropna(subset="player_id")
    snaps = snaps.drop_duplicates([*_GAME, "player_id"])
    snaps = snaps[[*_GAME, "player_id"]].assign(
        unit=snaps["player_id"].map(people(sources, season)["listed"]).map(_UNIT_OF),
        snaps=snaps["offense_snaps"] + snaps["defense_snaps"],
        game=snaps.groupby("team")["week"].rank(method="dense").astype(int),
    )
    place = snaps.groupby([*_GAME, "unit"])["snaps"].rank(ascending=False, method="first")
    snaps["starts"] = place <= snaps["unit"].map({unit: n for unit, (_, n) in UNITS.items()})
    starters = snaps.loc[snaps["starts"] & (snaps["game"] == 1), ["team", "player_id", "unit"]]
    games = starters.merge(snaps[[*_GAME, "game"]].drop_duplicates())
    # A man who has been traded still plays.
    appearances = snaps.drop_duplicates(["week", "player_id"])[["week", "player_id", "starts"]]
    games = games.merge(appearances, how="left")
    games = games.sort_values(["team", "player_id", "game"], ignore_index=True)
    games = games.assign(season=season, played=games["starts"].notna())
    return games.assign(benched=_benched(games, sources.optional("weekly_rosters", season)))


def _benched(games: pd.DataFrame, rosters: pd.DataFrame | None) -> pd.Series:
    if rosters is None:
        return pd.Series(False, games.index)
    keys, player = [*_GAME, "player_id"], [games["team"], games["player_id"]]
    active = pd.MultiIndex.from_frame(rosters.loc[rosters["status"] == "ACT", keys])
    stands_by = pd.MultiIndex.from_frame(games[keys]).isin(active) & ~games["played"]
    early = games["game"] < games["game"].groupby(player).transform("max")
    return (stands_by & early & (games["unit"] == "QB")).groupby(player).cummax()
