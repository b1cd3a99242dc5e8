"""Kicks at the edges of their rules. A plain kickoff flies 50 + R20, and a punt 37 + R20."""

import pytest

from sim.football.play import NOBODY, Result
from sim.football.situation import Phase
from sim.sideline.charts.kick_layout import Doubles, Lateral, OnsideBall
from sim.sideline.table.listener import Event, Question
from sim.sideline.terms import Call, KickDefense
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY, KEPT, LOST = card(), card(l20=10), card(l20=11)
RETURNED = card(l20=10, r20=2)


@pytest.fixture
def table():
    return PlainTable()


def punt(table, *after, spot=65, call=Call.PUNT, calls=(), **marks):
    table.situation(down=4, spot=spot)
    return table.down(call, card(**{"l20": 12} | marks), *after, **dict(calls))


@pytest.mark.parametrize(
    ("r20", "brings_out", "result"),
    [
        (14, -1, Result.RETURNED),
        (15, -1, Result.TOUCHBACK),
        (18, 3, Result.RETURNED),
        (19, 3, Result.TOUCHBACK),
    ],
)
def test_a_kickoff_in_the_end_zone_is_brought_out_from_no_deeper_than_the_coach_likes(
    table, r20, brings_out, result
):
    """KICK-01"""
    table.chart("coach.brings_out", brings_out)
    play = table.kickoff(card(l20=11, r20=r20), *[RETURNED] * (result == Result.RETURNED))
    assert play.result == result


@pytest.mark.parametrize(("r20", "result"), [(14, Result.RETURNED), (15, Result.TOUCHBACK)])
def test_receivers_who_plan_laterals_bring_out_any_kick_short_of_the_end_line(table, r20, result):
    """KICK-01, TRICK-09"""
    table.rate("K", kickoff=60).chart("tricks.first_lateral", Lateral.TACKLE)
    draws = card(l20=11, r20=r20), *[ANY] * (result == Result.RETURNED)
    assert table.kickoff(*draws, kick_defense=KickDefense.LATERALS).result == result


@pytest.mark.parametrize(("kickoff", "result"), [(35, Result.RETURNED), (34, Result.DOWNED)])
def test_the_landing_zone_reaches_to_the_twenty(table, kickoff, result):
    """KICK-01"""
    table.era(landing_zone=True).rate("K", kickoff=kickoff)
    play = table.kickoff(card(l20=11), *[RETURNED] * (result == Result.RETURNED))
    assert (play.result, play.returner != NOBODY) == (result, result == Result.RETURNED)


def test_a_free_kick_is_the_punters_and_has_no_landing_zone(table):
    """KICK-01"""
    table.era(landing_zone=True).situation(phase=Phase.FREE_KICK)
    play = table.down(Call.KICKOFF, ANY, RETURNED)
    assert (play.kicker, play.result) == (table.place("P"), Result.RETURNED)


def test_a_penalty_moves_one_kickoff_only(table):
    table.game.kickoff_shift = 15
    assert [table.kickoff(card(l20=11, r20=20)).spot for _ in range(2)] == [50, 65]


@pytest.mark.parametrize(("yards", "score"), [(5, (0, 0)), (47, (0, 6)), (60, (0, 6))])
def test_an_onside_kick_is_returned_by_a_listed_returner_as_far_as_the_goal(table, yards, score):
    """TRICK-03"""
    table.chart("tricks.onside", OnsideBall.RECEIVERS).chart("tricks.onside_return", yards)
    play = table.kickoff(ANY, call=Call.ONSIDE)
    assert (play.returner, play.out_of_bounds) == (table.place("WR3", DEFENSE), False)
    assert (play.return_yards, table.score) == (min(yards, 47), score)


@pytest.mark.parametrize(("base", "fumbled"), [(79, True), (80, False)])
def test_a_returner_who_has_scored_cannot_fumble(table, base, fumbled):
    """RET-03"""
    table.rate("WR3", DEFENSE, kick_return_yards=base).chart("returns.doubles", Doubles.FUMBLE)
    play = table.kickoff(card(l20=11, r20=5), ANY, *[KEPT] * fumbled)
    assert (play.fumble, table.score) == (fumbled, (0, 6 * (not fumbled)))


def test_a_punt_is_returned_on_the_returners_punt_grade(table):
    """RET-01"""
    table.rate("WR3", DEFENSE, punt_return=15)
    assert punt(table, card(l20=15, r20=2)).return_yards == 6 + 2


@pytest.mark.parametrize(("r20", "yards"), [(14, 16 + 4), (15, 40 + 10)])
def test_a_projection_punt_returner_uses_his_punt_letter_and_long_number(r20, yards):
    """RET-02, RET-05"""
    table = PlainTable(projection=True).chart("returns.grade", [0, 9, 12, 15, 18])
    table.options(limit_return_touchdowns=True)
    table.rate("WR3", DEFENSE, punt_return_share=1, punt_return_grade="A", punt_return_long=15)
    assert punt(table, card(l20=18, r20=r20)).return_yards == yards


@pytest.mark.parametrize(
    ("mark", "projection", "yards"),
    [("punt_return_td", False, 82), ("kick_return_td", False, 72), ("kick_return_td", True, 82)],
)
def test_only_a_man_who_has_scored_on_a_punt_may_do_so_if_touchdowns_are_limited(
    mark, projection, yards
):
    """TURN-07"""
    table = PlainTable(projection).options(limit_return_touchdowns=True)
    table.chart("returns.long_return", 72).rate("WR3", DEFENSE, punt_return_long=20, **{mark: 1})
    assert punt(table, card(l20=1, r20=20)).return_yards == yards


def test_a_long_return_that_the_booth_cuts_back_does_not_score(table):
    """REPLAY-05"""
    table.era(replay=True).chart("returns.long_return", 99)
    table.rate("WR3", DEFENSE, kick_return_yards=70, kick_return_long=10)
    table.kickoff(card(l20=11, r20=5), ANY, ANY, card(r20=20))
    assert table.next == (DEFENSE, 1, 1, 1)


def test_a_reverse_reads_its_base_from_l10_and_its_result_from_l20():
    """TRICK-04, RET-05"""
    table = PlainTable(projection=True).chart("returns.base_yards", 20, (..., 3))
    table.chart("tricks.reverse", 0).chart("tricks.reverse", 9, 6)
    draws = card(l20=11, r20=5), card(l20=6, l10=3)
    assert table.kickoff(*draws, kick_defense=KickDefense.REVERSE).return_yards == 29


def test_a_foul_on_a_reverse_is_spotted_l10_short_of_its_end(table):
    """TRICK-04, PEN-05"""
    table.chart("tricks.reverse", 0)
    draws = card(l20=11, r20=5), card(l20=3, l10=4, flag="yes"), ANY
    assert table.kickoff(*draws, kick_defense=KickDefense.REVERSE).return_yards == 18 - 4


@pytest.mark.parametrize(("call", "yards"), [(Call.SKY_PUNT, 2), (Call.PUNT, 6 + 2)])
def test_only_a_sky_or_directional_punt_changes_the_returners_grade(table, call, yards):
    """PUNT-01"""
    table.chart("kicks.style_grade", -1).rate("P", sky=30)
    assert punt(table, RETURNED, call=call).return_yards == yards


def test_r10_says_how_far_a_punt_bounces(table):
    """PUNT-02"""
    table.chart("kicks.bounce_yards", 7, (..., 4))
    assert punt(table, RETURNED, l20=9, r10=4).flight == 37 + 10 + 7


@pytest.mark.parametrize(
    ("spot", "result"), [(67, Result.DOWNED), (68, Result.FAIR_CATCH), (11, Result.DOWNED)]
)
def test_a_pin_needs_a_punt_of_at_most_the_rating_and_twenty(table, spot, result):
    """PUNT-04"""
    play = punt(table.rate("P", fair_catch=5, pin=10), spot=spot, l20=5)
    assert (play.result, play.returner != NOBODY) == (result, result == Result.FAIR_CATCH)


@pytest.mark.parametrize(("spot", "asked"), [(56, True), (57, False)])
def test_only_a_punt_inside_the_ten_may_be_left_to_bounce(table, spot, asked):
    """PUNT-06"""
    play = punt(table.chart("coach.lets_bounce", 9), card(r20=2, r10=1), spot=spot)
    assert ((Question.LET_BOUNCE, DEFENSE) in table.asked) == asked
    assert play.result == (Result.DOWNED if asked else Result.RETURNED)


def test_a_long_punt_from_midfield_is_not_an_automatic_touchback(table):
    """PUNT-03"""
    table.rate("P", long_punt=20)
    assert punt(table, card(r20=1), RETURNED, spot=50, l20=20, r20=1).flight == 39


def test_a_punt_that_hits_the_receivers_counts_as_returned(table):
    """PUNT-05"""
    play = punt(table, KEPT, l20=10)
    assert (play.result, play.fumble) == (Result.RETURNED, True)


MAX_RUSH = {"kick_defense": KickDefense.MAX_RUSH}


@pytest.mark.parametrize(
    ("spot", "yards", "recovery", "after"),
    [
        (65, 0, (), (DEFENSE, 1, 10, 35)),
        (65, -5, (KEPT,), (DEFENSE, 1, 10, 30)),
        (65, -5, (LOST, ANY), (DEFENSE, 1, 10, 30)),
    ],
)
def test_a_blocked_punt_is_nobodys_fumble(table, spot, yards, recovery, after):
    """KICK-05"""
    table.chart("kicks.blocked_punt", 30).chart("kicks.blocked_punt", yards, 4)
    play = punt(table, card(r20=4), *recovery, spot=spot, d100=38, calls=MAX_RUSH)
    assert (table.next, play.fumble, play.fumble_lost) == (after, False, False)


def test_the_kickers_keep_a_punt_blocked_on_third_down_if_they_fall_on_it(table):
    """KICK-05"""
    table.situation(down=3).chart("kicks.blocked_punt", -5)
    table.down(Call.PUNT, card(d100=38), ANY, KEPT, **MAX_RUSH)
    assert table.next == (OFFENSE, 4, 15, 70)


@pytest.mark.parametrize(("yards", "recovery"), [(-14, (KEPT,)), (-15, ())])
def test_a_punt_blocked_over_the_end_line_is_a_safety_with_no_scramble(table, yards, recovery):
    """KICK-05"""
    table.chart("kicks.blocked_punt", yards)
    punt(table, ANY, *recovery, spot=95, d100=38, calls=MAX_RUSH)
    assert table.score == (0, 2)


def test_a_field_goal_blocked_at_the_line_is_only_a_miss(table):
    """KICK-05"""
    table.situation(spot=25).chart("kicks.blocked_place_kick", -5)
    table.chart("kicks.blocked_place_kick", 0, 4)
    table.down(Call.PLACE_KICK, card(d100=38), card(r20=4), **MAX_RUSH)
    assert table.next == (DEFENSE, 1, 10, 68)


def test_a_good_field_goal_is_not_the_defenses_ball(table):
    """FG-01"""
    play = table.situation(spot=25).kick()
    assert (play.result, play.lost, play.end) == (Result.GOOD, False, 25)


def test_an_injury_mark_counts_on_a_kick(table):
    """INJ-01"""
    kicker = table.place("K")
    table.situation(spot=25).chart("injuries.kicking", 0).kick(ANY, ANY, snap="injury")
    assert table.events(Event.INJURY) == [kicker]


def test_an_extra_point_is_never_a_clutch_kick():
    """FG-04, FG-07"""
    table = PlainTable(projection=True).rate("K", clutch=0)
    table.situation(quarter=4, seconds=30, score=(6, 7), phase=Phase.TRY)
    assert table.kick().result == Result.GOOD


@pytest.mark.parametrize(("icing", "result"), [(0, Result.GOOD), (-1, Result.MISSED)])
@pytest.mark.parametrize("kick", ["extra point", "projection", "projection in the clutch"])
def test_icing_takes_from_every_kind_of_accuracy(kick, icing, result):
    """FG-08"""
    table = PlainTable(projection=kick != "extra point").chart("field_goals.icing", icing)
    table.rate("K", extra_point=20, clutch=5).chart("field_goals.accuracy", 7, (..., 11))
    table.situation(spot=20, phase=Phase.TRY if kick == "extra point" else Phase.SCRIMMAGE)
    if kick.endswith("clutch"):
        table.situation(spot=20, quarter=4, seconds=30, score=(0, 2))
    assert table.down(Call.PLACE_KICK, ANY, card(r10=5), iced=True).result == result


def test_a_long_projection_kick_that_falls_short_gets_no_second_draw():
    """FG-07"""
    table = PlainTable(projection=True).situation(spot=45).chart("field_goals.power", 7)
    assert table.kick().result == Result.MISSED


@pytest.mark.parametrize(
    ("r20", "r100", "result", "end"),
    [(8, 75, Result.DOWNED, 6), (8, 76, Result.TOUCHBACK, None), (7, 1, Result.FAIR_CATCH, 1)],
)
def test_by_the_house_rule_a_punt_to_the_end_zone_may_be_pulled_short(
    table, r20, r100, result, end
):
    table.chart("situations.punt_pulled_short", 75).rate("P", fair_catch=8, pin=0)
    down = punt(table, spot=42, l20=1, r20=r20, r10=4, r100=r100)
    assert down.result == result and end in (None, down.end)
