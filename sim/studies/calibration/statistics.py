"""The statistics that can be targets, each a quotient of sums of box-score counts."""

from dataclasses import dataclass

from ratings.records import fields_of
from sim.football.box import PlayerLine, TeamLine

PLAYER_COUNTS = [name.replace("def_half_sacks", "def_sacks") for name in fields_of(PlayerLine)]
PLAYER_COUNTS.remove("games")  # availability decides a player's, and a team has its own
GAME_COUNTS = list(fields_of(TeamLine))
ALLOWED = [f"{name}_allowed" for name in GAME_COUNTS]
SUMMED_COUNTS = [name for name in PLAYER_COUNTS if name not in GAME_COUNTS]
SITE_COUNTS = ["games", "home_games", "home_points", "home_points_allowed"]
TEAM_COUNTS = [*GAME_COUNTS, *ALLOWED, *SUMMED_COUNTS, *SITE_COUNTS]


@dataclass(frozen=True)
class Statistic:
    """`scale` times (`plus` less `minus`), over the sum of `per` if there is one."""

    plus: str
    per: tuple[str, ...] = ()
    scale: float = 1
    minus: str = ""

    @property
    def counts(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.plus, self.minus, *self.per))))

    def allowed(self) -> "Statistic":
        return Statistic(
            f"{self.plus}_allowed", tuple(f"{c}_allowed" for c in self.per), self.scale
        )


_RATES = {
    "completion_pct": Statistic("completions", ("attempts",), 100),
    "yards_per_attempt": Statistic("passing_yards", ("attempts",)),
    "passing_td_pct": Statistic("passing_tds", ("attempts",), 100),
    "interception_pct": Statistic("passing_interceptions", ("attempts",), 100),
    "sack_pct": Statistic("sacks_suffered", ("attempts", "sacks_suffered"), 100),
    "yards_per_carry": Statistic("rushing_yards", ("carries",)),
    "catch_pct": Statistic("receptions", ("targets",), 100),
    "yards_per_target": Statistic("receiving_yards", ("targets",)),
    "yards_per_reception": Statistic("receiving_yards", ("receptions",)),
    "fg_pct": Statistic("fg_made", ("fg_att",), 100),
    "pat_pct": Statistic("pat_made", ("pat_att",), 100),
    "yards_per_punt": Statistic("pt_yards", ("pt_att",)),
    "yards_per_punt_return": Statistic("punt_return_yards", ("punt_returns",)),
    "yards_per_kickoff_return": Statistic("kickoff_return_yards", ("kickoff_returns",)),
}
PLAYER_STATISTICS = {name: Statistic(name) for name in PLAYER_COUNTS} | _RATES

_TEAM_TOTALS = [*GAME_COUNTS, *ALLOWED, *SUMMED_COUNTS]
TEAM_STATISTICS = (
    {name: Statistic(name) for name in _TEAM_TOTALS}
    | {f"{name}_per_game": Statistic(name, ("games",)) for name in _TEAM_TOTALS}
    | _RATES
    | {
        f"{name}_allowed": rate.allowed()
        for name, rate in _RATES.items()
        if rate.plus in GAME_COUNTS
    }
    | {"point_margin": Statistic("points", ("games",), minus="points_allowed")}
)
LEAGUE_STATISTICS = {name: how for name, how in TEAM_STATISTICS.items() if not how.minus} | {
    "home_margin": Statistic("home_points", ("home_games",), minus="home_points_allowed")
}
STATISTICS = {"player": PLAYER_STATISTICS, "team": TEAM_STATISTICS, "league": LEAGUE_STATISTICS}
