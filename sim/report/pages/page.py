"""The parts of a report, and the one template that turns them into a page."""

import base64
import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import jinja2
import matplotlib as mpl
from markupsafe import Markup
from matplotlib.figure import Figure

from sim.report.plots.figures import panel_by_panel
from sim.report.table import Column, Table
from sim.runs.store.folder import made_by

__all__ = ["Column", "Page", "Plot", "Section", "Table", "Widget"]


@dataclass(frozen=True)
class Plot:
    figure: Figure  # from `figures.panels`; the page takes it apart
    description: str  # for those who cannot see it

    def addresses(self) -> Iterator[str]:
        """An image for each panel, which a phone can stack. As an image, SVG runs no script."""
        for figure in panel_by_panel(self.figure):
            file = io.BytesIO()
            as_text = mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "snapsim"})
            with as_text, warnings.catch_warnings():
                # The reader's browser draws the letters, in fonts of its own.
                warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from|Matplotlib currently")
                figure.savefig(file, format="svg", metadata={"Date": None})
            yield f"data:image/svg+xml;base64,{base64.b64encode(file.getvalue()).decode()}"


@dataclass(frozen=True)
class Widget:
    """A part that a script builds in the browser, from data that it finds in `data-input`.

    Its markup, style and scripts are the .html, .css and .js files in the folder `name`.
    """

    name: str
    data: Mapping[str, Any]

    def source(self, suffix: str) -> Markup:
        folder = files("sim.report.pages") / self.name
        found = sorted((file for file in folder.iterdir() if file.name.endswith(suffix)), key=str)
        return Markup("\n".join(file.read_text(encoding="utf-8") for file in found))


@dataclass(frozen=True)
class Section:
    title: str
    text: str
    parts: Sequence[Table | Plot | Widget]


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    remarks: Sequence[str]
    sections: Sequence[Section]
    manifest: Mapping[str, Any]
    method: Mapping[str, object] = field(default_factory=dict)  # the facts under "How it was made"

    def html(self) -> str:
        environment = jinja2.Environment(
            autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        environment.tests["plot"] = lambda part: isinstance(part, Plot)
        environment.tests["widget"] = lambda part: isinstance(part, Widget)
        environment.filters["breakable"] = _breakable
        template = (files("sim.report.pages") / "page.html").read_text(encoding="utf-8")
        sections = [section for section in self.sections if section.parts]
        widgets = [part for each in sections for part in each.parts if isinstance(part, Widget)]
        return environment.from_string(template).render(
            page=self, sections=sections, widgets=widgets, facts=self._facts()
        )

    def _facts(self) -> dict[str, object]:
        version = self.manifest.get("program_version")
        program = made_by(self.manifest) if "program_digest" in self.manifest else version
        facts = {
            **self.method,
            "Seed": self.manifest.get("seed"),
            "Program": f"snapsim {version}" if version and program == version else program,
            "Made": self.manifest.get("created", "").replace("T", " ").replace("+00:00", " UTC"),
        }
        return {name: value for name, value in facts.items() if value not in (None, "")}


def _breakable(text: str) -> str:
    """Let a long name such as passing_yards_per_game wrap at its underscores."""
    return Markup("_<wbr>").join(text.split("_")) if re.fullmatch(r"[a-z0-9_]{13,}", text) else text
