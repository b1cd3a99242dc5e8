"""Flags, the fouls they turn out to be, and their enforcement."""

import pytest

from sim.football.play import PlayType, Result, Score
from sim.football.situation import Phase
from sim.sideline.downs.sequence import between_downs
from sim.sideline.table.listener import Event
from sim.sideline.terms import Action, Call, Foul, FoulSection, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

NAMED = card()  # the draw that names a foul
TO_THE_TEN = card(l20=11, r20=5)
HOLDS, GRABS = {"l20": 2, "flag": "yes"}, {"l20": 20, "flag": "yes"}


def strict(**situation):
    """LG blocks and MLB tackles; they, the carrier and both corners have penalty ranges of 2."""
    table = PlainTable().situation(**situation).answer(accept_penalty=1)
    table.chart("lanes.blocker", Slot.LG).chart("lanes.defender", Post.MLB)
    for who in ("LG", "RB", "MLB", "RCB", "LCB"):
        table.rate(who, penalty=2, pass_penalty=2, tackle=20)
    holding = dict.fromkeys(
        ("run_block_offense", "pass_block_offense", "yac_offense"), Foul.OFFENSIVE_HOLDING
    )
    return table.fouls(
        **holding,
        **{"return": Foul.OFFENSIVE_HOLDING},
        tackle_defense=Foul.FACE_MASK,
        return_coverage=Foul.FACE_MASK,
        coverage_defense=Foul.DEFENSIVE_PASS_INTERFERENCE,
    )


def interference(table, *after, **throw):
    """The cover man fouls, and then the pass is thrown."""
    return table.pin(cover=Action.COVERAGE).throw(*after, NAMED, cover=GRABS, **throw)


@pytest.mark.parametrize(
    ("flag", "size", "l20", "foul"),
    [("yes", 2, 2, 1), ("yes", 2, 3, 0), ("no", 2, 2, 0), ("yes", 0, 1, 0)],
)
def test_a_flag_is_a_foul_if_the_results_l20_is_in_the_actors_range(flag, size, l20, foul):
    """PEN-01, PEN-02"""
    table = strict().rate("LG", penalty=size)
    play = table.rush(5, *[NAMED] * foul, l20=l20, flag=flag)
    assert (play.foul, play.foul_player) == (
        Foul.OFFENSIVE_HOLDING * foul,
        table.place("LG") * foul,
    )


@pytest.mark.parametrize(("size", "l20", "foul"), [(2, 19, 1), (2, 18, 0), (2, 1, 0), (0, 20, 0)])
def test_a_defenders_range_runs_down_from_20(size, l20, foul):
    """PEN-02"""
    table = strict().pin(run=Action.TACKLE).rate("MLB", penalty=size)
    assert table.rush(5, *[NAMED] * foul, l20=l20, flag="yes").foul == Foul.FACE_MASK * foul


def test_a_lineman_has_one_range_for_runs_and_another_for_passes():
    """PEN-02"""
    table = strict().rate("LG", penalty=0, pass_penalty=2)
    assert not table.rush(5, **HOLDS).foul
    assert table.down(Call.QUICK, card(), card(**HOLDS), card(), card(), NAMED).foul


@pytest.mark.parametrize(("l20", "side"), [(3, OFFENSE), (4, None), (17, None), (18, DEFENSE)])
def test_a_kicking_unit_fouls_on_low_numbers_and_the_rush_on_high(l20, side):
    """PEN-02"""
    play = strict(spot=20).kick(*[NAMED] * (side is not None), l20=l20, flag="yes")
    assert (play.foul_side if play.foul else None) == side


@pytest.mark.parametrize(("l20", "side"), [(3, DEFENSE), (4, None), (17, None), (18, OFFENSE)])
def test_a_return_unit_fouls_on_low_numbers_and_the_coverage_on_high(l20, side):
    """PEN-02"""
    play = strict().kickoff(TO_THE_TEN, card(l20=l20, flag="yes"), *[NAMED] * (side is not None))
    assert (play.foul_side if play.foul else None) == side


@pytest.mark.parametrize(
    ("action", "marks", "hit", "section"),
    [
        (Action.READ_HOLE, HOLDS, 0, FoulSection.RUN_OFFENSE),
        (Action.BLOCK, HOLDS, 0, FoulSection.RUN_BLOCK_OFFENSE),
        (Action.SPIN, HOLDS, 0, FoulSection.YAC_OFFENSE),
        (Action.PURSUE, GRABS, 0, FoulSection.RUN_DEFENSE),
        (Action.BLOCKING_MATCHUP, GRABS, 0, FoulSection.RUN_BLOCK_DEFENSE),
        (Action.TACKLE_BIG_HIT, GRABS, 0, FoulSection.TACKLE_DEFENSE),
        (Action.TACKLE_BIG_HIT, GRABS, 20, FoulSection.HITS),
    ],
)
def test_a_new_l20_in_the_actions_section_names_the_foul(action, marks, hit, section):
    """PEN-03"""
    table = strict().pin(run=action).rate("MLB", hit=hit)
    table.chart("penalties.foul", Foul.CHOP_BLOCK, (section, 13))
    assert table.rush(5, card(l20=13), **marks).foul == Foul.CHOP_BLOCK


@pytest.mark.parametrize(
    ("in_air", "foul"), [("pbu", Foul.DEFENSIVE_PASS_INTERFERENCE), ("b-hit", Foul.TAUNTING)]
)
def test_a_defender_who_plays_the_ball_or_the_man_may_foul(in_air, foul):
    """PEN-03"""
    assert strict().fouls(hits=Foul.TAUNTING).throw(NAMED, in_air=in_air, **GRABS).foul == foul


def test_fouls_by_both_sides_offset_and_the_down_is_replayed():
    """PEN-01"""
    table = strict(down=2, to_go=4).pin(cover=Action.COVERAGE)
    play = table.down(Call.QUICK, card(), card(**HOLDS), card(**GRABS), card(), NAMED, NAMED)
    assert (play.kind, play.result, play.yards, play.foul) == (PlayType.NO_PLAY, Result.NONE, 0, 0)
    assert table.next == (OFFENSE, 2, 4, 65) and len(table.events(Event.OFFSETTING)) == 2


def test_of_one_sides_fouls_only_the_worst_is_enforced():
    """PEN-01"""
    table = strict().rate("QB", penalty=2)
    play = table.down(Call.QUICK, card(), card(**HOLDS), card(**HOLDS), card(), NAMED, NAMED)
    assert play.foul == Foul.OFFENSIVE_HOLDING and table.next == (OFFENSE, 1, 20, 75)


def test_a_foul_before_an_interception_outweighs_a_longer_one_on_its_return():
    """PEN-01"""
    table = strict().fouls(coverage_defense=Foul.OFFSIDE).rate("QB", interception_hi=20)
    interference(table, card(), card(), card(**HOLDS), NAMED, l20=20, r10=1)
    assert table.next == (OFFENSE, 1, 5, 60)


def test_a_foul_on_a_breakaway_is_enforced_from_the_spot_before_the_break():
    """PEN-04"""
    table = strict().pin(run=Action.JUKE, breakaway=Action.JUKE).rate("RB", breakaway=8)
    play = table.rush(5, card(), card(**HOLDS), NAMED, l20=8)
    assert play.yards == 5 + 3 and table.next == (OFFENSE, 1, 12, 65 - 8 + 10)


def test_a_foul_on_a_long_return_is_enforced_from_the_spot_before_the_break():
    """PEN-04"""
    table = strict().rate("WR3", DEFENSE, kick_return_long=17).chart("returns.long_return", 99)
    table.kickoff(TO_THE_TEN, card(r20=17, **HOLDS), NAMED)
    assert table.next == (DEFENSE, 1, 10, 100 - (10 + 18 + 17 - 10))


def test_a_foul_on_a_return_is_spotted_l10_short_of_its_end():
    """PEN-05"""
    table = strict()
    play = table.kickoff(TO_THE_TEN, card(r20=12, l10=4, **HOLDS), NAMED)
    assert play.return_yards == 30 - 4 and table.next == (DEFENSE, 1, 10, 100 - (10 + 26 - 10))


@pytest.mark.parametrize(("yards", "kept"), [(20, 20 - 4), (22, 11 - 4)])
def test_a_turnover_return_of_over_20_is_halved_first(yards, kept):
    """PEN-05"""
    table = strict().chart("turnovers.return_yards", yards)
    table.intercept(card(), card(l10=4, **HOLDS), NAMED)
    assert table.next == (DEFENSE, 1, 10, 42 - kept + 10)


def test_a_foul_by_the_coverage_is_added_to_the_return_or_to_the_next_kickoff():
    table = strict()
    table.kickoff(TO_THE_TEN, card(**GRABS), NAMED)
    assert table.next == (DEFENSE, 1, 10, 100 - (10 + 20 + 15))
    table = strict().chart("turnovers.return_yards", 60).rate("FS", interception_td="G")
    table.intercept(card(), card(**GRABS), NAMED)
    assert table.score == (0, 6) and table.game.kickoff_shift == 15


def test_kickers_who_foul_do_not_keep_a_fumble_but_kick_again():
    table = strict().chart("returns.doubles", 2)
    table.kickoff(card(r20=5, **HOLDS), card(), card(l20=11), card(), NAMED)
    assert (table.now.phase, table.now.offense) == (Phase.KICKOFF, OFFENSE)
    assert table.kickoff(TO_THE_TEN, card(r20=5)).spot == 70


def test_a_declined_foul_leaves_the_play_as_it_was():
    table = strict().answer(accept_penalty=0)
    play = interference(table)
    assert (play.foul, play.yards, table.next) == (Foul.NONE, 7, (OFFENSE, 2, 3, 58))


@pytest.mark.parametrize(("spot", "after"), [(65, (OFFENSE, 1, 10, 58)), (5, (OFFENSE, 1, 1, 1))])
def test_interference_puts_the_ball_where_it_was_thrown_or_on_the_1(spot, after):
    table = strict(down=3, spot=spot)
    interference(table, l20=18)
    assert table.next == after


def test_with_no_pass_thrown_interference_is_holding():
    table = strict().pin(cover=Action.COVERAGE).rate("QB", pocket=0)
    table.rate("RCB", quick_cover=20).rate("LCB", quick_cover=20)
    draws = card(), card(), card(pocket="yes", **GRABS), card(), card(), NAMED
    assert table.down(Call.QUICK, *draws).foul == Foul.DEFENSIVE_HOLDING


def test_a_personal_foul_is_added_to_the_gain():
    table = strict(down=3).pin(run=Action.TACKLE)
    assert table.rush(4, NAMED, **GRABS).yards == 4 and table.next == (OFFENSE, 1, 10, 46)


def test_a_personal_foul_on_a_touchdown_is_enforced_on_the_kickoff():
    table = strict(spot=12).pin(run=Action.TACKLE)
    table.rush(12, NAMED, **GRABS)
    table.kick()
    assert table.score == (7, 0) and table.kickoff(card(l20=11, r20=20)).spot == 50


def test_a_15_yard_foul_by_the_defense_at_its_own_12_is_half_the_distance():
    table = strict(spot=12).pin(run=Action.TACKLE)
    assert table.rush(0, NAMED, **GRABS).foul_yards == 6 and table.next == (OFFENSE, 1, 6, 6)


def test_the_offense_too_loses_at_most_half_the_distance():
    table = strict(spot=92)
    table.rush(5, NAMED, **HOLDS)
    assert table.next == (OFFENSE, 1, 14, 96)


def test_holding_in_the_offenses_own_end_zone_is_a_safety():
    table = strict(down=2, spot=99)
    play = table.down(Call.QUICK, card(), card(**HOLDS), card(), card(), NAMED)
    assert (play.down, play.scored, play.scorer) == (2, Score.SAFETY, DEFENSE)
    assert (table.score, table.now.phase, table.now.offense) == ((0, 2), Phase.FREE_KICK, OFFENSE)


def test_a_lineman_downfield_is_not_in_his_own_end_zone():
    table = strict(spot=99).fouls(pass_block_offense=Foul.INELIGIBLE_DOWNFIELD)
    table.down(Call.QUICK, card(), card(**HOLDS), card(), card(), NAMED)
    assert table.next == (OFFENSE, 1, 10, 99)


@pytest.mark.parametrize(("down", "after"), [(2, (OFFENSE, 3, 20, 75)), (4, (DEFENSE, 1, 10, 25))])
def test_grounding_also_costs_the_down(down, after):
    table = strict(down=down).rate("QB", penalty=1)
    table.down(Call.QUICK, card(), card(l20=15), card(l20=15, grounding=20), card(l20=18))
    assert table.next == after


def test_a_try_is_taken_again_from_where_the_foul_leaves_it():
    table = strict(phase=Phase.TRY).fouls(kicking=Foul.OFFENSIVE_HOLDING)
    table.kick(NAMED, **HOLDS)
    assert (table.score, table.now.phase) == ((0, 0), Phase.TRY)
    assert table.kick().spot == 25 and table.score == (1, 0)


@pytest.mark.parametrize(("to_go", "after"), [(10, 10), (20, 35)])
def test_a_foul_after_the_whistle_moves_the_chains_only_with_a_new_series(to_go, after):
    table = strict(to_go=to_go, spot=50)
    table.game.post_play_foul, table.game.post_play_side = Foul.TAUNTING, OFFENSE
    table.run(between_downs)
    assert table.next == (OFFENSE, 1, after, 65)


@pytest.mark.parametrize("quarter", [2, 4])
def test_an_accepted_defensive_foul_on_a_halfs_last_play_brings_one_untimed_down(quarter):
    table = strict(quarter=quarter, seconds=10, score=(0, 3))
    interference(table, l20=18)
    assert (table.now.quarter, table.now.seconds, table.game.over) == (quarter, 0, False)
    table.down(Call.DIVE, card(snap="false-start", snap_offense="lg", r20=1))
    assert (table.now.quarter, table.game.over) == (quarter, False)
    table.rush(5)
    assert table.game.over if quarter == 4 else table.now.quarter == 3


def test_the_offenses_own_foul_does_not_extend_the_half():
    table = strict(quarter=2, seconds=10)
    table.rush(5, NAMED, **HOLDS)
    assert table.now.quarter == 3


def test_a_foul_by_the_coverage_extends_the_half_for_the_returners():
    table = strict(quarter=2, seconds=10)
    table.kickoff(TO_THE_TEN, card(**GRABS), NAMED)
    assert (table.now.quarter, table.now.offense) == (2, DEFENSE)
