import pytest

from tests.docs.renew import COMMAND
from tests.docs.walkthrough import BLOCK, PAGE, excerpt, renewed


def outputs(page):
    return [block["body"] for block in BLOCK.finditer(page) if block["language"] == "text"]


def test_the_commands_run_and_the_replayed_game_is_todays(tmp_path):
    page = PAGE.read_text("utf-8")
    shown, fresh = outputs(page), outputs(renewed(page, tmp_path, sims=20))
    assert all(output.strip() for output in shown + fresh)
    # One season's games are the same however many others are played.
    (game,) = (place for place, output in enumerate(shown) if "\nFinal" in output)
    assert shown[game] == fresh[game], f"{PAGE.name} is out of date: run `{COMMAND}`"


def test_a_command_that_is_gone_fails_the_page(tmp_path):
    with pytest.raises(RuntimeError, match="`snapsim season --years 3`"):
        renewed("```sh\nsnapsim season --years 3\n```", tmp_path)


def test_an_excerpt_marks_what_it_leaves_out():
    printed = "one\n\ntwo  \nlines\n\nthree\n\nfour\n\nfive, two\n"
    assert excerpt(printed, "two | five") == "...\n\ntwo\nlines\n\n...\n\nfive, two"
    with pytest.raises(ValueError, match="'six'"):
        excerpt(printed, "six")
