"""Leagues of average starters: a blank sheet for a fictional league, and the charts' yardstick."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ratings.model.cards import RATINGS, typical_card
from ratings.model.league import IDENTITY, MAT_COLUMNS, League
from ratings.model.settings import Settings
from ratings.model.team_card import TeamCard

# Position: the first jersey number, and how many players.
_SQUAD = {
    "QB": (10, 3), "RB": (20, 3), "FB": (44, 1), "WR": (80, 5), "TE": (86, 3),
    "T": (70, 3), "G": (60, 3), "C": (50, 2), "DE": (90, 3), "DT": (95, 3),
    "OLB": (53, 3), "ILB": (57, 3), "CB": (24, 5), "S": (31, 3), "K": (3, 1), "P": (5, 1),
}  # fmt: skip

# Rating or mats: who has any, as position and depth.
_ROLES: dict[str, dict[str, Any]] = {
    "carry_share": {"RB1": 56, "RB2": 26, "RB3": 7, "QB1": 8, "WR1": 3},
    "target_share": {"WR1": 24, "WR2": 18, "WR3": 11, "WR4": 5, "TE1": 17, "TE2": 7}
    | {"RB1": 11, "RB2": 6, "FB1": 1},
    "workload_mats": {"RB1": "green blue red", "RB2": "yellow", "RB3": "white"},
    "target_mats": {"WR1": "green", "WR2": "blue", "TE1": "yellow", "WR3": "red", "TE2": "white"},
    "stopper": {"ILB1": 1, "S2": 2, "OLB1": 3},
    "star": {"DE1": 1, "CB1": 2},
    "star_receiver": {"WR1": 1},
    "recovery_share": {"DE1": 20, "DT1": 15, "ILB1": 25, "CB1": 20, "S1": 20},
    "interception_share": {"CB1": 25, "CB2": 20, "S1": 25, "S2": 15, "ILB1": 15},
    "kick_return_share": {"RB3": 70, "WR5": 30},
    "punt_return_share": {"WR4": 100},
}


def _roles(player: str) -> dict[str, Any]:
    return {name: holders[player] for name, holders in _ROLES.items() if player in holders}


def generic_league(teams: Sequence[str] = ("AWAY", "HOME"), **settings: Any) -> League:
    """Identical teams whose every player has the typical ratings of his position."""
    defaults = {"name": "generic", "season": 2025, "playoffs": {"teams_per_conference": 2}}
    codes, rules = sorted(teams), Settings.model_validate(defaults | settings)
    typical = {position: typical_card(rules, position) for position in _SQUAD}
    cards = [
        {"team": team, "player_id": f"{team}-{position}{depth}"}
        | {"player_name": f"{team.title()} {position}{depth}", "position": position}
        | {"number": str(first_number + depth - 1), "depth": depth}
        | dict.fromkeys(MAT_COLUMNS, "")
        | typical[position]
        | {
            name: who[f"{position}{depth}"]
            for name, who in _ROLES.items()
            if f"{position}{depth}" in who
        }
        for team in codes
        for position, (first_number, players) in _SQUAD.items()
        for depth in range(1, players + 1)
    ]
    return League(
        rules,
        pd.DataFrame([TeamCard(team=code, name=code.title()).model_dump() for code in codes]),
        pd.DataFrame(cards, columns=[*IDENTITY, *MAT_COLUMNS, *RATINGS]).astype(
            dict.fromkeys(RATINGS, float)
        ),
    )
