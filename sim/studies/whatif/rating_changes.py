"""Changes to the numbers on player cards, team cards and electric-football figures."""

from typing import Any

import pandas as pd
from pydantic import field_validator

from ratings.errors import InputError, close_matches
from ratings.make.derived_figures import figures_of
from ratings.model import figures as board
from ratings.model.cards import RATINGS
from ratings.model.league import League
from ratings.model.team_card import TeamCard
from ratings.tables.cells import column_name, loose
from ratings.tables.table import describe_range
from ratings.tables.text_files import validated
from ratings.teams import find_team, team_code
from sim.studies.whatif.pending import Dated, PendingScenario
from sim.studies.whatif.player_changes import who
from sim.studies.whatif.rosters import UNITS, find_player

EVERY_TEAM = "all"
TEAM_FIELDS = [
    name
    for name in TeamCard.model_fields
    if name not in ("team", "name", "conf", "division", "last_rank")
]
FORM_RATINGS = [name for name, rating in RATINGS.items() if rating.form]

# Measured figures may give only a line, not a position in it.
_LINES = {"OL": "T", "DL": "DE", "LB": "ILB", "DB": "CB"}


def teams_meant(league: League, team: str) -> list[str]:
    if team.casefold() == EVERY_TEAM and not find_team(team, league.codes):
        return league.codes
    return [team_code(team, league.codes)]


def with_team_card(league: League, team: str, values: dict[str, Any]) -> League:
    rows = league.teams.to_dict("records")
    place = league.codes.index(team)
    rows[place] = validated(TeamCard, rows[place] | values).model_dump()
    return league.changed(teams=pd.DataFrame(rows))


class RatingChange(Dated):
    """Changes the ratings of one player, of a team's unit, or of a whole team."""

    player: str | None = None
    team: str | None = None
    unit: str | None = None
    rating: tuple[str, ...] = ()

    @field_validator("rating", mode="before")
    @classmethod
    def _one_or_several(cls, rating: Any) -> Any:
        return [rating] if isinstance(rating, str) else rating

    def changed(self, name: str, old: pd.Series, low: float, high: float, whole: bool) -> pd.Series:
        """The new values of a rating that has this legal range."""
        raise NotImplementedError

    def on_team_card(self, name: str, old: Any) -> Any:
        raise NotImplementedError

    def in_words(self) -> str:
        raise NotImplementedError

    def apply(self, pending: PendingScenario) -> str:
        if self.player is None and self.team is None:
            raise InputError(f'give a player or a team; team = "{EVERY_TEAM}" is the whole league.')
        if self.player is not None and self.unit is not None:
            raise InputError("give a player or a unit, not both.")
        names = list(dict.fromkeys(map(column_name, self.rating)))
        known = [*RATINGS, *TEAM_FIELDS, *board.MEASURES]
        for name in names:
            if name not in known:
                raise InputError(f"there is no rating {name!r}.{close_matches(name, known)}")
        whose = ""
        on_cards = [name for name in names if name in RATINGS]
        if on_cards or not names:
            whose = self._change_cards(pending, on_cards)
        if on_figures := [name for name in names if name in board.MEASURES]:
            whose = self._change_figures(pending, on_figures)
        if on_teams := [name for name in names if name in TEAM_FIELDS]:
            whose = self._change_teams(pending, on_teams)
        return f"{whose}: {', '.join(names) or 'skill ratings'} {self.in_words()}{self.when()}"

    def _group(self, league: League, table: pd.DataFrame) -> tuple[pd.Series, str]:
        """The rows of the team or its unit, and their name."""
        assert self.team is not None
        teams = teams_meant(league, self.team)
        rows, whose = table["team"].isin(teams), teams[0] if len(teams) == 1 else "every team's"
        if self.unit is None:
            return rows, whose.removesuffix("'s")
        units = {loose(unit): unit for unit in UNITS}
        if loose(self.unit) not in units:
            hint = close_matches(self.unit, UNITS) or f" The units are {', '.join(UNITS)}."
            raise InputError(f"there is no unit {self.unit!r}.{hint}")
        unit = units[loose(self.unit)]
        return rows & table["position"].replace(_LINES).isin(UNITS[unit]), f"{whose} {unit}"

    def _change_cards(self, pending: PendingScenario, names: list[str]) -> str:
        cards = pending.league.cards.copy(deep=False)
        if self.player is None:
            rows, whose = self._group(pending.league, cards)
        else:
            card = find_player(pending.league, self.player, self.team)
            rows, whose = pd.Series(cards.index == card.name, cards.index), who(card)
        for team in cards["team"][rows].unique():
            pending.require_cards(team)
        positions = set(cards["position"][rows])
        printed = [n for n in names or FORM_RATINGS if positions & set(RATINGS[n].positions)]
        for name in names:
            if name not in printed:
                holders = ", ".join(RATINGS[name].positions)
                raise InputError(f"{whose} has no {name}; it is on the cards of {holders}.")
        if not printed:
            raise InputError(f"{whose} has no skill ratings; name the rating to change.")
        for name in printed:
            rating, old = RATINGS[name], cards[name]
            new = self.changed(name, old, rating.low, rating.high, rating.whole)
            cards[name] = old.mask(rows & old.notna(), new)
        pending.league = pending.league.changed(cards=cards)
        return whose

    def _change_figures(self, pending: PendingScenario, names: list[str]) -> str:
        if pending.engine != "multistop":
            raise InputError(f'{names[0]} belongs to a figure, so it needs engine = "multistop".')
        figures = figures_of(pending.league).reset_index(drop=True)
        if self.player is None:
            rows, whose = self._group(pending.league, figures)
        else:
            rows, whose = self._figure(pending.league, figures)
        if not rows.any():
            raise InputError(f"{whose} has no figure on the board.")
        for name in names:
            measure = board.MEASURES[name]
            high = min(measure.high, measure.limit)
            new = self.changed(name, figures[name], measure.low, high, False)
            figures[name] = figures[name].mask(rows, new)
        own = [] if pending.league.figures is None else pending.league.figures["team"]
        kept = figures["team"].isin({*own, *figures["team"][rows]})
        pending.league = pending.league.changed(figures=figures[kept].reset_index(drop=True))
        return whose

    def _figure(self, league: League, figures: pd.DataFrame) -> tuple[pd.Series, str]:
        """A figure by its number, as "#12", or as a player is found."""
        assert self.player is not None
        ids = figures["player_id"].mask(figures["player_id"] == "", "#" + figures["number"])
        numbered = self.player.startswith("#")
        like_cards = figures.assign(
            player_id="#" + figures["number"] if numbered else ids, player_name=figures["name"]
        )
        figure = find_player(league.changed(cards=like_cards), self.player, self.team)
        name = figure["name"] or f"#{figure['number']}"
        rows = pd.Series(figures.index == figure.name, figures.index)
        return rows, f"{name} ({figure['team']} {figure['position']})"

    def _change_teams(self, pending: PendingScenario, names: list[str]) -> str:
        if self.team is None or self.player is not None or self.unit is not None:
            raise InputError(f"{names[0]} is on the team's own card; give only the team.")
        for team in teams_meant(pending.league, self.team):
            old = pending.league.teams.iloc[pending.league.codes.index(team)]
            values = {name: self.on_team_card(name, old[name]) for name in names}
            pending.league = with_team_card(pending.league, team, values)
        return self._group(pending.league, pending.league.teams)[1]


class Set(RatingChange):
    rating: tuple[str, ...]
    value: float | str

    def apply(self, pending: PendingScenario) -> str:
        if not self.rating:
            raise InputError("name the rating to set.")
        return super().apply(pending)

    def changed(self, name: str, old: pd.Series, low: float, high: float, whole: bool) -> pd.Series:
        symbols = RATINGS[name].symbols if name in RATINGS else {}
        by_spelling = {loose(symbol): number for symbol, number in symbols.items()}
        value = by_spelling.get(loose(self.value)) if isinstance(self.value, str) else self.value
        if value is None or not low <= value <= high or (whole and value % 1):
            legal = describe_range(low, high, whole, symbols)
            raise InputError(f"{name} cannot be {self._shown()}; it must be {legal}.")
        return pd.Series(float(value), old.index)

    def on_team_card(self, name: str, old: Any) -> Any:
        return self.value

    def in_words(self) -> str:
        return f"set to {self._shown()}"

    def _shown(self) -> str:
        return repr(self.value) if isinstance(self.value, str) else f"{self.value:g}"


class Shift(RatingChange):
    by: float

    def changed(self, name: str, old: pd.Series, low: float, high: float, whole: bool) -> pd.Series:
        if whole and self.by % 1:
            raise InputError(f"{name} moves only by whole numbers, not by {self.by:g}.")
        if name in RATINGS and "#" in RATINGS[name].symbols:  # a kick never tried has no number
            return old.mask(old >= 0, (old + self.by).clip(0, high))
        return (old + self.by).clip(low, high)

    def on_team_card(self, name: str, old: Any) -> Any:
        if isinstance(old, str):
            raise InputError(f"{name} is a choice, not a number; use the action set.")
        return old + self.by

    def in_words(self) -> str:
        return f"{self.by:+g}"
