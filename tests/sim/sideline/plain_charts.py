"""A `Table` whose charts for kicks, turnovers, fouls and tricks hold plain numbers of its own.

A kick's spots are yards from the receivers' goal line: `end` 25 is their 25, and -3 their end zone.
"""

from sim.football.era import MissedFieldGoal, Onside, Overtime
from sim.football.situation import Phase
from sim.sideline.charts.layout import NO_ADVANCE, NO_TOUCHDOWN, Enforcement, Ruling
from sim.sideline.downs.periods import after_the_whistle
from sim.sideline.terms import Call, Foul, FoulSection, Post, Slot, Unit
from tests.sim.sideline.tabletop import Table, card

OFFENSE, DEFENSE = Unit.OFFENSE, Unit.DEFENSE
ERA = {
    "kickoff_from": 35, "kickoff_touchback": 25, "landing_zone": False, "extra_point_from": 15,
    "two_point_try": True, "goalpost_depth": 10, "missed_field_goal": MissedFieldGoal.SPOT_OF_KICK,
    "overtime": Overtime.FIELD_GOAL_ANSWERED, "playoff_overtime": Overtime.BOTH_POSSESS,
    "overtime_minutes": 10, "onside_kicks": Onside.ANY_TIME, "timeouts": 3,
}  # fmt: skip
OPTIONS = {
    "automatic_return_touchdowns": True, "limit_return_touchdowns": False, "limit_punts": False,
    "long_shot_field_goals": False, "injuries": True, "returning_status": False,
    "cap_long_gains": False, "directional_punts": True,
}  # fmt: skip
CHARTS = {
    "turnovers": {
        "bounce": 0, "advance": NO_ADVANCE, "offense_recoverer": Slot.C, "second_column": 0,
        "touchdown_grade": NO_TOUCHDOWN, "return_yards": 0, "takeaways": 0, "defender": Post.FS,
        "projection_return": 0,
    },
    "kicks": {"kickoff_length": 0, "bounce_yards": 0, "bounce_grade": 0, "style_grade": 0},
    "returns": {"doubles": 0, "coverage_win": 2, "long_return": 40, "base_yards": 16},
    "field_goals": {"band": 0, "power": 1, "accuracy": 1, "icing": 0},
    "penalties": {
        "yards": 5, "first_down": 0, "enforcement": Enforcement.PREVIOUS_SPOT, "unit_range": 3,
        "pocket_depth": 2, "foul": Foul.ILLEGAL_FORMATION, "offense_extra": 0, "unit_member": 0,
    },
    "replay": {"ruling": Ruling.OVERTURNED},
    "coach": {"brings_out": -1, "lets_bounce": 0, "challenge_yards": 0},
    "long_gains": {"first_break": 1, "bump": 0, "second_break": 0, "yards": 30},
    "injuries": {"unit": OFFENSE, "offense": Slot.RB, "weeks": 0, "projection_weeks": 0},
    "tricks": {
        "area": 0, "pass_fake": 1, "pass_trouble": 0, "pass_complete": 1, "pass_yards": 12,
        "run_fake": 1, "run_fumble": 0, "run_yards": 4, "onside": 0, "onside_length": 12,
        "onside_return": 0, "flea_flicker_fake": 0, "flea_flicker_bonus": 4, "hail_mary_time": 1,
        "hail_mary_position": 1, "hail_mary_room": 1, "hail_mary_defended": 0,
        "hail_mary_receiver": Slot.LWR, "hail_mary_defender": Post.FS, "first_lateral": 0,
        "second_lateral": 0, "third_lateral": 0, "lateral_yards": 5, "last_man": 0,
    },
}  # fmt: skip
FOULS = {  # yards, automatic first down, and where it is enforced
    Foul.OFFENSIVE_HOLDING: (10, 0, Enforcement.PREVIOUS_SPOT),
    Foul.DEFENSIVE_HOLDING: (5, 1, Enforcement.PREVIOUS_SPOT),
    Foul.DEFENSIVE_PASS_INTERFERENCE: (15, 1, Enforcement.SPOT_OF_PASS),
    Foul.INTENTIONAL_GROUNDING: (10, 0, Enforcement.LOSS_OF_DOWN),
    Foul.FACE_MASK: (15, 1, Enforcement.END_OF_PLAY),
    Foul.TAUNTING: (15, 1, Enforcement.END_OF_PLAY),
    Foul.ROUGHING_THE_KICKER: (15, 1, Enforcement.PREVIOUS_SPOT),
}
KICKER = {f"{part}_{band}0": 18 for part in ("length", "accuracy") for band in range(1, 6)}
RETURNER = {"kick_return": 10, "kick_return_yards": 18, "punt_return": 10, "punt_return_yards": 6}


class PlainTable(Table):
    """Under the rules of 2016. Kicks go to the receivers' WR3, and a fumble is kept on 1-10."""

    def __init__(self, projection=False):
        super().__init__(projection=projection)
        self.era(**ERA).options(**OPTIONS)
        for chart, sections in CHARTS.items():
            for section, value in sections.items():
                self.chart(f"{chart}.{section}", value)
        for foul, terms in FOULS.items():
            for section, value in zip(("yards", "first_down", "enforcement"), terms, strict=True):
                self.chart(f"penalties.{section}", value, foul)
        for unit in Unit:
            self.club(unit, offense_recovery=10, defense_recovery=0)
            self.rate("K", unit, **KICKER, extra_point=35).rate("WR3", unit, **RETURNER)
            self.rate("RB", unit, fumble=4)

    def fouls(self, **sections):
        """Make sections of the penalty chart give one foul."""
        for section, foul in sections.items():
            self.chart("penalties.foul", foul, FoulSection[section.upper()])
        return self

    def down(self, call, *draws, **calls):
        """Play a down through to the whistle, which may end the period or the game."""
        play = self.call(call, **calls).stack(*draws).play()
        self.run(after_the_whistle)
        return play

    def rush(self, yards, *after, snap=None, **marks):
        """A Dive for these yards. `marks` go on its result draw, and `after` are later draws."""
        first = card(**{"l20": 5} | (snap or {}))
        return self.down(Call.DIVE, first, card(dl=(yards, yards), **marks), *after)

    def fumble(self, *after, yards=5, r10=2):
        return self.rush(yards, *after, snap={"fumble": "yes"}, r10=r10)

    def throw(self, *after, call=Call.QUICK, cover=None, direction=0, **marks):
        """A pass to an open LWR. `marks` go on the throw, which gains 7 unless they say not."""
        draws = card(), card(), card(**cover or {}), card(**marks)
        return self.down(call, *draws, *after, direction=direction)

    def intercept(self, *after, length=7):
        """A bad pass, taken by FS unless the team card lists anyone; `after` follow its length."""
        self.rate("QB", interception_hi=20)
        return self.throw(card(quick=(length, length)), *after, l20=20, r10=1)

    def sack(self, *after, loss=3, **marks):
        self.rate("LDE", sack=10)
        return self.down(Call.QUICK, card(), card(l20=15), card(quick=(loss, 7), **marks), *after)

    def kickoff(self, *draws, call=Call.KICKOFF, **calls):
        self.now.phase = Phase.KICKOFF
        return self.down(call, *draws, **calls)

    def kick(self, *after, **marks):
        """A field goal or extra point, good unless `marks` say not."""
        return self.down(Call.PLACE_KICK, card(**marks), *after)

    @property
    def next(self):
        """Who has the ball, the down, the yards to go and the yards to the goal line."""
        now = self.now
        assert now.phase == Phase.SCRIMMAGE
        return now.offense, now.down, now.to_go, now.spot

    @property
    def score(self):
        return tuple(self.now.score.array)
