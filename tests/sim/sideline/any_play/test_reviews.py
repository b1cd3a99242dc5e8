"""Which close calls the booth takes up itself, and which need a challenge."""

import pytest

from sim.football.play import NOBODY, Result
from sim.sideline.charts.layout import Ruling
from sim.sideline.table.listener import Event
from sim.sideline.terms import Action
from tests.sim.sideline.plain_charts import DEFENSE, OFFENSE, PlainTable
from tests.sim.sideline.tabletop import card

RULING, LOST = card(), card(l20=11)


def with_a_booth(challenges=2, **situation):
    table = PlainTable().era(replay=True).situation(**situation)
    for unit in (OFFENSE, DEFENSE):
        table.team(unit).challenges = challenges
    return table.rate("LWR", big_catch=5, drop=5)


def reviewed_by(table):
    (kind,) = (kind for kind, *_ in table.heard if kind in (Event.BOOTH_REVIEW, Event.CHALLENGE))
    return kind


@pytest.mark.parametrize(("spot", "kind"), [(8, Event.BOOTH_REVIEW), (9, Event.CHALLENGE)])
def test_extra_yards_go_to_the_booth_if_they_score(spot, kind):
    """REPLAY-01, REPLAY-04"""
    table = with_a_booth(spot=spot).pin(run=Action.JUKE)
    assert table.rush(5, RULING, l20=10).yards == 5 and reviewed_by(table) == kind


@pytest.mark.parametrize(
    ("l20", "spot", "kind"),
    [(17, 7, Event.BOOTH_REVIEW), (17, 8, Event.CHALLENGE), (5, 7, Event.CHALLENGE)],
)
def test_a_big_catch_goes_to_the_booth_if_it_scores_and_a_drop_never_does(l20, spot, kind):
    """REPLAY-01, REPLAY-02"""
    table = with_a_booth(spot=spot)
    table.throw(RULING, l20=l20, r10=1)
    assert reviewed_by(table) == kind


@pytest.mark.parametrize(("quarter", "kind"), [(4, Event.CHALLENGE), (5, Event.BOOTH_REVIEW)])
def test_the_booth_reviews_all_of_overtime(quarter, kind):
    """REPLAY-01"""
    table = with_a_booth(quarter=quarter, seconds=500)
    table.throw(RULING, l20=17, r10=1)
    assert reviewed_by(table) == kind


def test_a_lost_fumble_goes_to_the_booth_with_no_challenge_left():
    """REPLAY-01, REPLAY-03"""
    table = with_a_booth(challenges=0)
    table.rush(5, LOST, RULING, snap={"fumble": "yes"}, l20=9, r10=1)
    assert table.next == (OFFENSE, 2, 5, 60)


@pytest.mark.parametrize(
    ("bounce", "ruling", "after"),
    [
        (1, Ruling.OVERTURNED, (OFFENSE, 2, 10, 65)),
        (1, Ruling.STANDS, (DEFENSE, 1, 10, 33)),
        (0, None, (DEFENSE, 1, 10, 32)),
    ],
)
def test_a_sack_fumble_is_reviewed_only_if_it_goes_forward(bounce, ruling, after):
    """REPLAY-03: ruled incomplete, it was no sack."""
    table = with_a_booth(challenges=0).chart("turnovers.bounce", bounce)
    table.chart("replay.ruling", ruling or 0).rate("LDE", strip=10).rate("QB", fumble=4)
    kept = ruling == Ruling.OVERTURNED
    play = table.sack(LOST, *[RULING] * (ruling is not None), *[card()] * (not kept), r10=2)
    assert table.next == after
    assert not kept or (play.result, play.yards, play.tackler) == (Result.INCOMPLETE, 0, NOBODY)


@pytest.mark.parametrize(("worth", "challenged"), [(7, True), (8, False)])
def test_a_coach_spends_his_last_challenge_and_time_out_only_on_enough_yards(worth, challenged):
    """REPLAY-01"""
    table = with_a_booth(challenges=1).chart("coach.challenge_yards", worth)
    table.team(DEFENSE).timeouts = 1
    play = table.throw(*[RULING] * challenged, l20=17, r10=1)
    assert play.result == (Result.INCOMPLETE if challenged else Result.COMPLETE)
