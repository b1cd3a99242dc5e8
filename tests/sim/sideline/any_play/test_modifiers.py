"""The house rules that modify a play by its situation and by what each side keeps calling.

A Dive on an L20 of 5 gains 3 if blocked and 1 if not; an open Quick pass is complete on 15 for 7.
"""

import pytest

from ratings.make.generic import generic_league
from ratings.records import as_array
from sim.football.play import Result
from sim.sideline.engine import SidelineEngine
from sim.sideline.terms import Action, Call, Defense, Depth, Key
from tests.sim.sideline.passes import LOST, SNAP, WON, completes_up_to
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import Table, card

AT_THE_LINE, NO_GAIN = card(l20=5), card(l20=1)


def dive(table, result=WON, snap=AT_THE_LINE, **calls):
    return table.call(Call.DIVE, **calls).stack(snap, result).play().yards


def test_the_numbers_for_the_down_and_for_the_spot_are_added_to_a_run():
    table = Table().chart("situations.run_by_down", 200, (3, 6))
    table.chart("situations.run_by_spot", -100, 40)
    situations = [(1, 10, 65), (3, 6, 65), (3, 6, 40), (1, 10, 40)]
    assert [dive(table.situation(*now)) for now in situations] == [3, 5, 4, 2]


@pytest.mark.parametrize(("hundredths", "low", "high"), [(130, 70, 71), (-30, 30, 31)])
def test_the_r100_rounds_a_fraction(hundredths, low, high):
    table = Table().chart("situations.run_by_spot", hundredths)
    gains = [dive(table.situation(), card(r100=number)) for number in (low, high)]
    assert gains == [3 + hundredths // 100, 4 + hundredths // 100]


def test_a_modifier_stops_a_run_at_the_line_but_makes_no_loss():
    table = Table().chart("situations.run_by_spot", -500)
    assert dive(table) == 0
    assert dive(table.situation(), LOST, NO_GAIN) == -2


def test_power_runs_keepers_and_scrambles_are_runs_too():
    def gains(table):
        power = table.call(Call.POWER_DIVE).stack(SNAP, WON).play().yards
        table.situation().call(Call.READ_OPTION, defense=Defense.SPY)
        keeper = table.stack(AT_THE_LINE, LOST, LOST).play().yards
        table.situation().pin(pocket=Action.STEP_UP).rate("QB", scramble=10).call(Call.QUICK)
        return power, keeper, table.stack(SNAP, LOST, WON, card()).play().yards

    plain, helped = gains(Table()), gains(Table().chart("situations.run_by_spot", 200))
    assert helped == tuple(yards + 2 for yards in plain)


def test_a_scramble_has_numbers_of_its_own_for_the_down():
    table = Table().pin(pocket=Action.STEP_UP).rate("QB", scramble=10).call(Call.QUICK)
    table.chart("situations.run_by_down", -300).chart("situations.scramble_by_down", 200)
    assert table.stack(SNAP, LOST, WON, card(r20=10)).play().yards == 5 + 2


@pytest.mark.parametrize(("spot", "yards"), [(65, -5), (95, -3)])
def test_a_passer_backed_up_to_his_goal_loses_less_when_sacked(spot, yards):
    table = PlainTable().chart("situations.sack_loss", -200, slice(88, None))
    assert table.situation(spot=spot).sack(loss=5).yards == yards


@pytest.mark.parametrize(("hundredths", "quick", "screen"), [(200, 9, 7), (-900, 1, 0)])
def test_a_catch_gains_more_or_less_but_a_route_still_crosses_the_line(hundredths, quick, screen):
    table = Table().chart("situations.catch_by_down", hundredths)
    assert table.call(Call.QUICK).stack(SNAP, WON, WON, WON).play().yards == quick
    table.situation().call(Call.MIDDLE_SCREEN)
    assert table.stack(SNAP, WON, WON, WON).play().yards == screen


def test_the_short_field_narrows_a_throw_of_one_depth():
    table = Table().chart("situations.throw_by_spot", -400, (Depth.QUICK, 18))
    table.chart("situations.throw_by_down", 100, (2, 10))
    assert completes_up_to(table.call(Call.QUICK), SNAP, WON, WON) == 15
    assert completes_up_to(table.situation(spot=18), SNAP, WON, WON) == 11
    assert completes_up_to(table.situation(2, spot=18), SNAP, WON, WON) == 12
    assert completes_up_to(table.situation(spot=18).call(Call.INTERMEDIATE), SNAP, WON, WON) == 13


@pytest.mark.parametrize(
    ("call", "result"), [(Call.DEEP, "INTERCEPTED"), (Call.QUICK, "INCOMPLETE")]
)
def test_a_deep_throw_is_a_bad_pass_sooner(call, result):
    table = PlainTable().chart("situations.interception", 300, Depth.DEEP)
    after = [card()] * 3 * (result == "INTERCEPTED")
    assert table.throw(*after, call=call, l20=18, r10=1).result == Result[result]


@pytest.mark.parametrize(
    ("action", "roll"), [(Action.SACK_PRESSURE, 6), (Action.STEP_UP, 9)], ids=["SACK", "PKT"]
)
def test_a_passer_who_must_hold_the_ball_is_sacked_more(action, roll):
    table = Table().pin(pocket=action).rate("LDE", sack=4).call(Call.QUICK)
    table.chart("situations.sack_by_down", 200, (3, 10))
    assert table.stack(SNAP, LOST, card(l20=roll), card(l20=1)).play().result == Result.COMPLETE
    draws = [SNAP, LOST, card(l20=roll), *[card()] * (action == Action.STEP_UP)]
    assert table.situation(down=3).stack(*draws).play().result == Result.SACKED


@pytest.mark.parametrize(
    ("to_go", "spot", "r100", "yards"),
    [(3, 65, 40, 2), (3, 65, 41, 3), (2, 65, 1, 3), (3, 3, 1, 2), (1, 3, 1, 2), (2, 2, 1, 2)],
)
def test_a_gain_of_just_enough_may_be_spotted_a_yard_short(to_go, spot, r100, yards):
    table = Table().chart("situations.spotted_short", 40).situation(3, to_go, spot)
    assert dive(table, card(r100=r100)) == yards
    assert table.game.play.first_down == (yards >= to_go)


def test_a_deep_catch_breaks_away_more_easily_and_the_long_gain_is_added_to_it():
    table = Table().plain_long_gains().pin(after_catch=Action.JUKE).rate("LWR", rac=10)
    table.chart("situations.breakaway", 400, Depth.DEEP).chart("situations.long_gain_from_catch", 1)
    caught = [SNAP, WON, WON, WON]
    assert table.call(Call.DEEP).stack(*caught, card(l20=6)).play().yards == 28 + 4
    assert table.situation().stack(*caught, card(l20=4), card(), card()).play().yards == 28 + 30
    assert table.situation().call(Call.QUICK).stack(*caught, card(l20=4)).play().yards == 7 + 4


def keyed():
    return Table().chart("coach.marker_rise", 4).chart("coach.marker_fall", 1)


def test_a_call_raises_its_marker_and_lowers_its_sides_others():
    table = keyed()
    for _ in range(2):
        dive(table.situation(), defense=Defense.BOX)
    table.situation().call(Call.BOMB).stack(SNAP, WON, WON, LOST).play()
    ours, theirs = table.team(OFFENSE).markers, table.team(DEFENSE).markers
    assert [ours[key] for key in (Key.RUN, Key.DOWNFIELD, Key.QUICK, Key.BOX)] == [7, 4, 0, 0]
    assert [theirs[key] for key in (Key.BOX, Key.MAN, Key.RUN)] == [7, 4, 0]
    assert (table.team(OFFENSE).offense_habit, table.team(DEFENSE).defense_habit) == (
        Key.RUN,
        Key.BOX,
    )


def test_a_quarterbacks_own_runs_and_sprint_outs_count_as_options():
    table = keyed().chart("coach.marker_fall", 0)
    table.call(Call.DIVE, "QB").stack(AT_THE_LINE, WON).play()
    table.situation().call(Call.QUICK, sprint_out=True)
    table.stack(SNAP, card(), card(l20=12), WON, LOST).play()
    markers = table.team(OFFENSE).markers
    assert [markers[key] for key in (Key.OPTION, Key.RUN, Key.QUICK)] == [8, 0, 0]


def test_a_false_start_or_a_kneel_down_shows_nothing():
    table = keyed().rate("LT", penalty=6)
    table.call(Call.DIVE).stack(card(snap="false-start", r20=1)).play()
    table.call(Call.KNEEL).stack().play()
    assert not table.team(OFFENSE).markers.array.any()


def test_a_run_that_is_called_again_and_again_stops_working():
    table = keyed().chart("keys.run", -200, (Key.RUN, slice(8, None)))
    assert [dive(table.situation()) for _ in range(4)] == [3, 3, 1, 1]


def test_a_defense_that_is_called_again_and_again_is_thrown_on():
    table = Table().chart("keys.throw", 200, (Key.SPY, slice(30, None)))
    table.chart("coach.marker_rise", 0).chart("coach.marker_fall", 0)
    table.team(DEFENSE).markers[Key.SPY] = 30
    assert completes_up_to(table.call(Call.QUICK, defense=Defense.SPY), SNAP, WON, WON) == 17
    assert completes_up_to(table.call(Call.QUICK, defense=Defense.MAN), SNAP, WON, WON) == 15


@pytest.mark.parametrize("trick", [Call.NON_QB_PASS, Call.FAKE_PUNT_PASS, Call.FAKE_KICK_RUN])
def test_a_trick_fools_nobody_twice(trick):
    table = PlainTable().chart("keys.throw", -100, (Key.TRICK, slice(1, None)))
    table.chart("tricks.pass_complete", 0, 0).chart("tricks.run_yards", -10, 0)
    draws = [card()] * {Call.NON_QB_PASS: 3, Call.FAKE_PUNT_PASS: 2, Call.FAKE_KICK_RUN: 1}[trick]
    first, second = (table.situation().down(trick, *draws).yards for _ in range(2))
    assert first > 10 and second == 0


def test_an_expected_flea_flicker_is_thrown_into_coverage():
    table = PlainTable().chart("keys.throw", -100, (Key.TRICK, slice(1, None)))
    table.rate("QB", play_action=10).team().markers[Key.TRICK] = 1
    table.call(Call.FLEA_FLICKER, "LWR")
    assert completes_up_to(table, SNAP, card()) == 1  # lower Deep 7, less 5 for a Bomb and 1


def test_as_printed_neither_house_rule_is_on_the_table():
    def laid_out(league):
        charts = SidelineEngine(league).table().charts
        return [any(as_array(chart).tobytes()) for chart in (charts.situations, charts.keys)]

    assert laid_out(generic_league()) == [True, True]
    assert laid_out(generic_league(house_rules={"keys": False})) == [True, False]
    assert laid_out(generic_league().as_printed()) == [False, False]
    assert laid_out(generic_league(edition=1)) == [False, False]
