"""A change in seeded results is always a decision."""

import json

import pandas as pd
import pytest

from tests.digests import table_digest
from tests.pins.renew import COMMAND, FILE, PINS


@pytest.mark.parametrize("name", PINS)
def test_seeded_results_are_as_pinned(name):
    pinned = json.loads(FILE.read_text("utf-8")).get(name)
    assert PINS[name]() == pinned, (
        f"Seeded results have changed. If you meant that, run `{COMMAND}` and commit {FILE.name}."
    )


def test_a_digest_follows_values_and_their_order_but_not_dtypes():
    table = pd.DataFrame({"team": ["A", "B", None], "down": [1, 0, None]})
    assert table_digest(table.astype({"team": object, "down": "Int8"})) == table_digest(table)
    others = [table[::-1], table.fillna({"down": 0}), table.replace("B", "C")]
    assert len({table_digest(each) for each in [table, *others]}) == 4
