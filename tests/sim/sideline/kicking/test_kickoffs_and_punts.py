"""Kickoffs, punts and their returns. The kicker's rating is 50 and the punter's 37 and 34."""

import pytest

from sim.football.play import NOBODY, PlayType, Result, Score
from sim.football.situation import Phase
from sim.sideline.charts.kick_layout import Doubles, Kick
from sim.sideline.terms import Call, Foul, KickDefense
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

TO_THE_TEN = card(l20=11, r20=5)
TO_THE_TWENTY = card(l20=12, r20=8)  # a punt
COVERED = card(l20=20)


def punt(table, *draws, spot=65, call=Call.PUNT, **calls):
    return table.situation(down=4, spot=spot).down(call, *draws, **calls)


@pytest.mark.parametrize(("l20", "length"), [(1, 44), (2, 47), (10, 47), (11, 56), (20, 56)])
def test_a_kickoffs_trajectory_says_what_r20_does_to_its_length(l20, length):
    """KICK-01"""
    table = PlainTable().chart("kicks.kickoff_length", -3, 6)
    play = table.kickoff(card(l20=l20, r20=6), COVERED)
    assert (play.kind, play.spot, play.flight) == (PlayType.KICKOFF, 65, length)


@pytest.mark.parametrize(("r100", "who"), [(70, "RB2"), (71, "WR4")])
def test_the_1_to_100_number_picks_the_returner(r100, who):
    """KICK-01, PUNT-01"""
    for share, call in (("kick_return_share", Call.KICKOFF), ("punt_return_share", Call.PUNT)):
        table = PlainTable().rate("RB2", DEFENSE, **{share: 70}).rate("WR4", DEFENSE, **{share: 30})
        table.situation(phase=Phase.KICKOFF if call == Call.KICKOFF else Phase.SCRIMMAGE)
        play = table.down(call, card(l20=12, r20=5, r100=r100), COVERED)
        assert play.returner == table.place(who, DEFENSE)


@pytest.mark.parametrize(("kick_from", "touchback"), [(30, 20), (35, 25), (35, 35)])
def test_the_era_places_the_kickoff_and_the_touchback(kick_from, touchback):
    """KICK-01"""
    table = PlainTable().era(kickoff_from=kick_from, kickoff_touchback=touchback)
    play = table.rate("K", kickoff=70).answer(bring_out=1).kickoff(card(l20=11, r20=20))
    assert (play.spot, play.result) == (100 - kick_from, Result.TOUCHBACK)
    assert table.next == (DEFENSE, 1, 10, 100 - touchback)


@pytest.mark.parametrize(("brings_out", "spot"), [(0, 75), (1, 100 - (-3 + 18 + 2))])
def test_a_kickoff_into_the_end_zone_may_be_downed_or_brought_out(brings_out, spot):
    table = PlainTable().answer(bring_out=brings_out)
    table.kickoff(card(l20=11, r20=18), *[COVERED] * brings_out)
    assert table.next == (DEFENSE, 1, 10, spot)


def test_a_returner_is_never_driven_back_into_a_touchback():
    table = PlainTable().chart("returns.coverage_win", -8)
    punt(table, card(l20=12, r20=10), COVERED, spot=50)
    assert table.next == (DEFENSE, 1, 10, 99)


def test_a_kickoff_short_of_the_landing_zone_is_spotted_at_the_40():
    table = PlainTable().era(landing_zone=True)
    table.kickoff(card(l20=1, r20=6))
    assert table.next == (DEFENSE, 1, 10, 60)


@pytest.mark.parametrize(("l20", "yards"), [(5, 18 + 10), (6, 18 + 2)])
def test_a_squib_has_its_own_length_and_costs_the_returner_five(l20, yards):
    """KICK-02"""
    play = PlainTable().kickoff(TO_THE_TEN, card(l20=l20), call=Call.SQUIB)
    assert (play.flight, play.return_yards) == (35 + 5, yards)


@pytest.mark.parametrize("call", [Call.PUNT, Call.PLACE_KICK])
def test_a_bobbled_snap_turns_into_a_run_or_a_pass(call):
    """KICK-03"""
    table = PlainTable()
    run = punt(table, card(snap="fumble-snap", r10=1), card(r10=3), call=call)
    assert (run.kind, run.carrier, run.yards) == (PlayType.RUN, table.place("P"), 4 + 3)
    thrown = punt(table, card(snap="fumble-snap", r10=2), card(), card(r10=3), call=call)
    assert (thrown.kind, thrown.passer, thrown.yards) == (PlayType.PASS, table.place("P"), 12 + 3)


@pytest.mark.parametrize(("call", "depth"), [(Call.PUNT, 15), (Call.PLACE_KICK, 7)])
def test_a_snap_over_his_head_is_loose_behind_the_line(call, depth):
    """KICK-03"""
    table = PlainTable()
    play = punt(table, card(snap="fumble-snap", r10=3), card(r20=6), card(), spot=30, call=call)
    assert play.result == Result.BAD_SNAP and table.next == (DEFENSE, 1, 10, 70 - depth - 6)


def test_a_snap_past_the_end_line_is_a_safety():
    """KICK-03"""
    table = PlainTable()
    assert punt(table, card(snap="fumble-snap", r10=3), card(r20=5), spot=90).scored == Score.SAFETY
    assert table.score == (0, 2)


def test_a_fumble_snap_mark_with_a_higher_r10_is_a_good_snap():
    """KICK-03"""
    assert punt(PlainTable(), card(snap="fumble-snap", r10=4, l20=12), COVERED).flight == 47


def blocking(high=40):
    table = PlainTable().chart("kicks.blocked_punt", 12).rate("P", long_punt=19)
    return table.club(DEFENSE, punt_block_low=39, punt_block_high=high)


@pytest.mark.parametrize(
    ("high", "d100", "l20", "blocked"),
    [(40, 38, 10, 0), (40, 39, 10, 1), (40, 40, 10, 1), (41, 41, 10, 0), (41, 41, 19, 1)],
)
def test_a_punt_is_blocked_in_the_teams_range_and_on_41_only_if_long(high, d100, l20, blocked):
    """KICK-04"""
    play = punt(blocking(high), card(d100=d100, l20=l20, r20=5), *[card()] * blocked)
    assert (play.result == Result.BLOCKED) == blocked


def test_a_punt_blocked_forward_rolls_dead():
    """KICK-05"""
    table = blocking()
    punt(table, card(d100=39), card())
    assert table.next == (DEFENSE, 1, 10, 100 - (65 - 12))


@pytest.mark.parametrize(("l20", "returned"), [(10, 0), (11, 6)])
def test_a_punt_blocked_backward_is_a_loose_ball(l20, returned):
    """KICK-05"""
    table = blocking().chart("kicks.blocked_punt", -10).chart("turnovers.return_yards", 6)
    punt(table, card(d100=39), card(), card(l20=l20), *[card()] * (l20 == 11))
    assert table.next == (DEFENSE, 1, 10, 25 - returned)


@pytest.mark.parametrize("projection", [False, True])
@pytest.mark.parametrize(("d100", "blocked"), [(36, True), (41, True), (42, False)])
def test_a_maximum_rush_blocks_on_36_to_41(projection, d100, blocked):
    """KICK-06"""
    table = PlainTable(projection).chart("kicks.blocked_punt", 12)
    draws = card(d100=d100, r20=5), *[card()] * blocked
    assert (punt(table, *draws, kick_defense=KickDefense.MAX_RUSH).flight == 12) == blocked


@pytest.mark.parametrize("d100", [1, 35])
def test_a_maximum_rush_fouls_the_kicker_on_1_to_35(d100):
    """KICK-06"""
    table = PlainTable().fouls(max_rush=Foul.ROUGHING_THE_KICKER).answer(accept_penalty=1)
    punt(table, card(d100=d100, r20=5), card(), kick_defense=KickDefense.MAX_RUSH)
    assert table.next == (OFFENSE, 1, 10, 50)


@pytest.mark.parametrize(("l20", "yards"), [(3, 6 + 10), (4, 2)])
def test_a_maximum_rush_costs_the_returner_seven(l20, yards):
    """KICK-06"""
    play = punt(PlainTable(), TO_THE_TWENTY, card(l20=l20), kick_defense=KickDefense.MAX_RUSH)
    assert play.return_yards == yards


def test_projection_teams_have_no_block_range():
    """KICK-06"""
    assert punt(PlainTable(projection=True), card(d100=39, r20=5)).result == Result.OUT_OF_BOUNDS


@pytest.mark.parametrize(
    ("call", "spot", "length"),
    [
        (Call.PUNT, 50, 37),
        (Call.PUNT, 49, 34),
        (Call.DIRECTIONAL_PUNT, 65, 31),
        (Call.SKY_PUNT, 49, 26),
    ],
)
def test_a_punt_is_its_rating_plus_r20(call, spot, length):
    """PUNT-01"""
    table = PlainTable().rate("P", directional=31, sky=26)
    assert punt(table, card(l20=12, r20=2), COVERED, spot=spot, call=call).flight == length + 2


def test_a_punt_into_the_end_zone_comes_out_to_the_20():
    """PUNT-01"""
    table = PlainTable()
    assert punt(table, card(l20=12, r20=20), spot=50).result == Result.TOUCHBACK
    assert table.next == (DEFENSE, 1, 10, 80)


@pytest.mark.parametrize(("l20", "result"), [(6, Result.FAIR_CATCH), (10, Result.OUT_OF_BOUNDS)])
def test_a_fair_catch_or_a_punt_out_of_bounds_is_not_returned(l20, result):
    """PUNT-02"""
    table = PlainTable().rate("P", fair_catch=6)
    assert punt(table, card(l20=l20, r20=8)).result == result
    assert table.next == (DEFENSE, 1, 10, 80)


@pytest.mark.parametrize(("l20", "length", "yards"), [(7, 45, 16), (9, 49, 2), (11, 44, 16)])
def test_a_bounce_changes_the_punt_and_how_hard_it_is_to_field(l20, length, yards):
    """PUNT-02"""
    table = PlainTable().rate("P", fair_catch=6).chart("kicks.bounce_grade", (-4, 3))
    table.chart("kicks.bounce_yards", 4, 0).chart("kicks.bounce_yards", -1, 1)
    play = punt(table, card(l20=l20, r20=8), card(l20=13 if l20 == 11 else 7))
    assert (play.flight, play.return_yards) == (length, yards)


@pytest.mark.parametrize(("limited", "length"), [(False, 37 + 12 + 15), (True, 60)])
def test_a_long_punt_adds_a_second_r20(limited, length):
    """PUNT-03"""
    table = PlainTable().rate("P", long_punt=18, punt_limit=60).options(limit_punts=limited)
    assert punt(table, card(l20=18, r20=12), card(r20=15), COVERED, spot=80).flight == length


def test_a_long_punt_from_beyond_the_50_is_a_touchback():
    """PUNT-03"""
    table = PlainTable().rate("P", long_punt=18)
    assert punt(table, card(l20=18, r20=1), spot=49).result == Result.TOUCHBACK


@pytest.mark.parametrize(("r10", "spot", "yard_line"), [(5, 45, 2), (6, 45, 9), (5, 90, 51)])
def test_a_pinned_punt_is_downed_on_yard_line_r20_if_his_leg_reaches(r10, spot, yard_line):
    """PUNT-04"""
    table = PlainTable().rate("P", fair_catch=6, pin=5)
    punt(table, card(l20=6, r20=2, r10=r10), spot=spot)
    assert table.next == (DEFENSE, 1, 10, 100 - yard_line)


def test_double_ten_is_a_shank_on_1_to_25():
    """PUNT-05"""
    play = punt(PlainTable(), card(l20=10, r20=10, d100=25), card(r20=13))
    assert (play.flight, play.returner, play.end) == (13, NOBODY, 52)


@pytest.mark.parametrize(("l20", "after"), [(10, (DEFENSE, 1, 10, 82)), (11, (OFFENSE, 1, 10, 18))])
def test_double_ten_otherwise_hits_the_receivers(l20, after):
    """PUNT-05"""
    table = PlainTable()
    assert punt(table, card(l20=10, r20=10, d100=26), card(l20=l20)).fumble
    assert table.next == after


@pytest.mark.parametrize(("r10", "yard_line"), [(4, 3), (5, 12), (8, 20)])
def test_a_punt_left_to_bounce_goes_on_if_r10_is_even_and_back_if_odd(r10, yard_line):
    """PUNT-06"""
    table = PlainTable().answer(let_bounce=1)
    punt(table, card(l20=12, r20=6), card(r10=r10), spot=50)
    assert table.next == (DEFENSE, 1, 10, 100 - yard_line)


@pytest.mark.parametrize(
    ("grade", "cover", "l20", "yards"), [(11, 4, 15, 31), (11, 4, 16, 15), (25, -4, 20, 31)]
)
def test_the_returner_wins_on_his_grade_plus_the_coverage(grade, cover, l20, yards):
    """RET-01"""
    table = PlainTable().rate("WR3", DEFENSE, kick_return=grade).rate("K", coverage=cover)
    table.chart("returns.coverage_win", -3, (Kick.KICKOFF, 13))
    table.kickoff(TO_THE_TEN, card(l20=l20, r20=13))
    assert table.next == (DEFENSE, 1, 10, 90 - yards)


@pytest.mark.parametrize(("l20", "r20", "yards"), [(10, 17, 61), (10, 16, 34), (11, 20, 20)])
def test_a_win_on_his_lng_number_is_a_long_return(l20, r20, yards):
    """RET-01, RET-02"""
    table = PlainTable().rate("WR3", DEFENSE, kick_return_long=17)
    table.chart("returns.long_return", 55, (Kick.KICKOFF, 88))
    assert table.kickoff(TO_THE_TEN, card(l20=l20, r20=r20, d100=88, r10=6)).return_yards == yards


@pytest.mark.parametrize(("limited", "scored", "yards"), [(0, 0, 90), (1, 1, 90), (1, 0, 85)])
def test_return_touchdowns_may_be_kept_for_those_who_had_one(limited, scored, yards):
    """TURN-07"""
    table = PlainTable().rate("WR3", DEFENSE, kick_return_long=17, kick_return_td=scored)
    table.chart("returns.long_return", 95).options(limit_return_touchdowns=limited)
    assert table.kickoff(TO_THE_TEN, card(r20=17)).return_yards == yards
    assert table.score == (0, 6 * (yards == 90))


@pytest.mark.parametrize(("l20", "r20", "yards"), [(3, 3, 21), (4, 4, 20), (4, 5, 23)])
def test_a_bobble_on_doubles_costs_the_returner_seven(l20, r20, yards):
    """RET-03"""
    table = PlainTable().chart("returns.doubles", Doubles.BOBBLE, (..., 7))
    assert table.kickoff(TO_THE_TEN, card(l20=l20, r20=r20, d100=7)).return_yards == yards


@pytest.mark.parametrize(("l20", "after"), [(10, (DEFENSE, 1, 10, 68)), (11, (OFFENSE, 1, 10, 26))])
def test_a_fumble_on_doubles_follows_the_whole_procedure(l20, after):
    """RET-03"""
    table = PlainTable().chart("returns.doubles", Doubles.FUMBLE).chart("turnovers.return_yards", 6)
    table.kickoff(TO_THE_TEN, card(l20=4, r20=4), card(l20=l20), *[card()] * (l20 == 11))
    assert table.next == after


@pytest.mark.parametrize(("r20", "added"), [(9, 9), (11, 1), (14, 4), (20, 10)])
def test_a_punt_return_counts_r20_over_ten_as_ten_less(r20, added):
    """RET-04"""
    assert punt(PlainTable(), TO_THE_TWENTY, card(r20=r20)).return_yards == 6 + added


def test_a_long_punt_is_returned_by_the_whole_r20():
    """RET-04"""
    table = PlainTable().rate("P", long_punt=12)
    assert punt(table, TO_THE_TWENTY, card(r20=1), card(r20=14)).return_yards == 6 + 14


def test_a_punt_coverage_win_is_the_charts_yards_alone():
    """RET-04"""
    table = PlainTable().chart("returns.coverage_win", 3, (Kick.PUNT, 7))
    assert punt(table, TO_THE_TWENTY, card(l20=11, r20=7)).return_yards == 3


@pytest.mark.parametrize(("letter", "number"), [("A", 18), ("B", 15), ("C", 12), ("D", 9)])
@pytest.mark.parametrize(("over", "added"), [(0, 7), (1, 2)])
def test_a_projection_returner_has_a_letter_and_l10_sets_his_base(letter, number, over, added):
    """RET-05"""
    table = PlainTable(projection=True).chart("returns.base_yards", 21, (Kick.KICKOFF, 3))
    table.rate("WR3", DEFENSE, kick_return_share=100, kick_return_grade=letter)
    play = table.kickoff(TO_THE_TEN, card(l20=number + over, r20=7, l10=3))
    assert play.return_yards == 21 + added


@pytest.mark.parametrize(("l20", "r20", "yards"), [(9, 19, 35), (9, 20, 50), (10, 20, 18)])
def test_an_unlisted_projection_returner_is_d_20(l20, r20, yards):
    """RET-05"""
    table = PlainTable(projection=True).rate("WR3", DEFENSE, kick_return_grade="A")
    assert table.kickoff(TO_THE_TEN, card(l20=l20, r20=r20)).return_yards == yards
