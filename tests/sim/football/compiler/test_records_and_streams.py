"""The machinery under both games: records and streams."""

import struct

import numpy as np
import pytest

from ratings.records import Rows, clear_record, copy_record, new
from sim.football.fixture import Fixture, form, game_key
from sim.football.streams import Purpose, Stream, bell, below, open_stream, random_bits


def test_a_record_and_its_numpy_row_are_the_same_memory():
    fixtures = Rows(Fixture, 2)
    fixtures[1].score[1] = 27
    fixtures.array["week"][1] = 9
    assert fixtures.array["score"].tolist() == [[0, 0], [0, 27]]
    copy_record(fixtures[0], fixtures[1])
    clear_record(fixtures[1])
    assert (fixtures[0].week, fixtures[1].week) == (9, 0)


@pytest.mark.parametrize("index", [-1, 2])
def test_interpreted_rules_cannot_index_outside_a_grid(index):
    with pytest.raises(IndexError):
        new(Fixture).score[index]


def test_interpreted_rules_cannot_overflow_a_field():
    with pytest.raises(struct.error):
        new(Fixture).week = 2**15


def test_the_stream_is_splitmix64():
    # The generator's published first outputs for the seed 1234567.
    assert [random_bits(1234567, n) for n in range(2)] == [
        6457827717110365317 >> 1,
        3203168211198807973 >> 1,
    ]


def test_dice_are_fair_and_the_bell_has_unit_spread():
    stream = new(Stream)
    open_stream(stream, 5)
    assert np.bincount([below(stream, 6) for _ in range(12_000)]) == pytest.approx(2000, abs=150)
    draws = np.array([bell(random_bits(5, count)) for count in range(12_000)])
    assert (draws.mean(), draws.std()) == pytest.approx((0, 1), abs=0.03)


def test_each_part_of_a_games_address_gives_it_another_stream():
    fixtures = Rows(Fixture, 5)
    fixtures.array["sim"] = 1, 2, 1, 1, 1
    fixtures.array["week"] = 1, 1, 2, 1, 1
    fixtures.array["team"] = (0, 1), (0, 1), (0, 1), (1, 0), (0, 2)
    keys = {
        game_key(s, f, p) for s in (0, 1) for f in fixtures for p in (Purpose.DECK, Purpose.TOSS)
    }
    assert len(keys) == 20


def test_form_is_drawn_once_a_season_and_then_drifts():
    seasons = range(1, 1501)
    opening, later = (np.array([form(1, s, 0, weeks, 2, 1) for s in seasons]) for weeks in (0, 9))
    assert opening.std() == pytest.approx(2, rel=0.07)
    assert (later - opening).std() == pytest.approx(3, rel=0.07)
