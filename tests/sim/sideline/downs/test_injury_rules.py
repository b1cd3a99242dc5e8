"""Injuries in a game, and the weeks that they cost."""

import numpy as np
import pytest

from ratings.compiled.roster import REPLACEMENT
from ratings.make.generic import generic_league
from sim.football.fixture import AWAY, HOME
from sim.football.situation import Phase
from sim.sideline.charts.files import load_charts
from sim.sideline.charts.layout import Status
from sim.sideline.downs.injuries import KICKER, RESERVE_BACK, RETURNER
from sim.sideline.engine import SidelineEngine
from sim.sideline.setup import set_up
from sim.sideline.table.listener import Event, Listener, listening
from sim.sideline.terms import Call, Package, Post, Slot, SnapEvent
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.random_games import play, season
from tests.sim.sideline.tabletop import card

MARKED = {"snap": "injury"}


def hurt(table, *draws):
    """A run with an INJURY mark, and the weeks that its starting back will miss."""
    starter = table.place("RB")
    table.rush(5, card(), *draws, snap=MARKED)
    return table.team().medical.out_through[starter] - table.game.week


@pytest.mark.parametrize(("l20", "who", "next_man"), [(1, "RB", "RB2"), (20, "RCB", "CB2")])
def test_after_the_play_draws_name_the_side_and_player_and_the_next_man_is_up(l20, who, next_man):
    """INJ-01"""
    table = PlainTable().chart("injuries.unit", DEFENSE, 20).chart("injuries.defense", Post.RCB)
    starter, second = table.place(who), table.place(next_man)
    assert table.rush(5, card(l20=l20), card(), snap=MARKED).yards == 5
    assert table.events(Event.INJURY) == [starter] and table.place(who) == second


def test_an_injured_backs_mats_go_to_those_who_are_left():
    """INJ-01"""
    table = PlainTable()
    starter = table.place("RB")
    hurt(table, card())
    assert starter not in table.team().workload.array
    assert starter not in table.team().offenses.array["men"]


@pytest.mark.parametrize(
    ("unit", "chart", "who"), [(OFFENSE, KICKER, "K"), (DEFENSE, RETURNER, "WR3")]
)
def test_kicks_have_an_injury_chart_of_their_own(unit, chart, who):
    """INJ-01"""
    table = PlainTable().chart("injuries.unit", unit).chart("injuries.kicking", chart)
    player = table.place(who, unit)
    table.kickoff(card(l20=11, r20=5, **MARKED), card(), card(), card())
    assert (Event.INJURY, unit, player) in table.heard


def test_injuries_may_be_turned_off():
    """INJ-01"""
    table = PlainTable().options(injuries=False)
    table.rush(5, snap=MARKED)
    assert not table.events(Event.INJURY)


def test_with_every_quarterback_hurt_a_replacement_player_throws():
    table = PlainTable().chart("injuries.offense", Slot.QB)
    for _ in range(3):
        table.situation().rush(5, card(), card(), snap=MARKED)
    assert table.situation().throw().passer == REPLACEMENT


@pytest.mark.parametrize(("missed", "out", "carried"), [(0, 0, 1), (2, 2, 5), (9, 5, 5)])
def test_a_historical_player_misses_no_more_games_than_he_really_did(missed, out, carried):
    """INJ-02"""
    table = PlainTable().rate("RB", games_missed=missed).chart("injuries.column", 1)
    table.chart("injuries.column", 0, 0).chart("injuries.weeks", (1, 5, 0, 0), (..., 61))
    assert (hurt(table, card(d100=61)), table.game.down.weeks_hurt) == (out, carried)


def test_that_cap_holds_for_the_whole_season():
    """INJ-02"""
    table = PlainTable().rate("RB", games_missed=4).chart("injuries.weeks", 3)
    table.team().medical.missed[table.place("RB")] = 3
    assert hurt(table, card()) == 1


@pytest.mark.parametrize(("second", "carried"), [(10, 4), (90, 9)])
def test_a_projection_injury_has_a_column_and_a_higher_second_draw_is_weeks_hurt(second, carried):
    """INJ-03"""
    table = (
        PlainTable(projection=True).chart("injuries.severity", 0).chart("injuries.severity", 2, 19)
    )
    table.chart("injuries.projection_weeks", (1, 4, 9), (2, [10, 50, 90]))
    assert hurt(table, card(l20=19, d100=50), card(d100=second)) == 4
    assert table.game.down.weeks_hurt == carried


@pytest.mark.parametrize(("status", "out"), [(Status.PROBABLE, 2), (Status.DOUBTFUL, 3)])
def test_a_returning_players_status_may_cost_him_another_week(status, out):
    """INJ-04"""
    table = PlainTable().options(returning_status=True).rate("RB", games_missed=9)
    table.chart("injuries.weeks", 2).chart("injuries.status", status)
    table.chart("injuries.sits_out", 0).chart("injuries.sits_out", 1, Status.DOUBTFUL)
    assert hurt(table, card(), card()) == out and table.events(Event.STATUS) == [status]


def engine_with(absences, weeks=2, injury_cards=4, teams=("AWAY", "HOME")):
    charts = load_charts()
    snaps = charts.book.deck_left.array["snap"]
    snaps[:] = np.where(np.arange(100) < injury_cards, SnapEvent.INJURY, SnapEvent.SNAP)
    charts.book.injuries.projection_weeks.array[:] = weeks
    charts.book.injuries.snaps_a_team = 50
    charts.book.absences.at_risk.array[:] = 0  # so that they come from the injury chart
    league = generic_league(teams, cards="projection", house_rules={"absences": absences})
    return SidelineEngine(league, charts)


def absent(game, side):
    return set(np.flatnonzero(game.team[side].medical.out_through.array >= game.week).tolist())


def absences_in(engine, week, seed=1, opponent=1):
    game, fixture = engine.table(), season(week)[week - 1]
    fixture.team[HOME] = opponent
    set_up(game, engine.rosters, seed, fixture)
    missing = absent(game, AWAY)
    assert not missing & set(game.team[AWAY].role.array.tolist()) - {0}
    return missing


def test_drawn_absences_start_after_the_first_week_and_last_their_weeks():
    one_week, long = engine_with("drawn", weeks=1), engine_with("drawn", weeks=20)
    assert not absences_in(long, 1) and not absences_in(engine_with("none"), 4)
    assert absences_in(long, 4) == set().union(*(absences_in(one_week, w) for w in (2, 3, 4)))
    assert absences_in(long, 4) > absences_in(one_week, 4)


def test_drawn_absences_belong_to_the_team_and_season_not_to_any_game():
    engine = engine_with("drawn", weeks=20, teams=("A", "B", "C"))
    assert absences_in(engine, 5) == absences_in(engine, 5, opponent=2) != set()
    assert absences_in(engine, 5) != absences_in(engine, 5, seed=2)


class Physio(Listener):
    """Who was hurt in each week's game, and who was missing when it began."""

    def __init__(self):
        self.hurt, self.missing = {1: set(), 2: set(), 3: set()}, {}

    def hear(self, game, event, side, value):
        if event == Event.TOSS and game.now.quarter == 1:
            self.missing[game.week] = absent(game, AWAY)
        elif event == Event.INJURY and side == AWAY:
            self.hurt[game.week].add(value)


def test_as_printed_the_decks_injuries_are_carried_to_later_games():
    """INJ-03"""
    with listening(physio := Physio()):
        play(engine_with("carried", weeks=1), 1, season(3))
    assert physio.hurt[1] and physio.missing == {1: set(), 2: physio.hurt[1], 3: physio.hurt[2]}


def test_otherwise_an_injury_from_the_deck_ends_only_that_game():
    with listening(physio := Physio()):
        play(engine_with("none", weeks=9), 1, season(2))
    assert physio.hurt[1] and not physio.missing[2]


@pytest.mark.parametrize("call", [Call.PUNT, Call.PLACE_KICK])
@pytest.mark.parametrize(
    ("unit", "chart", "who"),
    [
        (OFFENSE, RESERVE_BACK, "RB2"),
        (DEFENSE, RESERVE_BACK, "RB2"),
        (OFFENSE, RETURNER, "DB7"),
        (DEFENSE, KICKER, "DB7"),
    ],
)
def test_other_injuries_on_a_kick_fall_on_the_reserves(call, unit, chart, who):
    """INJ-01"""
    table = PlainTable().chart("injuries.unit", unit).chart("injuries.kicking", chart)
    table.situation(phase=Phase.TRY if call == Call.PLACE_KICK else Phase.SCRIMMAGE)
    player = table.rate("P", fair_catch=5).place(who, unit)
    table.down(call, card(l20=5, **MARKED), card(), card())
    assert table.events(Event.INJURY) == [player]


def test_a_replacement_player_is_never_hurt():
    """INJ-01"""
    table = PlainTable()
    table.team().offenses[Package.BASE].men[Slot.C] = REPLACEMENT
    table.chart("injuries.offense", Slot.C).rush(5, card(), snap=MARKED)
    assert table.events(Event.INJURY) == []


def test_an_injured_player_leaves_the_squad_one_short():
    """INJ-01"""
    table = PlainTable()
    dressed = table.team().dressed_count
    hurt(table, card())
    assert table.team().dressed_count == dressed - 1


@pytest.mark.parametrize(("weeks", "draws", "out"), [(0, 1, 0), (1, 2, 2)])
def test_only_a_player_who_misses_a_week_has_a_status_read_from_l20_and_r20(weeks, draws, out):
    """INJ-04"""
    table = PlainTable().options(returning_status=True).rate("RB", games_missed=9)
    table.chart("injuries.weeks", weeks).chart("injuries.status", Status.PROBABLE)
    table.chart("injuries.status", Status.DOUBTFUL, 6).chart("injuries.sits_out", 0)
    table.chart("injuries.sits_out", 1, (Status.DOUBTFUL, 9))
    assert hurt(table, *[card(l20=6, r20=9)] * draws) == out


def test_the_weeks_of_one_injury_count_against_those_that_he_really_missed():
    """INJ-02"""
    table = PlainTable().rate("RB", games_missed=9).chart("injuries.weeks", 2)
    starter = table.place("RB")
    table.team().medical.missed[starter] = 3
    hurt(table, card())
    assert table.team().medical.missed[starter] == 5
