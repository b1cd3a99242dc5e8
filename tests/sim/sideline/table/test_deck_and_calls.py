"""The deck, the mats, the packages and the coordinators."""

import pytest

from sim.sideline.charts.layout import Column
from sim.sideline.coach.coordinators import call_draw, offensive_coordinator, rate_down
from sim.sideline.passing.routes import deep_safeties, man_over
from sim.sideline.table.deck import d100, draw, flip, left, matchup, right
from sim.sideline.table.lineups import MAT_WIDTH, field_team, line_up
from sim.sideline.terms import (
    Action,
    Call,
    Defense,
    Direction,
    DownRating,
    Draw,
    Front,
    Mindset,
    Package,
    Position,
    Side,
    Unit,
)
from tests.sim.sideline.tabletop import Table, card


def test_no_card_comes_twice_before_the_deck_is_shuffled():
    """DECK-01"""
    deck, passes = Table().game.deck, []
    for _ in range(3):
        seen = set()
        for _ in range(99):
            flip(deck)
            seen |= {deck.right, deck.left}
        assert len(seen) == 100
        passes.append(tuple(deck.order.array))
    assert len(set(passes)) == 3


def test_the_card_that_showed_its_left_face_shows_its_right_face_next():
    """DECK-02"""
    game = Table().stack(card(l20=4, r20=7), card(l20=19, r20=2)).game
    draw(game, Draw.SNAP)
    on_top = game.deck.left
    assert (left(game).d20, right(game).d20) == (4, 7)
    draw(game, Draw.SNAP)
    assert (left(game).d20, right(game).d20, game.deck.right) == (19, 2, on_top)


@pytest.mark.parametrize(("tens", "units", "number"), [(0, 7, 7), (6, 7, 67), (0, 0, 100)])
def test_the_two_digits_make_a_number_from_1_to_100(tens, units, number):
    """DECK-03"""
    game = Table().stack(card(tens=tens, units=units)).game
    draw(game, Draw.SNAP)
    assert d100(game) == number


@pytest.mark.parametrize(("number", "action"), [(66, Action.BLOCK), (67, Action.JUKE)])
def test_the_snap_picks_the_first_action(number, action):
    """DECK-03"""
    table = Table().chart("game_center.run", Action.JUKE, at=67).call(Call.DIVE)
    table.stack(card(d100=number), card(d100=1)).play()
    assert table.actions == [action]


def test_a_matchup_is_ten_plus_the_difference():
    """CARD-01"""
    assert (matchup(13, 10), matchup(12, 18)) == (13, 4)


def test_green_blue_and_red_mats_make_seventy_percent():
    """CARD-02"""
    assert MAT_WIDTH[0] + MAT_WIDTH[1] + MAT_WIDTH[3] == 70


def test_fresh_mats_follow_the_shares_and_no_target_mat_goes_to_a_back():
    """CARD-02"""
    table = Table().rate("RB", carry_share=70, target_share=50).rate("RB2", carry_share=30)
    table.rate("LWR", target_share=30).rate("TE", target_share=10)
    table.game.house.fresh_mats, team = True, table.team()
    carries, targets, widths = 0, 0, MAT_WIDTH.array
    for luck in range(16, 1024, 32):
        team.luck = luck | luck << 10
        field_team(table.game, team)
        assert set(team.targets.array) <= {table.place("LWR"), table.place("TE")}
        carries += widths[team.workload.array == table.place("RB")].sum() / 32
        targets += widths[team.targets.array == table.place("TE")].sum() / 32
    assert (carries, targets) == pytest.approx((70, 25), abs=1)


def counted(team, lineup, *groups):
    positions = [Position(team.position[man]).name for man in lineup.men.array.tolist()]
    assert len(set(lineup.men.array)) == 11
    return tuple(sum(position in group.split() for position in positions) for group in groups)


def lined_up(package, front=Front.FOUR_MAN, **calls):
    """Counts of backs, tight ends, receivers and linemen; then of linemen, backers and backs."""
    table = Table(front).call(Call.QUICK, package=package, **calls)
    table.run(line_up)
    return (
        counted(table.team(), table.game.attackers, "RB FB", "TE", "WR", "T G C"),
        counted(table.team(Unit.DEFENSE), table.game.defenders, "DE DT", "OLB ILB", "CB S"),
    )


@pytest.mark.parametrize(
    ("package", "offense", "four_man", "three_man"),
    [
        # PKG-01
        (Package.BASE, (2, 1, 2, 5), (4, 3, 4), (3, 4, 4)),
        (Package.ACE, (1, 2, 2, 5), (4, 3, 4), (3, 4, 4)),
        (Package.FULL_HOUSE, (3, 1, 1, 5), (4, 3, 4), (3, 4, 4)),
        # PKG-02
        (Package.THREE_WIDE, (1, 1, 3, 5), (4, 2, 5), (3, 3, 5)),
        (Package.FOUR_WIDE, (1, 0, 4, 5), (4, 1, 6), (3, 2, 6)),
        (Package.FIVE_WIDE, (0, 0, 5, 5), (4, 1, 6), (3, 2, 6)),
        # PKG-04
        (Package.THREE_WIDE_TWO_BACKS, (2, 0, 3, 5), (4, 2, 5), (3, 3, 5)),
        (Package.THREE_WIDE_TWO_ENDS, (0, 2, 3, 5), (4, 2, 5), (3, 3, 5)),
        (Package.FOUR_WIDE_ONE_END, (0, 1, 4, 5), (4, 1, 6), (3, 2, 6)),
        (Package.JUMBO, (1, 1, 2, 6), (4, 3, 4), (3, 4, 4)),
        (Package.FULL_HOUSE_JUMBO, (2, 1, 1, 6), (4, 3, 4), (3, 4, 4)),
    ],
)
def test_each_package_meets_its_own_defense(package, offense, four_man, three_man):
    assert lined_up(package) == (offense, four_man)
    assert lined_up(package, Front.THREE_MAN) == (offense, three_man)


def test_a_pass_rusher_comes_on_for_nickel_and_dime():
    """PKG-02"""
    table = Table().rate("DE3", Unit.DEFENSE, rush_share=50).rate("LDE", rush_share=50)
    for package, plays in (Package.BASE, 0), (Package.THREE_WIDE, 1), (Package.FOUR_WIDE, 1):
        table.call(Call.QUICK, package=package).run(line_up)
        assert list(table.game.defenders.men.array).count(table.place("DE3")) == plays


@pytest.mark.parametrize(
    ("package", "substitute", "usual_package", "usual_man"),
    [
        (Package.FULL_HOUSE, "RB2", Package.BASE, "RWR"),
        (Package.FIVE_WIDE, "WR5", Package.FOUR_WIDE, "RB"),
    ],
)
def test_a_substitute_inherits_the_matchup(package, substitute, usual_package, usual_man):
    """PKG-03"""

    def covered_by(package, who):
        table = Table().call(Call.QUICK, who, package)
        table.run(line_up)
        return table.game.down.slot, man_over(table.game, table.game.down.slot)

    assert covered_by(package, substitute) == covered_by(usual_package, usual_man)


@pytest.mark.parametrize(
    ("package", "front", "extra", "defense"),
    [
        (Package.FOUR_WIDE, Front.FOUR_MAN, 1, (4, 0, 7)),
        (Package.FOUR_WIDE, Front.FOUR_MAN, 2, (4, 0, 7)),
        (Package.FIVE_WIDE, Front.THREE_MAN, 1, (3, 1, 7)),
        (Package.FIVE_WIDE, Front.THREE_MAN, 2, (3, 0, 8)),
        (Package.THREE_WIDE, Front.FOUR_MAN, 1, (4, 2, 5)),
    ],
)
def test_only_dime_takes_a_seventh_back_and_only_three_linemen_an_eighth(
    package, front, extra, defense
):
    """PKG-05"""
    assert lined_up(package, front, extra_backs=extra)[1] == defense


@pytest.mark.parametrize("who", ["RB", "FB", "RB3", "QB", "LWR", "WR5", "TE"])
@pytest.mark.parametrize("run", [Call.DIVE, Call.EDGE, Call.SWEEP, Call.DELAY])
def test_any_back_or_receiver_may_carry(run, who):
    """CALL-01"""
    table = Table().call(run, who, wildcat=who != "QB")
    down = table.stack(card(), card()).play()
    assert (down.carrier, down.yards) == (table.place(who), 6 if run == Call.DELAY else 5)


@pytest.mark.parametrize(
    ("route", "yards"), [(Call.QUICK, 7), (Call.INTERMEDIATE, 15), (Call.DEEP, 28), (Call.BOMB, 45)]
)
def test_each_route_gains_its_own_yardage(route, yards):
    """CALL-02"""
    table = Table().call(route, direction=Direction.SEAM)
    assert table.stack(card(), card(), card(), card(l20=1)).play().yards == yards


def test_deep_safeties_by_defense():
    """CALL-03"""
    table = Table()
    deep = {call.name: deep_safeties(table.call(Call.DEEP, defense=call).game) for call in Defense}
    assert deep == {
        "MAN": 2,
        "ZONE": 2,
        "BOX": 1,
        "SPY": 2,
        "BLITZ_1": 1,
        "BLITZ_2": 0,
        "BLITZ_3": 0,
        "BLITZ_4": 0,
    }


def test_goal_to_go_has_its_own_ratings_of_the_down():
    """CALL-04"""
    table = Table().chart("tendencies.rating", DownRating.FULL)
    table.chart("tendencies.rating", DownRating.RUN, at=(1, 2, 3))
    table.chart("tendencies.rating", DownRating.PASS, at=(0, 2, 3))
    assert table.situation(2, 3, spot=3).run(rate_down) == DownRating.RUN
    assert table.situation(2, 3, spot=8).run(rate_down) == DownRating.PASS
    assert table.situation(3, 3, spot=8).run(rate_down) == DownRating.FULL


@pytest.mark.parametrize(("play", "who"), [(Call.DIVE, "RB2"), (Call.DEEP, "TE")])
def test_one_draw_names_the_player_and_the_defense(play, who):
    """CALL-05"""
    table = Table().chart("defensive_coordinators.call", Defense.MAN).call(play)
    table.chart("defensive_coordinators.call", Defense.SPY, at=(..., DownRating.PASS, 12))
    table.stack(card(color="yellow", d100=12)).run(call_draw, DownRating.PASS)
    assert (table.game.calls.player, table.game.calls.defense) == (table.place(who), Defense.SPY)


@pytest.mark.parametrize(("r10", "side"), [(7, Side.LEFT), (8, Side.RIGHT)])
def test_the_offensive_coordinator_calls_everything_from_one_draw(r10, side):
    """CALL-06"""
    table, sheet = Table(), (..., Mindset.NORMAL, Column.PASS)
    for section, number, value in (
        ("package", 3, Package.ACE),
        ("play_action", 4, 1),
        ("play", 55, Call.DEEP),
    ):
        table.chart(f"offensive_coordinators.{section}", 0)
        table.chart(f"offensive_coordinators.{section}", value, at=(*sheet, number))
    table.stack(card(l20=3, r20=4, d100=55, r10=r10, direction="outside"))
    table.run(offensive_coordinator, Mindset.NORMAL, DownRating.PASS)
    calls = table.game.calls
    assert (calls.package, calls.play_action, calls.play) == (Package.ACE, True, Call.DEEP)
    assert (calls.side, calls.direction) == (side, Direction.OUTSIDE)


def test_a_coordinator_or_mindset_may_change_between_downs():
    """CALL-07"""
    table = Table().chart("defensive_coordinators.call", Defense.MAN)
    table.chart("defensive_coordinators.call", Defense.BLITZ_4, at=0)
    table.chart("offensive_coordinators.play", Call.DIVE)
    table.chart("offensive_coordinators.play", Call.BOMB, at=(slice(None), Mindset.AGGRESSIVE))
    called = []
    for coordinator, mindset in (2, Mindset.NORMAL), (0, Mindset.AGGRESSIVE):
        table.club(Unit.DEFENSE, defensive_coordinator=coordinator)
        table.stack(card()).run(offensive_coordinator, mindset, DownRating.FULL)
        table.stack(card()).run(call_draw, DownRating.FULL)
        called.append((table.game.calls.play, table.game.calls.defense))
    assert called == [(Call.DIVE, Defense.MAN), (Call.BOMB, Defense.BLITZ_4)]
