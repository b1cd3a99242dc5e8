"""Words for a filmed game: a description of each play, and a caption for each stop of the board."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ratings.records import Rows
from sim.football.play import Play, PlayType, Result, Score
from sim.multistop.board.state import ELEVEN, NO_ONE, PASSER, Event, Foul

_STICKS = ("red", "white", "blue")
_PHRASES = {
    Event.SNAP: "Snap: both sides pivot",
    Event.CARRY: "{who} has the ball",
    Event.STOPPAGE: "Stoppage {detail}",
    Event.PITCH: "Pitch to {who}",
    Event.CROSSED: "{who} crosses the line",
    Event.THROW: "{passer} passes to {who} on the {stick} stick",
    Event.CATCH: "Caught by {who}",
    Event.INTERCEPTION: "INTERCEPTED by {who}",
    Event.INELIGIBLE: "Incomplete: {who} is {unable}",
    Event.OVERRUN: "Incomplete: {who} overruns the ball",
    Event.INTERFERENCE: "Flag on {who}",
    Event.FUMBLE: "He falls and FUMBLES to {who}",
    Event.PUNT: "{who} punts",
    Event.RETURN: "{who} takes the kick",
    Event.RECOVERY: "{who} gets to the ball",
    Event.TACKLE: "Tackled by {who}",
    Event.OUT_OF_BOUNDS: "Out of bounds",
    Event.TOUCHDOWN: "Into the end zone",
    Event.FELL: "He falls with nobody near",
    Event.WHISTLE: "Whistled dead",
    Event.TOUCHBACK: "Touchback",
}
_ROUTINE = (
    Event.NONE,
    Event.SET,
    Event.SNAP,
    Event.STOPPAGE,
    Event.PIVOTS,
    Event.CROSSED,
    Event.TOUCHDOWN,
    Event.INTERFERENCE,
    Event.TOUCHBACK,
)
_SCORES = {Score.TOUCHDOWN: "TOUCHDOWN", Score.SAFETY: "SAFETY", Score.TWO_POINTS: "Two points"}


class Narrator:
    """`codes` and `squads` are the away team's and the home team's."""

    def __init__(
        self, codes: Sequence[str], squads: Sequence[pd.DataFrame], formations: Sequence[str]
    ) -> None:
        self._codes, self._formations = codes, formations
        self._names = [
            ("#" + squad["number"] + " " + squad["name"]).str.strip().to_dict() for squad in squads
        ]

    def tell(self, plays: Rows[Play], frames: np.ndarray) -> tuple[list[str], list[str]]:
        """The plays' descriptions and the frames' captions."""
        captions = [""] * len(frames)
        told: list[list[str]] = [[] for _ in range(len(plays))]
        for index in np.flatnonzero(frames["event"]):
            frame = frames[index]
            captions[index] = self._caption(plays[frame["play"]], frame)
            if frame["event"] in (Event.THROW, Event.PUNT):
                told[frame["play"]].clear()  # it names who had the ball
            if frame["event"] not in _ROUTINE:
                told[frame["play"]].append(captions[index])
        descriptions = [
            ". ".join(filter(None, [self._opening(play), *action, *self._outcome(play)])) + "."
            for play, action in zip(plays, told, strict=True)
        ]
        return descriptions, captions

    def _caption(self, play: Play, frame: np.void) -> str:
        event, actor, detail = Event(frame["event"]), int(frame["actor"]), int(frame["detail"])
        if event == Event.SET:
            if actor == NO_ONE:
                return "Set for the kick"
            return f"{self._formations[actor]} against {self._formations[detail]}"
        if event == Event.PIVOTS:
            pivoted = (frame["marks"] & 8) > 0
            counts = [int(pivoted[:ELEVEN].sum()), int(pivoted[ELEVEN:].sum())]
            sides = (f"{self._codes[play.offense ^ side]} {n}" for side, n in enumerate(counts))
            return (f"The dice show {detail}. " if detail else "") + f"Pivots: {', '.join(sides)}"
        who = unable = ""
        if actor != NO_ONE:
            who = self._names[play.offense ^ (actor >= ELEVEN)][frame["place"][actor]]
            unable = "out of bounds" if actor >= PASSER else "an ineligible lineman"
            if actor < ELEVEN and frame["marks"][actor] & 4:
                unable = "engaged"
            elif actor >= PASSER and frame["detail"]:
                unable = "a gunner"
        if event in (Event.CATCH, Event.OVERRUN) and frame["place"][actor] == play.carrier:
            return "Caught" if event == Event.CATCH else "Incomplete: he overruns the ball"
        if event == Event.WHISTLE and frame["carrier"] == NO_ONE:
            return "Nobody reaches the ball"
        return _PHRASES[event].format(
            who=who,
            passer=self._names[play.offense].get(play.passer),
            detail=detail,
            stick=_STICKS[detail % 3],
            unable=unable,
        )

    def _opening(self, play: Play) -> str:
        team = self._codes[play.offense]
        good = "is GOOD" if play.result == Result.GOOD else "misses"
        if play.kind == PlayType.KICKOFF:
            return f"{team} kicks {'onside' if play.result == Result.ONSIDE else 'off'}"
        if play.kind == PlayType.FIELD_GOAL and not play.flight:
            return f"Nobody has scored, and {team} wins a toss for three points"
        if play.kind == PlayType.FIELD_GOAL:
            return f"{team}'s {play.flight}-yard field goal {good}"
        if play.kind == PlayType.EXTRA_POINT:
            return f"{team} takes the extra point"
        return "Two-point try" if play.is_try else ""

    def _outcome(self, play: Play) -> list[str]:
        words = []
        if play.foul:
            foul = Foul(play.foul).name.lower().replace("_", " ")
            offender = self._names[play.foul_side].get(play.foul_player, "")
            on = f"{self._codes[play.foul_side]} {offender}".strip()
            lost = " and loss of down" if play.foul_side == play.offense else ""
            words.append(f"PENALTY on {on}: {foul}, {_yards(play.foul_yards)}{lost}")
        elif play.result == Result.TOUCHBACK:
            words.append(f"Touchback, to the {self._yard_line(play)}")
        elif play.fumble or play.result in (Result.INTERCEPTED, Result.RETURNED, Result.ONSIDE):
            if play.result == Result.RETURNED:
                words.append(f"Kick of {_yards(play.flight)}, returned {play.return_yards}")
            if not play.scored and not play.is_try:
                holder = self._codes[play.offense ^ play.lost]
                words.append(f"{holder} ball at the {self._yard_line(play)}")
        elif play.result in (Result.CARRIED, Result.COMPLETE, Result.SACKED):
            change = f"{'Gain' if play.yards > 0 else 'Loss'} of {abs(play.yards)}"
            sack = "Sack. " if play.result == Result.SACKED else ""
            words.append(sack + (change if play.yards else "No gain"))
        if play.scored in _SCORES:
            words.append(f"{_SCORES[Score(play.scored)]}, {self._codes[play.scorer]}")
        return words

    def _yard_line(self, play: Play) -> str:
        end = {0: 20, 100: 80}.get(play.end, play.end)  # a touchback
        if end == 50:
            return "50"
        return f"{self._codes[play.offense ^ (end < 50)]} {min(end, 100 - end)}"


def _yards(count: int) -> str:
    return f"{count} yard{'s' * (count != 1)}"
