"""The quarterback under pressure. His PRS numbers are 10 and 6; LDE has beaten the protection."""

import pytest

from sim.football.play import NOBODY, PlayType, Result
from sim.sideline.terms import Action, Call, Defense, Direction, Foul, Mindset, Package, Post
from tests.sim.sideline.passes import LOST, SNAP, completes_up_to
from tests.sim.sideline.tabletop import Table, card

BEATEN = SNAP, LOST
ON_TARGET = card(l20=1)


def rushed(action=Action.SACK_PRESSURE, route=Call.INTERMEDIATE, **calls):
    table = Table().pin(pocket=action).rate("LDE", sack=4, pressure=12).keep_fumbles()
    return table.call(route, **calls)


def play(table, *draws):
    return table.situation().stack(*BEATEN, *draws).play()


def evading(mindset=Mindset.NORMAL, **calls):
    return rushed(Action.STEP_UP, mindset=mindset, **calls)


@pytest.mark.parametrize("action", [Action.SACK_PRESSURE, Action.SACK_ESCAPE])
def test_one_number_gives_a_sack_a_hurry_or_a_pressure_pass(action):
    """POCKET-01"""
    table = rushed(action)
    down = play(table, card(l20=4))
    assert (down.result, down.tackler) == (Result.SACKED, table.place("LDE"))
    assert [completes_up_to(table, *BEATEN, card(l20=n)) for n in (5, 12, 13)] == [6, 6, 10]
    assert play(table, card(), ON_TARGET).yards == 7


@pytest.mark.parametrize(
    ("marks", "fumbles"),
    [
        ({"l20": 2, "r10": 4}, True),
        ({"l20": 2, "r10": 6}, False),
        ({"l20": 3, "r10": 3}, False),
        ({"l20": 2, "r10": 3}, False),
        ({"l20": 2, "r10": 3, "qb_hit": "hit", "qb_hit_number": 8}, False),
        ({"l20": 2, "r10": 3, "qb_hit": "b-hit", "qb_hit_number": 8}, True),
        ({"l20": 2, "r10": 3, "qb_hit": "h-hit", "qb_hit_number": 8}, True),
        ({"l20": 2, "r10": 3, "qb_hit": "h-hit", "qb_hit_number": 9}, False),
    ],
)
def test_a_strip_sack(marks, fumbles):
    """POCKET-02"""
    table = rushed().rate("LDE", strip=2, qb_hit=8).rate("QB", fumble=5)
    assert play(table, card(**marks), *[card()] * fumbles).fumble == fumbles


@pytest.mark.parametrize(("l20", "number", "top"), [(12, 8, 3), (12, 9, 6), (13, 8, 10)])
def test_a_hit_adds_three_to_a_hurried_throws_number(l20, number, top):
    """POCKET-03"""
    hit = card(l20=l20, qb_hit="hit", qb_hit_number=number)
    assert completes_up_to(rushed().rate("LDE", qb_hit=8), *BEATEN, hit) == top


@pytest.mark.parametrize(
    ("threshold", "l20", "picked"), [(20, 17, True), (20, 16, False), (21, 20, False)]
)
def test_a_hit_may_turn_the_throw_into_a_bad_pass_but_never_past_twenty(threshold, l20, picked):
    """POCKET-03"""
    table = rushed().rate("LDE", qb_hit=20).rate("QB", interception_lo=threshold)
    table.game.projection = True
    down = play(table, card(qb_hit="hit"), card(l20=l20, r10=1), *[card()] * 3 * picked)
    assert down.result == (Result.INTERCEPTED if picked else Result.INCOMPLETE)


@pytest.mark.parametrize(
    ("l20", "r20", "result"),
    [(14, 12, Result.INCOMPLETE), (15, 12, Result.SACKED), (14, 13, Result.SACKED)],
)
def test_throwing_it_away_takes_both_numbers_of_a_new_draw(l20, r20, result):
    """POCKET-04"""
    table = rushed(Action.SACK_THROW_AWAY).rate("QB", pocket=14, qb_rating=12)
    assert play(table, card(l20=4), card(l20=l20, r20=r20)).result == result


def test_the_sacks_own_number_lets_him_escape():
    """POCKET-05"""
    table = rushed(Action.SACK_ESCAPE).rate("QB", scramble=3)
    assert play(table, card(l20=3), card()).kind == PlayType.RUN
    assert play(table, card(l20=4)).result == Result.SACKED
    assert play(table.pin(pocket=Action.SACK_PRESSURE), card(l20=3)).result == Result.SACKED


@pytest.mark.parametrize("move", [Action.MOVE_OUT, Action.STEP_UP, Action.SLIDE])
def test_a_move_in_the_pocket(move):
    """POCKET-06"""
    table = rushed(move).rate("QB", pocket=15, scramble=3)
    assert [completes_up_to(table, *BEATEN, card(l20=n)) for n in (4, 15)] == [10, 10]
    assert play(table, card(l20=16), card()).result == Result.SACKED
    assert play(table, card(l20=3), card()).kind == PlayType.RUN


@pytest.mark.parametrize(
    ("package", "color", "target"),
    [
        (Package.BASE, "blue", "RWR"),
        (Package.ACE, "white", "TE2"),
        (Package.THREE_WIDE, "white", "WR3"),
        (Package.FOUR_WIDE, "yellow", "WR4"),
        (Package.BASE, "red", "LWR"),
        (Package.FULL_HOUSE, "blue", "TE"),
    ],
)
def test_pressure_sends_the_pass_to_the_color_shown_or_the_man_on_his_side(package, color, target):
    """POCKET-07"""
    table = rushed(package=package)
    down = play(table, card(color=color, direction="seam"), card(l20=1, color="green"))
    assert (down.carrier, table.game.down.throw.direction) == (table.place(target), Direction.SEAM)


@pytest.mark.parametrize(
    ("marks", "top"),
    [
        ({"star_receiver": "yes", "color": "blue"}, 13),
        ({"star_receiver": "yes", "color": "green"}, 10),
        ({"color": "blue"}, 10),
        ({"star_receiver": "yes", "color": "blue", "downfield": "deep", "pressure_number": 1}, 14),
    ],
)
def test_a_star_receiver_works_back_to_the_ball(marks, top):
    """POCKET-08"""
    table = evading().rate("RWR", star_receiver="yes")
    assert completes_up_to(table, *BEATEN, card(**marks)) == top


CHANCE = {"downfield": "deep", "pressure_number": 10}
COVERED = {"downfield": "deep", "pressure_number": 11}


@pytest.mark.parametrize(
    ("mindset", "marks", "top", "yards"),
    [
        # POCKET-09
        (Mindset.NORMAL, CHANCE | {"checkdown": "cdr"}, 11, 28),
        (Mindset.NORMAL, COVERED | {"checkdown": "cdr"}, 18, 2),
        (Mindset.NORMAL, COVERED, 10, 7),
        (Mindset.NORMAL, {"pressure_number": 1}, 10, 7),
        # POCKET-10
        (Mindset.AGGRESSIVE, CHANCE, 11, 28),
        (Mindset.AGGRESSIVE, COVERED | {"r20": 8, "checkdown": "cdr"}, 9, 15),
        (Mindset.AGGRESSIVE, {"r20": 9}, 7, 28),
        # POCKET-11
        (Mindset.CONSERVATIVE, CHANCE, 18, 2),
    ],
)
def test_what_each_mindset_looks_for(mindset, marks, top, yards):
    table = evading(mindset)
    assert completes_up_to(table, *BEATEN, card(**marks)) == top
    assert play(table, card(**marks), ON_TARGET).yards == yards


def test_a_rushers_own_action_leaves_no_time_for_the_mindset():
    """POCKET-09"""
    table = rushed(mindset=Mindset.AGGRESSIVE)
    assert play(table, card(l20=13, **CHANCE), ON_TARGET).yards == 7


@pytest.mark.parametrize(
    ("package", "marks", "back"),
    [
        (Package.BASE, {"checkdown": "cdr", "r20": 9}, "RB"),
        (Package.BASE, {"checkdown": "cdf", "r20": 8}, "FB"),
        (Package.BASE, {"r20": 8}, "RB"),
        (Package.BASE, {"r20": 9}, "FB"),
        (Package.ACE, {"checkdown": "cdf"}, "RB"),
        (Package.THREE_WIDE, {"r20": 9}, "RB"),
    ],
)
def test_which_back_takes_the_checkdown(package, marks, back):
    """POCKET-11"""
    table = evading(Mindset.CONSERVATIVE, package=package)
    assert play(table, card(**marks), ON_TARGET).carrier == table.place(back)


def test_with_five_wide_there_is_nobody_to_check_down_to():
    """POCKET-11"""
    table = evading(Mindset.CONSERVATIVE, package=Package.FIVE_WIDE)
    assert play(table, card(), card()).kind == PlayType.RUN


@pytest.mark.parametrize(("defense", "tackler"), [(Defense.MAN, "MLB"), (Defense.ZONE, "RCB")])
def test_the_man_or_zone_defender_holds_a_checkdown_to_red(defense, tackler):
    """POCKET-12"""
    table = evading(Mindset.CONSERVATIVE, defense=defense).rate(tackler, tackle=14)
    table.chart("packages.cover_man", Post.MLB).chart("packages.zone", Post.RCB)
    assert [play(table, card(), card(r20=n)).yards for n in (14, 15)] == [2, 5]


def test_a_checkdowns_numbers_also_test_for_a_fumble_and_for_room_to_run():
    """POCKET-12"""
    table = evading(Mindset.CONSERVATIVE).chart("packages.cover_man", Post.MLB)
    table.rate("MLB", force_fumble=3, hit=2).rate("RB", fumble=5, pass_yac=12)
    assert play(table, card(), card(l20=8, r20=3, r10=4), card()).fumble
    assert not play(table, card(), card(l20=9, r20=3, r10=4)).fumble
    assert play(table, card(), card(l20=9, r20=2, r10=4), card()).fumble
    assert play(table, card(), card(l20=2, r20=20), card(l20=20)).yards == 5 + 4


@pytest.mark.parametrize(
    ("number", "l20", "foul"),
    [(11, 20, Foul.INTENTIONAL_GROUNDING), (10, 20, Foul.NONE), (11, 1, Foul.NONE)],
)
def test_grounding(number, l20, foul):
    """POCKET-13"""
    table = rushed().answer(accept_penalty=1).rate("QB", penalty=1)
    assert play(table, card(grounding=number), card(l20=l20)).foul == foul


def test_a_scramble_takes_its_level_from_r20_and_may_break_away_or_step_out():
    """POCKET-14"""
    table, takes_off = evading().rate("QB", scramble=5, breakaway=2).plain_long_gains(), card(l20=5)
    assert [play(table, takes_off, card(r20=n)).yards for n in (3, 8, 14, 15)] == [0, 3, 5, 10]
    assert play(table, takes_off, card(l20=2), card(), card()).yards == 30
    assert play(table, takes_off, card(direction="outside")).out_of_bounds
    assert not play(table, takes_off, card(direction="seam")).out_of_bounds


@pytest.mark.parametrize(
    ("route", "quick", "yards"),
    [
        (Call.QUICK, 3, -3),
        (Call.QUICK, 0, -1),
        (Call.INTERMEDIATE, 3, -6),
        (Call.DEEP, 3, -9),
        (Call.BOMB, 3, -9),
    ],
)
def test_a_sack_loses_the_routes_red_number(route, quick, yards):
    """POCKET-15"""
    assert play(rushed(route=route), card(l20=1, quick=(quick, 7))).yards == yards


def test_credit_for_a_sack():
    """POCKET-16"""
    table = rushed()
    rde, rdt, lde = map(table.place, ("RDE", "RDT", "LDE"))

    def credit(*draws):
        down = play(table, *draws)
        return down.tackler, down.assist

    assert credit(card(l20=1, rusher="rde")) == (lde, NOBODY)
    assert credit(card(l20=1, split_sack="yes"), card(rusher="rde")) == (lde, rde)
    assert credit(card(l20=1, split_sack="yes"), card(rusher="lde")) == (lde, NOBODY)
    table.pin(pocket=Action.SLIDE)
    assert credit(card(l20=20), card(rusher="rdt")) == (rdt, NOBODY)
    assert credit(card(l20=20, split_sack="yes"), card(rusher="rdt"), card(rusher="rde")) == (
        rdt,
        rde,
    )
