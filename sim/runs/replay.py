"""Any game of any run, played again from its address."""

from pathlib import Path

import pandas as pd

from ratings.errors import InputError, close_matches
from ratings.notices import Notice, gives_notices, notify, print_notice
from ratings.records import Rows
from sim.football.engine import GameStory
from sim.football.fixture import AWAY, HOME, Fixture
from sim.runs.game import GameAddress
from sim.runs.run import Run, open_run
from sim.runs.store.folder import made_by
from sim.runs.store.program import program_name


@gives_notices
def replay_game(
    run: Run | str | Path,
    *,
    sim: int,
    game_id: str,
    cards: bool = False,
    notice: Notice = print_notice,
) -> GameStory:
    """Tell one game of a run again, with that season's form and injuries.

    run: a `Run`, or its folder.
    sim: which simulated season, counted from 1.
    game_id: from the run's `games` table; "SB" is the final.
    cards: also show, in `plays`, each draw and the rating that it was tested against.
    notice: called with each notice, such as that the run forced another score on this game.

    Returns the game's story, with the DataFrames `plays`, `teams` and `players`. If this program no
    longer plays the game as the run has it, that is an `InputError`.

    Example:
        story = sim.replay_game("my-run", sim=17, game_id="SB")
        story.plays["desc"]
    """
    run = open_run(run)
    story = _find_game(run, sim, game_id).tell(cards)
    _check_replay(run, sim, game_id, story)
    return story


def _find_game(run: Run, sim: int, game_id: str) -> GameAddress:
    games = run.season(sim)
    game = _game_named(games, game_id)
    if not game["simulated"]:
        raise InputError(
            f"{game['game_id']} was not simulated: the run kept its real result, {_score(game)}."
        )
    inputs = run.inputs()
    plan = inputs.make_plan()
    fixture = Rows(Fixture, plan.fixtures(games.loc[[game.name]]))[0]
    earlier = plan.fixtures(games[games["simulated"] & (games["week"] < game["week"])])
    for result in (fixture.score, fixture.touchdowns):
        result.array[:] = 0
    fixture.overtime = False
    return GameAddress(inputs.make_engine(), run.seed, fixture, earlier)


def _check_replay(run: Run, sim: int, game_id: str, story: GameStory) -> None:
    """Make sure that the story is the run's game, or say why it is not."""
    game = _game_named(run.season(sim), game_id)
    away, home = story.fixture.score[AWAY], story.fixture.score[HOME]
    maker, this = made_by(run.manifest), program_name()
    recorded = (game["away_score"], game["home_score"])
    if (away, home) == recorded:
        if maker != this:
            notify(f"{maker} made this run and this is {this}. The score is the same.")
    elif run.manifest["options"]["force"] and (away == home or (home, away) == recorded):
        notify(f"This is the game as it was played; the run forced it to {_score(game)}.")
    else:
        cause = f"{maker} made the run, and this is {this}. Replay it with the former."
        raise InputError(
            f"{game['game_id']} no longer plays as it did: the run has {_score(game)}, but it now "
            f"ends {away}-{home}. {cause if maker != this else 'The games table has been edited.'}",
            run.folder,
        )


def _game_named(games: pd.DataFrame, game_id: str) -> pd.Series:
    """Playoff games differ from sim to sim, so the final also answers to SB."""
    wanted = game_id.strip().casefold()
    for column in ("game_id", "game_type"):
        found = games[games[column].str.casefold() == wanted]
        if len(found) == 1:
            return found.iloc[0]
    listed = f" Those games are {', '.join(found['game_id'])}." if 0 < len(found) <= 8 else ""
    hint = listed or close_matches(game_id[:100], games["game_id"])
    hint = hint or f" Its first is {games['game_id'].iloc[0]}."
    raise InputError(f"sim {games['sim'].iloc[0]} has no game {game_id!r}.{hint}")


def _score(game: pd.Series) -> str:
    return f"{game['away_team']} {game['away_score']}, {game['home_team']} {game['home_score']}"
