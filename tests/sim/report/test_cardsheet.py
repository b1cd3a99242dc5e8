import re
from importlib.resources import files

import pytest

from ratings import InputError, load_league
from ratings.folders.card_files import RETURN_RATINGS
from ratings.folders.card_views import LINES
from ratings.model.cards import RATINGS
from sim.report.printing.cards import team_sheet
from sim.report.printing.cardsheet import card_sheet
from sim.report.printing.charts import printed_charts, printed_deck
from sim.sideline.charts.files import load_charts, sections_of
from tests.paths import FIXTURES


@pytest.fixture(scope="module")
def forest():
    return load_league(FIXTURES / "league-v1")


def test_a_sheet_holds_the_cards_the_deck_and_the_charts_and_names_stay_text(forest):
    name = '<img src="x">'
    league = forest.changed(cards=forest.cards.replace({"player_name": {"Oak WR4": name}}))
    page = card_sheet("oak", league=league)
    assert page.count('class="card player"') == 28
    assert page.count('class="fold"') == 100
    assert "Érable Pâle" in page and "Elm" not in page and "Game center" in page
    assert "multiple-balanced" in page and "air-raid" not in page
    assert "&lt;img" in page and not re.search(r"<(img|script|link)|url\(", page)


def test_printed_ratings_are_whole_and_hold_the_offset_unless_as_printed(forest):
    passer = team_sheet(forest, "OAK").players[0]
    assert (passer.lines["PKT"], passer.lines["INT from"]) == ("17", "-/19")  # 16.25 + 0.5
    assert team_sheet(forest.as_printed(), "OAK").players[0].lines["PKT"] == "16"


def test_penalty_ranges_run_up_on_offense_and_down_on_defense(forest):
    ranges = {card.place: card.lines["Penalty"] for card in team_sheet(forest, "ELM").players}
    assert (ranges["T1"], ranges["CB1"]) == ("1\u20132", "19\u201320")


def test_shares_become_ranges_that_cover_1_to_100():
    for grid in team_sheet(load_league("nfl-2025"), "BUF").lists:
        ends = [list(map(int, row[0].split("\u2013"))) for row in grid.rows]
        assert [n for span in ends for n in range(span[0], span[-1] + 1)] == list(range(1, 101))


def test_projection_cards_show_their_own_ratings(forest):
    league = forest.changed(settings=forest.settings.model_copy(update={"cards": "projection"}))
    sheet = team_sheet(league, "OAK")
    kicker = next(card for card in sheet.players if card.place == "K1")
    assert kicker.lines["POWER"] == "B" and "XP" not in kicker.lines
    assert [grid.heads[0][2:] for grid in sheet.lists] == [["Grade", "LNG"]] * 2


def test_nothing_on_a_card_or_a_face_is_left_off_the_sheet():
    lined = {name for names in LINES.values() for name in names.split()}
    elsewhere = (
        "_share",
        "_td",
        "_return",
        "_return_1",
        "_return_2",
        "stopper",
        "star",
        "star_receiver",
    )
    assert [
        n for n in RATINGS.keys() - lined - {*RETURN_RATINGS} if not n.endswith(elsewhere)
    ] == []
    template = (files("sim.report.printing") / "cardsheet.html").read_text("utf-8")
    for side in ("left", "right"):
        shown = set(re.findall(rf"(?:{side}|face)\.(\w+)", template))
        assert shown >= sections_of(f"deck_{side}").keys()


def test_a_users_charts_are_the_ones_printed():
    charts = load_charts().copy()
    charts.array["deck_right"]["d100"][0, 0] = 77
    charts.array["long_gains"]["bump"][0, 1:] = [1] * 19 + [7]
    assert printed_deck(charts)[0][1]["d100"] == "77"
    bump = next(part for part in printed_charts(charts)["Long gains"] if part.name == "Bump")
    assert bump.grids[0].rows == [["1\u201319", "1"], ["20", "7"]]


def test_parts_can_be_chosen(forest):
    page = card_sheet(league=forest, parts=["charts"])
    assert "air-raid" in page and 'class="fold"' not in page
    with pytest.raises(InputError, match="Name a team"):
        card_sheet(league=forest, parts=["cards"])
