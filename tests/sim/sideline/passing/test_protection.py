"""Protection against four rushers or a blitz. Plain cards list LG against LDE."""

import pytest

from sim.football.play import PlayType, Result
from sim.sideline.terms import Action, Call, Defense, Depth, Direction, Front, Package, Post
from tests.sim.sideline.passes import LOST, SNAP, WON, completes_up_to
from tests.sim.sideline.tabletop import Table, card


def pressured(table, *draws):
    """Whether these draws beat the protection; either way, one more step and a throw follow."""
    table.heard.clear()
    table.situation().stack(*draws, card(), card()).play()
    return table.actions[-1] == Action.SACK_PRESSURE


def test_the_steps_of_a_pass_come_in_order():
    """RUSH-01"""
    table = Table().rate("LWR", rac=10).call(Call.QUICK)
    table.stack(SNAP, WON, card(), card(), card()).play()
    assert table.actions == [Action.BLOCK, Action.QB_READ, Action.TACKLE]
    table = Table().call(Call.QUICK)
    table.stack(SNAP, LOST, card(), card()).play()
    assert table.actions == [Action.BLOCK, Action.SACK_PRESSURE]


@pytest.mark.parametrize("blocker", ["LT", "C", "RB", "TE"])
def test_the_listed_blocker_tests_his_pass_block(blocker):
    """RUSH-02, RUSH-03"""
    table, snap = (
        Table().rate(blocker, pass_block=16).call(Call.DEEP),
        card(blocker=blocker.lower()),
    )
    assert [pressured(table, snap, card(l20=n)) for n in (16, 17)] == [False, True]


@pytest.mark.parametrize(("front", "rusher"), [(Front.FOUR_MAN, "RDE"), (Front.THREE_MAN, "NT")])
def test_the_rusher_listed_for_the_front_tests_his_pressure(front, rusher):
    """RUSH-02, RUSH-03"""
    table = Table(front).pin(pass_block=Action.PASS_RUSH).rate(rusher, pressure=17).call(Call.DEEP)
    snap = card(rusher=("rde", "nt"))
    assert [pressured(table, snap, card(l20=n)) for n in (13, 17, 18)] == [True, True, False]


def test_a_matchup_draws_the_blocker_and_then_the_rusher():
    """RUSH-02, RUSH-03"""
    table = Table().pin(pass_block=Action.BLOCKING_MATCHUP).call(Call.DEEP)
    table.rate("RT", pass_block=18).rate("RDT", pressure=13)
    draws = SNAP, card(blocker="rt"), card(rusher="rdt")
    assert [pressured(table, *draws, card(l20=n)) for n in (15, 16)] == [False, True]


@pytest.mark.parametrize(("route", "top"), [(Call.QUICK, 13), (Call.DEEP, 10), (Call.BOMB, 8)])
def test_the_route_adjusts_pass_block(route, top):
    """RUSH-04"""
    table = Table().chart("packages.route_adjustment", (3, 1, 0, -2), at=slice(Depth.QUICK, None))
    assert [pressured(table.call(route), SNAP, card(l20=n)) for n in (top, top + 1)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("action", [Action.BLOCK, Action.PASS_RUSH, Action.BLOCKING_MATCHUP])
@pytest.mark.parametrize(("front", "star"), [(Front.FOUR_MAN, "RDE"), (Front.THREE_MAN, "RUSH_LB")])
def test_a_star_up_front_takes_over_as_the_rusher(front, star, action):
    """RUSH-05"""
    table = Table(front).pin(pass_block=action).rate(star, star=2, pressure=4).call(Call.DEEP)
    assert [pressured(table, card(stars="2"), card(l20=n)) for n in (4, 5)] == [True, False]


def test_a_star_in_the_secondary_does_not_rush():
    """RUSH-05"""
    assert not pressured(Table().rate("FS", star=1).call(Call.DEEP), card(stars="1"), WON)


@pytest.mark.parametrize(("blocker", "star"), [("lg", "RDE"), ("rt", "LDT")])
def test_of_two_stars_the_one_nearer_the_blocker_rushes(blocker, star):
    """RUSH-05"""
    table = Table().rate("RDE", star=1).rate("LDT", star=2).rate(star, pressure=19).call(Call.DEEP)
    assert pressured(table, card(stars="1 2", blocker=blocker), card(l20=19))


@pytest.mark.parametrize(("end", "slot", "receiver"), [("TE", "te", "RWR"), ("TE2", "fb", "LWR")])
def test_a_tight_end_who_stays_in_hands_his_route_outside(end, slot, receiver):
    """RUSH-06"""
    table = Table().call(Call.QUICK, end, Package.ACE)
    assert table.stack(card(blocker=slot), WON, WON, WON).play().carrier == table.place(receiver)


def test_a_tight_end_who_stayed_in_is_still_an_outlet():
    """RUSH-06"""
    table = Table().call(Call.QUICK, "TE")
    down = table.stack(card(blocker="te"), LOST, card(color="yellow"), card(l20=1)).play()
    assert (down.carrier, down.result) == (table.place("TE"), Result.COMPLETE)


@pytest.mark.parametrize(
    ("doubled", "blocker", "top"),
    [
        (Post.RDE, "lt", 15), (Post.RDE, "lg", 5), (Post.RDE, "c", 10),
        (Post.LDE, "rt", 15), (Post.LDE, "rg", 5),
        (Post.RUSH_LB, "lg", 15), (Post.RUSH_LB, "c", 5), (Post.NT, "rg", 15), (Post.NT, "c", 5),
    ],
)  # fmt: skip
def test_a_double_team_helps_one_blocker_at_the_cost_of_another(doubled, blocker, top):
    """RUSH-07"""
    table = Table().call(Call.DEEP, doubles_rusher=True, doubled_rusher=doubled)
    beaten = [pressured(table, card(blocker=blocker), card(l20=n)) for n in (top, top + 1)]
    assert beaten == [False, True]


def test_a_doubled_rusher_loses_five():
    """RUSH-07"""
    table = Table().pin(pass_block=Action.PASS_RUSH)
    table.call(Call.DEEP, doubles_rusher=True, doubled_rusher=Post.LDE)
    assert [pressured(table, SNAP, card(l20=n)) for n in (5, 6)] == [True, False]


def test_a_sprint_out_ends_in_a_run_a_throw_on_the_move_or_a_pocket_check():
    """RUSH-08"""
    table = Table().rate("QB", scramble=4, pocket=12).call(Call.INTERMEDIATE, sprint_out=True)
    rollout = SNAP, card(sprint_out=3)
    assert completes_up_to(table, *rollout, card(l20=8)) == 9
    assert completes_up_to(table, *rollout, card(l20=15)) == 9
    assert completes_up_to(table, *rollout, card(l20=16), card(l20=12)) == 10
    down = table.stack(*rollout, card(l20=7, r20=15), card()).play()
    assert (down.kind, down.carrier, down.yards) == (PlayType.RUN, table.place("QB"), 10)


def test_the_spy_meets_a_quarterback_who_sprints_out_and_runs():
    """RUSH-08, RUN-19"""
    table = Table().call(Call.QUICK, defense=Defense.SPY, sprint_out=True)
    assert table.stack(SNAP, card(), card(l20=1, r20=15), card()).play().yards == 7


@pytest.mark.parametrize(
    ("down", "to_go", "number", "hot"),
    [(1, 10, 6, True), (1, 10, 7, False), (1, 11, 6, False), (3, 4, 6, True), (3, 5, 6, False)],
)
def test_a_hot_read_beats_the_blitz_on_a_play_action_down(down, to_go, number, hot):
    """BLITZ-01"""
    table = Table().rate("QB", hot_read=6).situation(down, to_go)
    snap = card(hot_read=number, color="yellow", direction="outside")
    table.call(Call.DEEP, defense=Defense.BLITZ_1).stack(snap, *[WON] * (not hot), card(l20=1))
    play = table.play()
    assert (play.carrier, play.yards) == (
        (table.place("TE"), 7) if hot else (table.place("LWR"), 28)
    )
    assert table.game.down.throw.direction == (Direction.OUTSIDE if hot else Direction.INSIDE)


def test_there_is_no_hot_read_without_a_blitz():
    """BLITZ-01"""
    table = Table().rate("QB", hot_read=10).call(Call.DEEP)
    assert table.stack(SNAP, WON, WON, WON).play().yards == 28


BLITZES = [(Defense.BLITZ_1, 3), (Defense.BLITZ_2, 6), (Defense.BLITZ_3, 9), (Defense.BLITZ_4, 12)]


@pytest.mark.parametrize(("blitz", "bonus"), BLITZES)
def test_a_lineman_gains_three_for_each_blitzer(blitz, bonus):
    """BLITZ-02, BLITZ-03: the snap decides, with no draw for protection."""
    table = Table().rate("LDE", pressure=7).call(Call.DEEP, defense=blitz)
    snaps = [card(assignment="lineman", assignment_number=7 + bonus + n) for n in (0, 1)]
    assert [pressured(table, snap) for snap in snaps] == [True, False]


@pytest.mark.parametrize(("blitz", "bonus"), BLITZES)
def test_the_left_face_says_which_blitzer_comes(blitz, bonus):
    """BLITZ-03"""
    table = Table().chart("packages.blitzer", Post.MLB).rate("SS", pressure=15)
    table.chart("packages.blitzer", Post.SS, at=(..., bonus // 3)).call(Call.DEEP, defense=blitz)
    marks = {"assignment": "blitzer", "blitzer": (2, 3, 4)}
    snaps = [card(assignment_number=15 + bonus + n, **marks) for n in (0, 1)]
    assert [pressured(table, snap) for snap in snaps] == [True, False]


@pytest.mark.parametrize(("blitz", "bonus"), BLITZES)
def test_picking_up_the_blitz(blitz, bonus):
    """BLITZ-04"""
    table = Table().rate("RB", pass_block=16).call(Call.DEEP, defense=blitz)
    marks = {"assignment": "pickup", "blocker": "rb"}
    snaps = [card(assignment_number=16 - bonus + n, **marks) for n in (0, 1)]
    assert [pressured(table, snap) for snap in snaps] == [False, True]


def test_a_blitz_that_is_held_off_adds_to_the_throw():
    """BLITZ-05: Deep is 11 and 7."""
    table = Table().chart("packages.throw_bonus", 2).rate("QB", play_action=10)
    table.team().rushing_yards = 25
    assert completes_up_to(table.call(Call.DEEP, defense=Defense.BLITZ_2), SNAP, WON) == 13
    assert completes_up_to(table, SNAP, LOST) == 9
    table.call(Call.DEEP, defense=Defense.BLITZ_2, play_action=True)
    assert completes_up_to(table, SNAP, WON) == 14


def test_a_man_left_uncovered_is_open_and_nobody_plays_the_ball():
    """BLITZ-05"""
    table = Table().chart("packages.cover_man", -1).call(Call.QUICK, "RB", defense=Defense.BLITZ_4)
    table.team(1).cards.array["breakup"] = 20
    assert table.stack(SNAP, card(l20=15, in_air="pbu")).play().result == Result.COMPLETE


@pytest.mark.parametrize(("assignment", "target"), [("pickup", "RWR"), ("blitzer", "TE")])
def test_a_tight_end_who_picks_up_the_blitz_gives_up_his_route(assignment, target):
    """RUSH-06, BLITZ-04"""
    table = Table().rate("TE", pass_block=20)
    number = 1 if assignment == "pickup" else 32
    snap = card(blocker="te", assignment=assignment, assignment_number=number)
    table.call(Call.QUICK, "TE", Package.ACE, Defense.BLITZ_1).stack(snap, WON, WON)
    assert table.play().carrier == table.place(target)
