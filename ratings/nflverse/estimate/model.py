"""The settings of the estimate, and those that are shipped in settings.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import tomli_w

SHIPPED = Path(__file__).with_name("settings.toml")


@dataclass(frozen=True)
class Dynamics:
    """How strengths change. A spread, drift or jump is a standard deviation in points a game."""

    drift: float  # of an offense or a defense, each week
    fade: float  # share of it that is lost each week
    jump: float  # each off-season
    lost: float  # share that is lost then
    together: float  # correlation of the changes in a team's offense and defense
    quarterback_spread: float  # before his first start
    quarterback_drift: float
    quarterback_lost: float
    level_drift: float  # of the league's scoring
    shared_luck: float  # correlation of the chance in two opponents' points


@dataclass(frozen=True)
class Model:
    """`margins` and `totals` each weigh the `SIGNS` and `TERMS` of `evidence`, in points."""

    fitted_on: list[int]
    dynamics: Dynamics
    margins: Mapping[str, float]
    totals: Mapping[str, float]

    def as_toml(self) -> str:
        seasons = f"fitted_on = {self.fitted_on}\n\n"
        tables = {name: part for name, part in asdict(self).items() if name != "fitted_on"}
        return seasons + tomli_w.dumps(tables)


@cache
def shipped_model() -> Model:
    parts = tomllib.loads(SHIPPED.read_text("utf-8"))
    return Model(dynamics=Dynamics(**parts.pop("dynamics")), **parts)
