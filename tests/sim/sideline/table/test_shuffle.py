import numpy as np

from ratings.records import new
from sim.football.streams import open_stream
from sim.sideline.charts.faces import DECK_SIZE
from sim.sideline.table.deck import shuffle
from sim.sideline.table.state import Deck


def test_a_shuffle_leaves_one_card_in_its_place_on_average():
    """DECK-01: the usual slips in a shuffle leave none, or too many."""
    deck, in_place = new(Deck), []
    open_stream(deck.stream, 1)
    for _ in range(200):
        deck.order.array[:] = range(DECK_SIZE)
        shuffle(deck)
        in_place.append(np.sum(deck.order.array == range(DECK_SIZE)))
    assert 0.75 < np.mean(in_place) < 1.25
