"""`sim.play_by_hand` from a script."""

import pandas as pd
import pytest

import sim
from ratings.make.generic import generic_league

GAME = {"away": "ANT", "home": "BEE", "league": generic_league(["ANT", "BEE"]), "seed": 2}


@pytest.mark.parametrize("human", ["away", "both"])
def test_with_no_answers_it_is_the_story_of_play_game(human):
    story = sim.play_by_hand(**GAME, answers=[], human=human, cards=True)
    told = sim.play_game(**GAME, cards=True)
    for table in ("plays", "teams", "players"):
        pd.testing.assert_frame_equal(getattr(story, table), getattr(told, table))
    assert list(story.fixture.score.array) == list(story.teams["points"])


def test_a_function_sees_the_situation_and_its_calls_are_played():
    seen = []

    def never_kick(question):
        if question.text == "Play?" and question.down == 4:
            assert question.team == "BEE" and "go" in question.words["play"]
            seen.append([question.game_seconds_remaining, question.ydstogo, question.yardline_100])
            return "go"
        return None

    plays = sim.play_by_hand(**GAME, answers=never_kick).plays
    fourth = plays[(plays["posteam"] == "BEE") & (plays["down"] == 4)]
    assert seen and not fourth["play_type"].isin(["punt", "field_goal"]).any()
    assert seen == fourth[["game_seconds_remaining", "ydstogo", "yardline_100"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"answers": ["", "zzz"]}, "answer 2, to \"BEE: .*'zzz' is not a choice"),
        ({"human": "me"}, "away, home or both"),
        ({"enter_result": True}, "league folder"),
        ({"resume": "game.json"}, "from the saved game"),
        ({"home": None}, "name the AWAY and HOME"),
    ],
)
def test_mistakes_are_named(choices, message):
    with pytest.raises(sim.InputError, match=message):
        sim.play_by_hand(**GAME | {"answers": []} | choices)


def test_an_interrupt_stops_a_script_and_writes_nothing(tmp_path):
    def interrupted(question):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sim.play_by_hand(**GAME, answers=interrupted, save=tmp_path / "game.json")
    assert not list(tmp_path.iterdir())
