"""Real against simulated: builds and calibrates seasons, replays them, and checks the limits.

    python -m benchmarks.replay_fit --data DIR 2025 2021 2013
    python -m benchmarks.replay_fit --data DIR --league nfl-2025

The replay goes through `simulate_season` on a seed that calibration never saw, and its figures
are worked out here from the run's tables. The exit status is 1 if one is outside its limit.
"""

import argparse
import sys
import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

import sim
from ratings import League, build_league, load_league
from ratings.model.cards import DEFENDERS
from ratings.nflverse.games import real_schedule, team_weeks
from ratings.nflverse.sources import Sources
from ratings.nflverse.totals import add_up, player_weeks

SIMS = 300
WITHIN = {
    0.03: "points attempts completions passing_yards carries rushing_yards",
    0.08: "passing_tds rushing_tds return_tds passing_interceptions sacks_suffered "
    "punts fg_att penalties",
    0.15: "scrimmage_fumbles_lost fourth_down_tries gains_of_20_or_more",
}
Row = tuple[str, float, float, str, bool]  # figure, real, simulated, limit, is it kept


def between(name: str, real: float, simulated: float, low: float, high: float) -> Row:
    limit = (
        f"at most {high:g}"
        if low == 0
        else f"at least {low:g}"
        if high == 1
        else f"{low:g} to {high:g}"
    )
    return name, real, simulated, limit, low <= simulated <= high


def league_rows(real: pd.DataFrame, teams: pd.DataFrame) -> Iterator[Row]:
    for share, names in WITHIN.items():
        for name in names.split():
            target, mean = real[name].mean() if name in real else np.nan, teams[name].mean()
            yield name, target, mean, f"within {share:.0%}", not abs(mean / target - 1) > share


def game_rows(real: pd.DataFrame, games: pd.DataFrame) -> Iterator[Row]:
    def figures(games: pd.DataFrame) -> list[float]:
        margin = games["home_score"] - games["away_score"]
        if margin.isna().all():
            return [np.nan] * 5
        shares = [margin.abs() == 3, games["overtime"], margin == 0]
        return [
            *(100 * share.mean() for share in shares),
            margin.std(),
            margin[~games["neutral"]].mean(),
        ]

    limits = {
        "margin of 3, %": (12, 17),
        "overtime, %": (4.5, 7.5),
        "ties, %": (0, 0.8),
        "margin SD": (13, 16.3),
        "home edge": (1.5, 2.7),
    }
    for name, *values in zip(limits, figures(real), figures(games), strict=True):
        yield between(name, *values, *limits[name])


def player_rows(league: League, real: pd.DataFrame, players: pd.DataFrame) -> Iterator[Row]:
    """Traded players' lines are added together; a man who never plays in the replay counts as 0."""
    real = real.groupby("player_id").sum()
    players = players.groupby("player_id", observed=True).sum(numeric_only=True) / SIMS
    players = players.reindex(real.index, fill_value=0)
    for name, yards, tries, fewest, limit in (
        ("yards per attempt", "passing_yards", "attempts", 250, 0.3),
        ("yards per carry", "rushing_yards", "carries", 120, 0.25),
    ):
        miss = (players[yards] / players[tries]).fillna(0) - real[yards] / real[tries]
        yield between(
            f"{name}, mean miss", np.nan, miss[real[tries] >= fewest].abs().mean(), 0, limit
        )
    defenders = league.cards.loc[league.cards["position"].isin(DEFENDERS), "player_id"]
    for lines in (real, players):
        lines["yards a catch"] = lines["receiving_yards"] / lines["receptions"]
    for name, chosen, least in (
        ("carries", real["carries"] >= 25, 0.9),
        ("rushing_tds", real["carries"] >= 25, 0.9),
        ("targets", real["targets"] >= 20, 0.9),
        ("yards a catch", real["receptions"] >= 40, 0.9),
        ("receiving_tds", real["targets"] >= 40, 0.8),
        ("receiving_yards", real["targets"] >= 40, 0.9),
        ("def_sacks", real.index.isin(defenders) & (real["def_sacks"] > 0), 0.85),
    ):
        yield between(
            f"{name}, correlation", np.nan, real[name][chosen].corr(players[name]), least, 1
        )


def interception_row(real: pd.DataFrame, players: pd.DataFrame) -> Row:
    taken = [lines.groupby("team")["def_interceptions"].sum() for lines in (real, players)]
    return between("team interceptions, correlation", np.nan, taken[0].corr(taken[1]), 0.8, 1)


def backup_share(players: pd.DataFrame, leaders: pd.Index) -> float:
    passes = players.groupby(["team", "player_id"], observed=True)["attempts"].sum()
    return 100 - 100 * passes.reindex(leaders).sum() / passes.sum()


def compare(league: League, sources: Sources) -> pd.DataFrame:
    season = league.settings.season
    schedule, weeks = real_schedule(sources, season), team_weeks(sources, season)
    run = sim.simulate_season(
        league.changed(schedule=schedule),
        through_week=0,
        sims=SIMS,
        seed=season,
        record="players,teams",
    )
    games = run.games[run.games["game_type"] == "REG"]
    teams = run.teams[run.teams["game_id"].isin(schedule["game_id"])]
    margins = run.standings.eval("pf - pa").groupby(run.standings["team"].astype(str)).mean()
    real_margins = weeks.eval("points - points_allowed").groupby(weeks["team"]).sum()
    miss = ((margins - real_margins) / weeks.groupby("team").size()).abs().mean()
    real = add_up(player_weeks(sources, season))
    leaders = pd.MultiIndex.from_tuples(real["attempts"].groupby("team").idxmax())
    backups = [backup_share(table, leaders) for table in (real, run.players)]
    rows = [
        *league_rows(weeks, teams),
        *game_rows(schedule, games),
        between("team margin, mean miss", np.nan, miss, 0, 1.0),
        *player_rows(league, real, run.players),
        interception_row(real, run.players),
        ("passes by backups, %", *backups, "", True),
    ]
    return pd.DataFrame(rows, columns=["figure", "real", "simulated", "limit", "kept"])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("seasons", nargs="*", type=int, help="to build and calibrate")
    parser.add_argument("--league", action="append", default=[], help="to replay as it is")
    parser.add_argument("--data", help="a folder of nflverse files")
    asked = parser.parse_args()
    leagues = [load_league(name) for name in asked.league]
    for season in asked.seasons:
        built = build_league(season, data=asked.data, note=print)
        began, cpu = time.perf_counter(), time.process_time()
        leagues.append(sim.calibrate(built, data=asked.data).league)
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
        print(f"{season}: calibrated in {seconds:.0f} s ({cpu:.0f} s of CPU)")
    kept = True
    for league in leagues:
        table = compare(league, Sources(asked.data))
        kept &= table["kept"].all()
        table["kept"] = table["kept"].map({True: "", False: "MISSED"})
        print(f"\n{league.settings.name}, {SIMS} seasons")
        print(
            table.rename(columns={"kept": ""}).to_string(
                index=False, na_rep="", float_format="{:.3f}".format
            )
        )
    return 0 if kept else 1


if __name__ == "__main__":
    sys.exit(main())
