"""Who is credited with a tackle, when the ball comes loose, and where a turnover ends."""

import pytest

from sim.football.play import NOBODY, PlayType, Result
from sim.football.situation import Phase
from sim.sideline.charts.kick_layout import Doubles
from sim.sideline.charts.layout import PlayKind
from sim.sideline.terms import Action, Call, Defense, Foul, Package, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY, KEPT, LOST = card(), card(l20=10), card(l20=11)
TO_THE_TEN = card(l20=11, r20=5)


@pytest.fixture
def table():
    table = PlainTable().chart("lanes.defender", Post.MLB).chart("lanes.blocker", Slot.LG)
    return table.chart("packages.cover_man", Post.RCB)


@pytest.mark.parametrize("call", [Call.DIVE, Call.POWER_DIVE])
def test_the_lanes_defender_is_credited_with_a_run_that_nobody_else_stops(table, call):
    """RUN-02, SHORT-01"""
    play = table.down(call, ANY, ANY)
    assert (play.kind, play.result) == (PlayType.RUN, Result.CARRIED)
    assert (play.carrier, play.tackler) == (table.place("RB"), table.place("MLB"))


def test_the_cover_man_is_credited_with_a_catch_unless_a_safety_comes_up(table):
    """RAC-03, RAC-04"""
    assert table.throw().tackler == table.place("RCB")
    table.pin(after_catch=Action.SUPPORT).rate("LWR", rac=10)
    assert table.throw(ANY).tackler == table.place("FS")


def test_the_man_in_pursuit_is_credited_with_a_long_gain(table):
    """LONG-01"""
    table.pin(breakaway=Action.JUKE).chart("long_gains.defender", Post.SS).rate("RB", breakaway=1)
    assert table.rush(5, ANY, ANY, l20=1).tackler == table.place("SS")


def test_a_defender_who_misses_the_tackle_forces_no_fumble(table):
    """RUN-12, TURN-02"""
    table.pin(run=Action.TACKLE).rate("MLB", force_fumble=20)
    assert not table.rush(5, l20=12, r10=2).fumble
    assert table.rush(5, KEPT, l20=10, r10=2).fumble


@pytest.mark.parametrize(
    ("action", "hit", "kind"),
    [
        (Action.TACKLE_BIG_HIT, 10, PlayKind.BIG_HIT),
        (Action.TACKLE_BIG_HIT, 9, PlayKind.NORMAL),
        (Action.TACKLE_SOLID_HIT, 10, PlayKind.NORMAL),
    ],
)
def test_only_a_big_hit_that_lands_has_its_own_column_after_the_play(table, action, hit, kind):
    """RUN-12, SNAP-09"""
    table.pin(run=action).rate("MLB", hit=hit).chart("game_center.post_play_foul", Foul.NONE)
    table.chart("game_center.post_play_foul", Foul.TAUNTING, kind)
    table.rush(5, snap={"snap": "post-play"})
    assert table.game.post_play_foul == Foul.TAUNTING


@pytest.mark.parametrize(("r10", "fumbles"), [(2, True), (3, False)])
@pytest.mark.parametrize("play", ["power run", "spied keeper", "stopper's tackle"])
def test_every_kind_of_run_checks_for_a_fumble_with_parity(table, play, r10, fumbles):
    """TURN-01, TURN-02, RUN-13, OPT-06"""
    table.rate("QB", fumble=4).rate("SS", stopper="red", force_fumble=10)
    marked, result = card(fumble="yes"), card(r10=r10)
    call, draws, defense = {
        "power run": (Call.POWER_DIVE, (marked, result), Defense.MAN),
        "spied keeper": (Call.READ_OPTION, (marked, card(l20=11), result), Defense.SPY),
        "stopper's tackle": (Call.DIVE, (ANY, card(r10=r10, stopper="red")), Defense.MAN),
    }[play]
    assert table.down(call, *draws, *[KEPT] * fumbles, defense=defense).fumble == fumbles


def test_a_fumble_on_a_sweep_is_not_out_of_bounds(table):
    """TIME-02, TURN-04"""
    assert not table.down(Call.SWEEP, card(l20=5, fumble="yes"), card(r10=2), KEPT).out_of_bounds


@pytest.mark.parametrize(("bounce", "end"), [(0, 0), (1, -1), (-1, -9)])
def test_the_offense_advances_its_fumble_only_from_the_field_of_play(table, bounce, end):
    """TURN-04"""
    table.situation(spot=10).chart("turnovers.advance", 0).chart("turnovers.bounce", 5 + bounce)
    assert table.fumble(KEPT).end == end and table.score == (6, 0)


@pytest.mark.parametrize(("yards", "spot"), [(2, 80), (3, 80), (4, 99)])
def test_an_interception_run_back_no_farther_than_the_goal_line_is_a_touchback(table, yards, spot):
    """TURN-06"""
    table.situation(spot=12).chart("turnovers.return_yards", yards)
    play = table.intercept(ANY, ANY, length=15)
    assert table.next == (DEFENSE, 1, 10, spot) and not play.out_of_bounds
    assert play.return_yards == (4 if spot == 99 else 0)


def test_an_interception_in_the_passers_end_zone_scores_with_no_return(table):
    """TURN-06"""
    play = table.situation(spot=98).intercept(ANY, length=-2)
    assert table.score == (0, 6) and play.return_yards == 0


def test_a_turnover_ends_a_try_with_no_return(table):
    """TURN-06"""
    table.situation(phase=Phase.TRY).intercept(ANY, length=1)
    assert (table.score, table.now.phase) == ((0, 0), Phase.KICKOFF)


@pytest.mark.parametrize(("first", "second", "yards"), [(3, 0, 30), (0, 0, 4)])
def test_a_defender_with_no_second_number_uses_his_first_or_the_shortest(
    table, first, second, yards
):
    """TURN-06"""
    table.chart("turnovers.second_column", 1)
    table.chart("turnovers.return_yards", 30, 3).chart("turnovers.return_yards", 4, 10)
    table.rate("FS", interception_return_1=first, interception_return_2=second)
    assert table.intercept(ANY, ANY).return_yards == yards


@pytest.mark.parametrize(("spot", "yards", "kept"), [(65, 42, 32), (98, 9, 0)])
def test_a_grade_h_return_that_would_just_score_is_cut(table, spot, yards, kept):
    """TURN-07"""
    table.situation(spot=spot).chart("turnovers.return_yards", yards)
    assert table.intercept(ANY, ANY).return_yards == kept


def test_a_foul_on_a_turnover_return_of_21_is_spotted_from_half_of_it(table):
    """PEN-05"""
    table.chart("turnovers.return_yards", 21)
    assert table.intercept(ANY, card(l20=2, l10=4, flag="yes"), ANY).return_yards == 10 - 4


def fumbled_return(table, *draws, bounce=0):
    """A kickoff to the 10 is run back 28 yards and fumbled."""
    table.chart("returns.doubles", Doubles.FUMBLE).chart("turnovers.bounce", bounce)
    return table.kickoff(TO_THE_TEN, ANY, *draws)


@pytest.mark.parametrize(("bounce", "yard_line"), [(6, 44), (-6, 32), (-60, 1), (70, 99)])
def test_a_returners_fumble_bounces_but_stays_between_the_one_yard_lines(table, bounce, yard_line):
    """RET-03, TURN-04"""
    play = fumbled_return(table, KEPT, bounce=bounce)
    assert (table.now.offense, table.now.spot, play.recoverer) == (DEFENSE, 100 - yard_line, NOBODY)


def test_the_returners_may_advance_their_own_fumble(table):
    """TURN-04"""
    fumbled_return(table.chart("turnovers.advance", 2), card(r10=3))
    assert table.next == (DEFENSE, 1, 10, 100 - 38 - 5)


@pytest.mark.parametrize(("bounce", "end"), [(-37, 0), (-38, 0), (-60, -9)])
def test_the_kickers_score_with_a_fumble_in_the_end_zone_or_run_it_in(table, bounce, end):
    """TURN-04, TURN-06"""
    table.chart("turnovers.return_yards", 5).options(automatic_return_touchdowns=False)
    play = fumbled_return(table, LOST, *[ANY] * (bounce == -37), bounce=bounce)
    assert play.end == end and table.score == (6, 0)


def test_a_fumble_by_the_returner_is_run_back_by_one_of_the_kicking_team(table):
    """TURN-05, TURN-06"""
    table.rate("SS", OFFENSE, recovery_share=10, recovery_return=2)
    table.chart("turnovers.return_yards", 12, 2)
    play = fumbled_return(table, LOST, ANY)
    assert play.recoverer == table.place("SS", OFFENSE) and table.next == (OFFENSE, 1, 10, 26)


def test_a_listed_linebacker_who_is_off_in_the_nickel_does_not_recover(table):
    """TURN-05"""
    table.rate("WLB", recovery_share=10).rate("SS", recovery_share=10)
    draws = card(fumble="yes"), card(r10=2), card(l20=11, r100=1), card(r100=100), ANY
    play = table.down(Call.DIVE, *draws, package=Package.THREE_WIDE)
    assert play.recoverer == table.place("SS")
