"""A person in the coach's place."""

import pandas as pd
import pytest

from ratings.errors import InputError
from ratings.make.generic import generic_league
from sim.football.fixture import AWAY, HOME
from sim.football.situation import Phase
from sim.sideline.live.hand_play import HumanCoach
from sim.sideline.live.orders import plays
from sim.sideline.table.listener import Event
from sim.sideline.terms import Call, Defense, KickDefense, Package, Side, Slot
from tests.sim.sideline.seats import BOTH, RandomSeat, ScriptedSeat, matchup, play_by_hand


class Over(Exception):
    pass


class OneDown(HumanCoach):
    """Leaves the kickoff to the coaches, sets the scene, and stops after one down."""

    def __init__(self, address, seat, people, **situation):
        super().__init__(address.engine.roster, address.engine.league, seat, (), False)
        self.later, self.situation = people, situation

    def hear(self, game, event, side, value):
        super().hear(game, event, side, value)
        if event != Event.PLAY_OVER:
            return
        if self._people:
            self.game = game
            raise Over
        scene = {"phase": Phase.SCRIMMAGE, "offense": HOME, "down": 1, "to_go": 10, "spot": 50}
        game.now.score[AWAY] = self.situation.pop("behind_by", 0)
        for name, number in (scene | self.situation).items():
            setattr(game.now, name, number)
        game.post_play_foul, self._people = 0, self.later


ADDRESS = matchup(1)


def one_down(people, *typed, address=ADDRESS, **situation):
    """HOME has the ball. Returns the table and the seat after the typed lines, then Enters."""
    lines = iter(typed)
    seat = ScriptedSeat(lambda ask, game: next(lines, ""))
    hands = OneDown(address, seat, people, **situation)
    with pytest.raises(Over):
        address.engine.narrate(address.seed, address.fixture, hands)
    return hands.game, seat


@pytest.mark.parametrize("people", [(HOME,), BOTH])
def test_leaving_every_call_to_the_coach_gives_the_automatic_game(people):
    address = matchup(len(people))
    by_hand = play_by_hand(address, ScriptedSeat(), people)
    pd.testing.assert_frame_equal(by_hand.plays, address.tell().plays)


def test_head_to_head_the_package_is_shown_then_the_defense_commits_in_secret():
    """H2H-01"""
    game, seat = one_down(BOTH, "ace", "blitz 3", "slam left 21")
    package, defense, play = seat.asks[:3]
    assert [(ask.side, ask.secret) for ask in seat.asks[:3]] == [
        (HOME, False), (AWAY, True), (HOME, False)
    ]  # fmt: skip
    assert "formation" in package.menu and "formation" not in play.menu
    assert defense.text == "Defense against ace?"
    calls = game.calls
    assert (calls.package, calls.play, calls.side) == (Package.ACE, Call.SLAM, Side.LEFT)
    assert calls.defense == Defense.BLITZ_3
    assert "ace slam left, Home RB2  v  blitz-3" in seat.screen


def test_nothing_shown_before_the_reveal_depends_on_the_defenses_call():
    """H2H-01"""

    def before_the_reveal(defense):
        screen = one_down(BOTH, "", defense, "")[1].screen
        return screen[: next(n for n, line in enumerate(screen) if "  v  " in line)]

    assert before_the_reveal("zone") == before_the_reveal("blitz 4") == before_the_reveal("")


def test_the_defense_cannot_tell_a_fake_from_the_kick():
    """H2H-01"""
    game, seat = one_down(BOTH, "punt team", "max rush", "fake punt pass", down=4)
    assert seat.asks[1].text == "Defense against punt-team?"
    assert (game.calls.play, game.calls.kick_defense) == (Call.FAKE_PUNT_PASS, KickDefense.MAX_RUSH)


def test_the_coach_calls_from_the_package_that_was_declared():
    """H2H-01"""
    game, _ = one_down(BOTH, "full house", "spy", "", down=4, to_go=15, spot=80)
    calls = game.calls
    assert calls.play < Call.KNEEL
    assert (calls.package, calls.defense) == (Package.FULL_HOUSE, Defense.SPY)


def test_the_defenses_call_stands_when_the_offense_will_not_kneel_after_all():
    """H2H-01"""
    won = {"quarter": 4, "seconds": 10, "behind_by": -7}
    assert one_down(BOTH, **won)[0].calls.play == Call.KNEEL
    calls = one_down(BOTH, "", "double left", "quick", **won)[0].calls
    assert (calls.play, calls.doubled_count, calls.doubled[Slot.LWR]) == (Call.QUICK, 1, True)


def test_a_play_must_fit_the_declared_package():
    """H2H-01"""
    for typed in ("punt", "bubble screen"):
        with pytest.raises(InputError, match=r"formation|three wide"):
            one_down(BOTH, "base", "", typed)


def test_an_onside_kick_that_must_be_declared_is_called_before_the_return():
    kickoff = {"phase": Phase.KICKOFF, "behind_by": 7}
    game, seat = one_down(BOTH, "onside", **kickoff)
    assert seat.asks[1].text == "Defense against an onside kick?"
    assert game.calls.kick_defense == KickDefense.EXPECT_TRICK
    in_2005 = matchup(1, generic_league(season=2005))
    game, seat = one_down(BOTH, "return", "onside", address=in_2005, **kickoff)
    assert seat.asks[0].secret
    assert (game.play.call, game.calls.kick_defense) == (Call.ONSIDE, KickDefense.RETURN)


def test_every_play_type_can_be_called():
    called = set()
    for scene in ({}, {"phase": Phase.KICKOFF, "behind_by": 7}):
        menu = one_down((HOME,), **scene)[1].asks[0].menu["play"]
        for word in (word for word in menu if menu[word] >= 0):
            assert one_down((HOME,), word, **scene)[0].calls.play == menu[word]
            called.add(menu[word])
    assert called == set(Call)


def test_an_order_may_name_only_the_kind_of_play():
    long_fourth = {"down": 4, "to_go": 15, "spot": 80}
    assert one_down((HOME,), "run", **long_fourth)[0].calls.play < Call.QUICK
    assert Call.QUICK <= one_down((HOME,), "pass", **long_fourth)[0].calls.play < Call.KNEEL
    assert one_down((HOME,), "Go for it", **long_fourth)[0].calls.play < Call.KNEEL


def test_a_try_offers_no_punt_and_no_long_pass():
    game, _ = one_down((HOME,), phase=Phase.TRY)
    game.now.phase = Phase.TRY
    assert "extra-point" in plays(game) and not {"punt", "bomb", "spike"} & set(plays(game))


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("slamm", "Did you mean slam"),
        ("s", "It could be"),
        ("slam dive", "only one play"),
        ("slam 2", "not a choice"),
        ("punt 20", "Punt takes no player"),
        ("quick 10", "quarterback"),
        ("swing 80", "a back or a tight end"),
        ("read option 80", "with a back"),
        ("slam sprint out", "takes no sprint-out"),
        ("quick " * 99, "too long"),
    ],
)
def test_an_order_that_cannot_be_played_is_refused_with_the_reason(typed, complaint):
    with pytest.raises(InputError, match=complaint):
        one_down((HOME,), typed)


@pytest.mark.parametrize(
    ("season", "cards", "people"),
    [(2025, "historical", BOTH), (1970, "projection", BOTH), (2005, "historical", (AWAY,))],
)
def test_no_orders_from_the_menus_make_a_game_illegal(season, cards, people):
    address = matchup(season, generic_league(season=season, cards=cards))
    story = play_by_hand(address, RandomSeat(season), people)
    log = story.plays
    downs = log[log["down"].notna()]
    assert downs["down"].between(1, 4).all() and downs["yardline_100"].between(1, 99).all()
    assert downs["ydstogo"].between(1, downs["yardline_100"]).all()
    assert log.groupby("qtr")["game_seconds_remaining"].is_monotonic_decreasing.all()
    points = log[["total_away_score", "total_home_score"]].diff().dropna()
    assert points.isin([0, 1, 2, 3, 6]).all(axis=None)
    assert story.players["carries"].sum() == story.teams["carries"].sum()
