"""The coach where the clock or overtime changes the right answer."""

import pytest

from sim.football.situation import Phase
from sim.sideline.charts.coach_layout import Stance
from sim.sideline.charts.layout import PlayKind
from sim.sideline.coach.reading import stance_of
from sim.sideline.terms import Action, Call, Foul, Post
from tests.sim.sideline.coach.test_coach_decisions import calls, coached, late, usual_call
from tests.sim.sideline.plain_charts import DEFENSE
from tests.sim.sideline.tabletop import card


def test_level_in_overtime_he_hurries_unless_the_game_cannot_end_in_a_tie():
    table = late(200, 0, quarter=5, spot=70)
    assert stance_of(table.game) >= Stance.CHASE
    table.game.playoff = True
    assert stance_of(table.game) == Stance.NORMAL


def test_a_point_behind_after_an_overtime_touchdown_he_goes_for_the_win():
    assert set(calls(late(200, -1, quarter=5, phase=Phase.TRY))) == {"play"}


def test_without_time_outs_he_kicks_onside_sooner():
    def kick(timeouts):
        return usual_call(late(130, -5, phase=Phase.KICKOFF, timeouts=(timeouts, 3)))

    assert (kick(0), kick(3)) == ("onside", "kickoff")


def test_killing_the_clock_he_stays_on_the_ground_and_in_bounds():
    table = late(110, 3).chart("offensive_coordinators.play", Call.SWEEP)
    assert set(calls(table)) == {"play"} and table.game.calls.play < Call.EDGE


def test_a_leading_defense_does_not_stop_the_clock_for_the_offense():
    table = late(100, -2, down=3, spot=70)
    table.rush(2)
    assert (table.now.down, table.team(DEFENSE).timeouts) == (4, 3)


def test_he_never_gives_up_a_touchdown_for_a_penalty():
    table = coached(spot=2, to_go=2).pin(run=Action.PURSUE).fouls(run_defense=Foul.OFFSIDE)
    table.chart("lanes.defender", Post.MLB).rate("MLB", penalty=2)
    table.rush(2, card(), l20=20, flag="yes")
    assert table.game.down.flag_count and table.score == (6, 0)


@pytest.mark.parametrize("timeouts", [0, 2])
def test_a_delay_of_game_does_not_run_out_a_hurrying_teams_half(timeouts):
    """TIME-04"""
    table = late(40, -6, timeouts=(timeouts, 3))
    table.chart("game_center.post_play_foul", Foul.DELAY_OF_GAME, PlayKind.NORMAL)
    table.rush(5, snap={"snap": "post-play"})
    assert table.now.seconds >= 20
