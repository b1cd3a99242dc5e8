"""A league made ready for the board."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ratings.make.derived_figures import figures_of
from ratings.model.figures import check_figures
from ratings.model.league import League
from ratings.model.validate import check_league
from ratings.records import Rows, as_array, copy_record, new
from sim.football.engine import GameStory
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS, Play
from sim.football.recorder import Recorder, game_story
from sim.multistop.board.state import Frame
from sim.multistop.board.teams import Game
from sim.multistop.coaches.playbook import playbook
from sim.multistop.game import play_games
from sim.multistop.narration import Narrator
from sim.multistop.preparation import new_game, new_teams
from sim.multistop.settings import BoardSettings, board_settings

_USUAL_FRAMES = 8192


@dataclass(frozen=True)
class BoardStory(GameStory):
    """A game told in full, with the film of the board."""

    frames: np.ndarray  # `Frame` records
    captions: list[str]  # one for each frame; empty while the board runs
    squads: tuple[pd.DataFrame, pd.DataFrame]  # the away and the home figures, by `place`
    settings: BoardSettings


class MultiStopEngine:
    """Plays a league's games on the simulated board. Threads may share it."""

    def __init__(self, league: League) -> None:
        check_league(league)
        self.league = league
        self.settings = board_settings(league.settings.multistop)
        figures = figures_of(league)
        check_figures(figures, league.codes)
        self.figures = figures.assign(place=figures.groupby("team").cumcount() + 1)
        self.teams = new_teams(league, self.figures, self.settings)
        self._blank = new_game(league, self.settings)
        self._roster = _roster(self.figures)

    def new_game(self) -> Game:
        """A board of its own for one thread."""
        game = new(Game)
        copy_record(game, self._blank)
        return game

    def block(self, seed: int, sims: range, record: Collection[str] = ()) -> Recorder:
        return self._recorder(self.new_game(), seed, sims, record)

    def _recorder(self, game: Game, seed: int, sims: range, record: Collection[str]) -> Recorder:
        no_film = Rows(Frame, 0)

        def play(fixtures: Rows[Fixture], start: int, log: Rows[Play]) -> tuple[int, int]:
            end = play_games(game, self.teams, seed, fixtures, start, log, MAX_PLAYS, no_film)
            return end, game.logged

        return Recorder(play, self.league.codes, self._roster, sims, record)

    def tell(
        self, seed: int, fixture: Fixture, earlier: np.ndarray | None = None, cards: bool = False
    ) -> BoardStory:
        """Play one game with narration and film. The board draws no cards."""
        played = as_array(fixture).copy()
        self.block(seed, range(fixture.sim, fixture.sim + 1)).play(played)  # checks the fixture
        game, log, film = self.new_game(), Rows(Play, MAX_PLAYS), Rows(Frame, 0)
        while game.filmed > len(film) or not len(film):
            film = Rows(Frame, max(game.filmed, _USUAL_FRAMES))
            play_games(game, self.teams, seed, Rows(Fixture, played), 0, log, MAX_PLAYS, film)
        plays, frames = Rows(Play, log.array[: game.logged]), film.array[: game.filmed]
        codes = [self.league.codes[team] for team in played["team"][0]]
        away, home = (self.figures[self.figures["team"] == c].set_index("place") for c in codes)
        names = [formation.name for formation in playbook(self.settings.formations)]
        descriptions, captions = Narrator(codes, (away, home), names).tell(plays, frames)
        story = game_story(played, plays, self.league.codes, self._roster, desc=descriptions)
        return BoardStory(
            **vars(story),
            frames=frames,
            captions=captions,
            squads=(away, home),
            settings=self.settings,
        )


def _roster(figures: pd.DataFrame) -> pd.DataFrame:
    """A figure that stands for no player goes by its team and number."""
    label = figures["team"] + " #" + figures["number"]
    return figures[["team", "place", "position"]].assign(
        player_id=figures["player_id"].where(figures["player_id"] != "", label),
        player_name=figures["name"].where(figures["name"] != "", label),
    )
