"""The docs' tables of ratings, columns and settings, with the cells that the schemas give."""

import re
from dataclasses import dataclass, field

from ratings.folders.card_files import CORE, as_written
from ratings.folders.settings_file import field_choices, field_range
from ratings.model import cards, figures
from ratings.model.settings import AS_PRINTED, HouseRules, Playoffs, Settings
from ratings.model.team_card import TeamCard
from sim.multistop.coaches.playbook import Coach
from sim.multistop.settings import BoardSettings
from tests.paths import ROOT

GROUPS = {
    "all": cards.POSITIONS,
    "QB": cards.QB,
    "backs": cards.BACKS,
    "receivers": cards.RECEIVERS,
    "linemen": cards.LINEMEN,
    "defenders": cards.DEFENDERS,
}


@dataclass(frozen=True)
class Reference:
    """All of a page's tables with one header. A row is about the names in its first cell."""

    page: str
    header: str
    cells: dict[str, dict[str, str]]  # by name and column; any other cell is the page's own
    meanings: dict[str, str] = field(default_factory=dict)  # for a row that has to be added

    @property
    def file(self):
        return ROOT / "docs" / self.page

    @property
    def columns(self):
        return _cells(self.header)

    def renewed(self, text):
        """The page with these cells, a row for each new name, and none for a name that has gone."""
        lines, rows, inside = [], {}, False
        for line in text.split("\n"):
            inside = line == self.header or (inside and line.startswith("|"))
            if inside and line != self.header and not line.startswith("|-"):
                old = dict(zip(self.columns, _cells(line), strict=True))
                written = re.findall(r"`(\w+)`", old[self.columns[0]])
                names = [name for name in written if name in self.cells and name not in rows]
                if not names:
                    continue
                line = self._row(names, old if names == written else old | self._label(names))
                rows |= dict.fromkeys(names, line)
            lines.append(line)
        if not rows:
            raise ValueError(f"{self.page} has no table headed {self.header}")
        above = next(iter(rows.values()))
        for name in self.cells:
            if name not in rows:
                own = {c: self.meanings.get(name, "") for c in ("Meaning", "Rule")}
                rows[name] = self._row([name], own | self._label([name]))
                lines.insert(lines.index(above) + 1, rows[name])
            above = rows[name]
        return "\n".join(lines)

    def _label(self, names):
        return {self.columns[0]: ", ".join(f"`{name}`" for name in names)}

    def _row(self, names, own):
        def cell(column):
            given = [self.cells[name][column] for name in names if column in self.cells[name]]
            return ", ".join(given) if given else own.get(column, "")

        return f"| {' | '.join(map(cell, self.columns))} |".replace("|  |", "| |")


def _cells(line):
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]


def _rating(name):
    rating = cards.RATINGS[name]
    label = f"**`{name}`**" if name in CORE else f"`{name}`"
    return {
        "Rating": label + " ↓" * (rating.better < 0) + " ~" * rating.form,
        "On": _holders(rating.positions),
        "Values": _rating_values(rating),
        "Typical": _text(as_written(name, rating.typical)),
        "Meaning": rating.meaning,
    }


def _holders(positions):
    words, rest = [], list(positions)
    for word, group in GROUPS.items():
        if set(group) <= set(rest):
            words.append(word)
            rest = [position for position in rest if position not in group]
    return ", ".join(words + rest)


def _rating_values(rating):
    if rating.whole and rating.symbols:
        return ", ".join(symbol or "empty" for symbol in reversed(rating.symbols))
    symbols = "".join(f"; `{symbol}` is {value}" for symbol, value in rating.symbols.items())
    return f"{rating.low} to {rating.high}{', whole' * rating.whole}{symbols}"


def _text(value, quote="", flags=("false", "true")):
    if isinstance(value, bool):
        return flags[value]
    return f"{quote}{value}{quote}" if isinstance(value, str) else f"{value:g}"


def _team_column(info):
    values = " to ".join(map(_text, field_range(info))) or ", ".join(field_choices(info)) or "text"
    return {"Values": values, "Default": "" if info.is_required() else _text(info.default)}


def _playoff_setting(name):
    before, since = (getattr(Settings(season=year).playoffs, name) for year in (2019, 2020))
    return {"Default": _text(since) + f"; {_text(before)} before 2020" * (before != since)}


def _figure_column(name):
    if name in figures.NEEDED:
        return {"If empty": "required"}
    return {"If empty": _text(figures.MEASURES[name].usual)} if name in figures.MEASURES else {}


def _of_model(page, header, model, cells, without=()):
    fields = {name: info for name, info in model.model_fields.items() if name not in without}
    return Reference(
        page,
        header,
        {name: cells(name, info) for name, info in fields.items()},
        {name: info.description or "" for name, info in fields.items()},
    )


def _default(name, info):
    return {"Default": _text(info.default, quote="`")}


REFERENCES = {
    "ratings": Reference(
        "leagues.md",
        "| Rating | On | Values | Typical | Meaning |",
        {name: _rating(name) for name in cards.RATINGS},
    ),
    "team card": _of_model(
        "leagues.md",
        "| Column | Values | Default | Meaning |",
        TeamCard,
        lambda name, info: _team_column(info),
    ),
    "house rules": _of_model(
        "house-rules.md",
        "| Setting | Rule | As printed |",
        HouseRules,
        lambda name, info: {"As printed": _text(getattr(AS_PRINTED, name), "`", ("off", "on"))},
    ),
    "playoffs": _of_model(
        "seasons.md",
        "| `[playoffs]` in `league.toml` | Default | Meaning |",
        Playoffs,
        lambda name, info: _playoff_setting(name),
    ),
    "board": _of_model(
        "multistop.md",
        "| Setting | Default | Meaning |",
        BoardSettings,
        _default,
        without=("coach", "formations"),
    ),
    "board's coach": _of_model(
        "multistop.md", "| `[multistop.coach]` | Default | Meaning |", Coach, _default
    ),
    "figures": Reference(
        "figures.md",
        "| Column | If empty | Meaning |",
        {name: _figure_column(name) for name in figures.COLUMNS},
        {name: measure.meaning for name, measure in figures.MEASURES.items()},
    ),
}
