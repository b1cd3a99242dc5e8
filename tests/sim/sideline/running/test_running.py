"""The running game. Plain yardage, red and black: DL 1 and 3, LB 4 and 5, DS 7 and 10; R+ is 3."""

import pytest

from sim.sideline.terms import Action, Call, Defense, Front, Package, Side
from tests.sim.sideline.tabletop import Table, card

NG, DL, LB, DS = 3, 8, 14, 15  # a snap L20 for each level
LONG = (card(), card())  # a long gain's two draws, worth 30 yards
MOVES = [Action.LOWER_SHOULDER, Action.SPIN, Action.STIFF_ARM, Action.JUKE]
HITS = [Action.TACKLE_SOLID_HIT, Action.TACKLE_BIG_HIT, Action.TACKLE_HUGE_HIT]


def on(action=Action.BLOCK, front=Front.FOUR_MAN):
    return Table(front).pin(run=action).plain_long_gains().keep_fumbles()


def slam(table, level, *draws, **calls):
    """Slam left: LG blocks; RDT, MLB and FS defend the three levels."""
    return table.call(Call.SLAM, **calls).stack(card(l20=level), *draws).play()


@pytest.mark.parametrize(("roll", "yards"), [(3, 0), (4, 3), (8, 3), (9, 5), (14, 5), (15, 10)])
def test_the_snap_number_sets_the_level(roll, yards):
    """RUN-01: tops of 3, 8 and 14."""
    assert slam(on(), roll, card()).yards == yards


def test_a_twenty_caps_the_level_and_a_blank_card_always_reaches_the_secondary():
    """RUN-01"""
    assert slam(on().rate("RB", line_level=20, backer_level=20), 20, card()).yards == 3
    assert slam(on().rate("RB", no_gain=0, line_level=0, backer_level=0), 1, card()).yards == 10


@pytest.mark.parametrize(
    ("front", "tacklers"), [(Front.FOUR_MAN, "RDT RDT MLB FS"), (Front.THREE_MAN, "NT NT RILB FS")]
)
def test_the_lane_names_each_levels_defender(front, tacklers):
    """RUN-02"""
    for level, who, red in zip((NG, DL, LB, DS), tacklers.split(), (-2, 1, 4, 7), strict=True):
        table = on(Action.TACKLE, front).rate(who, tackle=18)
        down = slam(table, level, card(l20=18))
        assert (down.tackler, down.yards) == (table.place(who), red)


@pytest.mark.parametrize(
    ("level", "minus", "zero", "plus"),
    [(NG, -2, 0, 3), (DL, 1, 3, 6), (LB, 4, 5, 8), (DS, 7, 10, 18)],
)
def test_a_block_gives_red_black_or_a_big_hole(level, minus, zero, plus):
    """RUN-03, RUN-04, RUN-05, RUN-08"""
    gains = [slam(on().rate("LG", run_block=13), level, card(l20=n)).yards for n in (14, 13, 6, 5)]
    assert gains == [minus, zero, zero, plus]


def test_a_failed_block_opens_no_hole():
    """RUN-08"""
    assert slam(on().rate("LG", run_block=3), LB, card(l20=4)).yards == 4


@pytest.mark.parametrize("action", [Action.BLOCK, Action.BLOCKING_MATCHUP])
def test_only_a_one_breaks_away_behind_a_block(action):
    """RUN-08, RUN-09"""
    assert slam(on(action).rate("RB", breakaway=3), LB, card(l20=1), *LONG).yards == 30
    assert slam(on(action).rate("RB", breakaway=3), LB, card(l20=2)).yards == 8
    assert slam(on(action), LB, card(l20=1)).yards == 8


@pytest.mark.parametrize(("listed", "blocker"), [("rt", "RT"), ("rb", "C"), ("te", "C")])
def test_a_delay_has_its_own_yardage_and_blocker(listed, blocker):
    """RUN-06"""
    table = on().rate(blocker, run_block=17).call(Call.DELAY)
    snap = card(l20=NG, blocker=listed)
    assert [table.stack(snap, card(l20=n)).play().yards for n in (18, 17, 5)] == [1, 6, 9]


def test_a_delay_has_no_lead_blocker():
    """RUN-06"""
    table = on(Action.PURSUE).rate("FB", run_block=20).call(Call.DELAY)
    assert table.stack(card(), card(lead_blocker=11)).play().yards == 1


@pytest.mark.parametrize(
    ("action", "run", "side", "who"),
    [
        (Action.STUFF_RUN, Call.SLAM, Side.LEFT, "RDT"),
        (Action.STUFF_RUN, Call.DIVE, Side.RIGHT, "LDT"),
        (Action.STUFF_RUN, Call.OFF_TACKLE, Side.LEFT, "RDE"),
        (Action.STUFF_RUN, Call.SWEEP, Side.RIGHT, "LDE"),
        (Action.PURSUE, Call.SLAM, Side.LEFT, "MLB"),
        (Action.SUPPORT, Call.SLAM, Side.LEFT, "FS"),
    ],
)
def test_a_defender_plays_the_run_whatever_the_level(action, run, side, who):
    """RUN-07"""
    table = on(action).rate(who, play_run=16).call(run, side=side)
    assert [table.stack(card(l20=DS), card(l20=n)).play().yards for n in (16, 17)] == [7, 10]


@pytest.mark.parametrize(("block", "play_run", "top"), [(13, 10, 13), (12, 18, 4)])
def test_a_blocking_matchup(block, play_run, top):
    """RUN-09, CARD-01"""
    table = on(Action.BLOCKING_MATCHUP).rate("LG", run_block=block).rate("RDT", play_run=play_run)
    assert slam(table, LB, card(l20=top)).yards == (8 if top <= 5 else 5)
    assert slam(table, LB, card(l20=top + 1)).yards == 4


def test_reading_the_hole():
    """RUN-10"""
    table = on(Action.READ_HOLE).rate("RB", read_hole=14, break_through=6, breakaway=2)
    assert [slam(table, LB, card(l20=n)).yards for n in (15, 14, 7, 6, 3)] == [4, 5, 5, 8, 8]
    assert slam(table.situation(), LB, card(l20=2), *LONG).yards == 30


@pytest.mark.parametrize("move", MOVES)
def test_a_move_can_only_add_yards(move):
    """RUN-11"""
    table = on(move).rate("RB", run_yac=13, pass_yac=20, breakaway=2)
    assert [slam(table, LB, card(l20=n)).yards for n in (14, 13, 3)] == [5, 8, 8]
    assert slam(table, LB, card(l20=2), *LONG).yards == 30


@pytest.mark.parametrize("action", [Action.TACKLE, *HITS])
def test_a_tackle_and_the_fumble_that_its_number_forces(action):
    """RUN-12"""
    table = on(action).rate("MLB", tackle=12, hit=2, force_fumble=4).rate("RB", fumble=5)
    assert [slam(table, LB, card(l20=n)).yards for n in (12, 13)] == [4, 5]
    assert slam(table, LB, card(l20=4, r10=4), card()).fumble
    assert not slam(table, LB, card(l20=5, r10=5)).fumble
    assert not slam(table, LB, card(l20=4, r10=5)).fumble
    hit = action != Action.TACKLE
    assert slam(table.situation(), LB, card(l20=2, r10=5), *[card()] * hit).fumble == hit


@pytest.mark.parametrize(
    ("action", "l20", "unstopped"), [(Action.JUKE, 9, 8), (Action.PURSUE, 20, 5)]
)
def test_a_stopper_overrides_either_sides_action(action, l20, unstopped):
    """RUN-13"""
    table = on(action).rate("SS", stopper="blue", tackle=12)
    down = slam(table, LB, card(l20=l20, r20=12, stopper="blue"))
    assert (down.yards, down.tackler) == (4, table.place("SS"))
    assert slam(table, LB, card(l20=l20, r20=13, stopper="blue")).yards == unstopped
    assert slam(table, LB, card(l20=l20, r20=12, stopper="red")).yards == unstopped


def test_a_stopper_ends_a_breakaway_and_forces_fumbles_on_r20():
    """RUN-13"""
    table = on().rate("SS", stopper="red", force_fumble=2).rate("RB", breakaway=1, fumble=3)
    assert slam(table, LB, card(l20=1, r20=3, r10=3, stopper="red")).yards == 4
    assert slam(table, LB, card(l20=9, r20=2, r10=3, stopper="red"), card()).fumble


def test_a_stopper_on_the_sideline_stops_nothing():
    """RUN-13"""
    table = on().rate("WLB", stopper="red")
    assert slam(table, LB, card(stopper="red"), package=Package.THREE_WIDE).yards == 5


@pytest.mark.parametrize(
    ("action", "level", "l20", "yards"),
    [
        (Action.PURSUE, NG, 10, -5),
        (Action.PURSUE, NG, 11, -2),
        (Action.BLOCK, NG, 11, -2),
        (Action.PURSUE, DL, 10, 1),
    ],
)
def test_a_gang_tackle_needs_no_gain_a_defenders_win_and_the_stopper(action, level, l20, yards):
    """RUN-14"""
    table = on(action).rate("SS", stopper="red")
    assert slam(table, level, card(l20=l20, stopper="red")).yards == yards


def test_a_star_takes_over_the_offenses_number():
    """RUN-15"""
    table = on(Action.JUKE).rate("LCB", star=3, tackle=7, force_fumble=2).rate("RB", fumble=3)
    assert [slam(table, LB, card(l20=n, stars="3")).yards for n in (7, 8)] == [4, 8]
    assert slam(table, LB, card(l20=7, stars="2")).yards == 8
    assert slam(table, LB, card(l20=7, r20=2, r10=3, stars="3"), card()).fumble


def test_a_star_beats_a_lead_block_but_joins_no_defensive_action():
    """RUN-15"""
    table = on(Action.PURSUE).rate("LCB", star=1, tackle=20).rate("FB", run_block=15)
    assert slam(table, LB, card(lead_blocker=15, stars="1")).yards == 4
    assert slam(table, LB, card(l20=11, stars="1")).yards == 5
    assert slam(table, NG, card(stars="1")).yards == -2


@pytest.mark.parametrize(
    ("package", "carrier", "side", "blocker", "yards"),
    [
        (Package.BASE, "RB", Side.LEFT, "FB", 5),
        (Package.BASE, "FB", Side.LEFT, "RB", 5),
        (Package.FULL_HOUSE, "RB", Side.RIGHT, "FB", 5),
        (Package.ACE, "RB", Side.LEFT, "TE2", 5),
        (Package.ACE, "RB", Side.RIGHT, "TE", 5),
        (Package.ACE, "RB", Side.RIGHT, "TE2", 4),
        (Package.THREE_WIDE, "RB", Side.LEFT, "WR3", 4),
    ],
)
def test_who_leads_the_way(package, carrier, side, blocker, yards):
    """RUN-16"""
    table = on(Action.PURSUE).rate(blocker, run_block=15).rate(carrier, breakaway=1)
    calls = {"player": carrier, "package": package, "side": side}
    assert slam(table, LB, card(l20=1, lead_blocker=15), **calls).yards == yards
    assert slam(table, LB, card(l20=1, lead_blocker=16), **calls).yards == 4


def test_a_tackler_who_is_blocked_forces_no_fumble():
    """RUN-16"""
    table = on(Action.TACKLE).rate("MLB", force_fumble=5).rate("RB", fumble=5)
    down = slam(table.rate("FB", run_block=11), LB, card(l20=2, r10=2, lead_blocker=11))
    assert (down.yards, down.fumble) == (5, False)


def test_pushing_the_pile_is_a_matchup_on_a_new_draw():
    """RUN-17"""
    table = on().rate("RB", run_yac=14, breakaway=2).rate("MLB", tackle=11)
    stopped = card(l20=20, push_the_pile="yes")
    assert [slam(table, LB, stopped, card(l20=n)).yards for n in (13, 14)] == [8, 4]
    assert slam(table, LB, stopped, card(l20=2), *LONG).yards == 30


@pytest.mark.parametrize(
    ("level", "l20", "yards"),
    [(DS, 10, 5), (LB, 10, 3), (DL, 10, 0), (NG, 10, -2), (NG, 12, -5), (LB, 12, 1), (LB, 13, 4)],
)
def test_the_box_safety_takes_away_a_level(level, l20, yards):
    """RUN-18"""
    table = on().rate("SS", play_run=12)
    assert slam(table, level, card(l20=l20), defense=Defense.BOX).yards == yards


@pytest.mark.parametrize(("front", "spy"), [(Front.FOUR_MAN, "MLB"), (Front.THREE_MAN, "LILB")])
def test_the_spy_is_a_stopper_who_yields_to_a_lead_block(front, spy):
    """RUN-19"""
    table = on(Action.SUPPORT, front).rate(spy, tackle=13).rate("FB", run_block=11)
    draws = card(l20=20, r20=13), card(l20=20, r20=14), card(l20=20, r20=13, lead_blocker=11)
    assert [slam(table, LB, draw, defense=Defense.SPY).yards for draw in draws] == [4, 5, 5]
    assert slam(table, NG, card(r20=13), defense=Defense.SPY).yards == -5


@pytest.mark.parametrize(
    ("action", "level", "marks", "yards"),
    [
        (Action.PURSUE, LB, {"l20": 10}, 1),
        (Action.PURSUE, DL, {"l20": 10}, -2),
        (Action.PURSUE, NG, {"l20": 10}, -5),
        (Action.PURSUE, LB, {"l20": 11}, 10),
        (Action.PURSUE, LB, {"l20": 10, "lead_blocker": 11}, 10),
        (Action.PURSUE, DS, {"l20": 11}, 11),
        (Action.PURSUE, DS, {"l20": 11, "r_plus": 1}, 10),
        (Action.BLOCK, NG, {"l20": 10}, 3),
        (Action.BLOCK, DL, {"l20": 11}, 4),
        (Action.BLOCK, DS, {"l20": 10}, 11),
        (Action.BLOCK, LB, {"stopper": "red"}, 1),
        (Action.BLOCK, LB, {"stars": "1"}, 1),
    ],
)
def test_a_blitz_wins_or_loses_a_level(action, level, marks, yards):
    """RUN-20"""
    table = on(action).rate("SS", stopper="red", star=1).rate("FB", run_block=11)
    assert slam(table, level, card(**marks), defense=Defense.BLITZ_2).yards == yards


@pytest.mark.parametrize(("l20", "yards"), [(10, -2), (11, 9)])
def test_a_delay_against_a_blitz_is_hit_or_miss(l20, yards):
    """RUN-20"""
    table = on(Action.PURSUE).call(Call.DELAY, defense=Defense.BLITZ_1)
    assert table.stack(card(), card(l20=l20)).play().yards == yards


@pytest.mark.parametrize(
    ("defense", "l20", "yards"),
    [(Defense.MAN, 10, 4), (Defense.BOX, 10, 1), (Defense.BLITZ_1, 10, 1), (Defense.MAN, 11, 10)],
)
def test_with_goal_to_go_a_stop_costs_a_level_or_two(defense, l20, yards):
    """RED-04"""
    table = on(Action.PURSUE).situation(spot=10)
    assert slam(table, DS, card(l20=l20), defense=defense).yards == yards


def test_a_first_down_to_be_had_inside_the_ten_is_not_goal_to_go():
    """RED-04"""
    assert slam(on(Action.PURSUE).situation(2, 3, spot=9), DS, card()).yards == 7


def power(table, *draws, run=Call.POWER_SLAM):
    """A win gains 2 and a loss gives up 1."""
    return table.situation(3, 1).call(run).stack(card(), *draws).play().yards


@pytest.mark.parametrize(
    ("action", "run", "who", "rating", "in_range"),
    [
        (Action.BLOCK, Call.POWER_DIVE, "C", "power", 2),
        (Action.BLOCK, Call.POWER_SLAM, "LG", "power", 2),
        (Action.BLOCK, Call.POWER_OFF_TACKLE, "LT", "power", 2),
        (Action.STUFF_RUN, Call.POWER_SLAM, "RDT", "play_run", -1),
        (Action.PURSUE, Call.POWER_SLAM, "MLB", "play_run", -1),
        (Action.READ_HOLE, Call.POWER_SLAM, "RB", "read_hole", 2),
    ],
)
def test_short_yardage_is_won_or_lost_outright(action, run, who, rating, in_range):
    """SHORT-01, SHORT-02"""
    table = Table().pin(short_yardage=action).rate(who, **{rating: 15})
    assert [power(table, card(l20=n), run=run) for n in (15, 16)] == [in_range, 1 - in_range]


def test_only_the_carrier_himself_breaks_away_in_short_yardage():
    """SHORT-02"""
    table = on().rate("RB", breakaway=2)
    assert power(table, card(l20=1)) == 2
    assert power(table.pin(short_yardage=Action.READ_HOLE), card(l20=2), *LONG) == 30


def test_stoppers_and_stars_plug_the_gap_with_play_run():
    """SHORT-03"""
    table = Table().rate("SS", stopper="red", star=1, play_run=6, tackle=20)
    assert [power(table, card(stopper="red", r20=n)) for n in (7, 6)] == [2, -1]
    assert table.game.play.tackler == table.place("SS")
    assert [power(table, card(stars="1", l20=n)) for n in (7, 6)] == [2, -1]
    table.pin(short_yardage=Action.PURSUE)
    assert power(table, card(l20=11, stopper="red", r20=1)) == 2


def test_a_lead_block_wins_short_yardage_unless_a_star_is_there():
    """SHORT-03"""
    table = Table().pin(short_yardage=Action.PURSUE).rate("FB", run_block=12).rate("SS", star=1)
    assert [power(table, card(lead_blocker=n)) for n in (12, 13)] == [2, -1]
    assert power(table, card(lead_blocker=12, stars="1")) == -1
