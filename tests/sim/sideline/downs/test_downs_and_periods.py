"""Ordinary football: downs, scores, halves and each era's overtime."""

import pytest

from sim.football.era import Overtime
from sim.football.play import PlayType, Score
from sim.football.situation import Phase, first_and_ten
from sim.sideline.downs.periods import LAST_PERIOD, end_period
from sim.sideline.downs.sequence import play_down
from sim.sideline.terms import Call
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card


@pytest.mark.parametrize(
    ("before", "yards", "after"),
    [
        ((1, 10, 65), 9, (OFFENSE, 2, 1, 56)),
        ((2, 10, 65), -3, (OFFENSE, 3, 13, 68)),
        ((4, 2, 65), 2, (OFFENSE, 1, 10, 63)),
        ((4, 2, 65), 1, (DEFENSE, 1, 10, 36)),
        ((3, 5, 13), 6, (OFFENSE, 1, 7, 7)),
        ((4, 9, 95), 0, (DEFENSE, 1, 5, 5)),
    ],
)
def test_four_downs_to_gain_ten_yards(before, yards, after):
    table = PlainTable().situation(*before)
    table.rush(yards)
    assert table.next == after


def test_a_touchdown_stops_at_the_goal_line_and_is_followed_by_a_try_and_a_kickoff():
    table = PlainTable().situation(spot=12).answer(bring_out=0)
    assert table.rush(20).yards == 12
    assert table.kick().kind == PlayType.EXTRA_POINT
    assert (table.score, table.now.phase, table.now.offense) == ((7, 0), Phase.KICKOFF, OFFENSE)
    assert table.now.seconds == 790


@pytest.mark.parametrize(("two_point_era", "yards", "points"), [(1, 2, 2), (1, 1, 0), (0, 2, 1)])
def test_a_try_run_in_from_the_2_is_worth_two_in_eras_that_have_it(two_point_era, yards, points):
    table = PlainTable().situation(phase=Phase.TRY).era(two_point_try=two_point_era)
    assert table.rush(yards).spot == 2
    assert (table.score, table.now.phase) == ((points, 0), Phase.KICKOFF)


def test_a_sack_in_the_end_zone_is_a_safety_and_then_a_free_kick():
    table = PlainTable().situation(down=3, spot=97)
    play = table.sack(loss=3)
    assert (play.down, play.scored, play.scorer, table.score) == (3, Score.SAFETY, DEFENSE, (0, 2))
    kick = table.down(Call.KICKOFF, card(r20=8), card())
    assert (kick.offense, kick.spot, kick.flight) == (OFFENSE, 80, 37 + 8)
    assert table.now.offense == DEFENSE


def test_a_drive_goes_on_across_quarters_but_not_across_halves():
    table = PlainTable().situation(seconds=20).answer(timeout=0, tempo=0)
    table.rush(5)
    assert (table.now.quarter, table.now.seconds, table.next) == (2, 900, (OFFENSE, 2, 5, 60))
    table.situation(quarter=2, seconds=10).team().timeouts = 0
    table.game.receives_second_half = OFFENSE
    table.rush(5)
    assert (table.now.quarter, table.now.phase, table.now.offense) == (3, Phase.KICKOFF, DEFENSE)
    assert table.team().timeouts == 3


@pytest.mark.parametrize(("l20", "quarter"), [(10, 5), (20, 4)])
def test_a_touchdown_that_leaves_them_one_behind_at_the_gun_gets_its_try(l20, quarter):
    table = PlainTable().situation(spot=12, quarter=4, seconds=10, score=(0, 7))
    table.rush(12)
    assert (table.game.over, table.now.phase) == (False, Phase.TRY)
    table.kick(l20=l20, r20=20)
    assert (table.game.over, table.now.quarter) == (quarter == 4, quarter)


def test_a_winning_two_point_try_at_the_gun_is_not_followed_by_a_kickoff():
    table = PlainTable().situation(spot=12, quarter=4, seconds=10, score=(0, 7))
    table.rush(12)
    table.rush(2)
    assert table.game.over and table.score == (8, 7)


@pytest.mark.parametrize("against", [3, 9])
def test_a_try_that_could_change_nothing_at_the_gun_is_not_played(against):
    table = PlainTable().situation(spot=12, quarter=4, seconds=10, score=(0, against))
    table.rush(12)
    assert table.game.over


def overtime(form, playoff=False):
    """The away team has received the kickoff of overtime."""
    table = PlainTable().era(overtime=form, playoff_overtime=form).situation(quarter=4, seconds=0)
    table.game.playoff = playoff
    table.run(end_period)
    first_and_ten(table.now, OFFENSE, 75)
    return table.answer(bring_out=0, timeout=0, tempo=0)


def drive(table, ending):
    """End a possession in one down, from wherever that takes."""
    now = table.now
    if now.phase == Phase.KICKOFF:
        table.kickoff(card(l20=11, r20=20))
    if ending in ("one", "two", "miss"):
        assert now.phase == Phase.TRY
        return (
            table.rush(2)
            if ending == "two"
            else table.kick(l20=20, r20=1 + 19 * (ending == "miss"))
        )
    now.down, now.to_go, now.spot = 4, 10, 98 if ending == "safety" else 20
    if ending == "pick-six":
        table.chart("turnovers.return_yards", 99).rate("FS", interception_td="G")
        return table.intercept(card(), card())
    if ending == "muffed-punt":
        now.spot = 65
        return table.down(Call.PUNT, card(l20=10, r20=10), card(l20=11))
    yards = {"touchdown": 20, "downs": 0, "safety": -2}
    return table.kick() if ending == "field-goal" else table.rush(yards[ending])


SUDDEN, ANSWERED, BOTH = Overtime.SUDDEN_DEATH, Overtime.FIELD_GOAL_ANSWERED, Overtime.BOTH_POSSESS


@pytest.mark.parametrize(
    ("form", "drives", "score"),
    [
        (SUDDEN, "field-goal", (3, 0)),
        (SUDDEN, "downs touchdown", (0, 6)),
        (ANSWERED, "touchdown", (6, 0)),
        (ANSWERED, "field-goal downs", (3, 0)),
        (ANSWERED, "field-goal touchdown", (3, 6)),
        (ANSWERED, "field-goal field-goal field-goal", (6, 3)),
        (ANSWERED, "downs field-goal", (0, 3)),
        (ANSWERED, "muffed-punt field-goal", (3, 0)),
        (ANSWERED, "safety", (0, 2)),
        (BOTH, "field-goal downs", (3, 0)),
        (BOTH, "field-goal touchdown", (3, 6)),
        (BOTH, "touchdown one downs", (7, 0)),
        (BOTH, "touchdown one field-goal", (7, 3)),
        (BOTH, "touchdown one touchdown two", (7, 8)),
        (BOTH, "touchdown one touchdown miss", (7, 6)),
        (BOTH, "touchdown miss touchdown one", (6, 7)),
        (BOTH, "touchdown one touchdown one touchdown", (13, 7)),
        (BOTH, "pick-six", (0, 6)),
        (BOTH, "safety", (0, 2)),
    ],
)
@pytest.mark.parametrize("playoff", [False, True])
def test_overtime_ends_with_the_last_of_these_and_no_try_follows(form, drives, score, playoff):
    table = overtime(form, playoff)
    for ending in drives.split():
        assert not table.game.over
        drive(table, ending)
    assert table.game.over and table.score == score


@pytest.mark.parametrize(("playoff", "seconds", "timeouts"), [(False, 600, 2), (True, 900, 3)])
def test_a_level_overtime_is_a_tie_but_a_playoff_game_goes_on(playoff, seconds, timeouts):
    table = overtime(BOTH, playoff)
    assert (table.now.seconds, table.team().timeouts) == (seconds, timeouts)
    table.now.seconds = 10
    table.rush(5)
    assert (table.game.over, table.now.quarter) == (not playoff, 5 + playoff)
    assert table.next == (OFFENSE, 2, 5, 70)


def test_a_third_overtime_starts_with_a_kickoff():
    table = overtime(BOTH, playoff=True).situation(quarter=6, seconds=10)
    table.rush(5)
    assert (table.now.quarter, table.now.phase) == (7, Phase.KICKOFF)


@pytest.mark.parametrize("playoff", [False, True])
def test_an_era_without_overtime_has_it_only_in_the_playoffs(playoff):
    table = PlainTable().era(overtime=Overtime.NONE).situation(quarter=4, seconds=10)
    table.game.playoff = playoff
    table.rush(5)
    assert table.game.over != playoff


def test_a_playoff_game_that_nobody_can_win_is_settled_by_a_coin():
    table = overtime(BOTH, playoff=True).situation(quarter=LAST_PERIOD + 1)
    table.run(play_down)
    assert table.game.over and sorted(table.score) == [0, 1]
