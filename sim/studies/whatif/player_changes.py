"""Changes to who plays."""

from typing import Annotated, ClassVar

import pandas as pd
from pydantic import Field

from ratings.errors import InputError
from ratings.make.mixing import rated_for
from ratings.model.league import MAX_ROSTER
from ratings.teams import team_code
from sim.studies.whatif import rosters
from sim.studies.whatif.pending import Dated, PendingScenario

Depth = Annotated[int, Field(ge=1, le=MAX_ROSTER)]


def who(card: pd.Series) -> str:
    return f"{card['player_name']} ({card['team']} {card['position']})"


class Bench(Dated):
    NEEDS_OWN_LEAGUE: ClassVar[bool] = False

    player: str
    team: str | None = None

    def apply(self, pending: PendingScenario) -> str:
        card = rosters.find_player(pending.league, self.player, self.team)
        final = pending.last_week
        first, last = self.span(final)
        games = None if (first, last) == (1, final) else pending.games_in(card["team"], first, last)
        pending.league = rosters.bench(pending.league, card, games)
        when = f"week {first}" if first == last else f"weeks {first} to {last}"
        return f"{who(card)} misses {when if self.weeks else 'the season'}"


class Start(Dated):
    player: str
    team: str | None = None
    depth: Depth = 1

    def apply(self, pending: PendingScenario) -> str:
        card = rosters.find_player(pending.league, self.player, self.team)
        pending.require_cards(card["team"])
        pending.league = rosters.start(pending.league, card, self.depth)
        drawn = pending.league.settings.house_rules.absences == "drawn"
        games = "every game for which he is fit" if drawn else "every game"
        return f"{who(card)} plays {games} as {card['position']}{self.depth}{self.when()}"


class Move(Dated):
    player: str
    to: str
    team: str | None = None
    from_league: str | None = None
    depth: Depth | None = None

    def apply(self, pending: PendingScenario) -> str:
        source = pending.league if self.from_league is None else pending.donors[self.from_league]
        card = rosters.find_player(source, self.player, self.team)
        to = team_code(self.to, pending.league.codes)
        pending.require_cards(to)
        if self.from_league is None:
            if to == card["team"]:
                return f"{who(card)} stays where he is"  # as in a sweep over every team
            pending.require_cards(card["team"])
            pending.league = rosters.release(pending.league, card)
        else:
            card = rated_for(pending.league.settings, source.cards, source.settings).loc[card.name]
        depth = self.depth or max(card["depth"], 1)
        pending.league = rosters.sign(pending.league, card, to, depth)
        origin = "" if self.from_league is None else f" of {source.settings.name}"
        return f"{who(card)}{origin} joins {to} as {card['position']}{depth}{self.when()}"


class Trade(Dated):
    players: tuple[str, str]
    teams: tuple[str, str] | None = None

    def apply(self, pending: PendingScenario) -> str:
        one, other = (
            rosters.find_player(pending.league, player, team)
            for player, team in zip(self.players, self.teams or (None, None), strict=True)
        )
        if one["team"] == other["team"]:
            if one["player_id"] == other["player_id"]:
                return f"{who(one)} stays where he is"
            raise InputError(f"{who(one)} and {who(other)} are team-mates.")
        for card in (one, other):
            pending.require_cards(card["team"])
            pending.league = rosters.release(pending.league, card)
        for card, gone in ((one, other), (other, one)):
            depth = (gone if gone["position"] == card["position"] else card)["depth"]
            pending.league = rosters.sign(pending.league, card, gone["team"], max(depth, 1))
        return f"{who(one)} is traded for {who(other)}{self.when()}"
