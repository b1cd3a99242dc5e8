"""Trick plays and desperate last plays. From scrimmage, the first draw is the snap."""

import pytest

from sim.football.play import PlayType, Result
from sim.football.situation import Phase
from sim.sideline.charts.kick_layout import REVERSE_FUMBLED, LastMan, Lateral, OnsideBall, Trouble
from sim.sideline.terms import Call, Foul, KickDefense, Level, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

SNAP, KEPT, LOST = card(), card(l20=10), card(l20=11)
TO_THE_TEN = card(l20=11, r20=5)
EXPECTING = {"kick_defense": KickDefense.EXPECT_TRICK}


@pytest.mark.parametrize(
    ("spot", "fake", "throw", "yards"),
    [(65, 1, 1, 12 + 3), (65, 20, 1, 5 + 3), (65, 20, 20, 0), (30, 1, 1, 9 + 3)],
)
def test_a_non_quarterbacks_pass_goes_by_field_position_and_the_fake(spot, fake, throw, yards):
    """TRICK-01"""
    table = PlainTable().situation(spot=spot).chart("tricks.area", 1, 30)
    table.chart("tricks.pass_fake", 0, (..., 20)).chart("tricks.pass_complete", 0, (0, 20))
    table.chart("tricks.pass_yards", 5, (0, 0)).chart("tricks.pass_yards", 9, (1, 1))
    play = table.down(Call.NON_QB_PASS, SNAP, card(l20=fake), card(l20=throw, r10=3))
    assert (play.passer, play.carrier) == (table.place("RB"), table.place("LWR"))
    assert (play.result, play.yards) == (Result.COMPLETE if yards else Result.INCOMPLETE, yards)


@pytest.mark.parametrize(
    ("trouble", "draws", "result", "lost"),
    [
        (Trouble.SACK, [card()], Result.SACKED, False),
        (Trouble.STRIP_SACK, [card(), LOST, card()], Result.SACKED, True),
        (Trouble.INTERCEPTION, [card()] * 3, Result.INTERCEPTED, True),
    ],
)
def test_its_first_draw_may_bring_a_sack_a_strip_or_an_interception(trouble, draws, result, lost):
    """TRICK-01"""
    table = PlainTable().chart("tricks.pass_trouble", trouble, (..., 4))
    play = table.down(Call.FAKE_PUNT_PASS, card(r20=4), *draws)
    assert (play.passer, play.result, play.lost) == (table.place("P"), result, lost)


@pytest.mark.parametrize("call", [Call.FAKE_PUNT_RUN, Call.FAKE_KICK_RUN])
@pytest.mark.parametrize(("defense", "yards"), [({}, 4 + 2), (EXPECTING, -6 + 2)])
def test_a_fake_kick_run_gains_its_base_plus_r10(call, defense, yards):
    """TRICK-02"""
    table = PlainTable().chart("tricks.run_fake", 0, 1).chart("tricks.run_yards", -6, 0)
    assert table.down(call, card(r10=2), **defense).yards == yards


def test_a_fake_kick_run_may_be_fumbled():
    """TRICK-02"""
    table = PlainTable().chart("tricks.run_fumble", 1, 99)
    assert table.down(Call.FAKE_PUNT_RUN, card(d100=99), LOST, card()).fumble_lost


def test_a_defense_set_for_a_fake_cannot_block():
    """TRICK-02"""
    table = PlainTable().situation(spot=20)
    assert table.down(Call.PLACE_KICK, card(d100=40), **EXPECTING).result == Result.GOOD


def test_a_fake_extra_point_is_worth_two():
    """TRICK-02"""
    table = PlainTable().situation(phase=Phase.TRY).chart("tricks.run_yards", 5)
    table.down(Call.FAKE_KICK_RUN, card(r10=10))
    assert table.score == (2, 0)


@pytest.mark.parametrize(
    ("ball", "length", "after"),
    [
        (OnsideBall.KICKERS, 10, (OFFENSE, 1, 10, 55)),
        (OnsideBall.KICKERS, 9, (DEFENSE, 1, 10, 44)),
        (OnsideBall.RECEIVERS, 12, (DEFENSE, 1, 10, 47 - 4)),
        (OnsideBall.OUT_OF_BOUNDS, 12, (DEFENSE, 1, 10, 47)),
    ],
)
def test_an_onside_kick_must_go_ten_yards_for_the_kickers_to_keep_it(ball, length, after):
    """TRICK-03"""
    table = PlainTable().chart("tricks.onside", ball, (0, 2)).chart("tricks.onside_return", 4, 77)
    table.chart("tricks.onside_length", length, 6)
    table.kickoff(card(l20=2, r20=6, d100=77), call=Call.ONSIDE)
    assert table.next == after


@pytest.mark.parametrize(
    ("defense", "landing_zone", "holder"),
    [({}, 0, OFFENSE), (EXPECTING, 0, DEFENSE), ({}, 1, DEFENSE)],
)
def test_an_expected_or_declared_onside_kick_has_its_own_column(defense, landing_zone, holder):
    """TRICK-03"""
    table = (
        PlainTable().era(landing_zone=landing_zone).chart("tricks.onside", OnsideBall.KICKERS, 0)
    )
    table.kickoff(card(), call=Call.ONSIDE, **defense)
    assert table.now.offense == holder


@pytest.mark.parametrize(("projection", "base"), [(False, 18), (True, 16)])
def test_a_reverse_is_settled_by_one_draw(projection, base):
    """TRICK-04"""
    table = PlainTable(projection).chart("tricks.reverse", 25, 19)
    play = table.kickoff(TO_THE_TEN, card(l20=19), kick_defense=KickDefense.REVERSE)
    assert play.return_yards == base + 25


def test_a_reverse_may_be_fumbled():
    """TRICK-04"""
    table = PlainTable().chart("tricks.reverse", REVERSE_FUMBLED)
    table.kickoff(TO_THE_TEN, card(), LOST, kick_defense=KickDefense.REVERSE)
    assert table.next == (OFFENSE, 1, 10, 10)


@pytest.mark.parametrize(("l20", "spot"), [(1, 85), (20, 100 - 31)])
def test_a_foul_on_a_reverse_leaves_the_ball_with_the_returners(l20, spot):
    """TRICK-04, PEN-05"""
    table = PlainTable().chart("tricks.reverse", 0)
    draws = card(l20=12, r20=8), card(l20=l20, flag="yes"), card()
    table.down(Call.PUNT, *draws, kick_defense=KickDefense.REVERSE)
    assert table.next == (DEFENSE, 1, 10, spot)


def flea_flicker(*draws):
    """P-A is 5 and an L20 of 3 takes 2 off it; Deep lo is 7, INT lo 19 and the safety's Help 4."""
    table = PlainTable().rate("QB", play_action=5, interception_lo=19).rate("FS", safety_help=4)
    table.chart("tricks.flea_flicker_fake", -2, 3).rate("LWR", rac=2)
    return table.down(Call.FLEA_FLICKER, SNAP, *draws, player="LWR")


FAKE_FAILS, FAKE_WORKS = card(l20=3, play_action=4), card(l20=3, play_action=3)


@pytest.mark.parametrize(("l20", "yards"), [(1, 45), (2, 45), (6, 0)])
def test_a_failed_flea_flicker_is_a_bomb_at_five_less(l20, yards):
    """TRICK-05"""
    assert flea_flicker(FAKE_FAILS, card(l20=l20), *[card(l20=1)] * (l20 <= 2)).yards == yards


@pytest.mark.parametrize(("l20", "picked"), [(13, False), (14, True)])
def test_a_failed_flea_flicker_is_intercepted_from_five_lower(l20, picked):
    """TRICK-05"""
    assert flea_flicker(FAKE_FAILS, card(l20=l20, r10=1), *[card()] * 3 * picked).lost == picked


def test_a_failed_flea_flicker_with_a_pocket_mark_is_a_pocket_check():
    """TRICK-05"""
    marked = card(l20=3, play_action=4, pocket="yes")
    assert flea_flicker(marked, card(l20=11), card()).result == Result.SACKED


@pytest.mark.parametrize(
    ("number", "l20", "yards"), [(4, 7, 45), (4, 8, 0), (5, 11, 45), (5, 12, 0)]
)
def test_a_safety_who_bites_on_the_flea_flicker_gives_up_the_charts_bonus(number, l20, yards):
    """TRICK-06"""
    assert flea_flicker(FAKE_WORKS, card(safety_help=number, r10=1), card(l20=l20)).yards == yards


@pytest.mark.parametrize(("r10", "yards"), [(5, 45), (6, 45 + 4)])
def test_and_r10_is_added_to_the_receivers_rac(r10, yards):
    """TRICK-06"""
    draws = card(safety_help=5, r10=r10), card(l20=8), *[card(l20=20)] * (r10 == 6)
    assert flea_flicker(FAKE_WORKS, *draws).yards == yards


def hail_mary():
    table = PlainTable().situation(spot=48).rate("LWR", big_catch=3).rate("QB", interception_lo=19)
    return table.rate("FS", deep_cover=12, intercept=2)


def heave(table, *draws):
    return table.down(Call.HAIL_MARY, SNAP, *draws, player="LWR")


@pytest.mark.parametrize(
    ("l20", "result", "yards"), [(2, Result.INCOMPLETE, 0), (3, Result.SACKED, -9)]
)
def test_with_no_time_a_hail_mary_is_incomplete_if_even_and_a_sack_if_odd(l20, result, yards):
    """TRICK-07"""
    play = heave(
        hail_mary().chart("tricks.hail_mary_time", 0), card(l20=l20), *[card()] * (l20 % 2)
    )
    assert (play.result, play.yards) == (result, yards)


@pytest.mark.parametrize(("r20", "picked"), [(18, False), (19, True)])
def test_with_nobody_in_position_r20_alone_may_intercept_it(r20, picked):
    """TRICK-07"""
    table = hail_mary().chart("tricks.hail_mary_position", 0)
    play = heave(table, card(r20=r20), *[card()] * 2 * picked)
    assert play.result == (Result.INTERCEPTED if picked else Result.INCOMPLETE)


def test_with_no_room_to_jump_it_falls_incomplete():
    """TRICK-07"""
    table = hail_mary().chart("tricks.hail_mary_room", 0, 4)
    assert heave(table, card(l10=4)).result == Result.INCOMPLETE


@pytest.mark.parametrize(
    ("defended", "draws", "result"),
    [
        (0, [card(r10=3)], Result.COMPLETE),
        (0, [card(r10=4)], Result.INCOMPLETE),
        (1, [card(l20=12, r10=3)], Result.INCOMPLETE),
        (1, [card(l20=13, r10=3)], Result.COMPLETE),
        (1, [card(l20=2, r10=3), card()], Result.INTERCEPTED),
    ],
)
def test_a_final_draw_settles_the_jump_ball(defended, draws, result):
    """TRICK-07"""
    table = hail_mary().chart("tricks.hail_mary_defended", defended)
    assert heave(table, card(), *draws).result == result
    assert table.score == (6 * (result == Result.COMPLETE), 0)


@pytest.mark.parametrize(("d100", "after"), [(20, (OFFENSE, 1, 1, 1)), (21, (OFFENSE, 2, 10, 48))])
def test_a_defensive_foul_on_a_hail_mary_stands_only_on_1_to_20(d100, after):
    """TRICK-08"""
    table = hail_mary().fouls(trick_defense=Foul.DEFENSIVE_PASS_INTERFERENCE)
    table.answer(accept_penalty=1)
    heave(table, card(), card(l20=20, flag="yes"), card(d100=d100), *[card()] * (d100 == 20))
    assert table.next == after


def lateral_return(table, *draws):
    return table.kickoff(TO_THE_TEN, *draws, kick_defense=KickDefense.LATERALS)


@pytest.mark.parametrize("outcome", [Lateral.TACKLE, Lateral.FUMBLE])
@pytest.mark.parametrize(("turn", "which"), [(0, "first"), (1, "second"), (2, "third")])
def test_any_of_three_laterals_may_end_in_a_tackle_or_a_fumble(outcome, turn, which):
    """TRICK-09"""
    table = PlainTable().chart(f"tricks.{which}_lateral", outcome)
    play = lateral_return(table, card(), *[KEPT] * (outcome == Lateral.FUMBLE))
    assert (play.return_yards, play.fumble) == (10 + 5 * turn, outcome == Lateral.FUMBLE)


@pytest.mark.parametrize(
    ("last_man", "l20", "scores"),
    [
        (LastMan.CARRIER, 4, 1),
        (LastMan.CARRIER, 5, 0),
        (LastMan.BLOCKER, 7, 1),
        (LastMan.BLOCKER, 8, 0),
        (LastMan.DEFENDER, 15, 0),
        (LastMan.DEFENDER, 16, 1),
    ],
)
def test_after_three_laterals_one_player_settles_it(last_man, l20, scores):
    """TRICK-09"""
    table = PlainTable().chart("tricks.last_man", last_man).chart("tricks.last_blocker", Slot.TE)
    table.chart("tricks.last_level", Level.DS).chart("long_gains.defender", Post.SS, Level.DS)
    table.rate("LWR", DEFENSE, run_yac=4).rate("TE", DEFENSE, run_block=7)
    lateral_return(table.rate("SS", OFFENSE, tackle=15), card(), card(), card(l20=l20))
    assert table.score == (0, 6 * scores)


def test_laterals_from_scrimmage_start_with_a_quick_completion():
    """TRICK-09"""
    table = PlainTable().chart("tricks.third_lateral", Lateral.TACKLE)
    play = table.down(Call.LATERALS, SNAP, card(l20=15), card(), player="LWR")
    assert (play.kind, play.yards) == (PlayType.PASS, 7 + 5 + 5)
    assert table.down(Call.LATERALS, SNAP, card(l20=16), player="LWR").result == Result.INCOMPLETE
