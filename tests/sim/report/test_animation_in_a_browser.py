from functools import cache

import pytest
from selenium.webdriver import ActionChains, Keys

import sim
from sim.report.staging import staged_frames
from tests.sim.report.browsers import PHONE, SIDEWAYS, evaluate, printed_pages, visit
from tests.sim.runs.small import small_league

# How many pixels of the board have the away team's color, and how many the home team's.
BASES = """draw(0);
const { data } = pen.getImageData(0, 0, canvas.width, canvas.height), found = [0, 0];
for (let at = 0; at < data.length; at += 4) {
  [[255, 159, 67], [84, 180, 255]].forEach((color, side) => {
    found[side] += color.every((part, i) => Math.abs(data[at + i] - part) < 25);
  });
}
return found;"""


@cache
def story():
    """A game with every kind of kick that has no set-up."""
    for seed in range(30):
        told = sim.play_game("ANT", "BEE", league=small_league(), engine="multistop", seed=seed)
        if set(unfilmed(told)["play_type"]) >= {"kickoff", "field_goal", "extra_point"}:
            return told
    raise AssertionError("no game had a field goal, an extra point and a touchback")


def unfilmed(told):
    return told.plays[~told.plays.index.isin(told.frames["play"])]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return sim.write_animation(story(), f"{tmp_path_factory.mktemp('pages')}/new/")


def test_space_plays_and_pauses_whatever_was_clicked_last(browser, page):
    visit(browser, page, fragment="#play=2&at=1")
    evaluate(browser, "window.requestAnimationFrame = () => {}")  # so that time stands still
    for clicked in ("#next", "#back", "#run", "#view", "#scrub", "#plays li:nth-child(3) button"):
        evaluate(browser, "state.at = 1")
        browser.find_element("css selector", clicked).click()
        where = "return [state.play, state.whole, state.running, state.at]"
        *before, running, at = evaluate(browser, where)
        ActionChains(browser).send_keys(Keys.SPACE).perform()
        *after, running_now, at_now = evaluate(browser, where)
        assert (after, running_now) == (before, not running), clicked
        assert at_now == at


def test_enter_presses_a_button_and_the_arrows_change_plays(browser, page):
    visit(browser, page, fragment="#play=2&at=1")
    browser.find_element("id", "next").send_keys(Keys.ENTER, Keys.ARROW_RIGHT)
    assert browser.find_element("css selector", ".current small").text.startswith("4. ")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, (568, 260), (932, 380)])
def test_the_board_fills_a_phone_held_either_way_with_the_controls_in_sight(browser, page, size):
    visit(browser, page, size, "#at=0")
    board = browser.find_element("id", "board").size
    assert board["width"] * board["height"] > 0.42 * size[0] * size[1]
    for control in browser.find_elements("css selector", "nav > *"):
        box = control.rect
        assert box["x"] + box["width"] <= size[0]
        assert box["y"] + box["height"] <= size[1]


def test_a_kick_with_no_set_up_shows_both_teams_and_the_ball_in_flight(browser, page):
    for index, _ in unfilmed(story()).drop_duplicates("play_type").iterrows():
        visit(browser, page, fragment=f"#play={index + 1}&at=0")
        assert min(evaluate(browser, BASES)) > 50
        start, end = evaluate(
            browser,
            "const play = game.plays[state.play]; return [0, 9].map((at) => sceneAt(play, at))",
        )
        assert len({(figure["team"], figure["number"]) for figure in start["figures"]}) == 22
        if story().plays.loc[index, "play_type"] != "no_play":
            assert 0 < start["ball"][0] < 100
            assert not 0 < end["ball"][0] < 100


def test_a_field_goal_goes_between_the_posts_only_if_it_is_good():
    kick = {"line": 70, "type": "field_goal"}
    good, missed = (staged_frames(kick, scored, *story().squads)[-1] for scored in (True, False))
    assert abs(good["ball"][1]) < 3.08 < abs(missed["ball"][1])


def test_printing_lists_every_play(browser, page):
    visit(browser, page, fragment="#at=0")
    printed = "".join("".join(sheet.extract_text().split()) for sheet in printed_pages(browser))
    assert all(f"{number + 1}.Q" in printed for number in story().plays.query("qtr <= 4").index)
