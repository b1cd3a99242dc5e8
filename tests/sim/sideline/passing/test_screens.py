"""The screen game. SCREEN is 2 red and 5 black, L+ 4 and R+ 3; the losses are 2 and 5."""

import pytest

from sim.football.play import Result
from sim.sideline.coach.handlers import choose_target
from sim.sideline.terms import Action, Call, Defense, Front, Package, Post, Side
from tests.sim.sideline.passes import LOST, SNAP, WON, completes_up_to
from tests.sim.sideline.tabletop import Table, card

CAUGHT, TACKLED, MISSED = card(), card(l20=10), card(l20=11)


def on(
    block=Action.BLOCK,
    pursuit=Action.TACKLE,
    screen=Call.MIDDLE_SCREEN,
    front=Front.FOUR_MAN,
    **calls,
):
    table = Table(front).pin(screen_block=block, pursuit=pursuit).plain_long_gains().keep_fumbles()
    return table.call(screen, **calls)


def play(table, *draws):
    return table.situation().stack(*draws).play()


def bases(table, *rolls, snap=SNAP):
    """The yardage that each L20 on the blocking step leaves to a receiver who is then tackled."""
    return [play(table, snap, card(l20=roll), CAUGHT, TACKLED).yards for roll in rolls]


@pytest.mark.parametrize("target", ["RB", "FB", "TE", "RWR"])
def test_a_middle_screen_goes_to_the_chosen_man_behind_the_listed_blocker(target):
    """SCREEN-01"""
    table = on(player=target).rate("RT", screen_block=16)
    assert bases(table, 16, 17, snap=card(blocker="rt", color="red")) == [5, 2]
    assert table.game.play.carrier == table.place(target)


@pytest.mark.parametrize(
    ("screen", "package", "target", "side", "blocker", "opponent"),
    [
        (Call.SWING, Package.BASE, "RB", Side.LEFT, "LWR", "RCB"),
        (Call.SWING, Package.BASE, "RB", Side.RIGHT, "RWR", "LCB"),
        (Call.SWING, Package.FULL_HOUSE, "RB", Side.RIGHT, "LWR", "RCB"),
        (Call.BUBBLE_SCREEN, Package.THREE_WIDE, "LWR", Side.LEFT, "WR3", "CB3"),
        (Call.BUBBLE_SCREEN, Package.FOUR_WIDE, "RWR", Side.RIGHT, "WR4", "CB4"),
        (Call.SLIP_SCREEN, Package.THREE_WIDE, "WR3", Side.LEFT, "LWR", "RCB"),
        (Call.SLIP_SCREEN, Package.FOUR_WIDE, "WR4", Side.RIGHT, "RWR", "LCB"),
    ],
)
@pytest.mark.parametrize("defense", [Defense.MAN, Defense.ZONE])
def test_who_blocks_outside_and_against_whom(
    screen, package, target, side, blocker, opponent, defense
):
    """SCREEN-02"""
    calls = {"player": target, "package": package, "side": side, "defense": defense}
    table = on(Action.BLOCKING_MATCHUP, screen=screen, **calls)
    table.rate(blocker, pass_block=18).rate(opponent, pressure=13)
    assert bases(table, 15, 16) == [5, 2]


@pytest.mark.parametrize("screen", [Call.BUBBLE_SCREEN, Call.SLIP_SCREEN])
def test_a_receivers_screen_is_not_called_without_three_receivers(screen):
    """SCREEN-02"""
    for package, called in (Package.ACE, Call.SWING), (Package.THREE_WIDE, screen):
        table = Table().call(screen, package=package)
        table.run(choose_target, table.place("RB"), 0)
        assert table.game.calls.play == called


def test_the_blocking_sets_the_base_yardage():
    """SCREEN-03"""
    assert bases(on().rate("LG", screen_block=7, pass_block=20), 7, 8) == [5, 2]
    assert bases(on().rate("TE", pass_block=7), 7, 8, snap=card(blocker="te")) == [5, 2]
    assert bases(on(Action.BLOW_UP).rate("LDE", pressure=7, sack=7), 7, 8) == [2, 5]
    table = on(Action.BLOCKING_MATCHUP).rate("LG", screen_block=12).rate("LDE", pressure=18)
    assert bases(table, 4, 5) == [5, 2]


def test_a_failed_block_may_let_the_rusher_in_on_a_new_draw():
    """SCREEN-04"""
    table = on(Action.BLOCK_RUSH).rate("LDE", sack=4)
    down = play(table, SNAP, LOST, card(l20=4))
    assert (down.result, down.yards, down.tackler) == (Result.SACKED, -9, table.place("LDE"))
    assert play(table, SNAP, LOST, card(l20=5), CAUGHT, TACKLED).yards == 2
    assert bases(table, 1) == [5]


def test_blowing_it_up_may_sack_and_strip_on_the_same_number():
    """SCREEN-04"""
    table = on(Action.BLOW_UP_RUSH).rate("LDE", sack=4, strip=2).rate("QB", fumble=2)
    assert play(table, SNAP, card(l20=4)).yards == -9
    assert play(table, SNAP, card(l20=2, r10=2), card()).fumble
    assert bases(table, 5, 11) == [2, 5]


@pytest.mark.parametrize(("blocking", "top"), [(WON, 18), (LOST, 15)])
def test_a_screen_is_thrown_on_the_screen_numbers(blocking, top):
    """SCREEN-05"""
    assert play(on(), SNAP, blocking, card(l20=top), TACKLED).result == Result.COMPLETE
    assert play(on(), SNAP, blocking, card(l20=top + 1)).result == Result.INCOMPLETE


def test_a_screen_is_picked_only_on_twenty_and_one_behind_the_line():
    """SCREEN-05"""
    table = on().rate("QB", interception_hi=10).rate("SS", interception_share=100)
    assert not play(table, SNAP, WON, card(l20=19, r10=1)).lost
    assert not play(table, SNAP, WON, card(l20=20, r10=2)).lost
    down = play(table, SNAP, WON, card(l20=20, r10=1), card(), card())
    assert (down.result, down.flight) == (Result.INTERCEPTED, -(3 + 6))
    assert not play(table.rate("QB", screen_hi=20), SNAP, WON, card(l20=20, r10=1), TACKLED).lost


def pursued_by(table, r20, *listed):
    return play(table, SNAP, WON, card(r20=r20, pursuer=listed), TACKLED).tackler


@pytest.mark.parametrize(("r20", "who"), [(6, "RDE"), (7, "SLB"), (14, "SLB"), (15, "LCB")])
def test_the_throws_r20_picks_the_pursuers_level(r20, who):
    """SCREEN-06"""
    assert pursued_by(on(), r20, "rde", "slb", "lcb") == on().place(who)


def test_a_color_is_that_stopper_or_if_he_is_off_the_next_level():
    """SCREEN-06"""
    table = on().rate("SS", stopper="red")
    assert pursued_by(table, 7, "rde", "red", "lcb") == table.place("SS")
    assert pursued_by(table, 7, "rde", "blue", "lcb") == table.place("LCB")
    assert pursued_by(table, 15, "rde", "slb", "blue") == table.place("RDE")


def test_a_stopper_pursues_from_whichever_post_he_plays():
    """SCREEN-06"""
    table = on(front=Front.THREE_MAN).rate("RILB", stopper="red")
    assert pursued_by(table, 7, "rde", "red", "lcb") == table.place("RILB")


@pytest.mark.parametrize(
    ("front", "package", "listed", "who"),
    [
        (Front.FOUR_MAN, Package.THREE_WIDE, "wlb", "MLB"),
        (Front.FOUR_MAN, Package.FOUR_WIDE, "wlb", "MLB"),
        (Front.THREE_MAN, Package.FOUR_WIDE, "slb", "RUSH_LB"),
    ],
)
def test_a_linebacker_who_has_left_the_field_is_replaced(front, package, listed, who):
    """SCREEN-06"""
    table = on(front=front, package=package)
    assert pursued_by(table, 7, "rde", listed, "lcb") == table.place(who)


@pytest.mark.parametrize(
    ("action", "held", "free"),
    [
        (Action.TACKLE, 13, 14),
        (Action.TACKLE_BIG_HIT, 13, 14),
        (Action.BREAK_THROUGH, 16, 15),
        (Action.YAC_MATCHUP, 13, 12),
    ],
)
def test_beating_the_pursuit_lifts_red_to_black_and_black_by_plus_yardage(action, held, free):
    """SCREEN-07"""
    table = on(pursuit=action).rate("RB", pass_yac=15).rate("MLB", tackle=13)
    for blocking, gains in (WON, [5, 9]), (LOST, [2, 5]):
        assert [
            play(table, SNAP, blocking, CAUGHT, card(l20=n)).yards for n in (held, free)
        ] == gains


def test_the_pursuits_number_also_breaks_away_or_forces_a_fumble():
    """SCREEN-07"""
    for action in Action.BREAK_THROUGH, Action.YAC_MATCHUP:
        table = on(pursuit=action).rate("RB", breakaway=2)
        assert play(table, SNAP, WON, CAUGHT, card(l20=2), card(), card()).yards == 30
    table = (
        on(pursuit=Action.TACKLE_SOLID_HIT).rate("MLB", hit=2, force_fumble=2).rate("RB", fumble=3)
    )
    assert play(table, SNAP, WON, CAUGHT, card(l20=2, r10=3), card()).fumble


@pytest.mark.parametrize(
    ("action", "held", "free"),
    [(Action.TACKLE, 4, 5), (Action.BREAK_THROUGH, 4, 5), (Action.YAC_MATCHUP, 17, 16)],
)
def test_the_box_safety_always_pursues(action, held, free):
    """SCREEN-08"""
    table = on(pursuit=action, defense=Defense.BOX).rate("SS", tackle=4)
    assert [play(table, SNAP, WON, CAUGHT, card(l20=n)).yards for n in (held, free)] == [5, 9]


@pytest.mark.parametrize(("number", "gains"), [(13, [-5, 5]), (14, [9, 12])])
def test_a_screen_against_a_blitz_is_feast_or_famine(number, gains):
    """SCREEN-09"""
    table, snap = on(defense=Defense.BLITZ_1), card(assignment="lineman", assignment_number=number)
    assert [play(table, snap, CAUGHT, pursuit).yards for pursuit in (TACKLED, MISSED)] == gains


def test_a_blitz_adds_nothing_to_a_screens_range_and_still_invites_a_hot_read():
    """SCREEN-09"""
    table = on(defense=Defense.BLITZ_2).chart("packages.throw_bonus", 2)
    table.chart("packages.cover_man", Post.RCB)
    assert play(table, SNAP, card(l20=19)).result == Result.INCOMPLETE
    assert completes_up_to(table.situation().rate("QB", hot_read=10), SNAP) == 15
