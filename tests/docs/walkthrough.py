"""Runs the commands of docs/walkthrough.md, and gives the page back with what they print.

A `text` block is the output of the last command of the `sh` block before it. Two comments, each on
the line above a block, are read too:

    <!-- file: NAME -->            the block is written to that file
    <!-- show: WORDS | WORDS -->   the first paragraph of output with each of these is shown
"""

import contextlib
import io
import re
import shlex
from pathlib import Path

from sim.cli import main
from tests.paths import ROOT

PAGE = ROOT / "docs" / "walkthrough.md"
BLOCK = re.compile(
    r"(?:^<!-- (?P<directive>file|show): (?P<argument>[^\n]+) -->\n)?"
    r"^```(?P<language>\w+)\n(?P<body>.*?)^```$",
    re.M | re.S,
)


def renewed(page, folder, sims=None):
    """The page with fresh output, made in `folder`. `sims` replaces every command's own number."""
    printed = ""

    def fill(block):
        nonlocal printed
        if block["directive"] == "file":
            Path(block["argument"]).write_text(block["body"], "utf-8")
        elif block["language"] == "sh":
            for command in block["body"].splitlines():
                printed = run(re.sub(r"--sims \d+", f"--sims {sims}", command) if sims else command)
        elif block["language"] == "text":
            opening = page[block.start() : block.start("body")]
            return f"{opening}{excerpt(printed, block['argument'])}\n```"
        return block[0]

    with contextlib.chdir(folder):
        return BLOCK.sub(fill, page)


def run(command):
    program, *arguments = shlex.split(command, comments=True)
    if program == "cat":
        return Path(*arguments).read_text("utf-8-sig")
    if program != "snapsim":
        raise ValueError(f"{PAGE.name} may run only snapsim and cat, not `{command}`")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            main(arguments)
        except SystemExit as stop:
            if stop.code:
                raise RuntimeError(f"`{command}` of {PAGE.name} failed") from stop
    return printed.getvalue()


def excerpt(printed, wanted):
    """The paragraphs that `wanted` picks, or all if it is None, with "..." for those left out."""
    paragraphs = "\n".join(map(str.rstrip, printed.splitlines())).strip("\n").split("\n\n")
    if wanted is None:
        return "\n\n".join(paragraphs)
    picked = set()
    for words in wanted.split(" | "):
        places = [place for place, paragraph in enumerate(paragraphs) if words in paragraph]
        if not places:
            raise ValueError(f"{PAGE.name} shows {words!r}, which is not in:\n{printed}")
        picked.add(places[0])
    shown = []
    for place, paragraph in enumerate(paragraphs):
        if place in picked:
            shown.append(paragraph)
        elif shown[-1:] != ["..."]:
            shown.append("...")
    return "\n\n".join(shown)
