"""Files in nflverse's layout for two short seasons that never took place."""

import numpy as np
import pandas as pd

LAST_SEASON, SEASON = 2040, 2041
WEEKS = {LAST_SEASON: 3, SEASON: 1}
CLUBS = """ARI ATL BAL BUF CAR CHI CIN CLE DAL DEN DET GB HOU IND JAX KC LA LAC LV MIA MIN NE NO NYG
    NYJ PHI PIT SEA SF TB TEN WAS"""
# Position: how many players, and how many of them start.
OFFENSE = {"QB": (2, 1), "RB": (3, 1), "WR": (4, 3), "TE": (2, 1), "T": (3, 2), "G": (3, 2)}
OFFENSE |= {"C": (1, 1)}
DEFENSE = {"DE": (3, 2), "DT": (3, 2), "LB": (4, 2), "CB": (4, 3), "S": (3, 2)}
SQUAD = OFFENSE | DEFENSE | {"K": (1, 1), "P": (1, 1)}
CATCHING = {"targets": 6, "receptions": 4, "receiving_yards": 46, "receiving_tds": 0.3}
TACKLING = {"def_tackles_solo": 3, "def_sacks": 0.2, "def_interceptions": 0.07}
# A starter's mean line in a game.
LINES = dict.fromkeys(DEFENSE, TACKLING) | {
    "QB": {"attempts": 33, "completions": 21, "passing_yards": 230, "passing_tds": 1.5}
    | {"passing_interceptions": 0.8, "sacks_suffered": 2.4, "carries": 4, "rushing_yards": 17},
    "RB": CATCHING
    | {"carries": 22, "rushing_yards": 98, "rushing_tds": 0.9, "rushing_fumbles_lost": 0.4}
    | {"kickoff_returns": 2, "kickoff_return_yards": 50},
    "WR": CATCHING | {"punt_returns": 0.6, "punt_return_yards": 6, "special_teams_tds": 0.04},
    "TE": CATCHING,
    "T": {"penalties": 3},
    "K": {"fg_att": 2, "fg_made": 1.7, "pat_att": 2.4, "pat_made": 2.3},
    "P": {"pt_att": 4, "pt_yards": 188},
}
NEVER = "def_tds fumble_recovery_tds sack_fumbles_lost receiving_fumbles_lost pt_blocked"
AT_MOST = {"completions": "attempts", "receptions": "targets", "fg_made": "fg_att"}
AT_MOST |= {"pat_made": "pat_att"}
THEIR_NAMES = {
    "roster": {"player_id": "gsis_id", "player_name": "full_name"},
    "snap_counts": {"pfr_id": "pfr_player_id", "player_name": "player"},
    "stats_player_week": {"player_name": "player_display_name", "opponent": "opponent_team"}
    | {"game_type": "season_type"},
    "play_by_play": {"game_type": "season_type"},
}


def write_made_up_data(folder):
    folder.mkdir()
    random = np.random.RandomState(1)  # numpy keeps this generator's numbers from changing
    games = pd.concat(_games(season, random) for season in WEEKS)
    games.to_parquet(folder / "games.parquet")
    for season, played in games.groupby("season"):
        roster, sides = _roster().assign(season=season), _sides(played)
        appearances = sides.merge(roster.drop(columns="season"))
        present = appearances["starts"] | (random.rand(len(appearances)) < 0.9)
        appearances = appearances[present]
        tables = {
            "roster": roster,
            "snap_counts": _snaps(appearances),
            "stats_player_week": _statistics(appearances, random),
            "play_by_play": _plays(sides, random),
        }
        for name, table in tables.items():
            table.rename(columns=THEIR_NAMES[name]).to_parquet(folder / f"{name}_{season}.parquet")


def _games(season, random):
    rows = [
        {"game_id": f"{season}_{week:02}_{away}_{home}", "season": season, "game_type": "REG"}
        | {"week": week, "gameday": f"{season}-09-{7 * week:02}", "location": "Home"}
        | {"away_team": away, "home_team": home, "overtime": 0, "spread_line": 2.5}
        | {"away_score": random.randint(6, 38), "home_score": random.randint(9, 40)}
        | {"away_moneyline": 120, "home_moneyline": -140}
        | {"away_qb_id": f"{away}-QB1", "home_qb_id": f"{home}-QB1"}
        for week in range(1, WEEKS[season] + 1)
        for away, home in random.permutation(CLUBS.split()).reshape(-1, 2).tolist()
    ]
    return pd.DataFrame(rows)


def _sides(games):
    return pd.concat(
        games[["game_id", "season", "week", "game_type"]].assign(
            team=games[f"{own}_team"], opponent=games[f"{other}_team"]
        )
        for own, other in (("away", "home"), ("home", "away"))
    )


def _roster():
    rows = [
        {"player_id": f"{club}-{position}{depth}", "pfr_id": f"{club}{position}{depth}"}
        | {"player_name": f"{club} {position}{depth}", "team": club, "position": position}
        | {"status": "ACT", "starts": depth <= starters}
        for club in CLUBS.split()
        for position, (players, starters) in SQUAD.items()
        for depth in range(1, players + 1)
    ]
    return pd.DataFrame(rows)


def _snaps(appearances):
    snaps, position = np.where(appearances["starts"], 58, 6), appearances["position"]
    return appearances.drop(columns="player_id").assign(
        offense_snaps=snaps * position.isin(list(OFFENSE)),
        defense_snaps=snaps * position.isin(list(DEFENSE)),
        st_snaps=8,
    )


def _statistics(appearances, random):
    starters = appearances[appearances["starts"]].drop(columns="pfr_id").reset_index(drop=True)
    means = pd.DataFrame([LINES.get(position, {}) for position in starters["position"]]).fillna(0)
    lines = pd.DataFrame(random.poisson(means), columns=means.columns)
    for part, whole in AT_MOST.items():
        lines[part] = lines[part].clip(upper=lines[whole])
    return starters.join(lines).assign(**dict.fromkeys(NEVER.split(), 0))


def _plays(sides, random):
    plays = sides.rename(columns={"team": "posteam", "opponent": "defteam"})
    plays = plays.iloc[np.arange(len(plays)).repeat(60)]
    count = len(plays)
    kind = random.choice(["run", "catch", "miss", "sack"], count, p=[0.43, 0.34, 0.19, 0.04])
    gain = random.geometric(np.where(kind == "run", 0.15, 0.09))
    return plays.assign(
        down=random.choice([1, 2, 3, 4], count, p=[0.44, 0.33, 0.21, 0.02]),
        ydstogo=random.randint(1, 11, count),
        yardline_100=random.randint(1, 90, count),
        play_type=np.where(kind == "run", "run", "pass"),
        yards_gained=np.select(
            [kind == "run", kind == "catch", kind == "sack"], [gain - 2, gain, -7]
        ),
        complete_pass=(kind == "catch").astype(int),
        sack=(kind == "sack").astype(int),
    )
