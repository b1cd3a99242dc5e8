import numpy as np
import pytest

from sim.sideline.charts.files import load_charts
from sim.studies.chart_fit.dealing import FACES, deal
from sim.studies.chart_fit.dials import DIALS, turn_dials
from sim.studies.chart_fit.fit import simulate, yardstick_league
from sim.studies.chart_fit.measures import TOLERANCE, real_figures

START = {name: dial.start for name, dial in DIALS.items()}


def test_dealing_keeps_what_is_in_the_deck_and_is_how_the_built_in_deck_lies():
    built_in, shuffled = load_charts(), load_charts()
    for face in FACES:
        np.random.default_rng(1).shuffle(shuffled.array[face][0])
    assert not (shuffled.array == built_in.array).all()
    deal(shuffled)
    assert (shuffled.array == built_in.array).all()


@pytest.mark.parametrize("item", ["d10", "tens", "plus", "in_air", "read_safety"])
def test_a_low_l20_says_nothing_about_the_rest_of_its_face(item):
    faces = load_charts().array["deck_left"][0]
    assert abs(np.corrcoef(faces["d20"], faces[item])[0, 1]) < 0.1


@pytest.mark.parametrize("end", ["low", "high"])
def test_dials_at_their_limits_still_give_charts_that_read_back(end, tmp_path):
    charts = turn_dials(load_charts(), {name: getattr(dial, end) for name, dial in DIALS.items()})
    charts.save(tmp_path / "charts")
    assert (load_charts(tmp_path / "charts").array == charts.array).all()


def test_a_dial_moves_the_figure_it_is_for():
    league = yardstick_league()
    few, many = (
        simulate(league, turn_dials(load_charts(), START | {"FLAG": flags}), 300, 1)["penalties"]
        for flags in (10, 40)
    )
    assert many > few + 2


def test_typical_cards_play_like_the_real_league_on_the_built_in_charts(nfl_data):
    from ratings.nflverse.sources import Sources

    real = real_figures(Sources(nfl_data), [2023, 2024])
    simulated = simulate(yardstick_league(), load_charts(), 4000, 1)
    for figure in (
        "points",
        "attempts",
        "completions",
        "passing_yards",
        "carries",
        "rushing_yards",
    ):
        assert simulated[figure] == pytest.approx(real[figure], rel=0.04), figure
    assert set(TOLERANCE.index) <= set(simulated.index)
