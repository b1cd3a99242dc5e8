"""The odds from a situation, and a fourth-down chart, as text."""

import pandas as pd

from ratings.model.team_card import FOURTH_DOWN_BAND
from sim.cli.terminal.console import console, say, table
from sim.football.situation import Phase
from sim.runs.describe import SIMULATION_ERROR, count, percent
from sim.runs.midgame.moment import Moment
from sim.studies.situation.chart import chart_words
from sim.studies.situation.options import COACH, FIELD_GOAL, GO, PUNT, choices, is_far_fetched
from sim.studies.situation.outlook import Outlook

_LIKELIEST = 3  # final scores


def print_outlook(outlook: Outlook) -> None:
    odds, moment = outlook.summary.iloc[0], outlook.moment
    away, home, team = odds["away_team"], odds["home_team"], odds["posteam"]
    say(moment.in_words([away, home]))
    points = {"ep": f"{team} expected points", "away_score": f"{away} final score"}
    points["home_score"] = f"{home} final score"
    rows = [[f"{team} win probability (a tie is half)", percent(odds["wp"]), _error(odds["wp_se"])]]
    for name, label in points.items():
        mean = format(odds[name], "+.2f" if name == "ep" else ".1f")
        rows.append([label, mean, _error(odds[f"{name}_se"], ".2f")])
    say()
    console().print(table([count(odds["games"], "game"), "Mean", "Standard error"], rows))
    likeliest = outlook.scores.nlargest(_LIKELIEST, "games").itertuples(index=False)
    finals = (f"{a}-{h} ({percent(games / odds['games'])})" for a, h, games in likeliest)
    say()
    say(f"Likeliest finals, {away} first: {', '.join(finals)}.")
    if len(outlook.options) > 1:
        say()
        print_options(outlook)
    say()
    say(SIMULATION_ERROR.replace("This is", "Each error is"), "dim")


def print_options(outlook: Outlook) -> None:
    """Each call's odds, and the verdict."""
    odds, moment, options = outlook.summary.iloc[0], outlook.moment, outlook.options
    if is_far_fetched(FIELD_GOAL, moment):
        options = options[options["call"] != FIELD_GOAL.name]
    rows = [
        [
            _name(option["call"], moment),
            percent(option["wp"]),
            "" if option["call"] == COACH.name else _gap(option["gain"], option["gain_se"], "+"),
            *(percent(option[name]) for name in ("success_prob", "wp_success", "wp_failure")),
            "none" if option["break_even"] > 1 else percent(max(option["break_even"], 0)),
            "" if pd.isna(option["coach_prob"]) else f"{option['coach_prob']:.0%}",
        ]
        for option in options.to_dict("records")
    ]
    headers = ["Call", f"{odds['posteam']} wins", "v coach", "Works", "If so", "If not"]
    console().print(table([*headers, "Break-even", "Coach's pick"], rows))
    say()
    if "best" in odds:
        best, second = (_name(odds[name], moment) for name in ("best", "runner_up"))
        gap = f"{_gap(odds['best_by'], odds['best_by_se'])} points of win probability"
        verdict = f"Best: {best}" if odds["clear"] else f"Too close to call: {best} leads"
        say(f"{verdict}, by {gap} over {second}.", "bold")
    for named in outlook.options[1 + len(choices(moment)) :].itertuples():
        verdict = f"clearly {'better' if named.gain > 0 else 'worse'} than"
        verdict = verdict if named.clear else "too close to tell from"
        verdict = "already" if named.coach_prob == 1 else verdict
        say(f"{_name(named.call, moment).capitalize()} is {verdict} the coach's call.", "bold")


def _name(call: str, moment: Moment) -> str:
    names = {COACH.name: "the coach's call", GO.name: "go for it"}
    if moment.phase == Phase.TRY:
        names[GO.name] = "go for two"
    return names.get(call, call.replace("-", " "))


def _gap(points: float, error: float, sign: str = "") -> str:
    return f"{points:{sign}.1f}" + ("" if pd.isna(error) else f" ±{error:.1f}")


def _error(value: float, spec: str = ".2%") -> str:
    return "" if pd.isna(value) else format(value, spec)


def print_chart(chart: pd.DataFrame) -> None:
    """Spots from the team's own goal down the page, and distances across it."""
    marks = {GO.name: "go", PUNT.name: "punt", FIELD_GOAL.name: "kick"}
    close = chart["go_boost"].abs() <= 2 * chart["go_boost_se"]
    cells = chart.assign(
        band=(chart["yardline_100"] - 1) // FOURTH_DOWN_BAND,
        mark=chart["best"].map(marks) + close.map({True: "?", False: " "}),
    )
    grid = cells.pivot(index="band", columns="ydstogo", values="mark").fillna("")
    rows = [[_band_name(band), *row] for band, *row in grid[::-1].itertuples()]
    say("A level game in the third quarter, against the whole league. ? marks a close call.")
    say()
    console().print(table(["Yards to go", *(f"{yards} " for yards in grid.columns)], rows))
    say()
    say("For the team's coach to follow it, in a what-if study:")
    change = f'action = "coach", team = "{chart["team"][0]}", fourth_downs = "{chart_words(chart)}"'
    say(f"  changes = [{{ {change} }}]")


def _band_name(band: int) -> str:
    near, far = FOURTH_DOWN_BAND * band + 1, FOURTH_DOWN_BAND * (band + 1)
    return f"opp {far}-{near}" if far <= 50 else f"own {max(100 - far, 1)}-{100 - near}"
