"""Deals each item across the 100 cards so that it says next to nothing about any other.

With so few cards, a careless deal would tie long gains to high L20s or fouls to one color, and a
rating point would have lumpy effects. So each item has a fixed order of the cards, in which any
stretch holds the face's 1-20 numbers evenly; an item's values are sorted and laid along it.
"""

import itertools
from functools import cache

import numpy as np

from sim.sideline.charts.faces import DECK_SIZE
from sim.sideline.charts.files import Charts, sections_of

FACES = ("deck_left", "deck_right")
# Items that are dealt as one, because they belong together or exclude each other on a card.
_TOGETHER = [
    ("snap", "snap_offense", "snap_defense"),
    ("stopper", "lead_blocker", "push_the_pile"),
    ("small_loss", "big_loss"),
    ("stars", "star_role"),
    ("assignment", "assignment_number"),
    ("qb_hit", "qb_hit_number"),
]
# Dealt first and guarded most, as nearly every rule reads one of these beside another item.
_KEY_ITEMS = ("d10", "tens", "units", "color")
_KEY_WEIGHT = 20.0
_TRIALS = 400
_STRIDE = 13  # steps through the twenty numbers by the golden section, odd and even in turn

Column = tuple[str, tuple[int, ...]]  # an item, and its case


def _groups(face: str) -> list[list[Column]]:
    items = sections_of(face)
    groups = []
    for item in sorted(items, key=lambda item: item not in _KEY_ITEMS):
        together = next((group for group in _TOGETHER if item in group), (item,))
        if item == "d20" or item != together[0]:
            continue
        cases = itertools.product(*(words.values for words in items[item].cases))
        groups += [[(member, case) for member in together] for case in cases]
    return groups


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()


def _best_order(d20: np.ndarray, guarded: list[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Five rounds of one card of each number: of many, the order least tied to `guarded`."""
    by_number = np.argsort(d20, kind="stable").reshape(20, -1)
    numbers = (rng.integers(20, size=(_TRIALS, 5, 1)) + _STRIDE * np.arange(20)) % 20
    copies = rng.permuted(np.tile(np.arange(5), (_TRIALS, 20, 1)), axis=2)
    copy = np.take_along_axis(copies.transpose(0, 2, 1), numbers, axis=2)
    orders = by_number[numbers, copy].reshape(_TRIALS, DECK_SIZE)
    drift = (np.array(guarded)[:, orders].cumsum(axis=2) ** 2).sum(axis=(0, 2))
    return orders[drift.argmin()]


@cache
def _plan() -> tuple[dict[str, np.ndarray], list[tuple[str, list[Column], np.ndarray]]]:
    """Each face's 1-20 numbers, and each group's order of the cards."""
    rng = np.random.default_rng(0)
    left = np.arange(DECK_SIZE) % 20 + 1
    right = np.empty_like(left)
    right[_best_order(left, [_standard(left)], rng)] = np.sort(left)
    numbers, orders = dict(zip(FACES, (left, right), strict=True)), []
    for face, d20 in numbers.items():
        # One card's Left face and its Right face are read in consecutive draws.
        guarded = [_KEY_WEIGHT**0.5 * _standard(n) for n in (left, right, d20 % 2)]
        for group in _groups(face):
            order = _best_order(d20, guarded, rng)
            orders.append((face, group, order))
            rank = np.argsort(order)
            is_key = group[0][0] in _KEY_ITEMS
            guarded.append(_standard(rank) * (_KEY_WEIGHT**0.5 if is_key else 1))
            if group[0][0] == "d10":
                guarded.append(_standard(rank // 10 % 2) * _KEY_WEIGHT**0.5)
    return numbers, orders


def deal(charts: Charts) -> None:
    """Rearrange the deck's items among its cards, keeping how many there are of each."""
    numbers, orders = _plan()
    for face, d20 in numbers.items():
        charts.array[face]["d20"][0] = d20
    for face, group, order in orders:
        faces = charts.array[face][0]
        columns = [np.moveaxis(faces[item], 0, -1)[case] for item, case in group]
        ranked = np.lexsort(columns[::-1])
        for column in columns:
            column[order] = column[ranked]
