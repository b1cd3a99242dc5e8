"""The `plays` table: an engine's log under nflfastR's names, with nflfastR's meanings."""

import numpy as np
import pandas as pd

from sim.football.fixture import AWAY, HOME
from sim.football.play import NOBODY, PlayType, Result, Score

QUARTER_SECONDS = 900


def play_table(plays: np.ndarray, fixtures: np.ndarray, codes: list[str]) -> pd.DataFrame:
    """A kickoff belongs to the receiving team, and a try counts as no completion or turnover."""
    kickoff = plays["kind"] == PlayType.KICKOFF
    counted = plays["kind"] != PlayType.NO_PLAY
    side = plays["offense"] ^ kickoff
    teams = fixtures["team"][plays["fixture"]]
    rows = np.arange(len(plays))
    quarters_left = np.maximum(4 - plays["quarter"].astype(np.int16), 0)
    play_types = [kind.name.lower() for kind in PlayType]

    def named(values: np.ndarray, names: list[str]) -> pd.Series:
        return pd.Series(pd.array(names, dtype="str").take(values))

    def flag(happened: np.ndarray) -> np.ndarray:
        return (happened & counted & ~plays["is_try"]).astype(np.int8)

    aimed = (plays["carrier"] != NOBODY) | (plays["kind"] == PlayType.QB_SPIKE)
    thrown = (plays["result"] >= Result.COMPLETE) & (plays["result"] <= Result.INTERCEPTED)
    two_points = plays["is_try"] & counted & (plays["kind"] != PlayType.EXTRA_POINT)
    kicked = counted & (plays["result"] >= Result.GOOD)

    return pd.DataFrame(
        {
            "fixture": plays["fixture"],
            "play_id": (rows - np.searchsorted(plays["fixture"], plays["fixture"]) + 1).astype(
                "i2"
            ),
            "qtr": plays["quarter"],
            "game_seconds_remaining": plays["seconds"] + quarters_left * QUARTER_SECONDS,
            "posteam": named(teams[rows, side], codes),
            "defteam": named(teams[rows, 1 - side], codes),
            "down": pd.arrays.IntegerArray(plays["down"].copy(), plays["down"] == 0),
            "ydstogo": plays["to_go"],
            "yardline_100": np.where(kickoff, 100 - plays["spot"], plays["spot"]),
            "play_type": named(plays["kind"], play_types),
            "yards_gained": plays["yards"] * counted,
            "two_point_attempt": two_points.astype(np.int8),
            "complete_pass": flag(plays["result"] == Result.COMPLETE),
            "sack": flag(plays["result"] == Result.SACKED),
            "interception": flag(plays["result"] == Result.INTERCEPTED),
            "fumble_lost": flag(plays["fumble_lost"]),
            "touchback": flag((plays["result"] == Result.TOUCHBACK) | _turnover_touchback(plays)),
            "kick_distance": plays["flight"] * kicked,
            "return_yards": plays["return_yards"] * counted,
            "first_down": plays["first_down"].astype(np.int8),
            "touchdown": (plays["scored"] == Score.TOUCHDOWN).astype(np.int8),
            "safety": (plays["scored"] == Score.SAFETY).astype(np.int8),
            "penalty": (plays["foul"] != 0).astype(np.int8),
            "penalty_yards": plays["foul_yards"],
            "total_home_score": plays["score"][:, HOME],
            "total_away_score": plays["score"][:, AWAY],
            "score_differential": np.where(kickoff, -plays["lead"], plays["lead"]),
            "posteam_timeouts_remaining": plays["timeouts"][rows, side],
            "defteam_timeouts_remaining": plays["timeouts"][rows, 1 - side],
            "air_yards": pd.arrays.IntegerArray(
                plays["air_yards"].copy(), flag(thrown & aimed) == 0
            ),
        }
    )


def _turnover_touchback(plays: np.ndarray) -> np.ndarray:
    taken = (plays["result"] == Result.INTERCEPTED) | plays["fumble_lost"]
    return taken & plays["lost"] & (plays["end"] <= 0) & (plays["scored"] == Score.NONE)


def player_columns(
    plays: np.ndarray, fixtures: np.ndarray, codes: list[str], roster: pd.DataFrame
) -> dict[str, pd.Series]:
    """The ids and names of each play's passer, rusher and receiver, where it has one."""
    row_of = np.full((len(codes), int(roster["place"].max()) + 1), -1)
    row_of[pd.Index(codes).get_indexer(roster["team"]), roster["place"]] = range(len(roster))
    team = fixtures["team"][plays["fixture"], plays["offense"]]
    result, counted = plays["result"], plays["kind"] != PlayType.NO_PLAY
    thrown = (result >= Result.COMPLETE) & (result <= Result.INTERCEPTED)
    places = {
        "passer": plays["passer"] * (thrown | (result == Result.SACKED)),
        "rusher": plays["carrier"] * (result == Result.CARRIED),
        "receiver": plays["carrier"] * thrown,
    }
    # nflfastR shortens a first name to its initial.
    short_names = roster["player_name"].str.replace(r"^(\w)\S* (?=[^\s#])", r"\1.", regex=True)
    short_names = short_names.where(roster["position"] != "", roster["player_name"])
    texts = {"id": roster["player_id"], "name": short_names}
    return {
        f"{part}_player_{kind}": pd.Series(
            text.astype("string").array.take(row_of[team, place * counted], allow_fill=True)
        )
        for part, place in places.items()
        for kind, text in texts.items()
    }
