"""Which man a foul is charged to, and in which of his penalty ranges."""

import pytest

from sim.sideline.charts.files import load_charts
from sim.sideline.charts.layout import SPECIAL_TEAMS
from sim.sideline.terms import Action, Call, Foul, FoulSection, Post, Role, Slot
from tests.sim.sideline.passes import LOST, SNAP, WON
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

NAMED = card()  # the draw that names a foul
LOW_FLAG = card(l20=2, flag="yes")


def strict():
    return PlainTable().answer(accept_penalty=1)


def flagged(table, expected, call, *draws, **calls):
    """Who is flagged. Only a foul that is `expected` has a draw to name it."""
    return table.down(call, *draws, *[NAMED] * expected, **calls).foul_player


@pytest.mark.parametrize(
    ("blocker", "his_range"), [("TE", "penalty"), ("RB", "penalty"), ("LG", "pass_penalty")]
)
def test_only_a_lineman_has_a_second_range_for_pass_blocks(blocker, his_range):
    """PEN-01"""
    for printed in ("penalty", "pass_penalty"):
        table = strict().rate(blocker, **{printed: 2})
        who = flagged(
            table,
            printed == his_range,
            Call.QUICK,
            card(blocker=blocker.lower()),
            LOW_FLAG,
            WON,
            WON,
        )
        assert who == table.place(blocker) * (printed == his_range)


def test_a_receiver_who_blocks_for_a_screen_uses_his_lower_range():
    """PEN-01"""
    for printed in ("penalty", "pass_penalty"):
        table = strict().rate("LWR", **{printed: 2})
        who = flagged(table, printed == "penalty", Call.SWING, SNAP, LOW_FLAG, WON, WON)
        assert who == table.place("LWR") * (printed == "penalty")


@pytest.mark.parametrize(("target", "his_range"), [("LWR", "pass_penalty"), ("RB", "penalty")])
@pytest.mark.parametrize("action", [Action.GET_OPEN, Action.QB_MATCHUP])
def test_a_foul_on_a_route_is_the_targets_in_the_range_that_his_card_has(target, his_range, action):
    """PEN-01"""
    for printed in ("penalty", "pass_penalty"):
        table = strict().pin(cover=action).rate(target, **{printed: 2}).rate("QB", penalty=6)
        who = flagged(
            table, printed == his_range, Call.QUICK, SNAP, WON, LOW_FLAG, WON, player=target
        )
        assert who == table.place(target) * (printed == his_range)


@pytest.mark.parametrize("size", [0, 1])
def test_a_man_without_a_range_neither_jumps_nor_flinches_nor_grounds_the_ball(size):
    """PEN-01, SNAP-04, SNAP-05"""
    table = strict().rate("RDE", penalty=size).rate("LT", penalty=size).rate("QB", penalty=size)
    played = [WON, WON, WON] * (1 - size)
    for event, foul in (("hard-count", Foul.OFFSIDE), ("end-draws-false-start", Foul.FALSE_START)):
        assert table.situation().down(Call.QUICK, card(snap=event), *played).foul == foul * size
    thrown_away = table.situation().down(Call.QUICK, SNAP, LOST, card(grounding=20), card(l20=19))
    assert thrown_away.foul == Foul.INTENTIONAL_GROUNDING * size


@pytest.mark.parametrize("lead_blocker", [0, 11])
def test_a_defender_who_is_lead_blocked_on_a_power_run_cannot_foul(lead_blocker):
    """SHORT-03, PEN-01"""
    table = strict().pin(short_yardage=Action.STUFF_RUN).chart("lanes.defender", Post.MLB)
    table.rate("MLB", penalty=2).rate("FB", run_block=11)
    who = flagged(
        table,
        not lead_blocker,
        Call.POWER_DIVE,
        SNAP,
        card(l20=20, flag="yes", lead_blocker=lead_blocker),
    )
    assert who == table.place("MLB") * (not lead_blocker)


def test_a_flag_that_the_chart_picks_up_leaves_the_play_standing():
    table = strict().chart("lanes.blocker", Slot.LG).rate("LG", penalty=2)
    play = table.fouls(run_block_offense=Foul.NONE).rush(5, NAMED, l20=2, flag="yes")
    assert (play.foul, table.next[1:3]) == (Foul.NONE, (2, 10 - play.yards))


def test_a_flag_that_is_picked_up_offsets_nothing():
    table = strict().pin(run=Action.BLOCKING_MATCHUP).chart("lanes.blocker", Slot.LG)
    table.chart("lanes.defender", Post.MLB).rate("LG", penalty=20).rate("MLB", penalty=20)
    table.fouls(run_block_offense=Foul.NONE, run_block_defense=Foul.DEFENSIVE_HOLDING)
    assert table.rush(2, NAMED, NAMED, flag="yes").foul == Foul.DEFENSIVE_HOLDING


@pytest.mark.parametrize(("action", "yards"), [(Action.BLOCK, 10), (Action.STUFF_RUN, 5)])
def test_illegal_use_of_hands_is_ten_yards_against_the_offense_and_five_against_the_defense(
    action, yards
):
    table, shipped = strict().pin(run=action), load_charts().array["penalties"][0]
    for section in ("yards", "offense_extra"):
        table.chart(f"penalties.{section}", shipped[section])
    table.chart("penalties.foul", Foul.ILLEGAL_USE_OF_HANDS).chart("lanes.blocker", Slot.LG)
    table.chart("lanes.defender", Post.MLB).rate("LG", penalty=20).rate("MLB", penalty=20)
    assert table.rush(2, NAMED, flag="yes").foul_yards == yards


@pytest.mark.parametrize(
    ("foul", "size", "named"),
    [
        (Foul.ILLEGAL_FORMATION, 1, True),
        (Foul.ILLEGAL_FORMATION, 0, False),
        (Foul.TOO_MANY_MEN, 1, False),
    ],
)
def test_a_units_foul_is_charged_to_the_man_that_the_chart_names(foul, size, named):
    table = strict().fouls(formation=foul).rate("QB", penalty=10).rate("RT", penalty=size)
    table.chart("penalties.unit_member", Role.RT + 1, (OFFENSE, 77))
    play = table.rush(2, card(), card(r100=77), snap={"snap": "formation"})
    assert (play.foul, play.foul_player) == (foul, table.place("RT") * named)


def test_a_foul_on_a_return_is_a_reserves():
    table = strict().chart("penalties.unit_member", Role.TE2 + 1, SPECIAL_TEAMS)
    table.rate("TE2", DEFENSE, penalty=1)
    play = table.kickoff(card(l20=11, r20=5), card(l20=2, flag="yes"), NAMED)
    assert play.foul_player == table.place("TE2", DEFENSE)


def test_the_shipped_chart_calls_no_holding_on_the_man_with_the_ball():
    chart = load_charts().array["penalties"]["foul"][0]
    for section in ("RUN_OFFENSE", "YAC_OFFENSE", "PASS_OFFENSE", "POCKET_OFFENSE"):
        assert Foul.OFFENSIVE_HOLDING not in chart[FoulSection[section]]
