"""Real against simulated: what a season's player lines look like, games missed, and shares.

    python -m benchmarks.players --shapes player_shapes.csv --data DIR

The shapes file has the columns figure, real and within. Real games missed are counted from the
nflverse files. The exit status is 1 if a check fails.
"""

import argparse
import sys

import pandas as pd

import sim
from ratings import League, load_league
from ratings.model import cards as schema
from ratings.nflverse.projection.attendance import opening_starters
from ratings.nflverse.projection.benching import LOSES_JOB, fit_benching, threats
from ratings.nflverse.projection.cards import untuned_league
from ratings.nflverse.projection.cutoff import SourcesBefore
from ratings.nflverse.sources import Sources

SEASONS = range(2021, 2026)
MOST_SHAPES_MISSED, GAMES_WITHIN, SHARE_WITHIN = 2, 0.5, 3
# Each position's unit, and its starters.
STARTERS = {
    "QB": ("QB", 1), "RB": ("RB", 1), "WR": ("WR", 3), "TE": ("TE", 1), "T": ("OL", 2),
    "G": ("OL", 2), "C": ("OL", 1), "DE": ("DL", 2), "DT": ("DL", 2), "ILB": ("LB", 1),
    "OLB": ("LB", 1), "CB": ("CB", 2), "S": ("S", 2),
}  # fmt: skip
WHO = ["team", "player_id"]


def shapes(players: pd.DataFrame) -> dict[str, float]:
    def of(*positions: str) -> pd.DataFrame:
        return players[players["position"].isin(positions)]

    def by_team(lines: pd.DataFrame, count: str, how: str) -> pd.Series:
        teams = players.groupby(["sim", "team"]).size().index
        return lines.groupby(["sim", "team"])[count].agg(how).reindex(teams, fill_value=0)

    def most(lines: pd.DataFrame, count: str) -> float:
        return lines.groupby("sim")[count].max().mean()

    def catch_rate(lines: pd.DataFrame) -> float:
        return 100 * lines["receptions"].sum() / lines["targets"].sum()

    passes = 100 * by_team(of("QB"), "attempts", "max") / by_team(players, "attempts", "sum")
    backs = of(*schema.BACKS)
    carries = 100 * by_team(backs, "carries", "max") / by_team(backs, "carries", "sum")
    busy = of("WR", "TE").query("receptions >= 40")
    a_catch = (busy["receiving_yards"] / busy["receptions"]).groupby(busy["sim"])
    flags = {"quarterbacks": schema.QB, "offensive linemen": schema.LINEMEN}
    flags["defensive backs"] = schema.SECONDARY
    return {
        "busiest quarterback's share of attempts, %": passes.mean(),
        "teams where that share is under 70, %": 100 * (passes < 70).mean(),
        "busiest back's share of backs' carries, %": carries.mean(),
        "busiest wide receiver's targets": by_team(of("WR"), "targets", "max").mean(),
        "busiest tight end's targets": by_team(of("TE"), "targets", "max").mean(),
        "tight ends' catch rate, %": catch_rate(of("TE")),
        "wide receivers' catch rate, %": catch_rate(of("WR")),
        "SD of yards a catch, WR and TE with 40 catches": a_catch.std().mean(),
        "most rushing touchdowns by a quarterback": most(of("QB"), "rushing_tds"),
        "most targets": most(players, "targets"),
        "most sacks": most(players, "def_sacks"),
        "most times sacked": most(players, "sacks_suffered"),
        "passes defended, a team": by_team(players, "def_pass_defended", "sum").mean(),
    } | {
        f"flags on {unit}, a team": by_team(of(*positions), "penalties", "sum").mean()
        for unit, positions in flags.items()
    }


def missed_games(missed: pd.Series, units: pd.Series) -> pd.DataFrame:
    figures = {"mean": missed, "none, %": 100 * (missed == 0), "8 or more, %": 100 * (missed >= 8)}
    return pd.DataFrame(figures).groupby(units).mean()


def simulated_missed(league: League, run: sim.Run) -> pd.DataFrame:
    cards = league.cards[league.cards["position"].isin(STARTERS)]
    starts = cards["depth"].between(1, cards["position"].map(lambda name: STARTERS[name][1]))
    seasons = pd.DataFrame({"sim": range(1, run.sims + 1)})
    lines = cards.loc[starts, [*WHO, "position"]].merge(seasons, how="cross")
    lines = lines.merge(run.players[["sim", *WHO, "games"]], how="left")
    missed = lines["team"].map(run.standings.groupby("team")["games"].max()) - lines[
        "games"
    ].fillna(0)
    return missed_games(missed, lines["position"].map(lambda name: STARTERS[name][0]))


def real_missed(games: pd.DataFrame) -> pd.DataFrame:
    missed = (~games["played"]).groupby([games[key] for key in ("season", *WHO, "unit")]).sum()
    return missed_games(missed, missed.index.get_level_values("unit"))


def share_misses(league: League, sims: int) -> pd.DataFrame:
    """Each man's part of the carries and targets with nobody absent, and his card's."""
    house = league.settings.house_rules.model_copy(update={"absences": "none"})
    league = league.changed(
        settings=league.settings.model_copy(update={"house_rules": house}),
        availability=league.availability[:0],
    )
    players = sim.simulate_season(league, sims=sims, seed=2, record="players").players
    cards = league.cards[
        (league.cards["depth"] > 0) & league.cards["position"].isin(schema.CATCHERS)
    ]
    cards = cards.join(players.groupby(WHO)[["carries", "targets"]].sum(), on=WHO).fillna(0)
    parts = []
    for share, count in (("carry_share", "carries"), ("target_share", "targets")):
        # A quarterback's carries include scrambles and kneels, so shares are among the others.
        both = 100 * cards[[share, count]] / cards.groupby("team")[[share, count]].transform("sum")
        named = cards[["team", "player_name", "position"]].assign(share=share)
        parts.append(named.assign(card=both[share], played=both[count]))
    return pd.concat(parts).eval("miss = played - card").sort_values("miss", key=abs)[::-1]


def benching_fit(sources: Sources, games: pd.DataFrame) -> dict[str, float]:
    """From each season's preseason cards, which need the season before."""
    passers = games[games["unit"] == "QB"].groupby(["season", *WHO])
    outcomes = passers.agg(starts=("played", "sum"), benched=("benched", "any")).reset_index()
    seasons = []
    for season in SEASONS[1:]:
        cards = untuned_league(sources, season, 1).league.cards
        terms = threats(cards, SourcesBefore(sources, season, 1).identities, season)
        seasons.append(terms.join(cards[WHO]).assign(season=season))
    rows = pd.concat(seasons).merge(outcomes)
    return fit_benching(rows[list(LOSES_JOB)], rows["starts"], rows["benched"])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--shapes", required=True, help="a table of real figures")
    parser.add_argument("--data", help="a folder of nflverse files")
    parser.add_argument("--league", default="nfl-2026")
    parser.add_argument("--sims", type=int, default=200)
    parser.add_argument("--benching", action="store_true", help="also fit who loses his job")
    asked = parser.parse_args()
    league, sources = load_league(asked.league), Sources(asked.data)
    run = sim.simulate_season(league, sims=asked.sims, seed=1, record="players")

    table = pd.read_csv(asked.shapes)[["figure", "real", "within"]]
    table["simulated"] = table["figure"].map(shapes(run.players))
    holds = (table["simulated"] - table["real"]).abs() <= table["within"]
    print(table.assign(_=holds.map({True: "", False: "MISSED"})).round(1).to_string(index=False))
    print(f"{holds.sum()} of {len(holds)} hold.\n\nGames missed by opening-day starters")

    games = pd.concat([opening_starters(sources, season) for season in SEASONS])
    real, simulated = real_missed(games), simulated_missed(league, run)
    print(pd.concat({"real": real, "simulated": simulated}, axis=1).round(1).to_string())

    shares = share_misses(league, asked.sims)
    print(f"\nThe shares that are furthest from their cards'\n{shares.head(6).round(1)}")
    if asked.benching:
        print(f"\nLosing the job: {benching_fit(sources, games)}")
    kept = (~holds).sum() <= MOST_SHAPES_MISSED and shares["miss"].abs().max() <= SHARE_WITHIN
    return 0 if kept and (real - simulated)["mean"].abs().max() <= GAMES_WITHIN else 1


if __name__ == "__main__":
    sys.exit(main())
