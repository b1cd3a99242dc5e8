"""Breakaways, lead blocks and the pile, at the edges of their ranges."""

import pytest

from sim.sideline.terms import Action, Call, Defense, Level, Package, Post, Side, Slot
from tests.sim.sideline.plain_charts import PlainTable
from tests.sim.sideline.tabletop import card

ANY = card()
LONG_GAIN = (ANY, ANY)  # 30 yards and the R10


@pytest.fixture
def table():
    table = PlainTable().chart("lanes.defender", Post.MLB).chart("lanes.blocker", Slot.LG)
    return table.chart("long_gains.defender", Post.FS)


@pytest.mark.parametrize(("block", "yards"), [(1, 40), (0, 5)])
def test_a_one_breaks_away_only_if_it_wins_the_block(table, block, yards):
    """RUN-08"""
    table.rate("LG", run_block=block).rate("RB", breakaway=5)
    assert table.rush(5, *LONG_GAIN * block, l20=1).yards == yards


def test_a_move_won_on_exactly_the_yac_number_may_break_away(table):
    """RUN-11"""
    table.pin(run=Action.SPIN).rate("RB", breakaway=10)
    assert table.rush(5, *LONG_GAIN, l20=10).yards == 40


def test_a_plain_block_is_no_matchup(table):
    """RUN-08"""
    table.rate("MLB", play_run=20)
    assert table.down(Call.DIVE, card(l20=5), card(l20=10)).yards == 3


def test_the_pile_is_not_pushed_after_a_breakaway_or_a_fumble(table):
    """RUN-17"""
    table.rate("RB", breakaway=1)
    assert table.rush(5, *LONG_GAIN, l20=1, push_the_pile="yes").yards == 40
    play = table.rush(5, ANY, snap={"fumble": "yes"}, r10=2, push_the_pile="yes")
    assert (play.yards, play.fumble) == (5, True)


def test_the_back_leads_for_a_tight_end_who_carries_to_his_own_side(table):
    """RUN-16"""
    table.pin(run=Action.TACKLE).rate("RB", run_block=15)
    calls = {"player": "TE", "package": Package.ACE, "side": Side.RIGHT}
    assert table.down(Call.DIVE, card(l20=5), card(lead_blocker=15), **calls).yards == 3


def test_a_left_tackle_named_by_pass_block_blocks_for_a_delay(table):
    """RUN-06"""
    table.rate("LT", run_block=15)
    assert table.down(Call.DELAY, card(blocker="lt"), card(l20=15)).yards == 6


def test_a_delay_is_met_by_the_linebacker_whatever_the_snap_shows(table):
    """RUN-06"""
    table.chart("lanes.defender", Post.SLB, (..., Level.LB)).pin(run=Action.TACKLE)
    assert table.down(Call.DELAY, card(l20=20), ANY).tackler == table.place("SLB")


def test_a_spy_who_misses_does_not_undo_a_stoppers_tackle(table):
    """RUN-13, RUN-19"""
    table.rate("SS", stopper="red").rate("MLB", tackle=0)
    play = table.down(Call.DIVE, card(l20=5), card(stopper="red"), defense=Defense.SPY)
    assert (play.yards, play.tackler) == (1, table.place("SS"))


def test_a_star_does_not_redeem_a_defender_who_loses_on_a_power_run(table):
    """SHORT-03: he overrides the offense's actions only."""
    table.pin(short_yardage=Action.STUFF_RUN).rate("SS", star=1, play_run=20)
    assert table.down(Call.POWER_DIVE, ANY, card(l20=11, stars="1")).yards == 2


def test_a_read_option_is_read_whatever_the_snaps_r10(table):
    """OPT-01"""
    play = table.down(Call.READ_OPTION, card(r10=3), card(l20=11), ANY)
    assert play.carrier == table.place("QB")


@pytest.mark.parametrize(
    ("carrier", "slot", "twin"), [("FB", Slot.FB, "TE"), ("TE", Slot.TE, "FB")]
)
def test_a_downfield_blocker_with_the_ball_yields_to_the_other_side(table, carrier, slot, twin):
    """LONG-01"""
    table.pin(breakaway=Action.BLOCK).chart("long_gains.blocker", Slot.C)
    table.chart("long_gains.blocker", slot, 4).chart("long_gains.bump", 1)
    table.chart("long_gains.yards", 45, 2).rate(carrier, breakaway=1).rate(twin, run_block=16)
    draws = ANY, card(l20=1), card(r10=4), card(l20=16)
    assert table.down(Call.DIVE, *draws, player=carrier).yards == 45 + 10


def test_no_long_gain_goes_past_level_a(table):
    """LONG-02"""
    table.pin(breakaway=Action.JUKE).rate("RB", breakaway=1).chart("long_gains.yards", 50, 8)
    table.chart("long_gains.first_break", 8).chart("long_gains.bump", 3)
    assert table.rush(5, *LONG_GAIN, l20=1).yards == 50 + 10
