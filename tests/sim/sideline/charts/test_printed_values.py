"""The rulebook prints few of its charts' numbers. The shipped charts keep all of those."""

from collections import Counter
from itertools import pairwise, product
from typing import get_args

import numpy as np
import pytest

from ratings.make.generic import generic_league
from ratings.model.cards import A_TO_H
from ratings.model.team_card import DefensiveCoordinator, OffenseType, OffensiveCoordinator
from sim.sideline.charts.faces import NEVER_READ
from sim.sideline.charts.layout import Column
from sim.sideline.engine import SidelineEngine
from sim.sideline.terms import (
    ABSENT,
    Action,
    Call,
    Defense,
    Depth,
    DownRating,
    Front,
    Level,
    Mindset,
    Package,
    Post,
    Side,
    Slot,
    SnapEvent,
)

DEFENSES, OFFENSES = get_args(DefensiveCoordinator), get_args(OffensiveCoordinator)
OFFENSE_TYPES = get_args(OffenseType)


@pytest.fixture(scope="module")
def charts():
    return SidelineEngine(generic_league()).table().charts


@pytest.fixture(scope="module")
def left(charts):
    return charts.deck_left.array


@pytest.fixture(scope="module")
def right(charts):
    return charts.deck_right.array


def test_every_number_is_as_likely_as_any_other(left, right):
    """DECK-01, DECK-03"""
    for face, name, first, last in [
        (left, "tens", 0, 9), (left, "d20", 1, 20), (left, "d10", 1, 10),
        (right, "units", 0, 9), (right, "d20", 1, 20), (right, "d10", 1, 10),
        (right, "d100", 1, 100),
    ]:  # fmt: skip
        numbers = range(first, last + 1)
        assert Counter(face[name].tolist()) == dict.fromkeys(numbers, 100 // len(numbers)), name


def test_the_colors(right):
    """CARD-02"""
    assert np.bincount(right["color"]).tolist() == [30, 25, 20, 15, 10]


@pytest.mark.parametrize(
    ("level", "least", "most"), [(Level.DL, 0, 4), (Level.LB, 2, 7), (Level.DS, 4, 13)]
)
def test_run_yardage_by_level(left, level, least, most):
    """RUN-03"""
    red, black = left["red"][:, level], left["black"][:, level]
    assert ((least <= red) & (red <= black) & (black <= most)).all()


def test_the_rulebooks_sample_numbers_are_in_the_deck(left, right):
    """RUN-04, RUN-05"""
    assert ((left["black"][:, Level.DL] == 3) & (left["small_loss"] == -2)).any()
    assert ((left["black"][:, Level.LB] == 5) & (left["black"][:, Level.DS] == 10)).any()
    assert 3 in right["plus"]


def test_losses_and_power(left):
    """RUN-14, SHORT-01"""
    assert ((left["big_loss"] < left["small_loss"]) & (left["small_loss"] < 0)).all()
    assert ((left["power_loss"] <= 0) & (left["power_gain"] > 0)).all()


@pytest.mark.parametrize(
    ("depth", "least", "most"),
    [
        (Depth.QUICK, 1, 10),
        (Depth.INTERMEDIATE, 11, 20),
        (Depth.DEEP, 21, 40),
        (Depth.BOMB, 41, 55),
    ],
)
def test_pass_yardage_by_route(right, depth, least, most):
    """CALL-02"""
    black = right["black"][:, depth]
    assert least <= black.min() <= black.max() <= most


def test_red_pass_numbers_can_serve_as_sack_losses(right):
    """POCKET-15"""
    assert right["red"][:, Depth.QUICK].min() == 0
    assert right["red"][:, Depth.INTERMEDIATE :].min() > 0


def test_marks_are_printed_as_the_rulebook_describes_them(left):
    """RUN-13, RUN-16, RUN-17, SNAP-05, THROW-07"""
    designations = [left[mark] > 0 for mark in ("stopper", "lead_blocker", "push_the_pile")]
    assert all(marked.any() for marked in designations)
    assert sum(designations).max() == 1
    assert set(left["snap"]) == set(SnapEvent)
    ends = left["snap_defense"][left["snap"] == SnapEvent.END_DRAWS_FALSE_START]
    assert set(ends) <= {Post.RDE, Post.LDE}
    assert set(left["read_safety"]) == {1, 2, 3, 4, NEVER_READ}
    assert (left["blitzer"][:, 2:] <= [2, 3, 4]).all()


def test_pass_rush_is_46_to_90(charts):
    """DECK-03"""
    section = charts.game_center.pass_block
    assert [n for n in range(1, 101) if section[n] == Action.PASS_RUSH] == list(range(46, 91))


def test_first_down_is_full_from_1_to_12_yards(charts):
    """CALL-04"""
    full = charts.tendencies.rating.array[0, 1] == DownRating.FULL
    assert (np.flatnonzero(full[1:]) + 1).tolist() == list(range(1, 13))


def test_basic_against_balanced_calls_box_on_12(charts):
    """CALL-05"""
    sheet = DEFENSES.index("basic"), OFFENSE_TYPES.index("balanced"), DownRating.FULL
    assert charts.defensive_coordinators.call[*sheet, 12] == Defense.BOX


@pytest.mark.parametrize("offense", range(len(OFFENSE_TYPES)))
def test_blitzes_and_box_safeties_fall_with_each_coordinator(charts, offense):
    """CALL-05"""
    calls = charts.defensive_coordinators.call.array[:, offense, :, 1:]
    blitzes = (calls[:, DownRating.PASS] >= Defense.BLITZ_1).sum(axis=1)
    boxes = (calls[:, DownRating.RUN] == Defense.BOX).sum(axis=1)
    assert all(more > fewer for rates in (blitzes, boxes) for more, fewer in pairwise(rates))


def test_offensive_coordinators_keep_their_character(charts):
    """CALL-06"""
    sheets = charts.offensive_coordinators
    plays = dict(zip(OFFENSES, sheets.play.array[..., 1:], strict=True))
    packages = dict(zip(OFFENSES, sheets.package.array[..., 1:], strict=True))
    passes = {
        name: (sheet[:, Column.FULL] >= Call.QUICK).sum(axis=1) for name, sheet in plays.items()
    }
    for rate in passes.values():
        assert rate[Mindset.CONSERVATIVE] < rate[Mindset.NORMAL] < rate[Mindset.AGGRESSIVE]
    for family in "base", "multiple":
        run, balanced, heavy = (passes[f"{family}-{kind}"] for kind in ("run", "balanced", "pass"))
        assert ((run < balanced) & (balanced < heavy)).all()
    assert set(packages["air-raid"].flat) <= {
        Package.THREE_WIDE,
        Package.FOUR_WIDE,
        Package.FIVE_WIDE,
    }
    assert set(packages["triple-option"].flat) == {Package.FULL_HOUSE, Package.BASE}
    assert Call.TRIPLE_OPTION in plays["triple-option"]
    assert Call.READ_OPTION in plays["read-option"]


def test_the_lanes(charts):
    """RUN-02, RUN-07"""
    defenders = charts.lanes.defender.array
    assert charts.lanes.blocker[Call.SLAM, Side.LEFT] == Slot.LG
    assert defenders[Call.SLAM, Side.LEFT, :, Level.DL :].tolist() == [
        [Post.RDT, Post.MLB, Post.FS],
        [Post.NT, Post.RILB, Post.FS],
    ]
    assert set(defenders[: Call.OFF_TACKLE, ..., Level.DL].flat) == {Post.RDT, Post.LDT}
    assert set(defenders[Call.OFF_TACKLE :, ..., Level.DL].flat) == {Post.RDE, Post.LDE}


@pytest.mark.parametrize(
    ("defense", "deep", "most_uncovered"),
    [
        (Defense.MAN, {Post.FS, Post.SS}, 0),
        (Defense.SPY, {Post.FS, Post.SS}, 0),
        (Defense.BOX, {Post.FS}, 0),
        (Defense.BLITZ_1, {Post.FS}, 0),
        (Defense.BLITZ_2, set(), 0),
        (Defense.BLITZ_3, set(), 1),
        (Defense.BLITZ_4, set(), 2),
    ],
)
def test_no_defender_has_two_jobs(charts, defense, deep, most_uncovered):
    """CALL-03, BLITZ-05"""
    for package, front in product(range(Package.FOUR_WIDE + 1), Front):
        covering = charts.packages.cover_man.array[package, front, defense].tolist()
        blitzers = range(1, defense - Defense.BLITZ_1 + 2)
        jobs = [*deep, *(charts.packages.blitzer[package, front, n] for n in blitzers)]
        jobs += [post for post in covering if post != ABSENT]
        assert len(set(jobs)) == len(jobs)
        assert min(jobs) > Post.LDE
        assert covering.count(ABSENT) <= most_uncovered


def test_the_long_gain_bands(charts):
    """LONG-01"""
    chart = charts.long_gains
    first, bump = chart.first_break.array.tolist(), chart.bump.array.tolist()
    assert first[13:] == [A_TO_H["G"]] * 8
    assert set(first[1:13]) == {first[12]} != {A_TO_H["G"]}
    assert bump[1:] == [bump[6]] * 6 + [2] * 8 + [bump[20]] * 6
    assert bump[6] != 2 != bump[20]
    assert (np.diff(chart.yards.array[1:]) > 0).all()
