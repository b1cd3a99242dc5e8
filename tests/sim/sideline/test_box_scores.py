"""What single plays put in the box score."""

import pytest

from ratings.compiled.roster import PLACES
from ratings.records import Rows, as_array
from sim.football.box import PlayerLine, TeamLine, credit_players, credit_teams
from sim.football.play import NOBODY, Play
from sim.football.player_tables import first_lines
from sim.football.situation import Phase
from sim.sideline.terms import Action, Call, Foul, Post, Slot
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.random_games import season
from tests.sim.sideline.tabletop import card


def counted(line):
    return {name: line[name] for name in line.dtype.names if line[name]}


def box(table):
    """The last play's entries: by side and player, and for each team."""
    plays = Rows(Play, as_array(table.game.play).copy())
    players, teams = Rows(PlayerLine, 2 * PLACES), Rows(TeamLine, 2)
    credit_players.interpreted(plays, first_lines(season(1).array["team"], PLACES), players)
    credit_teams.interpreted(plays, teams)
    lines = {divmod(index, PLACES): counted(line) for index, line in enumerate(players.array)}
    named = {who: line for who, line in lines.items() if line and who[1] != NOBODY}
    return named, [counted(line) for line in teams.array]


def by_name(table, offense, defense=None):
    sides = {OFFENSE: offense, DEFENSE: defense or {}}
    return {
        (unit, table.place(who, unit)): line
        for unit, lines in sides.items()
        for who, line in lines.items()
    }


@pytest.fixture
def table():
    return PlainTable().chart("lanes.defender", Post.MLB).chart("lanes.blocker", Slot.LG)


def test_a_run_for_a_first_down_on_third_down(table):
    table.situation(down=3, to_go=4).rush(22)
    run = {"carries": 1, "rushing_yards": 22}
    players, teams = box(table)
    assert players == by_name(table, {"RB": run}, {"MLB": {"def_tackles": 1}})
    ones = (
        "plays",
        "first_downs",
        "third_down_tries",
        "third_down_conversions",
        "gains_of_20_or_more",
    )
    assert teams == [run | dict.fromkeys(ones, 1), {}]


def test_nobody_tackles_a_man_who_scores(table):
    table.situation(spot=5).throw()
    thrown = {"attempts": 1, "completions": 1, "passing_yards": 5, "passing_tds": 1}
    caught = {"targets": 1, "receptions": 1, "receiving_yards": 5, "receiving_tds": 1}
    assert box(table)[0] == by_name(table, {"QB": thrown, "LWR": caught})


def test_a_sack_is_neither_an_attempt_nor_a_carry(table):
    table.sack(loss=6)
    sacked = {"sacks_suffered": 1, "sack_yards_lost": -6}
    rusher = {"def_tackles": 1, "def_half_sacks": 2}
    assert box(table) == (
        by_name(table, {"QB": sacked}, {"LDE": rusher}),
        [{"plays": 1} | sacked, {}],
    )


def test_an_interception_returned_for_a_touchdown(table):
    table.chart("turnovers.return_yards", 99).rate("FS", interception_td="G")
    table.intercept(card(), card())
    players, teams = box(table)
    offense = {"QB": {"attempts": 1, "passing_interceptions": 1}, "LWR": {"targets": 1}}
    safety = {"def_interceptions": 1, "def_pass_defended": 1, "def_tds": 1}
    assert players == by_name(table, offense, {"FS": safety})
    assert teams[DEFENSE] == {"points": 6, "return_tds": 1}


def test_a_fumble_recovered_in_the_end_zone_is_the_recoverers_touchdown(table):
    table.situation(spot=7).chart("turnovers.bounce", 4).fumble(card())
    players, _ = box(table)
    assert players[OFFENSE, table.place("C")] == {"fumble_recovery_tds": 1}
    assert players[OFFENSE, table.place("RB")] == {"carries": 1, "rushing_yards": 5}


def test_a_punt_and_its_return(table):
    table.down(Call.PUNT, card(l20=12, r20=8), card(r20=3))
    returned = {"WR3": {"punt_returns": 1, "punt_return_yards": 9}}
    assert box(table) == (
        by_name(table, {"P": {"pt_att": 1, "pt_yards": 45}}, returned),
        [{"punts": 1}, {}],
    )


def test_a_two_point_try_counts_only_as_a_conversion(table):
    table.situation(phase=Phase.TRY).rush(2)
    runner = by_name(table, {"RB": {"rushing_2pt_conversions": 1}})
    assert box(table) == (runner, [{"points": 2}, {}])


def test_a_play_called_back_leaves_only_its_penalty(table):
    table.rate("LG", penalty=6).fouls(run_block_offense=Foul.OFFENSIVE_HOLDING)
    table.answer(accept_penalty=1).rush(22, card(), l20=6, flag="yes")
    foul = {"penalties": 1, "penalty_yards": 10}
    assert box(table) == (by_name(table, {"LG": foul}), [foul, {}])


def test_offsetting_fouls_leave_nothing(table):
    table.pin(cover=Action.COVERAGE).rate("LG", pass_penalty=2).rate("RCB", penalty=2)
    flags = card(l20=2, flag="yes"), card(l20=20, flag="yes")
    table.down(Call.QUICK, card(), *flags, card(), card(), card())
    assert box(table) == ({}, [{}, {}])
