"""The real nflreadpy, against a server on this machine that misbehaves as told."""

import io
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module

import pandas as pd
import pytest
from nflreadpy.downloader import NflverseDownloader, get_downloader

from ratings.errors import InputError
from ratings.nflverse import downloads
from ratings.nflverse.projection.cutoff import check_week
from ratings.nflverse.sources import Sources
from ratings.notices import notices_to
from tests.first_release import made_up_data

config = import_module("nflreadpy.config")
ROSTER = pd.DataFrame(
    {"season": 2013, "team": ["SL", "ARZ"], "position": "QB"}
    | {"gsis_id": ["1", "2"], "full_name": ["Al Ames", "Bo Burr"]}
)


class Releases(BaseHTTPRequestHandler):
    """Serves `server.files`, after using up `server.faults`: statuses, "cut" or "half"."""

    def do_GET(self):
        stem = self.path.rpartition("/")[2].removesuffix(".parquet")
        self.server.asked[stem] += 1
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, int) or stem not in self.server.files:
            self.send_response(fault or 404)
            self.send_header("Retry-After", "7")
            self.end_headers()
            return
        self.server.files[stem].to_parquet(buffer := io.BytesIO())
        whole = buffer.getvalue()
        sent = whole[: len(whole) // 2] if fault else whole
        self.send_response(200)
        self.send_header("Content-Length", str(len(whole if fault == "cut" else sent)))
        self.end_headers()
        self.wfile.write(sent)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Releases) as server:
        server.files, server.faults, server.asked = {"roster_2013": ROSTER}, [], Counter()
        server.waits = []
        address = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setitem(NflverseDownloader.BASE_URLS, "nflverse-data", address)
        monkeypatch.setattr(get_downloader().session, "trust_env", False)  # no proxy
        monkeypatch.delenv("NFLREADPY_CACHE", raising=False)
        monkeypatch.setenv("NFLREADPY_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setattr(config, "config", config.NflreadpyConfig())
        monkeypatch.setattr(downloads, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_then_comes_from_the_cache(server):
    for _ in range(2):
        assert list(Sources().table("roster", 2013)["team"]) == ["LA", "ARI"]
    assert server.asked == {"roster_2013": 1}


@pytest.mark.parametrize("fault", [500, 429, "cut", "half"])
def test_a_passing_fault_is_outlasted(server, fault):
    server.faults = [fault, fault]
    assert len(Sources().table("roster", 2013)) == 2
    assert server.waits == ([7, 7] if isinstance(fault, int) else list(downloads.WAITS))


@pytest.mark.parametrize(
    ("fault", "cause", "tries"),
    [
        (500, "answered 500", 3),
        (429, "answered 429 Too Many Requests", 3),
        (403, "answered 403", 1),
        ("cut", "cut off", 3),
        ("half", "cut off", 3),
        (404, "not published", 1),
    ],
)
def test_a_lasting_fault_is_named(server, fault, cause, tries):
    server.faults = [fault] * 9
    with pytest.raises(InputError, match=f"{cause}.*roster_2013.*--data"):
        Sources().table("roster", 2013)
    assert server.asked["roster_2013"] == tries


def test_an_optional_file_that_fails_is_not_passed_off_as_unpublished(server):
    server.faults, sources, notices = [503] * 3, Sources(), []
    with notices_to(notices.append):
        assert sources.optional("plays", 2013) is sources.optional("injuries", 2013) is None
    assert len(sources.lacked) == 2
    (notice,) = notices
    assert "play_by_play_2013: the server answered 503" in notice


def test_with_no_connection_it_says_which_files_it_needs_and_waits_only_once(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match=r"no connection.*snap_counts_2023, roster_2023.*--data"):
        Sources().require(["snaps", "roster"], 2023)
    assert server.waits == list(downloads.WAITS)


def test_a_week_asked_for_too_early_is_fetched_again_once_it_is_published(server, tmp_path):
    made_up_data.write_made_up_data(tmp_path / "data")
    for file in (tmp_path / "data").iterdir():
        table = pd.read_parquet(file)
        table["season"] -= 20  # nflreadpy refuses seasons that have yet to come
        server.files[file.stem.replace("204", "202")] = table
    games = server.files["games"].assign(roof="dome")
    unplayed = games.assign(home_score=games["home_score"].mask(games["season"] == 2021))
    server.files["games"] = unplayed
    with pytest.raises(InputError, match="week 2 of 2021 is beyond the data"):
        check_week(Sources(), 2021, 2)
    server.files["games"] = games
    check_week(sources := Sources(), 2021, 2)
    assert sources.table("games", 2021)["home_score"].notna().all()
    assert server.asked["stats_player_week_2021"] == 1  # it was complete


def test_a_callers_settings_are_obeyed_and_left_alone(server, tmp_path):
    Sources().table("roster", 2013)
    assert config.get_config().cache_mode == config.CacheMode.MEMORY
    config.update_config(cache_mode=config.CacheMode.OFF)
    Sources().table("roster", 2013)
    assert server.asked == {"roster_2013": 2}
    assert config.get_config().cache_mode == config.CacheMode.OFF
