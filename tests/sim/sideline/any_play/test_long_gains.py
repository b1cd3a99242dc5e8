"""Long gains, on a chart where level H is 20 yards and each level above it 5 more."""

import pytest

from ratings.model.cards import A_TO_H
from sim.sideline.terms import Action, Call, Level, Post, Slot
from tests.sim.sideline.passes import SNAP, WON
from tests.sim.sideline.tabletop import Table, card


def on(action, who="RB", projection=False):
    """An L20 of 18 reaches G and an R20 of 9 is worth two levels, as in the rulebook's example."""
    table = Table(projection=projection).pin(run=Action.JUKE, breakaway=action).plain_long_gains()
    table.chart("long_gains.first_break", A_TO_H["G"], at=18).chart("long_gains.bump", 2, at=9)
    return table.keep_fumbles().rate(who, breakaway=1).call(Call.SWEEP, who)


def run(table, *draws, spot=90):
    return table.situation(spot=spot).stack(card(), card(l20=1), *draws).play()


FIRST = card(l20=18, r20=9)
HELD, BUMPED = 25 + 10, 35 + 10  # with the plain R10


def test_the_first_draw_gives_the_level_the_bump_and_the_action():
    """LONG-01, LONG-02"""
    table = on(Action.TACKLE).chart("game_center.breakaway", Action.JUKE, at=5)
    table.rate("RB", run_yac=14)
    first = card(l20=18, r20=9, d100=5)
    assert [run(table, first, card(l20=n)).yards for n in (14, 15)] == [BUMPED, HELD]


@pytest.mark.parametrize("action", [Action.TACKLE, Action.SUPPORT, Action.TACKLE_BIG_HIT])
def test_r10_names_the_defenders_level_and_r100_the_man(action):
    """LONG-01, LONG-02"""
    table = on(action).chart("long_gains.defense_level", Level.LB, at=4).rate("SLB", tackle=15)
    table.chart("long_gains.defender", Post.SLB, at=(Level.LB, 61))
    first = card(l20=18, r20=9, r10=4, r100=61)
    assert [run(table, first, card(l20=n)).yards for n in (15, 16)] == [HELD, BUMPED]


@pytest.mark.parametrize(("carrier", "blocker"), [("RB", "LWR"), ("LWR", "RWR")])
def test_r10_names_the_blocker_who_cannot_be_the_carrier(carrier, blocker):
    """LONG-01"""
    table = (
        on(Action.BLOCK, carrier).chart("long_gains.blocker", Slot.LWR).rate(blocker, run_block=16)
    )
    assert [run(table, FIRST, card(l20=n)).yards for n in (16, 17)] == [BUMPED, HELD]


def test_a_tackle_downfield_may_force_a_fumble():
    """LONG-02"""
    table = on(Action.TACKLE_HUGE_HIT).rate("FS", hit=2, force_fumble=2).rate("RB", fumble=3)
    down = run(table, FIRST, card(l20=2, r10=3), card())
    assert (down.fumble, down.yards) == (True, 25 + 3)


@pytest.mark.parametrize(
    ("letter", "l20", "yards"), [("C", 10, BUMPED + 15), ("D", 10, BUMPED), ("A", 11, HELD)]
)
def test_a_second_break_needs_a_win_and_the_grade(letter, l20, yards):
    """LONG-02"""
    table = on(Action.JUKE).rate("RB", long_gain=letter).chart("long_gains.second_break", 3, at=17)
    table.chart("long_gains.grade_needed", A_TO_H["C"], at=6)
    assert run(table, FIRST, card(l20=l20, r20=17, l10=6)).yards == yards


def test_a_back_who_caught_the_ball_goes_on_with_his_pass_yac():
    """LONG-02"""
    table = (
        on(Action.JUKE).pin(after_catch=Action.JUKE).rate("RB", pass_yac=17).call(Call.QUICK, "RB")
    )
    assert (
        table.stack(SNAP, WON, WON, card(l20=1), card(l20=1), FIRST, card(l20=17)).play().yards
        == BUMPED
    )


def test_the_last_r10_is_added_and_the_goal_line_ends_it():
    """LONG-03"""
    table = on(Action.TACKLE)
    assert run(table, card(l20=18, r10=9), card(r10=2)).yards == 27
    down = run(table, FIRST, card(), spot=30)
    assert (down.yards, table.now.score[0]) == (30, 6)


@pytest.mark.parametrize(
    ("capped", "projection", "yards"),
    [(True, False, 30), (False, False, BUMPED), (True, True, BUMPED)],
)
def test_only_historical_cards_may_be_capped_at_their_letter(capped, projection, yards):
    """LONG-04"""
    table = on(Action.JUKE, projection=projection).options(cap_long_gains=capped)
    assert run(table.rate("RB", long_gain="H"), FIRST, card()).yards == yards
