"""Formations: the referee's check, and the coaches' obedience to it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.errors import InputError
from sim.football.streams import open_stream
from sim.multistop.board.state import ELEVEN, FIGURES, PASSER, RETURNER, Role
from sim.multistop.board.teams import Unit
from sim.multistop.coaches.playbook import built_in_formations
from sim.multistop.rules.alignment import LARGEST_BASE, Base, defense_faults, offense_faults
from sim.multistop.rules.formations import choose_layout, line_up
from sim.multistop.settings import board_settings
from tests.sim.multistop.boards import game_at


def bases(board, indices):
    for index in indices:
        figure = board.figures[index]
        length, width = 2 * figure.build.half_length, 2 * figure.build.half_width
        depth = (board.down.line - figure.x) * figure.facing_x - length / 2
        role = Role(figure.role).name
        yield Base(f"{index} {role}", role, figure.y, depth, length, width, figure.gunner)


sizes = st.one_of(st.floats(0.25, LARGEST_BASE), st.just(LARGEST_BASE))


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    spot=st.one_of(st.integers(1, 99), st.integers(1, 8), st.integers(90, 99)),
    footprints=st.lists(st.tuples(sizes, sizes), min_size=1, max_size=5),
    punt=st.booleans(),
    passing=st.booleans(),
    seed=st.integers(0, 2**32),
)
def test_every_formation_set_is_legal_for_any_figures_at_any_spot(
    spot, footprints, punt, passing, seed
):
    """MS-13, MS-14, MS-16, MS-23, MS-24, MS-25, MS-33: a formation is corrected until it is."""
    game = game_at(spot)
    board = game.board
    for bench in (game.benches[0], game.benches[1]):
        for place in range(1, 51):
            length, width = footprints[place % len(footprints)]
            bench.builds[place].half_length, bench.builds[place].half_width = length / 2, width / 2
        bench.longest = max(length for length, _ in footprints)
    open_stream(board.whims, seed)
    line_up(game, punt, passing, not passing)

    offense = list(bases(board, range(ELEVEN)))
    defense = list(bases(board, range(ELEVEN, FIGURES - punt)))
    assert offense_faults(offense, punt, room=110 - spot) == []
    assert defense_faults(defense, punt, room=10 + spot) == []
    figures = [board.figures[index] for index in range(FIGURES)]
    assert all(figure.facing_y == 0 for figure in figures)
    assert [n for n, figure in enumerate(figures) if figure.stationary] in ([], [PASSER])
    assert figures[RETURNER].on_board != punt
    assert len({(n >= ELEVEN, figure.place) for n, figure in enumerate(figures)}) == FIGURES
    for gunner in (base for base in offense if base.gunner):
        assert all(abs(d.across - gunner.across) > (d.width + gunner.width) / 2 for d in defense)


def edited(name, changes):
    formation = next(entry for entry in built_in_formations() if entry.name == name).model_dump()
    for place, change in changes.items():
        formation["figures"][place - 1].update(change)
    return {"formations": [formation]}


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("Shotgun", {1: {"across": 0.05}}, r"figure 1 \(C\) must be midway.*MS-23"),
        ("Shotgun", {2: {"across": 2.2}}, r"less than a yard from figure 2 \(G\).*MS-23"),
        ("Shotgun", {8: {"depth": 2}}, "only 6 figures are on the line.*MS-23"),
        ("Shotgun", {9: {"depth": 6}}, r"figure 9 \(WR\).*1 to 5 yards off.*MS-23"),
        ("Shotgun", {11: {"across": 6.5}}, r"figure 11 \(TE\) touches.*MS-23"),
        ("Shotgun", {6: {"across": -2}}, r"figure 6 \(QB\) must be directly behind.*MS-24"),
        ("Shotgun", {6: {"depth": 19}}, "more than 20 yards.*MS-24"),
        ("Shotgun", {7: {"across": 7}}, r"figure 7 \(RB\) must be inside the tackles.*MS-24"),
        ("Shotgun", {7: {"across": 0, "depth": 6}}, "between the center and.*MS-24"),
        ("Shotgun", {7: {"depth": 3}}, "less than a base length behind the line.*MS-24"),
        ("Shotgun", {7: {"across": 2, "depth": 13}}, "less than a base length from.*MS-24"),
        ("Shotgun", {9: {"across": -22, "depth": 3}}, "less than a base length from.*MS-14"),
        ("Shotgun", {8: {"across": -26.5}}, r"figure 8 \(WR\) is out of bounds.*MS-14"),
        ("Nickel", {2: {"across": -1}}, r"figure 1 \(DT\) is less than a base length.*MS-25"),
        ("Nickel", {1: {"role": "QB"}}, "other side.*MS-04"),
        ("Spread punt", {7: {"gunner": False}, 8: {"gunner": False}}, "0 gunners.*MS-33"),
        ("Offset I", {}, "no back behind another.*MS-14"),
    ],
)
def test_an_illegal_formation_is_refused_with_figure_and_rule(name, changes, message):
    with pytest.raises(InputError, match=message):
        board_settings(edited(name, changes))


@pytest.mark.parametrize(
    ("given_settings", "message"),
    [
        ({"bord_speed": 2}, "multistop.bord_speed.*Did you mean board_speed"),
        ({"coach": {"patiense": 2}}, "multistop.coach.patiense.*Did you mean patience"),
        ({"time_step": 0}, "multistop.time_step"),
        ({"red_stick": 20}, "red to white to blue"),
    ],
)
def test_a_bad_setting_is_named(given_settings, message):
    with pytest.raises(InputError, match=message):
        board_settings(given_settings)


def test_in_the_open_field_figures_stand_where_their_formation_has_them():
    """MS-16, MS-25: the defense sets second, so a cover man can stand over his receiver."""
    offense, defense = (f for f in built_in_formations() if f.name in ("Shotgun", "Nickel"))
    game = game_at(formations=(offense, defense))
    line_up(game, False, True, True)
    attackers = list(bases(game.board, range(ELEVEN)))
    defenders = list(bases(game.board, range(ELEVEN, FIGURES)))
    receivers = [base for base in attackers if base.role in ("WR", "TE")]
    wanted = [(slot.across, slot.depth) for slot in offense.figures if slot.role in ("WR", "TE")]
    assert np.allclose(
        sorted((base.across, base.depth) for base in receivers), sorted(wanted), atol=1
    )
    assert np.allclose(
        sorted(base.depth for base in defenders), sorted(s.depth for s in defense.figures), atol=0.5
    )
    widest = sorted(attackers[PASSER + 1 :], key=lambda base: -abs(base.across))
    for slot in defense.figures:
        across = widest[slot.covers - 1].across if slot.covers else slot.across
        near = [base for base in defenders if abs(base.across - across) < 1.5]
        assert slot.role in [base.role for base in near], slot


@pytest.mark.parametrize("passing", [False, True])
def test_the_quarterback_starts_on_a_stationary_base_only_for_a_pass(passing):
    """MS-09, MS-13: and a figure that fell in the last down stands again."""
    game = game_at()
    game.board.figures[0].fallen = True
    line_up(game, False, passing, False)
    assert game.board.figures[PASSER].stationary == passing and not game.board.figures[0].fallen


@pytest.mark.parametrize("passing", [False, True])
def test_a_formation_is_chosen_by_its_weight_for_the_call(passing):
    game = game_at()
    open_stream(game.board.whims, 1)
    layouts = game.layouts.array[: game.layout_count]
    weights = layouts["passes" if passing else "runs"] * (layouts["unit"] == Unit.OFFENSE)
    chosen = [choose_layout(game, Unit.OFFENSE, passing) for _ in range(600)]
    shares = np.bincount(chosen, minlength=len(layouts)) / 600
    assert np.allclose(shares, weights / weights.sum(), atol=0.06)
