"""The folders that the first release wrote, and the other files that its functions are given."""

import json
import shutil
import zipfile
from pathlib import Path

from tests.first_release.made_up_data import write_made_up_data
from tests.paths import FIXTURES

RECORDED = FIXTURES / "first-release"
FOLDERS = ("run", "board-run", "study", "calibration", "backtest")
TEXT_FILES = {
    "study.toml": """league = "league"

[[scenario]]
name = "no quarterback"
changes = [{ action = "bench", player = "QB1", team = "OAK" }]

[[scenario]]
name = "bolder"
changes = [{ action = "coach", team = "ELM", always_go = 3 }]
""",
    "targets.csv": "team,statistic,target\nOAK,point_margin,2\nELM,yards_per_carry,4.6\n",
    "games.csv": """season,week,away_team,home_team,away_score,home_score
1985,1,ELM,OAK,17,24
1985,2,OAK,ELM,20,13
1985,3,ELM,OAK,,
""",
}


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text("utf-8"))


def write_inputs(folder):
    shutil.copytree(FIXTURES / "league-v1", folder / "league")
    shutil.copytree(FIXTURES / "charts-v1", folder / "charts")
    write_made_up_data(folder / "data")
    for name, text in TEXT_FILES.items():
        (folder / name).write_text(text, "utf-8")


def unpack(name, parent):
    """A copy of one of the `FOLDERS`."""
    with zipfile.ZipFile(RECORDED / f"{name}.zip") as archive:
        archive.extractall(Path(parent) / name)
    return Path(parent) / name
