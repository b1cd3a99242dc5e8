"""What the explorer's scripts are given: the teams, the open games and the seasons themselves."""

import base64
import shlex
from typing import Any

import numpy as np
import pandas as pd

from sim.report import odds
from sim.runs.run import Run
from sim.runs.store.folder import INPUTS
from sim.season.playoffs import EXITS
from sim.studies.odds.rooting import free_games
from sim.studies.projection import Projection

MOST_BYTES = 2_250_000  # of seasons; 3 MB as text, which keeps a page under 5 MB
_AWAY_WON, _HOME_WON, _TIED = range(3)


def explorer_data(projection: Projection) -> dict[str, Any]:
    run, so_far = projection.run, projection.so_far
    playoffs = so_far.games["game_id"].isin(projection.slate.query("game_type != 'REG'")["game_id"])
    games = pd.concat([so_far.open, so_far.games[playoffs]])
    forced = set(so_far.open["game_id"]) - set(free_games(run, so_far)["game_id"])
    if run.manifest["options"]["force"]:  # a forced playoff game has one winner in every season
        forced |= set(projection.bracket.query("home_win_prob in (0, 1)")["game_id"])
    rounds = odds.round_headings(list(projection.rounds["round"].unique()))
    seasons = _pack(run, games.index.to_numpy(), len(so_far.games), len(so_far.teams))
    return {
        "teams": _teams(projection),
        "games": [
            {
                "away": so_far.teams.index(game.away_team),
                "home": so_far.teams.index(game.home_team),
                "week": int(game.week),
                "regular": game.game_type == "REG",
                "forced": game.game_id in forced,
            }
            for game in games.itertuples()
        ],
        "rounds": [[name, EXITS.index(name), heading] for name, heading in rounds.items()],
        "seeds": run.league.settings.playoffs.teams_per_conference,
        "sims": run.sims,
        "stored": len(seasons),
        "seasons": base64.b64encode(seasons.tobytes()).decode(),
        "command": _command(run),
        "saved": run.folder is not None,
        "rootingBasis": odds.rooting_basis(projection),
    }


def _teams(projection: Projection) -> list[dict[str, Any]]:
    teams = []
    for team in odds.standings(projection).itertuples():
        settled = projection.settled.loc[team.team]
        guide = odds.rooting(projection, team.team)
        teams.append(
            {
                "code": team.team,
                "name": team.name,
                "conf": team.conf,
                "record": team.record if len(projection.so_far.played) else "",
                "halfWins": int(2 * team.wins_so_far + team.ties_so_far),
                "mark": odds.MARK_WORDS.get(team.mark, ""),
                "settled": [str(figure) for figure in settled.index[settled]],
                "rooting": [
                    [table.caption, [column.heading for column in table.columns], table.texts()]
                    for table in guide
                ],
            }
        )
    return teams


def _pack(run: Run, places: np.ndarray, games: int, teams: int) -> np.ndarray:
    """A row of bytes for each of the first seasons, as many as fit. seasons.js reads them.

    Two bits give the result of each game at `places`. Then each team has a little-endian 16 bits:
    from the lowest, its seed less one (6), its pick less one (6), its exit (3), a division won (1).
    """
    room = MOST_BYTES // ((len(places) + 3) // 4 + 2 * teams)
    ranks = ["conf_rank", "draft_rank", "div_rank", "exit"]
    rows: list[np.ndarray] = []
    for part, table in zip(
        run.stream("games", ["result"]), run.stream("standings", ranks), strict=True
    ):
        margins = part["result"].to_numpy().reshape(-1, games)[:, places]
        results = np.select([margins < 0, margins > 0], [_AWAY_WON, _HOME_WON], _TIED)
        bits = np.stack([results & 1, results >> 1], axis=-1).reshape(len(results), -1)
        seed, pick, division = (table[name].to_numpy(int) for name in ranks[:3])
        exits = pd.Index(EXITS).get_indexer(table["exit"])
        words = (seed - 1) | (pick - 1) << 6 | exits << 12 | (division == 1).astype(int) << 15
        lines = words.astype("<u2").reshape(-1, teams).view(np.uint8)
        rows.append(np.hstack([np.packbits(bits, axis=1, bitorder="little"), lines]))
        if sum(map(len, rows)) >= room:
            break
    return np.concatenate(rows)[:room]


def _command(run: Run) -> str:
    """Plays the run again, from the folder that holds it; the page adds the results to force."""
    words, options = ["snapsim", "season"], run.manifest["options"]
    if run.folder is None:
        return shlex.join(words)
    name = run.folder.resolve().name  # the page may be mailed, so it holds no whole path
    words += ["--league", f"./{name}/{INPUTS}/league", "--engine", options["engine"]]
    if (run.folder / INPUTS / "charts").is_dir():
        words += ["--charts", f"./{name}/{INPUTS}/charts"]
    if options["through_week"] is not None:
        words += ["--through-week", str(options["through_week"])]
    words += ["--as-printed"] * options["as_printed"]
    words += ["--sims", str(run.sims), "--seed", str(run.seed)]
    for phrase in options["force"]:
        words += ["--force", phrase]
    return shlex.join(words)
