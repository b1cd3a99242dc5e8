"""What one call, repeated all game, gains a team over its own coordinator. Every call is tried.

    python -m benchmarks.calls
    python -m benchmarks.calls --league nfl-2026 --teams all --games 2000

A call comes from a *chart* when the team's sheet holds nothing else; the coach still adjusts it.
It comes from a *person* when it replaces the coach's call, as in `snapsim play`. Those games are
compiled by standing_orders.py, with the person's order in the place of the prompt. `points` is
the gain in points scored for an offensive call and in points prevented for a defensive one;
`margin` is both together.
The exit status is 1 if any gain is over 2 points a game.
"""

import argparse
import sys
from collections.abc import Iterator
from typing import get_args

import numpy as np
import pandas as pd

from benchmarks.standing_orders import NO_ORDER, Order, play_with_order
from ratings import League, load_league
from ratings.model.team_card import DefensiveCoordinator, OffensiveCoordinator
from ratings.records import Rows, new
from sim.football.fixture import Fixture
from sim.sideline import call_kinds as kinds
from sim.sideline.charts.sections import span, spelling
from sim.sideline.engine import SidelineEngine
from sim.sideline.terms import Call, Defense, KickDefense

LIMIT = 2.0
# The sheets that are rewritten for the team. No other team is left with them.
OWN_OFFENSE, OWN_DEFENSE = "triple-option", "very-low-risk"


def name_of(code: Call | Defense | KickDefense) -> str:
    return spelling(code.name)


def orders() -> Iterator[tuple[str, dict[str, int]]]:
    for call in Call:
        if call not in (Call.KNEEL, Call.SPIKE, Call.PLACE_KICK):
            yield name_of(call), {"play": call}
        if kinds.is_route(call):
            yield f"play-action {name_of(call)}", {"play": call, "play_action": True}
            yield f"sprint-out {name_of(call)}", {"play": call, "sprint_out": True}
        if call in (Call.SLAM, Call.EDGE, Call.DELAY, Call.POWER_DIVE):
            yield f"quarterback {name_of(call)}", {"play": call, "quarterback_runs": True}
    for defense in Defense:
        yield name_of(defense), {"defense": defense}
    for count in (1, 2):
        yield f"man, {count} doubled", {"defense": Defense.MAN, "doubles": count}
    yield "zone, seven backs", {"defense": Defense.ZONE, "extra_backs": 1}
    for plan in KickDefense:
        yield f"kicks: {name_of(plan)}", {"kick_defense": plan}


class Bench:
    """One team against every other in turn, at home and away."""

    def __init__(self, league: League, team: str, games: int) -> None:
        self.place = league.codes.index(team)
        own, teams = league.teams.iloc[self.place], league.teams.copy()
        stand_ins = {OWN_OFFENSE: "base-run", OWN_DEFENSE: "low-risk"}
        columns = ["offensive_coordinator", "defensive_coordinator"]
        teams[columns] = teams[columns].replace(stand_ins)
        teams.loc[self.place, columns] = OWN_OFFENSE, OWN_DEFENSE
        self.engine = SidelineEngine(league.changed(teams=teams))
        offenses, defenses = get_args(OffensiveCoordinator), get_args(DefensiveCoordinator)
        book = self.engine.charts.array[0]
        sheets, calls = book["offensive_coordinators"], book["defensive_coordinators"]["call"]
        for section in sheets.dtype.names:
            rows = sheets[section]
            rows[offenses.index(OWN_OFFENSE)] = rows[offenses.index(own["offensive_coordinator"])]
        calls[defenses.index(OWN_DEFENSE)] = calls[defenses.index(own["defensive_coordinator"])]
        self.plays = sheets["play"][offenses.index(OWN_OFFENSE)]
        self.defenses = calls[defenses.index(OWN_DEFENSE)]

        number, others = np.arange(games), np.delete(np.arange(len(teams)), self.place)
        self.side, self.fixtures = number % 2, Rows(Fixture, games)
        self.fixtures.array["sim"], self.fixtures.array["week"] = number + 1, 1
        self.fixtures.array["team"][number, self.side] = self.place
        self.fixtures.array["team"][number, 1 - self.side] = others[number // 2 % len(others)]

    def scores(self, **said: int) -> np.ndarray:
        """Points scored and allowed in each game."""
        order = new(Order)
        nothing = dict.fromkeys(["play", "defense", "kick_defense"], NO_ORDER)
        for name, value in (nothing | said | {"team": self.place}).items():
            setattr(order, name, value)
        play_with_order(self.engine.table(), self.engine.rosters, self.fixtures, order)
        sides = np.column_stack([self.side, 1 - self.side])
        return np.take_along_axis(self.fixtures.array["score"], sides, axis=1).astype(float)

    def scores_with_sheet(self, sheet: np.ndarray, call: int) -> np.ndarray:
        kept, sheet[:] = sheet.copy(), call
        scores = self.scores()
        sheet[:] = kept
        return scores

    def trials(self) -> Iterator[tuple[str, str, str, np.ndarray]]:
        for call in span(Call, Call.DIVE, Call.SLIP_SCREEN):
            yield "offense", "chart", name_of(call), self.scores_with_sheet(self.plays, call)
        for call in Defense:
            yield "defense", "chart", name_of(call), self.scores_with_sheet(self.defenses, call)
        for name, said in orders():
            yield "offense" if "play" in said else "defense", "person", name, self.scores(**said)


def gains(league: League, team: str, games: int) -> pd.DataFrame:
    bench, rows = Bench(league, team, games), []
    usual = bench.scores()
    for unit, source, call, scores in bench.trials():
        scored, prevented = ((scores - usual) * [1, -1]).T
        margin = scored + prevented
        points = scored if unit == "offense" else prevented
        error = margin.std() / np.sqrt(games)
        rows.append((unit, source, call, team, points.mean(), margin.mean(), error))
    return pd.DataFrame(rows, columns=["unit", "from", "call", "team", "points", "margin", "se"])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--league", default="nfl-2025")
    parser.add_argument("--teams", default="BUF,CAR,BAL,LA,LV", help='codes with commas, or "all"')
    parser.add_argument("--games", type=int, default=3000, help="for each team and call")
    asked = parser.parse_args()
    league, tables = load_league(asked.league), []
    for team in league.codes if asked.teams == "all" else asked.teams.split(","):
        print(f"Playing {team}", file=sys.stderr)
        tables.append(gains(league, team, asked.games))
    table = pd.concat(tables, ignore_index=True)
    table["gain"] = table[["points", "margin"]].max(axis=1)
    by_call = table.groupby(["unit", "from", "call"])
    best = table.loc[by_call["gain"].idxmax()].assign(
        mean_margin=by_call["margin"].mean().to_numpy()
    )
    best = best.sort_values("gain", ascending=False)
    print("Each call for the team that it helps most, and its mean margin over the teams:")
    print(best.drop(columns="gain").to_string(index=False, float_format="{:.2f}".format))
    return 0 if best["gain"].max() <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
