"""One down in words."""

from collections.abc import Callable

from sim.football.play import NOBODY, Play, PlayType, Result, Score
from sim.sideline.call_kinds import from_kicking_formation
from sim.sideline.table.state import Game
from sim.sideline.terms import Call, Depth, Direction, Foul, Side, Slot, SnapEvent

_RUNS: dict[int, str] = {
    Call.DIVE: "dives {side}",
    Call.SLAM: "slams {side}",
    Call.OFF_TACKLE: "runs off {side} tackle",
    Call.EDGE: "takes the {side} edge",
    Call.SWEEP: "sweeps {side}",
    Call.DELAY: "takes the draw",
    Call.POWER_DIVE: "powers up the middle",
    Call.POWER_SLAM: "powers behind {side} guard",
    Call.POWER_OFF_TACKLE: "powers off {side} tackle",
    Call.READ_OPTION: "takes the read option {side}",
    Call.TRIPLE_OPTION: "takes the triple option {side}",
}
_THROWS: dict[int, str] = {
    Call.MIDDLE_SCREEN: "middle screen",
    Call.SWING: "swing pass",
    Call.BUBBLE_SCREEN: "bubble screen",
    Call.SLIP_SCREEN: "slip screen",
    Call.HAIL_MARY: "Hail Mary",
    Call.FLEA_FLICKER: "flea-flicker",
    Call.NON_QB_PASS: "trick pass",
}
_KICKS: dict[int, str] = {
    Call.DIRECTIONAL_PUNT: "punts to the corner,",
    Call.SKY_PUNT: "skies a punt",
    Call.KICKOFF: "kicks off",
    Call.SQUIB: "squibs it",
    Call.ONSIDE: "kicks onside,",
}
_LATE_FOULS = range(Foul.FACE_MASK, Foul.TAUNTING + 1)
_FAKES = (Call.FAKE_PUNT_RUN, Call.FAKE_PUNT_PASS, Call.FAKE_KICK_RUN, Call.FAKE_KICK_PASS)


def words(code: Call | Foul | Depth) -> str:
    return code.name.lower().replace("_", " ").replace("qb", "QB")


def yards(count: int) -> str:
    return f"{count} yard{'s' * (count != 1)}"


class Commentary:
    """Describes downs, given each side's code and a way to name a (side, roster place)."""

    def __init__(self, game: Game, teams: list[str], name_of: Callable[[int, int], str]) -> None:
        self.game, self.teams, self.name_of = game, teams, name_of

    def describe(self, play: Play) -> str:
        """The action, then any score and any foul that was enforced."""
        wiped_out = play.kind == PlayType.NO_PLAY
        action = self.game.as_played if wiped_out and self.game.down.flag_count else play
        sentences = [self.action(action), self._score(play), self._foul(play)]
        return " ".join(sentence for sentence in sentences if sentence)

    def action(self, play: Play) -> str:
        if play.kind == PlayType.NO_PLAY:
            return ""
        if play.kind == PlayType.QB_KNEEL:
            return f"{self._ours(play, play.carrier)} takes a knee."
        if play.kind == PlayType.QB_SPIKE:
            return f"{self._ours(play, play.passer)} spikes the ball."
        if play.result == Result.BAD_SNAP:
            return f"The snap for the kick gets away.{self._fumble(play)}"
        tell = {PlayType.RUN: self._run, PlayType.PASS: self._pass}.get(PlayType(play.kind))
        if tell is None:
            return self._kick(play) + self._fumble(play)
        opening = (
            "Fake! " if play.call in _FAKES else "Bad snap. " * from_kicking_formation(play.call)
        )
        return f"{'Two-point try: ' * play.is_try}{opening}{tell(play)}{self._fumble(play)}"

    def yard_line(self, play: Play, spot: int) -> str:
        if not 0 < spot < 100:
            return "the end zone"
        half = self.teams[play.offense ^ (spot < 50)]
        return "midfield" if spot == 50 else f"the {half} {min(spot, 100 - spot)}"

    def _ours(self, play: Play, place: int) -> str:
        return self.name_of(play.offense, place)

    def _theirs(self, play: Play, place: int) -> str:
        return self.name_of(1 - play.offense, place)

    def _gain(self, play: Play) -> str:
        text = f" {_for(play.yards)}"
        if play.yards >= play.spot or play.fumble:
            return text + "."
        text += ", out of bounds" * play.out_of_bounds
        return text + (f" ({self._theirs(play, play.tackler)})." if play.tackler else ".")

    def _run(self, play: Play) -> str:
        calls, down, runner = self.game.calls, self.game.down, self._ours(play, play.carrier)
        if down.botched:
            lost = "hand-off" if down.event == SnapEvent.FUMBLE_EXCHANGE else "snap"
            return f"{runner} mishandles the {lost}."
        how = _RUNS.get(play.call, "scrambles" if play.scramble else "runs")
        if down.slot == Slot.QB and play.call in (Call.READ_OPTION, Call.TRIPLE_OPTION):
            how = "keeps it on the option {side}"
        elif down.slot == Slot.QB and play.call == Call.POWER_DIVE:
            how = "sneaks"
        elif calls.sprint_out and not play.scramble:
            how = "keeps it on a sprint-out"
        how = how.format(side=Side(calls.side).name.lower())
        free = " and breaks away" * (down.breakaway and play.yards >= 10)
        return f"{'Wildcat: ' * calls.wildcat}{runner} {how}{free}{self._gain(play)}"

    def _route(self, play: Play) -> str:
        throw = self.game.down.throw
        if throw.checkdown or throw.hot_read:
            return "checkdown" if throw.checkdown else "hot read"
        if throw.under_pressure:
            return "hurried pass"
        if play.call in _THROWS or from_kicking_formation(play.call):
            return _THROWS.get(play.call, "pass")
        side = Side(throw.side).name.lower()
        where = {Direction.INSIDE: "over the middle", Direction.SEAM: f"up the {side} seam"}
        depth = "bomb" if throw.depth == Depth.BOMB else f"{words(Depth(throw.depth))} pass"
        fake = "play-action " * throw.faked
        return f"{fake}{depth} {where.get(Direction(throw.direction), side)}"

    def _pass(self, play: Play) -> str:
        passer, down = self._ours(play, play.passer), self.game.down
        if play.result == Result.SACKED:
            by = " and ".join(self._theirs(play, man) for man in (play.tackler, play.assist) if man)
            return f"{passer} is sacked by {by} {_for(play.yards)}."
        if play.carrier == NOBODY:
            return f"{passer} is under pressure, and the pass falls incomplete."
        text = f"{passer} {self._route(play)} to {self._ours(play, play.carrier)}"
        if play.result == Result.COMPLETE:
            manner = ", caught off a tip," if down.tipped else ""
            manner = ", and laterals," if play.call == Call.LATERALS else manner
            return text + manner + self._gain(play)
        if play.result == Result.INTERCEPTED:
            where = self.yard_line(play, play.spot - play.flight)
            back = f" and returned {yards(play.return_yards)}" * (play.return_yards > 0)
            return (
                f"{text} is INTERCEPTED by {self._theirs(play, play.returner)} {_at(where)}{back}."
            )
        if self.game.play.foul == Foul.INTENTIONAL_GROUNDING:
            return f"{passer} gets rid of it under pressure."
        if play.defender:
            how = "tipped" if down.tipped else "broken up"
            return f"{text} is {how} by {self._theirs(play, play.defender)}."
        return f"{text} is {'dropped' if down.dropped else 'incomplete'}."

    def _kick(self, play: Play) -> str:
        kicker, result = self._ours(play, play.kicker), Result(play.result)
        if play.kind in (PlayType.FIELD_GOAL, PlayType.EXTRA_POINT):
            kick = "extra point" if play.is_try else f"{play.flight}-yard field goal"
            verdict = {Result.GOOD: "GOOD", Result.MISSED: "no good"}.get(result, "BLOCKED")
            return f"{kicker} {kick} is {verdict}.{self._loose_block(play)}"
        if result == Result.BLOCKED:
            rolls = f" It rolls dead {_at(self.yard_line(play, play.end))}."
            return f"{kicker} punt is BLOCKED.{self._loose_block(play) or rolls}"
        text = f"{kicker} {_KICKS.get(play.call, 'punts')} {yards(play.flight)}"
        landing = self.yard_line(play, play.spot - play.flight)
        returner = self._theirs(play, play.returner)
        if result == Result.RETURNED:
            back = yards(play.return_yards) if play.return_yards > 0 else _for(play.return_yards)
            return f"{text} to {landing}. {returner} returns it {back}."
        if result == Result.ONSIDE:
            return f"{text}. {self.teams[play.offense ^ play.lost]} has it."
        endings = {
            Result.TOUCHBACK: "Touchback",
            Result.FAIR_CATCH: f"Fair catch by {returner} at {landing}",
            Result.OUT_OF_BOUNDS: f"Out of bounds at {landing}",
        }
        short = play.kind == PlayType.KICKOFF
        downed = "Short of the landing zone" if short else f"Downed at {landing}"
        return f"{text}. {endings.get(result, downed)}."

    def _loose_block(self, play: Play) -> str:
        return (
            f" {self._recovery(play)}" if play.result == Result.BLOCKED and play.recoverer else ""
        )

    def _recovery(self, play: Play) -> str:
        side = play.offense ^ play.lost
        who = f"{self.name_of(side, play.recoverer)} of " if play.recoverer else ""
        from_scrimmage = play.lost and play.result != Result.RETURNED and play.return_yards > 0
        back = f" and returned {yards(play.return_yards)}" * from_scrimmage
        return f"Recovered by {who}{self.teams[side]}{back}."

    def _fumble(self, play: Play) -> str:
        if not play.fumble:
            return ""
        gone = not play.recoverer and play.result != Result.RETURNED
        return " FUMBLE! " + ("Out of the end zone." if gone else self._recovery(play))

    def _score(self, play: Play) -> str:
        team = self.teams[play.scorer]
        if play.kind == PlayType.NO_PLAY and play.scored == Score.EXTRA_POINT:
            return f"Nobody can score, so a coin gives {team} the game."
        if play.is_try and play.kind in (PlayType.RUN, PlayType.PASS):
            return "The try is GOOD." if play.scored else "The try fails."
        if play.scored in (Score.TOUCHDOWN, Score.SAFETY):
            return f"{Score(play.scored).name} {team}."
        ran_it_out = play.kind == PlayType.QB_KNEEL and self.game.now.seconds == 0
        stopped = play.down == 4 and not play.lost and self.game.now.offense != play.offense
        return "Turnover on downs." * (stopped and not ran_it_out)

    def _foul(self, play: Play) -> str:
        if not play.foul:
            return ""
        player = f" ({self.name_of(play.foul_side, play.foul_player)})" if play.foul_player else ""
        no_play = ", no play" * (play.kind == PlayType.NO_PLAY and self.game.down.flag_count > 0)
        first_down = ", first down" * (play.first_down and play.kind == PlayType.NO_PLAY)
        after_whistle = play.kind == PlayType.NO_PLAY and not no_play and play.foul in _LATE_FOULS
        return (
            f"{'After the play, ' * after_whistle}PENALTY on {self.teams[play.foul_side]}{player}: "
            f"{words(Foul(play.foul))}, {yards(play.foul_yards)}{no_play}{first_down}."
        )


def _for(gain: int) -> str:
    return f"for {'a loss of ' * (gain < 0)}{yards(abs(gain))}" if gain else "for no gain"


def _at(place: str) -> str:
    return f"{'in' if place == 'the end zone' else 'at'} {place}"
