"""`snapsim cards show`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sim.cli.options import LeagueOption
from sim.cli.terminal.console import console, print_frame, say, table

if TYPE_CHECKING:
    from ratings.model.league import League

# What a roster shows of each table of cards, so that it fits a terminal.
_CHIEF_LINES = {
    "quarterbacks": ["QB rating", "Quick", "Inter.", "Deep", "INT from", "PKT"],
    "backs": ["NG/DL/LB", "Read Hole", "BRK", "Run YAC", "Routes Q/I/D"],
    "receivers": ["Routes Q/I/D", "RAC", "CTH", "DRP"],
    "linemen": ["Run Block", "Pass Block", "Screen Block", "Power"],
    "defenders": ["Play Run", "Tackle", "Pressure", "SACK", "Cover Q/I/D"],
    "kickers": ["KICKOFF", "30-39", "40-49", "50+", "XP", "POWER", "ACCURACY"],
    "punters": ["Own half", "Past the 50", "LONG", "PIN"],
}
_CARDS_IN_FULL = 3


def show(
    who: Annotated[
        list[str] | None,
        Argument(metavar="[TEAM] [PLAYER]", help="A team, a player's name, or both."),
    ] = None,
    league: LeagueOption = None,
    team: Annotated[str | None, Option("--team", metavar="TEAM", help="Only this team.")] = None,
) -> None:
    """Show a league's teams, a team's roster, or every rating on a player's card."""
    from ratings.folders.card_views import find_cards
    from ratings.folders.folder import is_league, load_league
    from ratings.teams import find_team, team_code

    words = list(who or [])
    if league is None and words and is_league(words[0]):
        league = words.pop(0)
    loaded = load_league(league)
    if team is None and words:
        if find_team(" ".join(words), loaded.codes):
            team, words = " ".join(words), []
        elif find_team(words[0], loaded.codes) or (
            words[0].isupper() and len(words[0]) <= 3 and len(words) == 1
        ):
            team = words.pop(0)
    if words:
        cards = find_cards(loaded, team=team, player=" ".join(words))
        if len(cards) > _CARDS_IN_FULL:
            print_frame(cards[["team", "position", "player_name", "player_id"]])
            say(f"{len(cards)} cards fit. Give the team, the full name or the player_id.")
            return
        for card in cards.to_dict("records"):
            _show_card(card, loaded.settings.cards)
    elif team is not None:
        _show_team(loaded, team_code(team, loaded.codes))
    else:
        settings = loaded.settings
        teams = loaded.teams.sort_values(["conf", "division", "team"])
        teams = teams.rename(columns=lambda name: name.replace("ive_coordinator", "e"))
        title = f"{settings.name}: {settings.cards} cards, {settings.season} season"
        print_frame(teams[["team", "name", "division", "offense", "defense"]], title=title)


def _show_team(league: "League", code: str) -> None:
    from ratings.folders.card_files import CARD_TABLES
    from ratings.folders.card_views import card_lines, card_marks, find_cards

    team = league.teams.set_index("team").loc[code]
    say(f"{team['name'] or code} ({code}), {team.division}, in {league.settings.name}", "bold")
    say(f"Offense: {team.offensive_coordinator}, offset {team.offense_offset:+.2f}")
    defense = f"{team.defensive_coordinator}, {team.front} front"
    say(f"Defense: {defense}, offset {team.defense_offset:+.2f}")
    cards = find_cards(league, team=code).to_dict("records")
    for group, positions in CARD_TABLES.items():
        rows, labels = [], []
        for card in (card for card in cards if card["position"] in positions):
            lines = card_lines(card, league.settings.cards, decimals=0)
            labels = [label for label in _CHIEF_LINES[group] if label in lines]
            place = f"{card['position']}{card['depth'] or ' -'}"
            marks = "".join(f", {mark}" for mark in card_marks(card))
            rows.append([place, card["player_name"] + marks, *map(lines.get, labels)])
        say()
        console().print(table(["", group.title(), *labels], rows, left=2))
    say("\nRatings are rounded. A dash for a depth marks a player who does not usually play.")
    say(f"For a whole card: snapsim cards show {code} NAME")


def _show_card(card: dict[Any, Any], variant: str) -> None:
    from ratings.folders.card_files import RETURN_RATINGS
    from ratings.folders.card_views import in_use, rating_text
    from ratings.model.cards import RATINGS, ratings_of
    from ratings.model.league import MAT_COLUMNS

    returns = card.get("kick_return_share", 0) > 0 or card.get("punt_return_share", 0) > 0
    rows = [[column, card[column], ""] for column in MAT_COLUMNS if card[column]]
    rows += [
        [name, rating_text(name, card[name], decimals=2), RATINGS[name].meaning]
        for name in ratings_of(card["position"])
        if in_use(name, variant) and (returns or name not in RETURN_RATINGS)
    ]
    number = f" #{card['number']}" if card["number"] else ""
    place = f"{card['team']} {card['position']}{number}, depth {card['depth'] or 'out'}"
    say(f"{card['player_name']}, {place} ({card['player_id']})", "bold")
    console().print(table(["Rating", "Value", "Meaning"], rows, left=3))
    say()
