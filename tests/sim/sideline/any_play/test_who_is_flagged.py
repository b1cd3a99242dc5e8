"""Every action's result draw may flag the man who acted, in his own section of the chart."""

from typing import NamedTuple

import pytest

from sim.football.play import NOBODY
from sim.sideline.charts.kick_layout import Lateral
from sim.sideline.terms import Action, Call, Foul, FoulSection, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY, BEATEN, BREAKS_AWAY = card(), card(l20=11), card(l20=1)
WATCHED = ("QB", "RB", "LWR", "LG", "C", "LDE", "MLB", "RCB", "FS")


class Step(NamedTuple):
    """A play, and the draws before and after the one that settles a step of it."""

    call: Call
    section: str  # of the Game Center
    before: tuple
    after: tuple = ()


RUN = Step(Call.DIVE, "run", (ANY,))
POWER = Step(Call.POWER_DIVE, "short_yardage", (ANY,))
PROTECTION = Step(Call.QUICK, "pass_block", (ANY,), (ANY, ANY))
PROTECTION_MATCHUP = Step(Call.QUICK, "pass_block", (ANY, ANY, ANY), (ANY, ANY))
POCKET = Step(Call.QUICK, "pocket", (ANY, BEATEN), (ANY,))
COVERAGE = Step(Call.QUICK, "cover", (ANY, ANY), (ANY,))
SCREEN = Step(Call.MIDDLE_SCREEN, "screen_block", (ANY,), (ANY, ANY))
PURSUIT = Step(Call.MIDDLE_SCREEN, "pursuit", (ANY, ANY, ANY))
OPEN_FIELD = Step(Call.DIVE, "breakaway", (ANY, BREAKS_AWAY, ANY))


def flag_on(step, action, l20, section=None, **ranges):
    """Play the step with FLAG showing. Everyone's ranges are 4, and only `section` holds a chop
    block. Returns who is penalized for one; with no `section`, no foul may be drawn for."""
    table = PlainTable().answer(accept_penalty=1).pin(**{step.section: action})
    table.chart("lanes.blocker", Slot.LG).chart("lanes.defender", Post.MLB)
    table.chart("packages.cover_man", Post.RCB).chart("long_gains.defender", Post.FS)
    table.chart("long_gains.blocker", Slot.C).rate("RB", breakaway=1)
    for who in WATCHED:
        table.rate(who, penalty=4)
    for who in ("LWR", "LG"):
        table.rate(who, pass_penalty=4)
    for who, (name, size) in ranges.items():
        table.rate(who, **{name: size})
    table.rate("LDE", pressure=0)
    named = ()
    if section is not None:
        table.chart("penalties.foul", Foul.CHOP_BLOCK, section)
        named = (ANY,)
    play = table.down(step.call, *step.before, card(l20=l20, flag="yes"), *step.after, *named)
    assert play.foul == Foul.CHOP_BLOCK * (section is not None)
    places = {(table.place(who), int(n >= 5)): who for n, who in enumerate(WATCHED)}
    return places.get((play.foul_player, play.foul_side))


@pytest.mark.parametrize(
    ("step", "action", "who", "section"),
    [
        (RUN, Action.READ_HOLE, "RB", FoulSection.RUN_OFFENSE),
        (RUN, Action.JUKE, "RB", FoulSection.YAC_OFFENSE),
        (RUN, Action.BLOCKING_MATCHUP, "LG", FoulSection.RUN_BLOCK_OFFENSE),
        (POWER, Action.BLOCK, "LG", FoulSection.RUN_BLOCK_OFFENSE),
        (POWER, Action.READ_HOLE, "RB", FoulSection.RUN_BLOCK_OFFENSE),
        (PROTECTION, Action.BLOCK, "LG", FoulSection.PASS_BLOCK_OFFENSE),
        (PROTECTION_MATCHUP, Action.BLOCKING_MATCHUP, "LG", FoulSection.PASS_BLOCK_OFFENSE),
        (POCKET, Action.STEP_UP, "QB", FoulSection.POCKET_OFFENSE),
        (COVERAGE, Action.QB_READ, "QB", FoulSection.PASS_OFFENSE),
        (COVERAGE, Action.QB_MATCHUP, "LWR", FoulSection.ROUTE_OFFENSE),
        (COVERAGE, Action.GET_OPEN, "LWR", FoulSection.ROUTE_OFFENSE),
        (COVERAGE, Action.RECEIVER_MATCHUP, "LWR", FoulSection.ROUTE_OFFENSE),
        (SCREEN, Action.BLOCK, "LG", FoulSection.SCREEN_OFFENSE),
        (SCREEN, Action.BLOCKING_MATCHUP, "LG", FoulSection.SCREEN_OFFENSE),
        (PURSUIT, Action.YAC_MATCHUP, "RB", FoulSection.YAC_OFFENSE),
        (OPEN_FIELD, Action.JUKE, "RB", FoulSection.YAC_OFFENSE),
        (OPEN_FIELD, Action.BLOCK, "C", FoulSection.YAC_OFFENSE),
    ],
)
def test_the_attacker_who_acts_fouls_within_his_range(step, action, who, section):
    """PEN-01, PEN-02, PEN-03"""
    assert flag_on(step, action, 4, section) == who
    assert flag_on(step, action, 5) is None


@pytest.mark.parametrize(
    ("step", "action", "who", "section"),
    [
        (RUN, Action.STUFF_RUN, "MLB", FoulSection.RUN_BLOCK_DEFENSE),
        (POWER, Action.STUFF_RUN, "MLB", FoulSection.RUN_BLOCK_DEFENSE),
        (PROTECTION, Action.PASS_RUSH, "LDE", FoulSection.PASS_RUSH_DEFENSE),
        (PROTECTION_MATCHUP, Action.BLOCKING_MATCHUP, "LDE", FoulSection.PASS_RUSH_DEFENSE),
        (POCKET, Action.SACK_PRESSURE, "LDE", FoulSection.PRESSURE_DEFENSE),
        (POCKET, Action.SACK_THROW_AWAY, "LDE", FoulSection.PRESSURE_DEFENSE),
        (COVERAGE, Action.COVERAGE, "RCB", FoulSection.COVERAGE_DEFENSE),
        (COVERAGE, Action.QB_MATCHUP, "RCB", FoulSection.COVERAGE_DEFENSE),
        (COVERAGE, Action.RECEIVER_MATCHUP, "RCB", FoulSection.COVERAGE_DEFENSE),
        (SCREEN, Action.BLOW_UP, "LDE", FoulSection.SCREEN_DEFENSE),
        (SCREEN, Action.BLOCKING_MATCHUP, "LDE", FoulSection.SCREEN_DEFENSE),
        (PURSUIT, Action.TACKLE, "MLB", FoulSection.TACKLE_DEFENSE),
        (PURSUIT, Action.YAC_MATCHUP, "MLB", FoulSection.TACKLE_DEFENSE),
        (OPEN_FIELD, Action.SUPPORT, "FS", FoulSection.TACKLE_DEFENSE),
    ],
)
def test_the_defender_who_acts_fouls_within_his_range(step, action, who, section):
    """PEN-01, PEN-02, PEN-03"""
    assert flag_on(step, action, 17, section) == who
    assert flag_on(step, action, 16) is None


@pytest.mark.parametrize(
    ("step", "action", "l20"),
    [
        (RUN, Action.BLOCK, 20),
        (PROTECTION, Action.PASS_RUSH, 2),
        (COVERAGE, Action.COVERAGE, 2),
        (COVERAGE, Action.GET_OPEN, 20),
        (SCREEN, Action.BLOW_UP, 2),
        (SCREEN, Action.BLOCK, 20),
        (PROTECTION._replace(after=(card(l20=20), ANY)), Action.BLOCK, 20),
    ],
)
def test_the_opponent_of_the_man_who_acts_is_checked_only_in_a_matchup(step, action, l20):
    """PEN-01"""
    assert flag_on(step, action, l20) is None


@pytest.mark.parametrize(
    ("step", "action", "who", "section", "used"),
    [
        (COVERAGE, Action.GET_OPEN, "LWR", FoulSection.ROUTE_OFFENSE, "pass_penalty"),
        (SCREEN, Action.BLOCK, "LG", FoulSection.SCREEN_OFFENSE, "pass_penalty"),
        (POWER, Action.BLOCK, "LG", FoulSection.RUN_BLOCK_OFFENSE, "penalty"),
    ],
)
def test_a_player_with_two_ranges_uses_the_one_for_that_job(step, action, who, section, used):
    """PEN-02: a receiver's for routes, and a lineman's for screens or for power runs."""
    other = "penalty" if used == "pass_penalty" else "pass_penalty"
    assert flag_on(step, action, 4, section, **{who: (other, 1)}) == who
    assert flag_on(step, action, 4, **{who: (used, 1)}) is None


def test_a_hit_that_misses_the_tackle_is_no_hit():
    """PEN-03: HITS is for when the tackle, the hit and the foul all occur."""
    section = FoulSection.TACKLE_DEFENSE
    assert flag_on(RUN, Action.TACKLE_BIG_HIT, 17, section, MLB=("hit", 20)) == "MLB"


@pytest.mark.parametrize(
    ("call", "before", "after"),
    [
        (Call.NON_QB_PASS, (ANY, ANY), ()),
        (Call.FAKE_PUNT_RUN, (), ()),
        (Call.FLEA_FLICKER, (ANY,), (ANY,)),
        (Call.LATERALS, (ANY, ANY), ()),
    ],
)
@pytest.mark.parametrize(
    ("l20", "side", "section"),
    [(3, OFFENSE, FoulSection.TRICK_OFFENSE), (18, DEFENSE, FoulSection.TRICK_DEFENSE)],
)
def test_either_unit_may_foul_on_a_trick_play(call, before, after, l20, side, section):
    """PEN-02"""
    table = PlainTable().answer(accept_penalty=1).chart("tricks.first_lateral", Lateral.TACKLE)
    table.chart("penalties.foul", Foul.CHOP_BLOCK, section)
    play = table.down(call, *before, card(l20=l20, flag="yes"), *after, ANY, player="RB")
    assert (play.foul, play.foul_side, play.foul_player) == (Foul.CHOP_BLOCK, side, NOBODY)
