"""Fumbles, returns of turnovers, and the replay booth."""

import pytest

from ratings.model.cards import A_TO_H
from sim.football.play import NOBODY, Result, Score
from sim.sideline.any_play.turnovers import FUMBLE, INTERCEPTION
from sim.sideline.charts.files import load_charts
from sim.sideline.charts.kick_layout import Doubles
from sim.sideline.charts.layout import FAR_BACK, FAR_FORWARD, Ruling
from sim.sideline.table.listener import Event
from sim.sideline.terms import Action, Call, Post
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

KEPT, LOST = card(l20=10), card(l20=11)


@pytest.mark.parametrize(("mark", "fumbles"), [("yes", True), ("no", False)])
def test_a_fumble_mark_on_the_snap_has_the_result_draw_checked(mark, fumbles):
    """TURN-01"""
    play = PlainTable().rush(5, *[KEPT] * fumbles, snap={"fumble": mark}, r10=2)
    assert play.fumble == fumbles


@pytest.mark.parametrize(
    ("rating", "l20", "r10", "fumbles"),
    [(4, 10, 4, True), (4, 9, 3, True), (4, 10, 3, False), (4, 9, 5, False), (0, 9, 1, False)],
)
def test_a_fumble_needs_the_carriers_range_and_equal_parity(rating, l20, r10, fumbles):
    """TURN-02"""
    table = PlainTable().rate("RB", fumble=rating)
    assert (
        table.rush(5, *[KEPT] * fumbles, snap={"fumble": "yes"}, l20=l20, r10=r10).fumble == fumbles
    )


@pytest.mark.parametrize(
    ("action", "l20", "r10", "fumbles"),
    [
        (Action.TACKLE, 4, 2, True),
        (Action.TACKLE, 4, 3, False),
        (Action.TACKLE, 8, 2, False),  # past his FUM
        (Action.TACKLE_SOLID_HIT, 4, 3, True),
        (Action.TACKLE_HUGE_HIT, 4, 3, True),
        (Action.TACKLE_BIG_HIT, 6, 3, False),  # past his HIT
        (Action.TACKLE_BIG_HIT, 4, 5, False),  # past the carrier's FUM
    ],
)
def test_a_tackler_forces_a_fumble_and_a_hit_waives_parity(action, l20, r10, fumbles):
    """TURN-02, TURN-03"""
    table = PlainTable().pin(run=action).chart("lanes.defender", Post.MLB)
    table.rate("MLB", tackle=12, hit=5, force_fumble=6)
    assert table.rush(2, *[KEPT] * fumbles, l20=l20, r10=r10).fumble == fumbles


@pytest.mark.parametrize(("l20", "holder"), [(9, OFFENSE), (10, DEFENSE)])
def test_recovery_is_the_offenses_number_with_the_defenses_modifier(l20, holder):
    """TURN-04"""
    table = PlainTable().club(offense_recovery=12).club(DEFENSE, defense_recovery=-3)
    play = table.fumble(card(l20=l20), *[card()] * holder)
    assert play.fumble_lost == holder
    assert table.next == ((DEFENSE, 1, 10, 40) if holder else (OFFENSE, 2, 5, 60))


@pytest.mark.parametrize(("bounce", "spot"), [(-3, 63), (2, 58), (FAR_FORWARD, 48), (FAR_BACK, 72)])
def test_the_ball_bounces_by_r20_and_a_far_bounce_takes_another_draw(bounce, spot):
    """TURN-04"""
    table = PlainTable().chart("turnovers.bounce", bounce, 7).chart("turnovers.far_bounce", 12, 4)
    play = table.fumble(card(r20=7), *[card(r20=4)] * (abs(bounce) == FAR_FORWARD))
    assert (table.now.spot, play.recoverer, play.yards) == (spot, table.place("C"), 5)


def test_the_offense_may_advance_its_fumble_by_the_base_plus_r10():
    """TURN-04"""
    table = PlainTable().chart("turnovers.advance", 3, 1)
    table.fumble(card(l20=1, r10=6))
    assert table.next == (OFFENSE, 1, 10, 51)


def test_a_fumble_recovered_in_an_end_zone_scores():
    """TURN-04"""
    forward = PlainTable().situation(spot=7).chart("turnovers.bounce", 4)
    assert forward.fumble(KEPT).scored == Score.TOUCHDOWN and forward.score == (6, 0)
    for recovery, score in ((KEPT, (0, 2)), (LOST, (0, 6))):
        backward = PlainTable().situation(spot=98).chart("turnovers.bounce", -4)
        backward.fumble(recovery, yards=0)
        assert backward.score == score


@pytest.mark.parametrize("recovery", [KEPT, LOST])
def test_a_fumble_over_an_end_line_is_a_touchback_or_a_safety(recovery):
    """TURN-04"""
    forward = PlainTable().situation(spot=7).chart("turnovers.bounce", 12)
    assert forward.fumble(recovery).recoverer == NOBODY and forward.next == (DEFENSE, 1, 10, 80)
    backward = PlainTable().situation(spot=98).chart("turnovers.bounce", -12)
    backward.chart("turnovers.advance", 9)
    assert backward.fumble(recovery, yards=0).scored == Score.SAFETY


@pytest.mark.parametrize(("r100", "who"), [(1, "RDE"), (30, "RDE"), (31, "MLB"), (100, "MLB")])
def test_the_team_card_names_who_recovers_or_intercepts(r100, who):
    """TURN-05"""
    table = PlainTable().rate("RDE", recovery_share=30).rate("MLB", recovery_share=70)
    assert table.fumble(card(l20=11, r100=r100), card()).recoverer == table.place(who)
    table = PlainTable().rate("RDE", interception_share=30).rate("MLB", interception_share=70)
    assert table.intercept(card(r100=r100), card()).returner == table.place(who)


def test_a_listed_player_who_is_off_the_field_is_drawn_again():
    """TURN-05"""
    table = PlainTable().rate("MLB", recovery_share=50).rate("CB4", recovery_share=50)
    play = table.fumble(card(l20=11, r100=90), card(r100=60), card(r100=20), card())
    assert play.recoverer == table.place("MLB")


def returning(**ratings):
    """A return of grade N gains 50 - 4N yards, and a D100 of 1 asks for TD grade C."""
    table = PlainTable().rate("FS", **ratings).chart("turnovers.second_column", 1, 20)
    for grade in range(1, 11):
        table.chart("turnovers.return_yards", 50 - 4 * grade, (grade, 13))
    return table.chart("turnovers.touchdown_grade", A_TO_H["C"], (..., 1))


@pytest.mark.parametrize(
    ("grade", "automatic", "yards"), [("C", True, 40), ("D", True, 18), ("A", False, 18)]
)
def test_a_fumble_return_scores_by_td_grade_or_else_gains_by_its_number(grade, automatic, yards):
    """TURN-06"""
    table = returning(recovery_td=grade, recovery_return=8)
    play = table.options(automatic_return_touchdowns=automatic).fumble(LOST, card(d100=1, r20=13))
    assert (play.return_yards, table.score) == (yards, (0, 6 * (yards == 40)))


@pytest.mark.parametrize(("first", "l20", "yards"), [(5, 1, 30), (5, 20, 14), (0, 1, 14)])
def test_an_interception_is_returned_by_either_number_or_the_only_one(first, l20, yards):
    """TURN-06"""
    table = returning(interception_return_1=first, interception_return_2=9)
    table.intercept(card(), card(l20=l20, r20=13))
    assert table.next == (DEFENSE, 1, 10, 42 - yards)


@pytest.mark.parametrize(
    ("grade", "automatic", "yards"), [("H", True, 16), ("G", True, 25), ("H", False, 25)]
)
def test_a_return_by_grade_h_is_cut_by_tens_until_it_falls_short(grade, automatic, yards):
    """TURN-07"""
    table = returning(recovery_td=grade, recovery_return=1).situation(spot=80)
    table.options(automatic_return_touchdowns=automatic)
    assert table.fumble(LOST, card(r20=13)).return_yards == yards


@pytest.mark.parametrize(("security", "number"), [(0, 8), (1, 10), (2, 12)])
@pytest.mark.parametrize("over", [0, 1])
def test_projection_teams_keep_a_fumble_by_class(security, number, over):
    """TURN-08"""
    table = PlainTable(projection=True).club(ball_security=security, offense_recovery=20)
    table.club(DEFENSE, takeaways=2).chart("turnovers.takeaways", -3, (2, 4))
    assert table.fumble(card(l20=number - 3 + over, l10=4), *[card()] * over).fumble_lost == over


def test_projection_charts_give_the_player_and_his_return():
    """TURN-08"""

    def table(kind):
        table = PlainTable(projection=True).rate("MLB", recovery_share=100, interception_share=100)
        table.chart("turnovers.defender", Post.LCB, (kind, 33))
        return table.chart("turnovers.projection_return", 17, (kind, 62))

    fumble = table(FUMBLE).fumble(card(l20=20, r100=33), card(d100=62))
    pick = table(INTERCEPTION).intercept(card(r100=33), card(d100=62))
    assert fumble.recoverer == pick.returner == PlainTable().place("LCB")
    assert fumble.return_yards == pick.return_yards == 17


def test_the_shortest_return_grade_gains_five_yards_at_most():
    """TURN-06"""
    yards = load_charts().book.turnovers.return_yards.array[10, 1:]
    assert (yards.min(), yards.max()) == (0, 5)


def test_an_interception_downed_in_the_end_zone_is_a_touchback():
    table = PlainTable().situation(spot=12)
    table.intercept(card(), card(), length=15)
    assert table.next == (DEFENSE, 1, 10, 80)


def with_replay():
    return PlainTable().era(replay=True).rate("LWR", big_catch=5, drop=5)


@pytest.mark.parametrize("ruling", Ruling)
def test_l20_gives_the_ruling_and_a_lost_challenge_costs_a_time_out(ruling):
    """REPLAY-01"""
    table = with_replay().chart("replay.ruling", ruling, (..., 6))
    play, won = table.throw(card(l20=6), l20=17, r10=3), ruling == Ruling.OVERTURNED
    assert play.result == (Result.INCOMPLETE if won else Result.COMPLETE)
    assert table.events(Event.RULING) == [ruling]
    assert (table.team(DEFENSE).timeouts, table.team(DEFENSE).challenges) == (2 + won, 1)


@pytest.mark.parametrize("lacking", ["replay", "timeouts", "challenges"])
def test_a_challenge_needs_the_era_a_time_out_and_a_flag_to_throw(lacking):
    """REPLAY-01"""
    table = with_replay()
    setattr(table.game.era if lacking == "replay" else table.team(DEFENSE), lacking, 0)
    assert table.throw(l20=17, r10=3).result == Result.COMPLETE


def test_the_booth_reviews_the_last_two_minutes_unasked():
    """REPLAY-01"""
    table = with_replay().situation(quarter=2, seconds=100).answer(timeout=0, tempo=0)
    table.chart("replay.ruling", Ruling.STANDS).throw(card(), l20=17, r10=3)
    assert table.events(Event.BOOTH_REVIEW)
    assert (table.team(DEFENSE).timeouts, table.team(DEFENSE).challenges) == (3, 2)


@pytest.mark.parametrize(
    ("l20", "r10", "reviewed", "yards"),
    [(17, 3, 1, 0), (17, 2, 0, 7), (16, 3, 0, 7), (5, 3, 1, 7), (5, 2, 0, 0), (4, 3, 0, 0)],
)
def test_a_big_catch_on_17_or_a_drop_on_5_is_reviewed_if_r10_is_odd(l20, r10, reviewed, yards):
    """REPLAY-02"""
    assert with_replay().throw(*[card()] * reviewed, l20=l20, r10=r10).yards == yards


@pytest.mark.parametrize(("r10", "holder"), [(1, OFFENSE), (3, DEFENSE)])
def test_a_fumble_on_r10_of_one_may_be_ruled_down_where_it_came_out(r10, holder):
    """REPLAY-03"""
    table = with_replay().chart("turnovers.bounce", 4)
    table.rush(5, LOST, card(), snap={"fumble": "yes"}, l20=9, r10=r10)
    assert table.next == ((DEFENSE, 1, 10, 44) if holder else (OFFENSE, 2, 5, 60))


@pytest.mark.parametrize(("bounce", "result"), [(2, Result.INCOMPLETE), (-2, Result.SACKED)])
def test_a_sack_fumble_that_goes_forward_may_be_ruled_incomplete(bounce, result):
    """REPLAY-03"""
    table = with_replay().rate("LDE", strip=10).rate("QB", fumble=5)
    assert table.chart("turnovers.bounce", bounce).sack(LOST, card(), r10=2).result == result
    assert table.next == ((OFFENSE, 2, 10, 65) if bounce > 0 else (DEFENSE, 1, 10, 30))


@pytest.mark.parametrize(("l20", "yards"), [(10, 5), (9, 8)])
def test_extra_yards_won_on_exactly_the_yac_number_may_be_taken_back(l20, yards):
    """REPLAY-04"""
    table = with_replay().pin(run=Action.SPIN)
    assert table.rush(5, *[card()] * (l20 == 10), l20=l20).yards == yards


def test_a_run_after_the_catch_on_exactly_the_yac_number_may_be_taken_back():
    """REPLAY-04"""
    table = with_replay().rate("LWR", rac=10).pin(after_catch=Action.JUKE)
    assert table.throw(card(l20=10), card()).yards == 7


def test_a_returners_fumble_on_doubles_may_be_undone():
    """REPLAY-05"""
    table = with_replay().chart("returns.doubles", Doubles.FUMBLE)
    assert not table.kickoff(card(l20=11, r20=5), card(l20=4, r20=4), LOST, card()).fumble
    assert table.next == (DEFENSE, 1, 10, 100 - (10 + 18 + 4))


@pytest.mark.parametrize(("l20", "yards"), [(9, 18 + 9 + 6), (8, 50)])
def test_a_long_return_on_doubles_may_be_cut_to_its_base_plus_r20(l20, yards):
    """REPLAY-05"""
    table = with_replay().rate("WR3", DEFENSE, kick_return_long=9)
    review = [card(), card(r20=6)] * (l20 == 9)
    assert table.kickoff(card(l20=11, r20=5), card(l20=l20, r20=9), *review).return_yards == yards
    assert table.now.spot == 90 - yards


def test_a_return_for_a_touchdown_goes_to_the_booth_without_a_challenge():
    """REPLAY-05"""
    table = with_replay().rate("WR3", DEFENSE, punt_return_long=9).chart("returns.long_return", 99)
    table.team().challenges = 0
    play = table.down(Call.PUNT, card(l20=12, r20=8), card(l20=9, r20=9), card(), card(r20=6))
    assert table.events(Event.BOOTH_REVIEW) and play.return_yards == 6 + 9 + 6
