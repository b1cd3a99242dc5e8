"""The change that has a coach follow his own team's fourth-down chart."""

from ratings.errors import InputError
from ratings.notices import notify
from ratings.teams import team_code
from sim.runs.inputs import Inputs
from sim.studies.situation.chart import GAMES_A_CELL, chart_words, make_chart
from sim.studies.whatif.pending import Change, PendingScenario
from sim.studies.whatif.rating_changes import with_team_card

_SEED = 0  # the same cards always give the same chart, on any worker and after a resume


class FourthDowns(Change):
    """The chart is made from the league as the scenario's earlier changes have left it."""

    team: str
    games: int = GAMES_A_CELL

    def apply(self, pending: PendingScenario) -> str:
        if pending.engine != "sideline":
            raise InputError("only the sideline engine's coach can follow a chart.")
        team = team_code(self.team, pending.league.codes)
        notify(f"Making {team}'s fourth-down chart.")
        inputs = Inputs(pending.league, pending.charts, pending.engine, False, None, (), ())
        words = chart_words(make_chart(inputs, team, self.games, _SEED))
        pending.league = with_team_card(pending.league, team, {"fourth_downs": words})
        return f"{team} follows its fourth-down chart, {words}"
