"""Where a foul is enforced from, on breakaways, kicks, tries and in the end zones."""

import pytest

from sim.football.fixture import AWAY, HOME
from sim.football.play import PlayType, Result, Score
from sim.football.situation import Phase
from sim.sideline.charts.kick_layout import Doubles, Lateral
from sim.sideline.downs.penalties import MOST_STALLED
from sim.sideline.downs.sequence import between_downs
from sim.sideline.table.listener import Question
from sim.sideline.terms import Action, Call, Foul, KickDefense, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

ANY = NAMED = card()
KEPT, LOST = card(l20=10), card(l20=11)
HOLDS, GRABS = {"l20": 2, "flag": "yes"}, {"l20": 20, "flag": "yes"}


def strict(**situation):
    """LG blocks, MLB tackles and RCB covers. The offense's fouls are holding."""
    table = PlainTable().situation(**situation).answer(accept_penalty=1)
    table.chart("lanes.blocker", Slot.LG).chart("lanes.defender", Post.MLB)
    table.chart("packages.cover_man", Post.RCB).chart("penalties.foul", Foul.OFFENSIVE_HOLDING)
    for who in ("QB", "LG", "RB", "MLB", "RCB"):
        table.rate(who, penalty=2, tackle=20)
    table.rate("LG", pass_penalty=2)
    return table.fouls(
        tackle_defense=Foul.FACE_MASK,
        return_coverage=Foul.FACE_MASK,
        coverage_defense=Foul.DEFENSIVE_PASS_INTERFERENCE,
    )


def test_the_side_that_was_fouled_chooses_and_holding_wipes_out_an_incompletion_too():
    table = strict(down=2)
    play = table.down(Call.QUICK, ANY, card(**HOLDS), ANY, card(l20=18), NAMED)
    assert table.asked[0] == (Question.ACCEPT_PENALTY, DEFENSE)
    assert (play.kind, play.call, table.next) == (
        PlayType.NO_PLAY,
        Call.QUICK,
        (OFFENSE, 2, 20, 75),
    )


def test_holding_wipes_out_a_touchdown():
    table = strict(spot=4)
    play = table.rush(5, NAMED, **HOLDS)
    assert (play.scored, play.yards, table.next) == (Score.NONE, 0, (OFFENSE, 1, 14, 14))


def test_grounding_stays_an_incomplete_pass():
    """POCKET-13"""
    play = strict().down(Call.QUICK, ANY, LOST, card(l20=15, grounding=20), card(l20=18))
    assert (play.result, play.foul) == (Result.INCOMPLETE, Foul.INTENTIONAL_GROUNDING)


@pytest.mark.parametrize(("spot", "safety"), [(98, True), (97, False)])
def test_grounding_from_a_pocket_in_the_end_zone_is_a_safety(spot, safety):
    table = strict(spot=spot)
    play = table.down(Call.QUICK, ANY, LOST, card(l20=15, grounding=20), card(l20=18))
    assert table.score == (0, 2 * safety)
    assert (play.foul, play.foul_yards) == (Foul.INTENTIONAL_GROUNDING, 1 - safety)


def test_holding_on_a_run_or_a_bad_formation_is_no_safety():
    table = strict(spot=99)
    table.rush(5, NAMED, **HOLDS)
    assert table.score == (0, 0)
    table.fouls(pass_block_offense=Foul.ILLEGAL_FORMATION)
    table.down(Call.QUICK, ANY, card(**HOLDS), ANY, ANY, NAMED)
    assert table.score == (0, 0)


def breakaway(table, yards, *after, **open_field):
    """A run breaks away after these yards, and the back holds in the open field."""
    table.pin(breakaway=Action.JUKE).rate("RB", breakaway=1)
    return table.rush(yards, ANY, card(**HOLDS | open_field), *after, NAMED, l20=1)


@pytest.mark.parametrize(("yards", "kind"), [(-2, PlayType.RUN), (-3, PlayType.NO_PLAY)])
def test_a_foul_on_a_breakaway_keeps_the_run_only_if_it_had_gained(yards, kind):
    """PEN-04: the block that sprang him adds R+."""
    table = strict()
    assert breakaway(table, yards).kind == kind
    assert table.next == (OFFENSE, 1, 20 - (yards + 3), 75 - (yards + 3))


@pytest.mark.parametrize(("l20", "result"), [(10, Result.COMPLETE), (20, Result.INTERCEPTED)])
def test_interference_is_called_on_any_pass_that_was_thrown(l20, result):
    """PEN-03: it is a first down, and at least a yard."""
    table = strict(down=3).pin(cover=Action.COVERAGE).rate("QB", interception_hi=20)
    picked = [card(quick=(0, 0)), ANY, ANY] * (result == Result.INTERCEPTED)
    play = table.throw(*picked, NAMED, cover=GRABS, l20=l20, r10=1, quick=(0, 0))
    assert (play.foul, play.foul_side) == (Foul.DEFENSIVE_PASS_INTERFERENCE, DEFENSE)
    assert play.first_down and table.next == (OFFENSE, 1, 10, 64)


@pytest.mark.parametrize(("yards", "spot"), [(-4, 50), (1, 49), (64, 1)])
def test_a_personal_foul_is_added_to_a_gain_but_not_to_a_loss(yards, spot):
    table = strict().pin(run=Action.TACKLE)
    table.rush(yards, NAMED, **GRABS)
    assert table.next == (OFFENSE, 1, min(10, spot), spot)


def test_a_personal_foul_gives_back_a_lost_fumble():
    table = strict().pin(run=Action.TACKLE)
    table.rush(5, LOST, ANY, NAMED, snap={"fumble": "yes"}, r10=2, **GRABS)
    assert table.next == (OFFENSE, 1, 10, 50)


def test_a_personal_foul_on_a_touchdown_is_logged_with_it_unless_it_is_declined():
    table = strict(spot=12).pin(run=Action.TACKLE)
    play = table.rush(12, NAMED, **GRABS)
    assert (play.foul, play.foul_side, play.foul_yards) == (Foul.FACE_MASK, DEFENSE, 15)
    table = strict(spot=12).pin(run=Action.TACKLE).answer(accept_penalty=0)
    table.rush(12, NAMED, **GRABS)
    table.kick()
    assert table.kickoff(card(l20=11, r20=20)).spot == 65


def test_a_personal_foul_on_a_two_point_try_has_it_taken_again():
    table = strict(phase=Phase.TRY).pin(run=Action.TACKLE)
    table.rush(1, NAMED, **GRABS)
    assert table.now.phase == Phase.TRY
    assert table.pin(run=Action.BLOCK).rush(1).spot == 1 and table.score == (2, 0)


def test_offsetting_fouls_on_a_try_have_it_taken_again_from_the_same_spot():
    """PEN-01"""
    table = strict(phase=Phase.TRY).pin(cover=Action.COVERAGE)
    table.rush(5, NAMED, **HOLDS)
    table.down(Call.QUICK, ANY, card(**HOLDS), card(**GRABS), ANY, NAMED, NAMED)
    assert table.rush(5).spot == 12


def test_offsetting_fouls_on_a_halfs_last_play_bring_an_untimed_down():
    """PEN-01"""
    table = strict(quarter=2, seconds=10).pin(cover=Action.COVERAGE)
    table.down(Call.QUICK, ANY, card(**HOLDS), card(**GRABS), ANY, NAMED, NAMED)
    assert (table.now.quarter, table.now.seconds) == (2, 0)


def test_of_two_fouls_as_long_the_one_with_a_first_down_is_enforced():
    """PEN-01"""
    table = strict(down=2).pin(pass_block=Action.PASS_RUSH, cover=Action.COVERAGE)
    table.fouls(pass_rush_defense=Foul.OFFSIDE, coverage_defense=Foul.DEFENSIVE_HOLDING)
    table.rate("LDE", penalty=2)
    table.down(Call.QUICK, ANY, card(**GRABS), card(**GRABS), card(l20=18), NAMED, NAMED)
    assert table.next == (OFFENSE, 1, 10, 60)


def test_the_kickers_foul_is_added_to_the_end_of_the_return():
    table = strict().rate("K", kickoff=60)
    table.kickoff(card(r20=20, **HOLDS), card(r20=2), NAMED)
    assert table.next == (DEFENSE, 1, 10, 100 - (5 + 20 + 10)) and table.game.kickoff_shift == 0
    table = strict(down=4)
    table.down(Call.PUNT, card(**HOLDS), card(r20=2), NAMED)
    assert table.next == (DEFENSE, 1, 10, 100 - (18 + 8 + 10))


def test_a_foul_on_a_return_is_at_most_half_the_distance_to_either_goal():
    """PEN-05"""
    table = strict().rate("WR3", DEFENSE, kick_return_yards=0)
    table.kickoff(card(l20=11, r20=5), card(r20=4, l10=4, **HOLDS), NAMED)
    assert table.next == (DEFENSE, 1, 10, 95)
    table = strict().chart("returns.coverage_win", 60)
    table.kickoff(card(l20=11, r20=5), card(**GRABS), NAMED)
    assert table.next == (DEFENSE, 1, 6, 6)


@pytest.mark.parametrize(("l10", "spot"), [(4, 99), (5, 90)])
def test_the_returners_foul_in_their_end_zone_is_enforced_from_the_twenty(l10, spot):
    """PEN-05"""
    table = strict(spot=12).chart("turnovers.return_yards", 8)
    table.intercept(ANY, card(l10=l10, **HOLDS), NAMED, length=15)
    assert table.next == (DEFENSE, 1, 10, spot)


def test_kickers_who_foul_on_a_kickoff_that_they_recover_have_no_play():
    table = strict().chart("returns.doubles", Doubles.FUMBLE)
    play = table.kickoff(card(r20=5, **HOLDS), ANY, LOST, ANY, NAMED)
    assert (play.kind, play.fumble, play.foul) == (PlayType.NO_PLAY, False, Foul.OFFENSIVE_HOLDING)


@pytest.mark.parametrize(
    ("foul", "down", "after"),
    [(Foul.TAUNTING, 2, (OFFENSE, 2, 25, 65)), (Foul.DELAY_OF_GAME, 1, (OFFENSE, 1, 15, 55))],
)
def test_a_foul_after_the_whistle_is_enforced_once_and_a_delay_lengthens_first_down(
    foul, down, after
):
    """SNAP-09"""
    table = strict(down=down, spot=50)
    table.game.post_play_foul, table.game.post_play_side = foul, OFFENSE
    table.run(between_downs)
    assert table.next == after and table.game.post_play_foul == Foul.NONE


def test_taunting_after_a_touchdown_is_enforced_on_the_kickoff():
    """SNAP-09"""
    table = strict(phase=Phase.TRY)
    table.game.post_play_foul, table.game.post_play_side = Foul.TAUNTING, OFFENSE
    table.run(between_downs)
    assert table.kick().spot == 15 and table.kickoff(card(l20=11), card(r20=2)).spot == 80


def test_after_four_downs_that_take_no_time_nothing_is_called_until_the_clock_moves():
    table = strict(spot=30)
    jumps = card(snap="false-start", snap_offense="lg", r20=1, l20=5)
    for _ in range(MOST_STALLED):
        assert table.down(Call.DIVE, jumps).foul == Foul.FALSE_START
    assert table.now.seconds == 800
    assert table.down(Call.DIVE, jumps, card(**HOLDS)).foul == Foul.NONE
    for _ in range(MOST_STALLED):
        assert table.down(Call.DIVE, jumps).foul == Foul.FALSE_START


def test_fouls_are_judged_the_same_way_when_the_home_team_has_the_ball():
    """PEN-01"""
    table = PlainTable().answer(accept_penalty=1).situation(spot=99)
    table.fouls(pass_block_offense=Foul.OFFENSIVE_HOLDING).now.offense = HOME
    table.rate("LG", DEFENSE, pass_penalty=2).down(Call.QUICK, ANY, card(**HOLDS), ANY, ANY, NAMED)
    assert table.score == (2, 0) and (Question.ACCEPT_PENALTY, AWAY) in table.asked
    table.situation().now.offense = HOME
    play = table.rate("RDE", OFFENSE, penalty=2).rush(2, snap={"snap": "offsides", "r20": 20})
    assert play.foul_side == AWAY and table.next == (HOME, 1, 5, 60)


def test_a_return_for_a_touchdown_stands_whatever_the_coverage_did():
    """PEN-05"""
    table = strict().chart("returns.coverage_win", 80)
    play = table.kickoff(card(l20=11, r20=5), card(**GRABS), NAMED)
    assert (table.score, play.end, table.game.kickoff_shift) == ((0, 6), 100, 15)


def test_the_returners_foul_is_declined_when_the_kickers_come_up_with_the_ball():
    """PEN-01, TRICK-09"""
    table = strict().chart("tricks.first_lateral", Lateral.FUMBLE)
    draws = card(l20=11, r20=5), card(**HOLDS), LOST, ANY, NAMED
    play = table.kickoff(*draws, kick_defense=KickDefense.LATERALS)
    assert (play.foul, table.next) == (Foul.NONE, (OFFENSE, 1, 10, 20))
