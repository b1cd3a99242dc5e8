"""The option game. The snap's L20 of 8 is the DL level, so a keeper starts at LB: 4 or 5 yards."""

import pytest

from sim.sideline.terms import Action, Call, Defense, Front, Post, Side
from tests.sim.sideline.tabletop import Table, card

SNAP, STAYS_HOME, CRASHES = card(l20=8), card(l20=10), card(l20=11)
OPTIONS = [Call.READ_OPTION, Call.TRIPLE_OPTION]


def keeper(table, *draws, option=Call.READ_OPTION, snap=SNAP, **calls):
    down = table.situation().call(option, **calls).stack(snap, CRASHES, *draws).play()
    assert down.carrier == table.place("QB")
    return down


def on(action):
    table = Table().pin(read_option=action, triple_option=action)
    return table.chart("lanes.defender", Post.SLB).plain_long_gains().keep_fumbles()


@pytest.mark.parametrize(
    ("front", "side", "read", "who"),
    [
        (Front.FOUR_MAN, Side.LEFT, "dl", "RDE"),
        (Front.FOUR_MAN, Side.RIGHT, "dl", "LDE"),
        (Front.FOUR_MAN, Side.LEFT, "lb", "WLB"),
        (Front.FOUR_MAN, Side.RIGHT, "lb", "SLB"),
        (Front.THREE_MAN, Side.LEFT, "lb", "RUSH_LB"),
    ],
)
def test_the_read_man_decides_who_has_the_ball(front, side, read, who):
    """OPT-01, OPT-02: a Dive at the DL level behind C, or a keeper one level up."""
    table = Table(front).rate(who, play_run=17).rate("C", run_block=19)
    table.call(Call.READ_OPTION, side=side)
    snap = card(l20=8, option_read=read)
    down = table.stack(snap, card(l20=17), card(l20=19)).play()
    assert (down.carrier, down.yards) == (table.place("RB"), 3)
    down = table.stack(snap, card(l20=18), card()).play()
    assert (down.carrier, down.yards) == (table.place("QB"), 5)


@pytest.mark.parametrize(
    ("option", "section"),
    [(Call.READ_OPTION, "read_option"), (Call.TRIPLE_OPTION, "triple_option")],
)
def test_the_reads_draw_picks_the_keepers_action(option, section):
    """OPT-02, OPT-03"""
    table = Table().chart(f"game_center.{section}", Action.DEFENDER_REACTS, at=33).call(option)
    table.stack(SNAP, card(l20=11, d100=33), card()).play()
    assert table.actions == [Action.DEFENDER_REACTS]


def test_a_keeper_raised_past_the_secondary():
    """OPT-02: LB and DL black and R+, as against a blitz."""
    assert keeper(Table(), card(), snap=card(l20=20)).yards == 11


def test_the_triple_option_dives_on_an_odd_number_and_pitches_outside_a_defender_who_stays():
    """OPT-03"""
    table = Table().rate("C", run_block=19).rate("TE", run_block=17)
    table.call(Call.TRIPLE_OPTION, side=Side.RIGHT)
    assert table.stack(card(l20=8, r10=3), card(l20=19)).play().yards == 3
    assert table.stack(card(l20=8, r10=4), STAYS_HOME, card(l20=17)).play().yards == 3
    assert table.stack(card(l20=8, r10=4), STAYS_HOME, card(l20=18)).play().yards == 1


@pytest.mark.parametrize("option", OPTIONS)
def test_a_defender_reacts_to_the_keeper(option):
    """OPT-04"""
    table = on(Action.DEFENDER_REACTS).rate("SLB", tackle=14, force_fumble=2).rate("QB", fumble=2)
    assert [keeper(table, card(l20=n), option=option).yards for n in (14, 15)] == [4, 5]
    assert keeper(table, card(l20=2, r10=2), card(), option=option).fumble


@pytest.mark.parametrize("option", OPTIONS)
def test_the_keeper_reacts_to_the_defense(option):
    """OPT-05"""
    table = on(Action.QB_REACTS).rate("QB", run_yac=13, breakaway=2, break_through=9)
    assert [keeper(table, card(l20=n), option=option).yards for n in (14, 13, 3)] == [4, 5, 5]
    assert keeper(table, card(l20=2), card(), card(), option=option).yards == 30
    table.rate("SS", stopper="red", star=1)
    assert keeper(table, card(stopper="red"), option=option).yards == 4
    assert keeper(table, card(stars="1"), option=option).yards == 4


@pytest.mark.parametrize(
    ("defense", "action", "yards"),
    [
        (Defense.BOX, Action.QB_REACTS, 3),
        (Defense.BLITZ_1, Action.QB_REACTS, 10),
        (Defense.BLITZ_1, Action.DEFENDER_REACTS, 1),
    ],
)
def test_box_and_blitz_shift_a_keepers_level(defense, action, yards):
    """OPT-06"""
    assert keeper(on(action), card(), defense=defense).yards == yards


def test_the_spy_ignores_a_hand_off_and_meets_the_keeper_himself():
    """OPT-06"""
    table = on(Action.QB_REACTS).rate("MLB", tackle=14).call(Call.READ_OPTION, defense=Defense.SPY)
    assert table.stack(SNAP, STAYS_HOME, card(r20=1)).play().yards == 3
    assert [keeper(table, card(l20=n), defense=Defense.SPY).yards for n in (14, 15)] == [1, 5]
    assert table.actions == [Action.BLOCK]


def test_the_snaps_fumble_mark_follows_a_spied_keeper():
    """OPT-06, TURN-01"""
    table, marked = on(Action.QB_REACTS).rate("QB", fumble=2), card(l20=8, fumble="yes")
    assert keeper(table, card(l20=16, r10=2), card(), snap=marked, defense=Defense.SPY).fumble


@pytest.mark.parametrize(("level_roll", "out"), [(5, True), (6, False)])
def test_a_keeper_goes_out_of_bounds_on_an_odd_level_number(level_roll, out):
    """OPT-02, TIME-02"""
    assert keeper(Table(), card(), snap=card(l20=level_roll)).out_of_bounds == out
