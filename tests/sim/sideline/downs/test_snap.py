"""Snapping the ball. A plain Dive gains 5."""

import pytest

from sim.football.play import PlayType
from sim.sideline.charts.layout import PlayKind
from sim.sideline.coach.calls import call_down
from sim.sideline.downs.sequence import between_downs, resolve_down
from sim.sideline.terms import Action, Call, Defense, Foul, Package, Unit
from tests.sim.sideline.tabletop import Table, card


def dive(table, *draws):
    return table.call(Call.DIVE).stack(*draws).play()


def test_the_coordinators_draw_comes_first_then_the_call_draw_then_the_snap():
    """SNAP-01: the first two draws' snap events are ignored."""
    table = Table().rate("LT", penalty=6).chart("defensive_coordinators.call", Defense.MAN)
    table.chart("offensive_coordinators.play", Call.DIVE)
    table.chart("offensive_coordinators.package", Package.BASE)
    early = card(snap="false-start", r20=1)
    table.stack(early, early, early)
    table.run(lambda game: (call_down(game), resolve_down(game)))
    assert table.game.play.foul == Foul.FALSE_START


@pytest.mark.parametrize(
    ("event", "who", "foul"),
    [("false-start", "RG", Foul.FALSE_START), ("illegal-snap", "QB", Foul.ILLEGAL_SNAP)],
)
def test_an_offensive_foul_before_the_snap_stops_the_play(event, who, foul):
    """SNAP-02"""
    table = Table().rate(who, penalty=3)
    down = dive(table, card(snap=event, snap_offense="rg", r20=3))
    assert (down.kind, down.foul, down.foul_player) == (PlayType.NO_PLAY, foul, table.place(who))
    assert (table.now.down, table.now.to_go, table.now.spot) == (1, 15, 70)
    assert dive(table, card(snap=event, snap_offense="rg", r20=4), card()).foul == Foul.NONE


def test_offside_is_whistled_within_the_defenders_range():
    """SNAP-03"""
    table = Table().rate("LDT", penalty=3)
    down = dive(table, card(snap="offsides", snap_defense="ldt", r20=18))
    assert (down.foul, down.foul_player, table.now.to_go) == (Foul.OFFSIDE, table.place("LDT"), 5)
    assert dive(table, card(snap="offsides", snap_defense="ldt", r20=17), card()).foul == Foul.NONE


@pytest.mark.parametrize(
    "snap", [{"snap": "offsides", "r20": 20}, {"snap": "hard-count", "r20": 5}]
)
@pytest.mark.parametrize(("accept", "spot"), [(1, 60), (0, 47)])
def test_on_a_free_play_the_offense_takes_the_gain_or_the_penalty(snap, accept, spot):
    """SNAP-03, SNAP-04"""
    table = Table().rate("RDE", penalty=1).answer(accept_penalty=accept)
    dive(table, card(l20=20, **snap), card(l20=5 if not accept else 20, ds=(1, 10)))
    assert table.now.spot == spot


def test_a_defender_with_no_penalty_range_is_never_offside():
    """SNAP-03"""
    table = Table()
    dive(table, card(snap="offsides", r20=20), card())
    assert table.game.down.flag_count == 0


def test_a_hard_count_works_within_the_qb_rating():
    """SNAP-04"""
    for number in 6, 12:
        down = dive(
            Table().rate("QB", qb_rating=12).rate("RDE", penalty=1),
            card(snap="hard-count", r20=number),
        )
        assert (down.kind, down.foul) == (PlayType.NO_PLAY, Foul.OFFSIDE)
    down = dive(
        Table().rate("QB", qb_rating=12).rate("RDE", penalty=1),
        card(snap="hard-count", r20=13),
        card(),
    )
    assert (down.yards, down.foul) == (5, Foul.NONE)


@pytest.mark.parametrize(
    ("play", "r20", "later_draws"),
    [(Call.DEEP, 14, 0), (Call.SWING, 14, 0), (Call.DEEP, 15, 3), (Call.DIVE, 14, 1)],
)
def test_an_end_draws_a_false_start_on_passes_only(play, r20, later_draws):
    """SNAP-05"""
    snap = card(snap="end-draws-false-start", snap_defense="lde", r20=r20)
    table = Table().rate("LDE", pressure=14).rate("LT", penalty=1)
    table.call(play).stack(snap, *[card()] * later_draws)
    assert table.play().foul == (Foul.NONE if later_draws else Foul.FALSE_START)


def test_the_formation_is_checked_by_a_new_draw_after_the_play():
    """SNAP-06"""
    table = Table().rate("QB", penalty=2).answer(accept_penalty=1)
    table.chart("penalties.foul", Foul.ILLEGAL_SHIFT)
    snap = card(snap="formation", r20=1)
    assert dive(table, snap, card(r20=1), card(r20=3)).foul == Foul.NONE
    assert dive(table, snap, card(), card(r20=2), card()).foul == Foul.ILLEGAL_SHIFT


@pytest.mark.parametrize(
    ("event", "play", "who", "r10", "later_draws", "fumbles"),
    [
        ("fumble-snap", Call.DIVE, "RB", 4, 1, True),
        ("fumble-snap", Call.QUICK, "TE", 4, 1, True),
        ("fumble-snap", Call.DIVE, "RB", 5, 1, False),
        ("fumble-exchange", Call.DIVE, "RB", 4, 1, True),
        ("fumble-exchange", Call.DIVE, "QB", 4, 1, False),
        ("fumble-exchange", Call.QUICK, "TE", 4, 3, False),
    ],
)
def test_a_snap_or_exchange_is_fumbled_within_the_lower_fum(
    event, play, who, r10, later_draws, fumbles
):
    """SNAP-07"""
    table = Table().rate("QB", snap_fumble=4).keep_fumbles().call(play, who)
    assert table.stack(card(snap=event, r10=r10), *[card()] * later_draws).play().fumble == fumbles


@pytest.mark.parametrize(("r20", "left"), [(8, (2, 3)), (9, (3, 2))])
def test_even_burns_the_offenses_time_out_and_odd_the_defenses(r20, left):
    """SNAP-08"""
    table = Table()
    assert dive(table, card(snap="burned-time-out", r20=r20), card()).yards == 5
    assert (table.team().timeouts, table.team(Unit.DEFENSE).timeouts) == left


@pytest.mark.parametrize(
    ("unit", "action", "becomes"),
    [
        (Unit.OFFENSE, Action.BLOCK, Action.STUFF_RUN),
        (Unit.OFFENSE, Action.JUKE, Action.TACKLE),
        (Unit.OFFENSE, Action.PURSUE, Action.PURSUE),
        (Unit.DEFENSE, Action.PURSUE, Action.READ_HOLE),
        (Unit.DEFENSE, Action.BLOCK, Action.BLOCK),
    ],
)
def test_with_no_time_out_to_burn_a_side_loses_its_actions(unit, action, becomes):
    """SNAP-08"""
    table = Table().pin(run=action)
    table.team(unit).timeouts = 0
    dive(table, card(snap="burned-time-out", r20=8 + unit), card())
    assert table.actions == [becomes]


def post_play_table(kind, foul=Foul.TAUNTING):
    """The foul is listed under one kind of play only, on an R20 of 7."""
    table = Table().chart("game_center.post_play_foul", Foul.NONE)
    table.chart("game_center.post_play_foul", foul, at=(kind, 7))
    return table.chart("game_center.post_play_unit", Unit.DEFENSE)


@pytest.mark.parametrize("listed", PlayKind)
@pytest.mark.parametrize("kind", PlayKind)
def test_a_post_play_foul_is_read_by_the_kind_of_play_and_the_last_r20(kind, listed):
    """SNAP-09"""
    table, snap, last = post_play_table(listed), card(snap="post-play"), card(r20=7)
    if kind == PlayKind.TURNOVER:
        table.game.projection = True
        table.rate("QB", interception_hi=20).call(Call.QUICK)
        table.stack(snap, card(), card(), card(l20=20, r10=1), card(), card(), last).play()
    else:
        table.situation(spot=2 if kind == PlayKind.SCORE else 65)
        if kind == PlayKind.BIG_HIT:
            table.pin(run=Action.TACKLE_BIG_HIT).rate("MLB", hit=10)
        dive(table, snap, last)
    assert table.game.post_play_foul == (Foul.TAUNTING if kind == listed else Foul.NONE)


@pytest.mark.parametrize(("calls_time", "timeouts", "spot"), [(1, 2, 60), (0, 3, 65)])
def test_a_time_out_may_replace_delay_of_game(calls_time, timeouts, spot):
    """SNAP-09"""
    table = post_play_table(PlayKind.NORMAL, Foul.DELAY_OF_GAME).answer(
        timeout_for_delay=calls_time
    )
    dive(table, card(snap="post-play"), card(r20=7))
    if table.game.post_play_foul:
        table.run(between_downs)
    assert (table.team().timeouts, table.now.spot) == (timeouts, spot)
