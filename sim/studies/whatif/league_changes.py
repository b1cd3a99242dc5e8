"""Changes to coaches, rules, the playoff format and results."""

import json
from typing import Any, ClassVar

from pydantic import ConfigDict

from ratings.errors import InputError, close_matches
from ratings.model.settings import Era, HouseRules, OptionalRules, Playoffs, Settings
from ratings.tables.text_files import validated
from sim.runs.forcing import read_forced
from sim.studies.whatif.pending import Change, Dated, PendingScenario
from sim.studies.whatif.rating_changes import TEAM_FIELDS, teams_meant, with_team_card


class SettingsChange(Change):
    """Its keys are the names of the settings to change."""

    model_config = ConfigDict(extra="allow")

    def settings(self, known: list[str] | None = None) -> dict[str, Any]:
        given = self.model_extra or {}
        if not given:
            raise InputError("name a setting and its new value.")
        for name in given:
            if known is not None and name not in known:
                hint = close_matches(name, known) or f" The settings are {', '.join(known)}."
                raise InputError(f"{name} is not a known setting.{hint}")
        return given

    def in_words(self) -> str:
        given = self.settings().items()
        return ", ".join(f"{name} = {json.dumps(value, default=str)}" for name, value in given)


class Coach(Dated, SettingsChange):
    team: str

    def apply(self, pending: PendingScenario) -> str:
        values, teams = self.settings(TEAM_FIELDS), teams_meant(pending.league, self.team)
        for team in teams:
            pending.league = with_team_card(pending.league, team, values)
        return f"{teams[0] if len(teams) == 1 else 'every team'}: {self.in_words()}{self.when()}"


class Rule(SettingsChange):
    SECTIONS: ClassVar[dict[str, Any]] = {
        "era": Era,
        "optional_rules": OptionalRules,
        "house_rules": HouseRules,
    }

    def apply(self, pending: PendingScenario) -> str:
        homes = {name: key for key, model in self.SECTIONS.items() for name in model.model_fields}
        settings = pending.league.settings.model_dump()
        for name, value in self.settings(list(homes)).items():
            settings[homes[name]][name] = value
        pending.league = pending.league.changed(settings=validated(Settings, settings))
        return self.in_words()


class PlayoffFormat(Rule):
    SECTIONS: ClassVar[dict[str, Any]] = {"playoffs": Playoffs}


class Board(SettingsChange):
    def apply(self, pending: PendingScenario) -> str:
        from sim.multistop.settings import board_settings

        if pending.engine != "multistop":
            raise InputError('board settings need engine = "multistop".')
        board = dict(pending.league.settings.multistop)
        for name, value in self.settings().items():
            merges = isinstance(value, dict) and isinstance(board.get(name), dict)
            board[name] = board[name] | value if merges else value
        board_settings(board)
        settings = pending.league.settings.model_copy(update={"multistop": board})
        pending.league = pending.league.changed(settings=settings)
        return self.in_words()


class Force(Change):
    result: str

    def apply(self, pending: PendingScenario) -> str:
        pending.forced.append(read_forced(self.result, pending.league.codes))
        return self.result
