"""Cards are rated for one edition of the charts, and keep it."""

import pandas as pd

import sim
from ratings import load_league, new_league, save_league
from ratings.folders.folder import first_release_league
from ratings.make.generic import generic_league
from ratings.model.settings import EDITION
from tests.paths import FIXTURES


def test_a_format_1_league_keeps_its_edition_and_its_cards_when_saved_again(tmp_path):
    old = first_release_league("nfl-2025")
    again = load_league(save_league(old, tmp_path / "league"))
    assert old.settings.edition == again.settings.edition == 1
    pd.testing.assert_frame_equal(old.cards, again.cards)


def test_it_gives_one_notice_of_how_to_move_up_and_that_works(tmp_path):
    def notices(league):
        said = []
        sim.simulate_season(league, sims=1, notice=said.append)
        return [text for text in said if "edition" in text]

    (notice,) = notices(FIXTURES / "league-v1")
    assert f"edition = {EDITION}" in notice
    settings = save_league(FIXTURES / "league-v1", tmp_path / "league") / "league.toml"
    settings.write_text(settings.read_text().replace("edition = 1", f"edition = {EDITION}"))
    assert notices(settings) == []


def test_an_average_team_of_another_edition_or_kind_is_still_average_when_borrowed(tmp_path):
    kinds = {"NOW": {}, "OLD": {"edition": 1}, "PRO": {"cards": "projection"}}
    teams = [
        f"{save_league(generic_league([code, 'X'], **settings), tmp_path / code)}:{code}"
        for code, settings in kinds.items()
    ]
    cards = new_league(teams).cards
    ratings = [own.select_dtypes(float).reset_index(drop=True) for _, own in cards.groupby("team")]
    for borrowed in ratings[1:]:
        pd.testing.assert_frame_equal(borrowed, ratings[0])
