"""figures.csv, roster inspection, and figures derived from cards."""

import pandas as pd
import pytest

from ratings.errors import InputError
from ratings.folders.folder import built_in_leagues, load_league, save_league
from ratings.make.derived_figures import derive_figures, figures_of
from ratings.make.generic import generic_league
from ratings.model.figures import check_figures, read_figures, write_figures

LEAGUE = generic_league()
FIGURES = derive_figures(LEAGUE)


def changed(player, **values):
    figures = FIGURES.copy()
    figures.loc[figures["player_id"] == f"HOME-{player}", list(values)] = list(values.values())
    return figures


@pytest.mark.parametrize(
    ("player", "values", "message"),
    [
        ("RB1", {"weight_g": 4.01}, r"HOME figure 20 \(Home RB1\) has a weight of 4.01 g.*MS-01"),
        ("RB1", {"height_mm": 48.5}, "height of 48.5 mm.*MS-01"),
        ("RB1", {"length_mm": 34}, "length of 34 mm.*MS-01"),
        ("RB1", {"width_mm": 30}, "width of 30 mm.*MS-01"),
        ("RB1", {"magnet": True}, "magnet.*MS-01"),
        ("RB1", {"boat_base": True}, "boat base.*MS-01"),
        ("RB1", {"shell_added": True}, "shell.*MS-01"),
        ("RB1", {"number": "52"}, "figure 52.*0-49 or 80-89.*MS-03"),
        ("T1", {"number": "8"}, "figure 8.*50-79.*MS-03"),
        ("G1", {"number": "00"}, "only a center 00.*MS-03"),
        ("CB1", {"number": "20"}, "figure 20.*unique.*MS-03"),
        ("CB1", {"jersey": "dark"}, "must wear light.*MS-04"),
        ("CB1", {"base": "stationary"}, "only a QB or a punter.*MS-13"),
        ("RB1", {"speed_mm_s": float("nan")}, "speed_mm_s nan"),
    ],
)
def test_inspection_names_the_figure_and_the_rule(player, values, message):
    with pytest.raises(InputError, match=message):
        check_figures(changed(player, **values), LEAGUE.codes)


def test_a_figure_at_every_limit_passes_and_00_is_not_0():
    """MS-01, MS-03"""
    figures = changed("C1", number="00", weight_g=4, height_mm=48, length_mm=33, width_mm=29)
    figures.loc[figures["player_id"] == "HOME-RB1", "number"] = "0"
    check_figures(figures, LEAGUE.codes)


def test_the_51st_figure_is_refused_but_stationary_ones_are_not_counted():
    """MS-02"""
    away = FIGURES[FIGURES["team"] == "AWAY"]
    numbers = ["0", "1", "2", "4", "6", "7", "8", "9", "13", "14"]  # 41 are on running bases
    spares = away[away["position"] == "CB"].iloc[[0] * 10].assign(number=numbers, player_id="")
    check_figures(pd.concat([away, spares[:9]]), LEAGUE.codes)
    with pytest.raises(InputError, match=r"figure 14 .*more than the 50.*MS-02"):
        check_figures(pd.concat([away, spares]), LEAGUE.codes)


def test_a_squad_that_cannot_line_up_is_refused():
    with pytest.raises(InputError, match=r"AWAY needs 5 offensive linemen.*has 2"):
        check_figures(FIGURES[~FIGURES["position"].isin(["G", "T"])], LEAGUE.codes)


def test_figures_survive_a_league_folder(tmp_path):
    figures = changed("C1", number="00")
    save_league(LEAGUE.changed(figures=figures), tmp_path / "league")
    pd.testing.assert_frame_equal(load_league(tmp_path / "league").figures, figures)


def test_a_fault_in_a_file_names_its_row(tmp_path):
    write_figures(changed("QB1", weight_g=5), tmp_path / "figures.csv")
    with pytest.raises(InputError, match=r"figures.csv, row 47: HOME figure 10"):
        read_figures(tmp_path / "figures.csv", LEAGUE.codes)


def test_five_columns_for_one_team_are_enough(tmp_path):
    rows = [f"home;{f.number};{f.position.lower()};3,5;61" for f in FIGURES[45:].itertuples()]
    (tmp_path / "f.csv").write_text("\n".join(["Team;Number;Pos;Weight (g);Speed", *rows]))
    figures = figures_of(LEAGUE.changed(figures=read_figures(tmp_path / "f.csv", LEAGUE.codes)))
    home, away = figures[figures["team"] == "HOME"], figures[figures["team"] == "AWAY"]
    assert set(home["weight_g"]) == {3.5} and list(home["depth"][:4]) == [1, 2, 3, 1]
    assert list(away["speed_mm_s"]) == list(FIGURES["speed_mm_s"][:45])


def test_better_cards_make_faster_stronger_straighter_figures():
    cards = LEAGUE.cards.copy()
    cards.loc[cards["player_id"] == "HOME-WR1", ["deep_route", "run_block"]] += 3
    better = derive_figures(LEAGUE.changed(cards=cards))
    star = FIGURES["player_id"] == "HOME-WR1"
    change = (better.select_dtypes(float) - FIGURES.select_dtypes(float))[star].iloc[0]
    assert min(change["speed_mm_s"], change["weight_g"], change["push"], -change["wobble_deg"]) > 0
    pd.testing.assert_frame_equal(better[~star], FIGURES[~star])


@pytest.mark.parametrize("name", built_in_leagues())
def test_every_built_in_league_has_legal_squads(name):
    league = load_league(name)
    figures = derive_figures(league)
    check_figures(figures, league.codes)
    assert figures.groupby("team").size().between(45, 50).all()
