"""Whatever the docs link to or name in the repository is there."""

import re
from functools import cache

import pytest

from tests.paths import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
TOP = ("sim", "ratings", "tests", "benchmarks", "notebooks", "docs", ".ci")
PATH = re.compile(rf"(?<![\w/.-])(?:{'|'.join(map(re.escape, TOP))})/[\w./-]*")
FENCED = re.compile(r"^```.*?^```$", re.M | re.S)


@cache
def source_files():
    return [f"/{file.as_posix()}" for top in TOP for file in (ROOT / top).rglob("*.py")]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    def works(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\(([^)\s]+)\)", FENCED.sub("", page.read_text("utf-8")))
    return [link for link in links if "://" not in link and not works(link)]


def missing_paths(page):
    """Paths from the top, modules run with -m, and source files named by the end of their path."""
    text = page.read_text("utf-8")
    paths = [path.rstrip(".") for path in PATH.findall(text)]
    missing = [path for path in paths if not (ROOT / path).exists()]
    for module in re.findall(r"python -m ((?:sim|ratings|tests|benchmarks)\.[\w.]+)", text):
        path = ROOT / module.replace(".", "/")
        if not (path.with_suffix(".py").exists() or (path / "__main__.py").exists()):
            missing.append(module)
    for name in re.findall(r"`([\w/]+\.py)`", text):
        if name not in paths and not any(file.endswith(f"/{name}") for file in source_files()):
            missing.append(name)
    return missing


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_and_paths_exist(page):
    assert broken_links(page) + missing_paths(page) == []


def test_the_readme_links_every_page():
    linked = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    assert set(PAGES) - {ROOT / link for link in linked} == {ROOT / "README.md"}


def test_stale_links_and_paths_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## A heading\n[a](#a-heading) [b](page.md#other) [c](gone.md) `sim/cli/` `sim/gone/`\n"
        "`cli/app.py` `runs/app.py`, `python -m tests.pins.renew` and `python -m sim.gone`\n"
    )
    assert broken_links(page) == ["page.md#other", "gone.md"]
    assert missing_paths(page) == ["sim/gone/", "sim.gone", "runs/app.py"]
