"""The ball in the air, on an Intermediate pass to LWR: complete on 13 when open, 9 when not."""

import pytest

from sim.football.play import Result
from sim.sideline.terms import Action, Call, Defense, Direction, Front, Post
from tests.sim.sideline.passes import LOST, SNAP, WON, completes_up_to
from tests.sim.sideline.tabletop import Table, card

COMPLETE, INCOMPLETE, PICKED = Result.COMPLETE, Result.INCOMPLETE, Result.INTERCEPTED
LENGTH = WHO = RETURN = card()  # the draws of an interception
POOR, GOOD = card(l20=19), card(l20=18)  # for a defender's chance at it


def passing(route=Call.INTERMEDIATE, who="LWR", front=Front.FOUR_MAN, projection=False, **calls):
    table = Table(front, projection).rate("QB", interception_hi=19, interception_lo=17)
    table.rate("SS", interception_share=100).chart("turnovers.touchdown_grade", 9)
    return table.call(route, who, **calls)


def throw(table, *draws, read=WON, then=None):
    return table.situation().stack(SNAP, WON, read, *draws, then=then).play()


def test_a_pass_within_the_range_gains_the_routes_black_number():
    """THROW-01"""
    table = passing()
    assert completes_up_to(table, SNAP, WON, WON) == 13
    assert throw(table, card(l20=13, intermediate=(4, 19))).yards == 19


@pytest.mark.parametrize("bat", ["knocked-out", "batted-down"])
@pytest.mark.parametrize(
    ("l20", "r10", "result"), [(3, 4, INCOMPLETE), (3, 5, COMPLETE), (2, 4, COMPLETE)]
)
def test_a_three_may_be_batted_by_the_man_on_the_next_card(bat, l20, r10, result):
    """THROW-02: the next card is only slid out, not drawn."""
    table, under = passing().rate("LDT", breakup=4), card(bat=bat, batter="ldt", r10=1)
    assert throw(table, card(l20=l20, r10=r10, batter="rde"), then=under).result == result


@pytest.mark.parametrize(
    ("front", "defense", "batter"),
    [
        (Front.THREE_MAN, Defense.MAN, "RUSH_LB"),
        (Front.FOUR_MAN, Defense.BLITZ_2, "SS"),
        (Front.FOUR_MAN, Defense.MAN, None),
    ],
)
def test_which_linebacker_bats_a_pass(front, defense, batter):
    """THROW-02"""
    table = passing(front=front, defense=defense).chart("packages.blitzer", Post.SS, at=(..., 2))
    table.team(1).cards.array["breakup"] = 10
    steps = [WON] * (1 + (defense == Defense.MAN))
    under = card(batter="blitzing-lb", blitzer=(2, 1, 1))
    down = table.stack(SNAP, *steps, card(l20=3), then=under).play()
    assert down.defender == (table.place(batter) if batter else 0)


@pytest.mark.parametrize(
    ("read", "r20", "result"),
    [(WON, 19, PICKED), (WON, 18, INCOMPLETE), (LOST, 17, PICKED), (LOST, 16, INCOMPLETE)],
)
def test_a_pass_tipped_at_the_line_is_picked_on_the_flipped_cards_r20(read, r20, result):
    """THROW-03"""
    table, rest = passing().rate("RDE", breakup=10), [LENGTH, WHO, RETURN] * (result == PICKED)
    assert throw(table, card(l20=3), card(bat="tipped", r20=r20), *rest, read=read).result == result


@pytest.mark.parametrize(
    ("bat", "r10", "l10", "result"),
    [
        ("tipped-catchable", 3, 6, COMPLETE),
        ("tipped-catchable", 3, 7, PICKED),
        ("tipped-catchable", 2, 6, PICKED),
        ("tipped", 3, 6, PICKED),
    ],
)
def test_a_new_target_has_the_first_chance_at_a_catchable_tip(bat, r10, l10, result):
    """THROW-03"""
    table = passing(Call.QUICK).rate("RDE", breakup=10).rate("TE", big_catch=6)
    tip, rest = card(bat=bat, l10=l10, r20=20, color="yellow"), [LENGTH, WHO, RETURN]
    down = throw(table, card(l20=3, r10=r10), tip, *rest * (result == PICKED))
    assert down.result == result
    assert result == PICKED or (down.carrier, down.yards) == (table.place("TE"), 15)


@pytest.mark.parametrize(
    ("l20", "r10", "result"),
    [(4, 6, INCOMPLETE), (5, 6, INCOMPLETE), (5, 7, COMPLETE), (6, 1, COMPLETE), (2, 1, COMPLETE)],
)
def test_a_drop(l20, r10, result):
    """THROW-04"""
    assert throw(passing().rate("LWR", drop=6), card(l20=l20, r10=r10)).result == result


@pytest.mark.parametrize(
    ("l20", "r10", "yards"),
    [(16, 6, 15), (17, 6, 15), (17, 7, 0), (15, 6, 0), (18, 6, 0), (17, 1, 15)],
)
def test_a_big_catch_even_over_an_interception(l20, r10, yards):
    """THROW-05"""
    assert (
        throw(passing().rate("LWR", big_catch=6), card(l20=l20, r10=r10), read=LOST).yards == yards
    )


@pytest.mark.parametrize(
    ("route", "who", "defense", "direction", "safety", "result"),
    [
        (Call.INTERMEDIATE, "LWR", Defense.MAN, Direction.OUTSIDE, "FS", INCOMPLETE),
        (Call.BOMB, "RWR", Defense.SPY, Direction.OUTSIDE, "SS", INCOMPLETE),
        (Call.DEEP, "RWR", Defense.MAN, Direction.INSIDE, "FS", COMPLETE),
        (Call.DEEP, "RWR", Defense.BOX, Direction.SEAM, "FS", INCOMPLETE),
        (Call.DEEP, "LWR", Defense.BOX, Direction.OUTSIDE, "FS", COMPLETE),
        (Call.QUICK, "LWR", Defense.MAN, Direction.INSIDE, "FS", COMPLETE),
        (Call.DEEP, "LWR", Defense.ZONE, Direction.INSIDE, "FS", COMPLETE),
    ],
)
def test_where_a_safety_can_help(route, who, defense, direction, safety, result):
    """THROW-06"""
    table = passing(route, who, defense=defense, direction=direction).rate(safety, safety_help=5)
    assert throw(table, card(l20=1, safety_help=5)).result == result


@pytest.mark.parametrize(
    ("grade", "letter", "help_rating", "check", "result"),
    [
        ("A", "b", 5, [], COMPLETE),
        ("B", "b", 5, [], COMPLETE),
        ("C", "b", 5, [GOOD], INCOMPLETE),
        ("C", "b", 5, [POOR, LENGTH, RETURN], PICKED),
        ("C", "b", 1, [], COMPLETE),
        ("A", "never", 5, [GOOD], INCOMPLETE),
    ],
)
def test_looking_off_the_safety(grade, letter, help_rating, check, result):
    """THROW-06, THROW-07"""
    table = passing().rate("QB", read_safety=grade).rate("FS", safety_help=help_rating, intercept=2)
    assert throw(table, card(l20=9, safety_help=2, read_safety=letter), *check).result == result


@pytest.mark.parametrize(
    ("down", "to_go", "number", "called", "works"),
    [
        (1, 10, 6, True, True), (1, 11, 6, True, False), (2, 8, 6, True, True),
        (2, 9, 6, True, False), (3, 4, 6, True, True), (3, 5, 6, True, False),
        (4, 1, 6, True, False), (1, 10, 7, True, False), (1, 10, 6, False, False),
    ],
)  # fmt: skip
def test_a_fake_freezes_the_safety(down, to_go, number, called, works):
    """THROW-08"""
    table = passing(play_action=called).rate("QB", play_action=6).rate("FS", safety_help=10)
    table.situation(down, to_go).stack(card(play_action=number), WON, WON, card(l20=1))
    assert table.play().result == (COMPLETE if works else INCOMPLETE)


@pytest.mark.parametrize(
    ("rushed", "top"), [(-30, 12), (24, 12), (25, 13), (44, 13), (150, 18), (300, 18)]
)
def test_a_fake_adds_to_the_higher_number_as_the_run_is_established(rushed, top):
    """THROW-09"""
    table = passing(play_action=True).rate("QB", play_action=6, intermediate_hi=12)
    table.team().rushing_yards = rushed
    assert completes_up_to(table, card(play_action=3), WON, WON) == top
    assert completes_up_to(table, card(play_action=3), WON, LOST) == 9


def test_a_fake_adds_nothing_under_pressure_and_runs_build_it():
    """THROW-09"""
    table = passing().rate("QB", play_action=10)
    table.call(Call.DIVE).stack(card(), card(lb=(4, 26))).play()
    table.situation().call(Call.INTERMEDIATE, play_action=True)
    assert completes_up_to(table, SNAP, WON, WON) == 14
    assert completes_up_to(table, SNAP, LOST, card(l20=20)) == 10


@pytest.mark.parametrize(
    ("action", "breakup", "hit", "top"),
    [
        # AIR-01
        ("def", 6, 0, 6), ("pbu", 6, 0, 6),
        # AIR-05
        ("in-drp", 9, 4, 4), ("in-drp", 0, 4, 4),
        ("hit", 6, 4, 4), ("b-hit", 4, 6, 4), ("h-hit", 5, 5, 5),
    ],
)  # fmt: skip
def test_a_defender_plays_the_ball(action, breakup, hit, top):
    table = passing().rate("RCB", breakup=breakup, hit=hit)
    results = [throw(table, card(in_air=action, r20=n)).result for n in (top, top + 1)]
    assert results == [INCOMPLETE, COMPLETE]
    assert throw(table, card(r20=1)).result == COMPLETE


@pytest.mark.parametrize("action", ["def", "pbu", "in-drp", "h-hit"])
def test_the_same_r20_within_his_int_earns_a_chance_at_a_pick(action):
    """AIR-02, INT-02"""
    table = passing().rate("RCB", breakup=6, hit=6, intercept=2)
    assert throw(table, card(in_air=action, r20=3)).result == INCOMPLETE
    assert throw(table, card(in_air=action, r20=2), GOOD).result == INCOMPLETE
    down = throw(table, card(in_air=action, r20=2), POOR, LENGTH, RETURN)
    assert (down.result, down.returner) == (PICKED, table.place("RCB"))
    assert throw(table, card(in_air=action, r20=2), GOOD, LENGTH, RETURN, read=LOST).lost


@pytest.mark.parametrize(("r20", "who"), [(9, "SLB"), (8, "LCB")])
def test_a_tip_to_another_defender(r20, who):
    """AIR-03"""
    table = passing().rate("RCB", breakup=10).rate(who, intercept=3)
    tip = card(in_air="tip-i"), card(r20=r20, pursuer=("rde", "slb", "lcb"))
    assert throw(table, *tip, card(r20=4)).result == INCOMPLETE
    assert throw(table, *tip, card(r20=3), GOOD).result == INCOMPLETE
    assert throw(table, *tip, card(r20=3), POOR, LENGTH, RETURN).returner == table.place(who)


def test_a_tip_to_another_receiver_gains_the_next_depth():
    """AIR-04"""
    table = passing().rate("RCB", breakup=10).rate("TE", big_catch=4)
    tip = card(in_air="tip-c"), card(color="yellow")
    down = throw(table, *tip, card(r10=4))
    assert (down.carrier, down.yards) == (table.place("TE"), 28)
    assert throw(table, *tip, card(r10=5)).result == INCOMPLETE


@pytest.mark.parametrize(
    ("action", "read", "l20", "r10", "picked"),
    [
        (Action.QB_READ, WON, 19, 3, True),
        (Action.QB_READ, WON, 19, 4, False),
        (Action.QB_READ, WON, 18, 1, False),
        (Action.QB_READ, LOST, 17, 1, True),
        (Action.GET_OPEN, WON, 18, 1, False),
        (Action.GET_OPEN, WON, 20, 1, True),
    ],
)
def test_a_bad_pass(action, read, l20, r10, picked):
    """INT-01"""
    table = passing().pin(cover=action)
    down = throw(table, card(l20=l20, r10=r10), *[LENGTH, WHO, RETURN] * picked, read=read)
    assert (down.result, down.returner) == (
        (PICKED, table.place("SS")) if picked else (INCOMPLETE, 0)
    )


def test_a_dash_is_never_a_bad_pass():
    """INT-01"""
    table = passing().rate("QB", interception_hi="-")
    assert throw(table, card(l20=20, r10=1)).result == INCOMPLETE


def test_a_bad_pass_is_picked_even_within_the_completion_range():
    """INT-01"""
    table = passing().rate("QB", intermediate_hi=20)
    assert throw(table, card(l20=19, r10=3), LENGTH, WHO, RETURN).result == PICKED
    assert throw(table, card(l20=19, r10=4)).result == COMPLETE


@pytest.mark.parametrize(("r20", "length"), [(6, 6), (7, 15), (14, 15), (15, 19)])
def test_the_length_of_an_intercepted_pass(r20, length):
    """INT-03"""
    assert throw(passing(), card(l20=20, r10=1), card(r20=r20), WHO, RETURN).flight == length


@pytest.mark.parametrize(("r20", "length"), [(5, 3), (6, 7), (10, 7), (11, 6), (15, 6), (16, 15)])
def test_the_length_of_a_tipped_one(r20, length):
    """INT-04"""
    table, tip = passing(Call.BOMB).rate("RDE", breakup=10), card(bat="tipped", r20=20)
    assert throw(table, card(l20=3), tip, card(r20=r20), WHO, RETURN).flight == length


def graded(letter, **options):
    """Projection cards, where a D100 of 77 asks for a B and any other for an A+."""
    table = passing(projection=True).options(**options).chart("turnovers.defender", Post.RCB)
    table.chart("game_center.interception_grade", 6).chart(
        "game_center.interception_grade", 4, at=77
    )
    return table.rate("RCB", breakup=10, intercept=10, intercept_grade=letter)


def test_a_projected_defender_needs_the_grade_to_hold_on():
    """INT-05"""
    chance = card(in_air="pbu", d100=77), POOR
    assert throw(graded("B"), *chance, LENGTH, RETURN).result == PICKED
    assert throw(graded("C"), *chance).result == INCOMPLETE


@pytest.mark.parametrize(
    ("letter", "option", "picked"), [("C", False, True), ("C", True, False), ("B", True, True)]
)
def test_a_bad_pass_needs_the_grade_only_by_option(letter, option, picked):
    """INT-05"""
    draws = card(l20=20, r10=1), LENGTH, card(d100=77), *[RETURN] * picked
    assert throw(graded(letter, grade_bad_passes=option), *draws).lost == picked
