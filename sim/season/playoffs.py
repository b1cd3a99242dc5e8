"""Single-elimination playoffs of any size, for many seasons at once."""

from collections.abc import Callable, Sequence

import numpy as np

from ratings.model.schedule import GAME_TYPES
from ratings.model.settings import Playoffs

EXITS = (*GAME_TYPES, "SB_WIN")

# Takes the round and the away and home teams, by season and game; returns the winners.
PlayRound = Callable[[int, np.ndarray, np.ndarray], np.ndarray]


def rounds_for(clubs: int) -> int:
    return max(clubs - 1, 0).bit_length()


class Bracket:
    """Each conference plays until one club is left; then those champions meet."""

    def __init__(self, conferences: Sequence[np.ndarray], rules: Playoffs) -> None:
        self.rules = rules
        self.conferences = conferences if rules.teams_per_conference else []
        self.fields = [min(len(teams), rules.teams_per_conference) for teams in self.conferences]
        self.conference_rounds = rounds_for(max(self.fields, default=0))
        self.rounds = self.conference_rounds + rounds_for(len(self.fields))

    @property
    def survivors(self) -> list[int]:
        """How many clubs are left after each round."""
        early = [
            sum(min(field, 2**left) for field in self.fields)
            for left in range(self.conference_rounds)
        ]
        return [*early[::-1], *(2**left for left in range(rounds_for(len(self.fields)))[::-1])]

    def game_type(self, round_: int) -> int:
        """A position in `GAME_TYPES`. Rounds are named back from the final; early ones are WC."""
        return max(len(GAME_TYPES) - 1 - (self.rounds - round_), 1)

    def exits(self, rounds: np.ndarray) -> np.ndarray:
        """Positions in `EXITS`, for what `play` returned."""
        named = [0, *(self.game_type(round_) for round_ in range(1, self.rounds + 2))]
        return np.array(named, np.int8)[rounds]

    def play(self, seeds: np.ndarray, strength: np.ndarray, play_round: PlayRound) -> np.ndarray:
        """The round in which each club lost: 0 if it missed out, and one past the last if it won.

        `seeds` holds the conference ranks, and `strength` the order among conference champions,
        lowest first. All three are indexed by season and team.
        """
        reached = np.zeros(seeds.shape, np.int32)
        if not self.fields:
            return reached
        fields = [
            teams[np.argsort(seeds[:, teams], axis=1)[:, :size]]
            for teams, size in zip(self.conferences, self.fields, strict=True)
        ]
        early = range(1, self.conference_rounds + 1)
        champions = np.hstack(self._play_down(fields, seeds, early, play_round, reached))
        late = range(self.conference_rounds + 1, self.rounds + 1)
        field = _in_order(champions, strength)
        (champion,) = self._play_down([field], strength, late, play_round, reached)
        np.put_along_axis(reached, champion, self.rounds + 1, axis=1)
        return reached

    def _play_down(
        self,
        fields: list[np.ndarray],
        seeds: np.ndarray,
        rounds: range,
        play_round: PlayRound,
        reached: np.ndarray,
    ) -> list[np.ndarray]:
        """Cut each field to one club. The last slot meets the first that has no bye."""
        for round_ in rounds:
            survivors = 2 ** (rounds[-1] - round_)
            games = [max(field.shape[1] - survivors, 0) for field in fields]
            byes = [field.shape[1] - 2 * count for field, count in zip(fields, games, strict=True)]
            upper = np.hstack([f[:, b:survivors] for f, b in zip(fields, byes, strict=True)])
            lower = np.hstack([field[:, survivors:][:, ::-1] for field in fields])
            upper_hosts = np.take_along_axis(seeds, upper, 1) < np.take_along_axis(seeds, lower, 1)
            home = np.where(upper_hosts, upper, lower)
            winners = play_round(round_, upper + lower - home, home)
            np.put_along_axis(reached, upper + lower - winners, round_, axis=1)
            by_field = np.split(winners, np.cumsum(games)[:-1], axis=1)
            fields = [
                np.hstack([field[:, :rested], won])
                for field, rested, won in zip(fields, byes, by_field, strict=True)
            ]
            if self.rules.reseed:
                fields = [_in_order(field, seeds) for field in fields]
        return fields


def _in_order(field: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    return np.take_along_axis(field, np.argsort(np.take_along_axis(seeds, field, 1), axis=1), 1)
