"""`snapsim cards check`."""

from sim.cli.options import ChartsOption, LeagueArgument, LeagueOption, one_league
from sim.cli.terminal.console import say


def check(
    folder: LeagueArgument = None, league: LeagueOption = None, charts: ChartsOption = None
) -> None:
    """Check a league folder or a folder of charts, and point out what is legal but doubtful."""
    from ratings.folders.advice import advice
    from ratings.folders.folder import SETTINGS_FILE, league_folder, load_league
    from ratings.make.derived_figures import figures_of
    from sim.multistop.settings import board_settings, check_scale

    if charts is not None:
        from sim.sideline.charts.files import load_charts

        load_charts(charts)
        say(f"The charts in {charts} are ready to play.")
        if not (folder or league):
            return
    path = league_folder(one_league(folder, league))
    loaded = load_league(path)
    if loaded.settings.multistop:
        check_scale(
            figures_of(loaded), board_settings(loaded.settings.multistop, path / SETTINGS_FILE)
        )
    schedule = "a generated schedule"
    if loaded.schedule is not None:
        played = loaded.schedule["home_score"].notna().sum()
        schedule = f"{len(loaded.schedule)} games scheduled, {played} of them played"
    size = f"{len(loaded.teams)} teams, {len(loaded.cards):,} cards"
    say(f"{loaded.settings.name} is ready to play: {size}, {schedule}.")
    if loaded.figures is not None:
        say(f"Its {len(loaded.figures):,} figures pass the tournament inspection.")
    for doubt in advice(loaded, path):
        say(f"Note: {doubt}")
