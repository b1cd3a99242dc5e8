"""The parts of a report, and the one template that turns them into a page."""

import base64
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import jinja2
import matplotlib as mpl
import pandas as pd
from markupsafe import Markup
from matplotlib.figure import Figure

from sim.report.plots.figures import panel_by_panel
from sim.runs.store.folder import made_by


@dataclass(frozen=True)
class Column:
    """How a table shows one column of a DataFrame."""

    name: str
    heading: str
    show: str | Callable[[Any], str] = ""  # a format spec, or a function
    shaded: bool = False  # tint the cell by its value, from 0 to 1
    aside: str = ""  # a column of text to add in a lighter face, such as an error
    optional: bool = False  # left out on a phone

    def text(self, value: Any) -> str:
        if pd.isna(value):
            return ""
        return self.show(value) if callable(self.show) else format(value, self.show)


@dataclass(frozen=True)
class Table:
    """Sortable by any column. Rows whose `faint` column is true are greyed."""

    frame: pd.DataFrame
    columns: Sequence[Column]
    caption: str = ""
    faint: str = ""
    wide: bool = False  # the page's full width, however few its columns
    folded: bool = False  # only its caption shows until it is opened

    @property
    def narrow(self) -> bool:
        return len(self.columns) <= 5 and not self.wide

    def is_number(self, column: Column) -> bool:
        return pd.api.types.is_numeric_dtype(self.frame[column.name])


@dataclass(frozen=True)
class Plot:
    figure: Figure  # from `figures.panels`; the page takes it apart
    description: str  # for those who cannot see it

    def addresses(self) -> Iterator[str]:
        """An image for each panel, which a phone can stack. As an image, SVG runs no script."""
        for figure in panel_by_panel(self.figure):
            file = io.BytesIO()
            with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "snapsim"}):
                figure.savefig(file, format="svg", metadata={"Date": None})
            yield f"data:image/svg+xml;base64,{base64.b64encode(file.getvalue()).decode()}"


@dataclass(frozen=True)
class Section:
    title: str
    text: str
    parts: Sequence[Table | Plot]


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
        environment.filters["breakable"] = _breakable
        template = (files("sim.report.pages") / "page.html").read_text(encoding="utf-8")
        sections = [section for section in self.sections if section.parts]
        facts = self._facts()
        return environment.from_string(template).render(page=self, sections=sections, facts=facts)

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
