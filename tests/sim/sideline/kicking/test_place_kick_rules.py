"""Field goals and extra points."""

import pytest

from ratings.model.cards import E_TO_A_PLUS, UNTRIED
from sim.football.era import MissedFieldGoal
from sim.football.play import Result
from sim.football.situation import Phase
from sim.sideline.charts.kick_layout import CLUTCH_CHECK
from sim.sideline.terms import Call
from tests.sim.sideline.plain_charts import DEFENSE, PlainTable
from tests.sim.sideline.tabletop import card

CLUTCH = {"quarter": 4, "seconds": 110, "score": (10, 13)}


def kicking(distance, projection=False, when=None, **ratings):
    table = PlainTable(projection).situation(down=4, spot=distance - 17, **when or {})
    return table.rate("K", **ratings)


def good(table, *after, **marks):
    return table.kick(*after, **marks).result == Result.GOOD


@pytest.mark.parametrize(("l20", "r20", "made"), [(15, 12, True), (16, 12, False), (15, 13, False)])
def test_a_field_goal_needs_both_length_and_accuracy(l20, r20, made):
    """FG-01"""
    table = kicking(37, length_30=15, accuracy_30=12)
    play = table.kick(l20=l20, r20=r20)
    assert (play.spot, play.flight, table.score) == (20, 37, (3 * made, 0))


@pytest.mark.parametrize(("distance", "band"), [(19, 10), (20, 20), (39, 30), (40, 40), (56, 50)])
def test_the_distance_picks_the_ten_yard_band(distance, band):
    """FG-01"""
    assert good(kicking(distance, **{f"accuracy_{band}": 19}), r20=19)


@pytest.mark.parametrize(
    ("when", "l20", "r20", "made"),
    [
        ({}, 10, 3, 1),
        ({}, 11, 3, 0),
        ({}, 10, 4, 0),
        (CLUTCH, 10, 13, 1),
        (CLUTCH, 10, 14, 0),
        (CLUTCH, 11, 13, 0),
    ],
)
def test_from_64_yards_18_and_11_become_10_and_3_and_clutch_adds_ten(when, l20, r20, made):
    """FG-02, FG-04"""
    table = kicking(64, when=when, length_50=18, accuracy_50=11, clutch=10)
    assert good(table, l20=l20, r20=r20) == made


@pytest.mark.parametrize(
    ("rating", "long_shots", "r20", "made"),
    [(UNTRIED, 0, 9, 1), (UNTRIED, 0, 10, 0), (0, 0, 1, 0), (0, 1, 2, 1), (0, 1, 3, 0)],
)
def test_the_chart_stands_in_for_an_untried_or_blank_accuracy(rating, long_shots, r20, made):
    """FG-03"""
    table = kicking(45, accuracy_40=rating).options(long_shot_field_goals=long_shots)
    table.chart("field_goals.untried", 9).chart("field_goals.long_shot", 2)
    assert good(table, r20=r20) == made


def test_clutch_does_not_rescue_a_blank_accuracy():
    """FG-03"""
    assert not good(kicking(45, when=CLUTCH, accuracy_40=0, clutch=10), r20=1)


@pytest.mark.parametrize(
    ("change", "clutch"),
    [
        ({}, True),
        ({"score": (12, 13)}, True),
        ({"score": (9, 13)}, False),
        ({"score": (13, 13)}, False),
        ({"seconds": 120}, False),
        ({"quarter": 2}, False),
    ],
)
def test_a_clutch_kick_is_from_three_or_fewer_behind_under_two_minutes(change, clutch):
    """FG-04"""
    assert good(kicking(45, when=CLUTCH | change, accuracy_40=10, clutch=5), r20=15) == clutch


@pytest.mark.parametrize(("r20", "points"), [(15, 1), (16, 0)])
def test_an_extra_point_is_good_on_the_sum_of_both_numbers(r20, points):
    """FG-05"""
    table = PlainTable().situation(phase=Phase.TRY)
    assert table.kick(l20=20, r20=r20).spot == 15
    assert (table.score, table.now.phase) == ((points, 0), Phase.KICKOFF)


def projected(distance, when=None, **ratings):
    """L20 15 asks for power B, R20 15 for accuracy B, and R20 8 for a clutch check."""
    ratings = {"power_grade": "B", "accuracy_grade": "B", "clutch": 6} | ratings
    table = kicking(distance, True, when, **ratings).chart("field_goals.band", 3, distance)
    table.chart("field_goals.power", E_TO_A_PLUS["B"], (3, 15))
    table.chart("field_goals.accuracy", E_TO_A_PLUS["B"], (3, 15))
    return table.chart("field_goals.accuracy", CLUTCH_CHECK, (3, 8))


@pytest.mark.parametrize("phase", [Phase.SCRIMMAGE, Phase.TRY])
@pytest.mark.parametrize(
    ("power", "accuracy", "made"), [("B", "B", 1), ("C", "A", 0), ("A", "C", 0)]
)
def test_a_projection_kick_needs_both_grades(phase, power, accuracy, made):
    """FG-06"""
    table = projected(32, {"phase": phase}, power_grade=power, accuracy_grade=accuracy)
    assert good(table, l20=15, r20=15) == made


@pytest.mark.parametrize(("r10", "made"), [(6, True), (7, False)])
def test_a_charted_clutch_check_tests_r10(r10, made):
    """FG-06"""
    assert good(projected(40), r20=8, r10=r10) == made


@pytest.mark.parametrize(
    ("ratings", "marks", "made"),
    [
        ({"accuracy_grade": "E"}, {"r20": 15, "r10": 6}, True),
        ({"accuracy_grade": "A+"}, {"r20": 15, "r10": 7}, False),
        ({"power_grade": "C"}, {"l20": 15, "r10": 1}, False),
        ({"clutch": 8}, {"r20": 8, "r10": 10}, True),
        ({"clutch": 7}, {"r20": 8, "r10": 1}, False),
    ],
)
def test_in_the_clutch_that_rating_replaces_accuracy(ratings, marks, made):
    """FG-07"""
    assert good(projected(40, CLUTCH, **ratings), **marks) == made


def test_from_56_yards_a_projection_kick_must_also_pass_r20_against_clutch():
    """FG-07"""
    assert good(projected(55)) and good(projected(56), card(r20=6))
    assert not good(projected(56), card(r20=7))


@pytest.mark.parametrize(("timeouts", "made"), [(1, False), (0, True)])
def test_icing_costs_a_time_out_and_buys_a_draw(timeouts, made):
    """FG-08"""
    table = kicking(45, when=CLUTCH).chart("field_goals.icing", -2, 3)
    table.team(DEFENSE).timeouts = timeouts
    play = table.down(Call.PLACE_KICK, *[card(l20=3)] * timeouts, card(r20=17), iced=True)
    assert (play.result == Result.GOOD, table.team(DEFENSE).timeouts) == (made, 0)


def blocking(distance, travels, when=None):
    table = kicking(distance, when=when).chart("kicks.blocked_place_kick", travels)
    table.club(DEFENSE, field_goal_block_low=40, field_goal_block_high=41)
    return table.club(DEFENSE, extra_point_block_low=40, extra_point_block_high=41)


@pytest.mark.parametrize(
    ("phase", "marks", "blocked"),
    [
        (Phase.SCRIMMAGE, {"d100": 40}, True),
        (Phase.SCRIMMAGE, {"d100": 39}, False),
        (Phase.SCRIMMAGE, {"d100": 41, "l20": 18}, False),
        (Phase.SCRIMMAGE, {"d100": 41, "l20": 19}, True),
        (Phase.TRY, {"d100": 41, "l20": 7, "r20": 7}, True),
        (Phase.TRY, {"d100": 41, "l20": 19, "r20": 7}, False),
    ],
)
def test_41_blocks_only_a_low_field_goal_or_an_extra_point_on_doubles(phase, marks, blocked):
    """KICK-04"""
    play = blocking(40, 5, {"phase": phase}).kick(*[card()] * blocked, **marks)
    assert play.result == (Result.BLOCKED if blocked else Result.GOOD)


@pytest.mark.parametrize(("distance", "made"), [(30, True), (31, False)])
def test_a_kick_blocked_forward_is_good_if_it_still_carries(distance, made):
    """KICK-05"""
    assert good(blocking(distance, 30), card(), d100=40) == made


def test_a_field_goal_blocked_backward_is_loose_but_an_extra_point_is_only_missed():
    """KICK-05"""
    table = blocking(47, -10)
    table.kick(card(), card(l20=11), card(), d100=40)
    assert table.next == (DEFENSE, 1, 10, 60)
    table = blocking(32, -10, {"phase": Phase.TRY})
    table.kick(card(), d100=40)
    assert (table.score, table.now.phase) == ((0, 0), Phase.KICKOFF)


@pytest.mark.parametrize(
    ("rule", "spot", "yard_line"),
    [
        (MissedFieldGoal.SPOT_OF_KICK, 30, 37),
        (MissedFieldGoal.SPOT_OF_KICK, 5, 20),
        (MissedFieldGoal.LINE_OF_SCRIMMAGE, 30, 30),
        (MissedFieldGoal.TOUCHBACK, 30, 20),
    ],
)
def test_the_era_says_where_a_miss_is_taken_over(rule, spot, yard_line):
    table = kicking(spot + 17).era(missed_field_goal=rule)
    table.kick(r20=20)
    assert table.next == (DEFENSE, 1, 10, 100 - yard_line)


def test_goalposts_on_the_goal_line_are_ten_yards_nearer():
    assert kicking(37).era(goalpost_depth=0).kick().flight == 27
