"""A table with a stacked deck, for playing one down of Sideline Football by hand.

    table = Table().rate("MLB", stopper="red", tackle=12).pin(run=Action.BLOCK)
    down = table.call(Call.SLAM).stack(card(l20=9), card(l20=4, r20=12, stopper="red")).play()

Each `card` is one draw, both faces; from scrimmage the first is the snap. `play` fails unless
exactly the stacked draws were used. Players, card faces and the Game Center start out plain, so a
test depends only on the numbers here and those that it sets. The away team has the ball.
"""

from functools import cache
from typing import get_type_hints

from ratings.make.generic import generic_league
from ratings.model.cards import RATINGS
from ratings.records import as_array, clear_record, copy_record, new
from sim.football.fixture import AWAY, Fixture
from sim.football.situation import Phase, end_play
from sim.sideline.charts.faces import DECK_SIZE, LeftFace, RightFace
from sim.sideline.charts.layout import NO_ADVANCE
from sim.sideline.downs.sequence import resolve_down
from sim.sideline.engine import SidelineEngine
from sim.sideline.setup import set_up
from sim.sideline.table.lineups import field_team
from sim.sideline.table.listener import Event, Listener, Question, listening
from sim.sideline.table.state import Game
from sim.sideline.terms import Action, Call, Defense, Mindset, Package, Post, Role, Unit

# Every other skill is 10 and every other rating its lowest, so nothing rare happens unasked.
PLAIN_PLAYER = {
    "no_gain": 3, "line_level": 8, "backer_level": 14, "pass_yac": 10,
    "screen_hi": 18, "screen_lo": 15, "quick_hi": 15, "quick_lo": 12,
    "intermediate_hi": 13, "intermediate_lo": 9, "deep_hi": 11, "deep_lo": 7,
    "pressure_hi": 10, "pressure_lo": 6, "interception_hi": 21, "interception_lo": 21,
    "kickoff": 50, "squib": 35, "coverage": 0, "punt_own": 37, "punt_far": 34,
    "long_punt": 21, "punt_limit": 99, "kick_return_long": 21, "punt_return_long": 21,
}  # fmt: skip
# Yardages are (red, black), and differ enough for a gain to show where it came from.
PLAIN_CARD = {
    "l20": 10, "r20": 10, "l10": 10, "r10": 10, "r100": 50, "d100": 50, "l_plus": 4, "r_plus": 3,
    "delay": (1, 6), "dl": (1, 3), "lb": (4, 5), "ds": (7, 10), "small_loss": -2, "big_loss": -5,
    "power_gain": 2, "power_loss": -1, "option_read": "dl",
    "screen": (2, 5), "quick": (3, 7), "intermediate": (6, 15), "deep": (9, 28), "bomb": (22, 45),
    "snap_offense": "lt", "blocker": "lg", "rusher": "lde", "blitzer": 1, "pursuer": "mlb",
    "read_safety": "never", "sprint_out": 1, "assignment_number": 32,
    "qb_hit_number": 20, "pressure_number": 20,
    "safety_help": 10, "play_action": 10, "hot_read": 10,
}  # fmt: skip
PLAIN_ACTIONS = {
    "run": Action.BLOCK, "short_yardage": Action.BLOCK, "read_option": Action.QB_REACTS,
    "triple_option": Action.QB_REACTS, "pass_block": Action.BLOCK, "pocket": Action.SACK_PRESSURE,
    "cover": Action.QB_READ, "after_catch": Action.TACKLE, "screen_block": Action.BLOCK,
    "pursuit": Action.TACKLE, "breakaway": Action.TACKLE,
}  # fmt: skip
WORKLOAD_MATS = ["RB", "RB", "RB2", "FB", "QB"]  # green, blue, yellow, red, white
TARGET_MATS = ["LWR", "RWR", "TE", "WR3", "TE2"]

_RUN_YARDS = ["delay", "dl", "lb", "ds"]
_PASS_YARDS = ["screen", "quick", "intermediate", "deep", "bomb"]
_NUMBERS = {"20": "d20", "10": "d10", "100": "d100", "_plus": "plus"}
_LEFT, _RIGHT = (get_type_hints(face, include_extras=True) for face in (LeftFace, RightFace))
_DEFENSIVE_BACKS = ("CB3", "CB4", "DB7", "DB8")


def _print(face, name, value):
    """Write a number, a word of the deck files, or a tuple or dict of them for a row of items."""
    words = (_LEFT if isinstance(face, LeftFace) else _RIGHT)[name].__metadata__[0].result.symbols
    item = as_array(face)[name]
    if isinstance(value, tuple):
        value = dict(enumerate(value, item.shape[-1] - len(value)))
    for index, word in value.items() if isinstance(value, dict) else [(..., value)]:
        item[0, index] = words[word] if isinstance(word, str) else word


def _faces(marks, left, right):
    for name, value in marks.items():
        if name == "d100":
            left.tens, right.units = divmod(value % 100, 10)
        elif name in _RUN_YARDS + _PASS_YARDS:
            face, names = (left, _RUN_YARDS) if name in _RUN_YARDS else (right, _PASS_YARDS)
            face.red[names.index(name)], face.black[names.index(name)] = value
        elif name[0] in "lr" and name[1:] in _NUMBERS:
            setattr(left if name[0] == "l" else right, _NUMBERS[name[1:]], value)
        else:
            _print(left if name in _LEFT else right, name, value)
    return left, right


_PLAIN_FACES = _faces(PLAIN_CARD, new(LeftFace), new(RightFace))


def card(**marks):
    """One draw: `PLAIN_CARD` with these numbers, and any field of either face by its name."""
    left, right = new(LeftFace), new(RightFace)
    copy_record(left, _PLAIN_FACES[0])
    copy_record(right, _PLAIN_FACES[1])
    return _faces(marks, left, right)


@cache
def _engine():
    return SidelineEngine(generic_league())


@cache
def _laid_out(front):
    """The shipped charts without the house rules' modifiers, and two teams of plain players."""
    game, fixture = _engine().table(), new(Fixture)
    fixture.week, fixture.team[1] = 1, 1
    game.house.fresh_mats = game.house.absences = game.era.replay = 0
    clear_record(game.charts.roles)
    set_up(game, _engine().rosters, 1, fixture)
    for side in range(2):
        team = game.team[side]
        for name, rating in RATINGS.items():
            team.cards.array[name] = PLAIN_PLAYER.get(name, 10 if rating.form else rating.low)
        team.club.front, team.timeouts = front, 3
        field_team(game, team)
        team.printed_workload.array[:] = [team.role[Role[name]] for name in WORKLOAD_MATS]
        team.printed_targets.array[:] = [team.role[Role[name]] for name in TARGET_MATS]
        field_team(game, team)
    for section, action in PLAIN_ACTIONS.items():
        getattr(game.charts.game_center, section).array[:] = action
    game.charts.packages.throw_bonus.array[:] = game.charts.packages.route_adjustment.array[:] = 0
    clear_record(game.charts.situations)
    clear_record(game.charts.keys)
    return game


class Table(Listener):
    """First and ten at the offense's 35, early in a level game with no replay booth."""

    def __init__(self, front=0, projection=False):
        self.game = new(Game)
        copy_record(self.game, _laid_out(front))
        self.game.projection, self.now = projection, self.game.now
        self.heard, self.asked, self.answers = [], [], {}
        self.situation().stack()

    def situation(
        self, down=1, to_go=10, spot=65, quarter=1, seconds=800, score=(0, 0), phase=Phase.SCRIMMAGE
    ):
        """`spot` is yards to the goal, and `score` the offense's points, then the defense's."""
        now = self.now
        now.offense, now.phase, now.quarter, now.seconds = AWAY, phase, quarter, seconds
        now.down, now.to_go, now.spot = down, min(to_go, spot), spot
        now.score.array[:] = score
        return self

    def team(self, unit=Unit.OFFENSE):
        """OFFENSE is the team that had the ball when the table was laid, whatever came after."""
        return self.game.team[AWAY ^ unit]

    def _find(self, who, unit):
        if unit is None:
            unit = Unit.DEFENSE if who in (*Post.__members__, *_DEFENSIVE_BACKS) else Unit.OFFENSE
        team, jobs = self.team(unit), Post.__members__ | Role.__members__
        if who in jobs:
            return team, team.role[jobs[who]]
        return team, int(_engine().roster.set_index("player_id").place[f"AWAY-{who}"])

    def place(self, who, unit=None):
        """A player's roster place, by Post ("MLB"), Role ("LWR", "K") or depth ("RB3")."""
        return self._find(who, unit)[1]

    def rate(self, who, unit=None, **ratings):
        """Change a card. `unit` is for a team's other players, such as the receivers' returner."""
        team, place = self._find(who, unit)
        for name, value in ratings.items():
            setattr(team.cards[place], name, RATINGS[name].symbols.get(value, value))
        if any(name in ("stopper", "star") or name.endswith("_share") for name in ratings):
            field_team(self.game, team)
        return self

    def _set(self, record, values):
        for name, value in values.items():
            assert hasattr(record, name), name
            setattr(record, name, value)
        return self

    def club(self, unit=Unit.OFFENSE, **ratings):
        return self._set(self.team(unit).club, ratings)

    def era(self, **rules):
        return self._set(self.game.era, rules)

    def options(self, **rules):
        return self._set(self.game.options, rules)

    def chart(self, name, value, at=...):
        """Overwrite a chart's section, such as "turnovers.bounce": all of it, or `at` an index."""
        chart, section = name.split(".")
        as_array(getattr(self.game.charts, chart))[section][0:1].squeeze(0)[at] = value
        return self

    def pin(self, **actions):
        """Make sections of the Game Center give one action, whatever the D100."""
        for section, action in actions.items():
            self.chart(f"game_center.{section}", action)
        return self

    def keep_fumbles(self):
        """A fumble takes one more draw, and the offense falls on it where it lies."""
        self.chart("turnovers.bounce", 0).chart("turnovers.advance", NO_ADVANCE)
        return self.club(offense_recovery=20).club(Unit.DEFENSE, defense_recovery=0)

    def plain_long_gains(self):
        """Level H is 20 yards and each level 5 more; no bump, no second break, FS in pursuit."""
        self.chart("long_gains.yards", range(15, 60, 5)).chart("long_gains.defender", Post.FS)
        self.chart("long_gains.first_break", 1).chart("long_gains.bump", 0)
        return self.chart("long_gains.second_break", 0)

    def answer(self, **answers):
        """Overrule the coach on a `Question`, such as `accept_penalty=1`."""
        self.answers |= {Question[name.upper()]: value for name, value in answers.items()}
        return self

    def call(self, play, player=None, package=Package.BASE, defense=Defense.MAN, **others):
        """Runs go left to RB and routes inside to LWR, unless told; `others` are `Calls` fields."""
        calls = self.game.calls
        clear_record(calls)
        player = player or ("LWR" if Call.QUICK <= play <= Call.BOMB else "RB")
        calls.play, calls.player, calls.mindset = play, self.place(player), Mindset.NORMAL
        calls.package, calls.defense = package, defense
        for slot in others.pop("doubled", ()):
            calls.doubled[slot], calls.doubled_count = True, calls.doubled_count + 1
        return self._set(calls, others)

    def stack(self, *draws, then=None):
        """Put these draws on top of the deck, over plain ones. `then` is only peeked at."""
        charts, deck = self.game.charts, self.game.deck
        charts.deck_left.array[:], charts.deck_right.array[:] = map(as_array, _PLAIN_FACES)
        for turn, (left, right) in enumerate([*draws, then] if then else draws):
            copy_record(charts.deck_left[turn + 1], left)
            copy_record(charts.deck_right[turn], right)
        deck.order.array[:], deck.top, self.stacked = range(DECK_SIZE), 0, len(draws)
        return self

    def run(self, rule, *arguments):
        """Apply any rule to the game, which must use exactly the stacked draws."""
        with listening(self):
            result = rule(self.game, *arguments)
        used = self.game.deck.top
        assert used == self.stacked, f"{used} draws were used, and {self.stacked} stacked"
        return result

    def play(self):
        """Resolve the called down and return its `Play`; `now` is then the next situation."""
        self.run(resolve_down)
        end_play(self.game.play, self.now)
        return self.game.play

    def events(self, event):
        """The values announced with one kind of `Event`, in order."""
        return [value for kind, _, value in self.heard if kind == event]

    @property
    def actions(self):
        return self.events(Event.ACTION)

    def hear(self, game, event, side, value):
        self.heard.append((event, side, value))

    def decide(self, game, question, side, advice):
        self.asked.append((question, side))
        return self.answers.get(question, advice)
