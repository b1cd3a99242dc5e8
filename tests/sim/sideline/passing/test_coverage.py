"""Reading the defense and covering the receiver, in the open field and in the red zone.

The quarterback's numbers are Quick 15 and 12, Intermediate 13 and 9, Deep 11 and 7.
"""

import pytest

from sim.football.play import PlayType, Result
from sim.sideline.terms import Action, Call, Defense, Direction, Mindset, Package, Post, Slot
from tests.sim.sideline.passes import SNAP, WON, completes_up_to
from tests.sim.sideline.tabletop import Table, card

PROTECTED = SNAP, WON
ROUTES = {"quick_route": 17, "intermediate_route": 14, "deep_route": 12}
CONTESTED = card(l20=1, in_air="pbu", r20=1)
HELPED = card(l20=1, safety_help=1)


def on(action, route=Call.INTERMEDIATE, who="LWR", **calls):
    return Table().pin(cover=action).rate(who, **ROUTES).call(route, who, **calls)


def ranges(table, *rolls):
    """The completion range that each L20 on the cover step leads to."""
    return [completes_up_to(table, *PROTECTED, card(l20=roll)) for roll in rolls]


def contest(table):
    """Whether the pass survives a defender's play on the ball, and a safety's help."""
    table.team(1).cards.array["breakup"] = table.team(1).cards.array["safety_help"] = 5
    return [
        table.situation().stack(*PROTECTED, WON, throw).play().result == Result.COMPLETE
        for throw in (CONTESTED, HELPED)
    ]


@pytest.mark.parametrize(
    ("defense", "who", "route", "direction", "cover_man"),
    [
        (Defense.MAN, "LWR", Call.DEEP, Direction.INSIDE, "RCB"),
        (Defense.BOX, "RWR", Call.QUICK, Direction.INSIDE, "LCB"),
        (Defense.ZONE, "LWR", Call.QUICK, Direction.INSIDE, "MLB"),
        (Defense.ZONE, "LWR", Call.INTERMEDIATE, Direction.SEAM, "WLB"),
        (Defense.ZONE, "TE", Call.QUICK, Direction.OUTSIDE, "LCB"),
        (Defense.ZONE, "LWR", Call.DEEP, Direction.OUTSIDE, "FS"),
        (Defense.ZONE, "RWR", Call.BOMB, Direction.INSIDE, "SS"),
    ],
)
def test_who_covers(defense, who, route, direction, cover_man):
    """COVER-01"""
    table = on(Action.QB_READ, route, who, defense=defense, direction=direction)
    down = table.rate(cover_man, breakup=1).stack(*PROTECTED, WON, CONTESTED).play()
    assert down.defender == table.place(cover_man)


@pytest.mark.parametrize(
    ("route", "numbers"),
    [
        (Call.QUICK, [15, 12]),
        (Call.INTERMEDIATE, [13, 9]),
        (Call.DEEP, [11, 7]),
        (Call.BOMB, [7, 2]),
    ],
)
def test_the_quarterback_reads_the_defense(route, numbers):
    """COVER-02"""
    assert ranges(on(Action.QB_READ, route).rate("QB", qb_rating=14), 14, 15) == numbers


def test_the_quarterbacks_matchup_with_the_cover_man():
    """COVER-02"""
    table = on(Action.QB_MATCHUP).rate("QB", qb_rating=14).rate("RCB", intermediate_cover=17)
    assert ranges(table, 7, 8) == [13, 9]


@pytest.mark.parametrize(
    ("route", "rating", "numbers"),
    [(Call.QUICK, 17, [17, 12]), (Call.DEEP, 12, [12, 7]), (Call.BOMB, 12, [7, 2])],
)
def test_a_receiver_who_gets_open_finishes_on_his_own_rating(route, rating, numbers):
    """COVER-03"""
    assert ranges(on(Action.GET_OPEN, route), rating, rating + 1) == numbers


def test_the_receivers_matchup_with_the_cover_man():
    """COVER-03"""
    assert ranges(on(Action.RECEIVER_MATCHUP).rate("RCB", intermediate_cover=8), 16, 17) == [14, 9]


def test_an_option_route_is_tested_and_caught_one_depth_up():
    """COVER-04"""
    table = on(Action.OPTION_ROUTE, Call.QUICK)
    assert ranges(table, 14, 15) == [14, 12]
    gains = [table.stack(*PROTECTED, card(l20=n), card(l20=1)).play().yards for n in (14, 15)]
    assert gains == [15, 7]
    assert contest(table) == [True, True]


@pytest.mark.parametrize(
    ("defense", "direction"),
    [
        (Defense.MAN, Direction.SEAM),
        (Defense.ZONE, Direction.SEAM),
        (Defense.BOX, Direction.OUTSIDE),
        (Defense.BLITZ_2, Direction.INSIDE),
    ],
)
def test_an_option_route_breaks_away_from_the_safeties(defense, direction):
    """COVER-04"""
    table = on(Action.OPTION_ROUTE, defense=defense, direction=Direction.SEAM)
    table.stack(SNAP, *[WON] * (defense != Defense.BLITZ_2), WON, WON).play()
    assert table.game.down.throw.direction == direction


@pytest.mark.parametrize(
    ("route", "rating", "numbers"),
    [(Call.INTERMEDIATE, "deep_route", [13, 9]), (Call.BOMB, "deep_route", [7, 2])],
)
def test_a_partner_clears_out_one_depth_up(route, rating, numbers):
    """COVER-05"""
    table = on(Action.CLEARING_ROUTE, route, "TE").rate("RWR", **{rating: 18})
    assert ranges(table, 18, 19) == numbers
    assert contest(table) == [False, True]


def test_a_partner_sets_a_pick_at_the_same_depth():
    """COVER-06"""
    table = on(Action.PICK_PLAY, package=Package.THREE_WIDE).rate("WR3", intermediate_route=18)
    assert ranges(table, 18, 19) == [13, 9]
    assert contest(table) == [True, True]


@pytest.mark.parametrize(
    ("action", "calls"),
    [
        (Action.CLEARING_ROUTE, {"package": Package.BASE}),
        (Action.PICK_PLAY, {"package": Package.FULL_HOUSE}),
        (Action.PICK_PLAY, {"package": Package.THREE_WIDE, "defense": Defense.ZONE}),
    ],
)
def test_with_no_partner_or_no_man_to_pick_he_must_get_open_himself(action, calls):
    """COVER-07"""
    assert ranges(on(action, **calls), 14, 15) == [14, 9]


@pytest.mark.parametrize(
    ("route", "rating", "numbers"),
    [(Call.QUICK, "quick_cover", [12, 15]), (Call.BOMB, "deep_cover", [2, 7])],
)
def test_the_defender_covers(route, rating, numbers):
    """COVER-08"""
    assert ranges(on(Action.COVERAGE, route).rate("RCB", **{rating: 16}), 16, 17) == numbers


def test_a_pocket_mark_brings_a_pocket_check_only_when_the_offense_loses():
    """COVER-09"""
    table = on(Action.QB_READ).rate("QB", pocket=15, scramble=3)
    lost = *PROTECTED, card(l20=11, pocket="yes")
    assert completes_up_to(table, *PROTECTED, card(pocket="yes")) == 13
    assert completes_up_to(table, *lost, card(l20=15)) == 10
    assert table.stack(*lost, card(l20=16), card()).play().result == Result.SACKED
    assert table.stack(*lost, card(l20=3), card()).play().kind == PlayType.RUN


@pytest.mark.parametrize(
    ("mindset", "by_mindset"), [(Mindset.AGGRESSIVE, 15), (Mindset.CONSERVATIVE, 2)]
)
@pytest.mark.parametrize(
    ("action", "l20", "restricted"),
    [
        (Action.QB_READ, 20, False),
        (Action.GET_OPEN, 20, False),
        (Action.COVERAGE, 1, True),
        (Action.QB_MATCHUP, 20, True),
        (Action.RECEIVER_MATCHUP, 20, True),
    ],
)
def test_good_coverage_leaves_only_a_pressure_pass(action, l20, restricted, mindset, by_mindset):
    """COVER-09, COVER-10"""
    table = on(action, mindset=mindset)
    down = table.stack(*PROTECTED, card(l20=l20, pocket="yes"), card(), card(l20=1)).play()
    assert down.yards == (7 if restricted else by_mindset)


def test_a_star_makes_an_offensive_action_his_own_coverage():
    """COVER-11"""
    table = on(Action.GET_OPEN).rate("SS", star=1, intermediate_cover=4)
    assert [completes_up_to(table, SNAP, card(stars="1"), card(l20=n)) for n in (4, 5)] == [9, 13]
    assert (
        completes_up_to(table.pin(cover=Action.QB_MATCHUP), SNAP, card(stars="1"), card(l20=4))
        == 13
    )


@pytest.mark.parametrize(
    ("stars", "role", "rushes"),
    [("1 2", "p-d", False), ("1 2", "p-r", True), ("1", "p-d", True), ("2", "p-r", False)],
)
def test_the_mark_beside_the_stars_prefers_a_cover_man_or_a_rusher(stars, role, rushes):
    """COVER-11"""
    table = on(Action.QB_READ).rate("RDE", star=1).rate("SS", star=2)
    table.stack(SNAP, card(stars=stars, star_role=role), WON, *[card()] * rushes, card()).play()
    assert (Action.SACK_PRESSURE in table.actions) == rushes


def test_a_star_who_is_blitzing_rushes():
    """COVER-11"""
    table = on(Action.QB_READ, defense=Defense.BLITZ_1).chart("packages.blitzer", Post.MLB)
    table.rate("MLB", star=2, sack=10).stack(card(stars="2"), WON, WON)
    assert table.play().tackler == table.place("MLB")


def test_a_double_team_adds_five_to_the_cover_man():
    """COVER-12"""
    assert ranges(on(Action.COVERAGE, doubled=[Slot.LWR]), 15, 16) == [9, 13]
    assert ranges(on(Action.COVERAGE, doubled=[Slot.RWR]), 10, 11) == [9, 13]


@pytest.mark.parametrize(("doubled", "helper"), [([Slot.LWR], "SS"), ([Slot.LWR, Slot.RWR], "FS")])
def test_a_double_team_stacks_its_ranges_with_the_cover_man_first(doubled, helper):
    """COVER-12"""
    table = on(Action.QB_READ, doubled=doubled).rate("QB", interception_hi=20)
    table.rate("RCB", breakup=4, intercept=2).rate(helper, breakup=3, intercept=1)
    table.chart("turnovers.touchdown_grade", 9)

    def throw(r20, *more):
        return table.situation().stack(*PROTECTED, WON, card(in_air="pbu", r20=r20), *more).play()

    assert [throw(n).result for n in (4, 7, 8)] == [Result.INCOMPLETE] * 2 + [Result.COMPLETE]
    picks = [throw(n, card(l20=20), card(), card()).returner for n in (2, 3)]
    assert picks == [table.place("RCB"), table.place(helper)]


@pytest.mark.parametrize(
    ("doubled", "complete"), [([Slot.RWR], False), ([Slot.TE, Slot.RWR], True)]
)
def test_each_double_team_costs_a_deep_safety(doubled, complete):
    """COVER-12"""
    assert contest(on(Action.QB_READ, doubled=doubled))[1] == complete


@pytest.mark.parametrize("route", [Call.DEEP, Call.BOMB])
def test_inside_the_fifteen_there_is_no_room_to_go_deep(route):
    """RED-01"""
    table, throw = on(Action.QB_READ, route), card(l20=1, intermediate=(6, 11))
    gains = [table.situation(spot=n).stack(*PROTECTED, WON, throw).play().yards for n in (15, 14)]
    assert gains == [15, 11]


def test_inside_the_fifteen_the_quarterback_throws_intermediate_on_his_deep_numbers():
    """RED-02"""
    assert ranges(on(Action.QB_READ).situation(spot=15), 10, 11) == [13, 9]
    assert ranges(on(Action.QB_READ).situation(spot=14), 10, 11) == [11, 7]
    assert ranges(on(Action.GET_OPEN).situation(spot=14), 14) == [14]


@pytest.mark.parametrize(("spot", "top"), [(21, 12), (20, 15)])
def test_in_the_red_zone_a_clearing_route_becomes_a_pick(spot, top):
    """RED-01, RED-03: only his Quick rating would make the partner a winner."""
    table = on(Action.CLEARING_ROUTE, Call.QUICK, "TE").rate("RWR", quick_route=18)
    assert ranges(table.situation(spot=spot), 18) == [top]
