"""Each step of a trick play reads its own number: the charts here differ at that number alone."""

import pytest

from sim.football.play import Result
from sim.sideline.charts.kick_layout import LastMan, Lateral, Trouble
from sim.sideline.terms import (
    Call,
    Direction,
    Foul,
    FoulSection,
    KickDefense,
    Level,
    Mindset,
    Post,
    Slot,
)
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY = card()
SOLD = card(play_action=1)


@pytest.fixture
def table():
    table = PlainTable().situation(spot=50).chart("packages.cover_man", Post.RCB)
    return table.answer(accept_penalty=1)


@pytest.mark.parametrize(("thrower", "color", "target"), [("LWR", 0, "RWR"), ("RWR", 1, "LWR")])
def test_a_receiver_does_not_throw_to_himself(table, thrower, color, target):
    """TRICK-01: R20 gives the base yards."""
    table.chart("tricks.pass_yards", 25, (..., 4))
    play = table.down(Call.NON_QB_PASS, ANY, card(color=color), card(r20=4), player=thrower)
    assert (play.passer, play.carrier) == (table.place(thrower), table.place(target))
    assert play.yards == 25 + 10


def test_an_intercepted_fake_punt_is_as_long_as_an_intermediate_pass(table):
    """TRICK-01, INT-03"""
    table.chart("tricks.pass_trouble", Trouble.INTERCEPTION)
    assert table.down(Call.FAKE_PUNT_PASS, ANY, ANY, ANY, ANY).flight == 15


def test_l20_sells_a_fake_kick_and_r20_gives_its_yards(table):
    """TRICK-02"""
    table.chart("tricks.run_fake", 0).chart("tricks.run_fake", 1, (0, 6))
    table.chart("tricks.run_yards", 15, (1, 9))
    assert table.down(Call.FAKE_PUNT_RUN, card(l20=6, r20=9, r10=1)).yards == 16


def test_a_run_from_a_bobbled_snap_fools_nobody(table):
    """KICK-03"""
    table.chart("tricks.run_fake", 0, 1).chart("tricks.run_yards", -4, 0)
    assert table.down(Call.PUNT, card(snap="fumble-snap", r10=1), card(r10=1)).yards == -3


def test_a_flea_flicker_that_fools_the_safety_adds_l20s_bonus_and_loses_his_help(table):
    """TRICK-06"""
    table.rate("QB", play_action=5, interception_lo=12).rate("FS", safety_help=5)
    table.chart("tricks.flea_flicker_bonus", 8, 6)
    throw = card(l20=15, r10=1, safety_help=1)
    play = table.down(Call.FLEA_FLICKER, ANY, SOLD, card(l20=6, r10=1), throw, player="LWR")
    assert play.yards == 45


def test_a_passer_whose_flea_flicker_fails_may_check_down_from_the_pocket(table):
    """TRICK-05, POCKET-11"""
    draws = ANY, card(pocket="yes"), ANY, card(l20=18)
    play = table.down(Call.FLEA_FLICKER, *draws, player="LWR", mindset=Mindset.CONSERVATIVE)
    assert (play.result, play.carrier) == (Result.COMPLETE, table.place("RB"))


def test_a_hail_mary_reads_time_from_l20_position_from_r20_and_the_receiver_from_r10(table):
    """TRICK-07"""
    table.chart("tricks.hail_mary_time", 0).chart("tricks.hail_mary_time", 1, 6)
    table.chart("tricks.hail_mary_position", 0).chart("tricks.hail_mary_position", 1, 9)
    table.chart("tricks.hail_mary_receiver", Slot.TE, 4).rate("TE", big_catch=10)
    play = table.down(Call.HAIL_MARY, ANY, card(l20=6, r20=9, r10=4), ANY, player="LWR")
    assert (play.carrier, table.score) == (table.place("TE"), (6, 0))


def test_r10_names_the_defender_who_knocks_down_a_hail_mary(table):
    """TRICK-07"""
    table.chart("tricks.hail_mary_defended", 1).chart("tricks.hail_mary_defender", Post.LCB, 4)
    assert table.down(Call.HAIL_MARY, ANY, card(r10=4), ANY).defender == table.place("LCB")


def test_the_offense_may_foul_on_a_jump_ball(table):
    """TRICK-07, PEN-02"""
    play = table.down(Call.HAIL_MARY, ANY, ANY, card(l20=3, flag="yes"), ANY)
    assert (play.foul, play.foul_side) == (Foul.ILLEGAL_FORMATION, OFFENSE)


@pytest.mark.parametrize(("section", "at", "yards"), [("first", 6, 7), ("second", 9, 7 + 5)])
def test_l20_settles_the_first_lateral_and_r20_the_second(table, section, at, yards):
    """TRICK-09: the catch at the sideline did not end the play."""
    table.chart(f"tricks.{section}_lateral", Lateral.TACKLE, at)
    draws = ANY, card(l20=9), card(l20=6, r20=9)
    play = table.down(Call.LATERALS, *draws, player="LWR", direction=Direction.OUTSIDE)
    assert (play.yards, play.out_of_bounds) == (yards, False)


@pytest.mark.parametrize(("who", "yards"), [(LastMan.BLOCKER, 50), (LastMan.DEFENDER, 7 + 15)])
def test_l10_names_the_last_blocker_and_r10_the_last_defenders_level(table, who, yards):
    """TRICK-09"""
    table.chart("tricks.last_man", who).rate("TE", run_block=15).rate("SLB", tackle=15)
    table.chart("tricks.last_blocker", Slot.C).chart("tricks.last_blocker", Slot.TE, 3)
    table.chart("tricks.last_level", Level.DS).chart("tricks.last_level", Level.LB, 4)
    table.chart("long_gains.defender", Post.FS).chart("long_gains.defender", Post.SLB, Level.LB)
    draws = ANY, ANY, ANY, card(l10=3, r10=4), card(l20=15)
    assert table.down(Call.LATERALS, *draws, player="LWR").yards == yards


def test_a_foul_during_a_kickoffs_laterals_is_spotted_ten_yards_into_the_return(table):
    """TRICK-09, PEN-05"""
    table.chart("tricks.second_lateral", Lateral.TACKLE)
    table.chart("penalties.foul", Foul.OFFENSIVE_HOLDING, FoulSection.RETURN)
    draws = card(l20=11, r20=5), card(l20=3, flag="yes"), ANY
    table.kickoff(*draws, kick_defense=KickDefense.LATERALS)
    assert table.next == (DEFENSE, 1, 10, 100 - (10 + 10 - 10))
