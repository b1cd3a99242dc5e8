"""The automatic coaches' formations and habits, as data."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import Field, model_validator

from ratings.model.settings import Section
from sim.multistop.rules.alignment import GUNNER_LANE, Base, defense_faults, offense_faults

Kind = Literal["offense", "punt", "defense", "punt-return"]
Role = Literal["C", "G", "T", "QB", "P", "RB", "FB", "WR", "TE", "DE", "DT", "LB", "CB", "S"]

OFFENSIVE_ROLES = ("C", "G", "T", "QB", "P", "RB", "FB", "WR", "TE")
# Formations are written for a base of this size in yards; a game adjusts them to its own figures.
PLAN_LENGTH, PLAN_WIDTH = 2.0, 1.5
DEFENSIVE_ROWS = 3


class Coach(Section):
    """Habits that all automatic coaches share. Team cards add `pass_lean` and `aggressiveness`."""

    pass_share: float = Field(default=0.55, ge=0, le=1, description="On first and ten")
    glance: float = Field(default=0.25, ge=0.125, le=1, description="Seconds between looks")
    alertness: float = Field(default=0.8, ge=0, le=1, description="Sees a tackler coming")
    danger_seconds: float = Field(default=0.55, ge=0, le=3, description="Reacts this near a tackle")
    misjudgment: float = Field(default=0.2, ge=0, le=3, description="SD of a race, in seconds")
    wanted_yards: float = Field(default=20, ge=0, le=100, description="From a pass, on average")
    patience: float = Field(default=4, ge=0.5, le=30, description="Seconds until any pass will do")
    pursuit: float = Field(default=0.9, ge=0.1, le=2, description="Credits tacklers with this pace")
    blockers: int = Field(default=1, ge=0, le=10, description="Pivoted at a stoppage")
    go_for_it: float = Field(default=4, ge=0, le=99, description="Fourth down, yards to go")
    fake_punts: float = Field(default=0.04, ge=0, le=1)
    touchbacks: float = Field(default=0.3, ge=0, le=1, description="Taken before set-up")
    feared_cover: int = Field(
        default=10, ge=0, le=12, description="Free kickers to force a touchback"
    )
    cushion: float = Field(default=6, ge=0, le=30, description="Yards a safety gives a receiver")


class Slot(Section):
    """One figure's place, square to the line. Both sides measure to the offense's left."""

    role: Role
    across: float = Field(default=0, ge=-30, le=30, description="Yards from the middle")
    depth: float = Field(default=0, ge=0, le=40, description="From the line to the base's front")
    gunner: bool = False
    covers: int = Field(default=0, ge=0, le=5, description="Over the nth widest receiver")

    @property
    def side(self) -> int:
        """1 to the left of the center, -1 to his right and 0 in line with him."""
        return (self.across >= PLAN_WIDTH) - (self.across <= -PLAN_WIDTH)


class Formation(Section):
    """`runs` and `passes` weigh it among those of its kind when that play is called or expected."""

    name: str = Field(min_length=1, max_length=40)
    kind: Kind
    runs: float = Field(default=1, ge=0, le=1000)
    passes: float = Field(default=1, ge=0, le=1000)
    figures: tuple[Slot, ...] = Field(max_length=22)

    @property
    def has_ball(self) -> bool:
        return self.kind in ("offense", "punt")

    @property
    def rows(self) -> list[float]:
        """The depths at which a defense stands."""
        return sorted({slot.depth for slot in self.figures})

    @property
    def files(self) -> list[list[Slot]]:
        """The backs to the right, in the middle and to the left, each from front to back."""
        backs = [slot for slot in self.figures if slot.role in ("QB", "P", "RB", "FB")]
        backs.sort(key=lambda slot: slot.depth)
        return [[slot for slot in backs if slot.side == side] for side in (-1, 0, 1)]

    @model_validator(mode="after")
    def _legal(self) -> "Formation":
        bases = [
            Base(f"figure {place} ({slot.role})", slot.role, slot.across, slot.depth)._replace(
                length=PLAN_LENGTH, width=PLAN_WIDTH, gunner=slot.gunner
            )
            for place, slot in enumerate(self.figures, 1)
        ]
        punt = self.kind.startswith("punt")
        faults = [
            f"{base.name} belongs to the other side (MS-04)"
            for base in bases
            if (base.role in OFFENSIVE_ROLES) != self.has_ball
        ]
        faults = faults or (offense_faults if self.has_ball else defense_faults)(bases, punt)
        for fault in faults or self._unadjustable():
            raise ValueError(f"in the formation {self.name!r}, {fault}")
        return self

    def _unadjustable(self) -> list[str]:
        """Limits of ours, under which a formation can be made legal for any figures at any spot."""
        slots = self.figures
        if self.has_ball:
            wide = [slot for slot in slots if slot.role in ("WR", "TE")]
            limits = {
                "at most 4 receivers may be on one side": all(
                    sum(side * slot.across > 0 for slot in wide) <= 4 for side in (1, -1)
                ),
                f"a gunner must be the widest on his side, {GUNNER_LANE} yards out or more": all(
                    abs(slot.across) >= GUNNER_LANE
                    and all(other.across / slot.across <= 1 for other in wide)
                    for slot in slots
                    if slot.gunner
                ),
            }
        else:
            front = sum(slot.depth == self.rows[0] for slot in slots)
            fewest, most = (5, 5) if self.kind == "punt-return" else (3, 8)
            limits = {
                f"defenders may stand at {DEFENSIVE_ROWS} depths at most": len(self.rows)
                <= DEFENSIVE_ROWS,
                f"the front row must hold from {fewest} to {most}": fewest <= front <= most,
            }
        return [limit for limit, kept in limits.items() if not kept]


@cache
def built_in_formations() -> tuple[Formation, ...]:
    text = files("sim.multistop.coaches").joinpath("playbook.toml").read_text(encoding="utf-8")
    return tuple(Formation.model_validate(entry) for entry in tomllib.loads(text)["formations"])


def playbook(own: tuple[Formation, ...]) -> tuple[Formation, ...]:
    """A league's own formations, and the built-in ones of every kind that it has none of."""
    replaced = {formation.kind for formation in own}
    return own + tuple(entry for entry in built_in_formations() if entry.kind not in replaced)
