import base64
import json
import warnings
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

import sim
from ratings import InputError
from sim.report.pages.explorer import data
from sim.report.plots.figures import _font_for
from tests.sim.runs.small import QUIET, plain_run, played_through, small_league
from tests.sim.studies.odds.races import race

ODD = '<script>alert("x")</script> & $a_{b$ {{ 7 }}'


class Parsed(HTMLParser):
    """A page's tags, table rows and text, with the text of its plots."""

    def __init__(self, file):
        super().__init__()
        self.tags, self.rows, self.texts, self.drawn = [], [], [], []
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "tr":
            self.rows.append([])
        if tag == "img":
            picture = base64.b64decode(dict(attributes)["src"].split(",")[1])
            self.drawn += ElementTree.fromstring(picture).itertext()

    def handle_data(self, text):
        self.texts.append(text.strip())
        if self.lasttag == "td" and text.strip():
            self.rows[-1].append(text.strip())

    def assert_self_contained(self):
        assert [tag for tag, _ in self.tags].count("script") == 1
        links = [at[name] for _, at in self.tags for name in ("src", "href") if name in at]
        assert all(link.startswith(("data:", "#")) for link in links)


def test_a_runs_page_has_its_odds_and_leaders_and_shows_any_name_as_text(tmp_path):
    league = small_league()
    league = league.changed(
        settings=league.settings.model_copy(update={"name": ODD}),
        teams=league.teams.assign(name=ODD, conf=[ODD] * 3 + ["West"] * 3),
        cards=league.cards.assign(player_name=ODD + league.cards["player_id"]),
    )
    options = {"schedule": played_through(3), "record": "players", "sims": 200, "seed": 1}
    run = sim.simulate_season(league, out=tmp_path, **options, **QUIET)
    page = Parsed(sim.write_report(tmp_path))
    page.assert_self_contained()
    ant = run.summary.iloc[0]
    row = next(row for row in page.rows if row[0:1] == ["ANT"] and ODD in row)
    assert {f"{ant.wins:.1f}", f"{ant.won_sb:.1%}"} <= set(row)
    assert {f"{ODD}: projected standings", "Games that matter", f"{ODD}ANT-QB1"} <= set(page.texts)
    assert f"{ODD} wins" in page.drawn


def test_a_studys_page_has_each_effect_and_marks_those_that_are_not_clear(tmp_path):
    scenarios = [
        {"name": ODD, "changes": [{"action": "force", "result": "ANT wins out"}]},
        {"name": "nothing", "changes": []},
    ]
    study = sim.whatif({"league": small_league(), "scenario": scenarios}, sims=30, seed=1, **QUIET)
    page = Parsed(sim.write_report(study, out=tmp_path / "study.html"))
    page.assert_self_contained()
    forced = next(row for row in page.rows if row[:2] == [ODD, "ANT"])
    assert f"{study.deltas['wins_delta'].iloc[0]:+.2f}" in forced
    assert "±0.00 ~" in page.texts
    (panel,) = sim.plot_effects(study, measure="playoff", team="bee").axes
    bee = study.deltas.iloc[1]
    interval = [bee["playoff_delta_low"], bee["playoff_delta_high"]]
    assert np.allclose(panel.lines[1].get_xdata(), np.multiply(100, interval))


def test_the_seed_map_holds_each_teams_chances():
    (panel,) = sim.plot_seeds(plain_run(), conf="East").axes
    teams = [label.get_text() for label in panel.get_yticklabels()]
    summary = plain_run().summary.set_index("team").loc[teams]
    seeded, out = (np.asarray(mesh.get_array()) for mesh in panel.collections)
    assert np.allclose(seeded[:, 0], summary["seed1"])
    assert np.allclose(seeded.sum(axis=1) + out[:, 0], 1)


def test_the_seed_map_never_rounds_a_chance_to_nothing_or_to_certainty():
    projection = sim.project(plain_run())
    projection.seeds["probability"] = np.resize([0.005, 0.995], len(projection.seeds))
    texts = {text.get_text() for panel in sim.plot_seeds(projection).axes for text in panel.texts}
    assert {"<1", ">99"} <= texts
    assert not {"0", "100"} & texts


def japanese_run():
    teams = small_league().teams.assign(name="東京", conf=["東地区"] * 3 + ["西地区"] * 3)
    return sim.simulate_season(small_league().changed(teams=teams), sims=5, seed=1, **QUIET)


@pytest.mark.parametrize("fonts", ["installed", "none"])
def test_japanese_names_make_a_page_without_warnings(tmp_path, monkeypatch, fonts):
    if fonts == "none":
        monkeypatch.setattr("sim.report.plots.figures._font_for", lambda letter: None)
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        page = Parsed(sim.write_report(japanese_run(), out=tmp_path))
    assert "東地区 wins" in page.drawn


def test_a_picture_takes_letters_from_any_installed_font(tmp_path):
    circled = "\N{CIRCLED LATIN CAPITAL LETTER A}"  # which of matplotlib's own fonts only STIX has
    assert _font_for(circled)
    figure = sim.plot_wins(plain_run())
    figure.axes[0].set_title(circled)
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        figure.savefig(tmp_path / "wins.png")


def test_a_long_run_stores_only_as_many_seasons_as_fit(monkeypatch):
    whole = data.explorer_data(race(6))
    monkeypatch.setattr(data, "MOST_BYTES", 2400)  # 15 games in 4 bytes, and 10 teams in 20
    cut = data.explorer_data(race(6))
    assert (cut["stored"], cut["sims"], whole["stored"]) == (100, 300, 300)
    assert base64.b64decode(cut["seasons"]) == base64.b64decode(whole["seasons"])[:2400]


def test_only_a_run_has_odds_that_move_since_an_earlier_one(tmp_path):
    page = Parsed(sim.write_report(race(7).run, out=tmp_path, since=race(6).run))
    assert "Since week 6: the odds now, and their change in points" in page.texts
    (tmp_path / "manifest.json").write_text(json.dumps({"format_version": 1, "kind": "study"}))
    with pytest.raises(InputError, match="only a run's odds move"):
        sim.write_report(tmp_path, since=race(6).run)


def test_only_an_earlier_report_is_replaced(tmp_path):
    notes = tmp_path / "notes.html"
    notes.write_text("mine")
    with pytest.raises(InputError, match="left alone"):
        sim.write_report(plain_run(), out=notes)
    assert notes.read_text() == "mine"
    earlier = tmp_path / "report.html"
    earlier.write_text('<meta name="generator" content="snapsim report">')
    assert "Standings" in sim.write_report(plain_run(), out=tmp_path).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (None, r"no manifest\.json"),
        ("{", "damaged"),
        ("[]", "no format_version"),
        (json.dumps({"format_version": 1, "kind": "recipe"}), "no report for"),
        (json.dumps({"format_version": 1, "kind": "run"}), "damaged"),
    ],
)
def test_a_folder_that_holds_no_results_is_refused(tmp_path, manifest, message):
    if manifest:
        (tmp_path / "manifest.json").write_text(manifest)
    with pytest.raises(InputError, match=message):
        sim.write_report(tmp_path)
