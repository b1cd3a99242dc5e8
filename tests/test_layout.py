"""The folder listing shows the architecture: small folders, and imports that point one way."""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.paths import ROOT

MOST_MODULES = 16
LAYERS = [
    {"sim.cli"},
    {"sim.report"},
    {"sim.studies"},
    {"sim.runs"},
    {"sim.season", "sim.sideline", "sim.multistop"},
    {"sim.football"},
    {"ratings"},
]
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for package in ("sim", "ratings")
    for file in (ROOT / package).rglob("*.py")
}


def imports_of(module):
    """Every module of the project that it imports, inside functions too."""
    names = set()
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in FILES else node.module for name in inner}
    return names & set(FILES) - {module}


IMPORTS = {module: imports_of(module) for module in FILES}


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_folder_has_more_than_sixteen_modules():
    for folder in {file.parent for file in FILES.values()}:
        assert len(list(folder.glob("[!_]*.py"))) <= MOST_MODULES, folder


def test_no_modules_import_each_other_in_a_circle():
    assert circle_in(IMPORTS) is None


@pytest.mark.parametrize("package", ["ratings", "sim.sideline", "sim.multistop", "sim.runs"])
def test_no_folders_of_a_package_import_each_other_in_a_circle(package):
    def part(module):
        return module.removeprefix(f"{package}.").partition(".")[0]

    graph = {}
    for module, imported in IMPORTS.items():
        if module.startswith(f"{package}."):
            inside = {part(name) for name in imported if name.startswith(f"{package}.")}
            graph.setdefault(part(module), set()).update(inside - {part(module)})
    assert circle_in(graph) is None


def test_imports_point_from_the_commands_down_to_the_ratings():
    def place(module):
        for height, layer in enumerate(LAYERS):
            for package in layer:
                if f"{module}.".startswith(f"{package}."):
                    return height, package
        return None

    for module, imported in IMPORTS.items():
        for name in imported:
            if place(module) and place(name) and place(module) != place(name):
                assert place(module)[0] < place(name)[0], f"{module} imports {name}"
