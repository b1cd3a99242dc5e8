"""All that was public in the first release is still there, and still runs."""

import shlex

import pytest

from sim.studies.forecast import tuning
from tests.first_release import surface, uses
from tests.first_release.given import FOLDERS, recorded, unpack, write_inputs
from tests.first_release.surface import REQUIRED

RELEASE = recorded("surface")


def broken_parameters(then, now):
    """A parameter may be added with a default, become optional, or become positional."""
    broken = [name for name in now if name not in then and now[name].endswith(REQUIRED)]
    for place, (name, was) in enumerate(then.items()):
        kind, _, default = was.partition(", ")
        kind_now, _, default_now = now.get(name, "").partition(", ")
        moved = kind != "keyword-only" and (kind_now != kind or list(now).index(name) != place)
        if name not in now or moved or default not in (REQUIRED, default_now):
            broken.append(name)
    return broken


def lost(then, now, path=""):
    """What a recorded description has that today's lacks or contradicts."""
    found = []
    for key, was in then.items():
        here = f"{path}/{key}"
        if key not in now:
            found.append(here)
        elif key == "parameters":
            found += [f"{here}/{name}" for name in broken_parameters(was, now[key])]
        elif isinstance(was, dict):
            found += lost(was, now[key], here)
        elif key in ("columns", "keys", "choices"):
            found += [f"{here}/{word}" for word in was.split() if word not in now[key].split()]
        elif was not in (REQUIRED, now[key]):
            found.append(here)
    return found


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release") / "given"
    write_inputs(folder)
    for name in FOLDERS:
        unpack(name, folder)
    return folder


@pytest.fixture
def empty_folder(given, tmp_path, monkeypatch):
    folder = given.parent / tmp_path.name
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(tuning, "CORRECTION_ROUNDS", ())  # rough cards have the same columns
    return folder


@pytest.mark.parametrize("name", RELEASE["functions"])
def test_a_function_keeps_its_parameters_their_order_and_their_defaults(name):
    assert broken_parameters(RELEASE["functions"][name], surface.functions()[name]) == []


@pytest.mark.parametrize("name", RELEASE["commands"])
def test_a_command_keeps_its_arguments_flags_and_defaults(name):
    then, now = RELEASE["commands"][name], surface.commands()[name]
    then, now = (each["flags"] | dict(enumerate(each["arguments"])) for each in (then, now))
    assert lost(then, now) == []
    assert [key for key in now if key not in then and now[key]["default"] == REQUIRED] == []


@pytest.mark.parametrize("name", RELEASE["returned"])
def test_a_call_gives_the_attributes_and_columns_that_it_gave(name, empty_folder):
    assert lost(RELEASE["returned"][name], surface.shape(uses.call(name))) == []


@pytest.mark.parametrize("name", RELEASE["written"])
def test_a_command_writes_the_files_and_columns_that_it_wrote(name, empty_folder):
    for line in uses.COMMANDS[name]:
        assert uses.run_command(line).strip(), f"snapsim {line} printed nothing"
    assert lost(RELEASE["written"][name], surface.files(empty_folder)) == []


def test_the_calls_use_every_function_and_parameter():
    for name in RELEASE["functions"].keys() - surface.RESULT_CLASSES:
        calls = [uses.CALLS[use] for use in RELEASE["returned"] if use.split()[0] == name]
        assert calls, name
        assert set().union(*calls) == set(RELEASE["functions"][name]), name


def test_the_command_lines_use_every_command_and_flag():
    lines = [f"snapsim {line}" for name in RELEASE["written"] for line in uses.COMMANDS[name]]
    for name, command in RELEASE["commands"].items():
        words = {w for line in lines if line.startswith(f"{name} ") for w in shlex.split(line)}
        assert words and words >= set(command["flags"]), name


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (lambda a=0, b=1, d=3, *, c=2, e=4: None, []),
        (lambda a, b=1, c=2: None, []),
        (lambda a, d=3, b=1, *, c=2: None, ["b"]),
        (lambda a, *, b=1, c=2: None, ["b"]),
        (lambda a, b=1, *, c=3: None, ["c"]),
        (lambda a, b=1, *, d: None, ["d", "c"]),
    ],
)
def test_which_changes_to_a_signature_break_a_caller(now, broken):
    then = surface.parameters(lambda a, b=1, *, c=2: None)
    assert broken_parameters(then, surface.parameters(now)) == broken


def test_a_lost_attribute_or_column_is_noticed_and_a_new_one_is_not():
    then = {"games": {"columns": "sim week"}, "seed": {"type": "int"}, "sims": {"type": "int"}}
    now = {"games": {"columns": "sim added"}, "seed": {"type": "str"}, "added": {}}
    assert lost(then, now) == ["/games/columns/week", "/seed/type", "/sims"]
