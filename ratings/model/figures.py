"""Electric-football figures: the table of measurements, its file, and roster inspection.

`League.figures` has a row per figure with the columns `COLUMNS`. `ratings.derive_figures` makes
the same table from player cards.
"""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from ratings.errors import InputError, close_matches
from ratings.model.league import MAX_ROSTER
from ratings.tables.table import REQUIRED, describe_range, read_table, write_table

MAX_FIGURES = 50

OFFENSIVE_LINE = ("C", "G", "T", "OL")
BACKS_AND_RECEIVERS = ("RB", "FB", "WR", "TE")
DEFENSE = ("DE", "DT", "DL", "OLB", "ILB", "LB", "CB", "S", "DB")
DARK = ("QB", *BACKS_AND_RECEIVERS, *OFFENSIVE_LINE, "P")
LIGHT = (*DEFENSE, "K")  # the kicker is on the board only with the kickoff team
POSITIONS = DARK + LIGHT


@dataclass(frozen=True)
class Measure:
    """One measurement of a figure on its base. `usual` stands in for an empty cell."""

    low: float
    high: float
    usual: float
    meaning: str
    limit: float = math.inf  # the tournament's, MS-01


MEASURES = {
    "weight_g": Measure(0.5, math.inf, 3.2, "Weight with the base, in grams", limit=4.0),
    "height_mm": Measure(10, math.inf, 32, "Height with the base", limit=48),
    "length_mm": Measure(10, math.inf, 25, "Length of the footprint, front to back", limit=33),
    "width_mm": Measure(8, math.inf, 16, "Width of the footprint", limit=29),
    "speed_mm_s": Measure(10, 400, 60, "Speed on a running base, unopposed"),
    "push": Measure(0.1, 10, 1, "Grip of the base; 1 is ordinary"),
    "curve_deg": Measure(-180, 180, 0, "Steady turn over 100 mm; positive is to the left"),
    "wobble_deg": Measure(0, 90, 4, "SD of the heading after 100 mm"),
    "falls": Measure(0, 100, 1, "Tendency to fall; 1 is ordinary, 0 never"),
    "aim_deg": Measure(0, 45, 3, "A passer's SD in laying the passing stick"),
    "kick_accuracy": Measure(0, 1, 0.8, "A kicker's share of field goals made from 40 yards"),
}
BANNED = {
    "magnet": "has a magnet",
    "boat_base": "stands on a boat base",
    "shell_added": "has something added to the outside of its shell",
}
IDENTITY = ["team", "number", "name", "player_id", "position", "depth", "jersey", "base"]
COLUMNS = [*IDENTITY, *MEASURES, *BANNED]
BASES = ("running", "stationary")

NEEDED = ["team", "number", "position", "weight_g", "speed_mm_s"]
_ALIASES = {"weight": "weight_g", "speed": "speed_mm_s", "no": "number", "pos": "position"} | {
    name.rsplit("_", 1)[0]: name for name in MEASURES if name.endswith(("_mm", "_deg"))
}
_UNITS = {
    "a quarterback": (("QB",), 1),
    "5 offensive linemen": (OFFENSIVE_LINE, 5),
    "5 backs and receivers": (BACKS_AND_RECEIVERS, 5),
    "11 defenders": (DEFENSE, 11),
}


def jersey_of(position: str) -> str:
    """MS-04: the offense, which also returns kickoffs, wears dark."""
    return "dark" if position in DARK else "light"


def legal_numbers(position: str) -> list[str]:
    """MS-03: what a figure of this position may wear."""
    if position in OFFENSIVE_LINE:
        numbers = [*range(50, 80), *range(90, 100)]
    elif position == "QB" or position in BACKS_AND_RECEIVERS:
        numbers = [*range(50), *range(80, 90)]
    else:
        numbers = list(range(100))
    return [*map(str, numbers), *([] if position in ("G", "T", "OL") else ["00"])]


def read_figures(source: str | Path | pd.DataFrame, codes: Collection[str]) -> pd.DataFrame:
    """Read figures.csv for a league with these team codes, and inspect every roster in it."""
    optional = [column for column in COLUMNS if column not in NEEDED]
    table = read_table(source, NEEDED, optional, aliases=_ALIASES)
    table.refuse_other_columns(COLUMNS)
    figures = pd.DataFrame(
        {
            "team": table.teams("team", codes),
            "number": table.parse("number", _jersey_number, dtype="str"),
            "name": table.text("name", blank=""),
            "player_id": table.text("player_id", blank=""),
            "position": table.choices("position", POSITIONS),
            "depth": table.numbers("depth", low=0, high=MAX_ROSTER, whole=True, blank=-1),
            "jersey": table.choices("jersey", ["dark", "light"], blank=""),
            "base": table.choices("base", BASES, blank="running"),
        }
        | {
            name: table.numbers(
                name,
                low=measure.low,
                high=measure.high,
                blank=REQUIRED if name in NEEDED else measure.usual,
            )
            for name, measure in MEASURES.items()
        }
        | {name: table.flags(name) for name in BANNED}
    )
    listed = figures.groupby(["team", "position"]).cumcount() + 1
    figures["depth"] = figures["depth"].where(figures["depth"] >= 0, listed)
    usual_jersey = figures["position"].map(jersey_of)
    figures["jersey"] = figures["jersey"].where(figures["jersey"] != "", usual_jersey)
    check_figures(figures, codes, table.file)
    return figures.astype(dict.fromkeys(["position", "jersey", "base"], "str")).reset_index(
        drop=True
    )


def write_figures(figures: pd.DataFrame, path: str | Path) -> None:
    """Write figures.csv. An existing file is never overwritten."""
    write_table(figures[COLUMNS], path)


def check_figures(
    figures: pd.DataFrame, codes: Collection[str], file: str | Path | None = None
) -> None:
    """Refuse the first figure or squad that breaks a rule. With `file`, the index is its rows."""
    if missing := [column for column in COLUMNS if column not in figures]:
        raise InputError(f"the figures have no column {', '.join(missing)}.", file)
    squads: dict[str, list[Any]] = {}
    for figure in figures[COLUMNS].itertuples():
        squad = squads.setdefault(str(figure.team), [])
        for fault in (*_figure_faults(figure, codes), *_squad_faults(figure, squad)):
            name = f" ({figure.name})" if figure.name else ""
            cause = f"{figure.team} figure {figure.number}{name} {fault}"
            raise InputError(cause, file, figure.Index if file else None)
        squad.append(figure)
    for team, squad in squads.items():
        for unit, (positions, needed) in _UNITS.items():
            if (found := sum(figure.position in positions for figure in squad)) < needed:
                rule = "MS-25" if positions == DEFENSE else "MS-23"
                cause = f"{team} needs {unit} to line up, but has {found} ({rule})."
                raise InputError(cause, file)


def _jersey_number(text: str) -> str:
    digits = re.fullmatch(r"[#']?([0-9]{1,2})([.,]0+)?", text)
    if not digits:
        raise ValueError("but a figure wears 00 or a number from 0 to 99 (MS-03).")
    return "00" if digits[1] == "00" else str(int(digits[1]))


def _figure_faults(figure: Any, codes: Collection[str]) -> Iterator[str]:
    if figure.team not in codes:
        yield f"is not on a team of the league.{close_matches(str(figure.team), codes)}"
    if figure.position not in POSITIONS:
        yield f"plays {figure.position!r}, which is none of {', '.join(POSITIONS)}."
    if not 0 <= figure.depth <= MAX_ROSTER:
        yield f"has depth {figure.depth}, but it must be from 0 to {MAX_ROSTER}."
    for name, measure in MEASURES.items():
        value = getattr(figure, name)
        if value > measure.limit:
            what, unit = name.split("_")
            yield f"has a {what} of {value:g} {unit}; the limit is {measure.limit:g} (MS-01)."
        if not measure.low <= value <= measure.high:
            legal = describe_range(measure.low, min(measure.high, measure.limit))
            yield f"has {name} {value:g}, but it must be {legal}."
    for name, fault in BANNED.items():
        if getattr(figure, name):
            yield f"{fault}, which is not allowed (MS-01)."
    if figure.number not in legal_numbers(figure.position):
        yield f"has a number that a {figure.position} may not wear: {_numbering(figure)} (MS-03)."
    if figure.jersey != jersey_of(figure.position):
        yield f"must wear {jersey_of(figure.position)} at {figure.position} (MS-04)."
    if figure.base not in BASES:
        yield f"has the base {figure.base!r}, but it must be {' or '.join(BASES)}."
    if figure.base == "stationary" and figure.position not in ("QB", "P"):
        yield "is on a stationary base, which only a QB or a punter may use (MS-13)."


def _numbering(figure: Any) -> str:
    if figure.position in OFFENSIVE_LINE:
        return "linemen wear 50-79 or 90-99, and only a center 00"
    if figure.position in DARK and figure.position != "P":
        return "backs and receivers wear 00, 0-49 or 80-89"
    return "numbers are 00 and 0-99"


def _squad_faults(figure: Any, earlier: list[Any]) -> Iterator[str]:
    if any(other.number == figure.number for other in earlier):
        yield "has the number of a team-mate; each must be unique (MS-03)."
    if figure.player_id and any(other.player_id == figure.player_id for other in earlier):
        yield f"has the player_id of a team-mate, {figure.player_id}."
    running = sum(other.base == "running" for other in earlier)
    if figure.base == "running" and running == MAX_FIGURES:
        yield f"is one more than the {MAX_FIGURES} allowed, stationary bases aside (MS-02)."
