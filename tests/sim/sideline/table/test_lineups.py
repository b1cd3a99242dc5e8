"""Who is on the field, and under which mats, as shares change and players go out."""

import pytest

from sim.football.streams import PART
from sim.sideline.downs.injuries import undress
from sim.sideline.table.lineups import Luck, Role, field_team, line_up
from sim.sideline.terms import ABSENT, Call, Front, Package, Personnel, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card


@pytest.fixture
def table():
    """Nobody has a share of anything, and every mat goes to the man under its middle."""
    table = PlainTable()
    for unit in (OFFENSE, DEFENSE):
        table.team(unit).luck = sum(PART // 2 * PART**part for part in Luck)
    return table


def lose(table, unit, *players):
    for place in [table.place(who, unit) for who in players]:
        undress(table.team(unit), place)
    field_team(table.game, table.team(unit))


def test_a_printed_mat_stays_under_a_starter_or_a_reserve_but_not_a_benched_quarterback(table):
    """CARD-02"""
    team = table.team()
    owners = [table.place(who) for who in ("RB3", "QB", "QB2", "RB", "FB")]
    team.printed_workload.array[:], team.printed_targets[4] = owners, table.place("WR4")
    table.rate("RB2", carry_share=10)
    owners[2] = table.place("RB2")
    assert list(team.workload.array) == owners and team.targets[4] == table.place("WR4")


def test_fresh_mats_are_laid_by_share_and_only_the_starting_quarterback_has_one(table):
    """CARD-02"""
    table.game.house.fresh_mats = True
    table.rate("QB2", carry_share=50).rate("RB2", carry_share=90).rate("QB", carry_share=10)
    assert list(table.team().workload.array) == [table.place("RB2")] * 4 + [table.place("QB")]


def test_backs_are_thrown_to_by_their_share_of_the_targets(table):
    """CARD-02"""
    table.chart("coach.throws_to_backs", 100)
    table.rate("LWR", target_share=60).rate("RB2", target_share=20)
    assert set(table.team().passing_backs.array) == {table.place("RB2")}
    assert table.team().throws_to_backs == 25


def test_a_missing_starter_is_replaced_before_any_reserve_is_given_a_role(table):
    """INJ-01: the fullback becomes the starter, and is not held back as the second back."""
    fullback = table.place("FB")
    lose(table, OFFENSE, "RB1", "RB2", "RB3")
    assert table.team().role[Role.RB] == fullback


def test_each_package_takes_one_more_defender_off_for_the_next_back(table):
    """PKG-02, PKG-05"""
    lose(table.club(DEFENSE, front=Front.THREE_MAN), DEFENSE, "RCB", "FS")
    team = table.team(DEFENSE)
    men = [team.role[post] for post in range(11)]
    assert list(team.defenses[Personnel.BASE].men.array) == men
    for personnel, post, role in [
        (Personnel.NICKEL, Post.WLB, Role.CB3),
        (Personnel.DIME, Post.SLB, Role.CB4),
        (Personnel.SEVEN_BACKS, Post.MLB, Role.DB7),
        (Personnel.EIGHT_BACKS, Post.RUSH_LB, Role.DB8),
    ]:
        men[post] = team.role[role]
        assert list(team.defenses[personnel].men.array) == men


def test_a_stoppers_mark_leaves_the_field_with_him(table):
    """RUN-13"""
    defenses = table.rate("SS", stopper="red").team(DEFENSE).defenses
    assert [defenses[personnel].stopper[1] for personnel in Personnel] == [Post.SS] * 5
    lose(table, DEFENSE, "SS")
    assert [defenses[personnel].stopper[1] for personnel in Personnel] == [ABSENT] * 5


@pytest.mark.parametrize(
    ("front", "shares", "line"),
    [
        (Front.FOUR_MAN, {"DE3": 1}, ["DE3", "DT1", "DT2", "DE2"]),
        (Front.FOUR_MAN, {"DE2": 1}, ["DE2", "DT1", "DT2", "DE1"]),
        (Front.FOUR_MAN, {"DT2": 1, "DT3": 1}, ["DE1", "DT2", "DT3", "DE2"]),
        (Front.THREE_MAN, {"DT2": 1}, ["DE1", "RUSH_LB", "DT2", "DE2"]),
    ],
)
def test_the_nickel_line_goes_to_the_rushers_with_a_share_of_it(table, front, shares, line):
    """PKG-02"""
    table.club(DEFENSE, front=front)
    for who, share in shares.items():
        table.rate(who, DEFENSE, rush_share=share)
    nickel = table.team(DEFENSE).defenses[Personnel.NICKEL].men.array
    assert list(nickel[:4]) == [table.place(who, DEFENSE) for who in line]


def test_a_defensive_back_may_be_listed_as_a_returner(table):
    """KICK-01"""
    table.rate("FS", kick_return_share=10)
    assert table.kickoff(card(l20=11), card(r20=2)).returner == table.place("FS")


def test_a_named_back_lines_up_for_a_pass_to_someone_else(table):
    """CALL-01"""
    table.call(Call.QUICK, package=Package.THREE_WIDE, back=table.place("RB3")).run(line_up)
    assert table.game.attackers.men[Slot.RB] == table.place("RB3")


def test_a_starred_left_end_takes_over_the_rush(table):
    """RUSH-05"""
    table.rate("LDE", star=1, pressure=15, sack=15)
    play = table.down(Call.QUICK, card(stars="1", rusher="rde"), card(l20=15), card(l20=15))
    assert play.tackler == table.place("LDE") and play.yards < 0
