"""Finding cards, and the layout that shows them under the rulebook's labels."""

import unicodedata
from collections.abc import Mapping
from typing import Any

import pandas as pd

from ratings.errors import InputError, close_matches
from ratings.folders.card_files import as_written
from ratings.folders.folder import LeagueSource, load_league
from ratings.model.cards import RATINGS
from ratings.notices import gives_notices
from ratings.tables.cells import loose
from ratings.teams import team_code

# A card's lines, in order: the label, and the ratings that it shows side by side.
LINES = {
    "QB rating": "qb_rating",
    "Screen": "screen_hi screen_lo",
    "Quick": "quick_hi quick_lo",
    "Inter.": "intermediate_hi intermediate_lo",
    "Deep": "deep_hi deep_lo",
    "PRS": "pressure_hi pressure_lo",
    "INT from": "interception_hi interception_lo",
    "PKT": "pocket",
    "SCR": "scramble",
    "LEAD": "lead",
    "P-A": "play_action",
    "H-R": "hot_read",
    "Read Safety": "read_safety",
    "Snap FUM": "snap_fumble",
    "Read Hole": "read_hole",
    "BREAK": "break_through",
    "Routes Q/I/D": "quick_route intermediate_route deep_route",
    "RAC": "rac",
    "Pass YAC": "pass_yac",
    "CTH": "big_catch",
    "DRP": "drop",
    "NG/DL/LB": "no_gain line_level backer_level",
    "BRK": "breakaway long_gain",
    "Run YAC": "run_yac",
    "FUM": "fumble",
    "WORK": "work",
    "Short/goal %": "short_yardage goal_line",
    "Target depth": "target_depth",
    "Red zone %": "red_zone",
    "Benching": "benching",
    "Run Block": "run_block",
    "Pass Block": "pass_block",
    "Screen Block": "screen_block",
    "Power": "power",
    "Play Run": "play_run",
    "Tackle": "tackle",
    "HIT": "hit",
    "Force FUM": "force_fumble",
    "Pressure": "pressure",
    "SACK": "sack",
    "QBH": "qb_hit",
    "QBF": "strip",
    "Cover Q/I/D": "quick_cover intermediate_cover deep_cover",
    "PBU": "breakup",
    "INT": "intercept",
    "INT grade": "intercept_grade",
    "HELP": "safety_help",
    "KICKOFF": "kickoff",
    "SKY/SQ": "squib",
    "To 19": "length_10 accuracy_10",
    "20-29": "length_20 accuracy_20",
    "30-39": "length_30 accuracy_30",
    "40-49": "length_40 accuracy_40",
    "50+": "length_50 accuracy_50",
    "XP": "extra_point",
    "POWER": "power_grade",
    "ACCURACY": "accuracy_grade",
    "Clutch": "clutch",
    "Own half": "punt_own",
    "Past the 50": "punt_far",
    "FC": "fair_catch",
    "LONG": "long_punt",
    "LIMIT": "punt_limit",
    "PIN": "pin",
    "DIRECT": "directional",
    "SKY": "sky",
    "COVER": "coverage",
    "Penalty": "penalty",
    "Pass penalty": "pass_penalty",
    "Games out": "games_missed",
}


def rating_text(name: str, value: float, decimals: int = 1) -> str:
    written = as_written(name, value)
    return written if isinstance(written, str) else f"{round(written, decimals) + 0:g}"


def in_use(name: str, variant: str) -> bool:
    """Do "historical" or "projection" cards carry this rating?"""
    return ("(P)" if variant == "historical" else "(H)") not in RATINGS[name].meaning


def card_lines(card: Mapping[str, Any], variant: str, decimals: int = 1) -> dict[str, str]:
    """The text beside each label on this player's card."""
    lines = {}
    for label, ratings in LINES.items():
        names = ratings.split()
        if card["position"] in RATINGS[names[0]].positions and in_use(names[0], variant):
            lines[label] = "/".join(rating_text(name, card[name], decimals) for name in names)
    return lines


def card_marks(card: Mapping[str, Any]) -> list[str]:
    """A stopper's color and a star."""
    marks = []
    if card["stopper"] > 0:
        marks.append(f"{as_written('stopper', card['stopper'])} stopper")
    if card["star"] > 0:
        marks.append(f"star {card['star']:g}")
    if card["star_receiver"] > 0:
        marks.append("star receiver")
    return marks


@gives_notices
def find_cards(
    league: LeagueSource = None, *, team: str | None = None, player: str | None = None
) -> pd.DataFrame:
    """Find the cards of a team, of a player, or of a player on a team.

    league: a built-in name, a league folder or a `League`; by default the newest built-in one.
    team: a team's code.
    player: a player_id, a name or, if no name fits, part of one. Accents do not count.

    Returns a DataFrame with a row per card, without the ratings that none of them has.

    Example:
        ratings.find_cards("nfl-2025", team="BUF", player="Josh Allen")
    """
    league = load_league(league)
    cards = league.cards
    if team is not None:
        team = team_code(team, league.codes)
        cards = cards[cards["team"] == team]
    if player is not None:
        names, wanted = cards["player_name"].map(_spelling), _spelling(player)
        found = (cards["player_id"] == player) | (names == wanted)
        if not found.any():
            found = names.str.contains(wanted, regex=False)
        if not found.any():
            hint = close_matches(player, cards["player_name"])
            raise InputError(f"{team or league.settings.name} has no player {player!r}.{hint}")
        cards = cards[found]
    return cards.dropna(axis="columns", how="all").reset_index(drop=True)


def _spelling(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name)
    return loose("".join(c for c in letters if not unicodedata.combining(c)))
