"""Seeded games and seasons whose results are pinned in pins.json. To write that file anew:

python -m tests.pins.renew
"""

import json
from functools import partial
from pathlib import Path

import ratings
import sim
from tests.digests import table_digest

COMMAND = "python -m tests.pins.renew"
FILE = Path(__file__).with_name("pins.json")
HISTORICAL, PROJECTION = "nfl-2025", "nfl-2026"
BOX_SCORE = (
    "{points} points, {first_downs} first downs, {completions}/{attempts} for {passing_yards}, "
    "{carries} carries for {rushing_yards}, {punts} punts, {penalties} penalties"
)


def game(away, home, **options):
    story = sim.play_game(away, home, **options)
    plays = story.plays.drop(columns="desc")  # rewording the commentary changes no result
    box_score = {side["team"]: BOX_SCORE.format(**side) for side in story.teams.to_dict("records")}
    return box_score | digests(plays=plays, teams=story.teams, players=story.players)


def season(league, **options):
    """Four clubs of a built-in league, with its kind of cards and its house rules."""
    four = ratings.new_league([f"{league}:{team}" for team in ("BUF", "DET", "KC", "PHI")])
    four = four.changed(settings=four.settings.model_copy(update={"round_robins": 2}))
    run = sim.simulate_season(four, record="players,plays,teams", threads=1, **options)
    scores = [
        f"week {g.week}: {g.away_team} {g.away_score}, {g.home_team} {g.home_score}"
        for g in run.season(1).itertuples()
    ]
    totals = run.standings.groupby("team")[["wins", "pf", "pa"]].sum()
    records = [f"{t.Index}: {t.wins:g} wins, {t.pf}-{t.pa} in points" for t in totals.itertuples()]
    tables = {name: getattr(run, name) for name in sorted(run.tables)}
    return {"first season": scores, "all seasons": records} | digests(**tables)


def digests(**tables):
    return {name: f"{len(t)} rows, digest {table_digest(t)}" for name, t in tables.items()}


PINS = {
    "card game, Historical": partial(game, "BUF", "KC", league=HISTORICAL, seed=1),
    "card game, Historical, as printed": partial(
        game, "DAL", "PHI", league=HISTORICAL, seed=2, as_printed=True
    ),
    "card game, Projection": partial(game, "DET", "GB", league=PROJECTION, seed=3),
    "card game, Projection, as printed": partial(
        game, "SF", "SEA", league=PROJECTION, seed=4, as_printed=True
    ),
    "card seasons, Historical": partial(season, HISTORICAL, sims=20, seed=5),
    "card seasons, Projection": partial(season, PROJECTION, sims=20, seed=6),
    "card seasons, as printed": partial(season, HISTORICAL, sims=20, seed=7, as_printed=True),
    "board game, Historical": partial(
        game, "BUF", "KC", league=HISTORICAL, seed=8, engine="multistop"
    ),
    "board game, Projection, as printed": partial(
        game, "DET", "GB", league=PROJECTION, seed=9, engine="multistop", as_printed=True
    ),
    "board season": partial(season, HISTORICAL, sims=1, seed=10, engine="multistop"),
}

if __name__ == "__main__":
    before = json.loads(FILE.read_text("utf-8")) if FILE.exists() else {}
    after = {name: play() for name, play in PINS.items()}
    FILE.write_text(json.dumps(after, indent=2) + "\n", "utf-8", newline="\n")
    for name, result in after.items():
        print(f"{'same' if before.get(name) == result else 'CHANGED':8}{name}")
