"""Whole studies on the real engines."""

import json
import re
import tomllib
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

import sim
from ratings import InputError, save_league
from ratings.make.generic import generic_league
from sim.cli import main
from sim.season.schedule import schedule_of
from sim.studies.whatif.differences import MEASURES, Differences
from sim.studies.whatif.simulator import StudySimulator
from sim.studies.whatif.study_file import read_study
from tests.paths import ROOT

TEAMS = ["ANT", "BEE", "CAT", "DOG", "EEL", "FOX"]
BENCH = {"action": "bench", "player": "QB1", "team": "ANT", "weeks": [2, 3]}
WEAKER = {"action": "shift", "team": "BEE", "by": -3}
EVERY_KIND = {
    "nothing": [],
    "bench": [BENCH],
    "out of the final": [BENCH | {"weeks": 7}],
    "weaker": [WEAKER],
    "trade": [{"action": "trade", "players": ["ANT-QB1", "FOX-QB3"]}],
    "coach": [{"action": "coach", "team": "CAT", "aggressiveness": 1, "pass_lean": 1}],
    "rule": [{"action": "rule", "home_field": 2}],
    "format": [{"action": "playoffs", "teams_per_conference": 6, "neutral_final": False}],
    "force": [{"action": "force", "result": "DOG wins out"}, BENCH],
}


@cache
def league(absences="none"):
    """Five games a team, two playoff rounds, and starting quarterbacks who matter."""
    house_rules = {"form": 0.3, "form_drift": 0.1, "absences": absences}
    playoffs = {"teams_per_conference": 4}
    made = generic_league(TEAMS, round_robins=1, house_rules=house_rules, playoffs=playoffs)
    passing = made.cards.filter(regex="^(quick|intermediate|deep)_(hi|lo)")
    return made.changed(cards=made.cards.assign(**passing.sub(2 * made.cards["depth"] - 2, axis=0)))


def study(scenarios, **keys):
    listed = [{"name": name, "changes": changes} for name, changes in scenarios.items()]
    return {"league": league(), "scenario": listed} | keys


def run(design, **options):
    return sim.whatif(design, **{"sims": 40, "seed": 3, "notice": lambda text: None} | options)


@pytest.fixture(scope="module")
def every_kind():
    return run(study(EVERY_KIND), sims=100, threads=1)


def test_a_scenario_with_no_changes_differs_by_exactly_zero(every_kind):
    replayed = run(study({"nothing": []}), reuse=False)
    for done in (every_kind, replayed):
        nothing = done.deltas.query("scenario == 'nothing'").filter(like="_delta")
        assert nothing.shape == (6, 5 * len(MEASURES))
        assert (nothing == 0).all(axis=None)


def test_the_baseline_is_the_season_run_of_the_same_seed(every_kind):
    season = sim.simulate_season(league(), sims=100, seed=3)
    baseline = every_kind.standings.query("scenario == 'baseline'").drop(columns="scenario")
    pd.testing.assert_frame_equal(baseline, season.standings)


def test_every_change_has_an_effect_and_big_ones_are_marked_clear(every_kind):
    deltas = every_kind.deltas.set_index(["scenario", "team"])
    moved = (
        deltas[["pf_delta", "playoff_delta", "won_sb_delta"]].any(axis=1).groupby("scenario").any()
    )
    assert moved.index[~moved].tolist() == ["nothing"]
    assert deltas.loc[("weaker", "BEE"), "wins_delta"] < -0.5
    assert deltas.loc[("weaker", "BEE"), "wins_delta_clear"]
    assert deltas.loc[("force", "DOG"), "wins"] == 5
    assert (deltas.loc["format", "wins_delta"] == 0).all()
    assert (deltas.loc["format", "playoff"] == 1).all()


def test_a_difference_and_its_error_are_those_of_the_paired_seasons(every_kind):
    wins = every_kind.standings.query("team == 'BEE'").pivot(index="sim", columns="scenario")[
        "wins"
    ]
    gaps = wins["weaker"] - wins["baseline"]
    row = every_kind.deltas.query("scenario == 'weaker' and team == 'BEE'").iloc[0]
    assert [row["wins_delta"], row["wins_delta_se"]] == pytest.approx([gaps.mean(), gaps.sem()])


def test_a_player_who_misses_the_final_changes_nothing_before_it(every_kind):
    exits = every_kind.standings.pivot(index=["sim", "team"], columns="scenario")["exit"]
    changed = exits[exits["out of the final"] != exits["baseline"]]
    assert set(changed["baseline"]) == set(changed["out of the final"]) == {"SB", "SB_WIN"}


def test_only_games_whose_inputs_changed_are_replayed(every_kind):
    replayed = every_kind.scenarios.set_index("scenario")["replayed_games"]
    assert replayed[["nothing", "bench", "weaker", "trade", "rule"]].tolist() == [0, 2, 5, 9, 15]


@pytest.mark.parametrize("absences", ["none", "drawn", "carried"])
def test_reusing_games_gives_the_tables_of_replaying_everything(absences):
    design = study(EVERY_KIND, league=league(absences))
    reused, replayed = run(design, sims=20, threads=2), run(design, sims=20, threads=1, reuse=False)
    pd.testing.assert_frame_equal(reused.standings, replayed.standings)
    pd.testing.assert_frame_equal(reused.deltas, replayed.deltas, check_exact=True)


def test_on_the_board_too():
    faster = {"action": "shift", "team": "ANT", "unit": "offense", "rating": "speed_mm_s", "by": 30}
    scenarios = {
        "faster": [faster],
        "bench": [BENCH],
        "board": [{"action": "board", "friction": 1}],
    }
    short = league().settings.model_copy(update={"multistop": {"half_plays": 6}})
    design = study(scenarios, league=league().changed(settings=short), engine="multistop")
    reused, replayed = run(design, sims=2), run(design, sims=2, reuse=False)
    pd.testing.assert_frame_equal(reused.standings, replayed.standings)
    assert reused.scenarios["replayed_games"][[0, 2]].tolist() == [5, 15]
    assert reused.deltas.query("scenario == 'faster'")["pf_delta"].any()


def test_from_mid_season_played_games_stand():
    schedule = schedule_of(league()).assign(away_score=17, home_score=24)
    design = study({"too late": [BENCH], "weaker": [WEAKER]}, schedule=schedule, through_week=3)
    scenarios = run(design).scenarios
    assert scenarios["can_differ"].tolist() == [False, True]
    assert scenarios["replayed_games"].tolist() == [0, 2]
    loser = schedule["away_team"][0]
    design["scenario"][1]["changes"] = [{"action": "force", "result": f"{loser} wins week 1"}]
    with pytest.raises(InputError, match=r"scenario 'weaker': .* it was played"):
        run(design)


def test_intervals_hold_the_true_difference_95_times_in_100():
    """Each of 2,000 made-up teams stands for a seed; the true difference is known."""
    random, sims, teams = np.random.default_rng(1), 200, 2000
    wins = random.integers(2, 8, (sims, teams))
    gaps = random.choice([-1, 0, 1], (sims, teams), p=[0.2, 0.7, 0.1])
    columns = dict.fromkeys(["team", "conf", "division", "exit"], "")
    columns |= dict.fromkeys(["losses", "ties", "pf", "pa", "won_conf"], 0)
    columns |= dict.fromkeys(["div_rank", "conf_rank", "draft_rank"], 1)
    columns |= {
        "sim": np.tile(np.arange(sims).repeat(teams), 2),
        "wins": np.append(wins, wins + gaps),
    }
    table = Differences({"one": True}, [pd.DataFrame(columns)]).table()
    held = (table["wins_delta_low"] <= -0.1) & (table["wins_delta_high"] >= -0.1)
    assert 0.935 < held.mean() < 0.965


def test_precision_stops_at_the_first_hundred_seasons_that_reach_it():
    def largest_error(done):
        return done.deltas.filter(regex="^(?!wins|pf|pa).*_delta_se").max(axis=None)

    design = study({"weaker": [WEAKER]})
    done = run(design, sims=None, precision=0.03)
    assert largest_error(done) <= 0.03 < largest_error(run(design, sims=done.sims - 100))


def test_an_interrupted_study_resumes_to_the_same_tables(tmp_path):
    def interrupt(done, _):
        if done:
            raise KeyboardInterrupt

    design = study({"bench": [BENCH]})
    with pytest.raises(KeyboardInterrupt):
        run(design, out=tmp_path, progress=interrupt)
    saved = sim.open_study(tmp_path).sims
    assert 0 < sim.open_study(tmp_path).deltas["sims"][0] < 40
    so_far = pd.read_parquet(tmp_path / "deltas.parquet")
    pd.testing.assert_frame_equal(so_far, run(design, sims=saved).deltas)
    with pytest.raises(InputError, match="never overwritten"):
        run(design, out=tmp_path)
    with pytest.raises(InputError, match=r"cannot resume.*scenarios\.json"):
        run(study({"other": []}), out=tmp_path, resume=True)
    run(design, sims=None, seed=None, out=tmp_path, resume=True)
    whole = run(design)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "deltas.parquet"), whole.deltas)
    pd.testing.assert_frame_equal(sim.open_study(tmp_path).standings, whole.standings)


def test_a_cluster_gives_the_same_tables():
    pytest.importorskip("distributed")
    design = study({"bench": [BENCH]})
    pd.testing.assert_frame_equal(
        run(design, cluster="local", threads=1).deltas, run(design).deltas
    )


def test_a_sweep_past_the_limit_is_refused_with_its_count():
    sweep = {"team": "all", "x": {"from": 1, "to": 1_000_000}}
    scenario = {
        "name": "big",
        "sweep": sweep,
        "changes": [WEAKER | {"team": "{team}", "by": "{x}"}],
    }
    with pytest.raises(InputError, match="6,000,000 scenarios; the limit is 256"):
        run({"league": league(), "scenario": [scenario]})


def command(tmp_path, player):
    save_league(league(), tmp_path / "insects")
    (tmp_path / "study.toml").write_text(
        'league = "insects"\n[[scenario]]\nname = "[bold]fine"\nchanges = []\n'
        f'[[scenario]]\nname = "out"\nchanges = [{{ action = "bench", player = "{player}" }}]\n'
    )
    with pytest.raises(SystemExit) as ending:
        main(["whatif", f"{tmp_path}/study.toml", "--sims", "20", "--out", f"{tmp_path}/out"])
    return ending.value.code


def test_the_command_prints_the_effects_and_writes_a_folder_that_describes_itself(tmp_path, capsys):
    assert command(tmp_path, "Ant QB1") == 0
    printed = capsys.readouterr().out
    assert "[bold]fine" in printed
    assert re.search(r"ANT +~?[+-]\d\.\d\d \+/-0\.\d\d", printed)
    manifest = json.loads((tmp_path / "out" / "manifest.json").read_text())
    assert (manifest["kind"], manifest["complete"]) == ("study", True)
    assert manifest["scenarios"][1]["description"] == ["Ant QB1 (ANT QB) misses the season"]


def test_a_mistake_in_the_last_scenario_stops_the_study_before_it_starts(tmp_path, capsys):
    assert command(tmp_path, "Ant QBB1") == 1
    assert "study.toml: scenario 'out', change 1: " in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


EXAMPLES = (ROOT / "docs" / "whatif.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", EXAMPLES, re.S), ids=len)
def test_the_documented_studies_can_be_played(example):
    design = read_study(tomllib.loads(example))
    shortened = replace(design, scenarios=design.scenarios[-4:])  # only a sweep is longer
    assert all(variant.matters for variant in StudySimulator(shortened, 0, True).variants)


def test_reuse_is_exact_when_a_benching_changes_who_is_hurt_later():
    doubtful = {"team": "BEE", "player_id": "BEE-WR1", "game": [1], "depth": 1, "plays_prob": 0.5}
    forecast = league("drawn").changed(availability=pd.DataFrame(doubtful))
    forecast = forecast.changed(
        settings=forecast.settings.model_copy(update={"cards": "projection"})
    )
    design = {"league": forecast, "scenario": [{"name": "out", "changes": [BENCH | {"weeks": 1}]}]}
    reused, replayed = (run(design, sims=60, reuse=reuse) for reuse in (True, False))
    pd.testing.assert_frame_equal(reused.standings, replayed.standings)
