"""The run after the catch. Black is 7, 15, 28 and 45 by route, and L+ is 4."""

import pytest

from sim.sideline.terms import Action, Call, Defense, Post
from tests.sim.sideline.passes import SNAP, WON
from tests.sim.sideline.tabletop import Table, card

IN_STRIDE = card(l20=1)


def on(action, route=Call.QUICK, who="LWR", **calls):
    table = Table().pin(after_catch=action).rate(who, rac=5).plain_long_gains().keep_fumbles()
    return table.call(route, who, **calls)


def catch(table, *draws):
    protection = [WON] * (table.game.calls.defense < Defense.BLITZ_1)
    return table.situation().stack(SNAP, *protection, WON, *draws).play()


@pytest.mark.parametrize(
    ("l10", "l20", "runs"), [(3, 8, True), (3, 9, False), (4, 5, True), (4, 6, False)]
)
def test_odd_asks_for_the_passers_lead_and_even_for_the_receivers_rac(l10, l20, runs):
    """RAC-01"""
    table = on(Action.TACKLE).rate("QB", lead=8)
    assert catch(table, card(l10=l10, l20=l20), *[card(l20=20)] * runs).yards == 7 + 4 * runs


@pytest.mark.parametrize(("yac", "rac"), [(11, 1), (12, 2), (13, 3)])
def test_a_backs_rac_is_what_his_yac_has_over_ten(yac, rac):
    """RAC-01"""
    table = on(Action.TACKLE, who="RB").rate("RB", pass_yac=yac)
    assert catch(table, card(l20=rac), card(l20=20)).yards == 11
    assert catch(table, card(l20=rac + 1)).yards == 7


@pytest.mark.parametrize("move", [Action.SPIN, Action.JUKE, Action.QUICK_STEP])
@pytest.mark.parametrize(
    ("route", "gains"),
    [(Call.QUICK, [7, 11, 15]), (Call.DEEP, [28, 32, 45]), (Call.BOMB, [45, 49, 49])],
)
def test_a_move_adds_plus_yardage_on_even_and_a_depth_on_odd(move, route, gains):
    """RAC-02"""
    table = on(move, route).rate("LWR", run_yac=12)
    assert [catch(table, IN_STRIDE, card(l20=n)).yards for n in (13, 12, 11)] == gains


def test_a_move_within_brk_is_a_long_gain_and_a_back_makes_it_on_his_pass_yac():
    """RAC-02"""
    table = on(Action.SPIN, who="RB").rate("RB", pass_yac=16, run_yac=5, breakaway=2)
    assert catch(table, IN_STRIDE, card(l20=16)).yards == 11
    assert catch(table, IN_STRIDE, card(l20=2), card(), card()).yards == 30


@pytest.mark.parametrize("action", [Action.TACKLE, Action.TACKLE_SOLID_HIT, Action.TACKLE_HUGE_HIT])
def test_the_cover_man_tackles(action):
    """RAC-03"""
    table = on(action).rate("RCB", tackle=14, hit=2, force_fumble=2).rate("LWR", fumble=4)
    assert [catch(table, IN_STRIDE, card(l20=n)).yards for n in (14, 15)] == [7, 11]
    assert catch(table, IN_STRIDE, card(l20=2, r10=4), card()).fumble
    hit = action != Action.TACKLE
    assert catch(table, IN_STRIDE, card(l20=2, r10=3), *[card()] * hit).fumble == hit


@pytest.mark.parametrize(
    ("defense", "who", "safety"),
    [
        (Defense.MAN, "LWR", "FS"),
        (Defense.MAN, "RWR", "SS"),
        (Defense.ZONE, "RWR", "SS"),
        (Defense.BOX, "RWR", "FS"),
    ],
)
def test_a_safety_comes_up_in_support(defense, who, safety):
    """RAC-04"""
    table = on(Action.SUPPORT, who=who, defense=defense).rate(safety, tackle=14)
    assert [catch(table, IN_STRIDE, card(l20=n)).yards for n in (14, 15)] == [7, 11]


def test_with_nobody_deep_there_is_no_support():
    """RAC-04"""
    table = on(Action.SUPPORT, defense=Defense.BLITZ_2).chart("packages.cover_man", Post.RCB)
    assert catch(table, IN_STRIDE, card(l20=1)).yards == 11
