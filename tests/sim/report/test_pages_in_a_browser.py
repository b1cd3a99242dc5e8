import re
import shlex

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

import ratings
import sim
from sim.cli import main
from sim.report.pages.explorer.data import explorer_data
from sim.runs.describe import percent
from tests.sim.report.browsers import PHONE, printed_pages, visit
from tests.sim.runs.small import QUIET
from tests.sim.studies.odds.races import WEEKS, race_run, with_results

ODD = "</script><b>'東京' & \"x\""
CELLS = """return [...document.querySelectorAll(arguments[0])].map(
    (row) => [...row.cells].map((cell) => cell.firstChild?.textContent.trim() ?? ""))"""


@pytest.fixture(scope="module")
def december(tmp_path_factory):
    """The NFL's clubs with two weeks to go. The report is in the run's folder."""
    league = ratings.load_league("nfl-2025")
    league = league.changed(teams=league.teams.replace({"name": {"Detroit Lions": ODD}}))
    folder = tmp_path_factory.mktemp("runs") / "week 16"
    options = {"sims": 500, "seed": 1, "threads": 1, "force": "BUF wins week 18", **QUIET}
    run = sim.simulate_season(league, schedule=with_results(league, 16), out=folder, **options)
    sim.write_report(run)
    return run


def open_report(browser, run, *size):
    visit(browser, run.folder / "report.html", *size)


def text(browser, name):
    return browser.find_element("id", name).text


def pick(browser, game, winner):
    label = f"Week {game.week}: {game.away_team} at {game.home_team}"
    radio = f'[aria-label="{label}"] [aria-label="{winner} wins"]'
    radio = browser.find_element("css selector", radio)
    week = radio.find_element("xpath", "ancestor::details")
    if not week.get_property("open"):
        click(browser, week.find_element("tag name", "summary"))
    click(browser, radio)


def click(browser, element):
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    element.click()


def closest_games(run):
    """The open games from the most even to the least."""
    games = sim.project(run).games.drop_duplicates("game_id")
    return list(games.sort_values("home_win_prob", key=lambda p: (p - 0.5).abs()).itertuples())


def seasons_with(run, winners):
    """The standings of the seasons in which each game of `winners`, by id, went to that team."""
    games = run.games[run.games["game_id"].isin(winners)]
    at_home = games["game_id"].map(winners) == games["home_team"]
    agree = (games["result"] * (2 * at_home - 1) > 0).groupby(games["sim"]).all()
    return run.standings[run.standings["sim"].map(agree)]


def either_way(share):
    """As it is printed if it is proved, and if it is not."""
    return {percent(share), percent(min(max(share, 1e-9), 1 - 1e-9))}


def assert_league_is(browser, standings):
    rows = browser.execute_script(CELLS, "#odds tbody tr")
    assert len(rows) == standings["team"].nunique()
    for team, wins, *odds, draft in rows:
        own = standings[standings["team"] == team]
        made = [own["exit"] != "REG", own["div_rank"] == 1, own["conf_rank"] == 1]
        for cell, happened in zip(odds, [*made, own["exit"] == "SB_WIN"], strict=True):
            assert cell in either_way(happened.mean()), team
        assert [wins, draft] == [f"{own[name].mean():.1f}" for name in ("wins", "draft_rank")]


def test_picking_winners_gives_the_odds_of_the_runs_seasons_with_those_results(browser, december):
    open_report(browser, december)
    assert_league_is(browser, december.standings)
    first, second = closest_games(december)[:2]
    pick(browser, first, first.home_team)
    pick(browser, second, second.home_team)
    pick(browser, second, second.away_team)  # a change of mind
    winners = {first.game_id: first.home_team, second.game_id: second.away_team}
    matching = seasons_with(december, winners)
    assert_league_is(browser, matching)
    seasons = matching["sim"].nunique()
    assert text(browser, "matches").startswith(f"{seasons} of 500 seasons match your 2 picks.")

    team = first.home_team
    own = matching[matching["team"] == team]
    Select(browser.find_element("id", "team")).select_by_index(
        december.league.codes.index(team) + 1
    )
    tables = browser.execute_script(
        """return [...document.querySelectorAll("#odds table")].map((table) =>
            [table.caption.textContent, [...table.rows].map((row) =>
                [...row.cells].map((cell) => cell.dataset.value ?? cell.textContent))])"""
    )
    for caption, column, most in (("Seed", "conf_rank", 7), ("Draft pick", "draft_rank", 32)):
        parts = [zip(*rows, strict=True) for name, rows in tables if name.startswith(caption)]
        shares = own[column].value_counts(normalize=True).loc[lambda s, most=most: s.index <= most]
        found = {int(place): float(share) for part in parts for place, share in part}
        assert found == pytest.approx(shares.to_dict())
    totals = dict(tables)["Final wins, and the odds given them"][1:]
    assert {float(row[0]): int(row[1]) for row in totals} == own["wins"].value_counts().to_dict()

    click(browser, browser.find_element("id", "clear"))
    assert text(browser, "matches").endswith("No picks: 500 seasons.")
    assert not browser.find_elements("css selector", "#games label:not(.open) :checked")


def test_the_explorer_and_the_standings_print_the_same_odds_and_proofs(browser, december):
    open_report(browser, december)
    standings = browser.execute_script(CELLS, "#section-1 tbody tr")
    explorer = browser.execute_script(CELLS, "#odds tbody tr")
    assert {row[0]: [*row[7:10], row[11]] for row in standings} == {r[0]: r[2:6] for r in explorer}


def test_when_too_few_seasons_match_the_page_gives_a_command_that_forces_the_picks(
    browser, december, monkeypatch, tmp_path
):
    open_report(browser, december)
    games = closest_games(december)[:4]
    for number, game in enumerate(games):
        pick(browser, game, game.away_team)
        if number in (0, 3):
            assert browser.find_element("id", "few").is_displayed() == (number == 3)
    assert str(december.folder.parent) not in browser.page_source
    monkeypatch.chdir(december.folder.parent)
    with pytest.raises(SystemExit, match="0"):
        main([*shlex.split(text(browser, "command"))[1:], "--sims", "20", "--out", str(tmp_path)])
    forced = sim.open_run(tmp_path).games
    picked = forced["game_id"].isin([game.game_id for game in games])
    assert picked.sum() == 80
    assert (forced.loc[picked, "result"] < 0).all()
    # Every other result is the run's own, with what it had forced already.
    others = forced[~picked & (forced["game_type"] == "REG")]
    assert list(others["result"]) == list(december.games.loc[others.index, "result"])


def test_a_playoff_game_can_be_picked_and_then_forced(browser, tmp_path):
    run = race_run(WEEKS, out=tmp_path, sims=120)
    visit(browser, sim.write_report(run))
    game = next(sim.project(run).slate.itertuples())
    pick(browser, game, game.away_team)
    matching = seasons_with(run, {game.game_id: game.away_team})
    rows = browser.execute_script(CELLS, "#odds tbody tr")
    assert len(rows) == 6
    for team, _, *odds, _ in rows:
        exits = matching.loc[matching["team"] == team, "exit"]
        for place, cell in enumerate(odds):
            assert cell in either_way(exits.isin(["CON", "SB", "SB_WIN"][place:]).mean())

    forced = sim.project(race_run(WEEKS, sims=40, force=shlex.split(text(browser, "command"))[-1]))
    assert forced.slate["home_win_prob"][0] == 0
    assert [game["forced"] for game in explorer_data(forced)["games"]] == [True, False]


def test_the_keyboard_alone_chooses_a_team_and_picks_its_game(browser, december):
    open_report(browser, december)
    browser.execute_script("document.getElementById('team').focus()")
    keys = ActionChains(browser)
    keys.send_keys("DET").perform()
    assert browser.find_element("css selector", "#odds h3").text == ODD
    keys.send_keys(Keys.TAB * 3, Keys.ARROW_RIGHT).perform()  # past Clear and the heading
    game = sim.project(december).games.query("away_team == 'DET' or home_team == 'DET'").iloc[0]
    seasons = seasons_with(december, {game.game_id: game.home_team})["sim"].nunique()
    assert re.match(rf"DET playoffs: \S+ {seasons} of 500 seasons match", text(browser, "matches"))
    keys.send_keys(Keys.ARROW_LEFT).perform()
    assert "No picks" in text(browser, "matches")


def test_a_forced_game_cannot_be_picked(browser, december):
    open_report(browser, december)
    rows = browser.find_elements("css selector", ".game:has(:disabled)")
    assert [bool(re.match("Week 18.*BUF", row.get_attribute("aria-label"))) for row in rows] == [1]


def test_a_phone_shows_the_teams_names_and_needs_no_scrolling_sideways(browser, december):
    open_report(browser, december, PHONE)
    assert {"Buffalo Bills", ODD} <= set(text(browser, "section-1").splitlines())
    game = closest_games(december)[0]
    pick(browser, game, game.home_team)
    too_wide = """return [...document.querySelectorAll("html, .part, #odds")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.innerText)"""
    assert browser.execute_script(too_wide) == []
    Select(browser.find_element("id", "team")).select_by_index(1)
    assert browser.execute_script(too_wide) == []
    assert browser.find_element("css selector", ".game input").size["height"] >= 44


def test_a_heading_sorts_its_table(browser, december):
    open_report(browser, december)
    titles = december.summary.set_index("team")["won_sb"]
    for descending in (True, False):
        browser.find_element("xpath", "//button[.='Title']").click()
        odds = [titles[row[0]] for row in browser.execute_script(CELLS, "#section-1 tbody tr")[:16]]
        assert odds == sorted(odds, reverse=descending)
        assert odds[0] != odds[-1]


def test_printing_keeps_every_row_of_figures_whole_and_on_the_paper(browser, december):
    open_report(browser, december)
    rows = browser.execute_script(
        """return [...document.querySelectorAll(".part tbody tr")].map((row) =>
            [...row.cells].slice(-3).map((cell) => cell.textContent).join(""))"""
    )
    printed, beyond = "", []
    for page in printed_pages(browser):

        def note(words, outer, inner, *_, edge=page.mediabox.width - 25):
            if words.strip() and inner[4] * outer[0] + outer[4] > edge:
                beyond.append(words)

        printed += "".join(page.extract_text(visitor_text=note).split())
    assert len(rows) > 150
    assert [row for row in rows if "".join(row.split()) not in printed] == []
    assert beyond == []
    assert "Chooseateam" not in printed  # nothing was picked
