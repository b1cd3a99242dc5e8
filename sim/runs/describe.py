"""A run in words, for the head of a printed table or of a report."""

import pandas as pd

from ratings.model.settings import Settings
from sim.runs.run import Run
from sim.runs.summary import ODDS

SIMULATION_ERROR = (
    "This is simulation error alone: how far another seed might move a figure, "
    "not how well the cards describe the real teams."
)


def headline(run: Run) -> str:
    options = run.manifest["options"]
    rules = f"{options['engine']} engine{' as printed' * options['as_printed']}"
    return f"{run.league.settings.name}: {count(run.sims, 'season')}, {rules}, seed {run.seed}"


def circumstances(run: Run) -> list[str]:
    """Sentences on what a reader must know before trusting the figures."""
    manifest = run.manifest
    sentences = [f"Played on {manifest['schedule']}."]
    if manifest["played_games"]:
        sentences.append(f"The results of {count(manifest['played_games'], 'game')} are kept.")
    if forced := manifest["options"]["force"]:
        sentences.append(f"Forced: {'; '.join(forced)}.")
    if not manifest.get("complete"):
        sentences.append("The run is unfinished; these are its seasons so far.")
    elif manifest["precision"] and largest_error(run.summary) > manifest["precision"]:
        sentences.append(
            f"The limit on seasons came before a precision of {manifest['precision']}."
        )
    return sentences + age_of_cards(run.league.settings)


def age_of_cards(settings: Settings, today: pd.Timestamp | None = None) -> list[str]:
    """For Projection cards: how old their data is, and the command that makes newer ones."""
    if settings.cards != "projection" or not settings.data_through:
        return []
    today = today or pd.Timestamp.now()
    newest = pd.to_datetime(settings.data_through, format="ISO8601", errors="coerce", utc=True)
    days = -1 if pd.isna(newest) else (today - newest.tz_localize(None)).days
    age = f" ({count(days, 'day')} ago)" if days >= 0 else ""
    week = max(_coming_week(settings.season, today), settings.as_of_week)
    name = f"nfl-{settings.season}-week-{week}"
    return [
        f"The cards project from data through {settings.data_through}{age}. For newer ones: "
        f"snapsim cards build --season {settings.season} --as-of-week {week} --out {name}"
    ]


def _coming_week(season: int, today: pd.Timestamp) -> int:
    """The NFL week that is next to finish. Week 1 ends on the Monday after Labor Day."""
    labor_day = pd.offsets.Week(weekday=0).rollforward(pd.Timestamp(season, 9, 1))
    return min(max(((today - labor_day).days - 1) // 7 + 1, 1), 18 if season >= 2021 else 17)


def largest_error(summary: pd.DataFrame) -> float:
    return float(summary[[f"{name}_se" for name in ODDS]].max(axis=None))


def errors(summary: pd.DataFrame) -> str:
    if summary["sims"].iloc[0] < 2:
        return "One season gives no measure of error."
    return (
        f"Standard errors are at most {summary['wins_se'].max():.2f} wins and "
        f"{100 * largest_error(summary):.1f} percentage points. {SIMULATION_ERROR}"
    )


def percent(share: float) -> str:
    """Odds as text. Only what happened always or never is 100% or 0%."""
    if pd.isna(share):
        return ""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.0%}" if share in (0, 1) else f"{share:.1%}"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
