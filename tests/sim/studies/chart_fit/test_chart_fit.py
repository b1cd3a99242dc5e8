import numpy as np
import pandas as pd
import pytest

from ratings.nflverse.sources import Sources
from sim.sideline.charts.files import load_charts
from sim.sideline.terms import Depth
from sim.studies.chart_fit.dealing import FACES, deal
from sim.studies.chart_fit.dials import DIALS, turn_dials
from sim.studies.chart_fit.downs import DETAIL_COLUMNS, real_downs
from sim.studies.chart_fit.fit import real_figures
from sim.studies.chart_fit.measures import TOLERANCE
from sim.studies.chart_fit.place_kicks import write_field_goals
from sim.studies.chart_fit.tables import CELLS, neutral_values, stepped
from sim.studies.chart_fit.trials import Trial, TrialSimulator, typical_league

START = {name: dial.start for name, dial in DIALS.items()}


def play(charts, games, seed=1):
    return TrialSimulator(typical_league(), games)(Trial(charts, seed))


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


@pytest.mark.parametrize(("end", "cells"), [("low", -20), ("high", 20)])
def test_dials_and_tables_at_their_limits_still_give_charts_that_read_back(end, cells, tmp_path):
    settings = {name: getattr(dial, end) for name, dial in DIALS.items()}
    values = {name: row + cells for name, row in neutral_values().items()}
    charts = turn_dials(load_charts(), settings, values)
    charts.save(tmp_path / "charts")
    assert (load_charts(tmp_path / "charts").array == charts.array).all()


def test_a_dial_moves_the_figure_it_is_for():
    few, many = (
        play(turn_dials(load_charts(), START | {"coverage flags": stand}, neutral_values()), 300)[0]
        for stand in (0.1, 1)
    )
    assert many["secondary_penalties"] > few["secondary_penalties"] + 10
    assert many["linemen_penalties"] == pytest.approx(few["linemen_penalties"], rel=0.15)


def test_a_tables_cells_are_recovered_from_the_plays_that_they_gave():
    name, near, far = ("throw_by_spot", Depth.QUICK), CELLS["spot"][8], CELLS["spot"][60]
    truth, values = neutral_values(), neutral_values()
    truth[name][near] = -4
    _, real = play(turn_dials(load_charts(), START, truth), 3000)
    for seed in range(2, 8):
        _, simulated = play(turn_dials(load_charts(), START, values), 3000, seed)
        values = stepped(values, real, simulated, 0.6)
    assert values[name][[near, far]] == pytest.approx([-4, 0], abs=0.7)


@pytest.mark.parametrize("made", [60, 80])
def test_a_projection_kicker_graded_b_makes_the_real_share_of_a_distance(made):
    kicks = pd.DataFrame(0, range(100), DETAIL_COLUMNS).assign(play_type="field_goal", down=4)
    kicks = kicks.assign(yardline_100=30, posteam_score_post=3 * (np.arange(100) < made))
    charts = load_charts()
    write_field_goals(charts, real_downs(kicks))
    chart = charts.array[0]["field_goals"]
    power, accuracy = (chart[roll][chart["band"][47], 1:] for roll in ("power", "accuracy"))
    assert 100 * (power <= 4).mean() * np.isin(accuracy, [1, 2, 3, 4, 8]).mean() == pytest.approx(
        made, abs=3
    )


def test_typical_cards_play_like_the_real_league_on_the_built_in_charts(nfl_data):
    real, _ = real_figures(Sources(nfl_data), [2023, 2024])
    simulated, _ = play(load_charts(), 4000)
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
