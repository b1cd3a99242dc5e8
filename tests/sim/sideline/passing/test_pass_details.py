"""Passes where two rules meet. RCB covers everyone, and a plain throw gains 7 on a Quick route."""

import pytest

from sim.football.play import NOBODY, Result
from sim.sideline.charts.layout import PlayKind
from sim.sideline.terms import (
    ABSENT,
    Action,
    Call,
    Defense,
    Direction,
    Foul,
    FoulSection,
    Front,
    Mindset,
    Package,
    Post,
    Slot,
)
from tests.sim.sideline.passes import LOST, SNAP, WON, completes_up_to
from tests.sim.sideline.plain_charts import DEFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY = card()


@pytest.fixture
def table():
    table = PlainTable().chart("packages.cover_man", Post.RCB).chart("packages.zone", Post.LCB)
    return table.chart("packages.blitzer", Post.MLB).answer(accept_penalty=1)


@pytest.mark.parametrize(("spot", "runs_on"), [(8, True), (7, False)])
def test_a_catch_in_the_end_zone_has_no_run_after_it(table, spot, runs_on):
    """RAC-01"""
    table.situation(spot=spot).rate("LWR", rac=10)
    assert table.throw(*[ANY] * runs_on).yards == 7


def test_a_checkdown_that_is_fumbled_has_no_run_after_it(table):
    """POCKET-12"""
    table.pin(pocket=Action.STEP_UP).rate("RB", pass_yac=20).rate("RCB", force_fumble=10)
    draws = SNAP, LOST, WON, card(r10=2), ANY
    assert table.down(Call.QUICK, *draws, mindset=Mindset.CONSERVATIVE).fumble


def test_a_passer_who_is_not_hurried_throws_on_his_higher_interception_number(table):
    """POCKET-01, INT-01"""
    table.rate("QB", interception_lo=15, pressure_hi=20)
    assert table.down(Call.QUICK, SNAP, LOST, LOST, card(l20=18, r10=1)).yards == 7


def test_a_pass_thrown_away_is_not_fumbled(table):
    """POCKET-02, POCKET-04"""
    table.pin(pocket=Action.SACK_THROW_AWAY).rate("LDE", sack=10, strip=10).rate("QB", fumble=4)
    play = table.down(Call.QUICK, SNAP, LOST, card(r10=2), WON)
    assert (play.result, play.fumble) == (Result.INCOMPLETE, False)


def test_a_scramble_within_brk_is_a_long_gain(table):
    """POCKET-14"""
    table.pin(pocket=Action.STEP_UP).rate("QB", scramble=10, breakaway=2)
    assert table.down(Call.QUICK, SNAP, LOST, WON, card(l20=2), ANY, ANY).yards == 40


def test_a_pressure_pass_saved_by_a_big_catch_is_not_grounded(table):
    """POCKET-13, THROW-05"""
    table.rate("LWR", big_catch=10)
    play = table.down(Call.QUICK, SNAP, LOST, card(l20=11, grounding=20), card(l20=16))
    assert (play.result, play.foul) == (Result.COMPLETE, Foul.NONE)


def test_a_pressure_pass_for_an_absent_receiver_goes_to_the_wide_man_on_his_side(table):
    """POCKET-07: in Jumbo a lineman stands where the third receiver would."""
    draws = SNAP, LOST, card(l20=11, color="red"), WON
    assert table.down(Call.QUICK, *draws, package=Package.JUMBO).carrier == table.place("LWR")


def test_a_pocket_check_after_good_coverage_allows_only_a_pressure_pass_on_the_higher_number(table):
    """COVER-10"""
    table.pin(cover=Action.COVERAGE).call(Call.QUICK, mindset=Mindset.CONSERVATIVE)
    assert completes_up_to(table, SNAP, WON, card(pocket="yes"), WON) == 10


def test_a_passer_flushed_from_a_sprint_out_may_still_check_down(table):
    """RUSH-08, POCKET-11"""
    table.call(Call.QUICK, sprint_out=True, mindset=Mindset.CONSERVATIVE)
    assert completes_up_to(table, SNAP, ANY, card(l20=12), WON) == 18


def test_the_fifth_star_too_takes_over_the_rush(table):
    """RUSH-05"""
    table.rate("RDE", star=5, pressure=15, sack=15)
    play = table.down(Call.QUICK, card(stars="5"), card(l20=15), card(l20=15))
    assert (play.result, play.tackler) == (Result.SACKED, table.place("RDE"))


def test_a_double_team_takes_nothing_from_the_other_rushers(table):
    """RUSH-07"""
    table.pin(pass_block=Action.PASS_RUSH).call(
        Call.QUICK, doubles_rusher=True, doubled_rusher=Post.RDE
    )
    assert completes_up_to(table, SNAP, WON, LOST) == 10


@pytest.mark.parametrize(("target", "blocker"), [("LWR", "te"), ("FB", "fb")])
def test_only_a_tight_end_who_stays_in_gives_up_his_own_route(table, target, blocker):
    """RUSH-06"""
    play = table.down(Call.QUICK, card(blocker=blocker), WON, WON, WON, player=target)
    assert play.carrier == table.place(target)


def test_the_blitzer_who_gets_home_makes_the_sack(table):
    """BLITZ-03, POCKET-01"""
    snap = card(assignment="blitzer", assignment_number=1)
    play = table.rate("MLB", sack=10).down(Call.QUICK, snap, WON, defense=Defense.BLITZ_1)
    assert (play.result, play.tackler) == (Result.SACKED, table.place("MLB"))


def test_a_beaten_blitz_helps_a_receiver_who_gets_open_by_himself(table):
    """BLITZ-05"""
    table.pin(cover=Action.GET_OPEN).chart("packages.throw_bonus", 3)
    assert completes_up_to(table.call(Call.QUICK, defense=Defense.BLITZ_1), SNAP, WON) == 13


@pytest.mark.parametrize("action", [Action.QB_READ, Action.QB_MATCHUP])
def test_the_quarterback_himself_reads_a_zone(table, action):
    """COVER-02, COVER-07"""
    table.pin(cover=action).rate("QB", qb_rating=14).call(Call.QUICK, defense=Defense.ZONE)
    assert completes_up_to(table, SNAP, WON, card(l20=14)) == 15


@pytest.mark.parametrize(
    ("throw", "defender"), [({"safety_help": 2}, "SS"), ({"in_air": "pbu", "r20": 2}, "RCB")]
)
def test_a_pick_that_fails_takes_nobody_out_of_the_play(table, throw, defender):
    """COVER-06"""
    table.pin(cover=Action.PICK_PLAY).rate("SS", safety_help=5).rate("RCB", breakup=5)
    play = table.down(Call.INTERMEDIATE, SNAP, WON, LOST, card(l20=8, **throw), player="RWR")
    assert (play.result, play.defender) == (Result.INCOMPLETE, table.place(defender))


@pytest.mark.parametrize(("l20", "pocket", "top"), [(15, [card(l20=20)], 10), (16, [], 15)])
def test_p_r_prefers_a_rushing_star_whose_pressure_decides(table, l20, pocket, top):
    """COVER-11"""
    table.rate("RCB", star=1).rate("RDE", star=2, pressure=15).call(Call.QUICK)
    marked = card(stars="1 2", star_role="p-r")
    assert completes_up_to(table, SNAP, marked, card(l20=l20, r20=1), *pocket) == top


def test_a_lone_blitzer_who_is_a_star_rushes_and_may_foul(table):
    """COVER-11, PEN-03"""
    table.rate("MLB", star=1, penalty=2).fouls(pass_rush_defense=Foul.FACE_MASK)
    draws = card(stars="1"), card(l20=20, flag="yes"), WON, ANY
    play = table.down(Call.QUICK, *draws, defense=Defense.BLITZ_1)
    assert (play.foul, play.foul_player) == (Foul.FACE_MASK, table.place("MLB"))


def test_near_the_goal_line_a_quick_pass_keeps_its_own_numbers(table):
    """RED-02"""
    assert completes_up_to(table.situation(spot=14).call(Call.QUICK), SNAP, WON, WON) == 15


@pytest.mark.parametrize(("l20", "rating"), [(6, "drop"), (15, "big_catch"), (18, "big_catch")])
def test_drops_and_big_catches_have_their_own_numbers(table, l20, rating):
    """THROW-04, THROW-05"""
    table.rate("LWR", **{rating: 10}).rate("QB", quick_hi=14)
    assert table.throw(l20=l20).yards == 7 * (l20 == 6)


def test_a_pass_that_is_complete_on_16_is_no_big_catch_and_may_be_run_on(table):
    """THROW-05, RAC-01"""
    table.rate("LWR", big_catch=10, rac=16).rate("QB", quick_hi=16)
    assert table.throw(LOST, l20=16).yards == 7 + 4


def test_a_big_catch_has_no_run_after_it(table):
    """THROW-05"""
    assert table.rate("LWR", big_catch=10, rac=20).throw(l20=16).yards == 7


@pytest.mark.parametrize(
    ("direction", "l20", "out"),
    [(Direction.OUTSIDE, 17, True), (Direction.OUTSIDE, 16, False), (Direction.SEAM, 17, False)],
)
def test_a_big_catch_outside_on_an_odd_number_is_out_of_bounds(table, direction, l20, out):
    """THROW-05, TIME-02"""
    play = table.rate("LWR", big_catch=10).throw(l20=l20, direction=direction)
    assert (play.result, play.out_of_bounds) == (Result.COMPLETE, out)


def test_a_pass_that_is_broken_up_has_no_run_after_it(table):
    """AIR-01"""
    play = table.rate("RCB", breakup=10).rate("LWR", rac=20).throw(in_air="pbu")
    assert (play.result, play.tackler) == (Result.INCOMPLETE, NOBODY)


def test_a_safety_adds_his_ranges_only_in_double_coverage(table):
    """COVER-12"""
    table.rate("SS", breakup=20, intercept=10)
    assert table.throw(in_air="pbu").result == Result.COMPLETE
    assert table.rate("RCB", breakup=10).throw(in_air="pbu").result == Result.INCOMPLETE


@pytest.mark.parametrize(("in_air", "l20"), [("none", 20), ("pbu", 18)])
def test_a_cover_man_fouls_in_the_air_only_when_he_acts_and_within_his_range(table, in_air, l20):
    """PEN-03"""
    table.rate("RCB", penalty=2)
    assert not table.throw(in_air=in_air, l20=l20, flag="yes").foul


def test_a_plain_hit_on_the_receiver_is_judged_under_hits(table):
    """PEN-03"""
    table.rate("RCB", penalty=2).chart("penalties.foul", Foul.TAUNTING, FoulSection.HITS)
    assert table.throw(ANY, in_air="hit", l20=19, flag="yes").foul == Foul.TAUNTING


@pytest.mark.parametrize(("in_air", "foul"), [("b-hit", Foul.TAUNTING), ("hit", Foul.NONE)])
def test_a_big_hit_on_the_receiver_counts_after_the_play(table, in_air, foul):
    """AIR-05, SNAP-09"""
    table.rate("RCB", breakup=10, hit=10).chart("game_center.post_play_foul", Foul.NONE)
    table.chart("game_center.post_play_foul", Foul.TAUNTING, PlayKind.BIG_HIT)
    table.down(Call.QUICK, card(snap="post-play"), WON, WON, card(in_air=in_air))
    assert table.game.post_play_foul == foul


def test_a_defender_who_fails_to_pick_it_off_still_tips_it_up(table):
    """AIR-02, AIR-03, INT-04"""
    table.rate("RCB", breakup=10, intercept=10).rate("MLB", intercept=10)
    table.rate("QB", interception_hi=15)
    tip = card(l20=14), card(r20=1), ANY, card(l20=15)
    play = table.throw(*tip, card(r20=16), ANY, in_air="tip-i")
    assert (play.returner, play.flight) == (table.place("MLB"), 15)


@pytest.mark.parametrize(("spot", "length", "end"), [(5, 20, -9), (98, -5, 100)])
def test_an_interception_is_made_in_bounds(table, spot, length, end):
    """INT-03"""
    play = table.situation(spot=spot).intercept(ANY, *[ANY] * (end < 0), length=length)
    assert (play.end, play.flight) == (end, spot - end)


def test_a_lineman_named_to_bat_a_pass_does_so_in_a_blitz_too(table):
    """THROW-02"""
    table.rate("LDE", breakup=10).call(Call.QUICK, defense=Defense.BLITZ_1)
    play = table.stack(SNAP, WON, card(l20=3), then=card(batter="lde")).play()
    assert play.defender == table.place("LDE")


def test_a_screen_is_not_picked_by_a_tip_or_by_its_cover_man(table):
    """SCREEN-05"""
    table.rate("QB", interception_hi=10).rate("LDE", breakup=10).call(Call.MIDDLE_SCREEN)
    play = table.stack(SNAP, WON, card(l20=3), then=card(batter="lde", bat="tipped")).play()
    assert (play.result, play.defender) == (Result.INCOMPLETE, table.place("LDE"))
    table.rate("RCB", breakup=10, intercept=10)
    assert table.down(Call.MIDDLE_SCREEN, SNAP, WON, card(in_air="pbu")).result == Result.INCOMPLETE


def test_a_projection_defender_may_drop_an_intercepted_screen():
    """SCREEN-05, INT-05"""
    table = PlainTable(projection=True).options(grade_bad_passes=True)
    table.chart("game_center.interception_grade", 6)
    play = table.down(Call.MIDDLE_SCREEN, SNAP, WON, card(l20=20, r10=1), ANY)
    assert (play.result, play.defender) == (Result.INCOMPLETE, table.place("FS"))


def test_a_left_tackle_blocks_a_screen_on_his_own_screen_rating(table):
    """SCREEN-03"""
    table.rate("LT", screen_block=15).rate("LDE", pressure=20)
    assert table.down(Call.MIDDLE_SCREEN, card(blocker="lt"), card(l20=15), WON, WON).yards == 5


def test_a_rusher_who_does_not_blow_up_the_screen_makes_no_sack(table):
    """SCREEN-04"""
    table.pin(screen_block=Action.BLOW_UP_RUSH).rate("LDE", sack=15)
    assert table.down(Call.MIDDLE_SCREEN, SNAP, LOST, WON, WON).result == Result.COMPLETE


def test_the_listed_rusher_opposes_a_screen_blocker_whom_nobody_covers(table):
    """SCREEN-02"""
    table.chart("packages.cover_man", ABSENT, (..., Slot.LWR)).pin(screen_block=Action.BLOW_UP)
    table.rate("LDE", pressure=15)
    assert table.down(Call.SWING, SNAP, card(l20=15), WON, WON).yards == 2


def test_a_screens_extra_yards_may_be_taken_back_to_its_base(table):
    """REPLAY-04, SCREEN-07"""
    table.era(replay=True).pin(pursuit=Action.BREAK_THROUGH).team(DEFENSE).challenges = 1
    play = table.down(Call.MIDDLE_SCREEN, SNAP, WON, WON, card(l20=10), ANY)
    assert (play.yards, play.tackler) == (5, table.place("MLB"))


@pytest.mark.parametrize(
    ("front", "package", "listed", "post"),
    [
        (Front.FOUR_MAN, Package.BASE, "wlb", Post.WLB),
        (Front.THREE_MAN, Package.BASE, "wlb", Post.RUSH_LB),
        (Front.THREE_MAN, Package.BASE, "fs", Post.FS),
        (Front.FOUR_MAN, Package.FOUR_WIDE, "fs", Post.FS),
        (Front.FOUR_MAN, Package.FOUR_WIDE, "slb", Post.MLB),
        (Front.FOUR_MAN, Package.BASE, "red", Post.MLB),
    ],
)
def test_a_listed_pursuer_yields_only_if_he_is_off_the_field(table, front, package, listed, post):
    """SCREEN-06"""
    table.club(DEFENSE, front=front)
    play = table.down(Call.MIDDLE_SCREEN, SNAP, WON, card(pursuer=listed), WON, package=package)
    assert play.tackler == table.game.defenders.men[post]
